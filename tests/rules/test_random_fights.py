"""What holds in every ruleset, however a fight goes. SNAPFIRE_FIGHTS=200 plays more fights than the usual few."""

import os
import re
from collections import Counter
from random import Random

import pytest

from rules.engine.plans import plan, resolve
from rules.engine.play import Play
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import Scene
from rules.engine.state import Combatant
from rules.engine.throws import Dice
from rules.games.registry import KEYS, ruleset
from rules.menus.steps import steps_for
from rules.requests.acting import Act
from rules.requests.base import apply
from rules.requests.editing import ChangeSheet, Edit
from rules.requests.flow import TimeOut
from rules.requests.settings import new_scene
from rules.text.refusal import Refusal
from rules.views.order import call_for
from rules.views.sheet import sheet_card, stat_line
from rules.views.status import effect_text, status_card
from tests.rules.every_plan import every_plan
from tests.rules.random_fight import HIDDEN_STEM, PLAYERS, random_request
from tests.rules.small_game import SMALL_GAME
from tests.rules.table import REFEREE

FIGHTS = int(os.environ.get("SNAPFIRE_FIGHTS", "4"))
SPARE_FIGHTS = 40  # Played only while some action has yet to succeed.
STEPS = 250
GAMES = {rules.key: rules for rules in (*map(ruleset, KEYS), SMALL_GAME)}
ONLOOKERS = (PUBLIC, *map(Viewer, PLAYERS))


class WatchedDice(Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.faces = []

    def randint(self, low, high):
        self.faces.append(super().randint(low, high))
        return self.faces[-1]


def holds(text, phrase):
    return phrase in text and re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text) is not None


def text_of(line):
    working = line.sum
    return " ".join([line.text, *(name for name, _ in working.modifiers), working.verdict]) if working else line.text


