"""Who is where, in words: beside the picture, as its alt text, and in its place where files cannot be sent."""

from cogs.draw.text import bold, clipped, escaped, fitting
from rules.text.names import listed
from rules.views.map import MapView, Token

_ALT_TEXT = 1024


def alt_text(view: MapView) -> str:
    places = "; ".join(f"{token.name} {_place(token)}" for token in view.tokens)
    return clipped(f"{_heading(view)}. {places or 'Nobody is on it'}.", _ALT_TEXT)


def who_is_where(view: MapView, room: int) -> str:
    """With each token's label, so that it is the picture's key."""
    head = bold(escaped(_heading(view)))
    foot = [f"-# Not on the map: {escaped(listed(list(view.unplaced), most=4))}."] if view.unplaced else []
    rows = [
        f"`{token.label:<2}` {bold(escaped(token.name))} {escaped(_place(token))}{' ◀' * token.on_turn}"
        for token in sorted(view.tokens, key=lambda token: token.team)
    ]
    shown = fitting(rows, room - 2 * len("".join([head, *foot])) - 60)
    more = [f"-# And {len(rows) - len(shown)} more. /status name gives anybody's place."] * (len(shown) < len(rows))
    return "\n".join([head, *shown, *more, *foot])


def places_in_brief(view: MapView, room: int) -> str:
    """One line of small print, for a turn's ping."""
    return clipped("-# " + " · ".join(escaped(f"{token.name} {token.where}") for token in view.tokens), room)


def _heading(view: MapView) -> str:
    extent = f"{view.grid.width} by {view.grid.height} squares" if view.grid else "open ground, in squares"
    return f"{view.title or 'Map'}: {extent} of {view.show_distance(view.scale)}"


def _place(token: Token) -> str:
    return f"at {token.where} ({', '.join((token.side, *token.notes))})"
