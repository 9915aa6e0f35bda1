"""The three kinds of combat: physical, electromagnetic and psychological. Each is a pool against a defence."""

from rules.engine import AIMED, Modifier, Option, Threat, Until, effects, group_of, named, total_of
from rules.engine.places.movement import RUNNING
from rules.text import Refusal
from . import wounds
from .catalogue import Stat, Weapon
from .conditions import AIMING, CLOAKED, DODGING, DUG_IN, EXPOSED, JAMMED, PARRYING, PINNED, dice_while, lose
from .pools import Contest, opponent_of, opposing_pool, own_pool
from .sheet import HAND_TO_HAND, PERSONAL_WEAPONS, Fighter, Order, Plan, Play, Scene

MELEE_SPECIALITY = Option("melee-speciality", "A defender in melee adds Hand to Hand to Control", True)
# By action: the name of its roll, and the verb for what it does if that is not the action's own name.
_SIGNALS = {"jam": "Jamming", "spoof": "Spoofing", "intrude": "Intrusion"}
_APPEALS = {"persuade": "Persuasion", "deceive": "Deception", "brain hack": "Brain hack"}
_VERBS = {"attack": "hit", "suppress": "pin", "intrude": "expose", "persuade": "sway", "brain hack": "hack"}


def attack(scene: Scene, order: Order) -> Plan:
    """Plan a shot or a blow: the actor's pool against the target's defence."""
    weapon = order.actor.sheet.arms()[scene.weapon_for(order)]
    contest = _contest_with(scene, order, weapon)

    def resolve(play: Play) -> None:
        if net := _strike(play, order, weapon, contest):
            wounds.wound(play, order.actor, opponent_of(order), net, weapon)

    def harm() -> float:
        return contest.mean_on_success(lambda net: wounds.harm_of(opponent_of(order), net, weapon))

    threat = Threat(weapon.name, contest.prospect, harm, weapon.melee, is_exact=True)
    return Plan(order, resolve, _cost(order), threat=threat)


def suppress(scene: Scene, order: Order) -> Plan:
    """Plan a shot that pins and does no harm.

    It uses the gun named, else the weapon in hand, else the first gun carried. Refuse a melee weapon, or an actor with
    no gun.
    """
    actor, target, arms = order.actor, opponent_of(order), order.actor.sheet.arms()
    names = [order.weapon] if order.weapon else [scene.default_weapon(actor), *arms]
    gun = next((arms[name] for name in names if not arms[name].melee), None)
    if gun is None:
        cause = f"{order.weapon} is a melee weapon" if order.weapon else f"{actor.name} carries none"
        raise Refusal(f"Suppressing fire takes a gun, and {cause}. /sheet lists the weapons.")
    contest = _contest_with(scene, order, gun)

    def resolve(play: Play) -> None:
        if _strike(play, order, gun, contest):
            effects.put(target, PINNED, until=effects.next_turn(play, target, "end"))
            penalty = play.word_dm(PINNED).value
            play.about(target).note(f"{target.name} is pinned: {penalty:+} dice on physical attacks, and no running.")

    return Plan(order, resolve, _cost(order))


def _contest(
    scene: Scene, order: Order, label: str, kind: str, attack: list[Modifier], defence: list[Modifier]
) -> Contest:
    """Build the attacker's pool and the target's defence, each with its best speciality for this kind of combat.

    Any jamming on the attacker takes dice off their pool.
    """
    actor, target, assists = order.actor, opponent_of(order), scene.catalogue.figures.assists[kind]
    jamming = named(Modifier(JAMMED, -scene.lasting(actor).number(JAMMED)))
    return Contest(
        own_pool(scene, order, label, [*attack, *actor.sheet.best(*assists), *jamming]),
        opposing_pool(scene, target, "defence", [*defence, *target.sheet.best(*assists)]),
    )