class Fight:
    """One random fight, checked after every request."""

    def __init__(self, key, seed):
        self.rules, self.seed = GAMES[key], seed
        self.draws, self.dice = Random(f"requests {seed}"), WatchedDice(seed)
        self.scene = new_scene(self.rules, self.rules.catalogue, REFEREE)
        self.stored = self.scene.encounter.model_dump_json()
        self.spare = None  # A second copy of the scene, if one is at hand. Loading is a fifth of a fight's time.
        self.seen = {viewer: set() for viewer in ONLOOKERS}  # The ids that each has ever had in sight.
        self.unshown = Counter()  # Dice of hits that wait.
        self.history, self.succeeded, self.tally = [], set(), Counter()

    def load(self, stored):
        return Scene(self.rules.encounter_model.model_validate_json(stored), self.rules, self.rules.catalogue)

    def working_copy(self):
        """A copy of the scene that may be changed."""
        spare, self.spare = self.spare, None
        return spare or self.load(self.stored)

    def play(self, steps, wanted=()):
        """Now and then it tries one of the `wanted` actions, until each has succeeded."""
        try:
            for _ in range(steps):
                left = [action for action in wanted if (action.command, action.name) not in self.succeeded]
                if wanted and not left:
                    break
                action = self.draws.choice(left) if left and self.draws.random() < 0.5 else None
                self.step(*random_request(self.scene, self.draws, action=action))
            self.check_sheets()
        except Exception as error:
            error.add_note(self.account())
            raise
        return self

    def account(self):
        rows = [f"{self.rules.key}, seed {self.seed}, request {len(self.history)}. The last requests:"]
        for request, user, _ in self.history[-5:]:
            rows.append(f"  user {user}: {type(request).__name__} {request.model_dump(exclude_defaults=True)}")
        rows += [f"    {line}" for request, user, told in self.history[-1:] for line in told]
        return "\n".join([*rows, f"The state before it: {self.stored}"])

    def step(self, request, user):
        told = []
        self.history.append((request, user, told))
        self.dice.faces.clear()
        self.check_plans(request, user)
        # The request itself is always made on a scene fresh from JSON, as in the bot.
        changed = self.load(self.stored)
        try:
            report = apply(changed, request, user, self.dice)
        except Refusal as refusal:
            told.append(str(refusal))
            self.tally["refused"] += 1
            assert not self.dice.faces, "a refusal came after the bot had rolled"
            self.check_refusal(str(refusal), request, user)
            return
        told += report.lines
        stored = changed.encounter.model_dump_json()
        after = self.load(stored)
        assert after.encounter == changed.encounter, "the state changed on its way through JSON"
        assert any(line.kind == "headline" for line in report.seen_by(after.viewer(user))), "the caller has no headline"
        self.spare = changed
        self.check_vitals(after)
        self.check_places(after)
        self.check_dice_shown(after, request, user, report)
        for viewer in ONLOOKERS:
            self.seen[viewer].update(piece.id for piece in after.visible(viewer))
            self.check_hidden_names(after, viewer, report)
            self.check_concealed_figures(after, viewer, request, report)
        self.scene, self.stored = after, stored
        self.tally["done"] += 1
        self.tally["turns"] += report.call is not None
        if isinstance(request, Act):
            self.succeeded.add((request.command, request.action or request.command))

    def check_plans(self, request, user):
        """A plan has no dice and changes nothing, and its resolution never refuses."""
        if not isinstance(request, Act):
            return
        scene = self.working_copy()
        play = Play(scene, scene.viewer(user), Dice(Random(len(self.history))))
        try:
            order = request.orders(play)[0]
            plans = [plan(scene, order)]
        except Refusal as refusal:
            self.check_refusal(str(refusal), request, user)
            plans = []
        if plans and len(self.history) % 10 == 0:
            plans += every_plan(scene, order.actor, play.caller)
        for planned in plans:
            assert planned.threat or planned.order.action.command != "attack"
        picked = Random(len(self.history)).choice(plans) if plans else None
        if picked and picked.threat:
            assert 0 <= picked.threat.prospect().chance <= 1
            assert picked.threat.harm() >= 0
        assert scene.encounter.model_dump_json() == self.stored, "a plan changed the encounter"
        if picked:
            resolve(play, picked)
        else:
            self.spare = scene

    def check_vitals(self, scene):
        for piece in scene.pieces:
            details = self.rules.vitals.details(scene, piece) if isinstance(piece, Combatant) else []
            for row in (*scene.vitals_of(piece), *details):
                for now, most in re.findall(r"(-?\d+)/(\d+)", row):
                    assert int(now) <= int(most), f"{piece.name} is over a maximum: {row}"

    def check_places(self, scene):
        """Nobody is in a wall, has a place while riding, or is placed with no map."""
        for who in filter(lambda who: who.at, scene.combatants):
            assert scene.encounter.map
            assert who.vehicle is None
            assert scene.space.layout.terrain(scene.space.square(who)) not in "#*", f"{who.name} is in a wall"

    def check_dice_shown(self, after, request, user, report):
        if getattr(request, "secret", None) == "self":
            return  # It is kept from the referee, who alone may read a concealed opponent's roll.
        rolls = [line for line in report.lines if line.sum and (line.referees or line.owner == user)]
        shown = Counter(face for line in rolls for face in line.sum.faces)
        # Failed tries to wake are folded into the label of the last.
        folded = "".join(line.text.partition("after failing with")[2] for line in rolls)
        shown.update(map(int, re.findall(r"\d(?=[,)])", folded)))
        # A modifier of dice, such as `blessed 1d4`, gives its faces in its name, or else is its one face.
        for name, value in (modifier for line in rolls for modifier in line.sum.modifiers):
            if rolled := re.search(r" \d+d\d+\S*(?: \((.*)\))?$", name):
                shown.update(map(int, rolled[1].split(", ")) if rolled[1] else [abs(value)])
        # A new sheet's scores in dice are told as totals.
        if any(line.text.startswith("Rolled for ") for line in report.lines):
            return
        # A hit that waited may go unresolved, if a referee removes the defender.
        owed = self.unshown if isinstance(request, Act | TimeOut) else Counter()
        self.unshown = owed + Counter(self.dice.faces) - shown
        assert not self.unshown or after.encounter.waiting, f"thrown and never shown: {list(self.unshown.elements())}"

    def unseen_names(self, viewer, *scenes):
        pieces = [piece for scene in scenes for piece in scene.pieces if piece.id not in self.seen[viewer]]
        # One who comes to light may take a hidden namesake's number.
        known = {piece.name for scene in scenes for piece in scene.pieces if piece.id in self.seen[viewer]}
        return {piece.name for piece in pieces if piece.name.startswith(HIDDEN_STEM)} - known

    def check_refusal(self, refusal, request, user):
        if user in PLAYERS:
            typed = request.model_dump_json()
            for name in self.unseen_names(Viewer(user), self.scene):
                assert holds(typed, name) or not holds(refusal, name), f"a refusal names the hidden {name}"
            if isinstance(request, ChangeSheet):
                # The advice for `HP 26` may be to write `HP 26/26`, which some foe may happen to have.
                refusal = re.sub(rf"write {re.escape(request.change)}/\d+", "", refusal)
            self.check_figures_in([refusal], Viewer(user), self.scene)

    def check_hidden_names(self, after, viewer, report):
        if not (names := self.unseen_names(viewer, self.scene, after)):
            return
        self.tally["looks for the hidden"] += 1
        texts = [text_of(line) for line in report.seen_by(viewer)]
        texts += [f"{call.turn} {call.follows}" for call in (report.call, call_for(after)) if call]
        if self.tally["done"] % 2:  # Cards are costly, and what they show lasts beyond one request.
            texts += [str(status_card(after, viewer, piece)) for piece in after.visible(viewer)]
        texts += [effect_text(after, effect) for effect in after.encounter.effects]
        if viewer is PUBLIC and report.call:
            texts += [step.label for row in steps_for(after) for step in row]
        for name in names:
            assert not [text for text in texts if holds(text, name)], f"{viewer} reads of the hidden {name}"

    def check_concealed_figures(self, after, viewer, request, report):
        texts = [text_of(line) for line in report.seen_by(viewer)]
        if isinstance(request, Edit | ChangeSheet):
            # A note may quote a change to an open sheet, and a concealed one may happen to have the same figures.
            open_sheets = [piece.name for piece in self.scene.pieces if self.scene.reads_figures(viewer, piece)]
            if request.name in open_sheets:
                texts = [text.replace(f"“{request.change}”", "") for text in texts]
        self.check_figures_in(texts, viewer, self.scene, after)

    def check_figures_in(self, texts, viewer, *scenes):
        texts = [text for text in texts if re.search(r"\d", text)]
        if not texts:
            return
        pieces = [(scene, piece) for scene in scenes for piece in scene.pieces]
        open_books = {
            piece.id: piece.name
            for scene, piece in pieces
            if scene.reads_figures(viewer, piece) or scene.reads_figures(PUBLIC, piece)
        }
        # Two of a kind have the same figures, so a line about an open book proves nothing, and nor does its stat line.
        texts = [text for text in texts if not any(holds(text, name) for name in open_books.values())]
        concealed = [(scene, piece) for scene, piece in pieces if texts and piece.id not in open_books]
        for scene, piece in concealed:
            figures = scene.vitals_of(piece)[0]
            leaks = {text for text in texts if holds(text, figures)}
            if leaks and re.search(r"\d", figures):
                leaks -= {stat_line(scene, other) for scene, other in pieces if other.id in open_books}
                assert not leaks, f"{viewer} reads {piece.name}'s {figures}"

    def check_sheets(self):
        """Whatever the fight made of a sheet, it can be shown, exported and taken to another encounter."""
        scene, catalogue = self.scene, self.scene.catalogue
        for who in scene.combatants:
            assert sheet_card(scene, who).rows
            line = stat_line(scene, who)
            again = self.rules.sheets.read(f"Copy, {line}", catalogue).whole().sheet
            assert stat_line(scene, who.model_copy(update={"sheet": again})) == line
            carried = who.sheet.model_copy(deep=True)
            self.rules.sheets.carry_over(carried, scene.clock)
            assert self.rules.sheets.model.model_validate_json(carried.model_dump_json()) == carried


