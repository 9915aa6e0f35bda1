"""Plausible requests for any ruleset, drawn from what it declares.

`random_request(scene, rng)` only reads the scene and keeps no state, so its caller may undo, reload or restart between
requests. Most of them succeed. Whoever arrives hidden has a name that no other text holds, so a leak is easy to find.
"""

import re
from contextlib import suppress

from rules.engine.catalogue import GEAR_KINDS
from rules.engine.plans import allowed_plan
from rules.engine.play import Play
from rules.engine.ruleset import Health
from rules.engine.throws import Dice
from rules.engine.words import words_for
from rules.requests.acting import Act
from rules.requests.chases import Chase
from rules.requests.editing import ChangeSheet, Edit
from rules.requests.effects import AddEffect, RemoveEffect
from rules.requests.flow import EndFight, Next, RollInitiative, SetInitiative, TimeOut
from rules.requests.maps import Draw, NewMap, PlacePieces, RemoveMap
from rules.requests.ranges import SetRange
from rules.requests.roster import Add, ClearFoes, Join, Remove
from rules.requests.settings import SetOption
from rules.requests.vehicles import AddVehicle, BoardVehicle, Leave
from rules.requests.world import Damage, PassTime
from rules.space.model import Grid, Map
from rules.space.squares import name_of
from rules.text.refusal import Refusal

PLAYERS = (2, 3)
HIDDEN_STEM = "Lurker"
CROWD = 9

_METRES = ("0", "1", "1.5", "2", "3", "5", "10", "10", "20", "30 m", "60", "150", "400")
_NUMBERS = (1, 1, 2, 2, 3, 5, 7, 8, 10, 20, 60)
_SPANS = ("1 round", "3 rounds", "1 min", "10 min", "1 h", "8 h", "1 day", "3 days", "2 weeks", "1 year")
_AMOUNTS = ("0", "1", "2", "4", "7", "12", "30", "200", "1d6", "2d6+1", "4d10")
_WIDTH, _HEIGHT = 9, 7
# What rare actions need, and chance would take dozens of fights to bring together. Games share the names of some
# actions, and each refuses the edits that are another's.
_NEEDED_EDITS = {
    "abort": ("Roundtime 9",),
    "coma care": ("Doctor 50%", "coma"),
    "death save": ("HP 0",),
    "escape": ("Grab (+20, restrained, escape DC 12)",),
    "first aid": ("HP 0",),
    "freeze field": ("Medical-1", "STA 0/45"),
    "heal": ("Mend (heal 1d8)",),
    "hit die": ("HD 4d6, HP 5/30",),
    "medical care": ("Medic-2", "Medical-2"),
    "patch up": ("Paramedic 50%", "Head injury -3"),
    "pick up": ("{weapon} dropped",),
    "repair": ("{weapon} broken",),
    "staydose": ("Medical-1", "STA 0/45"),
    "stimdose": ("Medical-1", "unconscious"),
    "teach crossbow": ("TL 1, EDU 9",),
    "teach guns": ("TL 2, EDU 0, -Gun Combat", "TL 2, EDU 0"),
}
_NEEDED_EFFECTS = {"right self": "disoriented", "stand": "prone"}
_NEEDED_OPTIONS = {
    "death save": ("at-zero", "death-saves"),
    "first aid": ("at-zero", "death-saves"),
    "teach guns": ("teach-guns", "on"),
}
_TAKE_DM = ("attack", "check", "act", "heal", "vehicle-turn")
_VITAL = re.compile(r"(?P<label>[^\W\d][^\d,·]*?) -?\d+/(?P<most>\d+)")


def random_request(scene, rng, *, players=PLAYERS, action=None):
    """A request, and the id of the user who makes it. With `action`, an attempt at it or a step towards it."""
    return _Draw(scene, rng, players).request(action)


def gear_names(catalogue, kinds=GEAR_KINDS):
    return [name for kind in kinds for name in getattr(catalogue, kind, {})]


