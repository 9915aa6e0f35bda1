"""Sheets as they are stored. Times count down in seconds, so a sheet is at home on any encounter's clock."""

from typing import Annotated, Literal, get_args

from pydantic import Field, model_validator

from rules.engine import Combatant, Model, Vehicle, orders, play, scene
from rules.sheets import Carrier, carried
from rules.sheets.upp import CHARACTERISTICS, HIGHEST_SCORE, Characteristic
from .catalogue import Armour, Catalogue, Chassis, Weapon
from .figures import Physical, VehicleSystem

WoundTrack = Characteristic | Literal["Hits"]  # The name of a score that has a maximum.
PHYSICAL: tuple[Physical, ...] = get_args(Physical)
HITS: WoundTrack = "Hits"
HIGHEST_LEVEL = 15
MOST_HITS = 1000
MOUNT_ENDURES = 2  # The hits that destroy a vehicle's weapon.

HitCount = Annotated[int, Field(ge=0, le=MOST_HITS)]
Count = Annotated[int, Field(ge=0)]


Carried = carried.Carried[Weapon]


class Mounted(Carried):
    """A vehicle's weapon, which can itself be hit."""

    hits: int = Field(0, ge=0, le=MOUNT_ENDURES)

    @property
    def destroyed(self) -> bool:
        """Whether the mounted weapon has taken all the hits that it can."""
        return self.hits >= MOUNT_ENDURES


class Suit(Armour):
    """Armour on a sheet, which may be carried instead of worn."""

    carried: bool = False  # Whether it is carried and not worn, and so gives no protection.


class Held(Model):
    """An action that was held past the end of a round: the round and the initiative count on which it waits."""

    round: int
    count: int


class EarlierWounds(Model):
    """The wounds that a combatant had when their count began, kept if they are harmed on it before their turn."""

    count: int
    wounds: dict[WoundTrack, HitCount]
    maxima: dict[WoundTrack, HitCount]


class Tempo(Model):
    """What a combatant has done or is owed in the present fight. It is cleared when a fight starts or ends."""

    drove: bool = False  # Whether they have driven in this round.
    tactics: bool = False  # Whether their side has made its one Tactics roll.
    held: Held | None = None
    stood: EarlierWounds | None = None


class Unconscious(Model):
    """The state of somebody who rolls each minute to wake."""

    next_try: Count  # Seconds until the next roll.
    failures: Count = 0


class Care(Model):
    """The medical care that a patient gets when the day ends."""

    points: Count
    shares: dict[Physical, Count] = Field(default_factory=dict)  # The points asked for each score, in order.


class Day(Model):
    """The day of healing in progress."""

    gone: Count = 0  # The seconds of it that have passed.
    active: Count = 0  # How many of those were spent up and about.
    care: Care | None = None


