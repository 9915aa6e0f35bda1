"""The stated limits, in one place."""

COMBATANTS = 200
VEHICLES = 50
NAME = 50
EFFECTS = 25  # On one combatant, one vehicle or the scene.
STAT_LINE_PARTS = 100
FIGURE = 1_000_000  # Any number that somebody types: a modifier, a distance, an amount of damage.
REST_DAYS = 365
UNDO_STEPS = 50
FILE_BYTES = 1_000_000
SHEETS_IN_FILE = 500
SAVED_CHARACTERS = 2_000
