"""What other programs' exports hold beyond the plainest case. The shapes are theirs, and the characters our own."""

import json

import pytest

from tests.rules.importing.test_published import assert_is
from tests.rules.importing.test_sheets import HOSTILE
from tests.rules.importing.test_stat_blocks import NEW_BREATH, foundry

NEWT = "Newt, HP 9, STR 12, DEX 16, Saves (DEX +5), AC 13"
QUILL = "Quill, HP 24, Level 2"


def pathbuilder(**build):
    basics = {"name": "Quill", "level": 2, "abilities": {"dex": 18}, "attributes": {"ancestryhp": 8, "classhp": 8}}
    return json.dumps({"success": True, "build": basics | build})


@pytest.mark.parametrize(("rune", "dice"), [("", 1), ("striking", 2), ("greaterStriking", 3), ("majorStriking", 4)])
def test_pathbuilders_striking_runes_add_dice(rune, dice):
    rapier = {"name": "Rapier", "die": "d6", "str": rune, "attack": 8}
    assert_is("generic", pathbuilder(weapons=[rapier]), f"{QUILL}, Rapier (+8, {dice}d6)")


def test_pathbuilders_item_bonuses_lores_and_money_are_read():
    text = pathbuilder(
        proficiencies={"reflex": 4}, mods={"Reflex": {"Item Bonus": 1}}, lores=[["Eel", 2]], money={"gp": 7, "sp": 0}
    )
    assert_is("generic", text, f"{QUILL}, Reflex +11, Eel Lore +4, Items (7 gp)")


def test_a_weapon_of_pathbuilder_that_may_be_ranged_or_has_a_larger_die_is_doubted():
    text = pathbuilder(weapons=[{"name": "Dart Caster", "die": "d6", "attack": 8, "increasedDice": True}])
    assert_is("generic", text, f"{QUILL}, Dart Caster (+8, 1d8)", "increased dice", "no ranges")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Melee Attack Roll: +4, reach 10 ft. 5 (1d6 + 2) Piercing damage.", "+4, 1d6+2 piercing, reach 10 ft"),
        ("Melee Attack Roll: +4, reach 5 ft. 1 Piercing damage.", "+4, 1 piercing"),
        ("Ranged Attack Roll: +4, range 30/90 ft. 3 (1d6) Acid damage.", "+4, 1d6 acid, range 30/90 ft"),
    ],
)
def test_an_attack_of_open5e_may_lack_the_word_hit(text, parts):
    newt = {"name": "Newt", "hit_points": 9, "armor_class": 12, "actions": [{"name": "Nip", "desc": text}]}
    assert_is("5e", json.dumps(newt), f"Newt, HP 9, AC 12, Nip ({parts})")


def test_open5e_gives_the_number_of_legendary_actions_in_words():
    newt = {"name": "Newt", "hit_points": 9, "armor_class": 12, "actions": []}
    newt |= {"legendary_desc": "It can take 2 legendary actions.", "legendary_actions": [{"name": "Peer", "desc": "."}]}
    assert_is("5e", json.dumps(newt), "Newt, HP 9, AC 12, Peer (legendary, manual), Legendary Actions 2/2")


def test_a_saved_character_of_improved_initiative_keeps_its_wounds():
    block = {"Name": "Old Name", "HP": {"Value": 9}, "AC": {"Value": 12}, "Abilities": {"Dex": 14}}
    block |= {"InitiativeModifier": 2, "InitiativeSpecialRoll": "take-ten"}
    text = json.dumps({"Name": "Newt", "CurrentHP": 4, "StatBlock": block})
    assert_is("5e", text, "Newt, HP 4/9, AC 12, DEX 14, Init +4", "DEX twice", "take-ten")


LEVELS = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2}}


@pytest.mark.parametrize(
    "figures",
    [{"hitDice": "d8", "advancement": [LEVELS]}, {"hd": {"denomination": "d8"}, "advancement": {"a": LEVELS}}],
)
def test_a_character_of_foundry_has_hit_points_from_their_class_and_speed_from_their_race(figures):
    actor = foundry(
        ("class", "Rogue", {"levels": 3} | figures),
        ("race", "Fenfolk", {"movement": {"walk": 25, "fly": 0}, "type": {"value": "fey"}}),
        abilities={"dex": {"value": 10}, "con": {"value": 14}},
        attributes={
            "hp": {"value": 5, "max": None, "temp": 3, "bonuses": {"level": "1"}},
            "ac": {"calc": "default"},
            "movement": {"walk": None},
        },
    )
    line = "Newt, HP 5/24, Temp 3, AC 10, Level 3, Speed 25 ft, DEX 10, CON 14, Traits (Fey, Rogue, Fenfolk)"
    assert_is("5e", actor, line)


