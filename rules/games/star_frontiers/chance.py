"""The chance to hit, with every modifier by name."""

from dataclasses import replace

from rules.engine.checks import Check
from rules.engine.report import Modifier, named, total_of
from rules.engine.word_dms import word_dm, word_dms, word_of
from rules.engine.words import AIMED, Situation
from rules.games.star_frontiers.checks import percentile
from rules.games.star_frontiers.editions import is_basic
from rules.games.star_frontiers.gear import BANDS, Weapon
from rules.games.star_frontiers.sheet import Fighter, Order, Scene, Stance, Target, divide_up
from rules.games.star_frontiers.shots import Mark, Shot, bands_of, nearest_band
from rules.text.units import show_metres

# An effect counts on the attacker if it is one of these, and on the target otherwise.
_ATTACKERS = ("running", "wrong hand", "two weapons", "scope", "rage")
_MELEE = ("behind", "rage")
_BASIC = ("running", "target running", "stationary", "soft cover", "hard cover")
_RANGED = (*_BASIC, "prone", "tiny", "small", "large", "giant", "wrong hand", "two weapons", "scope", AIMED)


def attack_check(scene: Scene, order: Order, shot: Shot) -> Check:
    """A burst at several targets takes the worst of their modifiers."""
    who, weapon, figures = order.actor, shot.weapon, scene.catalogue.figures.attacks
    circumstances = _in_melee if weapon.melee else _at_range
    each = [(mark, circumstances(scene, order, shot, mark)) for mark in shot.marks]
    mark, worst = min(each, key=lambda pair: total_of(pair[1]))
    mode = " burst" if shot.burst else " stun" if shot.stun else f" setting {shot.cost}" if weapon.top_setting else ""
    label = f"{weapon.name}{mode} at {show_metres(mark.metres)}"
    modifiers = [_ability(scene, who, weapon), *named(*_handling(scene, who, shot), *worst), *order.dms]
    return replace(
        percentile(scene, who, label, modifiers),
        always=range(1, figures.always_hits + 1),
        never=() if is_basic(scene) else range(figures.always_misses, 101),
    )


def idle_words(scene: Scene, order: Order, shot: Shot) -> list[str]:
    """Modifiers that were typed, and that this attack has no use for."""
    counting = _counting(scene, shot)
    return [word for word in order.situation if word in (*_RANGED, *_MELEE) and word not in counting]


def _counting(scene: Scene, shot: Shot) -> tuple[str, ...]:
    if is_basic(scene):
        return () if shot.weapon.melee else _BASIC
    return _MELEE if shot.weapon.melee else tuple(word for word in _RANGED if not (word == AIMED and shot.burst))


def _ability(scene: Scene, who: Fighter, weapon: Weapon) -> Modifier:
    sheet = who.sheet
    if sheet.attack is not None:
        return Modifier("Attack", sheet.attack)
    strength, dexterity = sheet.scores["STR"], sheet.scores["DEX"]
    name, score = ("STR", strength) if weapon.melee and strength > dexterity else ("DEX", dexterity)
    return Modifier(name, score) if is_basic(scene) else Modifier(f"half {name}", divide_up(score, 2))


def _handling(scene: Scene, who: Fighter, shot: Shot) -> list[Modifier]:
    """What the Expanded game adds for the attacker and the weapon, whatever the target."""
    if is_basic(scene):
        return []
    sheet, weapon, figures = who.sheet, shot.weapon, scene.catalogue.figures.attacks
    level = sheet.skills.get(weapon.skill, 0) if sheet.attack is None else 0
    return [
        Modifier(weapon.skill.title(), level * figures.skill_level),
        Modifier("weapon", weapon.modifier),
        Modifier("heavy weapon", figures.heavy * weapon.heavy),
        Modifier("burst", figures.burst * shot.burst),
        Modifier("wounded", figures.wounded * (2 * sheet.stamina <= sheet.scores["STA"])),
    ]


def _in_melee(scene: Scene, order: Order, shot: Shot, mark: Mark) -> list[Modifier]:
    if is_basic(scene):
        return []
    words, foe = _words(scene, order, shot, mark.target), mark.target.combatant
    helpless = foe is not None and not scene.is_able(foe) and "behind" not in words
    return [
        *word_dms(scene, *words),
        Modifier("target cannot act", word_dm(scene, "behind").value * helpless),
        Modifier("target parrying", scene.catalogue.figures.attacks.parry * _holds(scene, foe, "parrying")),
    ]


def _at_range(scene: Scene, order: Order, shot: Shot, mark: Mark) -> list[Modifier]:
    figures, words = scene.catalogue.figures.attacks, _words(scene, order, shot, mark.target)
    band = max(mark.band - ("scope" in words), nearest_band(bands_of(scene, shot.weapon)))
    return [
        Modifier(f"{BANDS[band]} range" + (" by scope" if band < mark.band else ""), figures.bands[band]),
        *word_dms(scene, *words),
        Modifier("dodging", figures.dodge * _holds(scene, order.actor, "dodging")),
        Modifier("target dodging", figures.dodge * _holds(scene, mark.target.combatant, "dodging")),
        *_motion(scene, order.actor, mark.target),
    ]


def _words(scene: Scene, order: Order, shot: Shot, target: Target) -> list[str]:
    """The effects on both, then what was typed. Of a group, the last holds."""
    who, vocabulary = order.actor, scene.catalogue.words
    theirs = ["target running" if word == "running" else word for word in scene.lasting(target.piece)]
    held = [
        *(word for word in scene.lasting(who) if word in _ATTACKERS),
        *(word for word in theirs if target.piece and word not in _ATTACKERS),
        *([AIMED] if who.sheet.aiming else []),
    ]
    words = Situation(dict.fromkeys(held)) | order.situation
    counting = set(_counting(scene, shot)) - ({"wrong hand"} if who.sheet.pace(scene.catalogue).ambidextrous else set())
    return [
        word
        for word in words
        if word in counting and (not (group := vocabulary[word].group) or word_of(scene, words, group) == word)
    ]


def _holds(scene: Scene, who: Fighter | None, stance: Stance) -> bool:
    return who is not None and who.sheet.stance == stance and scene.is_able(who)


def _motion(scene: Scene, who: Fighter, target: Target) -> list[Modifier]:
    figures = scene.catalogue.figures.vehicles
    own, theirs = scene.vehicle_of(who), scene.vehicle_of(target.combatant) if target.combatant else target.vehicle
    if own is theirs:
        return []
    speed = own.speed if own else 0
    riding = figures.from_fast if speed > figures.fast else figures.from_moving if speed else 0
    return [
        Modifier("from a moving vehicle", riding),
        Modifier("at a moving vehicle", figures.at_moving if theirs and theirs.speed else 0),
    ]
