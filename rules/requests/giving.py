"""Handing gear and items over, and taking them from those who cannot object."""

from rules.engine import lookup
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant
from rules.requests.base import Request
from rules.sheets import handing, items
from rules.text.names import fold, listed
from rules.text.refusal import Refusal
from rules.views.things import EVERYTHING, is_beaten, may_take_from, things_of, usual_givers


class Give(Request):
    """With no field given, the caller's combatant takes all that the beaten foes have."""

    while_waiting = False  # Armour must not change hands between a hit and its damage.

    item: str = EVERYTHING
    to: str | None = None
    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        taker = lookup.find_combatant(play, self.to) if self.to else lookup.find_actors(play, None)[0]
        handover = _Handover(play, self._givers(play, taker), taker)
        if fold(self.item) in (EVERYTHING, "all"):
            handover.move_everything()
        elif things := items.split_things(self.item):
            for typed in things:
                handover.move(typed, handover.givers)
        else:
            raise Refusal("Say what changes hands: gear, an item, a sum such as Cr 200, or everything.")
        handover.tell()

    def _givers(self, play: AnyPlay, taker: AnyCombatant) -> list[AnyCombatant]:
        if self.who:
            givers = [who for who in lookup.find_combatants(play, self.who) if who is not taker]
            if not givers:
                raise Refusal(f"{taker.name} cannot both give and take. Name somebody else in to.")
        else:
            givers = usual_givers(play, play.caller, taker)
            if not givers:
                raise Refusal(f"No fallen or surrendered foe has anything left for {taker.name}.")
            if not all(is_beaten(play, who) for who in givers) and len(givers) > 1:
                raise Refusal(f"Say who gives, with the option who: {listed([who.name for who in givers], 'or')}.")
        if not play.caller.referee and not play.own(play.caller):
            raise Refusal("You have nobody in this encounter. Bring a character in with /join.")
        for giver in givers:
            if not may_take_from(play, play.caller, giver):
                raise Refusal(
                    f"{giver.name}'s things are not yours. Give your own, or take from the fallen or surrendered."
                )
        return givers


class _Handover:
    def __init__(self, play: AnyPlay, givers: list[AnyCombatant], taker: AnyCombatant) -> None:
        self.play, self.sheets, self.givers, self.taker = play, play.rules.sheets, givers, taker
        self.moved: dict[int, list[str]] = {giver.id: [] for giver in givers}
        self.left: dict[int, list[str]] = {giver.id: [] for giver in givers}

    def move(self, typed: str, givers: list[AnyCombatant]) -> None:
        """From the first of these who has it."""
        holders = {name: who for who in reversed(givers) for name in handing.names(self.sheets, who.sheet)}
        if not holders:
            raise self._nothing()
        name, amount = handing.meant(typed, holders, self.play.catalogue)
        if amount is not None and amount < 1:
            raise Refusal(f"The amount of {name} to give is at least 1.")
        giver = holders[name]
        # An amount means the item, if gear has the same name.
        if name in self.sheets.gear(giver.sheet) and not (amount and items.held(giver.sheet, name)):
            self.moved[giver.id].append(self._move_gear(name, amount, giver))
        else:
            self.moved[giver.id].append(handing.move_item(name, amount, giver.sheet, self.taker.sheet))

    def _move_gear(self, name: str, amount: int | None, giver: AnyCombatant) -> str:
        play, taker = self.play, self.taker
        # A refusal would tell a player what a concealed taker carries.
        concealed = not play.reads_figures(play.caller, taker)
        self.sheets.give(name, giver.sheet, taker.sheet, play.catalogue, amount, or_as_item=concealed)
        return f"{name} x{amount}" if amount and amount > 1 else name

    def move_everything(self) -> None:
        """What the taker has no place for stays where it is."""
        for giver in self.givers:
            left = self.left[giver.id]
            # Listed afresh each time, since the second of two guns is renamed when the first goes.
            while thing := next((each for each in things_of(self.play, giver) if each not in left), None):
                try:
                    self.move(thing, [giver])
                except Refusal:
                    left.append(thing)
        if not any(self.moved.values()):
            left = list(dict.fromkeys(thing for things in self.left.values() for thing in things))
            if not left:
                raise self._nothing()
            raise Refusal(f"{self.taker.name} has no place for what is left: {listed(left)}. Another may have.")

    def _nothing(self) -> Refusal:
        return Refusal(f"There is nothing to take from {listed([giver.name for giver in self.givers], 'or')}.")

    def tell(self) -> None:
        """What passes between two of the referee's own is as concealed as their sheets."""
        play, taker = self.play, self.taker
        for giver in self.givers:
            is_open = not play.caller.referee or play.figures_of(giver).players or play.figures_of(taker).players
            say = play.about(giver, taker) if is_open else play.to_referees()
            play.report.private |= not is_open
            if moved := listed(self.moved[giver.id]):
                taken = f"{taker.name} takes {moved} from {giver.name}"
                say.headline(taken if is_beaten(play, giver) else f"{giver.name} gives {moved} to {taker.name}")
            if left := listed(self.left[giver.id]):
                teller = say if is_beaten(play, giver) else play.figures_of(giver, taker)
                teller.note(f"Left with {giver.name}, since {taker.name} has no place for more: {left}.")
        for who in (*self.givers, taker):
            self.sheets.revise(who.sheet, play.catalogue)
