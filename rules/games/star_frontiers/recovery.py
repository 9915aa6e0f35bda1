"""What time does: fires burn, the stunned wake, the dead pass beyond revival, and rest heals."""

from collections.abc import Iterable

from rules.engine.clock import Rest, Timekeeper
from rules.games.star_frontiers import wounds
from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.sheet import MOST, Fighter, Play, Scene, Sheet, VehicleSheet, divide_up
from rules.text.names import counted
from rules.text.units import HOUR


class Time(Timekeeper[Sheet, VehicleSheet, Catalogue]):
    round_length = 6
    day = 20 * HOUR

    def events(self, scene: Scene, rest: Rest | None) -> Iterable[int]:
        """Only fire stops the clock. Everything else is counted down on the sheet, however long the step."""
        ablaze = _ablaze(scene)
        if any(_fires(scene, who, ablaze) for who in scene.combatants):
            yield (scene.clock // self.round_length + 1) * self.round_length

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        ablaze = _ablaze(play)
        for who in play.combatants:
            if not play.fight:
                who.sheet.stance = None
            _count_down(play, who, seconds)
            _near_the_end(play, who, seconds)
            if not play.clock % self.round_length:
                _burn(play, who, ablaze)

    def rested(self, play: Play, rest: Rest) -> None:
        for who in play.combatants:
            sheet = who.sheet
            resting = sheet.damage and not sheet.down and "active" not in rest.situation_of(who)
            if sheet.in_hospital or resting:
                days, sheet.rested = divmod(sheet.rested + rest.seconds, self.day)
                if days:
                    (_stay_in_hospital if sheet.in_hospital else _heal_naturally)(play, who, days)


def _count_down(play: Play, who: Fighter, seconds: int) -> None:
    sheet = who.sheet
    wakes, freed = 0 < sheet.unconscious <= seconds, 0 < sheet.tangled <= seconds
    sheet.unconscious, sheet.tangled = max(0, sheet.unconscious - seconds), max(0, sheet.tangled - seconds)
    sheet.treated = {name: wait - seconds for name, wait in sheet.treated.items() if wait > seconds}
    if wakes and not sheet.down:
        play.about(who).note(f"{who.name} wakes.")
    if freed:
        play.about(who).note(f"{who.name} is free of the threads.")


def _near_the_end(play: Play, who: Fighter, seconds: int) -> None:
    sheet = who.sheet
    left = wounds.time_left(sheet, play.catalogue)
    if left is None:
        return
    sheet.down_for += seconds
    if seconds > left:
        wounds.give_up(sheet)
        play.figures_of(who).tell("harm", f"{who.name} is dead, beyond revival")
    elif sheet.preserved is not None:
        sheet.preserved -= seconds


def _ablaze(scene: Scene) -> set[int]:
    return {vehicle.id for vehicle in scene.vehicles if vehicle.sheet.burning}


def _fires(scene: Scene, who: Fighter, ablaze: set[int]) -> list[str]:
    """The dice of their own fire, and of their vehicle's."""
    if who.sheet.beyond_revival:
        return []
    own = [scene.catalogue.tables.combat.fire_damage] if who.sheet.burning else []
    return own + ([scene.catalogue.figures.vehicles.fire] if who.vehicle in ablaze else [])


def _burn(play: Play, who: Fighter, ablaze: set[int]) -> None:
    fires = _fires(play, who, ablaze)
    who.sheet.burning = max(0, who.sheet.burning - 1)
    for dice in fires:
        thrown = play.dice.roll(dice)
        play.about(who).roll(f"Fire on {who.name}", thrown)
        wounds.hurt(play, who, max(0, thrown.total), "burn")


def _heal_naturally(play: Play, who: Fighter, days: int) -> None:
    healed = wounds.heal(who.sheet, days * play.catalogue.figures.medicine.rest_heals, play.catalogue)
    play.show_vitals(who, f"recovers {healed}")


def _stay_in_hospital(play: Play, who: Fighter, days: int) -> None:
    """The first day ends incapacity, so even one whose STA is full stays for that."""
    sheet, figures = who.sheet, play.catalogue.figures.medicine
    days = min(days, max(1, divide_up(sheet.damage, figures.hospital_heals)))
    sheet.incapacitated = False
    healed = wounds.heal(sheet, days * figures.hospital_heals, play.catalogue)
    cost = healed * figures.credits_a_point + days * figures.credits_a_day
    sheet.bill = min(sheet.bill + cost, MOST)
    play.show_vitals(who, f"recovers {healed} in {counted(days, 'day')} of hospital, for {cost} Cr")
