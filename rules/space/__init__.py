"""The map and its geometry: squares, walls, sight and paths. It knows no combatant and no ruleset."""
