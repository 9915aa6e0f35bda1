"""One thing that a combatant can do, with what the viewer may expect of it."""

from collections.abc import Iterator

from rules.choices.outlook import Outlook, order_in
from rules.choices.weights import WEIGHTS
from rules.engine.checks import Prospect
from rules.engine.orders import AnyOrder, AnyPlan
from rules.engine.plans import try_plan
from rules.engine.ruleset import Health
from rules.engine.state import AnyCombatant, Piece
from rules.lazy import cached_property


class Choice:
    """An order that the rules accept, perhaps with breaches. Each figure is worked out when it is first asked for."""

    def __init__(self, outlook: Outlook, order: AnyOrder, plan: AnyPlan) -> None:
        self._outlook = outlook
        self.order = order  # As it was given, without what the engine filled in.
        self.plan = plan  # On the true scene. Resolve it, but show nobody its figures.

    @property
    def target(self) -> Piece | None:
        """The piece that the order is aimed at or moves toward, if any."""
        order = self.order
        if order.targets:
            return order.targets[0].piece
        return order.destination.piece if order.destination else None

    @cached_property
    def _known_plan(self) -> AnyPlan | None:
        """The plan on the scene as the viewer knows it, whose figures tell no secret.

        None if the order is refused there.
        """
        known = self._outlook.known
        return self.plan if known is self._outlook.scene else try_plan(known, order_in(known, self.order))

    @cached_property
    def prospect(self) -> Prospect | None:
        """The roll that decides an attack or a treatment, with its chance as the viewer knows it.

        None if no roll does.
        """
        known = self._known_plan
        if known is None:
            return None
        attempt = known.threat or known.remedy
        return attempt.prospect() if attempt and attempt.prospect else None

    @cached_property
    def chance(self) -> float:
        """How likely the action is to hit or to work, from 0 to 1, as the viewer knows it.

        It is 1 if there is no `prospect`, as for any action other than an attack or a treatment.
        """
        return float(self.prospect.chance) if self.prospect else 1

    @property
    def is_assumed(self) -> bool:
        """Whether the chance rests on a defence that the viewer cannot see, and that is taken to be average."""
        threat = self.plan.threat
        target = self.target
        if not (threat and threat.opposed and target):
            return False
        return not self._outlook.scene.reads_figures(self._outlook.viewer, target)

    @cached_property
    def harm(self) -> float:
        """The harm to expect on the first target, misses included, after the armour that the viewer knows of.

        It is 0 for an action that is no attack.
        """
        threat = self._known_plan.threat if self._known_plan else None
        if not threat:
            return 0
        on_a_hit = self.chance * threat.harm() if self.chance else 0
        return on_a_hit + (1 - self.chance) * threat.harm_on_a_miss()

    @cached_property
    def healing(self) -> float:
        """The points that a treatment can be expected to restore, failures included."""
        remedy = self._known_plan.remedy if self._known_plan else None
        return self.chance * remedy.points() if remedy else 0

    @cached_property
    def worth(self) -> float:
        """The harm to expect from what is left of the turn, if it all went on this attack; 0 if it is no attack.

        One attack is counted even if the actor cannot afford it. The figure is marked down for an attack that spends
        something scarce, or that gives something up.
        """
        if not (threat := self.plan.threat):
            return 0
        scene = self._outlook.scene
        affordable = scene.rules.allowance.left(scene, self.order.actor) // self.plan.cost if self.plan.cost else 1
        thrift = WEIGHTS.scarce if threat.scarce else 1
        if self.plan.gives_up:
            thrift *= WEIGHTS.gives_up
        return self.harm * (threat.rate or max(1, affordable)) * thrift

    @cached_property
    def endangered(self) -> list[AnyCombatant]:
        """The friends and prisoners whom an attack may harm besides its target. A blast may endanger the attacker too.

        Those whose place the reader may not know are left out. The list is empty for an action that is no attack.
        """
        if not (threat := self.plan.threat):
            return []
        outlook = self._outlook
        actor = self.order.actor
        exposed = [*threat.catches(), *threat.risks()]
        found = [each for each in exposed if each is not self.target and is_spared(outlook, actor, each)]
        if threat.blast and self.target:
            found += spared_near(outlook, actor, self.target, threat.blast)
        return list({each.id: each for each in found}.values())


def choice_of(outlook: Outlook, order: AnyOrder) -> Choice | None:
    """Plan an order and return it as a choice, even if it bends a rule. Returns None if the rules refuse it."""
    planned = try_plan(outlook.scene, order)
    return Choice(outlook, order, planned) if planned else None


def is_spared(outlook: Outlook, attacker: AnyCombatant, other: AnyCombatant) -> bool:
    """Whether an attacker takes care not to harm `other`: themself, a friend or a prisoner.

    It is False for one who has fled. It is False too for one who is hidden, or whose place the outlook's reader may not
    know, since care would give them away.
    """
    if other is attacker:
        return True
    if other.hidden or other.left == "fled" or (other.side != attacker.side and other.left is None):
        return False
    return outlook.scene.space.shows(outlook.reader, other)


def spared_near(outlook: Outlook, attacker: AnyCombatant, centre: Piece, radius: float) -> Iterator[AnyCombatant]:
    """Yield those whom the attacker takes care not to harm, and whom a blast of this radius on `centre` might reach.

    They are the attacker, friends and prisoners. The radius is widened for a throw that misses. The dead, the centre,
    and anybody out of its sight are left out.
    """
    scene = outlook.scene
    space = scene.space
    reach = radius + WEIGHTS.blast_margin
    for other in scene.combatants:
        if other is centre or not is_spared(outlook, attacker, other):
            continue
        is_near = space.between(other, centre) <= reach and space.in_sight(other, centre)
        if is_near and scene.health(other) is not Health.DEAD:
            yield other
