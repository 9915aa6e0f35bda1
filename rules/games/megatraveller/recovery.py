"""What time does: waits run out, bruises fade, and rest heals."""

from collections.abc import Iterable

from rules.engine.catalogue import read_folder
from rules.engine.clock import Rest, Timekeeper
from rules.engine.state import NoVehicle
from rules.games.megatraveller import roundtime, states
from rules.games.megatraveller.catalogue import Catalogue
from rules.games.megatraveller.sheet import Fighter, Play, Scene, Sheet
from rules.text.names import counted


class Time(Timekeeper[Sheet, NoVehicle, Catalogue]):
    round_length = read_folder("megatraveller")["figures"]["round_seconds"]

    def events(self, scene: Scene, rest: Rest | None) -> Iterable[int]:
        """Nothing that time does here bears on anything else, so the clock need not stop."""
        return ()

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        for who in play.combatants:
            sheet, wounds = who.sheet, who.sheet.wounds
            sheet.setbacks = {task: max(0, wait - seconds) for task, wait in sheet.setbacks.items()}
            wounds.first_aid_in = max(0, wounds.first_aid_in - seconds)
            wounds.fade_in = max(0, wounds.fade_in - seconds)
            if not wounds.fade_in:
                _fade(play, who)

    def rested(self, play: Play, rest: Rest) -> None:
        for who in play.combatants:
            who.sheet.aim = who.sheet.hand = None
            roundtime.work(play, who, rest.seconds // play.catalogue.figures.short_action_seconds)
        for who in play.combatants:
            if not states.is_dead(play, who):
                _mend(play, who, rest.seconds)


def _fade(play: Play, who: Fighter) -> None:
    wounds = who.sheet.wounds
    hits, bruises = wounds.non_lethal, wounds.bruises
    wounds.non_lethal = wounds.bruises = 0
    if hits and not states.is_dead(play, who):
        play.show_vitals(who, f"shakes off {counted(hits, 'non-lethal hit')}")
    elif bruises and not states.is_dead(play, who):
        play.figures_of(who).note(f"{who.name}'s Bruises fade.")


def _mend(play: Play, who: Fighter, seconds: int) -> None:
    wounds, rulings = who.sheet.wounds, play.catalogue.tables.healing
    days, wounds.rested = divmod(wounds.rested + seconds, play.rules.time.day)
    if days:
        worth = days + (rulings.care_times - 1 if wounds.nursed else 0)
        healed, cuts = min(wounds.lethal, worth * rulings.hits_a_day), wounds.cuts
        wounds.lethal, wounds.cuts, wounds.nursed = wounds.lethal - healed, 0, False
        if healed:
            play.show_vitals(who, f"heals {counted(healed, 'hit')}")
        elif cuts:
            play.figures_of(who).note(f"{who.name}'s Cuts heal.")
    if not (wounds.lethal or wounds.cuts):
        wounds.rested, wounds.nursed = 0, False
