"""What an encounter remembers of those who move between channels. Every field here is part of the stored format.

A character is alive in one encounter at a time. There it has a `Traveller` record; where it was before, it has only
a `Departure`, which holds no sheet and so cannot be played or changed.
"""

from pydantic import Field

from rules.stored import Model


class Venue(Model):
    """An encounter, and the channel or thread that it is played in."""

    encounter: int
    channel: int
    label: str  # What other channels call it: `#docks`, or `a private thread`.
    is_thread: bool = False
    is_private: bool = False  # Whether it is played in a private thread.


class Home(Model):
    """An encounter that a traveller has left, and is expected back in."""

    venue: Venue
    clock_lead: int  # Added to the clock where the traveller is, it gives the time that they would come home at.


class Traveller(Model):
    """A combatant or vehicle of this encounter that has come from another."""

    piece: int
    life: str  # The same in every encounter, though the id and the name may differ.
    homes: list[Home] = Field(default_factory=list)  # The one that was left last comes last.


class Departure(Model):
    """The mark that a combatant or vehicle leaves behind when it moves to another encounter."""

    life: str
    name: str
    controller: int | None = None
    hidden: bool = False
    gone_to: Venue
    # Whether they are expected back. If not, as in a thread that they only passed through, `gone_to` is not kept up.
    is_awaited: bool = True


LINKS = frozenset({"travellers", "departures", "in_private_thread"})
"""The fields of an encounter that tie it to its channel and to other encounters. No copy of it may keep them."""
