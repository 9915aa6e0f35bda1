"""A seeded random campaign: fights, preps, maps, fog, rests, loot, absences, undo and restarts, in any order.

To add a request, write a function under `@move(weight)` in `campaign_moves.py` that calls `campaign.ask`. To add a
promise, write one under `@check` in `campaign_checks.py`; it is given every step that goes through.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

from rules.engine.report import Report
from rules.engine.scene import Scene
from rules.requests.base import Request
from rules.requests.restoring import restore
from rules.text.refusal import Refusal
from tests.rules.table import REFEREE, Table

MOVES, CHECKS = {}, []


def move(weight):
    """Register something that may happen. The weight is a number, or a function of the scene."""

    def register(function):
        MOVES[function] = weight if callable(weight) else lambda scene: weight
        return function

    return register


def check(function):
    CHECKS.append(function)
    return function


@dataclass
class Facts:
    """What the campaign knows to be so, by piece id, without asking the rules. An undo takes these back too."""

    slain: set = field(default_factory=set)
    left_behind: set = field(default_factory=set)


@dataclass
class Step:
    """A request that went through."""

    request: Request
    user: int
    before: Scene
    after: Scene
    report: Report
    touches: set  # The ids of those whom it may raise from the dead or bring back, since the referee said so.


class CountedDice(Random):
    thrown = 0

    def randint(self, low, high):
        self.thrown += 1
        return super().randint(low, high)


class Campaign:
    def __init__(self, rules, seed):
        self.seed, self.rng = seed, Random(f"campaign {seed}")
        self.table = Table(rules)
        self.table.rng = CountedDice(seed)
        self.facts = Facts()
        self.found = set()  # The names that players have had in sight. No undo makes them forget.
        self.preps, self.undo_steps, self.redo_steps = [], [], []
        self.diary, self.tally = [], Counter()

    @property
    def scene(self):
        return self.table.scene

    def play(self, steps):
        try:
            for _ in range(steps):
                weights = [weight(self.scene) for weight in MOVES.values()]
                self.rng.choices(list(MOVES), weights)[0](self)
        except Exception as error:
            error.add_note("\n".join([f"{self.scene.rules.key}, seed {self.seed}, after:", *self.diary[-8:]]))
            raise
        return self

    def ask(self, request, user=REFEREE, touches=()):
        """Make a request, and check every promise. Returns the step, or None if it was refused."""
        self.diary.append(f"user {user}: {type(request).__name__} {_filled_in(request)}")
        before, facts, thrown = self.scene, deepcopy(self.facts), self.table.rng.thrown
        asked = repr(request)
        try:
            told = self.table.do(request, user, spare_dice=True)
        except Refusal as refusal:
            self.diary.append(f"  refused: {refusal}")
            self.tally["refused"] += 1
            assert self.table.rng.thrown == thrown, "a refusal came after the bot had rolled"
            return None
        finally:
            assert repr(request) == asked, "the request was changed, so it could not be made again"
        self.diary.append(f"  {told.text[:400]}")
        self.tally[type(request).__name__] += 1
        step = Step(request, user, before, self.scene, told.report, {piece.id for piece in touches})
        self.found.update(piece.name for piece in self.scene.pieces if not piece.hidden)
        for promise in CHECKS:
            promise(self, step)
        if told.report.undoable_from is not None:
            self.undo_steps.append((before, facts, told.report))
            self.redo_steps.clear()
        return step

    def cross(self, source, target, verb):
        """Undo or redo, as `bot/history.py` does. Returns the report."""
        scene, facts, crossed = source.pop()
        self.diary.append(verb)
        self.tally[verb] += 1
        target.append((self.scene, self.facts, crossed))
        report = restore(self.scene, scene, [crossed], verb)
        self.table.scene, self.facts = scene, facts
        return report

    def one(self, choices):
        """One of the choices, or None if there is none."""
        choices = list(choices)
        return self.rng.choice(choices) if choices else None

    def chance(self, odds):
        return self.rng.random() < odds

    def new_name(self, stem):
        """A name that no other text holds, so that a leak is easy to find."""
        self.tally["names"] += 1
        return f"{stem}{self.tally['names']}x"


def _filled_in(request):
    fields = type(request).model_fields
    return str({name: value for name, value in request if value != fields[name].default})[:250]


def everybody(scene):
    """Every piece by id, present or not."""
    offstage = [piece for group in scene.encounter.offstage for piece in group.pieces]
    return {piece.id: piece for piece in (*scene.pieces, *offstage)}