def natural_weapon(more="", **activities):
    return {
        "type": {"value": "natural"},
        "description": {"value": f"<p>[[/attack extended]]. [[/damage average extended]].{more}</p>"},
        "damage": {"base": {"number": 1, "denomination": 4, "types": ["piercing"]}},
        "activities": {"a": {"type": "attack", "activation": {"type": "action"}}} | activities,
    }


SAVE = {"type": "save", "save": {"ability": ["con"], "dc": {"calculation": "str"}}}


@pytest.mark.parametrize(
    ("weapon", "parts"),
    [
        (natural_weapon(), ""),
        (natural_weapon(" The target has the &amp;Reference[Prone apply=false] condition."), ", prone"),
        (
            natural_weapon(
                "</p><p>Constitution Saving Throw: DC [[lookup @save.dc.value activity=b]].</p>"
                "<p>Failure: [[/damage 2d4 type=poison average]] damage.",
                b=SAVE,
            ),
            ", DC 11 CON or 2d4 poison",
        ),
    ],
    ids=["plain", "condition", "save"],
)
def test_foundrys_commands_in_a_description_stand_for_their_figures(weapon, parts):
    assert_is("5e", foundry(("weapon", "Nip", weapon)), f"{NEWT}, Nip (+5, 1d4+3 piercing{parts})")


def test_a_multiattack_of_foundry_names_its_attacks_by_id():
    text = "The [[lookup @name lowercase]] makes two [[/item .n1]] attacks."
    actor = json.loads(
        foundry(("weapon", "Nip", natural_weapon()), ("feat", "Multiattack", {"description": {"value": text}}))
    )
    actor["items"][0]["_id"] = "n1"
    assert_is("5e", json.dumps(actor), f"{NEWT}, Nip (+5, 1d4+3 piercing), Multiattack (Nip x2)")


def test_a_breath_of_foundry_is_read_whole_and_a_missing_recharge_is_doubted():
    text = (
        "<p>Dexterity Saving Throw: DC [[lookup @save.dc.value activity=a]], each creature in a "
        "[[lookup @target.template.size activity=a]]-foot Cone</p><p>Failure: [[/damage average]] damage.</p>"
        "<p>Success: Half damage.</p>"
    )
    flame = NEW_BREATH | {"description": {"value": text}, "uses": {"max": "1", "recovery": [{"period": "recharge"}]}}
    line = f"{NEWT}, Flame (DC 11 DEX, 3d6 fire, half, cone 15 ft, recharge 6)"
    assert_is("5e", foundry(("feat", "Flame", flame)), line, "recharges")


@pytest.mark.parametrize(
    ("distances", "parts"),
    [
        ({"reach": 1.5}, ""),
        ({"reach": 3}, ", reach 3 m"),
        ({"reach": 4.5}, ", reach 4.5 m"),
        ({"value": 7.5, "long": 30}, ", reach 5 ft, range 7.5/30 m"),
    ],
)
def test_a_weapon_of_foundry_may_be_measured_in_metres(distances, parts):
    weapon = natural_weapon() | {"range": distances | {"units": "m"}}
    assert_is("5e", foundry(("weapon", "Nip", weapon)), f"{NEWT}, Nip (+5, 1d4+3 piercing{parts})")


@pytest.mark.parametrize(
    ("shape", "size", "parts"), [("cone", "9", "cone 9 m"), ("sphere", "4.5", "radius 4.5 m, range 18 m")]
)
def test_an_area_of_foundry_may_be_measured_in_metres(shape, size, parts):
    blast = SAVE | {
        "activation": {"type": "action"},
        "damage": {"parts": [{"number": 2, "denomination": 6, "types": ["fire"]}]},
        "target": {"template": {"type": shape, "size": size, "units": "m"}},
        "range": {"value": "18", "units": "m"},
    }
    actor = foundry(("feat", "Flame", {"activities": {"a": blast}}))
    assert_is("5e", actor, f"{NEWT}, Flame (DC 11 CON, 2d6 fire, {parts}), Notes (Partly by hand: Flame)")


