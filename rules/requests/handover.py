"""The plan of a handover: what would pass from whom to whom. Making one changes nothing, as with any plan."""

from dataclasses import dataclass, field
from typing import Any

from rules.engine.play import AnyPlay
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.sheets import handing, items
from rules.sheets.amounts import Typed, is_money, rounded
from rules.sheets.inventory import Passing
from rules.sheets.model import Item
from rules.text.names import exact, listed
from rules.text.refusal import Refusal
from rules.views.stash import balance
from rules.views.things import EVERYTHING, is_beaten, is_everything, loot_on


@dataclass(slots=True)
class Share:
    """One giver's part in a handover."""

    giver: AnyCombatant
    moved: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # What the taker has no place for.
    refitted: list[str] = field(default_factory=list)  # The weapons that moved without the giver's own figures.


@dataclass(slots=True)
class Handover:
    """A handover that has passed every check."""

    taker: AnyCombatant
    shares: list[Share]
    sheets: dict[int, Any]  # By id, each sheet that changes, as it will be afterwards.
    sums: list[Item] = field(default_factory=list)  # One of each kind of money that moves.

    def apply(self, scene: AnyScene) -> None:
        """Carry out the handover, giving the givers and the taker their planned sheets. Nothing is reported."""
        for who in (self.taker, *(share.giver for share in self.shares)):
            if who.id in self.sheets:
                who.sheet = self.sheets[who.id]
                scene.rules.sheets.revise(who.sheet, scene.catalogue)

    def resolve(self, play: AnyPlay) -> None:
        """Carry out the handover, and report what moved, what stayed behind and the new balances."""
        self.apply(play)
        for share in self.shares:
            self._tell(play, share)
        self._tell_of_refitting(play)
        self._tell_of_leavings(play)
        givers = [share.giver for share in self.shares if share.moved and not is_beaten(play, share.giver)]
        tell_balances(play, self.sums, [*givers, self.taker])

    def _tell(self, play: AnyPlay, share: Share) -> None:
        """Report what one giver gave, or what was looted from them, and what the taker had no place for.

        What a referee passes between two concealed sheets is told to the referees alone, and makes the reply private.
        """
        giver = share.giver
        taker = self.taker
        is_open = not play.caller.referee or play.figures_of(giver).players or play.figures_of(taker).players
        say = play.about(giver, taker) if is_open else play.to_referees()
        play.report.private |= not is_open
        looted = is_beaten(play, giver)
        if share.moved and looted:
            say.on("things").headline(f"{taker.name} takes {listed(share.moved)} from {giver.name}")
        elif share.moved:
            say.on("things").headline(f"{giver.name} gives {listed(share.moved)} to {taker.name}")
        if share.kept and not looted:
            play.figures_of(giver, taker).note(_left_with([giver], taker, share.kept))

    def _tell_of_refitting(self, play: AnyPlay) -> None:
        """Tell those who may read the taker's sheet which weapons have lost their giver's figures, if any have."""
        if names := list(dict.fromkeys(name for share in self.shares for name in share.refitted)):
            note = f"As listed, with {self.taker.name}'s own modifiers: {listed(names)}."
            play.figures_of(self.taker).note(note)

    def _tell_of_leavings(self, play: AnyPlay) -> None:
        """Add one note of what stays with beaten givers because the taker has no place for it, if anything does.

        One note serves them all, since a band of foes mostly carries the same things.
        """
        shares = [share for share in self.shares if share.kept and is_beaten(play, share.giver)]
        if not shares:
            return
        givers = [share.giver for share in shares]
        kept = list(dict.fromkeys(thing for share in shares for thing in share.kept))
        is_open = not play.caller.referee or play.figures_of(self.taker).players
        say = play.about(*givers, self.taker) if is_open else play.to_referees()
        say.note(_left_with(givers, self.taker, kept))


def _left_with(givers: list[AnyCombatant], taker: AnyCombatant, things: list[str]) -> str:
    """Return the sentence that these things stay with the givers, because the taker has no room for them.

    It also points to the stash.
    """
    names = listed([who.name for who in givers], most=4)
    return f"Left with {names}, since {taker.name} has no place for more: {listed(things)}. Try the stash."


