"""Payments that are more than one combatant's gift to another: pay, spending, the stash, and sums that are split."""

from decimal import Decimal

from rules.engine.play import AnyPlay
from rules.engine.presence import is_foe
from rules.engine.state import AnyCombatant
from rules.engine.teller import Teller
from rules.requests.coffers import Coffer, the_stash
from rules.requests.gifts import gear_names
from rules.requests.handover import Share, plan_handover, tell_balances
from rules.sheets import handing
from rules.sheets.amounts import rounded
from rules.sheets.model import Item
from rules.text.names import alike, exact, listed
from rules.text.refusal import Refusal
from rules.views.stash import balance, contents, described, totals
from rules.views.things import EVERYTHING, is_beaten

_CENT = Decimal("0.01")


class Payment:
    """One `/give` that is more than a gift between two combatants: spending, pay, the stash, or a split.

    `typed` is the list of things, such as `Cr 200, Medkit`. If they come from the stash or the world, that is `source`,
    and the givers are its stand-ins.
    """

    def __init__(self, play: AnyPlay, givers: list[AnyCombatant], typed: str, source: Coffer | None = None) -> None:
        """Prepare to move the things in the list `typed` from the givers. Nothing moves yet.

        If they come from the stash or the world, that is `source`, and the givers are its stand-in combatants.
        """
        self._play = play
        self._givers = givers
        self._typed = typed
        self._source = source
        self._from_stash = source is not None and source.piles is play.encounter.stash
        self._people = [] if source else givers

    def spend(self) -> None:
        """Take the things from the givers for good, and report what was spent and the money that is left."""
        spent = Coffer(self._play, "the world")
        givers = self._take(spent)
        what = listed(described(self._play, spent.piles))
        self._teller().headline(f"Spent by {listed(givers)}: {what}")
        self._tell_balances(totals(spent.piles), [], stash=self._from_stash)

    def stash(self) -> None:
        """Move the things from the givers to the party's stash, and report that and the new balances to everybody.

        Refuses things that come from the stash.
        """
        if self._from_stash:
            raise Refusal("That is in the stash already. Name somebody in to.")
        tray = Coffer(self._play, "the stash")
        givers = self._take(tray)
        what = listed(described(self._play, tray.piles))
        sums = totals(tray.piles)
        self._empty_into_stash(tray)
        seen = not any(who.hidden for who in self._people) and self._source is None
        origin = f", from {listed(givers)}" if seen else ""
        self._play.about().on("things").headline(f"The stash gets {what}{origin}")
        self._tell_balances(sums, [], stash=True)

    def hand_to(self, taker: AnyCombatant) -> None:
        """Give the things from the stash or the world to one combatant, and report that and the new balances.

        What they have no place for stays in the stash. If it came from the world, it is refused.
        """
        play = self._play
        assert self._source is not None
        handover = plan_handover(play, play.caller, self._givers, taker, self._typed)
        kept = [thing for share in handover.shares for thing in share.kept]
        if kept and not self._from_stash:
            raise Refusal(f"{taker.name} has no place for {listed(kept)}. Another may have, or the stash.")
        handover.apply(play)
        self._source.keep(self._givers)
        moved = [thing for share in handover.shares for thing in share.moved]
        origin = " from the stash" if self._from_stash else ""
        self._teller(taker).headline(f"{taker.name} gets {listed(moved)}{origin}")
        if kept:
            play.figures_of(taker).note(f"Left in the stash, since {taker.name} has no place for more: {listed(kept)}.")
        self._tell_balances(handover.sums, [taker], stash=self._from_stash)

    def split_among(self, takers: list[AnyCombatant]) -> None:
        """Give each taker an even share of every sum and counted item, and report that and the new balances.

        Gear, and what will not divide, goes to the stash, back to a giver, or to the first taker. Refuses if nothing
        can be split.
        """
        play = self._play
        tray = Coffer(self._play, "the shares")
        givers = self._take(tray)
        sums = totals(tray.piles)
        even_shares = [_share_of(item, len(takers)) for item in sums]
        shares = [share for share in even_shares if share]
        if not shares:
            what = listed(described(play, tray.piles))
            raise Refusal(f"{what} cannot be split among {len(takers)}. Name one who gets it, or the stash.")
        holders = tray.holders()
        for taker in takers:
            for share in shares:
                plan_handover(play, play.caller, holders, taker, _as_typed(share)).apply(play)
        tray.keep(holders)
        teller = self._teller(*takers)
        origin = f", from {listed(givers)}" if self._people or self._from_stash else ""
        names = listed([who.name for who in takers], most=6)
        teller.headline(f"{names} get {listed([str(share) for share in shares])} each{origin}")
        has_sum_left = any(item.form != "count" for item in totals(tray.piles))
        to_stash = False
        if tray.piles:
            to_stash = self._settle_remainder(tray, takers, teller)
        self._tell_balances(sums, takers, stash=self._from_stash or (to_stash and has_sum_left))

    def _take(self, coffer: Coffer) -> list[str]:
        """Move the typed things from the givers into `coffer`, and return the names of those who gave any.

        If they came from the stash or the world, that is brought up to date. Nothing is reported.
        """
        shares: list[Share] = coffer.take_in(self._givers, self._typed)
        if self._source:
            self._source.keep(self._givers)
        return list(dict.fromkeys(share.giver.name for share in shares if share.moved))

    def _empty_into_stash(self, tray: Coffer) -> None:
        """Move everything in `tray`, a temporary store, into the party's stash. Nothing is reported."""
        holders = tray.holders()
        the_stash(self._play).take_in(holders, EVERYTHING)
        tray.keep(holders)
        self._play.encounter.stash += tray.piles  # `everything` passes over a hide or a horn.

    def _settle_remainder(self, tray: Coffer, takers: list[AnyCombatant], teller: Teller) -> bool:
        """Put away what a split has left in `tray`, and note where. Returns True if it went to the stash.

        It goes to the stash if it came from there. Otherwise it goes back to a giver who is not beaten; failing that,
        to the first taker if any taker is a foe or hidden; and failing that, to the stash. Refuses if there is no room
        for it.
        """
        play = self._play
        left = listed(described(play, tray.piles))
        keepers = [who for who in self._people if not is_beaten(play, who)]
        is_for_the_party = not any(is_foe(play, who) or who.hidden for who in takers)
        if self._from_stash or (is_for_the_party and not keepers):
            self._empty_into_stash(tray)
            teller.note(f"The remainder, {left}, is in the stash.")
            return True
        keeper = (keepers or takers)[0]
        remainder = ", ".join(contents(play, tray.piles))
        plan_handover(play, play.caller, tray.holders(), keeper, remainder).apply(play)
        teller.note(f"The remainder, {left}, is with {keeper.name}.")
        return False

    def _teller(self, *takers: AnyCombatant) -> Teller:
        """Return the `Teller` that writes the payment's report lines, and make the reply private if they are secret.

        They are for the referees alone if a referee makes the payment, it is not from the stash, and every giver and
        taker has a concealed sheet. Otherwise everybody reads them, unless a giver or a taker is hidden.
        """
        play = self._play
        people = [*self._people, *takers]
        is_open = self._from_stash or not play.caller.referee or any(play.figures_of(who).players for who in people)
        play.report.private |= not is_open
        teller = play.about(*people) if is_open else play.to_referees()
        return teller.on("things")

    def _tell_balances(self, moved: list[Item], takers: list[AnyCombatant], *, stash: bool) -> None:
        """Note how much of each kind of money in `moved` the unbeaten givers and the takers now hold.

        With `stash`, the stash's balance is noted too.
        """
        play = self._play
        sums = [item for item in moved if item.form != "count"]
        givers = [who for who in self._people if not is_beaten(play, who)]
        tell_balances(play, sums, [*givers, *takers])
        if stash and sums:
            play.about().note(f"The stash has {balance(sums, play.encounter.stash)}.")


def flag_plain_items(play: AnyPlay, world: Coffer) -> None:
    """Warn the caller of each item in `world` whose name is nearly that of some gear, since no rule will read it.

    A spare that comes with its weapon is passed over.
    """
    gear = gear_names(play)
    for pile in world.piles:
        for item in handing.items_on(pile):
            is_a_spare = exact(item.name, play.rules.sheets.gear(pile)) is not None
            if item.form == "count" and not is_a_spare and (near := alike(item.name, gear)):
                play.to_caller().tell("flag", f"{item.name} is a plain item. Did you mean the gear {near[0]}?")


def _share_of(item: Item, takers: int) -> Item | None:
    """Return one of `takers` even shares of an item, or None if a share comes to nothing.

    The share is rounded down to a whole number, or to hundredths if the amount has a fraction itself.
    """
    unit = Decimal(1) if isinstance(item.amount, int) else _CENT
    amount = Decimal(str(item.amount)) / takers // unit * unit
    return item.model_copy(update={"amount": rounded(float(amount))}) if amount else None


def _as_typed(share: Item) -> str:
    """Write a share as it would be typed in `/give`: a sum as usual, and a count always in full, as in `Rope x1`."""
    return f"{share.name} x{share.amount}" if share.form == "count" else str(share)
