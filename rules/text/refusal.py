"""How the rules say no."""

NO_LONGER_DRAWN = "That button is no longer in use. Use the newest message."


class Refusal(Exception):
    """The request cannot be carried out. The text names the cause and the way forward, and nothing is saved."""


class BadFace(Refusal):
    """A typed die shows a face that it lacks. The whole command is refused, however many act in it."""
