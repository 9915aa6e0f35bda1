"""The replies of `/odds`. Whatever a chart shows is in the text as well."""

from collections.abc import Iterator

from cogs.draw.charts import Bar
from cogs.draw.lines import markdown
from cogs.draw.message import File, Message
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting, size
from rules.engine.report import Line
from rules.odds.attack import AttackOdds, HitChance, Toll
from rules.odds.exact import decimal, percent
from rules.odds.forecast import MAX_ROUNDS, Fate, Forecast
from rules.odds.stopping import MARGIN
from rules.odds.summary import Summary
from rules.odds.tally import Estimate
from rules.text.names import counted

_ALT_TEXT = 1024
FEW_RUNS = 10  # Below this, a margin of error is wider than the figure is worth.
_MARGINS = "± is the 95% margin of error."


def roll_message(odds: Summary, chart: bytes | None) -> Message:
    """Draw the reply of `/odds roll`: any chance of success, the mean, the range, and any chart.

    It has a table of the totals if the summary lists them, and otherwise the spans of half and of nine in ten rolls.
    Small print says where exploding dice were cut off.
    """
    notation = clipped(odds.notation, 300)
    label = f" · {escaped(clipped(odds.label, 100))}" if odds.label else ""
    success = "" if odds.chance is None else f"Success {percent(odds.chance)}"
    mean = f"Mean {decimal(odds.mean)} · Range {_span(odds.span)}"
    rows = [f"📊 {bold(escaped(notation))}{label}", bold(success) if success else "", mean]
    if odds.outcomes:
        rows.append(_table(odds.outcomes))
    else:
        rows += [f"Half of all rolls: {_span(odds.half)}", f"Nine in ten: {_span(odds.most)}"]
    if odds.cutoffs:
        cutoffs = dict.fromkeys(f"{each.dice} after {counted(each.explosions, 'explosion')}" for each in odds.cutoffs)
        rows.append(f"-# Exploding dice are cut off: {escaped(clipped(', '.join(cutoffs), 200))} of one die.")
    alt = f"Column chart of the chance of each total of {notation}. {mean}. Nine in ten: {_span(odds.most)}. {success}"
    return Message("\n".join(filter(None, rows)), files=_image("odds.png", chart, alt))


def _table(outcomes: tuple[tuple[int, float], ...]) -> str:
    """Write a code block that lists each total, its chance, and the chance of that or more."""
    width = max(len("Total"), *(len(str(total)) for total, _ in outcomes))
    rows = [f"{'Total':>{width}}  Chance  Or more"]
    for place, (total, chance) in enumerate(outcomes):
        # Only the lowest total is certain, whatever the floats add up to.
        or_more = min(sum(later for _, later in outcomes[place:]), 1 - 1e-9) if place else 1
        rows.append(f"{total:>{width}}  {percent(chance):>6}  {percent(or_more):>7}")
    return "\n".join(["```", *rows, "```"])


def attack_message(answer: AttackOdds, *, defended: bool) -> Message:
    """Draw the reply of `/odds attack`: each chance to hit, each target's likely harm, and notes on the method.

    `defended` says that a hit may still be answered, in these rules.
    """
    rows = [row for chance in answer.chances for row in _chance_rows(chance)]
    rows += [row for toll in answer.tolls for row in _toll_rows(toll)]
    is_assumed = any(chance.is_assumed for chance in answer.chances)
    to_hit = "The chance to hit assumes an average defence" if is_assumed else "The chance to hit is exact"
    if answer.runs is None:
        harm = "The rest is worked out from the dice, misses included."
    else:
        harm = f"The rest is from {answer.runs:,} runs, misses included; {_MARGINS}"
    notes = [f"{to_hit}, and comes before the default defence." if defended else f"{to_hit}.", harm]
    if any(toll.concealed for toll in answer.tolls):
        notes.append("A foe whose figures you cannot see counts as average.")
    notes.append("Nothing was spent.")
    return _fitted(rows, notes, [])


def _chance_rows(chance: HitChance) -> Iterator[str]:
    """Yield the rows for one attacker and target: the chance to hit, its working, and what aiming would add."""
    hit = chance.prospect.chance
    proviso = ", if average" if chance.is_assumed else ""
    yield "🎯 " + bold(escaped(f"{chance.attacker} at {chance.target}: {percent(float(hit))} to hit{proviso}"))
    for label, working in chance.prospect.rolls:
        yield markdown(Line("roll", label, working))
    if chance.aimed is not None:
        gain = f"{float(chance.aimed - hit) * 100:+.1f}".replace("-", "−")
        yield escaped(f"Aiming first: {percent(float(chance.aimed))} ({gain} points)")


def _toll_rows(toll: Toll) -> Iterator[str]:
    """Yield the rows for one target: its name, the mean harm, and the chances of down and dead where they are known.

    The harm is given both before and after armour only if both are known and they differ.
    """
    yield bold(escaped(toll.target))
    if toll.raw is None:
        yield "Harm: none that is counted in points"
    elif toll.net and toll.net == toll.raw:
        yield f"Harm: {_mean(toll.net)}"
    else:
        yield f"Harm before armour: {_mean(toll.raw)}"
        if toll.net:
            yield f"Harm after armour: {_mean(toll.net)}"
    fates = [f"{what} {_chance(odds)}" for what, odds in (("Down", toll.down), ("Dead", toll.dead)) if odds]
    if fates:
        yield " · ".join(fates)


