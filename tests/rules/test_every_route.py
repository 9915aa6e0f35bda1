"""An attack has the same modifiers by every route: from the map or typed, and typed, pressed or played by `/auto`.

Each case is a seeded duel of two stock characters on a random map, some way into a fight.
"""

import math
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from rules.choices.chooser import Chooser
from rules.engine.plans import plan
from rules.engine.report import Viewer
from rules.games.registry import KEYS, ruleset
from rules.menus.likeliest import tap_for, tapped
from rules.requests.auto import Auto
from rules.space.layout import Cover
from rules.space.squares import name_of, square_of
from rules.text.refusal import Refusal
from tests.rules.table import ANN, Table

CASES = 24
WIDTH, HEIGHT = 12, 5


class Words(NamedTuple):
    """What a user types for what the map would find. The gaits are a walk and a run."""

    low: str
    corner: str
    own: tuple[str, str] = ("", "")
    theirs: tuple[str, str] = ("", "")


# From the manual's page on the map. `{}` stands for the metres moved.
ARTICLES = {
    "hostile-intent": Words("half cover", "three-quarter cover", theirs=("moving {}", "moving {}")),
    "megatraveller": Words("cover", "cover", theirs=("target moving 1", "target moving 2")),
    "star-frontiers": Words("soft cover", "hard cover", ("", "running"), ("", "target running")),
    "palladium": Words("half cover", "heavy cover", ("walking", "running")),
    "expanse": Words("heavy cover", "heavy cover", ("", "running")),
}


def words_of(key):
    figures = ruleset(key).catalogue.map
    return ARTICLES.get(key) or Words(figures.low_cover, figures.corner_cover, figures.own_gaits, figures.target_gaits)


@cache
def duel(key, seed):
    """A table on which it is Kit's turn, and either of the two may have moved in this round."""
    rng, table = Random(seed), Table(key, seed=seed)
    cells = [rng.choices(".o#", (14, 4, 1), k=WIDTH) for _ in range(HEIGHT)]
    floor = [name_of((x, y)) for y in range(HEIGHT) for x in range(WIDTH) if cells[y][x] != "#"]
    table.map("/".join(map("".join, cells)))
    table.option("open-stats", "on")
    kit, foe = rng.choices(list(table.rules.catalogue.stock.values()), k=2)
    here, there = rng.sample(floor, 2)
    table.join(f"Kit, {kit}", at=here)
    table.add(f"Foe, {foe}", at=there)
    table.initiative()
    while not table.scene.is_turn_of(table["Kit"]) or table.scene.turn.phase == "move":
        table.next()
    for name in ("Kit", "Foe"):
        if rng.random() < 0.4:
            try:
                table.move(name, rng.choice(floor), situation=rng.choice([None, "running"]))
            except Refusal:
                continue
    return table


def twin(table):
    """A table in the same state, whose dice start afresh."""
    other = Table(table.rules, seed=0)
    other.scene = table.copy()
    return other


def as_typed(table):
    """The same table with no map, and the range and situation that say what the map did."""
    scene, words, kit, foe = table.scene, words_of(table.rules.key), table["Kit"], table["Foe"]
    cover = scene.layout.cover(square_of(kit.at), square_of(foe.at))
    typed = [{Cover.LOW: words.low, Cover.CORNER: words.corner}.get(cover)]
    typed.append(words.own[kit.ran] if kit.moved else "")
    typed.append(words.theirs[foe.ran].format(int(foe.moved)) if foe.moved else "")
    squares = math.dist(kit.at, foe.at)
    metres = 1 if squares < 1.5 else round(squares * scene.encounter.map.scale, 1)
    bare = twin(table)
    bare.scene.encounter.map = None
    for who in bare.scene.combatants:
        who.at, who.trail, who.moved, who.ran = None, None, 0, False
    options = {"situation": ", ".join(filter(None, typed)) or None}
    if bare.scene.space.keeps_ranges:
        options["range"] = f"{metres} m"
    return bare, options


def size_up_typed(table, weapon, options):
    """An attack that calls for a save takes no typed cover, and says to put it on the target instead."""
    try:
        return table.size_up("Kit", "Foe", weapon=weapon, **options)
    except Refusal as refusal:
        if "/effect add" not in str(refusal):
            raise
    covered = twin(table)
    covered.effect("Foe", options["situation"])
    return covered.size_up("Kit", "Foe", weapon=weapon, **options | {"situation": None})


def working(prospect):
    return [(roll.goal, sorted(roll.modifiers)) for _, roll in prospect.rolls]


def first_roll(told):
    line = next(line for line in told.report.lines if line.sum)
    return line.text, line.sum.goal, line.sum.modifiers


def shots(table):
    """Kit's ranged weapons that can be used on Foe from here, each with its prospect."""
    chooser = Chooser.in_public(table.scene, table["Kit"])
    for weapon in table.rules.combat.weapons(table.scene, table["Kit"]):
        order = chooser.order(table.rules.attack, table["Foe"], weapon=weapon)
        try:
            threat = plan(table.scene, order).threat
        except Refusal:
            continue
        if threat and not threat.melee:
            yield weapon, threat.prospect()


@pytest.mark.parametrize("key", KEYS)
def test_the_map_gives_what_typing_would(key):
    seen = set()
    for seed in range(CASES):
        table = duel(key, seed)
        bare, options = as_typed(table)
        for weapon, on_the_map in shots(table):
            typed = size_up_typed(bare, weapon, options)
            assert working(on_the_map) == working(typed), (seed, weapon, options)
            seen.add(options["situation"])
    assert len(seen) >= (3 if key in ARTICLES else 1), "too few kinds of case were compared"


@pytest.mark.parametrize("key", KEYS)
def test_a_press_and_auto_give_what_typing_would(key):
    compared = 0
    for seed in range(CASES):
        table = twin(duel(key, seed))
        table["Kit"].behaviour = "guard"  # Or `/auto` would take cover first, and so make another attack.
        tap = tap_for(Chooser.in_public(table.scene, table["Kit"]))
        # The button also offers a hopeless attack, which `/auto` does not make.
        if not (tap and tap.choice and tap.choice.plan.threat and tap.choice.chance >= 0.2 and tap.choice.harm):
            continue
        order = tap.choice.order
        words = [word if value is None else f"{word} {value}" for word, value in order.situation.as_dict().items()]
        typed = twin(table).attack("Kit", "Foe", by=ANN, weapon=order.weapon, situation=", ".join(words) or None)
        pressed = twin(table).do(tapped(table.scene, Viewer(ANN), tap.key), ANN)
        played = twin(table).do(Auto(who="Kit"), ANN)
        assert first_roll(typed) == first_roll(pressed) == first_roll(played), seed
        compared += 1
    assert compared >= 5, "too few of the cases began with an attack"
