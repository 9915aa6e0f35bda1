"""A combatant as it is stored: an individual, or a group of extras."""

from typing import Annotated

from pydantic import Field

from rules.engine import Combatant, Model, Modifier, NoVehicle, orders, play, scene, total_of
from rules.sheets import Carrier
from .catalogue import Armour, Catalogue, Stat, Weapon

# The specialities that the rules look for.
HAND_TO_HAND = "Hand to Hand"
PERSONAL_WEAPONS = "Personal Weapons"
INITIATIVE = "Initiative"
MEDICINE = "Medicine"
MOST_DICE = 20  # In one stat or speciality.
LARGEST_GROUP = 10_000
LARGEST_RESERVE = 999  # Of Health or Resolve.
MOST_ITEMS = 25  # Of each kind, so that a whole sheet still fits a stat line.


class Speciality(Model):
    """A skill, which adds its dice to those of a stat."""

    dice: int = Field(ge=0, le=MOST_DICE)
    stat: Stat  # What `/check` rolls it with.


class Sheet(Carrier):
    """An individual or a group of extras in Expanse 2.0: stats, specialities, gear and losses."""

    stats: dict[Stat, Annotated[int, Field(ge=0, le=MOST_DICE)]] = Field(min_length=len(Stat))
    specialities: dict[str, Speciality] = Field(default_factory=dict, max_length=MOST_ITEMS)
    weapons: list[Weapon] = Field(default_factory=list, max_length=MOST_ITEMS)
    armour: list[Armour] = Field(default_factory=list, max_length=MOST_ITEMS)
    unarmed: Weapon  # Copied from the catalogue, as carried gear is.
    set_health: int | None = Field(default=None, ge=1, le=LARGEST_RESERVE)  # A maximum in place of what Power gives.
    set_resolve: int | None = Field(default=None, ge=1, le=LARGEST_RESERVE)
    size: int | None = Field(default=None, ge=1, le=LARGEST_GROUP)  # A group's full strength.
    losses: int = Field(default=0, ge=0)  # Off Health, or off a group's Size.
    resolve_lost: int = Field(default=0, ge=0)
    treated_at: int | None = None  # When first aid was last tried.

    @property
    def is_group(self) -> bool:
        """Whether the sheet stands for a group, which it does if it has a size."""
        return self.size is not None

    def stat(self, stat: Stat) -> Modifier:
        """Return one of the sheet's stats as a modifier: its name, and the number of dice that it adds to a pool."""
        return Modifier(stat.value, self.stats[stat])

    def best(self, *names: str) -> list[Modifier]:
        """Return the highest of these specialities as a list of one modifier, or an empty list if none adds dice."""
        best: list[Modifier] = []
        for name in names:
            speciality = self.specialities.get(name)
            if speciality and speciality.dice > total_of(best):
                best = [Modifier(name, speciality.dice)]
        return best

    def arms(self) -> dict[str, Weapon]:
        """Return the sheet's weapons by name, with its bare hands."""
        arms = {weapon.name: weapon for weapon in self.weapons}
        arms.setdefault(self.unarmed.name, self.unarmed)
        return arms

    def usual_health(self, catalogue: Catalogue) -> int:
        """Return the full Health that Power gives, ignoring any that the sheet sets."""
        return self.stats[Stat.POWER] + catalogue.tables.reserves.health_over_power

    def full_health(self, catalogue: Catalogue) -> int:
        """Return the maximum Health, or for a group its full Size."""
        return self.size or self.set_health or self.usual_health(catalogue)

    def health(self, catalogue: Catalogue) -> int:
        """Return the Health that is left, or for a group how many still stand."""
        return max(0, self.full_health(catalogue) - self.losses)

    def usual_resolve(self, catalogue: Catalogue) -> int:
        """Return the full Resolve that Integrity gives, ignoring any that the sheet sets."""
        return self.stats[Stat.INTEGRITY] + catalogue.tables.reserves.resolve_over_integrity

    def full_resolve(self, catalogue: Catalogue) -> int:
        """Return the full Resolve that the sheet sets, or else the usual one."""
        return self.set_resolve or self.usual_resolve(catalogue)

    def resolve(self, catalogue: Catalogue) -> int:
        """Return the Resolve that is left."""
        return max(0, self.full_resolve(catalogue) - self.resolve_lost)


def usual_stats(catalogue: Catalogue) -> dict[str, Stat]:
    """Map each speciality that the game knows to the stat that it is rolled with.

    Each listed gun is one, with Control.
    """
    guns = [name for name, weapon in catalogue.weapons.items() if not weapon.melee]
    return dict.fromkeys(guns, Stat.CONTROL) | catalogue.figures.specialities


def stats_for(sheet: Sheet, catalogue: Catalogue) -> dict[str, Stat]:
    """Map each speciality that a sheet can roll to its stat: the game's, one for each gun carried, and its own."""
    guns = {weapon.name: Stat.CONTROL for weapon in sheet.weapons if not weapon.melee}
    return usual_stats(catalogue) | guns | {name: each.stat for name, each in sheet.specialities.items()}


Fighter = Combatant[Sheet]
Scene = scene.Scene[Sheet, NoVehicle, Catalogue]
Play = play.Play[Sheet, NoVehicle, Catalogue]
Order = orders.Order[Sheet, NoVehicle]
Plan = orders.Plan[Sheet, NoVehicle, Catalogue]
Target = orders.Target[Sheet, NoVehicle]
