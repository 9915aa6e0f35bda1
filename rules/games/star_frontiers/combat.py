"""What the shared commands ask about fighting."""

from collections.abc import Mapping
from typing import get_args

from rules.engine import ruleset
from rules.engine.checks import Prospect
from rules.engine.report import total_of
from rules.engine.words import AIMED, Situation
from rules.games.star_frontiers import attacks, chance, economy, mishaps, shots, wounds
from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.editions import require_expanded
from rules.games.star_frontiers.gear import BANDS, DamageType
from rules.games.star_frontiers.sheet import SCORES, Carried, Fighter, Order, Play, Scene, Sheet, Target, VehicleSheet


class Combat(ruleset.Combat[Sheet, VehicleSheet, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return {name: _hint(scene, who, held) for name, held in who.sheet.arsenal(scene.catalogue).items()}

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return list(SCORES)

    def size_up(self, play: Play, order: Order) -> Prospect:
        if AIMED in order.situation:
            require_expanded(play, "aiming", "Attack without it")
        return chance.attack_check(play, order, shots.prepare(play, order)).prospect()

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        if target.combatant:
            kind = next((kind for kind in get_args(DamageType) if kind in situation), None)
            wounds.hurt(play, target.combatant, amount, kind)
        elif target.vehicle:
            mishaps.hit_vehicle(play, target.vehicle, amount // play.catalogue.tables.driving.damage_per_die)

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        rulings = scene.catalogue.tables.combat
        held = who.sheet.arsenal(scene.catalogue).get(weapon or "") if who else None
        limits = shots.bands_of(scene, held.weapon) if held else rulings.usual_bands
        # A typed range is remembered, so a band that the weapon lacks must not push the pair out to its first.
        close = min(limits[shots.nearest_band(limits)], rulings.usual_bands[shots.nearest_band(rulings.usual_bands)])
        bands = {name: limit or close for name, limit in zip(BANDS, limits, strict=False)}
        return bands | {BANDS[0]: rulings.melee_reach} if held and held.weapon.melee else bands


def _hint(scene: Scene, who: Fighter, held: Carried) -> str:
    """`1d10 a SEU, rate 2, 17/20 left`."""
    weapon = held.weapon
    bonus = total_of(attacks.muscle(scene, who, weapon))
    damage = "/".join(weapon.band_damage) or weapon.damage or ""
    if bonus:
        damage = str(bonus) if damage == "0" else damage and f"{damage} + {bonus}"
    modes = [
        damage + (" a SEU" if weapon.top_setting else ""),
        f"burst {weapon.burst}" if weapon.burst else "",
        "stun" if weapon.stun else "",
        weapon.grenade if weapon.grenade and not damage else "",
    ]
    left = f", {held.left}/{weapon.ammo} left" if weapon.ammo else ", from the pack" if weapon.pack else ""
    return f"{' or '.join(filter(None, modes))}, rate {economy.rate_of(scene, weapon)}{left}"
