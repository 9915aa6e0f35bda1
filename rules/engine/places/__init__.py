"""The rules of place: distance, moving, driving, blasts and fog. The geometry under them is `rules.space`."""