@pytest.mark.parametrize("key", GAMES)
def test_random_fights_keep_every_promise(key):
    untried, tally = list(GAMES[key].actions), Counter()
    if GAMES[key].options["turns"].default == "sides":
        untried = [action for action in untried if action.name != "delay"]  # A side's turn cannot be put off.
    for seed in range(FIGHTS + SPARE_FIGHTS):
        if seed >= FIGHTS and not untried:
            break
        # The usual fights are alike from run to run, so `Fight(key, seed).play(STEPS)` repeats one.
        fight = Fight(key, seed).play(STEPS, untried if seed >= FIGHTS else ())
        untried = [action for action in untried if (action.command, action.name) not in fight.succeeded]
        tally += fight.tally if seed < FIGHTS else Counter()
    assert not [action.name for action in untried], "these actions never succeeded"
    # The fights must be worth checking.
    assert tally["done"] > tally["refused"], tally
    assert tally["turns"] > 10 * FIGHTS, tally
    assert tally["looks for the hidden"] > 42 * FIGHTS, tally


@pytest.mark.parametrize("key", KEYS)
def test_the_same_seed_gives_the_same_fight(key):
    first, second = (Fight(key, 1000).play(80) for _ in range(2))
    assert (first.history, first.stored) == (second.history, second.stored)
    assert Fight(key, 1001).play(10).history != first.history[:10]
