"""The three kinds of combat: physical, electromagnetic and psychological.

In each, the attacker's pool of dice is rolled against the defender's. The net is the attacker's successes less the
defender's, and a net of 1 or more hits.
"""

from rules.engine import AIMED, Modifier, Option, Threat, Until, effects, group_of, named, total_of
from rules.engine.places.movement import RUNNING
from rules.text import Refusal
from . import wounds
from .catalogue import Stat, Weapon
from .conditions import AIMING, CLOAKED, DODGING, DUG_IN, EXPOSED, JAMMED, PARRYING, PINNED, dice_while, end_conditions
from .pools import Contest, opponent_of, opposing_pool, own_pool
from .sheet import HAND_TO_HAND, PERSONAL_WEAPONS, Fighter, Order, Plan, Play, Scene

MELEE_SPECIALITY = Option("melee-speciality", "A defender in melee adds Hand to Hand to Control", True)
# The label of each electromagnetic and each psychological action's roll.
_SIGNALS = {"jam": "Jamming", "spoof": "Spoofing", "intrude": "Intrusion"}
_APPEALS = {"persuade": "Persuasion", "deceive": "Deception", "brain hack": "Brain hack"}
# The verb for a success in a headline, where that is not the action's own name.
_VERBS = {"attack": "hit", "suppress": "pin", "intrude": "expose", "persuade": "sway", "brain hack": "hack"}


def attack(scene: Scene, order: Order) -> Plan:
    """Plan a shot or a blow: the actor's pool of dice against the target's defence, with harm by the net successes.

    It costs one action, or two with the word `aimed`. Hit or miss, it ends the actor's aim and cloak. Refuses an attack
    on oneself, and the word `running` for a blow or from the pinned.
    """
    weapon = order.actor.sheet.arms()[scene.weapon_for(order)]
    contest = _contest_with(scene, order, weapon)

    def resolve(play: Play) -> None:
        """Roll and report the attack, and wound the target if it hits."""
        if net := _strike(play, order, weapon, contest):
            wounds.wound(play, order.actor, opponent_of(order), net, weapon)

    def harm() -> float:
        """Return the average harm to the target, if the attack hits."""
        return contest.mean_on_success(lambda net: wounds.harm_of(opponent_of(order), net, weapon))

    threat = Threat(weapon.name, contest.prospect, harm, weapon.melee, is_exact=True)
    return Plan(order, resolve, _cost(order), threat=threat)


def suppress(scene: Scene, order: Order) -> Plan:
    """Plan a shot that does no harm, and on a hit pins the target until their next turn ends.

    It uses the gun named, else the weapon in hand, else the first gun carried. Refuse a melee weapon, or an actor with
    no gun. Otherwise it is rolled, and costs, as a shot does.
    """
    actor = order.actor
    target = opponent_of(order)
    arms = actor.sheet.arms()
    names = [order.weapon] if order.weapon else [scene.default_weapon(actor), *arms]
    gun = next((arms[name] for name in names if not arms[name].melee), None)
    if gun is None:
        cause = f"{order.weapon} is a melee weapon" if order.weapon else f"{actor.name} carries none"
        raise Refusal(f"Suppressing fire takes a gun, and {cause}. /sheet lists the weapons.")
    contest = _contest_with(scene, order, gun)

    def resolve(play: Play) -> None:
        """Roll and report the shot. A hit pins the target until their next turn ends."""
        if _strike(play, order, gun, contest):
            effects.put(target, PINNED, until=effects.next_turn(play, target, "end"))
            penalty = play.word_dm(PINNED).value
            play.about(target).note(f"{target.name} is pinned: {penalty:+} dice on physical attacks, and no running.")

    return Plan(order, resolve, _cost(order))


def _contest(
    scene: Scene, order: Order, label: str, kind: str, attack: list[Modifier], defence: list[Modifier]
) -> Contest:
    """Build the contest of an attacker's pool, named `label`, against the target's defence.

    `attack` and `defence` list each side's dice so far. Each adds its effects, and its best speciality that assists
    this `kind` of combat. The attacker also gets the typed dm, and loses dice if jammed. Refuses an attack on oneself,
    and a dm or threshold out of bounds.
    """
    actor = order.actor
    target = opponent_of(order)
    assists = scene.catalogue.figures.assists[kind]
    jamming = named(Modifier(JAMMED, -scene.lasting(actor).number(JAMMED)))
    return Contest(
        own_pool(scene, order, label, [*attack, *actor.sheet.best(*assists), *jamming]),
        opposing_pool(scene, target, "defence", [*defence, *target.sheet.best(*assists)]),
    )


