"""A character as it is stored. Spans of time count down, so a sheet never depends on one encounter's clock."""

from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules.engine import Combatant, Model, NoVehicle, orders, play, scene
from rules.sheets import Carrier, carried
from rules.sheets.upp import CHARACTERISTICS, HIGHEST_SCORE, Characteristic
from rules.text import limits
from .catalogue import BAT, MAKESHIFTS, Armour, Catalogue, Heft, Weapon

Hand = Literal["main", "off"]

HIGHEST_SKILL = 15
HIGHEST_TRACK = 999
ScoreValue = Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]
TrackLength = Annotated[int, Field(ge=1, le=HIGHEST_TRACK)]
Count = Annotated[int, Field(ge=0, le=limits.FIGURE)]


Carried = carried.Carried[Weapon]


class Wounds(Model):
    """A character's hits of both kinds, their Cuts and Bruises, and the times that their healing goes by."""

    lethal: Count = 0
    non_lethal: Count = 0
    cuts: Count = 0
    bruises: Count = 0
    fade_in: Count = 0  # Seconds until the non-lethal hits and Bruises go.
    first_aid_in: Count = 0  # Seconds until first aid can help again.
    rested: Count = 0  # Seconds of rest towards the next day's healing.
    nursed: bool = False


class Round(Model):
    """What has happened in this round, beside the Short Actions spent."""

    tied_up: bool = False  # Whether a timed task took the round's last Short Action.
    tried_interrupt: bool = False


class Job(Model):
    """A timed task that a character is busy with or has paused. Its dice were rolled when it started."""

    kind: Literal["reload", "first aid", "task"]
    weapon: str | None = None  # The name of the gun that is being reloaded.
    patient: int | None = None  # The id of the combatant who is being given first aid.
    heals: Count | None = None  # The lethal hits that the first aid will heal; None if it failed.
    owed: Count = 0  # The Short Actions that it still needs.

    @property
    def task(self) -> str:
        """The name that tells this task from others: `reload Rifle` or `first aid #7`."""
        return f"{self.kind} {self.weapon}" if self.weapon else task_name(self.kind, self.patient)

    def __str__(self) -> str:
        """Name the job for a sentence: `reloading the Rifle`, `the task`, or its kind."""
        if self.weapon:
            return f"reloading the {self.weapon}"
        return "the task" if self.kind == "task" else self.kind


def task_name(what: str, subject: int | None) -> str:
    """Build the key that tells one task from another, from what it is and the id of whom it is for: `first aid #7`."""
    return what if subject is None else f"{what} #{subject}"


def without_subject(task: str) -> str:
    """Return a key that `task_name` built, without its combatant's id: `first aid #7` gives `first aid`."""
    what, _, _ = task.partition(" #")
    return what


class Sheet(Carrier):
    """A character in MegaTraveller: characteristics, skills, gear, wounds and any timed task."""

    scores: dict[Characteristic, ScoreValue] = Field(min_length=len(CHARACTERISTICS))
    tech_level: ScoreValue
    skills: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_SKILL)]] = Field(default_factory=dict, max_length=50)
    attack_only: list[str] = Field(default_factory=list)  # Skills taught in five minutes.
    weapons: list[Carried] = Field(default_factory=list, max_length=20)
    armour: list[Armour] = Field(default_factory=list, max_length=10)
    makeshifts: dict[str, Heft]  # Copied from the catalogue, as carried gear is.
    full_hits: TrackLength | None = None  # Set by hand, in place of what STR, DEX and END give.
    full_life: TrackLength | None = None
    wounds: Wounds = Field(default_factory=Wounds)
    pace: Round = Field(default_factory=Round)
    hand: Hand | None = None  # The hand that fired last, if that shot was from one pistol.
    job: Job | None = None
    paused: list[Job] = Field(default_factory=list)
    # The tasks that went wrong and need Determination to retry, each with the seconds until that may be rolled.
    setbacks: dict[str, Count] = Field(default_factory=dict)

    @field_validator("makeshifts")
    @classmethod
    def _has_each(cls, makeshifts: dict[str, Heft]) -> dict[str, Heft]:
        """Raise ValueError unless the sheet has figures for exactly the known makeshift weapons."""
        if makeshifts.keys() != set(MAKESHIFTS):
            raise ValueError(f"they are {', '.join(MAKESHIFTS)}")
        return makeshifts

    @property
    def taught(self) -> list[str]:
        """The skills that were taught in five minutes, as a stat line writes them."""
        return [f"{name}-0 (attack only)" for name in self.attack_only]

    def makeshift(self, name: str) -> Weapon:
        """Return the weapon for a limb or a makeshift club, by this sheet's figures. Do not change it."""
        heft = self.makeshifts[name]
        return _makeshift(name, heft.pen, heft.block, heft.damage)


@lru_cache(maxsize=64)
def _makeshift(name: str, pen: int, block: int, damage: int) -> Weapon:
    """Build the blunt weapon that has these figures, once for all the sheets that share them."""
    return Weapon(name=name, kind="blunt", two_handed=name == BAT, pen=pen, block=block, damage=damage)


Fighter = Combatant[Sheet]
Scene = scene.Scene[Sheet, NoVehicle, Catalogue]
Play = play.Play[Sheet, NoVehicle, Catalogue]
Order = orders.Order[Sheet, NoVehicle]
Plan = orders.Plan[Sheet, NoVehicle, Catalogue]
Target = orders.Target[Sheet, NoVehicle]
