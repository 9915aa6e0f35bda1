"""The map as a picture and as words, made from a `MapView` and nothing else."""
