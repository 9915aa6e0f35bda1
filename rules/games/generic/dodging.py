"""Dodging a melee hit in a percentile game. The better degree of success wins, and a tie goes to the dodge."""

from collections.abc import Sequence
from fractions import Fraction

from rules.engine import Model, Modifier, NoVehicle, Situation, waiting
from rules.engine.conditions import CHECK
from rules.text import fold
from . import outcomes, saves
from .attack_model import Attack
from .catalogue import Catalogue
from .influences import Influences
from .rolls import Degree, GameCheck, roll_under
from .sheet import Fighter, Order, Play, Scene, Sheet

DODGE = "dodge"
TAKE_IT = "take it"


class WaitingBlow(Model):
    """A melee hit that waits for its target to dodge or take it. Its damage is rolled only if it lands."""

    action: Attack
    degree: Degree
    critical: bool


Hit = waiting.Hit[Sheet, WaitingBlow]


def chance_to_dodge(scene: Scene, who: Fighter) -> int:
    """Return a combatant's percentage to dodge: their skill, else half of the score behind it.

    It is 0 for one who has neither or who cannot act, and in a game without dodging.
    """
    rule = scene.catalogue.figures.dodge
    if rule is None or scene.rules.vitals.unable(scene, who):
        return 0
    skill = saves.figure_for(rule.skill, who.sheet.chances, scene.catalogue)
    return who.sheet.scores.get(rule.score, 0) // 2 if skill is None else skill


def _dodge_roll(scene: Scene, who: Fighter, order: Order | None) -> GameCheck:
    """Build a combatant's roll to dodge, with any words and modifier from their typed answer."""
    rule = scene.catalogue.figures.dodge
    assert rule is not None
    words = order.situation if order else Situation()
    influences = Influences.of(scene, who, (CHECK, fold(f"{rule.skill} check")), words)
    if order:
        influences.add_typed(order)
    return roll_under(scene, rule.skill, [Modifier(rule.skill, chance_to_dodge(scene, who))], influences)


def chance_to_land(scene: Scene, attack: GameCheck, target: Fighter) -> Fraction:
    """Return the chance that a melee attack's roll hits and the target does not dodge it.

    For a target who cannot dodge, or whose standing order is not to, that is just the chance to hit.
    """
    if not chance_to_dodge(scene, target) or target.sheet.standing_order == TAKE_IT:
        return attack.chance()
    attacks = attack.tally()
    dodges = _dodge_roll(scene, target, None).tally()
    hits = [degree for degree in attacks if degree >= Degree.SUCCESS]
    landing = sum(attacks[mine] * dodges[theirs] for mine in hits for theirs in dodges if mine > theirs)
    return Fraction(landing, attacks.total() * dodges.total())


class Defence(waiting.Defence[Sheet, NoVehicle, Catalogue]):
    """How a defender answers a blow in a percentile game: with a dodge, or by taking it."""

    blow_model = WaitingBlow
    standing_orders = (waiting.ASK, DODGE, TAKE_IT)
    default_order = DODGE
    default_answers = (DODGE,)
    no_defence = TAKE_IT

    def choices(self, hit: Hit) -> Sequence[str]:
        """Offer the same two answers to every hit: dodge it or take it."""
        return DODGE, TAKE_IT

    def defenceless(self, scene: Scene, who: Fighter) -> str | None:
        """Say why a combatant cannot dodge, or return None if they can."""
        if reason := scene.rules.vitals.unable(scene, who):
            return reason
        return None if chance_to_dodge(scene, who) else "without Dodge or DEX"

    def objection(self, scene: Scene, hit: Hit, answer: str) -> str | None:
        """Return None, since either answer will do against any blow."""
        return None

    def resolve(self, play: Play, hit: Hit, answer: str, order: Order | None) -> bool:
        """Roll and report any dodge, and unless it succeeds apply the hit. Returns whether the blow lands.

        A dodge succeeds if its degree of success is at least the blow's. A hit deals its damage and any conditions.
        """
        who = hit.defender
        blow = hit.blow
        say = play.about(hit.attacker, who)
        if answer == DODGE:
            roll = _dodge_roll(play, who, order)
            outcome = roll.roll(play.dice)
            assert isinstance(outcome.check, GameCheck)
            degree = outcome.check.degree(outcome.natural)
            dodged = degree >= blow.degree
            if dodged:
                say.headline(f"{who.name} dodges", "guard")
            else:
                say.headline(f"{who.name} fails to dodge", "hit")
            say.check(outcome, f"{degree}, against the blow's {blow.degree}")
            roll.influences.use_up(play)
            if dodged:
                return False
        elif hit.waited:
            say.headline(f"{who.name} takes the blow", "hit")
        outcomes.hit(play, outcomes.Use(blow.action, hit.attacker), who, critical=blow.critical)
        return True


DEFENCE = Defence()