def tell_balances(play: AnyPlay, sums: list[Item], holders: list[AnyCombatant]) -> None:
    """Note how much of each kind of money in `sums` each holder has now, for those who may read that holder's sheet."""
    if not sums:
        return
    for who in {who.id: who for who in holders}.values():
        play.figures_of(who).note(f"{who.name} has {balance(sums, [who.sheet])}.")


def plan_handover(
    scene: AnyScene, viewer: Viewer, givers: list[AnyCombatant], taker: AnyCombatant, typed: str = EVERYTHING
) -> Handover:
    """Plan the passing of a typed list of things, such as `Cr 200, Medkit`, from the givers to the taker.

    Nothing changes yet. Refuses if the givers lack a thing, or the taker has no place for it. With `everything`, the
    default, what does not fit stays with its giver, and it refuses only if nothing would move. Whether the viewer may
    ask for the handover is not checked here.
    """
    planner = _Planner(scene, viewer, givers, taker)
    if is_everything(typed):
        planner.move_everything()
    elif things := items.split_things(typed):
        for thing in things:
            planner.move(thing, planner.handover.shares)
    else:
        raise Refusal("Say what changes hands: gear, an item, a sum such as Cr 200, or everything.")
    return planner.handover


def _is_a_store(who: AnyCombatant) -> bool:
    """Whether this only stands in for a store of things, such as the stash. Such a one's id is below zero."""
    return who.id < 0


