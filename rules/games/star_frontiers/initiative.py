"""The round: initiative by side, its steps for moving and attacking, and what each combatant may do in it."""

from rules.engine import Allowance, Modifier, Slot, Turn, TurnOrder
from rules.sheets import by_name
from rules.text import counted, listed
from .catalogue import PHASES, Catalogue, Weapon, is_basic
from .sheet import Fighter, Order, Play, Round, Scene, Sheet, VehicleSheet

MOVE, MOVE_AND_ATTACK, ATTACK = "move", "move and attack", "attack"  # The phases that a step of the round can have.
# A slot's count comes from its phase, so a side that arrives, falls or leaves in mid-round shifts nobody else's step.
_COUNTS = {MOVE: 3, MOVE_AND_ATTACK: 2, ATTACK: 1}
ALL_ATTACKS = 100  # The cost of whatever replaces a round's attacks, such as a reload. It is above any weapon's rate.


class Initiative(TurnOrder[Sheet, VehicleSheet, Catalogue]):
    """The turn order: a d10 for each side, rolled every round, with separate steps for moving and attacking."""

    dice = "1d10"
    rolled_each_round = True

    def bonus(self, scene: Scene, who: Fighter) -> list[Modifier]:
        """List what a combatant adds to initiative, which is their Initiative Modifier (IM)."""
        return [Modifier("IM", who.sheet.initiative_modifier(scene.catalogue))]

    def rolls(self, scene: Scene, who: Fighter) -> bool:
        """Have only those who can act roll initiative."""
        return scene.is_able(who)

    def roll_initiative(self, play: Play, combatants: list[Fighter]) -> None:
        """Roll for each side or combatant, note who was able to act at the roll, and report any tie between sides.

        Those who cannot act stop dodging or parrying.
        """
        if play.by_sides:
            sides = {side: place for place, side in enumerate(_sides(play))}
            combatants = sorted(combatants, key=lambda who: sides.get(who.side, len(sides)))
        super().roll_initiative(play, combatants)
        for who in combatants:
            who.sheet.round.ready = who.initiative is not None
            if not who.sheet.round.ready:
                who.sheet.stance = None
        if play.by_sides and play.is_watched:
            _tell_of_ties(play)

    def join(self, play: Play, newcomers: list[Fighter]) -> None:
        """Give newcomers a place in the order.

        By sides there is no roll: they share their side's, and a new side goes last. Otherwise they join as usual.
        """
        if not play.by_sides:
            super().join(play, newcomers)
            return
        placed = {who.side: who.initiative for who in play.in_the_open if who.initiative is not None}
        last = min([1, *placed.values()]) - 1  # Below every side, and below any roll.
        for who in newcomers:
            who.initiative = placed.get(who.side, last)

    def ties(self, scene: Scene, members: list[Fighter]) -> tuple[int, ...]:
        """Return the members' best IM and best RS, which break a tie; in the Basic game, RS alone.

        Only those who could act at the roll count, so that a casualty does not overturn it.
        """
        sheets = [who.sheet for who in members if who.sheet.round.ready]
        best_im = max((sheet.initiative_modifier(scene.catalogue) for sheet in sheets), default=0)
        best_rs = max((sheet.scores["RS"] for sheet in sheets), default=0)
        return (best_rs,) if is_basic(scene) else (best_im, best_rs)

    def slots(self, scene: Scene) -> list[Slot[Sheet]]:
        """List the round's steps: one for each side or, when not playing by sides, one for each combatant.

        By sides, with the option of phases in the Expanded game, the losers move, the winner moves and attacks, and
        then the losers attack.
        """
        ranked = self._ranked_groups(scene)
        if not scene.by_sides:
            count = _COUNTS[MOVE_AND_ATTACK]
            return [Slot(str(members[0].id), members, count, (-place,)) for place, members in enumerate(ranked)]
        phased = scene.option(PHASES) and not is_basic(scene)
        taken = scene.fight.taken if scene.fight else []
        steps = []
        for place, members in enumerate(ranked):
            move = _slot(members, MOVE, place)
            is_winner = place == 0
            # A side that has had its step for moving keeps the two steps, even if it now ranks first.
            if move.key in taken or (phased and not is_winner):
                steps += [move, _slot(members, ATTACK, -place)]
            else:
                steps.append(_slot(members, MOVE_AND_ATTACK, -place))
        return steps

    def _ranked_groups(self, scene: Scene) -> list[list[Fighter]]:
        """List the members of each side, or each combatant alone, with the winner of initiative first.

        Surprised sides come last, and those with no initiative are left out. Of equals, the first added comes first.
        """
        groups = _sides(scene).values() if scene.by_sides else [[who] for who in scene.in_the_open]
        surprised = _surprised_sides(scene)

        def rank(members: list[Fighter]) -> tuple[int, ...]:
            """Return a group's key for sorting, which is higher the earlier it ranks."""
            best = max(who.initiative for who in members if who.initiative is not None)
            return (members[0].side not in surprised, best, *self.ties(scene, members))

        placed = [members for members in groups if any(who.initiative is not None for who in members)]
        return sorted(placed, key=rank, reverse=True)

    def turn_started(self, play: Play, turn: Turn) -> None:
        """End the dodging and parrying of the turn's actors, unless the turn is only for attacking."""
        _end_stances(play.actors(turn), turn.phase)

    def passed_over(self, play: Play, slot: Slot[Sheet]) -> None:
        """End the dodging and parrying of those who are skipped, unless the slot is only for attacking."""
        _end_stances(slot.members, slot.phase)

    def round_ending(self, play: Play) -> None:
        """Clear each combatant's record of what they did in this round."""
        for who in play.combatants:
            who.sheet.round = Round()

    def fight_ended(self, play: Play) -> None:
        """Clear each combatant's record of the round, and end the dodging and parrying of all who are not hidden."""
        self.round_ending(play)
        _end_stances(play.in_the_open, MOVE)


