"""A package for each game, and the registry that lists them."""