class Sheet(Carrier):
    """A character or a beast in Hostile Intent: characteristics, skills, gear and wounds."""

    maxima: dict[WoundTrack, HitCount]  # The six characteristics; and Hits, for a beast.
    skills: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)]] = Field(default_factory=dict, max_length=100)
    careers: list[str] = Field(default_factory=list)
    weapons: list[Carried] = Field(default_factory=list, max_length=20)
    armour: list[Suit] = Field(default_factory=list, max_length=10)

    wounds: dict[WoundTrack, HitCount] = Field(default_factory=dict)  # How far each is below its maximum.
    lost: dict[Physical, HitCount] = Field(default_factory=dict)  # Points that failed saves have taken from the maxima.
    dead: bool = False
    unconscious: Unconscious | None = None
    stunned: Count = 0  # Seconds until a stun wears off.
    operable: Count = 0  # Seconds in which surgery can still help.
    aided: Count = 0  # Seconds until first aid can heal again.
    day: Day = Field(default_factory=Day)
    tempo: Tempo = Field(default_factory=Tempo)

    @model_validator(mode="after")
    def _check_the_scores(self) -> "Sheet":
        """Raise ValueError if a characteristic is missing or out of range, or a wound or loss is impossible."""
        if any(not 0 <= self.maxima.get(name, -1) <= HIGHEST_SCORE for name in CHARACTERISTICS):
            raise ValueError(f"each of the six characteristics is from 0 to {HIGHEST_SCORE}")
        if any(self.maxima[track] < 1 for track in self.tracks):
            raise ValueError("the maximum of STR, DEX, END or Hits is at least 1")
        if any(track not in self.tracks or points > self.maxima[track] for track, points in self.wounds.items()):
            raise ValueError("a wound is more than there is to lose")
        if any(self.maxima[name] + points > HIGHEST_SCORE for name, points in self.lost.items()):
            raise ValueError(f"no maximum was ever above {HIGHEST_SCORE}")
        return self

    @property
    def is_beast(self) -> bool:
        """Whether the sheet takes wounds on Hits, and not on STR, DEX and END."""
        return HITS in self.maxima

    @property
    def tracks(self) -> tuple[WoundTrack, ...]:
        """The scores that damage comes off: Hits for a beast, else STR, DEX and END."""
        return (HITS,) if self.is_beast else PHYSICAL

    @property
    def incapacitated(self) -> bool:
        """Whether at least two of STR, DEX and END are at 0, or a beast's Hits are."""
        if not self.wounds:
            return False
        needed = 1 if self.is_beast else 2
        return len(self.wounds) >= needed and len(self.at_zero) >= needed

    @property
    def at_zero(self) -> list[WoundTrack]:
        """The scores that wounds have brought to 0."""
        wounds = self.wounds
        maxima = self.maxima
        return [track for track in self.tracks if wounds.get(track, 0) == maxima[track]]

    def score(self, track: WoundTrack) -> int:
        """Return a characteristic or Hits as wounds have left it."""
        return self.maxima[track] - self.wounds.get(track, 0)

    def set_score(self, track: WoundTrack, score: int) -> None:
        """Set what is left of a characteristic or of Hits, by recording the rest of its maximum as a wound."""
        wounds = self.wounds | {track: self.maxima[track] - score}
        self.wounds = {each: wounds[each] for each in self.tracks if wounds.get(each)}


class VehicleSheet(Chassis):
    """A vehicle in Hostile Intent: its figures, its weapons, and the hits on each system."""

    weapons: list[Mounted] = Field(default_factory=list, max_length=26)
    hits: dict[VehicleSystem, Annotated[int, Field(ge=0, le=1001)]] = Field(default_factory=dict)

    def taken(self, system: VehicleSystem) -> int:
        """Return the number of hits that a system has taken."""
        return self.hits.get(system, 0)

    def set_hits(self, system: VehicleSystem, hits: int) -> None:
        """Set the hits that a system has taken. At 0, its entry is removed."""
        self.hits = {each: count for each, count in (self.hits | {system: hits}).items() if count}

    @property
    def hull_left(self) -> int:
        return max(0, self.hull - self.taken("hull"))

    @property
    def armour_left(self) -> int:
        return max(0, self.armour - self.taken("armour"))

    @property
    def destroyed(self) -> bool:
        """Whether the vehicle has no Structure left."""
        return self.taken("structure") >= self.structure

    @property
    def exploded(self) -> bool:
        """Whether the vehicle has taken more Structure hits than it had Structure."""
        return self.taken("structure") > self.structure


Fighter = Combatant[Sheet]
Craft = Vehicle[VehicleSheet]
Scene = scene.Scene[Sheet, VehicleSheet, Catalogue]
Play = play.Play[Sheet, VehicleSheet, Catalogue]
Order = orders.Order[Sheet, VehicleSheet]
Plan = orders.Plan[Sheet, VehicleSheet, Catalogue]
Target = orders.Target[Sheet, VehicleSheet]
