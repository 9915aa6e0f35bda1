"""Who is where, in words: beside the picture, as its alt text, and in its place where files cannot be sent."""

from cogs.draw.text import bold, clipped, escaped, fitting
from rules.text.names import listed
from rules.views.map import MapView, Token

_ALT_TEXT = 1024
_MOST_CHASES = 3


def alt_text(view: MapView) -> str:
    """Describe the map in plain sentences for a screen reader: its heading, any chases, and where each token is.

    The text is cut to Discord's limit for alt text.
    """
    places = "; ".join(f"{token.name} {_place(view, token)}" for token in view.tokens)
    sentences = [_heading(view), *(chase.standing for chase in view.chases), places or "Nobody is on it"]
    return clipped(". ".join(sentences) + ".", _ALT_TEXT)


def who_is_where(view: MapView, room: int) -> str:
    """Write the map as Markdown in at most `room` characters: its heading, any chases, and a row for each token.

    Small print counts the tokens that do not fit, and names those who are not on the map.
    """
    head = [bold(escaped(_heading(view))), *(escaped(chase.standing) for chase in view.chases[:_MOST_CHASES])]
    foot = []
    if view.unplaced:
        foot.append(f"-# Not on the map: {escaped(listed(list(view.unplaced), most=4))}.")
    rows = [_row(view, token) for token in sorted(view.tokens, key=lambda token: token.team)]
    shown = fitting(rows, room - 2 * len("".join([*head, *foot])) - 60)
    if len(shown) < len(rows):
        foot.insert(0, f"-# And {len(rows) - len(shown)} more. /status name gives anybody's place.")
    return "\n".join([*head, *shown, *foot])


def places_in_brief(view: MapView, room: int) -> str:
    """Write who is where, or on the road how each chase stands, as one line of small print within `room` characters.

    It stands in for the picture on a turn's ping.
    """
    if view.on_the_road:
        places = [chase.standing for chase in view.chases]
    else:
        places = [f"{token.name} {token.where}" for token in view.tokens]
    return clipped("-# " + " · ".join(map(escaped, places)), room)


def _heading(view: MapView) -> str:
    """Write the heading of a map told in words: its title, extent and scale, or just that it is a chase."""
    if view.on_the_road:
        return "A chase"
    extent = f"{view.grid.width} by {view.grid.height} squares" if view.grid else "open ground, in squares"
    return f"{view.title or 'Map'}: {extent} of {view.show_distance(view.scale)}"


def _row(view: MapView, token: Token) -> str:
    """Write one token's row of a map told in words: its label, name and place, and a marker if it is on turn."""
    row = f"`{token.label:<2}` {bold(escaped(token.name))} {escaped(_place(view, token))}"
    return f"{row} ◀" if token.on_turn else row


def _place(view: MapView, token: Token) -> str:
    """Say where a token is: `at D7 (foes, injured)`. On the road a square's name says nothing, and is left out."""
    notes = f"({', '.join((token.side, *token.notes))})"
    return notes if view.on_the_road else f"at {token.where} {notes}"
