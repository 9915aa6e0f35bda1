"""What time does: bleeding, waking, comas, head injuries and healing."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator

from rules.engine.clock import Rest, Timekeeper
from rules.engine.state import NoVehicle
from rules.games.palladium import bleeding, economy, injuries
from rules.games.palladium.body import Body
from rules.games.palladium.catalogue import Catalogue
from rules.games.palladium.options import FIGURES
from rules.games.palladium.sheet import Fighter, Play, Scene, Sheet
from rules.games.palladium.wounds import difference
from rules.text.units import DAY


class Time(Timekeeper[Sheet, NoVehicle, Catalogue]):
    round_length = FIGURES["melee_seconds"]

    def events(self, scene: Scene, rest: Rest | None) -> Iterable[int]:
        """None: nobody's wounds bear on another's, so one combatant's events need not stop the clock for all."""
        return ()

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        # Merging runs the courses in order of time, which is the order of typed dice.
        deque(heapq.merge(*(_course(play, who, seconds) for who in play.combatants)), maxlen=0)

    def rested(self, play: Play, rest: Rest) -> None:
        for who in play.combatants:
            _heal(play, who, rest.seconds, in_hospital="hospital" in play.lasting(who) | rest.situation_of(who))


def _course(play: Play, who: Fighter, seconds: int) -> Iterator[int]:
    """Take one combatant through a span of time. It yields the time of each step, and takes the step on resuming."""
    body, passed = Body.of(play, who), 0
    points, state, head = body.left(), body.state, body.head_stage
    while passed < seconds and (deadlines := _deadlines(body)):
        step = min(seconds - passed, *deadlines)
        passed += step
        yield passed
        _step(play, who, step)
    if lost := difference(points, body.left()):
        _tell(play, who, f"bleeds {lost}", state)
    elif body.state != state:
        _tell(play, who, "dies in the coma" if who.sheet.dead else "wakes", state)
    now = body.head_stage
    if head and not who.sheet.dead and (not now or now.at_half != head.at_half):
        play.figures_of(who).note(f"{who.name}'s head injury {f'eases to {now.penalty.combat}' if now else 'heals'}.")


def _deadlines(body: Body) -> list[int]:
    sheet, stage = body.sheet, body.head_stage
    deadlines = (
        bleeding.next_turning_point(body, sheet.bleeding) if sheet.bleeding else None,
        sheet.unconscious.wakes_in if sheet.unconscious else None,
        body.dies_in,
        stage.seconds_left if stage else None,
    )
    return [max(1, seconds) for seconds in deadlines if seconds is not None and not sheet.dead]


def _step(play: Play, who: Fighter, seconds: int) -> None:
    sheet, body = who.sheet, Body.of(play, who)
    wound, above_shock = body.head_wound, body.left().hp > body.shock_line
    if sheet.head_injury and wound and not (wound.coma and sheet.coma):
        sheet.head_injury.seconds += seconds
    if sheet.coma:
        sheet.coma.seconds += seconds
    if sheet.unconscious and sheet.unconscious.wakes_in:
        sheet.unconscious.wakes_in -= seconds
        if sheet.unconscious.wakes_in <= 0:
            sheet.unconscious = None
            economy.lose_all_attacks(play, who)
    if sheet.bleeding:
        bleeding.bleed(body, sheet.bleeding, seconds)
    body.take_stock()
    if above_shock and body.left().hp <= body.shock_line:
        injuries.roll_shock(play, who)


def _tell(play: Play, who: Fighter, what: str, was: str) -> None:
    """Players hear of a referee's combatant only when there is a change for them to see."""
    if (was in ("unhurt", "injured")) != play.is_able(who):
        play.show_vitals(who, what)
    else:
        play.figures_of(who).tell("harm", f"{who.name} {what}: {', '.join(play.vitals_of(who))}")


def _heal(play: Play, who: Fighter, seconds: int, *, in_hospital: bool) -> None:
    """Rest ends neither bleeding nor a coma, so it can be reckoned once it is over."""
    sheet, body, rates = who.sheet, Body.of(play, who), play.catalogue.figures.healing
    if sheet.dead or sheet.coma or sheet.bleeding or not sheet.lost:
        return
    days, sheet.rested = divmod(sheet.rested + seconds, DAY)
    if not days:
        return
    sheet.hospital_days = sheet.hospital_days + days if in_hospital else 0
    good_days = min(days, max(0, sheet.hospital_days - rates.hospital_hp_from_day + 1))
    hp = good_days * rates.hospital_hp + (days - good_days) * rates.hp
    sdc = days * (rates.hospital_sdc if in_hospital else rates.sdc)
    for part in list(sheet.lost):
        body.lose(part, -hp, -sdc)
    if not sheet.lost:
        sheet.rested = sheet.hospital_days = 0
    play.show_vitals(who, f"heals up to {hp} HP and {sdc} SDC on each location" if sheet.lost else "heals fully")
