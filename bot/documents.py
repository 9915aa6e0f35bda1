"""Encounters to and from their stored JSON. A command changes few combatants, so only those are read again."""

from rules.engine.ruleset import AnyRuleset
from rules.engine.state import AnyEncounter

_KEPT = 16


class Documents:
    def __init__(self) -> None:
        self._parsed: dict[str, AnyEncounter] = {}  # The latest written, oldest first.

    def read(self, rules: AnyRuleset, document: str) -> AnyEncounter:
        """An encounter that the caller may change: a kept one is handed out once only."""
        return self._parsed.pop(document, None) or rules.encounter_model.model_validate_json(document)

    def write(self, encounter: AnyEncounter, before: str = "") -> str:
        """The document, once it is known to load: a state that would not must never replace one that does.

        `before` is the document that the encounter was read from.
        """
        rest = encounter.model_dump_json(exclude={"combatants"})
        # Empty fields are half of a sheet. A test holds that each reads back as None.
        parts = [who.__pydantic_serializer__.to_json(who, exclude_none=True).decode() for who in encounter.combatants]
        changed = _not_in(before, parts)
        fresh = encounter.model_validate_json(_joined(rest, [parts[place] for place in changed]))
        reread = dict(zip(changed, fresh.combatants, strict=True))
        fresh.combatants = [reread.get(place, who) for place, who in enumerate(encounter.combatants)]
        if len(self._parsed) >= _KEPT:
            del self._parsed[next(iter(self._parsed))]
        self._parsed[document := _joined(rest, parts)] = fresh
        return document


def _joined(rest: str, combatants: list[str]) -> str:
    return f'{rest[:-1]},"combatants":[{",".join(combatants)}]}}'


def _not_in(document: str, parts: list[str]) -> list[int]:
    """The places of the parts that the document lacks. They keep their order, so one pass finds the others."""
    lacking, reached = [], 0
    for place, part in enumerate(parts):
        if (found := document.find(part, reached)) < 0:
            lacking.append(place)
        else:
            reached = found + len(part)
    return lacking
