import pytest

from tests.rules.table import ANN, refused


def hits(table, margin, weapon="Revolver", situation=None, range=None):
    """What Cooley's attack takes off a fresh Thug, at this margin."""
    table.edit("Thug", "unhurt")
    options = {"weapon": weapon, "situation": situation, "range": range}
    _, working = table.size_up("Cooley", "Thug", **options).rolls[0]
    short = working.goal + margin - sum(value for _, value in working.modifiers)
    natural = min(12, max(3, short))
    told = table.attack("Cooley", "Thug", f"{natural // 2} {natural - natural // 2}", dm=short - natural, **options)
    return told.report.harm[0].net


@pytest.mark.parametrize(
    ("av", "row"),
    [
        (2, [2, 4, 8, 8, 16, 16, 32]),
        (3, [1, 2, 4, 4, 8, 8, 16]),
        (4, [1, 2, 4, 4, 8, 8, 16]),
        (5, [0, 0, 1, 1, 2, 2, 4]),
    ],
)
def test_high_low_and_zero_penetration(table, av, row):
    table.edit("Cooley", "Gauss Pistol")
    table.edit("Thug", f"Vest (AV {av})")
    assert [hits(table, margin, "Gauss Pistol") for margin in (0, 1, 2, 3, 4, 7, 8)] == row


def test_pen_zero_is_low_against_skin_and_rounds_down(table):
    assert [hits(table, margin, "Derringer") for margin in (0, 1)] == [0, 1]


@pytest.mark.parametrize(
    ("weapon", "metres", "pen"),
    [
        ("Laser Rifle", 50, 9),
        ("Laser Rifle", 51, 4),
        ("Laser Rifle", 500, 4),
        ("Laser Rifle", 501, 2),
        ("Snub Pistol", 50, 6),
        ("Shotgun", 7, 0),
    ],
)
def test_pen_falls_with_range(table, weapon, metres, pen):
    table.edit("Cooley", weapon)
    assert (
        f"Penetration {pen} against"
        in table.attack("Cooley", "Thug", "6 6", weapon=weapon, range=str(metres), dm=8).text
    )


@pytest.mark.parametrize(("armour", "pen", "taken"), [("Vacc Suit", 0, 0), ("Cloth", 0, 2), ("Battle Dress", 1, 2)])
def test_sealed_armour_ignores_a_tiny_pen(table, armour, pen, taken):
    table.edit("Cooley", f"Revolver (pen {pen})")
    table.edit("Thug", armour)
    assert hits(table, 4, "Revolver") == taken


@pytest.mark.parametrize(("weapon", "av"), [("Revolver", 0), ("Laser Pistol", 10), ("Club", 1)])
def test_the_best_armour_against_that_weapon_counts(table, weapon, av):
    table.edit("Cooley", "Laser Pistol, Club")
    table.edit("Thug", "Jack, Reflec")
    assert f"against armour {av} " in table.attack("Cooley", "Thug", "4 4", weapon=weapon).text


def test_players_learn_no_armour(table):
    table.edit("Thug", "Cloth")
    told = table.attack("Cooley", "Thug", "4 4", by=ANN)
    assert ("AV" in told.public, "Hits" in told.public, "Thug is injured" in told.public) == (False, False, True)


def test_an_execution_doubles_pen_or_else_damage(table):
    options = {"situation": "execution, bound", "range": "1"}
    assert [hits(table, margin, **options) for margin in (0, 1)] == [5, 6]
    table.edit("Thug", "Flak Jacket")
    assert [hits(table, margin, **options) for margin in (0, 2)] == [0, 3]


def test_an_execution_is_cautious(fight):
    fight.edit("Cooley", "Rifle")
    assert (
        fight.attack("Cooley", "Thug", "1 1", weapon="Rifle", situation="execution, bound", range="1").roll().goal == 3
    )
    assert "Actions 0/2" in fight.status("Cooley")


@pytest.mark.parametrize(
    ("weapon", "metres", "word", "cause"),
    [
        ("Punch", "1", "bound", "lethal"),
        ("Revolver", "2", "bound", "Point-blank"),
        ("Revolver", "1", "surrendered", "immobile"),
    ],
)
def test_an_execution_has_conditions(table, weapon, metres, word, cause):
    with refused(cause):
        table.attack("Cooley", "Thug", weapon=weapon, range=metres, situation=f"execution, {word}")


def test_a_firing_squad_is_the_referees_and_not_for_a_fight(fight):
    with refused("fight"):
        fight.act(None, "firing squad", target="Thug")
    fight.end_fight()
    with refused("Only a referee"):
        fight.act(None, "firing squad", target="Thug", by=ANN)
    fight.act(None, "firing squad", target="Thug")
    assert "Hits 0/3 Life 0/5 · dead" in fight.status("Thug")


def test_hits_and_life_follow_the_body(table):
    builds = [
        "1/1",
        "1/1",
        "2/1",
        "2/2",
        "2/3",
        "3/3",
        "3/4",
        "3/5",
        "4/5",
        "4/6",
        "4/7",
        "5/7",
        "5/8",
        "5/9",
        "6/9",
        "6/10",
        "6/10",
    ]
    for score, build in enumerate(builds):
        full_hits, life = build.split("/")
        for extra in (0, 2):
            table.edit("Goon", f"STR {score}, DEX {score}, END {score + extra}")
            assert f"Hits {full_hits}/{full_hits} Life {life}/{life}" in table.status("Goon")


