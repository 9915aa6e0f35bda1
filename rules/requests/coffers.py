"""Holders of things that are not combatants: the party's stash, and the world that pay comes from."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import PARTY, AnyCombatant
from rules.requests.handover import Share, plan_handover
from rules.sheets import handing, items
from rules.sheets.amounts import Typed
from rules.text import limits
from rules.text.names import quoted
from rules.text.refusal import Refusal
from rules.views.things import EVERYTHING, is_everything

_STAND_IN_IDS = count(-1, -1)  # Below zero, where no combatant's is. They are never stored.
# Handovers to a coffer are planned as a referee. For a player, gear that a pile has no room for would become an item.
_KEEPER = Viewer(referee=True)


@dataclass(slots=True)
class Coffer:
    """A store of things with no bearer, such as the stash.

    The things lie on blank sheets, called piles, so that gear keeps its state. A sheet has room for only one of some
    things, such as a suit of armour, so a coffer has as many piles as it needs.
    """

    scene: AnyScene
    name: str
    piles: list[Any] = field(default_factory=list)

    def holders(self) -> list[AnyCombatant]:
        """Wrap each of the coffer's piles in a stand-in combatant, who can give or take in a handover.

        After the handover, pass them to `keep`.
        """
        return [self._holder(pile) for pile in self.piles]

    def keep(self, holders: list[AnyCombatant]) -> None:
        """Store the outcome of a handover: the coffer's piles become the sheets of these stand-ins, less any that is
        empty.
        """
        reader = self.scene.rules.sheets
        self.piles[:] = [holder.sheet for holder in holders if handing.names(reader, holder.sheet)]

    def take_in(self, givers: list[AnyCombatant], typed: str) -> list[Share]:
        """Move the things in a typed list from the givers into this coffer, adding piles as needed.

        Returns what was given, as shares: a giver has one for each pile that took things. Nothing is reported. Refuses
        if the givers lack a thing, or the coffer has no room.
        """
        holders = self.holders()
        shares: list[Share] = []
        for place in range(limits.STASH_PILES):
            is_new = place == len(holders)
            if is_new:
                holders.append(self._holder(self.scene.rules.sheets.blank(self.scene.catalogue)))
            try:
                handover = plan_handover(self.scene, _KEEPER, givers, holders[place], typed)
            except Refusal:
                # An empty pile has room for anything, so there the refusal has another cause.
                if is_new:
                    raise
                continue
            handover.apply(self.scene)
            shares += handover.shares
            if not any(share.kept for share in handover.shares):
                self.keep(holders)
                return shares
        raise Refusal(f"{self.name.capitalize()} has no room for that. Take something out of it first.")

    def _holder(self, pile: Any) -> AnyCombatant:
        """Wrap a pile in a stand-in combatant with the coffer's name, so that it can give and take like anybody."""
        return self.scene.rules.combatant_model(id=next(_STAND_IN_IDS), name=self.name, side=PARTY, sheet=pile)


def the_stash(scene: AnyScene) -> Coffer:
    """Return the party's shared stash as a coffer. Changes to it are changes to the encounter."""
    return Coffer(scene, "the stash", scene.encounter.stash)


def from_the_world(scene: AnyScene, typed: str) -> Coffer:
    """Make a store of new things from a referee's typed list: gear from the catalogue, money, or plain items.

    Refuses an empty list, `everything`, or too many things.
    """
    things = items.split_things(typed)
    if not things or is_everything(typed):
        raise Refusal("Say what the world gives: a sum such as Cr 5000, gear, or an item.")
    if len(things) > limits.ITEMS:
        raise Refusal(f"At most {limits.ITEMS} things are given at a time.")
    return Coffer(scene, "the world", [_new_pile(scene, thing) for thing in things])


def _new_pile(scene: AnyScene, thing: str) -> Any:
    """Return a blank sheet with one typed thing on it: gear if the catalogue knows it, and otherwise money or an item.

    Refuses a bare number, and an amount that is signed or zero.
    """
    reader = scene.rules.sheets
    typed = Typed(thing)
    if not any(letter.isalpha() or letter in "$£€¥" for letter in typed.name):
        raise Refusal(f"{quoted(thing)} does not say of what. Write a sum as Cr 500 or 30 gp.")
    if typed.signed or thing.startswith("-") or typed.amount == 0:
        raise Refusal(f"{quoted(thing)} is no amount to give. To take something away, give it to the world.")
    with suppress(Refusal):
        pile = reader.blank(scene.catalogue)
        reader.change(pile, [thing], scene.catalogue)
        if reader.gear(pile):
            return pile
    pile = reader.blank(scene.catalogue)
    items.add(pile, typed.name, typed.amount or 1, typed.form)
    return pile


def move_stash(source: AnyScene, destination: AnyScene) -> None:
    """Move all of one encounter's stash into another's, which is then repacked onto as few piles as will hold it.

    Nothing is lost, even if the stash is then past its limit.
    """
    destination.encounter.stash += source.encounter.stash
    source.encounter.stash = []
    if len(destination.encounter.stash) > 1:
        _gather(destination)


def _gather(scene: AnyScene) -> None:
    """Repack the stash onto as few piles (blank sheets) as will hold it, so that moves to and fro do not use them up.

    If it cannot be repacked, it stays as it is.
    """
    scattered = Coffer(scene, "the stash", [pile.model_copy(deep=True) for pile in scene.encounter.stash])
    gathered = Coffer(scene, "the stash")
    holders = scattered.holders()
    with suppress(Refusal):
        gathered.take_in(holders, EVERYTHING)
        scattered.keep(holders)
        scene.encounter.stash = gathered.piles + scattered.piles
