"""A character's HP and SDC, limb by limb, and the states and penalties that follow from what is lost."""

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
    """The present stage of a head injury: its penalty, whether that has eased to half, and the stage's time left."""

    penalty: Penalty
    at_half: bool
    seconds_left: int


def part_at(location: Location) -> BodyPart:
    """Return the body part whose pools a hit on this location comes off. The head shares the Body's."""
    return "body" if location == "head" else location


@dataclass(slots=True)
class Body:
    """A view of a sheet that reads and changes its wounds: each part's pools, and the states that follow from them.

    `to_the_letter` is the encounter's option to follow the article, and not our milder house rulings.
    """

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
        sheet = self.sheet
        if part == "body":
            return Points(sheet.hp, sheet.sdc)
        figures = self.catalogue.figures
        percent = figures.arm_percent if part.endswith("arm") else figures.leg_percent
        hp = max(1, sheet.hp * percent // 100)
        sdc = max(1, sheet.sdc * percent // 100) if sheet.sdc else 0
        return Points(hp, sdc)

    def left(self, part: BodyPart = "body") -> Points:
        """Return the HP and SDC that a part has left. The Body's HP may be below 0."""
        full = self.full(part)
        lost = self.sheet.lost.get(part)
        return Points(full.hp - lost.hp, full.sdc - lost.sdc) if lost else full

    def set_left(self, part: BodyPart, hp: int, sdc: int) -> None:
        """Set what is left of a part's pools, within its bounds."""
        full = self.full(part)
        self._set_lost(part, full.hp - hp, full.sdc - sdc)

    def lose(self, part: BodyPart, hp: int, sdc: int) -> None:
        """Take HP and SDC off a part, within its bounds. Negative amounts heal it."""
        if lost := self.sheet.lost.get(part):
            self._set_lost(part, lost.hp + hp, lost.sdc + sdc)
        else:
            self._set_lost(part, hp, sdc)

    def _set_lost(self, part: BodyPart, hp: int, sdc: int) -> None:
        """Record what a part has lost in all. No pool passes its full figure, and only the Body's HP go below 0."""
        full = self.full(part)
        hp_lost = min(max(0, hp), MOST_LOST if part == "body" else full.hp)
        sdc_lost = min(max(0, sdc), full.sdc)
        if hp_lost or sdc_lost:
            self.sheet.lost[part] = Loss(hp=hp_lost, sdc=sdc_lost)
        else:
            self.sheet.lost.pop(part, None)

    def wear_down(self, part: BodyPart, points: int) -> None:
        """Take blunt damage off a part's SDC, and off its HP only what SDC cannot take."""
        self.lose(part, max(0, points - self.left(part).sdc), points)

    def pools(self, part: BodyPart = "body") -> str:
        """Write a part's pools: `Body HP 15/20 SDC 0/40`."""
        full = self.full(part)
        left = self.left(part)
        return f"{part.title()} HP {left.hp}/{full.hp} SDC {left.sdc}/{full.sdc}"

    # What the losses mean.

    @property
    def losses(self) -> list[float]:
        """The percentage of its HP that each hurt part has lost, which is 0 if only SDC went. `[0]` if none is hurt."""
        return [100 * lost.hp / self.full(part).hp for part, lost in self.sheet.lost.items()] or [0]

    @property
    def penalty(self) -> WoundPenalty:
        """The penalties of all hurt locations added up; with `to-the-letter` off, the worst location's alone."""
        if not self.sheet.lost:
            return WoundPenalty(0, 0)
        counted = self.losses if self.to_the_letter else [max(self.losses)]
        combat = skills = 0
        for loss in counted:
            row = row_for(self.catalogue.figures.penalties, loss)
            combat += row.combat
            skills += row.skills
        return WoundPenalty(combat, skills)

    @property
    def shock_line(self) -> int:
        """The Body HP at or below which the loss calls for a shock roll."""
        return self.sheet.hp * (100 - self.catalogue.figures.shock_at_percent) // 100

    @property
    def useless(self) -> list[Limb]:
        """The limbs that an injury has disabled, or that have no HP left."""
        disabled = self.sheet.disabled
        hurt = self.sheet.lost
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
        """List the words that follow a part's pools in a status line: `["Left Arm HP 4/10", "injured", "Penalty -2"]`.

        They are the hurt or useless limbs, the overall state, any bleeding and, for the conscious, any wound penalty.
        The pools of the part `shown` are not repeated.
        """
        useless = self.useless
        states = []
        for limb in LIMBS:
            if limb in useless:
                states.append(f"{limb.title()} useless")
            elif limb != shown and limb in self.sheet.lost:
                left = self.left(limb)
                full = self.full(limb)
                pool = f"HP {left.hp}/{full.hp}" if left.hp < full.hp else f"SDC {left.sdc}/{full.sdc}"
                states.append(f"{limb.title()} {pool}")
        states.append(self.state)
        if self.sheet.bleeding:
            states.append("bleeding")
        if self.is_conscious and (penalty := self.penalty.combat):
            states.append(f"Penalty {penalty}")
        return states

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
        """Put the combatant in a coma, by lowering the Body's HP to 0 if they are above that. The dead stay dead."""
        self.lose("body", max(0, self.left().hp), 0)
        self.update_states()

    def wake(self) -> None:
        """End unconsciousness or a coma, raising the Body's HP to 1 if they are below that."""
        self.lose("body", min(0, self.left().hp - 1), 0)
        self.sheet.unconscious = self.sheet.coma = None

    def update_states(self) -> None:
        """Update the sheet's coma, death and head injury, after its HP have changed or time has passed.

        At 0 Body HP or less there is a coma, which replaces unconsciousness; above 0 it ends. Death comes below minus
        PE, or when the coma's hours run out, and ends any coma, unconsciousness, bleeding and head injury. Death is
        never undone here. A head injury whose time is up is removed.
        """
        sheet = self.sheet
        hp = self.left().hp
        dies_in = self.dies_in
        coma_has_run_out = dies_in is not None and dies_in <= 0
        if hp < -sheet.pe or (hp <= 0 and coma_has_run_out):
            sheet.dead = True
        if hp > 0 or sheet.dead:
            sheet.coma = None
        elif sheet.coma is None:
            sheet.coma = Coma()
        if sheet.dead or sheet.coma:
            sheet.unconscious = None
        if sheet.dead:
            sheet.bleeding = None
        if sheet.head_injury and (sheet.dead or not self.head_stage):
            sheet.head_injury = None