def going_on(asked: int | None) -> str:
    """Write the sentence that says a forecast is still running, and how far it will go.

    `asked` is the option `runs`.
    """
    goal = f"a margin of {MARGIN * 100:g} points" if asked is None else f"{asked:,}"
    return f"Going on to {goal}: the figures sharpen here."


def cut_short(finished: int, asked: int | None) -> str:
    """Write the sentence that says a forecast ran out of time after `finished` runs. `asked` is the option `runs`."""
    of_how_many = "" if asked is None else f" of the {asked:,}"
    return f"Only {finished:,}{of_how_many} finished in time, so the margins are wider."


def forecast_message(forecast: Forecast, status: str, chart: bytes | None) -> Message:
    """Draw the reply of `/odds fight`. `status` says why a forecast is not complete, and is otherwise empty.

    With fewer than `FEW_RUNS` runs it gives plain counts, and neither odds nor the chart.
    """
    runs = "1 run" if forecast.runs == 1 else f"{forecast.runs:,} runs"
    rows = ["🔮 " + bold(f"Forecast from {runs}")]
    if status:
        rows.append(status)
    if forecast.runs < FEW_RUNS:
        return _fitted([*rows, *_count_rows(forecast)], ["That is too few runs to tell the odds."], [])
    rows += [f"{bold(escaped(label))} {_chance(odds)}" for label, odds in _endings(forecast)]
    rounds = "Rounds from this one on" if forecast.under_way else "Rounds"
    rows.append(f"{rounds}: {_mean(forecast.rounds)}; nine in ten take {_span(forecast.usual_rounds)}")
    for side in forecast.wins:
        rows.append(bold(escaped(side)))
        rows += [_fate_row(fate) for fate in forecast.fates if fate.side == side]
    notes = [
        "Everybody fights as with /auto, and the hidden come out at once.",
        "" if forecast.under_way else "Each run rolls initiative, with last ties settled by lot.",
        f"A fight stops after {MAX_ROUNDS} rounds. Down includes dead; {_MARGINS}",
    ]
    bars = "; ".join(f"{bar.label} {percent(bar.chance)}" for bar in forecast_bars(forecast))
    return _fitted(rows, notes, _image("forecast.png", chart, f"Bar chart of the forecast. {bars}."))


def _count_rows(forecast: Forecast) -> list[str]:
    """Write a row for each ending, and for each combatant who ever went down, as plain counts such as `3 of 5`."""

    def count(odds: Estimate) -> str:
        return f"{round(odds.value * forecast.runs)} of {forecast.runs}"

    endings = [f"{bold(escaped(label))} {count(odds)}" for label, odds in _endings(forecast)]
    fates = [f"{escaped(fate.name)}: down in {count(fate.down)}" for fate in forecast.fates if fate.down.value]
    return [*endings, *fates]


def forecast_bars(forecast: Forecast) -> list[Bar]:
    """List the bars of a forecast's chart: each ending, and then each combatant's chance of going down."""
    fates = [fate for side in forecast.wins for fate in forecast.fates if fate.side == side]
    endings = [Bar(label, *odds, highlight=True) for label, odds in _endings(forecast)]
    return endings + [Bar(f"Down: {fate.name}", *fate.down) for fate in fates]


def _endings(forecast: Forecast) -> list[tuple[str, Estimate]]:
    """List a forecast's endings with their odds: each side's win, then any kind of draw that occurred."""
    draws = [("Nobody left standing", forecast.all_down), ("Stalemate", forecast.stalemate)]
    wins = [(f"Win for {side}", odds) for side, odds in forecast.wins.items()]
    return wins + [(label, odds) for label, odds in draws if odds.value]


def _fate_row(fate: Fate) -> str:
    """Write one combatant's chances of ending up down and dead."""
    return f"{escaped(fate.name)}: down {_chance(fate.down)} · dead {_chance(fate.dead)}"


def _fitted(rows: list[str], notes: list[str], files: list[File]) -> Message:
    """Make a message of rows, `files`, and the notes as small print, which always shows.

    If the rows do not all fit, the first are shown and the whole text is attached as `odds.md`.
    """
    small_print = "-# " + " ".join(filter(None, notes))
    more = "… The rest is in the file."
    whole = "\n".join([*rows, small_print])
    if size(whole) <= CONTENT:
        return Message(whole, files=files)
    # With room for the note that `Reply` adds if the file cannot be sent.
    shown = fitting(rows, CONTENT - size(small_print) - size(more) - 80)
    return Message("\n".join([*shown, more, small_print]), files=[*files, File("odds.md", whole.encode())])


def _image(name: str, chart: bytes | None, alt: str) -> list[File]:
    """Return the chart as a list of one attachment with its alt text, or an empty list if there is no chart."""
    return [File(name, chart, clipped(alt.strip(), _ALT_TEXT))] if chart else []


def _chance(odds: Estimate) -> str:
    """Write an estimated chance as a percentage, with its margin of error if it has one."""
    if not odds.margin:
        return percent(odds.value)
    # No-break spaces keep a margin with its figure when a phone wraps the line.
    return f"{percent(odds.value)}\u00a0±\u00a0{odds.margin * 100:.1f}"


def _mean(mean: Estimate) -> str:
    """Write an estimate as `Mean 3.5`, with its margin of error if it has one."""
    if not mean.margin:
        return f"Mean {decimal(mean.value)}"
    return f"Mean {decimal(mean.value)}\u00a0±\u00a0{decimal(mean.margin)}"


def _span(span: tuple[int, int]) -> str:
    """Write a range as `2 to 12`, or as one number if its ends are the same."""
    low, high = span
    return str(low) if low == high else f"{low} to {high}"
