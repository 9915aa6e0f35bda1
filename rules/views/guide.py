"""A ruleset's pages of `/help`, drawn from its own declarations."""

from collections.abc import Callable

from rules.engine.catalogue import Catalogue
from rules.engine.orders import AnyAction
from rules.engine.ruleset import AnyRuleset
from rules.text.names import listed
from rules.views.suggest import word_hint

GuideRows = list[tuple[str, str]]  # A term, which may be empty, and what there is to say of it.

_FREE_PARTS = (
    "Technician-1, Battle Rage 5%, Charges 4/4, Age 34, 35 gp, Items (Rope), Notes (Owes a favour). "
    "In a change, a signed number adds: XP +2."
)


def _overview(rules: AnyRuleset, catalogue: Catalogue) -> GuideRows:
    """List the guide's opening rows: credit, sample stat lines, what any sheet takes, stock characters
    and typed dice.
    """
    guide = catalogue.guide
    return [
        ("", guide.credit),
        *(("Stat line", line) for line in guide.stat_lines),
        ("", guide.stat_line_notes),
        ("On any sheet", _FREE_PARTS),
        ("Stock characters", listed(list(catalogue.stock), most=30)),
        ("Typed dice", guide.typed_dice),
    ]


def _typed(action: AnyAction) -> str:
    """Return the slash command that a user types for an action, such as `/attack`.

    The action's name follows only for the two commands that take one, `/act` and `/heal`: `/act aim`.
    """
    if action.command in ("act", "heal"):
        return f"/{action.command} {action.name}"
    return f"/{action.command}"


def _actions(rules: AnyRuleset, catalogue: Catalogue) -> GuideRows:
    """List the guide's rows for the game's actions with their hints, then its advice on the commands that it lacks."""
    actions = [(_typed(action), action.hint) for action in rules.actions]
    lacking = [(f"/{command}", advice) for command, advice in catalogue.guide.lacks.items()]
    return actions + lacking


def _words(rules: AnyRuleset, catalogue: Catalogue) -> GuideRows:
    """List the guide's rows for the situation words: what each does, where it applies, and if it is a house ruling."""
    rows = []
    for name, word in catalogue.words.items():
        uses = [*word.on, "effects"] if word.lasting else [*word.on]
        remarks = listed(uses, most=5)
        if word.ours:
            remarks += "; our figure"
        term = f"{name} N" if word.number else name
        rows.append((term, f"{word_hint(word)} ({remarks})"))
    return rows


def _options(rules: AnyRuleset, catalogue: Catalogue) -> GuideRows:
    """List the guide's rows for the game's options, each with its hint and default."""
    return [(name, f"{each.hint} (default {each.show(each.default)})") for name, each in rules.options.items()]


def _rulings(rules: AnyRuleset, catalogue: Catalogue) -> GuideRows:
    """List the guide's rows for the house rulings, after a line which says that they are ours."""
    return [("", "These are Snapfire's own house rulings, not the author's."), *catalogue.guide.rulings.items()]


CHAPTERS: dict[str, Callable[[AnyRuleset, Catalogue], GuideRows]] = {
    "basics": _overview,
    "actions": _actions,
    "words": _words,
    "options": _options,
    "rulings": _rulings,
}
