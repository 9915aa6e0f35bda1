"""What a reply says about how a stat line or a change was read, so that no guess and no number goes unmentioned."""

import re
from dataclasses import dataclass, field

from rules.sheets.parts import DICE
from rules.text.names import fold, quoted


@dataclass
class Remarks:
    """Collects the remarks on one stat line or change."""

    passed_over: list[str] = field(default_factory=list)  # Numbers that are not on the sheet: `(+4) after STR 18`.
    kept: list[str] = field(default_factory=list)  # What became a note or an item for want of a rule, as typed.
    _others: list[str] = field(default_factory=list)
    _given: dict[str, str] = field(default_factory=dict)  # The part that last set each figure, by its label.

    @property
    def sentences(self) -> list[str]:
        """All the remarks, each once, starting with what was passed over. `kept` is left for `idle_remark`."""
        sentences = []
        if self.passed_over:
            sentences.append(f"Passed over: {', '.join(self.passed_over)}.")
        return [*sentences, *dict.fromkeys(self._others)]

    def add(self, sentence: str | None) -> None:
        """Keep a remark. None, which stands for no doubt, is ignored."""
        if sentence:
            self._others.append(sentence)

    def record_figure(self, label: str, text: str) -> None:
        """Record the part that sets a figure on a new sheet, and add a remark if other text has set it already."""
        earlier = self._given.get(label)
        self._given[label] = text
        if earlier and fold(earlier) != fold(text):
            self.add(f"{quoted(earlier)} and {quoted(text)} are one figure, so the last holds.")


def idle_remark(parts: list[str]) -> str:
    """Write the sentence that names the parts of a sheet which no rule reads, and says if `/check` can roll any."""
    remark = f"Kept, though no rule reads: {', '.join(parts)}."
    has_chance = any(re.search(rf" (?:[0-9]+%|{DICE})$", part) for part in parts)
    return f"{remark} /check can roll a percentage or dice." if has_chance else remark
