"""The last of a thing is shown in the singular."""

import pytest

from rules.games.registry import ruleset
from rules.sheets.model import Item


@pytest.mark.parametrize(
    ("name", "amount", "shown"),
    [
        ("Torches", 1, "1 Torch"),
        ("Torches", 2, "2 Torches"),
        ("credits", 1, "1 credit"),
        ("Rations", 1, "1 Ration"),
        ("Binoculars", 1, "1 Binoculars"),
        ("Compass", 1, "1 Compass"),
        ("gp", 1, "1 gp"),
    ],
)
def test_one_of_an_everyday_thing_is_not_a_plural(name, amount, shown):
    assert str(Item(name=name, amount=amount, form="name last")) == shown


def test_a_sheet_shows_its_last_torch_and_credit():
    rules = ruleset("generic")
    sheet = rules.sheets.read_parts("Kit", ["HP 5", "Items (1 Torches, 1 credits)"], rules.catalogue, None).sheet
    sections = rules.sheets.write(sheet, rules.catalogue)
    assert ["Items (1 Torch, 1 credit)"] in sections.values()
