"""The injury tables, and shock."""

from rules.engine import effects
from rules.engine.checks import Check
from rules.games.palladium import economy
from rules.games.palladium.body import Body, part_at
from rules.games.palladium.catalogue import Consequence, Injury, Location, Tables, row_for
from rules.games.palladium.modifiers import PRONE
from rules.games.palladium.sheet import UNARMED, Bleeding, Fighter, HeadInjury, Play
from rules.text.names import listed
from rules.text.units import HOUR, MINUTE, show_span

_VERDICTS: dict[Consequence, str] = {
    "attack": "loses an attack",
    "all attacks": "loses all attacks left",
    "prone": "prone",
    "out": "knocked out",
    "shock": "shock roll",
    "drops": "drops a weapon",
    "useless": "useless",
    "half speed": "half speed",
}


def roll_injury(play: Play, who: Fighter, location: Location, *, wounded: bool) -> bool:
    """True if the result calls for a shock roll."""
    if location == "head" and wounded:
        _wound_head(play, who)
        return False
    thrown = play.dice.roll("1d100")
    results = row_for(_table(play.catalogue.tables, location, wounded), thrown.total).effects
    verdict = ", ".join(_VERDICTS[result] for result in results) or "no effect"
    # Which table was used tells whether the armour held.
    play.figures_of(who).roll(f"Injury ({'wounded' if wounded else 'not wounded'})", thrown, verdict=verdict)
    seen = [sight for result in results if (sight := _suffer(play, who, location, result))]
    if seen and play.is_able(who):
        play.instead_of_figures(who).note(f"{who.name} {listed(seen)}.")
    return "shock" in results


def _table(tables: Tables, location: Location, wounded: bool) -> list[Injury]:
    if not wounded:
        return tables.head_not_wounded if location == "head" else tables.not_wounded
    if location == "body":
        return tables.body_wounded
    return tables.arm_wounded if location.endswith("arm") else tables.leg_wounded


def _suffer(play: Play, who: Fighter, location: Location, result: Consequence) -> str | None:
    """Apply one result, and return what an onlooker sees of it."""
    sheet, part = who.sheet, part_at(location)
    if result in ("attack", "all attacks") and play.fight:
        (economy.lose_attack if result == "attack" else economy.lose_all_attacks)(play, who)
        return _VERDICTS[result]
    if result == "prone":
        effects.put(who, PRONE)
        return "falls prone"
    if result == "drops":
        _drop_weapon(play, who)
    elif result == "out":
        _knock_out(play, who, play.catalogue.tables.knocked_out_minutes, MINUTE)
    elif result == "half speed":
        sheet.limping = True
    elif result == "useless" and part != "body" and part not in sheet.disabled:
        sheet.disabled.append(part)
    return None


def _drop_weapon(play: Play, who: Fighter) -> None:
    held = who.sheet.weapon(play.default_weapon(who), play.catalogue)
    thrown_away = held.weapon.kind == "explosive" and not held.left
    if not (held.name in UNARMED or held.dropped or thrown_away):
        held.dropped = True
        play.about(who).note(f"{who.name} drops the {held.name}.")


def _wound_head(play: Play, who: Fighter) -> None:
    sheet, body, say = who.sheet, Body.of(play, who), play.figures_of(who)
    thrown = play.dice.roll("1d100")
    wound, old = row_for(play.catalogue.figures.head_wounds, thrown.total), body.head_wound
    say.roll("Injury (head wound)", thrown, verdict=wound.name)
    if old is None or wound.up_to >= old.up_to:
        sheet.head_injury = HeadInjury(roll=thrown.total)
        span = show_span(wound.hours * HOUR) + (" from waking" if wound.coma else "")
        say.note(f"Head injury {wound.penalty.combat} and half speed, for {span}.")
    if wound.out_minutes:
        _knock_out(play, who, wound.out_minutes, MINUTE)
    if wound.out_hours:
        _knock_out(play, who, wound.out_hours, HOUR)
    if wound.bleeds_fast:
        sheet.bleeding = sheet.bleeding or Bleeding()
        sheet.bleeding.fast = True
    if wound.coma:
        body.fall_into_coma()


def _knock_out(play: Play, who: Fighter, dice: str, unit: int) -> None:
    thrown = play.dice.roll(dice)
    play.figures_of(who).roll("Hours out" if unit == HOUR else "Minutes out", thrown)
    Body.of(play, who).knock_out(thrown.total * unit)


def roll_shock(play: Play, who: Fighter) -> None:
    """Only the conscious roll, and they must roll strictly under the figure."""
    if not play.is_able(who):
        return
    figure = (who.sheet.pe + who.sheet.me) // 2
    outcome = Check(f"{who.name}'s shock (under {figure})", "1d20", figure - 1, under=True).roll(play.dice)
    play.figures_of(who).check(outcome, "stays conscious" if outcome.success else "passes out")
    if not outcome.success:
        _knock_out(play, who, play.catalogue.figures.shock_minutes, MINUTE)
