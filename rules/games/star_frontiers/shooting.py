"""The arithmetic of an attack: what it fires, at whom and at what cost, and its chance with every modifier by name."""

from dataclasses import dataclass, replace

from rules.dice import Plain, plain
from rules.engine import AIMED, TO_THE_LETTER, Check, Modifier, Situation, average, named, total_of
from rules.text import Refusal
from .catalogue import BANDS, Weapon, is_basic, require_expanded
from .checks import percentile
from .sheet import Carried, Fighter, Order, Scene, StanceName, Target, Worn, divide_up, supply_of

WOUNDED = "wounded"
# The effects that count when the attacker has them. Any other counts when the target has it.
_ATTACKERS = ("running", "wrong hand", "two weapons", "scope", "rage")
# The situation words that count for a blow, for a shot in the Basic game, for a burst, and for any other shot.
_MELEE = ("behind", "rage")
_BASIC = ("running", "target running", "stationary", "soft cover", "hard cover")
_UNAIMED = (*_BASIC, "prone", "tiny", "small", "large", "giant", "wrong hand", "two weapons", "scope")
_RANGED = (*_UNAIMED, AIMED)


@dataclass(slots=True)
class TargetAtRange:
    """A target of the roll to hit, with its distance and range band."""

    target: Target
    metres: float
    band: int  # An index into `BANDS`; 0 in melee.


@dataclass(slots=True)
class ReadyAttack:
    """One shot, burst, throw or blow that has passed every check, with all that is needed to roll it."""

    name: str  # The weapon's name as it is typed: a second of its kind is `Laser Pistol 2`.
    weapon: Weapon
    marks: list[TargetAtRange]  # Those whom the roll must hit: every target of a burst, or else the first alone.
    damage: Plain | None  # None for an attack that only stuns or tangles.
    burst: bool
    stun: bool
    cost: int  # The rounds or SEU that it spends.
    source: Carried | Worn | None  # The weapon or pack that pays the cost; None if it is free.


def prepare(scene: Scene, order: Order) -> ReadyAttack:
    """Work out what an attack fires, at whom and at what cost, or refuse it."""
    if AIMED in order.situation:
        require_expanded(scene, "aiming", "Attack without it")
    name = scene.weapon_for(order)
    held = order.actor.sheet.weapon(name, scene.catalogue)
    weapon = held.weapon
    burst = _is_burst(scene, order, weapon)
    stun = _is_stun(order, weapon)
    if burst and stun:
        raise Refusal("A burst cannot stun. Fire at one target, or leave out “stun”.")
    _check_targets(scene, order, weapon)
    rolled_against = order.targets if burst else order.targets[:1]
    marks = [_target_at_range(scene, order, weapon, target) for target in rolled_against]
    setting = _setting(scene, order, weapon)
    cost = weapon.burst_use if burst else setting
    if burst and weapon.burst:
        dice = plain(weapon.burst)
        damage: Plain | None = replace(dice, count=dice.count + len(marks) - 1)
    elif stun:
        damage = plain(weapon.stun_damage) if weapon.stun_damage else None
    else:
        damage = _single_damage(weapon, marks[0].band, setting)
    return ReadyAttack(name, weapon, marks, damage, burst, stun, cost, _ammunition_source(order, held, cost))


def bands_of(scene: Scene, weapon: Weapon) -> list[int]:
    """The far edge of each of a weapon's bands, in metres. A band that it lacks is 0.

    A weapon with no bands of its own has the usual ones.
    """
    return weapon.bands or scene.catalogue.tables.combat.usual_bands


def nearest_band(bands: list[int]) -> int:
    """The index of the first band that a weapon has."""
    return next(band for band, limit in enumerate(bands) if limit)


def _is_burst(scene: Scene, order: Order, weapon: Weapon) -> bool:
    """Whether an attack is a burst: it says `burst`, or its weapon fires nothing else, or it names several targets.

    A grenade at several targets is no burst. Refuse a burst that is asked for from a weapon that has none, in the Basic
    game, or at too many targets.
    """
    several = len(order.targets) > 1 and not weapon.grenade
    if not (several or "burst" in order.situation):
        return bool(weapon.burst) and not (weapon.damage or weapon.band_damage)
    if not weapon.burst:
        advice = "Name one target; only bursts and grenades take several" if several else "Leave that word out"
        raise Refusal(f"{weapon.name} fires no burst. {advice}.")
    require_expanded(scene, "burst", "Fire at one target without that word")
    most = scene.catalogue.figures.attacks.burst_targets
    if len(order.targets) > most:
        raise Refusal(f"A burst takes {most} targets at most. Name fewer.")
    return True


