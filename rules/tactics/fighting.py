"""How the tactic fights: which opening it takes, and what it does first or instead."""

from collections.abc import Iterator

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.choices.matchups import readying, works
from rules.choices.openings import Opening, attack_by, cover_of, openings
from rules.choices.targets import Foe
from rules.choices.weights import WEIGHTS
from rules.engine.places.space import TOUCHING
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.lazy import cached_property
from rules.tactics.decision import Decision, because, first_open
from rules.tactics.figures import HABITS, Behaviour
from rules.tactics.footwork import Footwork, is_step_for_moving

_SLACK = 3  # Metres by which a way on foot, to the square beside a foe, may be shorter than the range suggests.


class Fighting:
    """One combatant's next action against the foes, as things stand."""

    def __init__(self, chooser: Chooser, behaviour: Behaviour, footwork: Footwork, foes: list[Foe]) -> None:
        self.chooser = chooser
        self.scene = chooser.scene
        self.who = chooser.who
        self.behaviour = behaviour
        self.footwork = footwork
        self.foes = foes
        self._held_fire: tuple[Opening, Choice] | None = None  # The best attack that would endanger a friend.
        self._waits_for: Opening | None = None  # The best opening, if the turn does not allow it.
        self._working: dict[str, bool] = {}  # Whether each weapon works, once that has been asked.

    def decide(self) -> Decision | None:
        """Decide the combatant's best action: an attack, a move for one, or readying a weapon.

        Returns None if nothing helps. If the best attack must wait for another turn, it is returned with a plan that
        bends a rule.
        """
        candidates = self._candidates()
        for opening, attack in candidates:
            if decision := self._rather_than(opening):
                return decision
            if attack:
                return self._take_position(opening) or self._strike(opening, attack, candidates)
            if decision := self._charge(opening):
                return decision
        if decision := self._rather_than(None):
            return decision
        for foe in self.foes[: WEIGHTS.foes_weighed]:
            if decision := self._approach(foe):
                return decision
        return None

    # The attacks.

    def _candidates(self) -> Iterator[tuple[Opening, Choice | None]]:
        """Yield the ways to attack that endanger no friend, the best first, each with its planned attack.

        The attack is None for a blow that needs closing in first, and such a blow is left out unless worth the walk.
        The first attack that is passed over for endangering a friend is kept in `_held_fire`.
        """
        screened: set[int] = set()  # The foes at whom a shot might stray into a friend.
        for batch in openings(self.chooser, self.foes):
            for opening in self._to_their_taste(batch):
                foe = opening.foe
                way = opening.way
                is_a_shot = not (way.melee or way.may_catch_others)
                if self._is_ruled_out(opening) or (is_a_shot and foe.who.id in screened):
                    continue
                if opening.needs_closing:
                    if self._would_close_for(opening):
                        yield opening, None
                    continue
                attack = attack_by(self.chooser, foe, way)
                if attack is None:
                    self._works(
                        way.weapon, foe
                    )  # The answer is kept, so a weapon that does not work is not tried again.
                elif not attack.endangered:
                    yield opening, attack
                else:
                    self._held_fire = self._held_fire or (opening, attack)
                    if is_a_shot:
                        screened.add(foe.who.id)

    def _is_ruled_out(self, opening: Opening) -> bool:
        """Whether to skip a way to attack, since its weapon is known not to work or it cannot stand in for a better
        one.

        While a better one waits for another turn, a stand-in must not be much weaker, need closing in, or cost too
        much.
        """
        if not self._working.get(opening.way.weapon, True):
            return True
        if self._waits_for is None:
            return False
        scene = self.scene
        is_too_weak = opening.score < self._waits_for.score * HABITS.stopgap
        if is_too_weak or opening.needs_closing:
            return True
        return scene.rules.allowance.overspent(scene, self.who, opening.way.cost) is not None

    def _works(self, weapon: str, foe: Foe) -> bool:
        """Whether one of the combatant's weapons can be used at all. The answer is kept."""
        if weapon not in self._working:
            self._working[weapon] = works(self.chooser.known, self.who, weapon, foe.who)
        return self._working[weapon]

    def _to_their_taste(self, batch: list[Opening]) -> list[Opening]:
        """Return a list of ways to attack, reordered or narrowed to suit the combatant's behaviour.

        One who prefers melee puts blows first. In a fist fight only blows are kept, if there are any.
        """
        blows = [opening for opening in batch if opening.way.melee]
        if not blows or len(blows) == len(batch):
            return batch
        if self.behaviour.prefers_melee:
            return blows + [opening for opening in batch if not opening.way.melee]
        return blows if self._is_fist_fight else batch

    @cached_property
    def _is_fist_fight(self) -> bool:
        """Whether the combatant should keep to blows, since the first foe is near and the fight has been bare-handed.

        It is False for one whose behaviour prefers guns.
        """
        if self.behaviour.prefers_guns or self.foes[0].metres > HABITS.brawl_within:
            return False
        return is_fist_fight(self.scene, self.who)

    def _would_close_for(self, blow: Opening) -> bool:
        """Whether the combatant would walk up to the foe to strike this blow, and not use a gun from a better place.

        They would if they prefer melee, are in a fist fight, have held fire for a friend's sake, or have no working
        gun. Otherwise the blow must outweigh the gun, and they must not prefer guns. It is False if they cannot get
        there.
        """
        if not (self.footwork.can_move or self._closes_freely(blow.foe)):
            return False
        if self.behaviour.prefers_melee or self._held_fire or self._is_fist_fight:
            return True
        gun = self._best_gun(blow.foe)
        return not gun or (not self.behaviour.prefers_guns and blow.way.worth > gun * WEIGHTS.closing)

    def _closes_freely(self, foe: Foe) -> bool:
        """Whether a blow may close the gap to a foe without a move: only if a person chooses, and there is no map.

        Either of the two being off the map counts as no map. The bot always pays for the move.
        """
        return self.chooser.by_hand and not self.scene.space.are_placed(self.who, foe.who)

    def _best_gun(self, foe: Foe) -> float:
        """Return the worth of the combatant's best working gun against a foe at a handy distance, or 0 if they have
        none.
        """
        guns = self.chooser.armoury.guns(self.who, foe.who)
        return next((gun.worth for gun in guns if self._works(gun.weapon, foe)), 0)

    def _strike(self, best: Opening, attack: Choice, others: Iterator[tuple[Opening, Choice | None]]) -> Decision:
        """Decide on `attack`, the best one; or if that bends a rule, on the first of `others` that bends none.

        Failing any, or in a step for moving, it is the best attack all the same. Before `others` is read, `best` is
        kept in `_waits_for`, which rules out weak stand-ins.
        """
        if attack.plan.breaches and not is_step_for_moving(self.scene):
            self._waits_for = best
            for opening, lesser in others:
                if lesser and not lesser.plan.breaches:
                    return Decision(lesser, self._reason(opening, lesser))
        return Decision(attack, self._reason(best, attack))

    def _charge(self, blow: Opening) -> Decision | None:
        """Decide on a blow that includes the walk up to the foe, or else on running toward them.

        It is the run if the foe is too far, or the blow would bend a rule or endanger a friend. Returns None if the
        combatant can do neither.
        """
        foe = blow.foe
        is_on_the_map = self.scene.space.are_placed(self.who, foe.who)
        could_get_there = foe.metres - max(TOUCHING, blow.way.reach) <= self.footwork.metres_at_a_run + _SLACK
        if self._closes_freely(foe) or (is_on_the_map and could_get_there):
            attack = attack_by(self.chooser, foe, blow.way)
            if attack and not (attack.plan.breaches or attack.endangered):
                return Decision(attack, "Charges in")
        return self._close_in(foe)

    def _close_in(self, foe: Foe) -> Decision | None:
        """Decide to run toward a foe, or first to get up if need be. None if the combatant cannot move that way."""
        return self.footwork.go("Closing in", self.footwork.close_with(foe.who)) if self.footwork.can_move else None

    def _reason(self, opening: Opening, attack: Choice) -> str:
        """Word why this attack was chosen, such as `Finishing the wounded`."""
        foe = opening.foe
        way = opening.way
        if self.scene.health(self.who).fallen:
            return "In the instant before falling"
        if way.at_vehicle:
            return "The vehicle shelters them"
        if way.blast:
            return "No friend is near the blast"
        if way.melee and self.footwork.keeps_distance:
            return "Charges in" if attack.plan.route else "At arm's length"
        if len(self.chooser.foes) == 1:
            return "The only foe"
        if foe.wounded:
            return "Finishing the wounded"
        return "Keeps to the same target" if self.who.last_target == foe.who.id else "The best target"

    # What comes before a poor attack.

    def _rather_than(self, opening: Opening | None) -> Decision | None:
        """Decide on something better than this way to attack, or than having none. Returns None if nothing is better.

        If a far better attack was held back for a friend's sake, it is a step to a clear line, or a sure shot taken
        anyway. Otherwise, for a makeshift attack or none, it is readying a weapon.
        """
        if self._held_fire:
            held_back, _ = self._held_fire
            is_stopgap = opening is None or opening.score < held_back.score * HABITS.stopgap
            if is_stopgap and (decision := self._round_a_friend):
                return decision
        if opening is None or self._is_makeshift(opening):
            return self._ready_a_weapon
        return None

    def _is_makeshift(self, opening: Opening) -> bool:
        """Whether a way to attack is a poor stand-in, so that readying another weapon would be better.

        Bare hands and a blow that needs closing in are, except for one who prefers melee or is in a fist fight. When a
        person chooses, so is a second gun while the one last used is not ready.
        """
        way = opening.way
        in_hand = self.who.last_weapon
        if way.melee and (self.behaviour.prefers_melee or self._is_fist_fight):
            return False
        if opening.needs_closing or way.weapon in HABITS.bare_hands:
            return True
        if not self.chooser.by_hand or way.melee or in_hand in (None, way.weapon):
            return False
        return in_hand in self.chooser.armoury.unready(self.who, opening.foe.who)

    @cached_property
    def _round_a_friend(self) -> Decision | None:
        """What to do about the best shot, which would endanger a friend: a decision, or None.

        If a friend is in the line of fire, it is a step to a clear square, unless the combatant has moved or cannot.
        Otherwise it is to shoot anyway, but only for a sure shot with no area.
        """
        assert self._held_fire is not None
        opening, attack = self._held_fire
        footwork = self.footwork
        foe = opening.foe.who
        in_line = {each.id for each in self.scene.space.in_line(self.who, foe)}
        if not any(each.id in in_line for each in attack.endangered):
            is_sure = attack.chance >= HABITS.sure_shot and not opening.way.may_catch_others
            return Decision(attack, "There is no safer attack") if is_sure else None
        if self.who.moved or not footwork.can_move:
            return None
        return footwork.go("A friend is in the way", footwork.clear_the_line(foe, self._spared()))

    def _spared(self) -> list[AnyCombatant]:
        """List the others in the open who have not fallen, and who are friends or have left the fight."""
        scene = self.scene
        who = self.who
        others = (each for each in scene.in_the_open if each is not who and (each.side == who.side or each.left))
        return [each for each in others if not scene.health(each).fallen]

    @cached_property
    def _ready_a_weapon(self) -> Decision | None:
        """The decision to reload or pick up a weapon that does not work, the last one used first; or None.

        One that works is left alone, however few shots it has. A slow task is not begun with a foe in contact.
        """
        chooser = self.chooser
        who = self.who
        foe = self.foes[0]
        names = dict.fromkeys(way.weapon for way in chooser.armoury.guns(who, foe.who))
        names |= dict.fromkeys(way.weapon for way in chooser.armoury.blows(who, foe.who))
        names |= dict.fromkeys(chooser.armoury.unready(who, foe.who))
        for weapon in sorted(names, key=lambda name: name != who.last_weapon):
            for choice in readying(chooser, who, weapon):
                # A task that takes its own time, and so has no cost, is too slow with a foe at hand.
                too_slow = not choice.plan.cost and foe.in_contact and self.footwork.keeps_distance
                if not (too_slow or self._works(weapon, foe)):
                    return Decision(choice, "Nothing else is ready")
        return None

    # Moving for a shot.

    def _approach(self, foe: Foe) -> Decision | None:
        """Decide on a move that leads to an attack on a foe who is out of sight or too far off.

        With the foe in contact already, it can only be to get up. None if no move is open or wanted.
        """
        footwork = self.footwork
        armoury = self.chooser.armoury
        who = self.who
        if foe.in_contact:
            return footwork.rise() if self.behaviour.moves or not self._best_gun(foe) else None
        if not footwork.can_move:
            return None
        if self.behaviour.prefers_melee or not self._best_gun(foe):
            return self._close_in(foe) if armoury.blows(who, foe.who) or footwork.rise() else None
        if not foe.in_sight:
            return footwork.go("Looking for a shot", footwork.find_a_shot(foe.who))
        gap = foe.metres * HABITS.nearer
        cover = cover_of(self.chooser, foe)
        while gap > TOUCHING and all(way.melee or way.blast for way in armoury.ways(who, foe.who, gap, cover)):
            gap *= HABITS.nearer
        return footwork.go("Getting into range", footwork.close_with(foe.who, gap))

    def _take_position(self, opening: Opening) -> Decision | None:
        """Decide on a move before shooting: to a better range, out of a blade's reach, or into cover.

        Returns None for a blow, for one who has moved this round, or if no move helps. A person is left to back off or
        take cover for themselves, unless this is a step for moving.
        """
        footwork = self.footwork
        who = self.who
        foe = opening.foe
        if opening.way.melee or who.moved:
            return None
        if not foe.in_contact and self._is_better_nearer(opening) and footwork.can_move:
            return footwork.go("Closing for a better shot", footwork.advance(foe.who))
        if self.chooser.by_hand and not is_step_for_moving(self.scene):
            return None
        if not foe.in_contact:
            return self._take_cover(foe) if who.at else None
        if footwork.can_move and footwork.is_free and not self._has_a_gun(foe):
            return footwork.go("Backing out of reach", footwork.step_back(foe.who))
        return None

    def _is_better_nearer(self, opening: Opening) -> bool:
        """Whether a shot has a poor chance, and the same weapon would be worth much more from nearer.

        For a hopeless shot, the nearer one is weighed as if the foe's cover had been got round.
        """
        foe = opening.foe
        way = opening.way
        if way.chance >= HABITS.poor_chance:
            return False
        cover = None if way.chance < HABITS.hopeless else cover_of(self.chooser, foe)
        for metres in (foe.metres / 2, min(foe.metres, WEIGHTS.gun_range)):
            nearer = self.chooser.armoury.ways(self.who, foe.who, metres, cover)
            if any(each.weapon == way.weapon and each.worth >= way.worth * HABITS.better_nearer for each in nearer):
                return True
        return False

    def _take_cover(self, target: Foe) -> Decision | None:
        """Decide to move into cover from a foe in sight who has a gun: from `target` if they have one.

        Returns None if the combatant has cover from any such foe already, or can reach none. Where a move costs an
        attack, cover is taken only in the first round or before the combatant's first attack.
        """
        footwork = self.footwork
        fight = self.scene.fight
        is_opening = self.who.last_target is None or (fight is not None and fight.round == 1)
        if not ((is_opening or footwork.is_free) and footwork.can_move):
            return None
        gunners = [foe for foe in self.foes[: WEIGHTS.foes_weighed] if foe.in_sight and self._has_a_gun(foe)]
        if not gunners or any(footwork.is_covered_from(foe.who) for foe in gunners):
            return None
        threat = next((foe for foe in gunners if foe is target), gunners[0])
        return footwork.go("Taking cover", footwork.take_cover(threat.who))

    def _has_a_gun(self, foe: Foe) -> bool:
        """Whether a foe has a weapon that could shoot the combatant.

        If the viewer cannot read the foe's sheet, it is a guess: True unless the foe is in contact.
        """
        if not self.scene.reads_figures(self.chooser.viewer, foe.who):
            return not foe.in_contact
        return bool(self.chooser.armoury.guns(foe.who, self.who))


