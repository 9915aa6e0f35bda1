"""The task to hit with a gun or a thrown weapon."""

from collections.abc import Sequence

from rules.engine.report import Modifier
from rules.games.megatraveller import blows, skills, states, tasks
from rules.games.megatraveller.arms import Arm
from rules.games.megatraveller.blows import Blow
from rules.games.megatraveller.catalogue import Band, Level
from rules.games.megatraveller.gear import BANDS, Weapon
from rules.games.megatraveller.sheet import Fighter, Order, Play
from rules.text.refusal import Refusal
from rules.text.units import show_metres


def shot(play: Play, order: Order, arm: Arm, target: Fighter, label: str, hand_dms: Sequence[Modifier] = ()) -> Blow:
    sheet, catalogue, weapon = order.actor.sheet, play.catalogue, arm.weapon
    band, bearing = band_to(play, order, arm, target), states.bearing(play, target, order.situation)
    column = _column(play, band, bearing)
    skill = skills.with_weapon(sheet, catalogue, weapon) if weapon.is_gun else None
    strength = [] if weapon.is_gun else [skills.score_dm(sheet, catalogue, "STR")]
    dms = [
        *strength,
        skills.score_dm(sheet, catalogue, "DEX"),
        *hand_dms,
        *blows.shared_dms(play, order, bearing, band),
    ]
    shifts = [*_target_shifts(play, weapon, bearing, column), *blows.shared_shifts(play, order)]
    check = tasks.task(play, order.actor, label, _level(play, order, weapon, column), dms, skill, shifts)
    halvings = band.past_short // weapon.attenuation if weapon.attenuation else 0
    execution = blows.is_execution(order, weapon, bearing, band)
    return Blow(target, check, weapon, skill, weapon.pen // 2**halvings, execution=execution)


def band_to(play: Play, order: Order, arm: Arm, target: Fighter) -> Band:
    metres, weapon = play.space.range_to(order, target), arm.weapon
    within = play.catalogue.figures.bands[: BANDS.index(weapon.last_band) + 1]
    reach = [band for band in within if _row(weapon) in band.levels]
    if metres > reach[-1].metres:
        raise Refusal(
            f"At {show_metres(metres)}, {target.name} is out of range: the {arm.name} reaches to {reach[-1].name}, "
            f"{show_metres(reach[-1].metres)}. Give a shorter range, or name another weapon."
        )
    return next(band for band in reach if metres <= band.metres)


def _row(weapon: Weapon) -> str:
    return weapon.kind if weapon.is_gun else "thrown"


def _column(play: Play, band: Band, bearing: states.Bearing) -> Band:
    """Point-blank is hard because the target knocks the weapon aside, so it is Close against one who does not."""
    return play.catalogue.figures.band("Close") if band.name == "Point-blank" and bearing.passive else band


def _level(play: Play, order: Order, weapon: Weapon, column: Band) -> Level:
    steady = weapon.gyro or "braced" in play.lasting(order.actor) | order.situation
    if weapon.kind == "rifle" and column.name == "Medium" and steady:
        return play.catalogue.figures.shooting.steady_rifle
    return column.levels[_row(weapon)]


def _target_shifts(play: Play, weapon: Weapon, bearing: states.Bearing, column: Band) -> list[Modifier]:
    shifts, words = play.catalogue.figures.shooting.shifts, bearing.words
    held = [word for word in ("cover", "dark", words.last_of(("tiny", "large"))) if word and word in words]
    sitting = weapon.is_gun and column.name == "Close" and bearing.immobile
    return [*(Modifier(word, shifts[word]) for word in held), Modifier("immobile", tasks.EASIER if sitting else 0)]


def aim_dm(play: Play, who: Fighter, target: Fighter) -> Modifier:
    aim = who.sheet.aim
    return Modifier("aim", aim.times * play.catalogue.tables.shooting.aim_dm if aim and aim.target == target.id else 0)


def tell_range(play: Play, order: Order, arm: Arm, target: Fighter, manner: str = "") -> None:
    band, bearing = band_to(play, order, arm, target), states.bearing(play, target, order.situation)
    column, metres = _column(play, band, bearing), show_metres(play.space.range_to(order, target))
    taken = "" if column is band else f", taken as {column.name}"
    play.about(order.actor, target).note(f"{arm.name}{manner} at {metres} ({band.name}{taken}).")


def advice(play: Play, order: Order, arm: Arm, blow: Blow) -> list[str]:
    """For somebody who fires a rifle at an active foe within arm's reach."""
    column = _column(play, band_to(play, order, arm, blow.target), states.bearing(play, blow.target, order.situation))
    if arm.weapon.kind != "rifle" or column.name != "Point-blank":
        return []
    notes = ["A rifle is clumsy this near. Try the situation butt stroke, or /act shove."]
    if blow.skill and blow.skill.dm.value <= play.catalogue.figures.shooting.poor_training:
        notes.append("With so little training, firing anyway is in character: the referee may reward it.")
    return notes
