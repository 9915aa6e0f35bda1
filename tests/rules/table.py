"""An encounter to test rules on, with no Discord and no database.

Every request goes through `apply` on a state fresh from JSON, as it does in the bot. The bot's own dice are
switched off, so a test that types too few faces fails; one that types too many fails too.
"""

from random import Random

import pytest

from rules.engine.lookup import find_piece
from rules.engine.plans import plan
from rules.engine.play import Play
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import Scene
from rules.engine.throws import Dice
from rules.games.registry import ruleset
from rules.requests.acting import Act
from rules.requests.base import apply
from rules.requests.editing import Edit
from rules.requests.effects import AddEffect
from rules.requests.flow import EndFight, Next, RollInitiative
from rules.requests.maps import NewMap, PlacePieces, read_scale, typed_map
from rules.requests.roster import Add, Join
from rules.requests.settings import SetOption, new_scene
from rules.requests.vehicles import AddVehicle, BoardVehicle
from rules.requests.world import Damage, PassTime
from rules.text.refusal import Refusal
from rules.views.order import turn_label
from rules.views.places import place_row, ranges_to_foes
from rules.views.status import status_card
from rules.views.suggest import Asking

REFEREE, ANN, BO = 1, 2, 3


class NoDice(Random):
    def randint(self, low, high):
        raise AssertionError(f"a d{high} was rolled after the typed dice ran out")


def reloaded(scene):
    """A copy of the scene, as it would be stored and loaded again."""
    encounter = scene.rules.encounter_model.model_validate_json(scene.encounter.model_dump_json())
    return Scene(encounter, scene.rules, scene.catalogue)


class Told:
    """A report, with ways to look into it."""

    def __init__(self, report):
        self.report = report
        self.text = self.seen_by(Viewer(REFEREE, referee=True))
        self.public = self.seen_by(PUBLIC)

    def seen_by(self, viewer):
        rows = []
        for line in self.report.seen_by(viewer):
            working = line.sum
            modifiers = "".join(f" {value:+} {name}" for name, value in working.modifiers) if working else ""
            rows.append(f"{line.text}:{modifiers} = {working.total} {working.verdict}" if working else line.text)
        return "\n".join(rows)

    def roll(self, label=""):
        """The arithmetic of the first roll whose label holds this text."""
        return next(line.sum for line in self.report.lines if line.sum and label.lower() in line.text.lower())

    def modifiers(self, label=""):
        return dict(self.roll(label).modifiers)


class Table:
    def __init__(self, rules, range=None, seed=None):
        """With a `seed`, the bot rolls whatever is not typed."""
        self.rules = ruleset(rules) if isinstance(rules, str) else rules
        self.scene = new_scene(self.rules, self.rules.catalogue, REFEREE, range=range)
        self.rng = NoDice() if seed is None else Random(seed)

    def copy(self):
        return reloaded(self.scene)

    def do(self, request, by=REFEREE, *, spare_dice=False):
        scene = self.copy()
        told = Told(apply(scene, request, by, self.rng))
        assert spare_dice or "left over and ignored" not in told.text, told.text
        self.scene = reloaded(scene)
        return told

    def __getitem__(self, name):
        """A combatant or vehicle as it now stands. It goes stale at the next request."""
        return find_piece(self.scene, self.scene.viewer(REFEREE), name)

    def status(self, name, by=REFEREE):
        """Without the place and the ranges, which `places` gives."""
        asked = (self.scene, self.scene.viewer(by), self[name])
        return " | ".join(row for row in status_card(*asked).rows if row != place_row(*asked))

    def places(self, name, by=REFEREE):
        asked = (self.scene, self.scene.viewer(by), self[name])
        ranges = " · ".join(map(" ".join, ranges_to_foes(*asked).items()))
        return " | ".join(filter(None, (place_row(*asked), ranges)))

    @property
    def turn(self):
        return turn_label(self.scene, self.scene.viewer(REFEREE), self.scene.turn)

    @property
    def on_turn(self):
        """The names of those whose turn it is."""
        return [who.name for who in self.scene.actors(self.scene.turn)]

    def suggestions(self, source, command, typed="", by=REFEREE):
        """The values that a function of `rules.views.suggest` offers."""
        asking = Asking(self.scene, self.scene.viewer(by), command, typed, {})
        return [each.value for each in source(asking)]

    def size_up(self, who, target, **options):
        play = Play(self.copy(), self.scene.viewer(REFEREE), Dice(NoDice()))
        order = Act(command="attack", who=who, target=target, **options).orders(play)[0]
        return plan(play, order).threat.prospect()

    def join(self, sheet, by=ANN, **options):
        return self.do(Join(sheet=sheet, **options), by)

    def add(self, sheet, **options):
        return self.do(Add(sheet=sheet, **options))

    def command(self, command, who=None, by=REFEREE, **options):
        """`/dodge`, `/aim`, `/check` and so on."""
        return self.do(Act(command=command, who=who, **options), by)

    def attack(self, who, target, rolled=None, **options):
        return self.command("attack", who, target=target, rolled=rolled, **options)

    def act(self, who, action, **options):
        return self.command("act", who, action=action, **options)

    def heal(self, who, target, treatment=None, **options):
        return self.command("heal", who, target=target, action=treatment, **options)

    def initiative(self, rolled=None, **options):
        return self.do(RollInitiative(rolled=rolled, **options))

    def next(self, rolled=None, by=REFEREE):
        return self.do(Next(rolled=rolled), by)

    def end_fight(self):
        return self.do(EndFight())

    def damage(self, target, amount, **options):
        return self.do(Damage(target=target, amount=str(amount), **options))

    def rest(self, time, **options):
        return self.do(PassTime(time=time, **options))

    def effect(self, target, name, **options):
        return self.do(AddEffect(target=target, name=name, **options))

    def edit(self, name, change):
        return self.do(Edit(name=name, change=change))

    def option(self, name, value):
        return self.do(SetOption(name=name, value=value))

    def vehicle(self, model, **options):
        return self.do(AddVehicle(model=model, **options))

    def map(self, rows=None, size=None, scale=None):
        return self.do(NewMap(map=typed_map(read_scale(self.scene, scale), size, rows)))

    def place(self, name, at, by=REFEREE):
        return self.do(PlacePieces(name=name, at=at), by)

    def move(self, who, to, **options):
        return self.act(who, "move", destination=to, **options)

    def where(self, name):
        return self.scene.space.where(self[name])

    def board(self, who, vehicle, seat=None):
        return self.do(BoardVehicle(who=who, vehicle=vehicle, seat=seat))


def refused(cause):
    """`with refused("no shots"):` expects a refusal that matches."""
    return pytest.raises(Refusal, match=f"(?i){cause}")