class _Draw:
    """Each kind of request is a method, which gives None if the scene has nothing for it to work on."""

    def __init__(self, scene, rng, players):
        self.scene, self.rng, self.players = scene, rng, players
        self.rules, self.catalogue = scene.rules, scene.catalogue
        self.referee = scene.encounter.referees[0]
        self.able = [who for who in scene.combatants if scene.is_able(who)]

    def request(self, action):
        if not self.scene.combatants:
            return self.arrive()
        if self.scene.encounter.waiting and self.chance(0.85):
            return self.answer(action)
        if action:
            return self.work_towards(action)
        weights = self.weights()
        while True:
            if drawn := self.rng.choices(list(weights), list(weights.values()))[0]():
                return drawn

    def work_towards(self, action):
        """An attempt at the action, or a request that may make it possible."""
        scene = self.scene
        if action.name == "door" and not any(piece.at for piece in self.able):
            return self.place() or self.new_map()
        if action.name in _NEEDED_EFFECTS and self.chance(0.3):
            return AddEffect(target=self.one(scene.combatants).name, name=_NEEDED_EFFECTS[action.name]), self.referee
        if action.name == "escape" and self.chance(0.3):
            holder, held = self.one(scene.combatants), self.one(scene.combatants)
            return Act(command="attack", who=holder.name, target=held.name, weapon="Grab"), self.referee
        name, value = _NEEDED_OPTIONS.get(action.name, (None, None))
        if (option := self.rules.options.get(name)) and option.show(scene.option(option)) != value:
            return SetOption(name=name, value=value), self.referee
        if action.name in _NEEDED_EDITS and self.chance(0.3):
            who = self.one(scene.combatants)
            change = self.one(_NEEDED_EDITS[action.name]).format(weapon=scene.default_weapon(who))
            return Edit(name=who.name, change=change), self.referee
        # A rare action may need a wound, a state, an option or a lull first.
        lull = self.end if scene.fight else self.edit
        ways = (self.edit, self.mishap, self.damage, self.option, self.arrive, lull)
        return self.one(ways)() if self.chance(0.3) else self.attempt(action)

    def weights(self):
        scene = self.scene
        crowded = len(scene.pieces) > CROWD
        thin = len(self.able) < 3 or len({who.side for who in self.able}) < 2
        acted = scene.turn and scene.turn.acted
        return {
            self.attack: 0 if thin else 30,
            self.act: 30 if self.able else 2,
            self.next: (50 if acted else 12) if scene.fight else 0.3,
            self.start: 0.2 if scene.fight or thin else 15,
            self.end: 0.7 if scene.fight else 0,
            self.set_initiative: 1 if scene.fight else 0,
            self.arrive: 40 if thin else 0 if crowded else 3,
            self.remove: 12 if crowded else 1.5,
            self.add_effect: 4,
            self.remove_effect: 3,
            self.damage: 3,
            self.rest: 1 if scene.fight else 6,
            self.edit: 5,
            self.change_sheet: 1,
            self.option: 2.5,
            self.set_range: 0.1 if self.rules.default_range is None else 2,
            self.add_vehicle: (0.5 if len(scene.vehicles) > 1 else 3) if self.rules.vehicles else 0.1,
            self.board: 4,
            self.chase: 3,
            self.leave: 1,
            self.new_map: 0.3 if scene.encounter.map else 2,
            self.remove_map: 1 if scene.encounter.map else 0.1,
            self.draw: 1,
            self.place: 2 if all(map(scene.space.place, scene.pieces)) else 25,
            self.move: 12 if scene.encounter.map else 2,
        }

    # Small draws.

    def chance(self, odds):
        return self.rng.random() < odds

    def one(self, *choices):
        """One of the first collection that is not empty."""
        return next((self.rng.choice(list(each)) for each in choices if each), None)

    def maybe(self, odds, choices):
        return self.one(choices) if self.chance(odds) else None

    def user_for(self, piece):
        owner = self.scene.owner(piece)
        return owner if owner is not None and self.chance(0.75) else self.referee

    def seen_by(self, user, pieces):
        return [piece for piece in pieces if self.scene.sees(self.scene.viewer(user), piece)]

    def several(self, first, others):
        """Mostly one name; now and then a list, a numbered span or a side."""
        if self.chance(0.85):
            return first.name
        stem, _, number = first.name.rpartition(" ")
        forms = [f"{first.name}, {self.one(others, [first]).name}", first.side]
        return self.one([*forms, f"{stem} 1-{number}"] if stem and number.isdigit() else forms)

    def word(self, name):
        return f"{name} {self.one(_NUMBERS)}" if self.catalogue.words[name].number else name

    def situation(self, use):
        words = list(words_for(self.catalogue.words, use))
        count = min(len(words), self.one((0, 0, 0, 0, 1, 1, 1, 2)))
        return ", ".join(map(self.word, self.rng.sample(words, count))) or None

    def rolled(self):
        return " ".join(self.rng.choices("1234", k=self.rng.randint(1, 4))) if self.chance(0.05) else None

    def distance(self, who=None, weapon=None):
        return self.maybe(0.3, self.rules.combat.bands(self.scene, who, weapon)) or self.one(_METRES)

    def new_name(self, stem):
        return f"{stem}{self.scene.encounter.serial + 1}x"

    # Acting.

    def attack(self):
        return self.act(self.rules.actions_of("attack")["attack"])

    def act(self, action=None):
        action = action or self.one([each for each in self.rules.actions if self.is_timely(each)])
        actor = self.actor_for(action)
        user = self.referee if action.referee_only else self.user_for(actor)
        allies = [who for who in self.seen_by(user, self.able) if self.scene.controls(self.scene.viewer(user), who)]
        own_turn = self.scene.own(self.scene.viewer(user)) == [actor] or (
            self.scene.actors(self.scene.turn) == [actor] and user == (actor.controller or self.referee)
        )
        who = None if own_turn and self.chance(0.5) else self.several(actor, allies)
        return self.order(action, actor, user, who=who), user

    def attempt(self, action):
        """Of a few draws, the first that would not be refused."""
        for _ in range(8):
            request, user = self.act(action)
            play = Play(self.scene, self.scene.viewer(user), Dice(self.rng))
            with suppress(Refusal):
                allowed_plan(play, request.orders(play)[0])
                break
        return request, user

    def is_timely(self, action):
        needless = action.answers or (action.command == "vehicle-turn" and not self.scene.vehicles)
        return not needless or self.chance(0.05)

    def actor_for(self, action):
        scene = self.scene
        if action.name in ("vehicle-turn", "ram") and (
            drivers := list(filter(None, map(scene.driver, scene.vehicles)))
        ):
            return self.one(drivers)
        if self.chance(0.5 if action.while_helpless else 0.03):
            return self.one(scene.combatants)
        on_turn = [who for who in self.able if scene.is_turn_of(who)] if self.chance(0.8) else []
        return self.one(on_turn, self.able, scene.combatants)

    def order(self, action, actor, user, **options):
        if action.takes_weapon:
            options["weapon"] = self.maybe(0.6, (action.from_sheet or self.rules.combat.weapons)(self.scene, actor))
        if (action.takes_range or action.takes_height) and self.chance(0.4):
            options["range"] = self.distance(actor, options.get("weapon") or self.scene.default_weapon(actor))
        if action.targets in ("one", "many") or (action.targets in ("optional", "any") and self.chance(0.6)):
            options["target"] = self.target(action, actor, user)
        return Act(
            command=action.command,
            action=action.name if action.command in ("act", "heal") else None,
            situation=self.situation(action.name) if action.command not in ("aim", "reload", "delay") else None,
            dm=(self.maybe(0.15, (-4, -1, 1, 2, 10)) or 0) if action.command in _TAKE_DM else 0,
            rolled=self.rolled() if action.command not in ("aim", "delay") else None,
            **options,
            **self.particulars(action, actor, user),
        )

    def particulars(self, action, actor, user):
        """The options that only one command has."""
        if action.command == "check":
            others = [who.name for who in self.seen_by(user, self.scene.combatants) if who is not actor]
            return {
                "skill": self.one(self.rules.combat.skills(self.scene, actor), ["anything"]),
                "against": self.maybe(0.25, others),
                "secret": self.maybe(0.15, ("self", "referee", "blind")),
            }
        if action.command == "delay" and self.scene.turn:
            return {"to": self.maybe(0.5, range(self.scene.turn.count - 6, self.scene.turn.count + 1))}
        if action.command == "vehicle-turn" and (vehicle := self.scene.vehicle_of(actor)):
            speed = max(0, vehicle.speed + self.one((-60, -20, -10, -5, 5, 10, 20, 40)))
            if vehicle.at and self.chance(0.3):
                return {
                    "destination": self.one(
                        ("away", self.square(), self.one(self.seen_by(user, self.scene.pieces)).name)
                    )
                }
            flies = self.rules.vehicles.has_altitude(vehicle)
            return {
                "speed": speed if self.chance(0.7) else None,
                "turn": self.maybe(0.5, (-180, -90, -45, -15, 30, 45, 60, 90)) or 0,
                "climb": self.maybe(0.5 if flies else 0.02, (-50, -10, 10, 20, 100)) or 0,
            }
        return {}

    def target(self, action, actor, user):
        scene = self.scene
        if self.chance(0.02):
            return HIDDEN_STEM  # A guess, whose refusal suggests near names.
        if action.takes_any_target and scene.encounter.map and self.chance(0.12):
            return self.square()
        pieces = self.seen_by(user, scene.pieces if action.takes_any_target else scene.combatants)
        if action.command == "heal":
            likely = [piece for piece in pieces if scene.health(piece) in (Health.INJURED, Health.DOWN)]
        else:
            likely = [piece for piece in pieces if piece.side != actor.side and not scene.health(piece).fallen]
        others = [piece for piece in pieces if piece is not actor or self.chance(0.2)]
        first = self.one(likely if self.chance(0.85) else [], others, [actor])
        if action.targets != "many":
            return first.name
        if action.takes_any_target and self.chance(0.1):
            return f"{self.one((first.name, 'ground'))}, {self.one(pieces, [actor]).name} at {self.one(_METRES[:7])}"
        return self.several(first, pieces)

    def answer(self, wanted):
        scene = self.scene
        waiting = self.one(scene.encounter.waiting)
        if self.chance(0.1):
            return TimeOut(waiting=[each.id for each in scene.encounter.waiting]), self.referee
        offered = self.rules.defence.answers(scene, waiting)
        allowed = [answer.action for answer in offered if answer.allowed or self.chance(0.1)]
        others = [action for action in self.rules.actions if action.answers or action.while_waiting]
        action = wanted if wanted in others else self.one(allowed if self.chance(0.85) else [], others)
        defender = scene.combatant(waiting.defender)
        user = self.user_for(defender)
        by_button = action.answers and self.chance(0.5)
        return self.order(
            action, defender, user, **{"answering": waiting.id} if by_button else {"who": defender.name}
        ), user

    # The turn order and the clock.

    def start(self):
        return RollInitiative(surprised=self.maybe(0.3, self.names_and_sides()), rolled=self.rolled()), self.referee

    def names_and_sides(self):
        return [name for who in self.scene.combatants for name in (who.name, who.side)]

    def end(self):
        return EndFight(), self.referee

    def set_initiative(self):
        return SetInitiative(name=self.one(self.names_and_sides()), value=self.rng.randint(0, 20)), self.referee

    def next(self):
        actor = self.one(self.scene.actors(self.scene.turn))
        return Next(rolled=self.rolled()), self.user_for(actor) if actor and self.chance(0.97) else self.one(
            self.players
        )

    def rest(self):
        who = self.maybe(0.3, self.names_and_sides())
        return PassTime(time=self.one(_SPANS), situation=self.situation("rest"), who=who), self.referee

    # Who is there.

    def arrive(self):
        party = [who for who in self.able if who.controller is not None]
        if len(party) * 2 <= len(self.able) and self.chance(0.7):
            return Join(sheet=self.sheet("Hero"), at=self.at()), self.one(self.players)
        hidden = self.chance(0.3)
        sheet = self.sheet(HIDDEN_STEM) if hidden else self.maybe(0.3, self.catalogue.stock) or self.sheet("Foe")
        side, player = self.maybe(0.15, ("party", "raiders")), self.maybe(0.1, self.players)
        return Add(
            sheet=sheet, count=self.one((1, 1, 2, 3)), side=side, player=player, hidden=hidden, at=self.at()
        ), self.referee

    def sheet(self, stem):
        catalogue, sheets = self.catalogue, self.rules.sheets
        if self.chance(0.05):
            return self.new_name(stem)
        lines = [f"{name}, {rest}" for name, rest in catalogue.stock.items()]
        lines += [*catalogue.guide.stat_lines, *catalogue.scenario.players]
        written = sheets.write(sheets.read(self.one(lines), catalogue).sheet, catalogue)
        listed = gear_names(catalogue, ("weapons", "armour"))
        gear = self.rng.sample(listed, min(len(listed), self.one((0, 1, 2, 3))))
        return ", ".join([self.new_name(stem), *(part for parts in written.values() for part in parts), *gear])

    def remove(self):
        scene = self.scene
        if self.chance(0.05):
            return ClearFoes(), self.referee
        fallen = [piece for piece in scene.pieces if scene.health(piece).fallen]
        piece = self.one(self.one((fallen, fallen, scene.actors(scene.turn), [])), scene.pieces)
        return Remove(name=piece.name), self.user_for(piece)

    # Effects, harm and edits.

    def add_effect(self):
        piece = self.maybe(0.85, self.scene.pieces)
        user = self.user_for(piece) if piece else self.referee
        lasting = self.maybe(0.8, [name for name, word in self.catalogue.words.items() if word.lasting])
        name, dm = (self.word(lasting), 0) if lasting else (self.one(("blessed", "cursed")), self.one((-2, 0, 1, 3)))
        whose = self.one(self.seen_by(user, self.scene.combatants), self.scene.combatants).name
        turns = (f"end of {whose}'s turn", f"start of {whose}'s next turn", f"end of {whose}'s next turn", "my turn")
        until = self.maybe(0.8, (*turns, "end of round", *_SPANS[:4]))
        return AddEffect(target=piece.name if piece else "everyone", name=name, dm=dm, until=until), user

    def remove_effect(self):
        held = [(piece.name, effect, self.user_for(piece)) for piece in self.scene.pieces for effect in piece.effects]
        held += [("everyone", effect, self.referee) for effect in self.scene.encounter.effects]
        if not held:
            return None
        target, effect, user = self.one(held)
        return RemoveEffect(target=target, name=effect.name), user

    def damage(self):
        target = self.several(self.one(self.scene.pieces), self.scene.pieces)
        return Damage(target=target, amount=self.one(_AMOUNTS), situation=self.situation("damage")), self.referee

    def edit(self):
        piece = self.one(self.scene.pieces)
        if self.chance(0.08):
            return Edit(name=piece.name, change="", player=self.one(self.players)), self.referee
        renamed = f"name {self.new_name(HIDDEN_STEM if piece.hidden else 'Alias')}{self.rng.randrange(10**6)}x"
        standing = ("hidden", "revealed", "revealed", "side party", "side foes", "controller referee", renamed)
        return Edit(name=piece.name, change=self.maybe(0.3, standing) or self.change(piece)), self.referee

    def mishap(self):
        """A weapon is put in one of the states that the reader offers, such as `broken`."""
        who = self.one(self.able, self.scene.combatants)
        state = self.one([part for part in self.rules.sheets.vocabulary(self.catalogue) if part.islower()], ["lost"])
        return Edit(name=who.name, change=f"{self.scene.default_weapon(who)} {state}"), self.referee

    def change_sheet(self):
        piece = self.one(self.scene.pieces)
        return ChangeSheet(name=piece.name, change=self.change(piece)), self.user_for(piece)

    def change(self, piece):
        """A vital at a new figure, a part that the reader offers or that another sheet has, or one taken off."""
        scene, reader = self.scene, self.scene.reader_for(piece)
        is_combatant = reader is self.rules.sheets
        details = self.rules.vitals.details(scene, piece) if is_combatant else []
        vitals = [vital for row in (*scene.vitals_of(piece), *details) for vital in _VITAL.finditer(row)]
        if vitals and self.chance(0.45):
            vital = self.one(vitals)
            most = int(vital["most"])
            return f"{vital['label']} {self.one((0, 1, most // 2, most, most, most + 1))}/{most}"
        if self.chance(0.5):
            # Gear and figures outnumber the states, such as `prone`, by far.
            offered = list(reader.vocabulary(self.catalogue))
            state = self.maybe(0.5, [part for part in offered if part.islower()])
            if state and is_combatant and self.chance(0.3):
                return f"{scene.default_weapon(piece)} {state}"
            return state or self.one(offered)
        model = self.one([each for each in scene.pieces if type(each) is type(piece)])
        parts = [part for parts in reader.write(model.sheet, self.catalogue).values() for part in parts]
        return ("-" if model is piece else "") + self.one(parts, ["nothing"])

    def option(self):
        option = self.one(self.rules.options.values())
        # Each leans to its default, or `strict` would refuse half of a long fight.
        value = option.show(option.default) if self.chance(0.3) else self.one(option.examples())
        if option.kind == "number" and self.chance(0.5):
            value = str(self.rng.randint(*option.bounds))
        return SetOption(name=option.name, value=value), self.referee

    def set_range(self):
        if self.chance(0.3):
            return SetRange(distance=self.distance()), self.referee
        who = self.one(self.scene.combatants)
        user = self.user_for(who)
        target = self.one(self.seen_by(user, self.scene.pieces), [who])
        return SetRange(distance=self.distance(), who=who.name, target=target.name), user

    # The map.

    def square(self):
        return name_of((self.rng.randrange(_WIDTH), self.rng.randrange(_HEIGHT)))

    def at(self):
        return self.square() if self.scene.encounter.map and self.chance(0.6) else None

    def new_map(self):
        rows = ["".join(self.rng.choices(".#+'*o~", (60, 5, 4, 2, 1, 5, 3), k=_WIDTH)) for _ in range(_HEIGHT)]
        grid = None if self.chance(0.15) else Grid(rows=rows, walls=self.one(([], [(4, 0, 4, 3)])))
        starts = self.one((None, ("A1-B7", "H1-I7")))
        return NewMap(map=Map(grid=grid, scale=self.one((1.5, 1.5, 2, 10)), starts=starts)), self.referee

    def remove_map(self):
        return RemoveMap(), self.referee

    def draw(self):
        what = self.one(("wall", "door", "locked door", "cover", "rough", "floor"))
        return self.scene.encounter.map and (Draw(what=what, squares=self.square()), self.referee)

    def place(self):
        scene = self.scene
        piece = self.one([piece for piece in scene.pieces if not scene.space.place(piece)], scene.pieces)
        at = self.square() if self.chance(0.8) else f"{self.square()}-{self.square()}"
        user = self.referee if scene.fight else self.user_for(piece)
        return scene.encounter.map and (PlacePieces(name=self.several(piece, scene.pieces), at=at), user)

    def move(self):
        actor = self.actor_for(self.rules.actions_of("act")["move"])
        user = self.user_for(actor)
        other = self.one(self.seen_by(user, self.scene.pieces), [actor]).name
        ways = ("away", other, f"toward {other}")
        ways += (self.square(), self.square(), "cover", "3 m north", "10 ft se") if self.scene.encounter.map else ()
        options = {"destination": self.one(ways), "situation": self.situation("move"), "who": actor.name}
        return Act(command="act", action="move", **options), user

    # Vehicles.

    def add_vehicle(self):
        hidden = self.chance(0.2)
        return AddVehicle(
            model=self.one(gear_names(self.catalogue, ("vehicles",)), ["Car"]),
            name=self.new_name(HIDDEN_STEM if hidden else "Ride") if hidden or self.chance(0.7) else None,
            driver=self.maybe(0.8, [who.name for who in self.able]),
            speed=self.one((0, 0, 10, 20, 40)),
            hidden=hidden,
            at=self.at(),
        ), self.referee

    def board(self):
        who = self.one(self.able if self.chance(0.9) else [], self.scene.combatants)
        user = self.user_for(who)
        if not (vehicle := self.one(self.seen_by(user, self.scene.vehicles))):
            return None
        return BoardVehicle(vehicle=vehicle.name, seat=self.maybe(0.7, self.rules.vehicles.seats), who=who.name), user

    def chase(self):
        names = [vehicle.name for vehicle in self.scene.vehicles]
        pursuer, quarry = self.rng.sample(names, 2) if names[1:] else (None, None)
        return quarry and (Chase(pursuer=pursuer, quarry=quarry, gap=self.one(_METRES)), self.referee)

    def leave(self):
        who = self.one([who for who in self.scene.combatants if who.vehicle is not None])
        return who and (Leave(who=who.name), self.user_for(who))
