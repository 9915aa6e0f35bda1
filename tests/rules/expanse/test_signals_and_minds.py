import pytest

from tests.rules.table import ANN, refused

NET_ONE, NET_TWO, TIE = "6 6  6 2", "6 6  2 2", "6 2  6 2"


def defence(table, who, target, **options):
    return dict(table.size_up(who, target, **options).rolls[1][1].modifiers)


@pytest.mark.parametrize("action", ["jam", "spoof"])
def test_jamming_takes_dice_off_every_attack_until_the_targets_turn_ends(fight, action):
    fight.effect("Foe", "heavy cover")
    fight.act("Kit", action, target="Foe", rolled=TIE)
    assert "Jammed" not in fight.status("Foe")
    fight.act("Kit", action, target="Foe", rolled=NET_ONE)
    fight.next()
    assert fight.attack("Foe", "Kit", "2  2 2").modifiers()["Jammed"] == -1
    for attack in ("suppress", "intrude", "deceive"):
        assert fight.act("Foe", attack, target="Kit", rolled="2  2 2").modifiers()["Jammed"] == -1
    assert fight.command("check", "Foe", skill="Smarts", rolled="2 2").modifiers() == {"Smarts": 2}
    fight.next()
    assert "Jammed" not in fight.status("Foe")


def test_intrusion_strips_cover_until_the_intruders_next_turn_ends(fight):
    fight.act("Kit", "intrude", target="Foe", rolled=NET_TWO)
    fight.next()
    fight.next()
    covers = ("wide open", "normal terrain", "heavy cover")
    assert [sum(defence(fight, "Kit", "Foe", situation=word).values()) for word in covers] == [2, 2, 3]
    fight.next()
    assert "Exposed" not in fight.status("Foe")


@pytest.mark.parametrize("options", [{"command": "attack"}, {"command": "act", "action": "jam"}])
def test_stealth_cloaks_against_shots_until_an_attack(table, options):
    table.act("Kit", "stealth", target="Foe", rolled=NET_TWO)
    table.rest("1 day")
    assert defence(table, "Foe", "Kit") == {"Control": 2, "Cloaked": 2}
    assert defence(table, "Foe", "Kit", weapon="Blade") == {"Control": 2}
    table.command(who="Kit", target="Foe", rolled=TIE, **options)
    assert "Cloaked" not in table.status("Kit")


@pytest.mark.parametrize(
    ("action", "bearer", "effect"),
    [("jam", "Foe", "Jammed"), ("intrude", "Foe", "Exposed"), ("stealth", "Kit", "Cloaked")],
)
def test_a_repeat_keeps_the_larger_figure(table, action, bearer, effect):
    for rolled, figure in ((NET_ONE, 1), (NET_TWO, 2), (NET_ONE, 2)):
        table.act("Kit", action, target="Foe", rolled=rolled)
        assert [(each.name, each.value) for each in table[bearer].effects] == [(effect, figure)]


def test_with_no_turn_order_effects_last_until_the_clock_moves(table):
    for action in ("jam", "intrude", "suppress"):
        table.act("Kit", action, target="Foe", rolled=NET_ONE)
    table.command("dodge", "Foe")
    assert len(table["Foe"].effects) == 4
    table.rest("1 s")
    assert not table["Foe"].effects


@pytest.mark.parametrize("action", ["persuade", "deceive", "brain hack"])
def test_the_net_comes_off_resolve_until_it_breaks(table, action):
    table.edit("Foe", "Integrity 1, Assault Suit")
    table.effect("Foe", "heavy cover")
    told = table.act("Kit", action, target="Foe", rolled="6 6  6")
    assert "Health 5/5 Resolve 3/4" in table.status("Foe")
    assert "Foe is shaken" in told.public
    assert "Resolve" not in told.public
    table.act("Kit", action, target="Foe", rolled="6 6  2")
    assert "Foe is broken" in table.act("Kit", action, target="Foe", rolled="6 6  2").public
    assert "Resolve 0/4" in table.status("Foe")
    assert "broken" in table.status("Foe", by=ANN)


def test_a_group_loses_size_instead(table):
    table.add("Mob, Size 9")
    table.act("Kit", "persuade", target="Mob", rolled=NET_TWO)
    assert table.status("Mob") == "Size 7/9 · injured"


def test_inspiring_restores_resolve_and_ends_pinned(table):
    table.edit("Kit", "Empathy-1, Resolve 4")
    table.edit("Foe", "broken")
    table.add("Mob, Size 5/9")
    table.effect("Mob", "pinned")
    assert "inspires nobody" in table.act("Kit", "inspire", target="everyone", rolled="2 2 2").text
    assert "pinned" in table.status("Mob")
    assert "Foe is no longer broken" in table.act("Kit", "inspire", target="everyone", rolled="6 6 2").public
    assert [table.status(name) for name in ("Kit", "Foe", "Mob")] == [
        "Health 5/5 Resolve 5/5 · unhurt",
        "Health 5/5 Resolve 2/5 · unhurt",
        "Size 5/9 · injured",
    ]


@pytest.mark.parametrize("action", ["suppress", "spot", "jam", "intrude", "stealth", "persuade"])
def test_nobody_opposes_themselves(table, action):
    with refused("cannot roll against Kit"):
        table.act("Kit", action, target="Kit")


def test_stealth_keeps_the_hidden_hidden_and_an_attack_does_not(table):
    table.edit("Foe", "hidden")
    assert not table.act("Foe", "stealth", target="Kit", rolled=NET_ONE).public
    assert "Foe comes out of hiding" in table.act("Foe", "jam", target="Kit", rolled=NET_ONE).public