@pytest.mark.parametrize(
    ("amount", "shown"),
    [
        (0, "3/3 Life 5/5 · unhurt"),
        (2, "1/3 Life 5/5 · injured"),
        (3, "0/3 Life 5/5 · unconscious"),
        (7, "0/3 Life 1/5 · unconscious"),
        (8, "0/3 Life 0/5 · dead"),
    ],
)
def test_lost_hits_injure_then_fell_then_kill(table, amount, shown):
    table.damage("Goon", amount)
    assert shown in table.status("Goon")


def test_non_lethal_hits_never_reach_life(table):
    table.edit("Cooley", "Bat")
    assert hits(table, 4, "Bat") == 12
    table.damage("Thug", 2)
    table.damage("Thug", 9, situation="non-lethal")
    assert "Hits 0/3 Life 5/5 · unconscious | Non-lethal 3" in table.status("Thug")
    table.damage("Thug", 2)
    assert "Life 4/5" in table.status("Thug")


@pytest.mark.parametrize(("pane", "tallies"), [("glass", (1, 0)), ("safety glass", (0, 1))])
def test_three_points_make_a_hit(table, pane, tallies):
    for _ in range(3):
        table.act("Cooley", "break window", situation=pane)
    wounds = table["Cooley"].sheet.wounds
    assert ((wounds.lethal, wounds.non_lethal), wounds.cuts, wounds.bruises) == (tallies, 0, 0)


def test_a_glancing_punch_bruises_unless_armour_stops_it(table):
    table.edit("Goon", "Mesh")
    for target in ("Thug", "Goon"):
        table.attack("Cooley", target, "4 3", weapon="Punch", situation="soft")
    assert ("Bruises 2" in table.status("Thug"), "Bruises" in table.status("Goon")) == (True, False)


def test_non_lethal_hits_go_ten_minutes_after_the_latest(table):
    table.damage("Cooley", 1)
    table.act("Cooley", "punch object", situation="hard")
    table.rest("5 min")
    table.damage("Cooley", 2, situation="non-lethal")
    table.rest("599 s")
    assert "unconscious | Non-lethal 2 · Bruises 1" in table.status("Cooley")
    table.rest("1 s")
    assert "Hits 2/3 Life 5/5 · injured | Revolver" in table.status("Cooley")


def test_each_day_heals_a_hit_and_the_cuts(table):
    table.rest("20 h")
    table.edit("Cooley", "Life 4/5, Cuts 2")
    table.edit("Goon", "dead")
    table.rest("23 h")
    assert "Life 4/5 · unconscious | Cuts 2" in table.status("Cooley")
    table.rest("25 h")
    assert "Hits 1/3 Life 5/5 · injured | Revolver" in table.status("Cooley")
    assert len(table.rest("1 year").report.lines) == 2
    assert ("unhurt" in table.status("Cooley"), "dead" in table.status("Goon")) == (True, True)


@pytest.mark.parametrize(("rolled", "lethal", "non_lethal"), [("2 2", 3, 1), ("3 2", 2, 0), ("4 3", 1, 0)])
def test_first_aid_heals_by_its_margin(table, rolled, lethal, non_lethal):
    table.edit("Cooley", "Medical-1")
    table.damage("Thug", 3)
    table.damage("Thug", 1, situation="non-lethal")
    table.heal("Cooley", "Thug", rolled=f"{rolled}  4 4 4")
    wounds = table["Thug"].sheet.wounds
    assert (wounds.lethal, wounds.non_lethal, table.scene.clock) == (lethal, non_lethal, 30)


def test_first_aid_helps_once_a_day(table):
    table.damage("Thug", 6)
    table.heal("Cooley", "Thug", rolled="1 2  1 1 1")
    table.heal("Cooley", "Thug", rolled="5 5  1 1 1")
    table.rest("23 h")
    with refused("already helped"):
        table.heal("Goon", "Thug")
    table.rest("1 h")
    table.heal("Goon", "Thug", rolled="5 5  1 1 1")
    assert table["Thug"].sheet.wounds.lethal == 3


@pytest.mark.parametrize(("meanwhile", "shown"), [(0, "Hits 1/3"), (20, "dead")])
def test_first_aid_in_a_fight_waits_for_its_roundtime(fight, next_round, meanwhile, shown):
    fight.damage("Thug", 3)
    fight.heal("Cooley", "Thug", rolled="5 5  1 1 1")
    assert "unconscious" in fight.status("Thug")
    fight.damage("Thug", meanwhile)
    next_round(fight)
    fight.next()
    assert shown in fight.status("Thug")


def test_medical_care_doubles_the_next_day(table):
    table.damage("Thug", 6)
    table.edit("Cooley", "Medical-0")
    with refused("Medical-1"):
        table.heal("Cooley", "Thug", "medical care")
    table.edit("Cooley", "Medical-1")
    table.heal("Cooley", "Thug", "medical care")
    table.rest("2 days")
    table.rest("1 day")
    assert table["Thug"].sheet.wounds.lethal == 2


@pytest.mark.parametrize("treatment", ["first aid", "medical care"])
def test_the_dead_cannot_be_treated(table, treatment):
    table.edit("Cooley", "Medical-1")
    table.edit("Thug", "dead")
    with refused("is dead"):
        table.heal("Cooley", "Thug", treatment)


def test_effects_end_during_a_rest_only_if_their_time_comes(table):
    table.effect("Thug", "dazed", until="1 h")
    table.effect("Thug", "cursed", until="3 days")
    table.rest("2 days")
    assert [effect.name for effect in table["Thug"].effects] == ["cursed"]
