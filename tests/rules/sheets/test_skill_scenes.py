"""`/check` against an opponent's own skill, in aid of an ally, and on what the articles give no roll for."""

from random import Random

import pytest

from tests.rules.table import ANN, Table, refused


def scene(key, own, theirs):
    table = Table(key)
    table.join(f"Mara, {own}")
    table.add(f"Sentry, {theirs}", count=2)
    return table


@pytest.mark.parametrize(
    ("key", "own", "theirs", "skill", "their_skill", "rolled", "told"),
    [
        ("hostile-intent", "Stealth-1", "Recon-3", "Stealth", "Recon", "3 3 3 3", "Mara loses to Sentry 2"),
        ("hostile-intent", "Luck 40%", "Sense 60%", "Luck", "Sense", "30 30", "Mara loses to Sentry 2"),
        ("megatraveller", "Stealth-1", "Recon-3", "Stealth", "Recon", "3 3", "-3 opponent's Recon"),
        ("star-frontiers", "DEX 50", "INT 70", "DEX", "INT", "30 45", "Mara loses to Sentry 2"),
        ("star-frontiers", "Computer-1", "Technician-3", "Computer", "Technician", "30 45", "+30 Technician-3"),
        ("palladium", "Prowl 45%", "Detect Ambush 60%", "Prowl", "detect ambush", "30 30", "Mara loses to Sentry 2"),
        ("expanse", "Control 1", "Perception 3", "Control", "Perception", "6  6 6 6", "Mara loses to Sentry 2"),
        ("generic", "Stealth +1", "Perception +5", "Stealth", "Perception", "10 10", "Mara loses to Sentry 2"),
        ("5e", "Stealth +1", "WIS 18", "Stealth", "Perception", "10 10", "Mara loses to Sentry 2"),
        ("osr", "Sneak +1", "Listen +3", "Sneak", "Listen", "10 10", "Mara loses to Sentry 2"),
        ("percentile", "Sneak 40%", "Listen 60%", "Sneak", "Listen", "50 50", "Mara loses to Sentry 2"),
    ],
)
def test_the_opponent_rolls_their_own_skill(key, own, theirs, skill, their_skill, rolled, told):
    table = scene(key, own, theirs)
    assert told in table.command("check", by=ANN, skill=skill, against=f"Sentry 2 {their_skill}", rolled=rolled).text


@pytest.mark.parametrize("against", ["Sentry 1: Recon", "sentry 1's recon", "Sentry 1 (Recon)", "Sentry 1 with Recon"])
def test_the_opponents_skill_may_be_set_off(against):
    table = scene("hostile-intent", "Stealth-1", "Recon-3")
    told = table.command("check", by=ANN, skill="Stealth", against=against, rolled="3 3 3 3")
    assert told.modifiers("Sentry 1") == {"Recon": 3}


def test_a_refusal_lists_no_skill_of_a_concealed_opponent():
    table = scene("hostile-intent", "Stealth-1", "Xenology-3")
    with refused("no skill called") as caught:
        table.command("check", by=ANN, skill="Stealth", against="Sentry 1 Qqq")
    assert "Xenology" not in str(caught.value)


@pytest.mark.parametrize("naming", [{"aid": "Doc"}, {"situation": "aid Doc"}, {"situation": "aid", "aid": "doc"}])
def test_aid_goes_on_the_allys_next_check_alone(naming):
    table = scene("hostile-intent", "Medic-1", "777777")
    table.add("Doc, Medic-2", side="party")
    assert "Doc's next check takes +1" in table.command("check", by=ANN, skill="Medic", rolled="6 6", **naming).text
    assert table.command("check", "Doc", skill="Medic", rolled="3 3").modifiers() == {"Medic": 2, "aided": 1}
    assert table.command("check", "Doc", skill="Medic", rolled="3 3").modifiers() == {"Medic": 2}


def test_aid_counts_for_first_aid():
    table = scene("hostile-intent", "Medic-1, END 3/7", "777777")
    table.add("Doc, Medic-2", side="party")
    table.command("check", by=ANN, skill="Medic", aid="Doc", rolled="6 6")
    table.rng = Random(1)
    assert table.heal("Doc", "Mara").modifiers("Medic")["aided"] == 1
    assert not table["Doc"].effects


@pytest.mark.parametrize(
    ("key", "options", "cause"),
    [
        ("hostile-intent", {"aid": "Mara"}, "cannot aid"),
        ("hostile-intent", {"aid": "Sentry 1"}, "not on Mara's side"),
        ("hostile-intent", {"aid": "Sentry 1", "secret": "blind"}, "cannot be secret"),
        ("palladium", {"aid": "Sentry 1"}, "no rule for aid"),
    ],
)
def test_aid_that_cannot_be_is_refused(key, options, cause):
    with refused(cause):
        scene(key, "Age 30", "Age 30").command("check", by=ANN, skill="Medic", **options)


def test_a_star_frontiers_skill_is_rolled_by_our_ruling():
    told = scene("star-frontiers", "Technician-2", "STR 45").command("check", by=ANN, skill="technician", rolled="60")
    assert (told.roll().goal, "succeeds" in told.text, "Our house ruling" in told.text) == (60, True, True)


@pytest.mark.parametrize(
    ("skill", "situation", "goal", "bonus", "is_ours"),
    [
        ("save vs magic", None, 12, 2, True),
        ("poison save", None, 14, 0, True),
        ("save vs magic", "16+", 16, 2, False),
        ("save vs psionics", None, 10, 0, False),
        ("save vs horror factor", "13+", 13, 0, False),
    ],
)
def test_a_palladium_save_is_a_d20_for_a_number(skill, situation, goal, bonus, is_ours):
    table = scene("palladium", "Save vs magic +2, Save vs psionics 10", "HP 20")
    told = table.command("check", by=ANN, skill=skill, situation=situation, rolled="11")
    assert (told.roll().goal, told.roll().total, "our house ruling" in told.text) == (goal, 11 + bonus, is_ours)


def test_a_figure_that_is_only_kept_is_not_rolled_as_an_unskilled_task():
    with refused("only kept"):
        scene("hostile-intent", "Xenology 2", "777777").command("check", by=ANN, skill="Xenology")
