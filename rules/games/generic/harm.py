"""Rolls damage, and works out how much of it gets past armour, resistance, immunity and vulnerability."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.engine import Teller, Thrown, average
from rules.text import listed
from .conditions import conditions_of
from .options import CRITICALS
from .payloads import terms_of
from .sheet import Fighter, Play, Scene

ALL = "all"
NONMAGICAL = "nonmagical"


class TypedDamage(NamedTuple):
    """Damage of one type. The type is empty where none was given."""

    amount: int
    type: str = ""


@dataclass(slots=True)
class Blow:
    """Damage that has been rolled."""

    points: list[TypedDamage] = field(default_factory=list)
    magical: bool = False
    critical: bool = False
    ignores_armour: bool = False
    spares: bool = False  # It knocks out one whom it would leave dying or dead.

    @property
    def total(self) -> int:
        return sum(each.amount for each in self.points)

    def halved(self) -> "Blow":
        """Return a copy of the blow with half its damage, rounded down.

        Each type is halved and rounded down. The first type then gets any points needed to make up half of the total.
        """
        halves = [TypedDamage(each.amount // 2, each.type) for each in self.points]
        if halves:
            lost = self.total // 2 - sum(each.amount for each in halves)
            halves[0] = TypedDamage(halves[0].amount + lost, halves[0].type)
        return replace(self, points=halves)


class Net(NamedTuple):
    """The damage that gets past a combatant's armour and defences, and the reasons that it changed: `resists fire`."""

    amount: int
    reasons: list[str]


def roll_damage(play: Play, say: Teller, damage: str, *, magical: bool, critical: bool = False) -> Blow:
    """Roll and report each term of a damage such as `2d6 fire + 1d4 poison`, and return the blow, not yet dealt.

    No term comes to less than 0. The option `criticals` says whether a critical hit doubles the dice, takes their
    maximum, or changes nothing.
    """
    rule = play.option(CRITICALS) if critical else "plain"
    points = []
    for term in terms_of(damage):
        if rule == "maximum":
            thrown = Thrown(term.dice, [term.dice.sides] * term.dice.count)
        elif rule == "double":
            thrown = play.dice.roll(replace(term.dice, count=2 * term.dice.count))
        else:
            thrown = play.dice.roll(term.dice)
        say.roll("Damage", thrown, verdict=term.type)
        points.append(TypedDamage(max(0, thrown.total), term.type))
    return Blow(points, magical, critical)


def mean_damage(scene: Scene, who: Fighter, damage: str, *, magical: bool) -> float:
    """Estimate the average points that these damage dice do to a combatant, after armour and defences."""
    terms = terms_of(damage)
    mean = sum(max(0, average(term.dice)) * _share(scene, who, term.type, magical=magical) for term in terms)
    if not who.sheet.armour:
        return mean
    # Armour that stops the average roll still lets the high ones through. Count a fifth of the best case for them.
    most = sum((term.dice.count * term.dice.sides + term.dice.plus) * term.dice.times for term in terms)
    from_high_rolls = min(mean, most - who.sheet.armour) / 5
    return max(mean - who.sheet.armour, from_high_rolls, 0)


def net_damage(scene: Scene, who: Fighter, blow: Blow) -> Net:
    """Return what is left of a blow after a combatant's armour and defences, with the reasons.

    Armour comes off first, unless the blow ignores it. Then immunity cancels a type of damage, resistance halves it,
    rounding down, and vulnerability doubles it.
    """
    armour = 0 if blow.ignores_armour else who.sheet.armour or 0
    reasons = [f"Armour {armour}"] if armour and blow.total else []
    by_type: dict[str, int] = {}
    for amount, kind in blow.points:
        stopped = min(amount, armour)
        armour -= stopped
        by_type[kind] = by_type.get(kind, 0) + amount - stopped
    total = 0
    for kind, amount in by_type.items():
        for defence in _defences(scene, who, kind, magical=blow.magical):
            amount = int(amount * _SHARES[defence])
            reasons.append(f"{defence} {kind or 'damage'}")
        total += amount
    return Net(total, reasons)


def is_immune_to(scene: Scene, who: Fighter, blow: Blow) -> bool:
    """Whether a combatant is immune to every type of damage in a blow."""
    return all(_share(scene, who, each.type, magical=blow.magical) == 0 for each in blow.points)


def explain(net: Net, blow: Blow) -> str:
    """Word how armour or defences changed a blow: `takes 7 of 15 (resists slashing)`. Empty if none applied."""
    if not net.reasons:
        return ""
    joint = "from" if net.amount > blow.total else "of"
    return f"takes {net.amount} {joint} {blow.total} ({listed(net.reasons)})"


_SHARES = {"immune to": 0, "resists": 0.5, "vulnerable to": 2}


def _defences(scene: Scene, who: Fighter, kind: str, *, magical: bool) -> Iterator[str]:
    """Yield `immune to`, `resists` or `vulnerable to` for each of a combatant's defences against a type of damage.

    Immunity is yielded alone, but resistance and vulnerability may come together.
    """
    sheet = who.sheet
    names = {ALL, kind}  # The entries of a list of defences that cover this damage.
    if not magical:
        names |= {NONMAGICAL, f"{NONMAGICAL} {kind}"}
    conditions = conditions_of(scene, who).values()
    if not (conditions or sheet.immune or sheet.resist or sheet.vulnerable):
        return
    immunities = list(sheet.immune or ())
    resistances = list(sheet.resist or ())
    for condition in conditions:
        immunities += condition.immune
        resistances += condition.resists
    if not names.isdisjoint(immunities):
        yield "immune to"
        return
    if not names.isdisjoint(resistances):
        yield "resists"
    if not names.isdisjoint(sheet.vulnerable or ()):
        yield "vulnerable to"


def _share(scene: Scene, who: Fighter, kind: str, *, magical: bool) -> float:
    """Return what a type of damage is multiplied by against a combatant: 0, 0.5, 1 or 2."""
    share = 1.0
    for defence in _defences(scene, who, kind, magical=magical):
        share *= _SHARES[defence]
    return share
