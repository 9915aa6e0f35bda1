"""The private preview of a built fight."""

from collections import Counter

from discord import ButtonStyle

from cogs.draw.message import Control, File, Message, Press
from cogs.draw.odds import FEW_RUNS
from cogs.draw.text import bold, clipped, escaped
from rules.building.builder import Built
from rules.building.difficulty import DifficultyBand, figures, neighbour
from rules.text.names import listed

# The `detail` of each button under a preview.
USE = "use"
ANOTHER = "another"
HARDER = "harder"
EASIER = "easier"
SAVE = "save"
_LIKELIEST_TO_FALL = 6  # Of the party, in the preview.


def building_message(difficulty: str) -> Message:
    """Draw the notice that is shown while a fight is being built."""
    article = "an" if difficulty[0] in "aeiou" else "a"
    return Message(f"🔮 Building {article} {difficulty} fight, by playing it out against the party…")


def _title(built: Built, difficulty: str) -> str:
    """Write a title such as `Hard: pirates, Warehouse 4217`, or `Nearest to hard: ...` if the fight missed its band."""
    board = built.fight.map
    what = f"{built.title}, {board.name}" if board else built.title
    return f"{difficulty.capitalize()}: {what}" if built.fits else f"Nearest to {difficulty}: {what}"


def preview_message(built: Built, difficulty: str, replaced: list[str], press: Press, files: list[File]) -> Message:
    """Draw a built fight's foes and odds, with the buttons Use it, Another, Save as prep, Harder and Easier.

    It says so if the fight misses the difficulty. `replaced` names the pieces that using it would remove. Each button
    sends `press` with a detail of its own.
    """
    foes = Counter(foe.name for foe in reversed(built.fight.foes))
    lineup = listed([name if count == 1 else f"{name} × {count}" for name, count in foes.items()])
    wins, basis = _wins(built)
    rows = [f"⚔️ {bold(escaped(_title(built, difficulty)))}", escaped(lineup), bold(wins), _falls(built)]
    if not built.fits:
        rows.append(_shortfall(built, difficulty, figures().difficulties[difficulty]))
    if replaced:
        rows.append(f"Using it removes {escaped(listed(replaced, most=4))}.")
    notes = [basis]
    if built.fits and not built.is_finished:
        notes.append("Time ran out, so this is the best that I had found.")
    if built.fight.map:
        notes.append(f"Layout: {built.place}.")
    rows.append(f"-# {' '.join(notes)}")

    def button(detail: str, label: str, *, disabled: bool = False) -> Control:
        style = ButtonStyle.primary if detail == USE else ButtonStyle.secondary
        return press._replace(detail=detail).button(label, style, disabled=disabled)

    first = [button(USE, "Use it"), button(ANOTHER, "Another"), button(SAVE, "Save as prep")]
    second = [
        button(HARDER, "Harder", disabled=not neighbour(difficulty, 1)),
        button(EASIER, "Easier", disabled=not neighbour(difficulty, -1)),
    ]
    return Message("\n".join(clipped(row, 600) for row in rows), [first, second], files)


def _wins(built: Built) -> tuple[str, str]:
    """Write two sentences: how often the party wins, and small print on how many runs that rests on.

    With fewer than `FEW_RUNS` runs the wins are a count, such as `3 of 5`, and not a percentage.
    """
    if built.runs < FEW_RUNS:
        won = round(built.wins.value * built.runs)
        runs = "run" if built.runs == 1 else "runs"
        return f"The party won {won} of {built.runs} {runs}", "I played everybody. So few runs are only a hint."
    wins = f"The party wins {_percent(built.wins.value)}\u00a0±\u00a0{built.wins.margin * 100:.0f}"
    return wins, f"From {built.runs} runs, in which I played everybody; ± is the 95% margin."


def _falls(built: Built) -> str:
    """Say who is likeliest to fall in a built fight, with their chances, and how often anybody is hurt."""
    likeliest = [(name, chance) for name, chance in Counter(built.falls).most_common(_LIKELIEST_TO_FALL) if chance]
    hurt = f"Somebody is hurt in {_percent(built.hurt)} of fights."
    if not likeliest:
        return f"Nobody fell in any run. {hurt}"
    chances = " · ".join(f"{escaped(name)}\u00a0{_percent(chance)}" for name, chance in likeliest)
    return f"Chance to fall: {chances}. {hurt}"


def _shortfall(built: Built, difficulty: str, band: DifficultyBand) -> str:
    """Say what chance of winning the difficulty asks for, which way the fight misses it, and what to try."""
    wanted = f"{band.low * 100:.0f} to {_percent(band.high)}"
    if band.hurt:
        wanted += ", with somebody usually hurt"
    # A fight whose chance is in the band has missed by hurting too seldom.
    is_harder = built.wins.value < band.low and not band.holds(built.wins.value)
    way = "harder" if is_harder else "easier"
    if not built.is_finished:
        return f"Time ran out before I found a fit: {difficulty} is {wanted}, and this seems {way}. Try Another."
    return f"These foes came no nearer: {difficulty} is {wanted}, and this is {way}. Try other foes, or another place."


def _percent(chance: float) -> str:
    """Write a chance from 0 to 1 as a whole percentage."""
    return f"{chance * 100:.0f}%"