def _is_stun(order: Order, weapon: Weapon) -> bool:
    """Whether an attack stuns: because it says `stun`, or because its weapon does nothing else.

    Refuse that word for a weapon that has no stun.
    """
    if "stun" in order.situation and not weapon.stun:
        raise Refusal(f"{weapon.name} has no stun. Leave that word out.")
    return "stun" in order.situation or (weapon.stun and not (weapon.damage or weapon.band_damage or weapon.burst))


def _check_targets(scene: Scene, order: Order, weapon: Weapon) -> None:
    """Refuse the ground, a distance from a blast, or the actor as a target, unless the weapon is a grenade."""
    if weapon.grenade:
        return
    if any(target.piece is None or target.metres is not None for target in order.targets):
        raise Refusal(f"Only a grenade takes the ground, or a distance from its blast. Name whom {weapon.name} is for.")
    if any(target.piece is order.actor for target in order.targets):
        raise Refusal(f"{order.actor.name} is among the targets. Name only others.")


def _target_at_range(scene: Scene, order: Order, weapon: Weapon, target: Target) -> TargetAtRange:
    """Return a target with its distance and range band, or refuse one beyond the weapon's reach.

    A melee attacker is taken to close in from any distance, so only a typed range beyond reach is refused.
    """
    metres = scene.space.range_to(order, target.piece)
    if weapon.melee:
        reach = scene.catalogue.tables.combat.melee_reach
        if order.range is not None and order.range > reach:
            raise Refusal(f"{weapon.name} reaches {reach} m. Leave the range out, and {order.actor.name} closes in.")
        return TargetAtRange(target, min(metres, reach), 0)
    bands = bands_of(scene, weapon)
    if metres > bands[-1]:
        far = f"{target.name} is out of range at {scene.show_distance(metres)}"
        raise Refusal(f"{weapon.name} reaches {bands[-1]} m, and {far}. Give a nearer range, or use another weapon.")
    band = next(band for band, limit in enumerate(bands) if limit and metres <= limit)
    return TargetAtRange(target, metres, band)


def _setting(scene: Scene, order: Order, weapon: Weapon) -> int:
    """Return the ammunition that a single shot spends: the typed `setting`, or else the weapon's usual use.

    Refuse a typed setting that the weapon lacks, or any in the Basic game.
    """
    if "setting" not in order.situation:
        return weapon.use
    require_expanded(scene, "power settings", "Fire without one")
    if weapon.top_setting is None:
        raise Refusal(f"{weapon.name} has no power setting. Leave that word out.")
    setting = order.situation.number("setting")
    if not weapon.use <= setting <= weapon.top_setting:
        raise Refusal(f"{weapon.name} has settings from {weapon.use} to {weapon.top_setting}, not {setting}.")
    return setting


def _single_damage(weapon: Weapon, band: int, setting: int) -> Plain | None:
    """Return the damage dice of one shot, in this band and at this setting; None if the weapon does none."""
    text = weapon.band_damage[band] if weapon.band_damage else weapon.damage
    if text is None:
        return None
    dice = plain(text)
    powered_up = weapon.top_setting and not weapon.band_damage
    return Plain(dice.count * setting, dice.sides, dice.plus * setting, dice.times) if powered_up else dice


def _ammunition_source(order: Order, held: Carried, cost: int) -> Carried | Worn | None:
    """Return the weapon or pack that pays for an attack, or None if it is free.

    Refuse if less than `cost` is left in it, or if the weapon needs a pack and the actor wears none.
    """
    weapon = held.weapon
    if not weapon.powered:
        return None
    source = order.actor.sheet.wearing("pack") if weapon.pack else held
    if source is None:
        raise Refusal(f"{weapon.name} needs a power pack. Add a Power Beltpack or a Power Backpack with /sheet.")
    if source.left < cost:
        advice = "Use another weapon" if weapon.pack or weapon.grenade else "Use /reload, or another weapon"
        raise Refusal(f"Not enough is left: {supply_of(source, held.name)}, and this attack takes {cost}. {advice}.")
    return source


# The chance to hit.


def attack_check(scene: Scene, order: Order, shot: ReadyAttack) -> Check:
    """Build, without rolling, the d100 to hit, with every modifier. A burst takes those of its hardest target."""
    who = order.actor
    weapon = shot.weapon
    figures = scene.catalogue.figures.attacks
    modifiers_against = _melee_modifiers if weapon.melee else _ranged_modifiers
    by_target = [(mark, modifiers_against(scene, order, shot, mark)) for mark in shot.marks]
    mark, worst = min(by_target, key=lambda pair: total_of(pair[1]))
    label = f"{weapon.name}{_mode(shot)} at {scene.show_distance(mark.metres)}"
    modifiers = [_base_chance(scene, who, weapon), *named(*_attacker_modifiers(scene, who, shot), *worst), *order.dms]
    check = percentile(scene, who, label, modifiers)
    check.always = range(1, figures.always_hits + 1)
    check.never = () if is_basic(scene) else range(figures.always_misses, 101)
    return check


