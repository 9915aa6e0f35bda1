"""The brief form of a report: one line for each turn of a foe that the bot played, and then the wounds."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from cogs.draw.lines import ICONS, markdown
from cogs.draw.text import bold, escaped
from rules.engine.report import Deed, Line, Tone, Wound

_LOUDEST_FIRST: tuple[Tone, ...] = ("hit", "guard", "miss", "care", "success", "failure", "time")


def has_deeds(lines: list[Line]) -> bool:
    """Whether any of the lines is from the turn of a foe that the bot played, which the brief form folds to one row."""
    return any(line.deed for line in lines)


def brief_rows(lines: list[Line], names: Mapping[int, str]) -> list[str]:
    """Write report lines as rows of Markdown, with each turn of a foe that the bot played folded into one row.

    Details are left out, and flags come last. Each victim's wounds are summed in a row, which comes before a new
    round, any other headline of time, or the end of a player's effect. All the lines must be for the same reader.
    `names` maps the foes' ids to their names.
    """
    rows: list[str | _FoesTurn] = []
    turns: dict[tuple[int, int], _FoesTurn] = {}
    wounds = _WoundTotals()
    for line in sorted(lines, key=lambda line: line.kind == "flag"):
        if deed := line.deed:
            key = (deed.actor, deed.round)
            if key not in turns:
                rows.append(turns.setdefault(key, _FoesTurn(names.get(deed.actor, ""))))
            turns[key].add(line, deed)
            wounds.add(deed)
        elif not line.is_detail:
            if line.kind == "flag" or line.tone == "time" or (line.kind == "note" and line.subject is not None):
                rows += wounds.take_rows()
            elif line.kind == "harm" and line.subject is not None:
                rows += wounds.take_rows(line.subject)  # This line has newer figures, so it must come last.
            rows.append(markdown(line))
    rows += wounds.take_rows()
    return [row if isinstance(row, str) else row.markdown() for row in rows]


@dataclass(slots=True)
class _FoesTurn:
    """All that one foe did in a round."""

    name: str  # The foe's. It is empty if that is not known.
    headlines: list[tuple[Line, Deed]] = field(default_factory=list)

    def add(self, headline: Line, deed: Deed) -> None:
        """Add a deed, with the headline that tells of it, to this turn."""
        self.headlines.append((headline, deed))

    def markdown(self) -> str:
        """Write the turn as one row: `💥 Pirate 3 hits Doc · **5 damage** · Autopistol · moved to K3`.

        Repeated headlines are counted, as in `×2`. Only the last move is told, unless the foe did nothing but move.
        """
        deeds = [deed for _, deed in self.headlines]
        outcomes = [line for line, deed in self.headlines if not deed.is_move]
        moves = [deed.move for deed in deeds if deed.move]
        last_move = moves[-1] if outcomes and moves else ""
        if not outcomes:  # The foe only moved, which the headlines themselves tell.
            outcomes = [line for line, _ in self.headlines]
        counts = Counter(line.text for line in outcomes)
        told = self._joined([text if count == 1 else f"{text} ×{count}" for text, count in counts.items()])
        # A weapon is not named twice, and a spell's or a breath's headline names it already.
        weapons = dict.fromkeys(deed.weapon for deed in deeds if deed.weapon and not _names(told, deed.weapon))
        parts = [escaped(told), _damage(deeds), escaped(", ".join(weapons)), escaped(last_move)]
        tones = {line.tone for line in outcomes}
        icon = next((ICONS[tone] for tone in _LOUDEST_FIRST if tone in tones), "▫️ ")
        return icon + " · ".join(filter(None, parts))

    def _joined(self, headlines: list[str]) -> str:
        """Join headlines with semicolons, naming the foe only once in a run of its own: `Thug hits Doc; reloads`."""
        clauses = []
        follows_own = False
        for headline in headlines:
            rest = headline.removeprefix(f"{self.name} ")
            is_own = rest != headline and rest[:1].islower()  # `Thug 2 ...` is not about Thug.
            clauses.append(rest if is_own and follows_own else headline)
            follows_own = is_own
        return "; ".join(clauses)


def _names(text: str, name: str) -> bool:
    """Whether the text holds the name as whole words, so that `Spearman` does not name a `Spear`."""
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _damage(deeds: list[Deed]) -> str:
    """Write the damage that the deeds did, in bold: `5 damage` if only the target was hit, or `5 to Doc, 2 to Mara`.

    It is a plain `no harm` if the points come to 0, and empty if there are no wounds whose points may be told.
    """
    points = Counter[str]()
    wounds = [wound for deed in deeds for wound in deed.wounds]
    for wound in wounds:
        if wound.points is not None:
            points[wound.name] += wound.points
    if not points:
        return ""
    if not points.total():
        return "no harm"
    if len({wound.victim for wound in wounds}) == 1 and wounds[0].is_target:
        return bold(f"{points.total()} damage")
    return bold(", ".join(f"{amount} to {escaped(name)}" for name, amount in points.items() if amount))


class _WoundTotals:
    """Each victim's wounds so far, summed, with their latest state."""

    def __init__(self) -> None:
        self._by_victim: dict[int, Wound] = {}

    def add(self, deed: Deed) -> None:
        """Add a deed's wounds, keeping for each victim the latest state and, where points are shown, their sum."""
        for wound in deed.wounds:
            earlier = self._by_victim.get(wound.victim)
            points = wound.points
            if earlier and earlier.points and points is not None:
                points += earlier.points
            self._by_victim[wound.victim] = replace(wound, points=points)

    def take_rows(self, victim: int | None = None) -> list[str]:
        """Remove one victim's total, or with None everybody's, and return a row of Markdown for each that is removed.

        One who took no harm gets no row.
        """
        taken = [self._by_victim.pop(each) for each in list(self._by_victim) if victim in (None, each)]
        return [_wound_row(wound) for wound in taken if wound.points != 0]


def _wound_row(wound: Wound) -> str:
    """Write a wound as a bold row: the victim, the points taken if they are shown, and the state that results."""
    if wound.points is None:
        return "🩸 " + bold(escaped(f"{wound.name} is {wound.state}"))
    return "🩸 " + bold(escaped(f"{wound.name} takes {wound.points}: {wound.state}"))
