"""Which weapons a combatant can use, and what the rules make of their printed figures."""

from dataclasses import replace

from rules.dice import Plain, plain
from rules.engine import DRIVER, GUNNER, Modifier, named
from rules.sheets import by_name
from .catalogue import BANDS, Catalogue, Weapon
from .figures import BandName
from .sheet import Carried, Fighter, Mounted, Order, Scene

UNARMED = "Unarmed"
_SKILLS = {"melee": "Melee", "thrown": "Athletics", "charge": "Explosives"}
_HEAVY = ("launcher", "rocket")


def at_hand(scene: Scene, who: Fighter) -> dict[str, Carried]:
    """Map each weapon that a combatant has at hand, usable or not, by the name that is typed, the default first.

    Unarmed is always among them. A driver or a gunner also has the vehicle's weapons, and for a gunner they come first.
    A vehicle's weapon that shares a name with a carried one is called `Mounted` and that name.
    """
    carried = by_name(who.sheet.weapons)
    own = {name: entry for name, entry in carried.items() if entry.weapon.category != "charge"}
    if UNARMED not in own:
        own[UNARMED] = Carried(weapon=scene.catalogue.weapons[UNARMED])
    own |= carried
    vehicle = scene.vehicle_of(who) if who.seat in (DRIVER, GUNNER) else None
    if vehicle is None:
        return own
    mounts = sorted(vehicle.sheet.weapons, key=lambda mount: mount.destroyed)
    mounted: dict[str, Carried] = {}
    for name, mount in by_name(mounts).items():
        mounted[f"Mounted {name}" if name in own else name] = mount
    return mounted | own if who.seat == GUNNER else own | mounted


def chosen(scene: Scene, order: Order) -> tuple[str, Carried]:
    """Return the name and the entry of the weapon that an order uses: the one named, else the actor's default.

    It never refuses. A name must have been checked already: one that is not at hand raises KeyError.
    """
    who = order.actor
    own = by_name(who.sheet.weapons)
    name = order.weapon or who.last_weapon
    # Nearly always it is a weapon that they carry, which is quicker than listing all that is at hand.
    if name and name in own and not own[name].is_used_up:
        return name, own[name]
    weapons = at_hand(scene, who)
    name = order.weapon or scene.default_weapon(who, weapons)
    return name, weapons[name]


def band_at(metres: float, catalogue: Catalogue) -> BandName:
    """Return the range band of a distance. Personal ends short of its edge; the other bands include theirs."""
    edges = catalogue.figures.shooting.edges
    if metres < edges["Personal"]:
        return "Personal"
    return next((band for band in BANDS[1:-1] if metres <= edges[band]), "Distant")


def base_band(weapon: Weapon, catalogue: Catalogue) -> BandName:
    """The farthest band at which a weapon takes no penalty for range."""
    return weapon.band or catalogue.figures.shooting.base_band[weapon.category]


def last_band(weapon: Weapon, bands_past: int, catalogue: Catalogue) -> BandName:
    """Return the farthest band that a weapon reaches: `bands_past` beyond its base band.

    Its category's limit may cut that short, but never to less than the base band.
    """
    base = BANDS.index(base_band(weapon, catalogue))
    end = BANDS.index(catalogue.figures.shooting.last_band.get(weapon.category, "Distant"))
    return BANDS[max(base, min(base + bands_past, end))]


def to_hit(weapon: Weapon, catalogue: Catalogue, *, spread: bool = False) -> list[Modifier]:
    """The modifiers that a weapon itself gives an attack, as for autofire or a shotgun's pellets.

    With `spread`, only the penalty for spreading and the pellets count. Otherwise a weapon's own `to_hit`, if it has
    one, replaces all the others.
    """
    figures = catalogue.figures.shooting
    pellets = Modifier("shotgun", figures.shotgun_dm) if weapon.category == "shotgun" else None
    if spread:
        return named(pellets, Modifier("spread", catalogue.words["spread"].dm or 0))
    if weapon.to_hit is not None:
        return named(Modifier("weapon", weapon.to_hit))
    if weapon.is_auto:
        return named(pellets, Modifier("autofire", weapon.auto))
    return named(pellets, Modifier("rapid fire", figures.rapid_dm) if weapon.is_rapid else None)


def damage_dice(weapon: Weapon, catalogue: Catalogue) -> Plain:
    """Return the dice that a weapon rolls for damage.

    For a weapon that stuns, these are its stun dice, plus half of any wounding dice that it has too.
    """
    others = plain(weapon.damage)
    if weapon.stun is None:
        return others
    stun = plain(weapon.stun)
    dice, odd_die = divmod(others.count, 2)
    plus = stun.plus + odd_die * catalogue.figures.wounds.half_die + int(others.plus / 2)
    return replace(stun, count=stun.count + dice, plus=plus)


def skill_of(weapon: Weapon) -> str:
    """Name the skill that a weapon uses: its own, or else that of its category."""
    if weapon.skill:
        return weapon.skill
    if weapon.category in _HEAVY:
        return "Heavy Weapons"
    return _SKILLS.get(weapon.category, "Gun Combat")


def speciality_of(weapon: Weapon) -> str | None:
    """Return the words that a skill's speciality must be among to cover this weapon, such as `slug pistol Revolver`.

    None where any speciality will do, as for a beast's bite.
    """
    if weapon.speciality:
        return f"{weapon.speciality} {weapon.name}"
    if weapon.category in ("melee", "charge"):
        return None
    if weapon.category == "thrown":
        return f"co-ordination {weapon.name}"
    if weapon.category in _HEAVY:
        return f"launcher man portable {weapon.name}"
    if skill_of(weapon) != "Gun Combat":
        return None
    grip = "pistol" if weapon.category == "pistol" else f"rifle {weapon.category}"
    return f"{'energy' if weapon.laser else 'slug'} {grip} {weapon.name}"


def describe(carried: Carried, catalogue: Catalogue) -> str:
    """A weapon's hint in a menu: `2d6, Short, +1, 6/7 shots`, or just `destroyed` for a vehicle's that is."""
    if isinstance(carried, Mounted) and carried.destroyed:
        return "destroyed"
    weapon = carried.weapon
    dice = str(damage_dice(weapon, catalogue))
    if weapon.stun:
        dice += " stun"
    bonus = sum(modifier.value for modifier in to_hit(weapon, catalogue))
    has_band = weapon.category not in ("melee", "charge")
    is_unwieldy = weapon.reach or weapon.heft >= catalogue.figures.melee.two_handed_heft
    supply = f"{carried.left} left" if weapon.is_consumable else f"{carried.left}/{carried.full} shots"
    facts = [
        "thick smoke" if dice == "0" else dice,
        base_band(weapon, catalogue) if has_band else weapon.category,
        f"{bonus:+}" if bonus else "",
        f"AP {weapon.ap}" if weapon.ap else "",
        f"blast {weapon.blast} m" if weapon.blast else "",
        f"frag {weapon.frag} m" if weapon.frag else "",
        *(trait for trait in ("area", "reach", "blunt") if getattr(weapon, trait)),
        "two-handed" if weapon.category == "melee" and is_unwieldy else "",
        "thrown away" if carried.dropped else "",
        supply if carried.full else "",
    ]
    return ", ".join(filter(None, facts))
