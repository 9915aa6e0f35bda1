from fractions import Fraction

import pytest

from rules.requests.roster import Add
from tests.rules.table import ANN, refused

LIMITS = (1.5, 3, 6, 50, 250, 500, 5000)


@pytest.mark.parametrize(
    ("weapon", "situation", "goals"),
    [
        ("Laser Pistol", None, (11, 7, 7, 11, 15, 19)),
        ("Laser Rifle", None, (15, 11, 7, 11, 11, 15, 19)),
        ("Spear", "thrown", (11, 7, 11, 15, 19)),
        ("Snub Pistol", None, (11, 7, 7, 11)),
    ],
)
def test_each_band_sets_the_difficulty(table, needs, weapon, situation, goals):
    table.edit("Cooley", weapon)
    for nearest, limit, goal in zip((0, *LIMITS), LIMITS, goals, strict=False):
        for metres in (nearest + 0.1, limit):
            assert needs(weapon=weapon, situation=situation, range=f"{metres:g}")[0] == goal
    with refused("out of range"):
        needs(weapon=weapon, situation=situation, range=str(LIMITS[len(goals) - 1] + 1))


def test_an_empty_gun_is_refused(table):
    table.attack("Cooley", "Thug", "1 1", weapon="Derringer")
    table.attack("Cooley", "Thug", "1 1")
    with refused("no shots"):
        table.attack("Cooley", "Thug")


@pytest.mark.parametrize(
    ("word", "goal"), [("stunned", 3), ("bound", 3), ("immobile", 3), ("surrendered", 7), ("unaware", 7)]
)
def test_point_blank_is_close_against_the_passive(table, needs, word, goal):
    assert needs(range="point blank", situation=word)[0] == goal
    table.effect("Thug", word)
    assert [needs(range=band)[0] for band in ("point-blank", "close", "short")] == [goal, goal, 7]


def test_the_unconscious_are_immobile_but_a_throw_gains_no_level(table, needs):
    table.edit("Thug", "unconscious")
    table.edit("Cooley", "Rifle, Dagger")
    assert needs(range="1", weapon="Rifle")[0] == 7
    assert needs(range="1", weapon="Dagger", situation="thrown")[0] == 7


def test_a_rifle_at_point_blank_brings_advice(table):
    table.edit("Cooley", "Rifle, Rifle-1")
    told = table.attack("Cooley", "Thug", "1 1", weapon="Rifle", range="1").text
    assert ("butt stroke" in told, "in character" in told) == (True, True)
    table.edit("Cooley", "Rifle-2")
    told = table.attack("Cooley", "Thug", "1 1").text
    assert ("shove" in told, "in character" in told) == (True, False)
    assert "shove" not in table.attack("Cooley", "Thug", "1 1", situation="unaware").text
    assert "shove" not in table.attack("Cooley", "Thug", "1 1", weapon="Revolver").text


def test_guns_use_the_better_skill(table, needs):
    assert needs() == (7, {"Pistol": 1, "DEX": 1})
    table.edit("Cooley", "Gun Combat-2")
    assert needs() == (7, {"Gun Combat": 2, "DEX": 1})


def test_a_throw_needs_no_skill_and_drops_the_weapon(table):
    table.edit("Cooley", "STR 10, Hand Axe, Sword")
    told = table.attack("Cooley", "Thug", "1 1", weapon="Hand Axe", situation="thrown", range="3")
    assert (told.roll().goal, told.modifiers()) == (7, {"STR": 2, "DEX": 1})
    assert "Hand Axe dropped" in table.status("Cooley")
    with refused("made for it"):
        table.attack("Cooley", "Thug", weapon="Sword", situation="thrown")


@pytest.mark.parametrize(
    ("words", "goal"), [("cover", 11), ("dark", 11), ("tiny", 11), ("large", 3), ("cover, dark, large", 11)]
)
def test_cover_light_and_size_shift_the_level(needs, words, goal):
    assert needs(situation=words)[0] == goal


def test_the_scene_and_the_target_lend_their_effects(table, needs):
    table.effect("everyone", "dark")
    table.effect("Thug", "cover")
    assert (needs()[0], needs("Thug", "Cooley")[0]) == (15, 11)


def test_a_steady_rifle_is_routine_at_medium(table, needs):
    table.edit("Cooley", "ACR, Carbine")
    assert needs(weapon="ACR", range="50")[0] == needs(weapon="Carbine", range="50", situation="braced")[0] == 7
    assert needs(weapon="ACR", range="51")[0] == needs(weapon="Revolver", range="50", situation="braced")[0] == 11


@pytest.mark.parametrize("weapon", ["Revolver", "Punch"])
def test_attacking_on_the_move_is_harder(needs, weapon):
    goal, dms = needs(weapon=weapon, situation="moving 2")
    assert (goal, dms["moving"]) == (11, -2)


def test_a_targets_speed_counts_for_less_with_range(table, needs):
    table.edit("Cooley", "Laser Rifle")
    dms = [needs(weapon="Laser Rifle", range=f"{far}", situation="target moving 39")[1] for far in LIMITS]
    assert [each["target moving"] for each in dms] == [-39, -39, -39, -19, -9, -3, -1]
    table.effect("Thug", "moving 2")
    assert needs() == (7, {"Pistol": 1, "DEX": 1, "target moving": -2})


