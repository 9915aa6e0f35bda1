"""What holds for any sheet in every ruleset, on seeded random lines made of its own words and everyday ones."""

import re
from random import Random

import pytest

from rules.games.registry import KEYS, ruleset
from rules.requests.editing import ChangeSheet
from rules.requests.roster import Join
from rules.sheets.parts import figure, split_parts
from rules.text.refusal import Refusal
from rules.views.sheet import sheet_card
from tests.rules.table import ANN, Table

LINES = 60
EVERYDAY = [
    *("Xenology-#", "Battle Rage #%", "PPE #/99", "Ki #/99 short", "Slots 2 #/99", "Age #", "# XP", "Height #.5 m"),
    *("Luck +#", "# gp", "Cr #.25", "$#", "# Arrows", "Medkit x#", "Items (Rope x#)", "Notes (Room #)", "# hp"),
    *("HP # (2d8)", "AC # (chain)", "Zap +# (1d8)", "Zap (2d6) x2", "Max HP #", "Fighting d8", "Level # Scout"),
]
# The forms that a figure of the game's is typed in.
FORMS = ["{} {}", "{}: {}", "{1} {0}", "{}-{}", "{} +{}", "{} {}%", "{} ({})", "{} level {}", "{} {} (+7)"]
PYDANTIC = re.compile(r"(?i)input should|valid (?:integer|number|string|list|dict)|value error|field required|pydantic")


def random_part(rng, rules):
    """One part, with numbers that are unlikely to be on a sheet by chance."""
    number = rng.choice([2, 3, 4, 5, 6, 11, 13, 17, 37, 53])
    if rng.random() < 0.35:
        return rng.choice(EVERYDAY).replace("#", str(number))
    words = list(rules.sheets.vocabulary(rules.catalogue))
    figures = [found for word in words if (found := figure(word))]
    if rng.random() < 0.6:
        return rng.choice(FORMS).format(rng.choice(figures).label, number)
    return rng.choice(words) + rng.choice(["", "", " x2"])


def accepted_parts(rng, rules):
    """The parts of a random line, less those that are refused alone."""
    parts = [random_part(rng, rules) for _ in range(rng.randint(1, 8))]
    return [part for part in parts if accepts(rules, f"Kit, {part}")] or ["Age 30"]


def accepts(rules, line):
    return unless_refused(lambda: rules.sheets.read(line, rules.catalogue).whole())


def unless_refused(action, *arguments):
    """What the action gives; or None if it is refused, which must be in our own words."""
    try:
        return action(*arguments)
    except Refusal as refusal:
        message = str(refusal)
    assert not PYDANTIC.search(message)
    return None


def written(rules, sheet):
    return ", ".join(part for parts in rules.sheets.write(sheet, rules.catalogue).values() for part in parts)


@pytest.mark.parametrize("key", KEYS)
def test_a_written_sheet_reads_back_the_same(key):
    rules, rng, tried = ruleset(key), Random(key), 0
    for _ in range(LINES):
        line = f"Kit, {', '.join(accepted_parts(rng, rules))}"
        if (reading := accepts(rules, line)) and (text := written(rules, reading.sheet)):
            # The first reading may hold wounds, which are not written. From then on the sheet itself must be equal.
            again = rules.sheets.read(f"Kit, {text}", rules.catalogue).whole().sheet
            assert sorted(split_parts(written(rules, again))) == sorted(split_parts(text)), line
            assert rules.sheets.read(f"Kit, {written(rules, again)}", rules.catalogue).sheet == again, line
            tried += 1
    assert tried > LINES / 2


@pytest.mark.parametrize("key", KEYS)
def test_adding_a_positive_number_never_lowers_a_figure(key):
    """A bonus, which is itself written with a sign, is the documented exception: it is set."""
    rules, rng, raised = ruleset(key), Random(key), 0
    for _ in range(LINES):
        parts = accepted_parts(rng, rules)
        if not (reading := accepts(rules, f"Kit, {', '.join(parts)}")):
            continue
        held = [found for part in [*parts, *split_parts(written(rules, reading.sheet))] if (found := figure(part))]
        for number in rng.sample(held, min(2, len(held))):
            typed = f"{number.label} +{rng.randint(1, 2)}{'%' if number.percent else ''}"
            try:
                changes = rules.sheets.change(reading.sheet.model_copy(deep=True), [typed], rules.catalogue)
            except Refusal:
                continue
            for label, before, after in changes.differences:
                if before and before[0].isdigit():
                    assert figures_in(after or "") >= figures_in(before), (parts, typed, label, before, after)
                    raised += 1
    assert raised > LINES / 4


def figures_in(value):
    """The numbers in `3/7` or `45%`. Of `6 [13]`, an armour class that goes down, it is the one that goes up."""
    return [float(number) for number in re.findall(r"-?[0-9.]+", value.rpartition("[")[2])]


def numbers_in(text):
    return set(re.findall(r"[0-9]+(?:\.[0-9]+)?", text))


@pytest.mark.parametrize("key", KEYS)
def test_every_number_in_accepted_text_is_on_the_sheet_or_in_the_reply(key):
    rules, rng, tried = ruleset(key), Random(key), 0
    for _ in range(LINES // 2):
        table, line, change = Table(key, seed=1), ", ".join(accepted_parts(rng, rules)), random_part(rng, rules)
        for typed, is_new in ((line, True), (change, False)):
            request = Join(sheet=f"Kit, {typed}") if is_new else ChangeSheet(change=typed)
            if (told := unless_refused(table.do, request, ANN)) is None:
                break
            lost = numbers_in(typed) - numbers_in(f"{told.text} {all_shown(table)}")
            assert not lost or is_accounted_for(typed, is_new, told.text, table, lost), (line, typed, told.text)
            tried += 1
    assert tried > LINES / 2


def all_shown(table):
    """The sheet and the status, with the scores of a UPP as numbers."""
    who = table["Kit"]
    scores = getattr(who.sheet, "maxima", None) or getattr(who.sheet, "scores", None)
    return f"{sheet_card(table.scene, who).rows} {table.status('Kit')} {scores}"


def is_accounted_for(typed, is_new, told, table, lost):
    """Whether the numbers were added to others, in which case the total stands for them."""
    if not is_new:
        steps = re.findall(r"(-?[0-9.]+)\S* (?:\[\d+\] |ft |m )?→ x?(-?[0-9.]+)", told)
        return "+" in typed and bool(steps)
    names = [item.name.lower() for item in table["Kit"].sheet.items]
    summed = [name for name in names if typed.lower().count(name) > 1]
    parts = [part for part in split_parts(typed) if numbers_in(part) & lost]
    # A second weapon with no shots of its own is shown as an item.
    spares = [name.lower() for name in table.rules.sheets.gear(table["Kit"].sheet) if name.lower() in names]
    return all(any(name in part.lower() for name in (*summed, *spares)) for part in parts)
