"""`/attack`: choosing the weapon and the manner of attack, checking the situation, and the headline."""

from collections import Counter

from rules.engine import AIMED, Teller, Threat
from rules.sheets import require_in_hand
from rules.text import Refusal, listed
from . import hits, melee, roundtime, shooting, weapons, wounds
from .catalogue import KICK, PUNCH
from .sheet import Fighter, Order, Plan, Play, Scene


def attack(scene: Scene, order: Order) -> Plan:
    """Plan a shot, a throw, a blow, or two pistols at once. Refuse a weapon or situation words that do not fit.

    The attack uses up the actor's aim, and makes the weapon the one in hand.
    """
    actor = order.actor
    arm = _weapon(scene, order)
    akimbo = "akimbo" in order.situation
    _check_situation(order, arm)
    require_in_hand(actor.name, arm.name, arm.carried)
    if akimbo:
        planned = shooting.akimbo(scene, order, arm)
    elif _is_melee(order, arm):
        planned = melee.prepare_blow(scene, order, arm)
    else:
        planned = shooting.shoot(scene, order, arm)

    def resolve(play: Play) -> None:
        """Roll and report the attack, flag words that did nothing, and record the weapon and hand. The aim ends."""
        say = play.about(actor, order.combatants[0])
        victims = planned.make(play)
        _tell_headline(say, order, victims)
        if idle := _idle_words(order, arm):
            play.about(actor).tell("flag", f"No effect on this attack: {', '.join(idle)}.")
        actor.last_weapon = arm.name
        actor.sheet.aim = None
        actor.sheet.hand = shooting.hand_of(order) if arm.weapon.kind == "pistol" and not akimbo else None

    threat = Threat(
        arm.name,
        planned.prospect,
        lambda: hits.mean_hits(scene, planned),
        melee=planned.blow.melee,
        opposed=planned.blow.melee,
        risks=lambda: planned.in_the_line,
    )
    return Plan(order, resolve, hits.cost(scene, order), threat=threat)


def _weapon(scene: Scene, order: Order) -> weapons.Arm:
    """Return the weapon that an attack uses: the one named, else the usual one.

    If none is named, the usual one is a pistol, and the order uses the other hand than the last shot did, it is the
    actor's other pistol, if they have one.
    """
    actor = order.actor
    arm = weapons.chosen(scene, order)
    changes_hand = shooting.hand_of(order) != (actor.sheet.hand or "main")
    if changes_hand and not order.weapon and arm.weapon.kind == "pistol":
        return weapons.other_pistol(actor, arm) or arm
    return arm


def _is_melee(order: Order, arm: weapons.Arm) -> bool:
    """Whether an attack is a blow: with a melee weapon that is not thrown, or with a rifle used as a club."""
    if arm.weapon.is_gun:
        return order.situation.last_of(melee.RIFLE_AS) is not None
    return "thrown" not in order.situation


def _check_situation(order: Order, arm: weapons.Arm) -> None:
    """Refuse situation words that the weapon does not allow, or that do not go together.

    `pinpoint` is always refused, and so is a called shot at more than one target.
    """
    words = order.situation
    weapon = arm.weapon
    if not words:
        return
    if "pinpoint" in words:
        raise Refusal("These rules have no pinpoint attack. Use /aim, or the situation called shot.")
    needs = {
        "auto": (weapon.auto > 0, "a gun with an Auto figure"),
        "akimbo": (weapon.kind == "pistol", "two pistols"),
        shooting.OFF_HAND: (weapon.kind == "pistol", "a pistol"),
        "thrown": (weapon.thrown, "a weapon made for it, such as a Dagger, Hand Axe or Spear"),
        **dict.fromkeys(melee.RIFLE_AS, (weapon.kind == "rifle", "a rifle")),
    }
    for word, (fits, what) in needs.items():
        if word in words and not fits:
            cause = f"“{word}” takes {what}, and the weapon is the {arm.name}."
            raise Refusal(f"{cause} Name another in the option weapon.")
    if AIMED in words and _is_melee(order, arm):
        raise Refusal("Aiming helps only a shot or a throw. Hand to hand, try the situation cautious.")
    if "akimbo" in words and shooting.OFF_HAND in words:
        raise Refusal("Akimbo fires both hands already. Leave out “off hand”, which is for one gun at a time.")
    if "covered" in words and "akimbo" not in words:
        raise Refusal("“covered” goes with akimbo at two targets. For a target behind something, say “cover”.")
    if hits.CALLED_SHOT in words and (len(order.targets) > 1 or words.last_of(("auto", "akimbo", hits.EXECUTION))):
        raise Refusal("A called shot is one attack at one target: no auto, akimbo, execution or line of fire.")


def _idle_words(order: Order, arm: weapons.Arm) -> list[str]:
    """List the typed words that change nothing with this weapon, such as `cover` for a blow."""
    if not order.situation:
        return []
    ranged = not _is_melee(order, arm)
    has_effect = {
        **dict.fromkeys(("cover", "dark", "large"), ranged),
        **dict.fromkeys(melee.SPOTS, arm.name == PUNCH),
        "tiny": ranged or arm.name == KICK,
        "prone": arm.name == KICK,
        "braced": ranged and arm.weapon.kind == "rifle",
        "one-handed": arm.weapon.two_handed or "swung" in order.situation,
    }
    return [word for word in order.situation if not has_effect.get(word, True)]


def _tell_headline(say: Teller, order: Order, victims: list[Fighter]) -> None:
    """Put an attack's headline at the top of the report: `Ann misses Thug but hits Bob twice`.

    `victims` has an entry for each hit. Hidden bystanders are left out, so that players can still be shown it.
    """
    if not say.heard:
        return
    target = order.combatants[0]
    hit_counts = Counter(who.name for who in victims if who is target or not who.hidden)
    struck = [_name_and_times(name, count) for name, count in hit_counts.items()]
    parts = []
    if not any(who is target for who in victims):
        parts.append(f"misses {target.name}")
    if struck:
        parts.append(f"hits {listed(struck, most=5)}")
    say.lead(f"{order.actor.name} {' but '.join(parts)}", "hit" if struck else "miss")


def _name_and_times(name: str, count: int) -> str:
    """Word how often somebody was hit: `Thug`, `Thug twice` or `Thug 3 times`."""
    if count == 1:
        return name
    return f"{name} twice" if count == 2 else f"{name} {count} times"


def firing_squad(scene: Scene, order: Order) -> Plan:
    """Plan a referee's killing of the targets, with no roll. Refuse in a fight, or if any is dead already."""
    roundtime.require_no_fight(scene, "A firing squad, unlike an attack with the situation execution,")
    for victim in order.combatants:
        if wounds.is_dead(scene, victim):
            raise Refusal(f"{victim.name} is dead already. Name only the living.")

    def resolve(play: Play) -> None:
        """Kill each target, cancel their timed task, and report it."""
        for victim in order.combatants:
            wounds.kill(victim.sheet, play.catalogue)
            victim.sheet.job = None
            play.about(victim).headline(f"{victim.name} dies before a firing squad", "hit")

    return Plan(order, resolve)