def _launch(play: Play, order: Order, contest: Contest) -> int:
    """Roll and report an attack, which ends the attacker's cloak. Returns the net successes, or 0 for a miss."""
    actor, target, clash = order.actor, opponent_of(order), contest.roll(play.dice)
    say, verb = play.about(actor, target), _VERBS.get(order.action.name, order.action.name)
    fails = "misses" if verb == "hit" else f"fails to {verb}"
    say.result(clash.net > 0, f"{actor.name} {verb}s {target.name}", f"{actor.name} {fails} {target.name}", "hit")
    clash.tell_score(say)
    lose(play, actor, CLOAKED)
    return clash.net


def _cost(order: Order) -> int:
    """Return the actions that an attack costs: 1, or 2 with the word `aimed`, which is more than a round holds."""
    return 2 if AIMED in order.situation else 1


def _strike(play: Play, order: Order, weapon: Weapon, contest: Contest) -> int:
    """Roll a physical attack and return its net. It ends the aim, and in melee or at a run a dug-in position."""
    order.actor.last_weapon = weapon.name
    net = _launch(play, order, contest)
    if weapon.melee or RUNNING in order.situation:
        lose(play, order.actor, AIMING, DUG_IN)
    else:
        order.actor.sheet.aim = None
    return net


def _contest_with(scene: Scene, order: Order, weapon: Weapon) -> Contest:
    """Build the contest for a shot or a blow with this weapon. Refuses a pinned attacker who runs."""
    actor = order.actor
    if RUNNING in order.situation and PINNED in scene.lasting(actor):
        raise Refusal(f"{actor.name} is pinned and cannot run. Leave running out.")
    pool, defence = (_blow if weapon.melee else _shot)(scene, order, weapon)
    pool += [*named(Modifier("weapon bonus", weapon.bonus)), *dice_while(scene, actor, PINNED)]
    return _contest(scene, order, weapon.name, "physical", pool, defence)


def _shot(scene: Scene, order: Order, gun: Weapon) -> tuple[list[Modifier], list[Modifier]]:
    """Return the sources of dice for a shot, and those for its target's defence."""
    sheet, target = order.actor.sheet, opponent_of(order)
    aiming = AIMED in order.situation or sheet.aim is not None
    manner = AIMING if aiming else None
    if RUNNING in scene.space.own(order):
        manner = RUNNING
    steadiness = named(scene.word_dm(manner) if manner else None)
    cloak = named(Modifier(CLOAKED, scene.lasting(target).number(CLOAKED)))
    return (
        [sheet.stat(Stat.CONTROL), *sheet.best(gun.name, PERSONAL_WEAPONS), *steadiness],
        [target.sheet.stat(Stat.CONTROL), *_cover(scene, order), *dice_while(scene, target, DODGING), *cloak],
    )


def _cover(scene: Scene, order: Order) -> list[Modifier]:
    """List the dice that a target's cover adds to their defence: more if dug in, and fewer if exposed."""
    target = opponent_of(order)
    cover = named(scene.group_dm(scene.space.around(order, order.targets[0]), "cover"))
    for dug in dice_while(scene, target, DUG_IN):
        best = max(scene.word_dm(kind).value for kind in group_of(scene.catalogue.words, "cover"))
        cover.append(Modifier(DUG_IN, min(dug.value, best - total_of(cover))))
    exposure = min(scene.lasting(target).number(EXPOSED), max(0, total_of(cover)))
    return named(*cover, Modifier(EXPOSED, -exposure))


def _blow(scene: Scene, order: Order, weapon: Weapon) -> tuple[list[Modifier], list[Modifier]]:
    """Return the sources of dice for a blow, and those for its target's defence. Refuse the word for a running shot."""
    sheet, target = order.actor.sheet, opponent_of(order)
    if RUNNING in order.situation:
        raise Refusal(f"“{RUNNING}” goes with a shot, and {weapon.name} is no gun. Leave it out, or name a gun.")
    speciality = target.sheet.best(HAND_TO_HAND) if scene.option(MELEE_SPECIALITY) else []
    return (
        [sheet.stat(Stat.POWER), *sheet.best(HAND_TO_HAND)],
        [target.sheet.stat(Stat.CONTROL), *speciality, *dice_while(scene, target, PARRYING)],
    )


# Jamming, spoofing, intrusion and stealth: Smarts against Perception, and the net is the effect's figure.