class Attacks(Allowance[Sheet, VehicleSheet, Catalogue]):
    """What a round allows: as many attacks as one weapon's rate, or one thing in their place, such as a reload."""

    unit = "attack"
    whole_action = ALL_ATTACKS

    def left(self, scene: Scene, who: Fighter) -> int:
        """Return the attacks that the weapons used so far still allow this round, or `ALL_ATTACKS` before the first.

        It is 0 once a reload or the like has taken their place.
        """
        done = who.sheet.round
        if has_given_up_attacks(who):
            return 0
        if not done.shots:
            return ALL_ATTACKS
        held = by_name(who.sheet.weapons)
        if not done.shots.keys() <= held.keys():
            held = who.sheet.arsenal(scene.catalogue)
        rates = {name: rate_of(scene, held[name].weapon) for name in done.shots if name in held}
        return sum(max(0, rates.get(name, 0) - fired) for name, fired in done.shots.items())

    def price(self, scene: Scene, cost: int) -> str:
        """Word a cost, as `the round's attacks` if it takes them all."""
        return "the round's attacks" if cost == ALL_ATTACKS else super().price(scene, cost)

    def overspent(self, scene: Scene, who: Fighter, cost: int) -> str | None:
        """Say why the round's attacks cannot pay for an action of this `cost`, or return None if they can.

        They cannot once they are given up, as for a reload, nor for a cost of `ALL_ATTACKS` once any is spent. A free
        action, or any outside a fight, gives None. Going past a weapon's rate is left to `shot_breaches`.
        """
        if not (cost and scene.fight):
            return None
        if cost == ALL_ATTACKS and who.sheet.spent:
            return f"{who.name} has already spent this round's attacks."
        return f"{who.name} has given up this round's attacks." if has_given_up_attacks(who) else None


def has_given_up_attacks(who: Fighter) -> bool:
    """Whether something else, such as a reload, has taken the place of this round's attacks."""
    return who.sheet.spent >= ALL_ATTACKS


def rate_of(scene: Scene, weapon: Weapon) -> int:
    """How many attacks a weapon makes in a round. In the Basic game it is always one."""
    return 1 if is_basic(scene) else weapon.rate


def shot_breaches(scene: Scene, order: Order, name: str, weapon: Weapon, attacks: int) -> list[str]:
    """List the rules that so many more `attacks` with this weapon, called `name`, would break, as sentences.

    They are surprise, attacking in a step for moving without the word `opportunity`, changing weapons in a round, and
    the weapon's rate. In the Expanded game, the words `two weapons` allow a second weapon.
    """
    who = order.actor
    rate = rate_of(scene, weapon)
    shots = who.sheet.round.shots
    hands = 2 if "two weapons" in scene.lasting(who) | order.situation and not is_basic(scene) else 1
    breaches = surprise_breaches(scene, who)
    if _phase_of(scene, who) == MOVE and "opportunity" not in order.situation:
        breaches.append(f"{who.name} attacks in a step for moving.")
    if len({*shots, name}) > hands:
        breaches.append(f"{who.name} has used another weapon this round.")
    elif shots.get(name, 0) + attacks > rate:
        allowed = counted(rate, "attack") + (" or one burst" if attacks > 1 else "")
        breaches.append(f"{who.name} is past the rate of {name}: {allowed} a round.")
    return breaches