def _roll_attack(play: Play, order: Order, contest: Contest) -> int:
    """Roll and report an attack, which ends the attacker's cloak. Returns the net successes, or 0 for a miss."""
    actor = order.actor
    target = opponent_of(order)
    clash = contest.roll(play.dice)
    net = clash.net
    say = play.about(actor, target)
    verb = _VERBS.get(order.action.name, order.action.name)
    fails = "misses" if verb == "hit" else f"fails to {verb}"
    say.result(net > 0, f"{actor.name} {verb}s {target.name}", f"{actor.name} {fails} {target.name}", "hit")
    clash.tell_score(say)
    end_conditions(play, actor, CLOAKED)
    return net


def _cost(order: Order) -> int:
    """Return the actions that an attack costs: 1, or 2 with the word `aimed`, which is more than a round holds."""
    return 2 if AIMED in order.situation else 1


def _strike(play: Play, order: Order, weapon: Weapon, contest: Contest) -> int:
    """Roll and report a shot or a blow, and return its net successes, or 0 for a miss. The caller deals the harm.

    The weapon becomes the attacker's default. They lose any aim and cloak, and in melee or at a run stop being dug in.
    """
    order.actor.last_weapon = weapon.name
    net = _roll_attack(play, order, contest)
    if weapon.melee or RUNNING in order.situation:
        end_conditions(play, order.actor, AIMING, DUG_IN)
    else:
        order.actor.sheet.aim = None
    return net


def _contest_with(scene: Scene, order: Order, weapon: Weapon) -> Contest:
    """Build the contest for a shot or a blow with this weapon. Refuses `running` for a blow, or from the pinned."""
    actor = order.actor
    if RUNNING in order.situation and PINNED in scene.lasting(actor):
        raise Refusal(f"{actor.name} is pinned and cannot run. Leave running out.")
    if RUNNING in order.situation and weapon.melee:
        raise Refusal(f"“{RUNNING}” goes with a shot, and {weapon.name} is no gun. Leave it out, or name a gun.")
    pool, defence = _blow(scene, order) if weapon.melee else _shot(scene, order, weapon)
    pool += [*named(Modifier("weapon bonus", weapon.bonus)), *dice_while(scene, actor, PINNED)]
    return _contest(scene, order, weapon.name, "physical", pool, defence)


def _shot(scene: Scene, order: Order, gun: Weapon) -> tuple[list[Modifier], list[Modifier]]:
    """Return the sources of dice for a shot, and those for its target's defence. Refuses a shot at oneself.

    The shot has Control, the best speciality for the gun, and the modifier for running or else for aiming. The defence
    has Control, cover, dodging and any cloak.
    """
    sheet = order.actor.sheet
    target = opponent_of(order)
    steadiness = []
    if RUNNING in scene.space.own(order):
        steadiness = named(scene.word_dm(RUNNING))
    elif AIMED in order.situation or sheet.aim is not None:
        steadiness = named(scene.word_dm(AIMING))
    cloak = named(Modifier(CLOAKED, scene.lasting(target).number(CLOAKED)))
    return (
        [sheet.stat(Stat.CONTROL), *sheet.best(gun.name, PERSONAL_WEAPONS), *steadiness],
        [target.sheet.stat(Stat.CONTROL), *_cover(scene, order), *dice_while(scene, target, DODGING), *cloak],
    )


def _cover(scene: Scene, order: Order) -> list[Modifier]:
    """List the dice that a target's cover adds to their defence.

    Being dug in adds more, up to the best cover there is. Being exposed takes dice off, down to no cover.
    """
    target = opponent_of(order)
    cover = named(scene.group_dm(scene.space.around(order, order.targets[0]), "cover"))
    for dug in dice_while(scene, target, DUG_IN):
        best = max(scene.word_dm(kind).value for kind in group_of(scene.catalogue.words, "cover"))
        cover.append(Modifier(DUG_IN, min(dug.value, best - total_of(cover))))
    exposure = min(scene.lasting(target).number(EXPOSED), max(0, total_of(cover)))
    return named(*cover, Modifier(EXPOSED, -exposure))


def _blow(scene: Scene, order: Order) -> tuple[list[Modifier], list[Modifier]]:
    """Return the sources of dice for a melee attack, and those for its target's defence. Refuses a blow at oneself.

    The attack has Power and the hand-to-hand speciality. The defence has Control and parrying, and that speciality only
    if the encounter's option allows it.
    """
    sheet = order.actor.sheet
    target = opponent_of(order)
    speciality = target.sheet.best(HAND_TO_HAND) if scene.option(MELEE_SPECIALITY) else []
    return (
        [sheet.stat(Stat.POWER), *sheet.best(HAND_TO_HAND)],
        [target.sheet.stat(Stat.CONTROL), *speciality, *dice_while(scene, target, PARRYING)],
    )


# Jamming, spoofing, intrusion and stealth: Smarts against Perception, and the net is the effect's figure.


