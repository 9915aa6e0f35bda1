"""The rules of place that every game shares: distance, moving, driving, blasts and fog. `rules.space` is the geometry."""
