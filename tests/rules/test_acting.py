"""Speaking, `/act other`, and several who act in one command."""

import pytest

from rules.games.registry import FROM_DATA, KEYS
from rules.requests.prose import Say
from tests.rules.table import ANN, REFEREE, Table, refused


@pytest.mark.parametrize(
    ("user", "who", "text", "cause"),
    [
        (ANN, None, "Go [2d6+]", "The roll “2d6\\+” cannot be made"),
        (ANN, None, "[d6] " * 11, "11 rolls"),
        (ANN, None, "\u2800\u200b", "blank"),
        (ANN, "Doc", "I give up", "not yours"),
        (ANN, "Nobody", "Hello", "no combatant"),
        (REFEREE, "Mara, Doc", "Hello", "One speaks at a time"),
    ],
)
def test_speech_is_refused_with_its_cause(skirmish, user, who, text, cause):
    with refused(cause):
        skirmish.do(Say(text=text, who=who), user)


@pytest.mark.parametrize("key", KEYS)
def test_other_spends_an_action_in_every_ruleset(key):
    table = Table(key, seed=1)
    table.join("Mara")
    table.initiative()
    had = table.rules.allowance.left(table.scene, table["Mara"])
    told = table.act("Mara", "other", say="I pull the lever.", by=ANN)
    assert told.public.startswith("I pull the lever.\nMara spends ")
    assert told.report.lines[0].speaker == "Mara"
    spent = had - table.rules.allowance.left(table.scene, table["Mara"])
    assert spent == {"hostile-intent": 2, "star-frontiers": 100}.get(key, 1)


@pytest.mark.parametrize("key", KEYS)
def test_six_foes_aim_and_fire_in_one_command(key):
    table = Table(key, range="1" if key in FROM_DATA else "5", seed=1)
    scenario = table.rules.catalogue.scenario
    table.join(scenario.players[0])
    table.add(scenario.foes[0].sheet, count=6)
    target, *foes = (who.name for who in table.scene.combatants)
    # The games that are data have no such situation, so their foes only fire.
    told = table.attack("foes", target, situation=None if key in FROM_DATA else "aimed")
    assert [name for name in foes if name in told.text] == foes
