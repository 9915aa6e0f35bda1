"""Four characters of `5e` go through three fights on a map and both rests, under `strict`."""

from rules.requests.auto import Auto
from rules.requests.roster import Remove
from tests.rules.table import Table

PARTY = ("Fighter", "Rogue", "Cleric", "Wizard")
MOST_TURNS = 120


def win_against(table, foe, count):
    table.add(foe, count=count, at="H2-J4")
    table.initiative()
    for _ in range(MOST_TURNS):
        if not any(map(table.scene.stands, table.scene.members("foes"))):
            break
        assert not [line.text for line in table.do(Auto()).report.lines if line.kind == "flag"]
    assert not any(map(table.scene.stands, table.scene.members("foes")))
    table.end_fight()
    table.do(Remove(name="foes"))


def slots_left(table):
    return sum(counter.left for name in ("Cleric", "Wizard") for counter in table[name].sheet.counters.values())


def test_three_fights_and_both_rests():
    table = Table("5e", seed=2)
    table.map(size="14x10")
    for name in PARTY:
        table.join(name, at="A7-B8")
    table.option("strict", "on")
    win_against(table, "Goblin", 3)
    spent = slots_left(table)
    table.rest("1 h", situation="short")
    assert slots_left(table) == spent < 12
    win_against(table, "Wolf", 2)
    table.rest("8 h", situation="long")
    assert slots_left(table) == 12
    assert {table.scene.health(table[name]) for name in PARTY} == {"unhurt"}
    for name, at in zip(PARTY, ("A7", "B7", "A8", "B8"), strict=True):
        table.place(name, at)
    win_against(table, "Ogre", 1)