def test_foundrys_legendary_costs_and_resistances_are_figures():
    actor = foundry(
        ("feat", "Peer", {"activation": {"type": "legendary", "cost": 2}}),
        ("feat", "Legendary Resistance", {"activation": {"type": "special"}}),
        resources={"legres": {"max": 2}},
    )
    peer = "Peer (uses Legendary Actions x2, legendary, manual)"
    counters = "Legendary Resistance 2/2 long, Legendary Actions 3/3"
    assert_is("5e", actor, f"{NEWT}, Traits (Legendary Resistance), {peer}, {counters}")


@pytest.mark.parametrize(
    ("formula", "parts", "doubts"), [("@prof", "2/day, ", []), ("@scale.newt.hops", "", ["@scale.newt.hops"])]
)
def test_foundrys_uses_may_be_a_formula(formula, parts, doubts):
    hop = {"activation": {"type": "action"}, "uses": {"max": formula, "per": "lr"}}
    assert_is("5e", foundry(("feat", "Hop", hop)), f"{NEWT}, Hop ({parts}manual)", *doubts)


def test_foundrys_general_bonuses_and_guessed_slots_are_doubted():
    actor = foundry(("spell", "Fire Bolt", {}), bonuses={"rwak": {"attack": "+2"}}, spells={"spell1": {"value": 1}})
    assert_is("5e", actor, f"{NEWT}, Slots 1 1/1, Fire Bolt", "spell slots", "“+2” on ranged attacks")


def traveller(*items, effects=(), **system):
    scores = {name: {"value": 7} for name in ("STR", "DEX", "END", "INT", "EDU", "SOC")}
    system = {"characteristics": scores} | system
    return json.dumps({"name": "Ola", "type": "npc", "system": system, "items": items, "effects": effects})


@pytest.mark.parametrize(
    ("actor", "parts", "doubts"),
    [
        (traveller(hits={"damage": 5}, damage={"END": {"value": 0}}), "", ["lost 5 hits"]),
        (traveller(finances={"cash": "300"}), ", Items (Cr 300)", []),
        (traveller({"name": "Frag Grenade", "type": "weapon", "system": {"quantity": 3}}), ", Frag Grenade x3", []),
        (
            traveller({"name": "Dagger", "type": "weapon", "system": {"weapon": {"attackBonus": 1}}}),
            ", Dagger",
            ["+1 to hit"],
        ),
        (traveller(effects=[{"name": "Wired", "system": {"changes": [{"value": "1"}]}}]), "", ["Wired"]),
        (
            traveller(skills={"pilot": {"trained": True, "specialities": {"smallCraft": {"value": 1}}}}),
            ", Pilot (small craft)-1",
            [],
        ),
    ],
    ids=["total of damage", "old cash", "quantity", "bonus to hit", "effect", "speciality"],
)
def test_a_traveller_of_foundry_loses_nothing_in_silence(actor, parts, doubts):
    assert_is(HOSTILE, actor, f"Ola, 777777{parts}", *doubts)


def test_a_heap_of_one_weapon_leaves_room_for_the_others():
    daggers = {"name": "Dagger", "type": "weapon", "system": {"quantity": 20}}
    actor = traveller(daggers, {"name": "Autopistol", "type": "weapon", "system": {"quantity": 1}})
    assert_is(HOSTILE, actor, "Ola, 777777, Dagger x5, Autopistol, Items (Spare Dagger x15)")


def test_counted_weapons_whose_figures_the_game_refuses_have_their_listed_ones():
    actor = traveller({"name": "Dagger", "type": "weapon", "system": {"quantity": 2, "damage": "2d6"}})
    assert_is("megatraveller", actor, "Ola, 777777, Dagger x2", "listed figures")


def test_foundrys_training_may_be_stored_as_text():
    abilities = {"str": {"value": "12", "proficient": "0"}, "dex": {"value": "16", "proficient": "1"}}
    assert_is("5e", foundry(abilities=abilities, skills={"ste": {"value": "2"}}), f"{NEWT}, Stealth +7")


def test_a_weapon_of_pathbuilder_has_a_tidy_name():
    sword = {"name": "Sword,\u00a0Old", "die": "d6", "attack": 8}
    assert_is("generic", pathbuilder(weapons=[sword]), f"{QUILL}, Sword Old (+8, 1d6)")


def test_what_a_foundry_actor_has_used_up_does_not_come_back():
    grenade = {"name": "Frag Grenade", "type": "weapon", "system": {"quantity": 0}}
    assert_is(HOSTILE, traveller(grenade), "Ola, 777777", "none of “Frag Grenade” left")
    things = [("consumable", "Torch", {"quantity": 0}), ("consumable", "Candle", {"quantity": 2})]
    assert_is("5e", foundry(*things), f"{NEWT}, Items (Candle x2)")
