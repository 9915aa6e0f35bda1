"""Daily nursing through a `/rest`: the ruleset's own treatment, given each morning."""

from dataclasses import replace
from random import Random

from rules.engine.clock import Rest, pass_time
from rules.engine.orders import Order, Target
from rules.engine.plans import try_plan
from rules.engine.play import AnyPlay, Play
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import PARTY, AnyCombatant
from rules.engine.throws import Dice
from rules.engine.words import words_for
from rules.text import limits
from rules.text.names import counted, listed
from rules.text.refusal import Refusal

_PATIENTS_TRIED = 4  # To see who could nurse, each is tried on this many of the hurt at most.


def able_nurses(scene: AnyScene) -> list[AnyCombatant]:
    """List the party's visible members who could now nurse one of its hurt, of whom only the first few are tried.

    It is empty in a game with no daily nursing.
    """
    if scene.rules.time.nursing is None:
        return []
    treatment = scene.rules.actions_of("heal")[scene.rules.time.nursing]
    party = [who for who in scene.in_the_open if who.side == PARTY]
    hurt = _hurt(scene, party)[:_PATIENTS_TRIED]
    nurses = []
    for nurse in party:
        orders = (Order(treatment, nurse, Viewer(referee=True), [Target(patient)]) for patient in hurt)
        if any(try_plan(scene, order) for order in orders):
            nurses.append(nurse)
    return nurses


def warning_of_neglect(scene: AnyScene, viewer: Viewer, patients: list[AnyCombatant]) -> str:
    """Write who of the patients would worsen with no nursing: `Without care, Doc worsens by 3 a day`.

    Only those whose figures the viewer may read are named. It is empty if there are none.
    """
    known = [who for who in patients if scene.sees(viewer, who) and scene.reads_figures(viewer, who)]
    losses = {who.name: scene.rules.time.daily_loss(scene, who) for who in known}
    fates = [f"{name} worsens by {loss} a day" for name, loss in losses.items() if loss]
    return f"Without care, {listed(fates, most=3)}" if fates else ""


def _hurt(scene: AnyScene, patients: list[AnyCombatant]) -> list[AnyCombatant]:
    """Keep the patients who are injured or down, and not the unhurt or the dead."""
    return [who for who in patients if scene.health(who) in (Health.INJURED, Health.DOWN)]


def _other_ways(scene: AnyScene, warning: str) -> str:
    """Write what to do when no named nurse can help. Given a `warning` of neglect, it advises no plain rest."""
    if not warning:
        return "Name another nurse, or leave care out."
    advice = f"{warning}. Name another nurse, or try /heal first."
    return advice if scene.encounter.adventure else f"{advice} A doctor can join their side by /encounter add."


class Ward:
    """A rest with nursing: the nurses, and the patients whom they look after while those are hurt."""

    def __init__(self, play: AnyPlay, nurses: list[AnyCombatant], patients: list[AnyCombatant]) -> None:
        """Set up the nursing of these patients by these nurses. Refuses in a game that has no daily nursing."""
        if (treatment := play.rules.time.nursing) is None:
            words = list(words_for(play.catalogue.words, "rest"))
            advice = f" For a rest, the situation takes {listed(words, 'or')}." if words else ""
            raise Refusal(f"{play.rules.title} has no daily nursing, so leave care out.{advice}")
        self.play = play
        self.nurses = nurses
        self.patients = patients
        self.treatment = play.rules.actions_of("heal")[treatment]
        # The treatment's own report is not told, day after day. Its dice only say how many minutes it took.
        self.backstage = Play(play, play.caller, Dice(Random(0)))
        self.days: dict[tuple[int, int], int] = {}  # By the ids of nurse and patient.
        # Why a nurse could not help. The latest reason is kept, since one who is out cold at first may wake.
        self.obstacle: Refusal | None = None
        self.visits = 0

    def rest(self, rest: Rest) -> None:
        """Move the clock through the rest a day at a time, nursing each hurt patient, and say who nursed whom.

        The game's usual healing goes on too. Once nobody is hurt, the remainder passes at once. Refuses if nursing was
        needed and none could be given, or if it takes too many visits.
        """
        play = self.play
        left = rest.seconds
        warning = warning_of_neglect(play, play.caller, self.patients)  # Before the rest has changed them.
        top = len(self.play.report.lines)
        while left:
            hurt = _hurt(play, self.patients)
            for patient in hurt:
                self._visit(patient)
            stretch = replace(rest, seconds=min(left, play.rules.time.day) if hurt else left)
            pass_time(play, stretch.seconds, stretch)
            play.rules.time.rested(play, stretch)
            left -= stretch.seconds
        if self.obstacle and not self.days:
            raise Refusal(f"{self.obstacle} {_other_ways(play, warning)}")
        # Who nursed whom is known only at the end, and is told first.
        healing = play.report.lines[top:]
        del play.report.lines[top:]
        self._tell()
        play.report.lines += healing

    def _visit(self, patient: AnyCombatant) -> None:
        """Give a patient one day's nursing, from the first nurse who can, and count it in `days`.

        The clock does not move. They nurse themself only if no other can. A nurse's refusal is kept in `obstacle`, and
        not raised. Refuses only past the limit of visits.
        """
        play = self.play
        for nurse in sorted(self.nurses, key=lambda who: who is patient):
            self.visits += 1
            if self.visits > limits.NURSING_VISITS:
                raise Refusal(f"That is over {limits.NURSING_VISITS:,} days of nursing in all. Rest for less time.")
            try:
                if reason := play.rules.vitals.unable(play, nurse):
                    raise Refusal(f"{nurse.name} is {reason}, and cannot nurse anybody.")
                planned = self.treatment.plan(play, Order(self.treatment, nurse, play.caller, [Target(patient)]))
            except Refusal as refusal:
                self.obstacle = refusal
                continue
            planned.resolve(self.backstage)
            self.days[nurse.id, patient.id] = self.days.get((nurse.id, patient.id), 0) + 1
            return

    def _tell(self) -> None:
        """Say who nursed whom for how long, or tell the referees that nobody needed nursing.

        Only those who may read the figures of both hear of a nursing, since it tells how badly the patient was hurt.
        """
        play = self.play
        for nurse in self.nurses:
            for patient in self.patients:
                if days := self.days.get((nurse.id, patient.id)):
                    whom = "themself" if patient is nurse else patient.name
                    play.figures_of(patient, nurse).note(f"{nurse.name} nurses {whom} for {counted(days, 'day')}.")
        if not self.days:
            play.to_referees().note("Nobody needed nursing. To nurse those of another side, name them in who.")