def _mode(shot: ReadyAttack) -> str:
    """Word how a weapon is fired, to follow its name in a label: ` burst`, ` stun`, ` setting 3`, or ""."""
    if shot.burst:
        return " burst"
    if shot.stun:
        return " stun"
    return f" setting {shot.cost}" if shot.weapon.top_setting else ""


def is_aimed(scene: Scene, order: Order, shot: ReadyAttack) -> bool:
    """Whether this attack gets the bonus of a careful aim, typed with it or taken before.

    A blow or a burst never does, nor does any attack in the Basic game.
    """
    has_aim = AIMED in order.situation or order.actor.sheet.aim is not None
    return has_aim and AIMED in _words_that_count(scene, shot)


def idle_words(scene: Scene, order: Order, shot: ReadyAttack) -> list[str]:
    """List the typed situation words that do nothing for this kind of attack, such as `prone` in melee."""
    counting = _words_that_count(scene, shot)
    return [word for word in order.situation if word in (*_RANGED, *_MELEE) and word not in counting]


def _words_that_count(scene: Scene, shot: ReadyAttack) -> tuple[str, ...]:
    """Return the situation words that can modify this kind of attack, in the edition that is played."""
    if is_basic(scene):
        return () if shot.weapon.melee else _BASIC
    if shot.weapon.melee:
        return _MELEE
    return _UNAIMED if shot.burst else _RANGED


def _base_chance(scene: Scene, who: Fighter, weapon: Weapon) -> Modifier:
    """Return the base chance to hit: a creature's Attack, or else DEX, or in melee a higher STR.

    The Expanded game halves DEX or STR, rounding up, but never Attack.
    """
    sheet = who.sheet
    if sheet.attack is not None:
        return Modifier("Attack", sheet.attack)
    strength, dexterity = sheet.scores["STR"], sheet.scores["DEX"]
    name, score = ("STR", strength) if weapon.melee and strength > dexterity else ("DEX", dexterity)
    return Modifier(name, score) if is_basic(scene) else Modifier(f"half {name}", divide_up(score, 2))


def _attacker_modifiers(scene: Scene, who: Fighter, shot: ReadyAttack) -> list[Modifier]:
    """List an attack's modifiers for skill, the weapon, a burst and wounds. The Basic game has none of them.

    Skill counts for nothing if the sheet has an Attack figure. Wounds count once half of the STA is gone.
    """
    if is_basic(scene):
        return []
    sheet = who.sheet
    weapon = shot.weapon
    figures = scene.catalogue.figures.attacks
    level = sheet.skills.get(weapon.skill, 0) if sheet.attack is None else 0
    return [
        Modifier(weapon.skill.title(), level * figures.skill_level),
        Modifier("weapon", weapon.modifier),
        Modifier("heavy weapon", figures.heavy if weapon.heavy else 0),
        Modifier("burst", figures.burst if shot.burst else 0),
        Modifier(WOUNDED, figures.wounded if 2 * sheet.stamina <= sheet.scores["STA"] else 0),
    ]


def _melee_modifiers(scene: Scene, order: Order, shot: ReadyAttack, mark: TargetAtRange) -> list[Modifier]:
    """List a blow's modifiers for its situation, and for a target who is helpless or parrying.

    The Basic game has none.
    """
    if is_basic(scene):
        return []
    words = _words_in_force(scene, order, shot, mark.target)
    foe = mark.target.combatant
    helpless = foe is not None and not scene.is_able(foe) and "behind" not in words
    return [
        *scene.word_dms(*words),
        Modifier("target cannot act", scene.word_dm("behind").value if helpless else 0),
        Modifier(
            "target parrying", scene.catalogue.figures.attacks.parry if _is_in_stance(scene, foe, "parrying") else 0
        ),
    ]


def _ranged_modifiers(scene: Scene, order: Order, shot: ReadyAttack, mark: TargetAtRange) -> list[Modifier]:
    """List a shot's modifiers for its range band, its situation, dodging on either side, and moving vehicles."""
    figures = scene.catalogue.figures.attacks
    words = _words_in_force(scene, order, shot, mark.target)
    band = mark.band
    label = f"{BANDS[band]} range"
    if "scope" in words and band > nearest_band(bands_of(scene, shot.weapon)):
        band -= 1
        label = f"{BANDS[band]} range by scope"
    return [
        Modifier(label, figures.bands[band]),
        *scene.word_dms(*words),
        Modifier("dodging", figures.dodge if _is_in_stance(scene, order.actor, "dodging") else 0),
        Modifier("target dodging", figures.dodge if _is_in_stance(scene, mark.target.combatant, "dodging") else 0),
        *_vehicle_modifiers(scene, order.actor, mark.target),
    ]


