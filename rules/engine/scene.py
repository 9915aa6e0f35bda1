"""An encounter with its ruleset and catalogue, for reading: who is where, whose turn it is, and who may see what."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, Generic

from rules.engine.catalogue import C
from rules.engine.options import DIAGONALS, OPEN_STATS, TURNS, UNITS, Option, Value
from rules.engine.orders import Order
from rules.engine.places.space import TOUCHING, Space
from rules.engine.report import Modifier, Viewer
from rules.engine.ruleset import Health, Ruleset
from rules.engine.state import DRIVER, Absence, Combatant, Encounter, Fight, Piece, S, Turn, V, Vehicle
from rules.engine.words import NO_WORDS, Situation
from rules.space.layout import Layout, layout_of
from rules.space.model import Grid
from rules.space.paths import Paths, paths_on
from rules.text import units
from rules.text.refusal import Refusal

if TYPE_CHECKING:
    from rules.sheets.statline import SheetReader

_VEHICLE_WORDS = {"unhurt": "undamaged", "injured": "damaged", "down": "out of action"}


class Scene(Generic[S, V, C]):
    """An encounter with its ruleset and catalogue, for reading."""

    def __init__(self, encounter: Encounter[S, V], rules: Ruleset[S, V, C], catalogue: C) -> None:
        self.encounter = encounter
        self.rules = rules
        self.catalogue = catalogue
        self._grid: Grid | None = None
        self._layout = layout_of(None)

    @property
    def space(self) -> Space:
        """The answers to questions of place and distance.

        It is made at each use: kept, it would form a cycle, and every encounter would wait for the garbage collector.
        """
        return Space(self)

    @property
    def layout(self) -> Layout:
        """The map's walls and ground, which answer questions of sight and cover. With no grid it is an open plane."""
        board = self.encounter.map
        grid = board.grid if board else None
        if grid is not self._grid:  # Looking a grid up means hashing it, so the last is remembered.
            self._grid = grid
            self._layout = layout_of(grid)
        return self._layout

    @property
    def combatants(self) -> list[Combatant[S]]:
        """The combatants who are present, in the order added."""
        return self.encounter.combatants

    @property
    def in_the_open(self) -> list[Combatant[S]]:
        """The combatants who are not hidden, and so make up the turn order.

        The hidden take no turn that players could count, and act when they choose.
        """
        return [who for who in self.encounter.combatants if not who.hidden]

    @property
    def vehicles(self) -> list[Vehicle[V]]:
        """The vehicles that are present, the hidden and the wrecked included."""
        return self.encounter.vehicles

    @property
    def pieces(self) -> list[Combatant[S] | Vehicle[V]]:
        """Every combatant and then every vehicle, the hidden included."""
        return [*self.encounter.combatants, *self.encounter.vehicles]

    @property
    def clock(self) -> int:
        """The game time that has passed in the encounter, in seconds."""
        return self.encounter.clock

    @property
    def fight(self) -> Fight | None:
        """The fight in progress, or None if there is no turn order."""
        return self.encounter.fight

    @property
    def turn(self) -> Turn | None:
        """The present turn, or None outside a fight."""
        fight = self.encounter.fight
        return fight.turn if fight else None

    @property
    def by_sides(self) -> bool:
        """Whether whole sides take turns, and not single combatants."""
        return self.option(TURNS) == "sides"

    def option(self, option: Option) -> Value:
        """Return an option's value in this encounter, or else the ruleset's default."""
        value = self.encounter.options.get(option.name)
        return self.rules.options[option.name].default if value is None else value

    @property
    def in_feet(self) -> bool:
        """Whether the encounter shows distances in feet."""
        return self.option(UNITS) == "feet"

    def show_distance(self, metres: float) -> str:
        """Write a distance in the encounter's units: `9 m` or `30 ft`. The 1 m between neighbours is written `5 ft`."""
        if not self.in_feet:
            return units.show_metres(metres)
        return "5 ft" if metres == TOUCHING else units.show_feet(metres)

    def read_distance(self, typed: str, *, in_squares: bool = False) -> float | None:
        """Read a typed distance as metres, or return None if the text is not a distance. Refuses one past the limit.

        A bare number is in the encounter's units. Five feet count as 1.5 m, one square, if the encounter uses feet or
        `in_squares` is set.
        """
        if self.in_feet and typed.strip()[-1:].isdigit():
            typed = f"{typed} ft"
        return units.metres(typed, in_squares=in_squares or self.in_feet)

    @property
    def paths(self) -> Paths:
        """The pathfinder for this map, which counts diagonal steps as the option `diagonals` says."""
        return paths_on(self.layout, str(self.option(DIAGONALS)))

    def combatant(self, identity: int | None) -> Combatant[S] | None:
        """Return the combatant with this id, or None if there is none."""
        for who in self.encounter.combatants:
            if who.id == identity:
                return who
        return None

    def members(self, side: str) -> list[Combatant[S]]:
        """List every combatant of a side, the hidden and the fallen included."""
        return [who for who in self.combatants if who.side == side]

    def actors(self, turn: Turn | None) -> list[Combatant[S]]:
        """List the combatants whose turn this is, able to act or not. A side's turn leaves out its hidden members."""
        if turn is None:
            return []
        if turn.side is not None:
            return [who for who in self.members(turn.side) if not who.hidden]
        actor = self.combatant(turn.actor)
        return [actor] if actor else []

    def is_turn_of(self, who: Combatant[S]) -> bool:
        """Whether the turn is the combatant's own, or their side's. A side's turn leaves out its hidden members."""
        turn = self.turn
        return turn is not None and (who.id == turn.actor or (who.side == turn.side and not who.hidden))

    def is_surprised(self, who: Combatant[S]) -> bool:
        """Whether a fight is on and the combatant is among its surprised."""
        fight = self.encounter.fight
        return fight is not None and who.id in fight.surprised

    def refusal(self, cause: str, referees_way: str) -> Refusal:
        """Return, without raising it, a refusal that gives the cause and then what a referee can do about it.

        In an adventure, where nobody is a referee, it gives the cause alone. Each is one or more whole sentences.
        """
        return Refusal(cause if self.encounter.adventure else f"{cause} {referees_way}")

    def is_able(self, who: Combatant[S]) -> bool:
        """Whether a combatant can act now, and has neither fled nor surrendered."""
        return who.left is None and self.rules.vitals.unable(self, who) is None

    def stands(self, who: Combatant[S]) -> bool:
        """Whether a combatant is still in the fight: not down, and neither fled nor surrendered."""
        return who.left is None and not self.rules.vitals.health(self, who).fallen

    def awaited(self, among: Iterable[Combatant[S]]) -> list[Combatant[S]]:
        """List those of these combatants on whom a hit is waiting, for them to dodge, parry or take."""
        defenders = {waiting.defender for waiting in self.encounter.waiting}
        return [who for who in among if who.id in defenders]

    def held_up_by(self, order: Order[S, V]) -> list[Combatant[S]]:
        """List the order's actor and targets who must answer a hit before it can go ahead.

        A hit may fell its defender, so until it is answered nothing is done by them or to them. The list is empty for
        an action that is such an answer, or that may be done meanwhile.
        """
        if not self.encounter.waiting or order.action.answers or order.action.while_waiting:
            return []
        return self.awaited([order.actor, *order.combatants])

    def health(self, piece: Piece) -> Health:
        """Return the health of a combatant or a vehicle, as the game's rules judge it."""
        if isinstance(piece, Combatant):
            return self.rules.vitals.health(self, piece)
        assert self.rules.vehicles is not None
        assert isinstance(piece, Vehicle)
        return self.rules.vehicles.health(piece)

    def word_for(self, piece: Piece) -> str:
        """Return the word for how a piece looks to those who may not read its figures: `injured`, `damaged`."""
        if isinstance(piece, Combatant):
            return self.rules.vitals.looks(self, piece)
        return _VEHICLE_WORDS[self.health(piece).word]

    def vitals_of(self, piece: Piece) -> list[str]:
        """List a piece's main figures and states, as in `["HP 3/9", "injured"]`. It does not ask who may see them.

        A vehicle has one entry: its figures, or if it has none, a word such as `damaged`.
        """
        if isinstance(piece, Combatant):
            figures = self.rules.vitals.figures(self, piece)
            states = self.rules.vitals.states(self, piece)
            return [figures, *states] if figures else list(states)
        assert self.rules.vehicles is not None
        assert isinstance(piece, Vehicle)
        return [self.rules.vehicles.figures(piece) or self.word_for(piece)]

    def reader_for(self, piece: Piece) -> "SheetReader[Any, C]":
        """Return the reader and writer of stat lines for this kind of piece."""
        vehicles = self.rules.vehicles
        return vehicles.sheets if vehicles and isinstance(piece, Vehicle) else self.rules.sheets

    def vehicle_of(self, who: Combatant[S]) -> Vehicle[V] | None:
        """Return the vehicle that the combatant is aboard, or None if they are on foot."""
        if who.vehicle is None:
            return None
        return next((vehicle for vehicle in self.vehicles if vehicle.id == who.vehicle), None)

    def aboard(self, vehicle: Vehicle[V]) -> list[Combatant[S]]:
        """List the combatants in the vehicle, its driver and the hidden included."""
        return [who for who in self.combatants if who.vehicle == vehicle.id]

    def driver(self, vehicle: Vehicle[V]) -> Combatant[S] | None:
        """Return whoever is in the vehicle's driving seat, able to act or not, or None if it is empty."""
        return next((who for who in self.aboard(vehicle) if who.seat == DRIVER), None)

    def default_weapon(self, who: Combatant[S], weapons: Collection[str] = ()) -> str:
        """Name the weapon that a combatant uses when told none: the one last used, or else the first that they carry.

        One that is used up is passed over, unless all are. A caller who has their `weapons` at hand may pass them.
        """
        combat = self.rules.combat
        names = list(weapons or combat.weapons(self, who))
        if who.last_weapon and who.last_weapon in names:
            names.insert(0, who.last_weapon)
        return next((name for name in names if not combat.is_used_up(self, who, name)), names[0])

    def weapon_for(self, order: Order[S, V]) -> str:
        """Return the weapon that the order names, or else its actor's default.

        It changes nothing: an action that uses the weapon must set the actor's `last_weapon`.
        """
        return order.weapon or self.default_weapon(order.actor)

    def lasting(self, piece: Piece | None = None) -> Situation:
        """Return the effects on the scene, and then any on the piece, as situation words, oldest first.

        Of two effects with one name, only the later counts.
        """
        effects = self.encounter.effects
        if piece and piece.effects:
            effects = effects + piece.effects
        if not effects:
            return NO_WORDS
        words: dict[str, int | None] = {}
        for effect in effects:
            words.pop(effect.name, None)
            words[effect.name] = effect.value
        return Situation(words)

    def effect_dms(self, who: Combatant[S]) -> list[Modifier]:
        """List the modifiers of the effects on the scene and on a combatant, which go on every check they roll."""
        if not (who.effects or self.encounter.effects):
            return []
        return [Modifier(effect.name, effect.dm) for effect in (*self.encounter.effects, *who.effects) if effect.dm]

    def word_dm(self, word: str, times: int = 1) -> Modifier:
        """Return a situation word's modifier in this catalogue, multiplied by `times`. It is 0 if the word has none."""
        return Modifier(word, (self.catalogue.words[word].dm or 0) * times)

    def word_dms(self, *words: str) -> list[Modifier]:
        """Return the modifier of each of these situation words in this catalogue, those worth 0 included."""
        return [self.word_dm(word) for word in words]

    def word_of(self, situation: Situation, group: str) -> str | None:
        """Return the word of a group, such as `cover`, that holds in a situation. If several do, it is the latest.

        It is None if none does.
        """
        return situation.last_in_group(self.catalogue.words, group)

    def group_dm(self, situation: Situation, group: str, times: int = 1) -> Modifier | None:
        """Return the modifier, multiplied by `times`, of the word of a group such as `cover` that holds in a situation.

        It is None if no word of the group holds.
        """
        word = self.word_of(situation, group)
        return self.word_dm(word, times) if word else None

    # Who may see and do what.

    def viewer(self, user: int) -> Viewer:
        """Return the user as a viewer, marked as a referee if they are one of this encounter's."""
        return Viewer(user, user in self.encounter.referees)

    def controls(self, viewer: Viewer, piece: Piece) -> bool:
        """Whether the viewer may command a piece: as a referee, as its player, or as that player's proxy.

        A vehicle's player is its driver's, and a proxy is whoever plays for a player who is away.
        """
        if viewer.referee:
            return True
        return viewer.user is not None and viewer.user in (self.owner(piece), self.player_of(piece))

    def owner(self, piece: Piece) -> int | None:
        """Return the id of the player whose piece it is, which for a vehicle is its driver's.

        None for the referee's.
        """
        who = self.driver(piece) if isinstance(piece, Vehicle) else piece
        return who.controller if isinstance(who, Combatant) else None

    def absence_of(self, user: int | None) -> Absence | None:
        """Return the record of the user's being away, or None if they are not away."""
        return next((each for each in self.encounter.away if each.user == user), None)

    def player_of(self, piece: Piece) -> int | None:
        """Return the id of the user who plays a piece now: its player, or their stand-in while they are away.

        It is None for a referee's piece, and if the player is away and has no stand-in who is here.
        """
        owner = self.owner(piece)
        absence = self.absence_of(owner) if self.encounter.away else None
        if absence is None:
            return owner
        return None if self.absence_of(absence.proxy) else absence.proxy

    def own(self, viewer: Viewer) -> list[Combatant[S]]:
        """List the combatants that a viewer plays: their own, and those of any absent player whom they stand in for.

        A referee's also include all those that no player runs.
        """

        def is_theirs(who: Combatant[S]) -> bool:
            if who.controller is None:
                return viewer.referee
            return viewer.user is not None and viewer.user in (who.controller, self.player_of(who))

        return list(filter(is_theirs, self.combatants))

    def sees(self, viewer: Viewer, piece: Piece) -> bool:
        """Whether the viewer knows of a piece: it is not hidden, or they control it."""
        return not piece.hidden or self.controls(viewer, piece)

    def visible(self, viewer: Viewer) -> list[Combatant[S] | Vehicle[V]]:
        """List the combatants and vehicles that the viewer may see."""
        return [piece for piece in self.pieces if self.sees(viewer, piece)]

    def reads_figures(self, viewer: Viewer, piece: Piece) -> bool:
        """Whether the viewer may see a piece's figures, such as its wounds and armour.

        A referee may see all, and so may anybody under `open-stats`. Anybody may see a player's combatant's. A
        vehicle's are open to the players on its side, and to everybody if no other side has players.
        """
        if viewer.referee or self.option(OPEN_STATS):
            return True
        if isinstance(piece, Combatant):
            return piece.controller is not None
        players = [who for who in self.combatants if who.controller is not None]
        if {who.side for who in players} == {piece.side}:
            return True
        return any(self.controls(viewer, who) and who.side == piece.side for who in players)

    def users_for(self, combatants: Iterable[Combatant[S]]) -> list[int]:
        """List the ids of the users to ping for these combatants, each once.

        The first referee stands in for the hidden, and for those with no player at hand.
        """
        referee = next(iter(self.encounter.referees), None)
        users = []
        for who in combatants:
            player = None if who.hidden else self.player_of(who)
            user = player or referee
            if user is not None and user not in users:
                users.append(user)
        return users


AnyScene = Scene[Any, Any, Any]