def electromagnetic(scene: Scene, order: Order) -> Plan:
    """Plan jamming, spoofing or intrusion, whose net is the figure of the effect that it leaves."""
    actor, target = order.actor, opponent_of(order)
    stats = [actor.sheet.stat(Stat.SMARTS)], [target.sheet.stat(Stat.PERCEPTION)]
    contest = _contest(scene, order, _SIGNALS[order.action.name], "electromagnetic", *stats)

    def resolve(play: Play) -> None:
        net = _launch(play, order, contest)
        if net and order.action.name == "intrude":
            figure = _impose(target, EXPOSED, net, effects.next_turn(play, actor, "end"))
            play.about(target).note(f"{target.name} is Exposed {figure}: that much less cover.")
        elif net:
            figure = _impose(target, JAMMED, net, effects.next_turn(play, target, "end"))
            play.about(target).note(f"{target.name} is Jammed {figure}: that many dice off every attack.")

    return Plan(order, resolve, cost=1)


def stealth(scene: Scene, order: Order) -> Plan:
    """Plan eluding a watcher, Smarts against Perception. A success cloaks the actor by the net, until they attack.

    It is no attack, so jamming does not hinder it and a cloak outlasts it.
    """
    actor, watcher = order.actor, opponent_of(order)
    assists = scene.catalogue.figures.assists["electromagnetic"]
    contest = Contest(
        own_pool(scene, order, "Stealth", [actor.sheet.stat(Stat.SMARTS), *actor.sheet.best(*assists)]),
        opposing_pool(scene, watcher, "watch", [watcher.sheet.stat(Stat.PERCEPTION), *watcher.sheet.best(*assists)]),
    )

    def resolve(play: Play) -> None:
        clash, say = contest.roll(play.dice), play.about(actor, watcher)
        say.result(clash.net > 0, f"{actor.name} eludes {watcher.name}", f"{actor.name} fails to elude {watcher.name}")
        clash.tell_score(say)
        if clash.net:
            figure = _impose(actor, CLOAKED, clash.net)
            say.note(f"{actor.name} is Cloaked {figure}: that many more dice against shots, until they attack.")

    return Plan(order, resolve, cost=1)


def _impose(who: Fighter, condition: str, figure: int, until: Until | None = None) -> int:
    """Put a condition with a figure on a combatant, and return the figure.

    A repeat keeps the larger one, and starts the time anew.
    """
    held = effects.find(who, condition)
    figure = max(figure, held.value or 0) if held else figure
    effects.put(who, condition, figure, until)
    return figure


# Persuasion, deception and brain hacking, which wear down Resolve; and oratory, which restores it.


def psychological(scene: Scene, order: Order) -> Plan:
    """Plan persuasion, deception or a brain hack, whose net comes off Resolve."""
    target = opponent_of(order)
    stats = [order.actor.sheet.stat(Stat.CHARISMA)], [target.sheet.stat(Stat.INTEGRITY)]
    contest = _contest(scene, order, _APPEALS[order.action.name], "psychological", *stats)

    def resolve(play: Play) -> None:
        if net := _launch(play, order, contest):
            wounds.shake(play, target, net)

    return Plan(order, resolve, cost=1)


def inspire(scene: Scene, order: Order) -> Plan:
    """Plan oratory, which restores its listeners' Resolve and ends their being pinned."""
    actor, assists = order.actor, scene.catalogue.figures.assists["psychological"]
    pool = own_pool(scene, order, "Oratory", [actor.sheet.stat(Stat.CHARISMA), *actor.sheet.best(*assists)])

    def resolve(play: Play) -> None:
        rolled, say = pool.roll(play.dice), play.about(actor)
        inspires = f"{actor.name} inspires"
        say.result(rolled.successes > 0, f"{inspires} those who listen", f"{inspires} nobody", "care")
        rolled.tell(say)
        points = rolled.successes * play.catalogue.tables.recovery.resolve_per_success
        for listener in order.combatants if rolled.successes else ():
            wounds.restore(play, listener, resolve=points)
            lose(play, listener, PINNED)

    return Plan(order, resolve, cost=1)
