"""A sheet's pools, limb by limb, and all that follows from what they have lost."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.engine import TO_THE_LETTER, row_for
from rules.text import HOUR
from .catalogue import LIMBS, BodyPart, Catalogue, HeadWound, Limb, Location, Penalty
from .sheet import MOST_LOST, Coma, Fighter, Loss, Scene, Sheet, Unconscious

PRONE = "prone"


class Points(NamedTuple):
    """The two pools of one part of the body."""

    hp: int
    sdc: int


class WoundPenalty(NamedTuple):
    """What wounds take off strikes and defences, and off skills in percent."""

    combat: int
    skills: int


class HeadStage(NamedTuple):
    """Where a head injury has got to."""

    penalty: Penalty
    at_half: bool
    seconds_left: int


def part_at(location: Location) -> BodyPart:
    """The part whose pools a hit on this location comes off. The head shares the Body's."""
    return "body" if location == "head" else location


@dataclass(slots=True)
class Body:
    """A sheet's wounds: the pools of each part, and the states and penalties that follow from them."""

    sheet: Sheet
    catalogue: Catalogue
    to_the_letter: bool = True

    @classmethod
    def of(cls, scene: Scene, who: Fighter) -> "Body":
        """View a combatant's sheet as a body, under the encounter's option of playing to the letter."""
        return cls(who.sheet, scene.catalogue, bool(scene.option(TO_THE_LETTER)))

    # Pools.

    def full(self, part: BodyPart = "body") -> Points:
        """Return a part's full HP and SDC. A limb's are a share of the Body's."""
        sheet, figures = self.sheet, self.catalogue.figures
        if part == "body":
            return Points(sheet.hp, sheet.sdc)
        percent = figures.arm_percent if part.endswith("arm") else figures.leg_percent
        return Points(max(1, sheet.hp * percent // 100), sheet.sdc and max(1, sheet.sdc * percent // 100))

    def left(self, part: BodyPart = "body") -> Points:
        """Return the HP and SDC that a part has left. The Body's HP may be below 0."""
        full, lost = self.full(part), self.sheet.lost.get(part)
        return Points(full.hp - lost.hp, full.sdc - lost.sdc) if lost else full

    def set_left(self, part: BodyPart, hp: int, sdc: int) -> None:
        """Set what is left of a part's pools. No pool passes its full figure, and only the Body's HP go below 0."""
        full = self.full(part)
        hp_lost = min(max(0, full.hp - hp), MOST_LOST if part == "body" else full.hp)
        sdc_lost = min(max(0, full.sdc - sdc), full.sdc)
        if hp_lost or sdc_lost:
            self.sheet.lost[part] = Loss(hp=hp_lost, sdc=sdc_lost)
        else:
            self.sheet.lost.pop(part, None)

    def lose(self, part: BodyPart, hp: int, sdc: int) -> None:
        """Take HP and SDC off a part, within its bounds. Negative amounts heal it."""
        left = self.left(part)
        self.set_left(part, left.hp - hp, left.sdc - sdc)

    def wear_down(self, part: BodyPart, points: int) -> None:
        """Take blunt damage off a part's SDC, and off its HP only what SDC cannot take."""
        self.lose(part, max(0, points - self.left(part).sdc), points)

    def pools(self, part: BodyPart = "body") -> str:
        """Write a part's pools: `Body HP 15/20 SDC 0/40`."""
        full, left = self.full(part), self.left(part)
        return f"{part.title()} HP {left.hp}/{full.hp} SDC {left.sdc}/{full.sdc}"

    # What the losses mean.

    @property
    def losses(self) -> list[float]:
        """The percentage of its HP that each hurt location has lost.

        With no hurt location, the list is `[0]`.
        """
        return [100 * lost.hp / self.full(part).hp for part, lost in self.sheet.lost.items()] or [0]

    @property
    def penalty(self) -> WoundPenalty:
        """The penalties of all hurt locations added up; with `to-the-letter` off, the worst location's alone."""
        if not self.sheet.lost:
            return WoundPenalty(0, 0)
        counted = self.losses if self.to_the_letter else [max(self.losses)]
        rows = [row_for(self.catalogue.figures.penalties, loss) for loss in counted]
        return WoundPenalty(sum(row.combat for row in rows), sum(row.skills for row in rows))

    @property
    def shock_line(self) -> int:
        """The Body HP at or below which the loss calls for a shock roll."""
        return self.sheet.hp * (100 - self.catalogue.figures.shock_at_percent) // 100

    @property
    def useless(self) -> list[Limb]:
        """The limbs that an injury has disabled, or that have no HP left."""
        disabled, hurt = self.sheet.disabled, self.sheet.lost
        if not (disabled or hurt):
            return []
        return [limb for limb in LIMBS if limb in disabled or (limb in hurt and self.left(limb).hp <= 0)]

    @property
    def has_useless_leg(self) -> bool:
        useless = self.useless
        return "left leg" in useless or "right leg" in useless

    @property
    def has_no_arms(self) -> bool:
        """Whether both arms are useless."""
        return {"left arm", "right arm"} <= set(self.useless)

    @property
    def head_wound(self) -> HeadWound | None:
        """The table's row for the head injury that was rolled, or None without one."""
        injury = self.sheet.head_injury
        return row_for(self.catalogue.figures.head_wounds, injury.roll) if injury else None

    @property
    def head_stage(self) -> HeadStage | None:
        """The present stage of any head injury, with its penalty and the time that it has left."""
        injury = self.sheet.head_injury
        if not (injury and (wound := self.head_wound)):
            return None
        hour = HOUR // 2 if injury.patched else HOUR
        if (left := wound.hours * hour - injury.seconds) > 0:
            return HeadStage(wound.penalty, False, left)
        left += wound.hours_at_half * hour
        return HeadStage(self.catalogue.tables.head_injury_at_half, True, left) if left > 0 else None

    @property
    def at_half_speed(self) -> bool:
        """Whether a limp or the present stage of a head injury halves speed."""
        stage = self.head_stage
        return self.sheet.limping or (stage is not None and not stage.at_half)

    @property
    def dies_in(self) -> int | None:
        """The seconds until a coma ends in death, or None if there is no coma."""
        return self.sheet.pe * HOUR - self.sheet.coma.seconds if self.sheet.coma else None

    @property
    def is_conscious(self) -> bool:
        return self.sheet.is_conscious

    @property
    def state(self) -> str:
        """One word for the whole: `unhurt`, `injured`, `unconscious`, `coma` or `dead`."""
        sheet = self.sheet
        if self.is_conscious:
            return "injured" if sheet.lost else "unhurt"
        if sheet.dead:
            return "dead"
        return "coma" if sheet.coma else "unconscious"

    def states(self, shown: BodyPart = "body") -> list[str]:
        """What follows the pools of the part `shown`: the other hurt limbs in brief, and the state of the whole."""
        useless, limbs = self.useless, []
        for limb in LIMBS:
            if limb in useless:
                limbs.append(f"{limb.title()} useless")
            elif limb != shown and limb in self.sheet.lost:
                left, full = self.left(limb), self.full(limb)
                pool = f"HP {left.hp}/{full.hp}" if left.hp < full.hp else f"SDC {left.sdc}/{full.sdc}"
                limbs.append(f"{limb.title()} {pool}")
        penalty = self.penalty.combat if self.is_conscious else 0
        bleeding = ["bleeding"] if self.sheet.bleeding else []
        return [*limbs, self.state, *bleeding, *([f"Penalty {penalty}"] if penalty else [])]

    # Changes of state.

    def knock_out(self, seconds: int) -> None:
        """Knock the combatant out for so long. One who is out already wakes at the later time.

        One who is dead, in a coma, or out with no set time is left alone.
        """
        sheet = self.sheet
        if self.is_conscious:
            sheet.unconscious = Unconscious(wakes_in=max(1, seconds))
        elif sheet.unconscious and sheet.unconscious.wakes_in:
            sheet.unconscious.wakes_in = max(sheet.unconscious.wakes_in, seconds)

    def fall_into_coma(self) -> None:
        """Put the combatant in a coma, by lowering the Body's HP to 0."""
        self.lose("body", max(0, self.left().hp), 0)
        self.take_stock()

    def wake(self) -> None:
        """End unconsciousness or a coma, raising the Body's HP to 1 if they are below that."""
        self.lose("body", min(0, self.left().hp - 1), 0)
        self.sheet.unconscious = self.sheet.coma = None

    def take_stock(self) -> None:
        """Bring the states up to date.

        Coma and death follow from the Body's HP, and a head injury ends with its time.
        """
        sheet, hp, dies_in = self.sheet, self.left().hp, self.dies_in
        if hp < -sheet.pe or (hp <= 0 and dies_in is not None and dies_in <= 0):
            sheet.dead = True
        sheet.coma = (sheet.coma or Coma()) if hp <= 0 and not sheet.dead else None
        if sheet.dead or sheet.coma:
            sheet.unconscious = None
        if sheet.dead:
            sheet.bleeding = None
        if sheet.dead or not self.head_stage:
            sheet.head_injury = None