def surprise_breaches(scene: Scene, who: Fighter) -> list[str]:
    """Return a list of one sentence if the combatant is surprised, and so may only move; otherwise an empty list."""
    return [f"{who.name} is surprised, and may only move this round."] if scene.is_surprised(who) else []


def move_breaches(scene: Scene, who: Fighter, *, running: bool = False) -> list[str]:
    """List, as sentences, the rules that a move or a dodge would break.

    They forbid moving in a step for attacking or after an aimed shot, and running after a reload.
    """
    breaches = []
    if _phase_of(scene, who) == ATTACK:
        breaches.append(f"{who.name} moves in a step for attacking.")
    if who.sheet.round.aimed:
        breaches.append(f"{who.name} has taken careful aim, and may not move this round.")
    if running and who.sheet.round.reloaded:
        breaches.append(f"{who.name} has reloaded, and may walk at most this round.")
    return breaches


def aim_breaches(scene: Scene, order: Order) -> list[str]:
    """Return a list of one sentence if the actor may not aim, having moved, dodged or run this round; else none.

    Outside a fight the list is always empty.
    """
    who = order.actor
    has_moved = who.moved or who.sheet.stance == "dodging" or "running" in scene.space.own(order)
    return [f"{who.name} has moved, and cannot take careful aim this round."] if scene.fight and has_moved else []


def _phase_of(scene: Scene, who: Fighter) -> str:
    """Return the current turn's phase if the turn is this combatant's, or else an empty string."""
    return scene.turn.phase if scene.turn and scene.is_turn_of(who) else ""


def damage_waits_for(scene: Scene, who: Fighter) -> bool:
    """Whether a combatant still acts this round whatever harm they take.

    That is so in the Basic game, if they could act when initiative was rolled, and their side tied with another. A
    surprised side ties with none.
    """
    if not (who.sheet.round.ready and is_basic(scene)):
        return False
    tied = {each.side for each in scene.in_the_open if each.sheet.round.ready and each.initiative == who.initiative}
    tied -= _surprised_sides(scene)
    return who.side in tied and len(tied) > 1


def _sides(scene: Scene) -> dict[str, list[Fighter]]:
    """Group the combatants who are not hidden by side."""
    sides: dict[str, list[Fighter]] = {}
    for who in scene.in_the_open:
        sides.setdefault(who.side, []).append(who)
    return sides


def _surprised_sides(scene: Scene) -> set[str]:
    """The sides in which everybody who rolled is surprised."""
    surprised = set(scene.fight.surprised) if scene.fight else set()
    ready = [who for who in scene.in_the_open if who.sheet.round.ready] if surprised else []
    return {who.side for who in ready} - {who.side for who in ready if who.id not in surprised}


def _slot(members: list[Fighter], phase: str, precedence: int) -> Slot[Sheet]:
    """Build the slot in the turn order for one side's step in a phase. A higher `precedence` goes earlier in it.

    A side's attacks have the same key whether or not it moves in that step, so no change of rank gives it a second go.
    """
    side = members[0].side
    return Slot(f"{MOVE if phase == MOVE else ATTACK}: {side}", members, _COUNTS[phase], (precedence,), side, phase)


def _end_stances(members: list[Fighter], phase: str) -> None:
    """End the dodging and parrying of those whose step this is, unless it is a step for attacking alone."""
    if phase != ATTACK:
        for who in members:
            who.sheet.stance = None


def _tell_of_ties(play: Play) -> None:
    """Report each tie of initiative between sides, with the rule that settles it."""
    surprised = _surprised_sides(play)
    sides_by_total: dict[int, list[str]] = {}
    for who in play.in_the_open:
        if who.initiative is not None and who.side not in surprised:
            sides = sides_by_total.setdefault(who.initiative, [])
            if who.side not in sides:
                sides.append(who.side)
    if is_basic(play):
        rule = "best RS first, and damage waits until all have acted"
    else:
        rule = "the best IM wins, then the best RS"
    for sides in sides_by_total.values():
        if len(sides) > 1:
            play.about().note(f"A tie between {listed(sides)}: {rule}.")