def _words_in_force(scene: Scene, order: Order, shot: ReadyAttack, target: Target) -> list[str]:
    """List the situation words that modify an attack on a target: both sides' effects, any aim, then what was typed.

    Words that this kind of attack has no use for are left out, and so is `wrong hand` for an ambidextrous race. Of a
    group, such as kinds of cover, the last holds. The target's own `running` is listed as `target running`.
    """
    who = order.actor
    # The typed words are added last, so that a typed `running` is the attacker's and not the target's.
    untyped = replace(order, situation=Situation()) if order.situation else order
    held = [word for word in scene.space.own(untyped) if word in _ATTACKERS]
    if target.piece:
        for word in scene.space.around(untyped, target):
            if word == "running":
                held.append("target running")
            elif word not in _ATTACKERS:
                held.append(word)
    if who.sheet.aim:
        held.append(AIMED)
    words = Situation(dict.fromkeys(held)) | order.situation
    if not words:
        return []
    counting = set(_words_that_count(scene, shot))
    if who.sheet.race_figures(scene.catalogue).ambidextrous:
        counting.discard("wrong hand")
    return [word for word in words if word in counting and not _is_overridden(scene, words, word)]


def _is_overridden(scene: Scene, words: Situation, word: str) -> bool:
    """Whether a later word of the same group replaces this one in a situation, as `hard cover` does `soft cover`."""
    group = scene.catalogue.words[word].group
    return bool(group and scene.word_of(words, group) != word)


def _is_in_stance(scene: Scene, who: Fighter | None, stance: StanceName) -> bool:
    """Whether a combatant is dodging or parrying, as `stance` asks, and is still able to act."""
    return who is not None and who.sheet.stance == stance and scene.is_able(who)


def _vehicle_modifiers(scene: Scene, who: Fighter, target: Target) -> list[Modifier]:
    """List the modifiers for shooting from and at a moving vehicle. There are none within one vehicle."""
    figures = scene.catalogue.figures.vehicles
    own = scene.vehicle_of(who)
    theirs = scene.vehicle_of(target.combatant) if target.combatant else target.vehicle
    if own is theirs:
        return []
    speed = own.speed if own else 0
    riding = figures.from_fast if speed > figures.fast else figures.from_moving
    return [
        Modifier("from a moving vehicle", riding if speed else 0),
        Modifier("at a moving vehicle", figures.at_moving if theirs and theirs.speed else 0),
    ]


# What a hit is worth.


def blow_bonus(scene: Scene, who: Fighter, weapon: Weapon) -> list[Modifier]:
    """What STR and Martial Arts add to the damage of a blow.

    A ranged or powered weapon gets nothing. Martial Arts counts only unarmed, in the Expanded game.
    """
    if not weapon.melee or weapon.powered:
        return []
    strength = divide_up(who.sheet.scores["STR"], scene.catalogue.figures.attacks.str_per_damage)
    level = who.sheet.skills.get("martial arts", 0) if weapon.unarmed and not is_basic(scene) else 0
    return named(Modifier("STR", strength), Modifier("Martial Arts", level))


def knocks_out(scene: Scene, who: Fighter, weapon: Weapon, roll: int) -> bool:
    """Whether a hit with this roll of the dice knocks its target out.

    A very low roll does, as does a multiple of 10 with a blunt weapon or bare hands. None does in the Basic game, and a
    grenade's only under `to-the-letter`.
    """
    if is_basic(scene) or (weapon.grenade and not scene.option(TO_THE_LETTER)):
        return False
    figures = scene.catalogue.figures.attacks
    level = who.sheet.skills.get("martial arts", 0) if weapon.unarmed else 0
    if roll <= figures.knockout + level:
        return True
    return (weapon.blunt or weapon.unarmed) and roll % figures.blunt_knockout == 0


def usual_damage(scene: Scene, who: Fighter, shot: ReadyAttack) -> float:
    """Return the mean damage of a hit, divided among its targets and before defences, for comparing attacks.

    An attack that only stuns or tangles counts as half of an average STA.
    """
    if shot.damage is None:
        return scene.catalogue.figures.characters.average / 2
    return (average(shot.damage) + total_of(blow_bonus(scene, who, shot.weapon))) / len(shot.marks)