def test_pinpoint_is_refused(table):
    with refused("/aim.*called shot"):
        table.attack("Cooley", "Thug", situation="pinpoint")


@pytest.mark.parametrize(
    ("armour", "second", "av"), [("Cloth", "4 4", 2), ("Cloth", "4 3", 5), ("Vacc Suit", "4 4", 5)]
)
def test_a_called_shot_halves_unsealed_armour(table, armour, second, av):
    table.edit("Thug", armour)
    told = table.attack("Cooley", "Thug", f"4 3  {second}", situation="called shot")
    assert (told.roll().total, told.roll("weak spot").goal) == (7, 11)
    assert f"against armour {av}" in told.text


@pytest.mark.parametrize(
    ("target", "also"), [("Thug", "akimbo"), ("Thug", "execution"), ("Thug", "auto"), ("foes", "")]
)
def test_a_called_shot_goes_alone(table, target, also):
    table.edit("Cooley", "Submachine Gun")
    with refused("one attack at one target"):
        table.attack("Cooley", target, weapon="Submachine", situation=f"called shot, {also}")


@pytest.mark.parametrize(
    ("figures", "goal"), [("TL 2, EDU 5", 7), ("TL 1, EDU 5", 11), ("EDU 4, Gun Combat-3, Rifle-3", 11)]
)
def test_crossbows_use_dex_and_their_own_skill(table, needs, figures, goal):
    table.edit("Cooley", f"Crossbow, STR 15, {figures}")
    assert needs(weapon="Crossbow") == (goal, {"DEX": 1})


@pytest.mark.parametrize(("tech_level", "goal"), [(3, 7), (2, 11)])
def test_gun_combat_comes_with_tech_level_three(table, needs, tech_level, goal):
    table.edit("Thug", f"TL {tech_level}")
    assert needs("Thug", "Cooley")[0] == goal


def test_a_lesson_gives_a_skill_for_attacks_only(table, needs):
    table.edit("Goon", "TL 1, Crossbow")
    table.edit("Cooley", "Instruction-1")
    told = table.act("Cooley", "teach crossbow", target="Goon", rolled="2 2")
    assert (told.roll().goal, told.modifiers(), table.scene.clock) == (7, {"Instruction": 1, "EDU": 1}, 300)
    table.act("Cooley", "teach crossbow", target="Goon", rolled="5 4  2 3")
    assert "Crossbow-0 (attack only)" in table.status("Goon")
    assert needs("Goon", "Cooley")[0] == 7
    assert table.command("check", "Goon", skill="Crossbow", rolled="3 3").roll().goal == 11
    table.edit("Goon", "Crossbow-0")
    assert "attack only" not in table.status("Goon")
    assert table.command("check", "Goon", skill="Crossbow", rolled="3 3").roll().goal == 7


@pytest.mark.parametrize("figures", ["TL 2", "TL 1, EDU 4"])
def test_other_students_are_refused(table, figures):
    table.edit("Goon", figures)
    with refused("TL 1 or less and EDU 5"):
        table.act("Cooley", "teach crossbow", target="Goon")


def test_no_lesson_in_a_fight(fight):
    fight.edit("Goon", "TL 1")
    with refused("fight"):
        fight.act("Cooley", "teach crossbow", target="Goon")


def test_guns_are_taught_only_with_the_option(table, needs):
    table.edit("Thug", "TL 2, EDU 0")
    with refused("teach-guns"):
        table.act("Cooley", "teach guns", target="Thug")
    table.option("teach-guns", "on")
    with refused("TL 2 or less"):
        table.act("Cooley", "teach guns", target="Goon")
    table.act("Cooley", "teach guns", target="Thug", rolled="5 5")
    assert "Gun Combat-0 (attack only)" in table.status("Thug")
    assert needs("Thug", "Cooley")[0] == 7


def victims(table, told):
    return [table.scene.combatant(harm.victim).name for harm in told.report.harm]


@pytest.mark.parametrize(
    ("rolled", "hit"), [("3 2", ["Thug"]), ("2 2  3 2", ["Goon"]), ("1 2  3 2", ["Pal"]), ("1 2  1 2  1 2", [])]
)
def test_a_miss_goes_down_the_line_and_spares_friends_unless_exceptional(table, rolled, hit):
    table.join("Pal")
    assert victims(table, table.attack("Cooley", "Thug, Pal, Goon", rolled)) == hit
    assert "Revolver Shots 5/6" in table.status("Cooley")


def test_a_hidden_bystander_stays_hidden(table):
    table.do(Add(sheet="Lurker", hidden=True))
    told = table.attack("Cooley", "Thug, Lurker", "2 2  6 6")
    assert ("Lurker" in told.text, "Lurker" in told.public) == (True, False)
    assert told.public.startswith("Cooley misses Thug")