class _Planner:
    """Builds a handover one thing at a time, since each that moves bears on what the taker has room for."""

    def __init__(self, scene: AnyScene, viewer: Viewer, givers: list[AnyCombatant], taker: AnyCombatant) -> None:
        """Start an empty plan of a handover from the givers to the taker, as the viewer would ask for it."""
        self._scene = scene
        self._reader = scene.rules.sheets
        self._taker = taker
        # A refusal for want of room would tell a player what a concealed taker carries.
        self._taker_is_concealed = not scene.reads_figures(viewer, taker)
        self._moves_everything = False
        self.handover = Handover(taker, [Share(giver) for giver in givers], {})

    def move(self, typed: str, shares: list[Share]) -> None:
        """Add to the plan the move of one typed thing, gear or item, from those givers in `shares` who have it.

        Refuses if they lack it, or the amount is unfit.
        """
        held = {name: None for share in shares for name in handing.names(self._reader, self._sheet(share.giver))}
        wanted = Typed(typed)
        if is_money(wanted.name) and not any(items.held(self._sheet(share.giver), wanted.name) for share in shares):
            raise self._short(f"no {wanted.name}", shares)
        if not held:
            raise self._nothing()
        name, amount = handing.meant(typed, held, self._scene.catalogue)
        if amount is not None and amount <= 0:
            raise Refusal(f"The amount of {name} to give must be more than 0.")
        with_item = [share for share in shares if items.held(self._sheet(share.giver), name)]
        with_gear = [share for share in shares if exact(name, self._reader.gear(self._sheet(share.giver)))]
        # An amount means the item, if gear has the same name.
        if with_gear and not (amount and with_item):
            if amount is not None and amount != int(amount):
                raise Refusal(f"{name} is counted in whole numbers.")
            self._move_gear(name, None if amount is None else int(amount), with_gear)
        else:
            self._move_item(name, amount, with_item)

    def move_everything(self) -> None:
        """Add to the plan all the givers' loot that the taker has a place for, and list the rest as kept.

        Refuses if nothing would move.
        """
        self._moves_everything = True
        shares = self.handover.shares
        for share in shares:
            while thing := self._next_thing(share):
                try:
                    self.move(thing, [share])
                except Refusal:
                    share.kept.append(thing)
        if any(share.moved for share in shares):
            return
        if kept := list(dict.fromkeys(thing for share in shares for thing in share.kept)):
            raise Refusal(
                f"{self._taker.name} has no place for what is left: {listed(kept)}. Another may have, or the stash."
            )
        raise self._nothing()

    def _next_thing(self, share: Share) -> str | None:
        """Return the next piece of loot that a giver still has in the plan and is not keeping, or None.

        Their things are listed afresh each time, since the second of two guns is renamed when one goes.
        """
        things = loot_on(self._scene, self._sheet(share.giver))
        return next((thing for thing in things if thing not in share.kept), None)

    def _move_gear(self, name: str, amount: int | None, holders: list[Share]) -> None:
        """Add to the plan the move of some gear from the first holder who can give it, or raise the first refusal.

        A concealed taker who has no place for the gear gets it as a plain item, since a refusal would tell what they
        carry.
        """
        refusals = []
        for share in holders:
            giver = self._draft(share.giver)
            taker = self._draft(self._taker)
            own_name = exact(name, self._reader.gear(giver)) or name
            passing = self._passing(share.giver)
            try:
                is_refitted = self._reader.give(own_name, giver, taker, self._scene.catalogue, amount, passing)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                share.moved.append(f"{own_name} x{amount}" if amount and amount > 1 else own_name)
                if is_refitted:
                    share.refitted.append(own_name)
                return
        raise refusals[0]

    def _passing(self, giver: AnyCombatant) -> Passing:
        """Describe the circumstances in which gear passes from this giver to the taker.

        A store such as the stash takes no spares: it keeps each weapon whole, so that anybody can take it out to use.
        """
        return Passing(
            or_as_item=self._taker_is_concealed,
            as_spare=not _is_a_store(self._taker),
            spare_first=not self._moves_everything,
            from_referee=giver.controller is None and not _is_a_store(giver),
        )

    def _move_item(self, name: str, amount: float | None, holders: list[Share]) -> None:
        """Add to the plan the move of an amount of an item, from as many holders as it takes.

        One who has just that amount gives first. With no amount, it moves one of a counted item, or all of a sum. Money
        is also noted in the handover's `sums`, whose balances are told. Refuses if they have too little between them.
        """
        purses = [(share, item) for share in holders if (item := items.held(self._sheet(share.giver), name))]
        _, first = purses[0]
        total = rounded(sum(item.amount for _, item in purses))
        if amount is None:
            amount = 1 if first.form == "count" else total
        if amount > total:
            there = first.model_copy(update={"amount": total}) if total > 1 else f"one {first.name}"
            raise self._short(f"only {there}", holders)
        kinds_moved = {items.kind_of(each.name) for each in self.handover.sums}
        if first.form != "count" and items.kind_of(first.name) not in kinds_moved:
            self.handover.sums.append(first.model_copy())
        purses.sort(key=lambda purse: purse[1].amount != amount)
        for share, item in purses:
            if part := min(amount, item.amount):
                share.moved.append(handing.move_item(name, part, self._draft(share.giver), self._draft(self._taker)))
                amount = rounded(amount - part)

    def _sheet(self, who: AnyCombatant) -> Any:
        """Return a combatant's sheet as the plan has it so far, for reading."""
        return self.handover.sheets.get(who.id, who.sheet)

    def _draft(self, who: AnyCombatant) -> Any:
        """Return the plan's own copy of a combatant's sheet, for changing. The copy is made on first use."""
        if who.id not in self.handover.sheets:
            self.handover.sheets[who.id] = who.sheet.model_copy(deep=True)
        return self.handover.sheets[who.id]

    def _short(self, there: str, shares: list[Share]) -> Refusal:
        """Return, without raising it, the refusal that the givers have too little.

        `there` says what they do have, as `only Cr 5` does in “Mara has only Cr 5 to give”.
        """
        names = list(dict.fromkeys(share.giver.name for share in shares))
        holders = listed(names)
        verb = "has" if len(names) == 1 else "have"
        return Refusal(f"{holders[0].upper()}{holders[1:]} {verb} {there} to give.")

    def _nothing(self) -> Refusal:
        """Return, without raising it, the refusal that the givers have nothing to take."""
        names = list(dict.fromkeys(share.giver.name for share in self.handover.shares))
        return Refusal(f"There is nothing to take from {listed(names, 'or')}.")
