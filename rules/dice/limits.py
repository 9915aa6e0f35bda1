"""How much one roll may ask for."""

MAX_LENGTH = 500
MAX_DICE = 1_000  # over all repeats, explosions and rerolls
MAX_SIDES = 1_000_000
MAX_DEPTH = 20
MAX_REPEATS = 25
MAX_NUMBER = 10**15  # typed or multiplied, so that every total of a roll fits in one message
