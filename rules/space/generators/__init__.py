"""Random maps. A kind of place is data (`kinds.py`) over one of three generators: `hall`, `wilds` and `maze`."""
