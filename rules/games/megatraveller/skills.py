"""Skills and characteristics: the DMs that they give, which skill counts for a weapon, and typed names."""

from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz.distance import OSA

from rules.engine import Modifier
from rules.sheets import looks_like_a_weapon
from rules.sheets.upp import CHARACTERISTICS, Characteristic
from rules.text import Refusal, exact, fold, listed, quoted
from .catalogue import PUNCH, Catalogue, Weapon
from .sheet import Sheet

BLADE, BRAWLING, MARTIAL_ARTS = "Blade", "Brawling", "Martial Arts"
CROSSBOW, GUN_COMBAT, PISTOL, RIFLE = "Crossbow", "Gun Combat", "Pistol", "Rifle"
DETERMINATION, LASER_WEAPONS = "Determination", "Laser Weapons"


class Skill(NamedTuple):
    """A skill's name, and a character's level in it."""

    name: str
    level: int | None  # None for the unskilled.

    @property
    def dm(self) -> Modifier:
        """The skill's level as a modifier under its name, 0 if unskilled."""
        return Modifier(self.name, self.level or 0)


def score_dm(sheet: Sheet, catalogue: Catalogue, name: Characteristic) -> Modifier:
    """Return the DM that a characteristic gives, which is a fifth of its score, rounded down."""
    return Modifier(name, sheet.scores[name] // catalogue.figures.tasks.score_divisor)


def determination_dm(sheet: Sheet, catalogue: Catalogue) -> Modifier:
    """The DM for Determination, from END and INT together."""
    return Modifier("END and INT", (sheet.scores["END"] + sheet.scores["INT"]) // catalogue.figures.tasks.score_divisor)


def by_default(sheet: Sheet, catalogue: Catalogue) -> list[str]:
    """List the skills that a character has at level 0 without any training.

    Everybody has Brawling. Gun Combat takes a high enough tech level, and Crossbow both that and enough EDU.
    """
    training = catalogue.figures.training
    educated = sheet.scores["EDU"] >= training.crossbow_education
    has = {
        BRAWLING: True,
        CROSSBOW: educated and sheet.tech_level >= training.crossbow_tech_level,
        GUN_COMBAT: sheet.tech_level >= training.gun_tech_level,
    }
    return [name for name in has if has[name]]


def best(sheet: Sheet, catalogue: Catalogue, *names: str, attacking: bool = False) -> Skill:
    """A character's highest of these skills. Gun Combat stands in for Pistol and Rifle.

    Default skills count as level 0, and so does attack-only training if `attacking`. The level is None if unskilled.
    """
    if PISTOL in names or RIFLE in names:
        names = (*names, GUN_COMBAT)
    at_zero = by_default(sheet, catalogue)
    if attacking:
        at_zero += sheet.attack_only
    levels = dict.fromkeys(at_zero, 0) | sheet.skills
    name = max(names, key=lambda name: levels.get(name, -1))
    return Skill(name, levels.get(name))


def skills_of(weapon: Weapon) -> tuple[str, ...]:
    """The broad skills that a weapon can be used with."""
    if weapon.crossbow:
        return (CROSSBOW,)
    if weapon.name == PUNCH:
        return (BRAWLING, MARTIAL_ARTS)
    return ({"pistol": PISTOL, "rifle": RIFLE, "blunt": BRAWLING, "edged": BLADE}[weapon.kind],)


def with_weapon(sheet: Sheet, catalogue: Catalogue, weapon: Weapon, *broad: str) -> Skill:
    """Return a character's best skill with a weapon, counting attack-only training.

    The choice is among the broad skills for its kind, such as Rifle, or the `broad` ones given instead, and any narrow
    skill on the sheet that covers it, such as Combat Rifleman.
    """
    narrow = [name for name in sheet.skills if name not in catalogue.skills.ruled and _covers(catalogue, name, weapon)]
    return best(sheet, catalogue, *(broad or skills_of(weapon)), *narrow, attacking=True)


def _covers(catalogue: Catalogue, skill: str, weapon: Weapon) -> bool:
    """Whether a narrow skill, named for a weapon or for a group of them, can be used with this weapon."""
    groups = catalogue.skills.weapons
    group = exact(skill, groups) or ""
    names = {skill, catalogue.weapon_known_as(skill) or skill, *groups.get(group, ())}
    return (group == LASER_WEAPONS and weapon.laser) or bool(exact(weapon.name, names))


def idle(sheet: Sheet, catalogue: Catalogue) -> list[str]:
    """A character's skills that look like a weapon's, and count for none that they carry or could be given."""
    weapons = [*(each.weapon for each in sheet.weapons), *catalogue.weapons.values()]
    unruled = (name for name in sheet.skills if name not in catalogue.skills.ruled)
    likely = (name for name in unruled if looks_like_a_weapon(name, catalogue))
    return [name for name in likely if not any(_covers(catalogue, name, weapon) for weapon in weapons)]


def all_names(sheet: Sheet, catalogue: Catalogue) -> list[str]:
    """List the sheet's skills and then the catalogue's, each once."""
    return list(dict.fromkeys([*sheet.skills, *catalogue.skills.usual]))


def known_skill(typed: str, sheet: Sheet, catalogue: Catalogue) -> str | None:
    """Return the usual name of a typed skill that the game or the sheet has, or None."""
    aliases = catalogue.skills.aliases
    name = exact(typed, [*all_names(sheet, catalogue), *aliases])
    return aliases.get(name, name) if name else None


def characteristic(typed: str, catalogue: Catalogue) -> Characteristic | None:
    """Return the characteristic that this is the name or an alias of, or None."""
    for name in CHARACTERISTICS:
        if exact(typed, [name, *catalogue.words[name].aliases]):
            return name
    return None


def refuse_a_slip(typed: str, names: Iterable[str]) -> None:
    """Refuse a typed name that is nearly, or exactly, one of these skill names. Call it only for an unknown name.

    Any skill may be named, so a misspelt one would otherwise pass for a new one.
    """
    slips = [name for name in names if _is_slip(fold(typed), fold(name))]
    if slips:
        raise Refusal(f"There is no skill called {quoted(typed)}. Did you mean {listed(slips, 'or')}?")


def _is_slip(typed: str, name: str) -> bool:
    """Whether a typed name is within two letters of a known one, or is its first four or more letters.

    Only one letter may differ if the known name has five or fewer.
    """
    letters_allowed = 2 if len(name) > 5 else 1
    cut_short = len(typed) > 3 and name.startswith(typed)
    return cut_short or OSA.distance(typed, name) <= letters_allowed
