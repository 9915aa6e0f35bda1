"""Text far past the limit on what is typed. A pattern that is not linear would all but hang on it."""

import pytest

from rules.games.registry import KEYS
from rules.text.refusal import Refusal
from tests.rules.table import Table


@pytest.mark.parametrize("rules", KEYS)
@pytest.mark.parametrize("option", ["who", "target", "weapon", "situation"])
def test_an_attacks_options_are_read_in_one_pass(rules, option):
    table = Table(rules, seed=1)
    table.add(table.rules.catalogue.scenario.foes[0].sheet, count=2)
    first, second = (who.name for who in table.scene.combatants)
    for unit in ("(", "1", "-", "@1"):
        with pytest.raises(Refusal):
            table.command("attack", **{"who": first, "target": second, option: unit * 20_000 + "!"})


def test_a_skill_of_brackets_is_read_in_one_pass():
    table = Table("hostile-intent", seed=1)
    table.join("Mara 777777")
    with pytest.raises(Refusal):
        table.command("check", "Mara", skill="(" * 200_000)