def electromagnetic(scene: Scene, order: Order) -> Plan:
    """Plan jamming, spoofing or intrusion: Smarts against the target's Perception. Any of them ends the actor's cloak.

    By the net successes, jamming and spoofing take dice off the target's attacks (Jammed) until the target's next turn
    ends. Intrusion takes dice off their cover (Exposed) until the actor's next turn ends. Refuses the actor as the
    target, and a dm or threshold out of bounds.
    """
    actor = order.actor
    target = opponent_of(order)
    attack = [actor.sheet.stat(Stat.SMARTS)]
    defence = [target.sheet.stat(Stat.PERCEPTION)]
    contest = _contest(scene, order, _SIGNALS[order.action.name], "electromagnetic", attack, defence)

    def resolve(play: Play) -> None:
        """Roll and report the attack. A hit leaves the target Exposed or Jammed by its net successes."""
        net = _roll_attack(play, order, contest)
        if net and order.action.name == "intrude":
            figure = _impose(target, EXPOSED, net, effects.next_turn(play, actor, "end"))
            play.about(target).note(f"{target.name} is Exposed {figure}: that much less cover.")
        elif net:
            figure = _impose(target, JAMMED, net, effects.next_turn(play, target, "end"))
            play.about(target).note(f"{target.name} is Jammed {figure}: that many dice off every attack.")

    return Plan(order, resolve, cost=1)


def stealth(scene: Scene, order: Order) -> Plan:
    """Plan eluding a watcher, Smarts against Perception. A success cloaks the actor by the net, until they attack.

    It is no attack, so jamming does not hinder it and a cloak outlasts it. Refuses the actor as the watcher, and a dm
    or threshold out of bounds.
    """
    actor = order.actor
    watcher = opponent_of(order)
    assists = scene.catalogue.figures.assists["electromagnetic"]
    contest = Contest(
        own_pool(scene, order, "Stealth", [actor.sheet.stat(Stat.SMARTS), *actor.sheet.best(*assists)]),
        opposing_pool(scene, watcher, "watch", [watcher.sheet.stat(Stat.PERCEPTION), *watcher.sheet.best(*assists)]),
    )

    def resolve(play: Play) -> None:
        """Roll and report the contest. A success leaves the actor Cloaked by its net successes."""
        clash = contest.roll(play.dice)
        say = play.about(actor, watcher)
        say.result(clash.net > 0, f"{actor.name} eludes {watcher.name}", f"{actor.name} fails to elude {watcher.name}")
        clash.tell_score(say)
        if clash.net:
            figure = _impose(actor, CLOAKED, clash.net)
            say.note(f"{actor.name} is Cloaked {figure}: that many more dice against shots, until they attack.")

    return Plan(order, resolve, cost=1)


def _impose(who: Fighter, condition: str, figure: int, until: Until | None = None) -> int:
    """Put a condition with a number, such as `Jammed 2`, on a combatant, and return the number that they now have.

    If they have it already, the larger number is kept, and its time starts anew.
    """
    held = effects.find(who, condition)
    figure = max(figure, held.value or 0) if held else figure
    effects.put(who, condition, figure, until)
    return figure


# Persuasion, deception and brain hacking, which wear down Resolve; and oratory, which restores it.


def psychological(scene: Scene, order: Order) -> Plan:
    """Plan persuasion, deception or a brain hack: Charisma against Integrity, with the net taken off Resolve.

    A group loses members instead. As an attack, it is hindered by jamming and ends the actor's cloak. Refuses the actor
    as the target, and a dm or threshold out of bounds.
    """
    target = opponent_of(order)
    attack = [order.actor.sheet.stat(Stat.CHARISMA)]
    defence = [target.sheet.stat(Stat.INTEGRITY)]
    contest = _contest(scene, order, _APPEALS[order.action.name], "psychological", attack, defence)

    def resolve(play: Play) -> None:
        """Roll and report the attack, and take its net successes off the target's Resolve."""
        if net := _roll_attack(play, order, contest):
            wounds.shake(play, target, net)

    return Plan(order, resolve, cost=1)


def inspire(scene: Scene, order: Order) -> Plan:
    """Plan an unopposed roll of Charisma. Refuses a dm or threshold out of bounds.

    Each success restores the targets' Resolve, and even one ends their being pinned.
    """
    actor = order.actor
    assists = scene.catalogue.figures.assists["psychological"]
    pool = own_pool(scene, order, "Oratory", [actor.sheet.stat(Stat.CHARISMA), *actor.sheet.best(*assists)])

    def resolve(play: Play) -> None:
        """Roll and report the oratory. With any success, the listeners regain Resolve and stop being pinned."""
        rolled = pool.roll(play.dice)
        say = play.about(actor)
        inspires = f"{actor.name} inspires"
        say.result(rolled.successes > 0, f"{inspires} those who listen", f"{inspires} nobody", "care")
        rolled.tell(say)
        if not rolled.successes:
            return
        points = rolled.successes * play.catalogue.tables.recovery.resolve_per_success
        for listener in order.combatants:
            wounds.restore(play, listener, resolve=points)
            end_conditions(play, listener, PINNED)

    return Plan(order, resolve, cost=1)
