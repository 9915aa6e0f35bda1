"""Maps from files: our own stock maps, and what a referee attaches."""
