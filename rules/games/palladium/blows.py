"""A hit between the strike and the wound: where it will land and how hard, rolled but not yet shown."""

from typing import Annotated, Literal

from pydantic import Field

from rules.dice import plain
from rules.engine.report import Modifier, named
from rules.engine.teller import Teller
from rules.engine.throws import Thrown
from rules.games.palladium.catalogue import Bonus, Location, ModestDice, WeaponKind
from rules.stored import Model
from rules.text import limits

Force = Literal["double", "full", "half"]
Faces = Annotated[list[Annotated[int, Field(ge=1, le=100)]], Field(max_length=40)]


def halved(points: int) -> int:
    return max(1, points // 2) if points else 0


class Blow(Model):
    """This is stored while a hit waits."""

    weapon: str = Field(max_length=limits.NAME)
    kind: WeaponKind
    strike: int
    natural_20: bool
    location: Location
    location_roll: int | None = Field(ge=1, le=10)  # None for a called shot.
    dice: ModestDice
    faces: list[Faces] = Field(min_length=1, max_length=3)  # Bullet by bullet.
    bonus: Bonus = 0
    force: Force = "full"
    blast: int | None = None  # Shared by the victims of one explosion.

    @property
    def is_melee(self) -> bool:
        return self.kind in ("blunt", "sharp")

    @property
    def rolls(self) -> list[Thrown]:
        return [Thrown(plain(self.dice), faces) for faces in self.faces]

    @property
    def amounts(self) -> list[int]:
        """Each bullet's or blow's damage, before armour."""
        return [self._scaled(max(0, thrown.total + self.bonus)) for thrown in self.rolls]

    def _scaled(self, points: int) -> int:
        return {"double": points * 2, "full": points, "half": halved(points)}[self.force]

    def tell_location(self, say: Teller, victim: str) -> None:
        if self.location_roll is None:
            say.note(f"Called shot: {self.location}.")
            return
        label = "Location" if self.blast is None else f"Location on {victim}"
        force = f", {self.force} damage" if self.blast is not None else ""
        say.roll(label, Thrown(plain("1d10"), [self.location_roll]), verdict=self.location + force)

    def tell_damage(self, say: Teller) -> None:
        for number, (thrown, amount) in enumerate(zip(self.rolls, self.amounts, strict=True), 1):
            label = f"Bullet {number}" if len(self.faces) > 1 else "Damage"
            verdict = f"doubled to {amount}" if self.force == "double" and self.blast is None else ""
            say.roll(label, thrown, named(Modifier("Damage", self.bonus)), verdict)