def is_fist_fight(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether the standing foes who have attacked all last used bare hands; or, if none has attacked, the friends did.

    It is False if nobody has attacked, or if the combatant is fighting with a weapon already.
    """
    if {each.last_weapon for each in scene.combatants}.isdisjoint(HABITS.bare_hands):
        return False
    standing = {each.id: each for each in scene.in_the_open if scene.stands(each)}
    fighters = [each for each in standing.values() if each.last_weapon and each.last_target in standing]
    foes = [each for each in fighters if each.side != who.side]
    if not fighters or any(each.last_weapon not in HABITS.bare_hands for each in foes or fighters):
        return False
    # One who has a weapon out already does not put it away.
    return not any(each is who and each.last_weapon not in HABITS.bare_hands for each in fighters)


def take_guard(chooser: Chooser, footwork: Footwork) -> Decision | None:
    """Decide to dodge, parry or go prone, as the ruleset allows and as suits the distance of the most pressing foe.

    None outside a turn, if that foe is out of sight, if the combatant has acted, or if no guard is open.
    """
    scene = chooser.scene
    foe = chooser.foes[0]
    if not (scene.turn and foe.in_sight) or chooser.who.id in scene.turn.acted:
        return None
    if foe.in_contact and footwork.keeps_distance:
        names = HABITS.guards_against_blows
    elif foe.metres > HABITS.afar:
        names = HABITS.guards_from_afar
    else:
        names = HABITS.guards_against_shots
    return because("There is nothing better to do", first_open(chooser, names))
