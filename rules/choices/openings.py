"""A combatant's attacks on the most pressing foes, ranked by what they are worth. They are planned only on demand."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from rules.choices.choice import Choice, spared_near
from rules.choices.chooser import Chooser
from rules.choices.matchups import Way
from rules.choices.targets import Foe
from rules.choices.weights import WEIGHTS
from rules.engine.places.contact import keeps_apart
from rules.engine.places.space import TOUCHING

_BATCHES = 2  # If the most pressing foes give no opening, as many more are weighed.


@dataclass(slots=True)
class Opening:
    """One way to attack one foe."""

    score: float  # Its worth, times the foe's urgency and the number of foes that it catches.
    foe: Foe
    way: Way

    @property
    def needs_closing(self) -> bool:
        """Whether it is a blow at a foe who is out of its reach."""
        return self.way.melee and not _is_in_reach(self.foe, self.way)


def openings(chooser: Chooser, foes: list[Foe] | None = None) -> Iterator[list[Opening]]:
    """Yield the combatant's ways to attack, in at most two lists of a few foes each, the most pressing foes first.

    In each list the best comes first, and foes out of sight give none. `foes` defaults to all of the chooser's.
    """
    if foes is None:
        foes = chooser.foes
    size = WEIGHTS.foes_weighed
    for start in range(0, min(len(foes), size * _BATCHES), size):
        found = []
        for foe in foes[start : start + size]:
            if foe.in_sight:
                found += _openings_on(chooser, foe)
        yield sorted(found, key=attrgetter("score"), reverse=True)


def attack_by(chooser: Chooser, foe: Foe, way: Way) -> Choice | None:
    """Plan an attack on a foe, or their vehicle, with this way's weapon and manner, as things stand.

    The choice may bend a rule. Returns None if the rules refuse it.
    """
    scene = chooser.scene
    target = scene.vehicle_of(foe.who) if way.at_vehicle else foe.who
    return chooser.accepted(chooser.order(scene.rules.attack, target, way.weapon, situation=way.manner))


def safe_attacks(chooser: Chooser, weapon: str | None = None) -> Iterator[Choice]:
    """Yield the attacks that are open and endanger no friend or prisoner, nor the attacker.

    They come in the order of `openings`, so only the most pressing foes in sight are tried. With `weapon`, only attacks
    with that one are yielded.
    """
    for batch in openings(chooser):
        for opening in batch:
            if weapon not in (None, opening.way.weapon):
                continue
            attack = attack_by(chooser, opening.foe, opening.way)
            if attack and chooser.is_open(attack) and not attack.endangered:
                yield attack


def cover_of(chooser: Chooser, foe: Foe) -> str | None:
    """Return the ruleset's word for the cover that the map gives a foe against the combatant, or None."""
    space = chooser.scene.space
    return space.cover_word(space.square(chooser.who), space.square(foe.who)) if space.map else None


def _openings_on(chooser: Chooser, foe: Foe) -> list[Opening]:
    """List each of the combatant's ways to attack one foe, with a score, unsorted, leaving out those that score 0.

    The score is the way's worth times the foe's urgency. It is raised for a person's last weapon and for other foes
    caught, and lowered for a blow out of reach.
    """
    who = chooser.who
    habit = who.last_weapon if chooser.by_hand else None
    shares: dict[float, float] = {}  # By a blow's reach.
    crowds: dict[float, int] = {}  # By a blast's radius.
    found = []
    for way in chooser.armoury.ways(who, foe.who, foe.metres, cover_of(chooser, foe)):
        if way.may_catch_others and chooser.is_used_up(way.weapon):
            continue
        score = way.worth * foe.urgency
        if way.weapon == habit:
            score *= WEIGHTS.last_weapon
        if way.melee:
            if way.reach not in shares:
                shares[way.reach] = _share_for_a_blow(chooser, foe, way)
            score *= shares[way.reach]
        if way.blast:
            if way.blast not in crowds:
                crowds[way.blast] = _foes_in_blast(chooser, foe, way.blast)
            score *= crowds[way.blast]
        elif way.may_catch_others:
            score *= _foes_in_area(chooser, foe, way)
        if score:
            found.append(Opening(score, foe, way))
    return found


def _is_in_reach(foe: Foe, blow: Way) -> bool:
    """Whether a foe is in contact, or within this blow's reach."""
    return foe.in_contact or foe.metres <= blow.reach


def _share_for_a_blow(chooser: Chooser, foe: Foe, blow: Way) -> float:
    """Return the factor, from 0 to 1, by which a blow's worth is marked down for the distance to the foe.

    It is 1 for a foe in reach, and less the longer the walk. It is 0 if the two are kept apart, or if the attacker
    rides in a vehicle and the foe is out of reach. Walls are not allowed for.
    """
    scene = chooser.scene
    who = chooser.who
    if keeps_apart(scene, who, foe.who):
        return 0
    if _is_in_reach(foe, blow):
        return 1
    if who.vehicle is not None:
        return 0
    if scene.catalogue.map.walks_into_blows and foe.metres - max(blow.reach, TOUCHING) <= chooser.metres_left:
        return WEIGHTS.after_a_walk
    rounds = (foe.metres - TOUCHING) / chooser.metres_a_round
    return 1 / (WEIGHTS.closing * (1 + rounds))


def _foes_in_blast(chooser: Chooser, foe: Foe, radius: float) -> int:
    """Count the foes that a blast on this one would catch, that one among them. It is 0 if it might catch a friend."""
    space = chooser.scene.space
    if any(spared_near(chooser, chooser.who, foe.who, radius)):
        return 0
    if not space.place(foe.who):
        return 1
    others = [each.who for each in chooser.foes if each is not foe and space.place(each.who)]
    return 1 + sum(space.in_sight(each, foe.who) for each in others if space.between(each, foe.who) <= radius)


def _foes_in_area(chooser: Chooser, foe: Foe, way: Way) -> int:
    """Count the foes that an area such as a cone would catch, its target among them. It is 0 if it is refused."""
    if not chooser.scene.space.are_placed(chooser.who, foe.who):
        return 1  # With no map, an area catches only those who are named.
    attack = attack_by(chooser, foe, way)
    if not (attack and attack.plan.threat):
        return 0
    caught = {each.id for each in attack.plan.threat.catches()}
    return 1 + sum(each.who.id in caught for each in chooser.foes if each is not foe)