def test_auto_rolls_against_everybody_and_then_the_target_again(table):
    table.join("Pal")
    table.edit("Cooley", "Submachine Gun")
    told = table.attack("Cooley", "Thug, Pal", "6 6  3 2  3 2  3 2", weapon="Submachine", situation="auto")
    assert victims(table, told) == ["Thug", "Pal", "Thug", "Thug"]
    assert "Submachine Gun Shots 20/30" in table.status("Cooley")


def test_a_long_line_leaves_no_further_rolls(table):
    table.add("Extra", count=2)
    table.edit("Cooley", "ACR, ACR Shots 7/20")
    table.attack("Cooley", "foes", "1 1  1 1  1 1  1 1", weapon="ACR", situation="auto")
    with refused("takes 4 shots.*has 3"):
        table.attack("Cooley", "Thug", situation="auto")
    with refused("Auto figure"):
        table.attack("Cooley", "Thug", weapon="Revolver", situation="auto")


def test_akimbo_is_one_action_at_minus_four_and_six(fight):
    told = fight.attack("Cooley", "Thug", "5 4  5 5", situation="akimbo")
    assert (told.roll("main hand").total, told.roll("off hand").total) == (7, 6)
    for shown in ("Revolver Shots 5/6", "Derringer Shots 1/2", "Actions 1/2"):
        assert shown in fight.status("Cooley")


def test_akimbo_needs_two_loaded_pistols(table):
    with refused("holds one"):
        table.attack("Thug", "Cooley", situation="akimbo")
    with refused("cannot both"):
        table.attack("Cooley", "Thug", situation="akimbo, auto")
    table.edit("Cooley", "Derringer Shots 0/2")
    with refused("no shots"):
        table.attack("Cooley", "Thug", situation="akimbo")


def test_the_off_hand_and_changing_hands(table):
    def shoot(**options):
        return table.attack("Cooley", "Thug", "1 1", **options).roll().total - 4

    assert [shoot(), shoot(situation="off hand"), shoot(situation="off hand"), shoot(), shoot()] == [0, -3, -2, -1, 0]
    assert "Revolver Shots 3/6 | Derringer Shots 0/2" in table.status("Cooley")
    table.option("retarget", "-3")
    assert shoot(weapon="Revolver", situation="off hand") == -5


@pytest.mark.parametrize(("d6", "victim", "total"), [(3, "Thug", 10), (4, "Goon", 8)])
def test_akimbo_at_two_rolls_against_one(table, d6, victim, total):
    told = table.attack("Cooley", "Thug, Goon", f"{d6}  6 6", situation="akimbo")
    assert (victims(table, told), told.roll("hand at").total) == ([victim], total)
    assert "Revolver Shots 5/6 | Derringer Shots 1/2" in table.status("Cooley")


def test_covered_targets_are_both_rolled(table):
    told = table.attack("Cooley", "Thug, Goon", "6 6  6 6", situation="akimbo, covered", by=ANN)
    assert (victims(table, told), "referee's call" in told.public) == (["Thug", "Goon"], True)


def test_the_odds_count_every_roll_at_the_first_target(table):
    def chance(target, situation=None, **options):
        return table.size_up("Cooley", target, situation=situation, **options).chance

    table.edit("Cooley", "ACR")
    assert chance("Thug") == Fraction(30, 36)
    assert chance("Thug", "akimbo") == 1 - Fraction(26, 36) * Fraction(33, 36)
    assert chance("Thug, Goon", "akimbo") == Fraction(10, 36) / 2
    assert chance("Thug, Goon", "auto", weapon="ACR") == 1 - Fraction(10, 36) ** 2


def test_a_bystander_shares_the_firers_words_but_not_the_targets_or_the_aim(table):
    table.effect("Goon", "moving 2")
    told = table.attack("Cooley", "Thug, Goon", "1 2  1 2", situation="aimed, cover, tiny, dark, moving 1", dm=1)
    assert (told.roll("To hit").goal, told.modifiers("To hit")["aim"]) == (19, 1)
    assert told.roll("Goon").goal == 15
    assert told.modifiers("Goon") == {"Pistol": 1, "DEX": 1, "moving": -1, "target moving": -2, "DM": 1}


@pytest.mark.parametrize(("metres", "goal"), [("5", 7), ("900", 11)])
def test_a_bystander_is_at_their_own_range_but_no_further_than_the_target(table, metres, goal):
    table.act("Cooley", "move", target="Thug", range="40")
    table.act("Cooley", "move", target="Goon", range=metres)
    assert table.attack("Cooley", "Thug, Goon", "1 2  1 2").roll("Goon").goal == goal


@pytest.mark.parametrize(("rolled", "times"), [("1 1  1 1", ""), ("3 2  1 1", " twice"), ("3 2  3 2", " 3 times")])
def test_the_headline_counts_the_hits_of_a_burst(table, rolled, times):
    table.edit("Cooley", "Assault Rifle, Rifle-1")
    told = table.attack("Cooley", "Thug", f"3 2  {rolled}", weapon="Assault Rifle", situation="auto")
    assert told.public.splitlines()[0] == f"Cooley hits Thug{times}"
