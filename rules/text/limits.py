"""The stated limits, in one place."""

COMBATANTS = 200
VEHICLES = 50
NAME = 50
TYPED = 1_000  # Characters in an option. These four are counted in the text's normal form.
TYPED_SHEET = 4_000  # In a stat line, a change to one, or a list of typed dice.
TYPED_MAP = 6_000
TYPED_BOX = 5_000  # Discord's paste box takes 4,000, which leaves room for `…` and `½` to be spelt out.
EFFECTS = 25  # On one combatant, one vehicle or the scene.
STAT_LINE_PARTS = 100
FIGURE = 1_000_000  # Any number that somebody types: a modifier, a distance, an amount of damage.
REST_DAYS = 365
UNDO_STEPS = 50
FILE_BYTES = 1_000_000
SHEETS_IN_FILE = 500
SAVED_CHARACTERS = 2_000
MAP_SIDE = 100  # Squares along each side of a grid.
MAP_WALLS = 5_000  # Thin walls, once those in line are joined.
MAP_DOORS = 500  # Thin doors.
MAP_FILE_BYTES = 10 * 2**20
MAP_POINTS = 100_000  # In the walls of a Universal VTT file.
PICTURE_PIXELS = 25_000_000  # Decoding takes the worker up to 16 bytes for each.
BACKGROUNDS = 200  # Pictures behind maps, in one server.
MAP_SCALE = (0.5, 1_000)  # Metres across a square.
MAP_REACH = 10_000_000  # Squares from A1, on an open map or off a grid.
