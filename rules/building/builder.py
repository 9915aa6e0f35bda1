"""Building one fight: choosing a troop and a place, searching their lineups, and trying others if none fits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from rules.building.difficulty import DifficultyBand, figures
from rules.building.lineups import Ladders, Lineup
from rules.building.search import FEWEST_RUNS, SETTLED_RUNS, LineupResults, Search, Verdict
from rules.building.troops import Troop, read_troop, troop_of_kind
from rules.engine.play import Play
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import FOES, PARTY
from rules.engine.throws import Dice
from rules.files.maps.random_maps import RandomPlace, place_kinds, read_place
from rules.odds import forecast
from rules.odds.rehearsal import Snapshot
from rules.odds.tally import Estimate, Event, Tally, Trial
from rules.requests.roster import Saved
from rules.requests.staging import StagedFight, require_no_fight, stage, standing_party
from rules.space.layout import layout_of
from rules.space.model import Map
from rules.space.squares import read_squares
from rules.text.names import alike, counted, fold, listed, quoted
from rules.text.refusal import Refusal

HERE = "here"
NOWHERE = "none"
_ATTEMPTS_OF_ANY_KIND = 8
_ATTEMPTS_OF_ONE_TROOP = 3
_HURRIED_RUNS = 50  # When time is short, a lineup that is inside the band after so many runs will do.
_HURRIED_MISS = 0.03  # When time is short, a lineup this near to the band is not given up for another attempt.
_WORTH_SETTLING = 0.05  # A lineup this near to the band gets its full runs before another attempt is begun.
_MOST_AT_ONCE = 30  # Runs in one trial.
_MAPS_TRIED = 12  # For one on which the sides start in sight of each other.
_MORE_THAN_PARTY = (-1, 0, 0, 1, 1, 2)  # One of these is drawn for the number of foes that is tried first.
_MOST_FOES_EACH = 4  # A lineup has at most so many foes for each of the party,
_MOST_FOES_BESIDES = 6  # and so many more.
_SOMEBODY_HURT = Event("party hurt")


@dataclass(frozen=True)
class Wish:
    """What was asked for. Whatever is None, the builder chooses."""

    band: DifficultyBand
    foes: str | None = None
    count: int | None = None
    place: str | None = None
    saved: Mapping[str, Saved] = field(default_factory=dict)  # By the parts of `foes` that name them.
    face_to_face: bool = False  # Prefer a map on which the sides start in sight of each other.


class Built(NamedTuple):
    """A fight, and what its forecast says."""

    fight: StagedFight
    title: str  # The kind of foe, or their names.
    kind: str | None  # What to put in `foes` for the same kind, if the builder chose it.
    place: str  # What to put in `place` for the same ground.
    runs: int
    wins: Estimate
    hurt: float  # The share of runs in which somebody of the party is hurt.
    falls: dict[str, float]  # Each of the party's chance of going down, by name.
    fits: bool
    is_finished: bool  # Otherwise time ran out, and a better fit may exist.


@dataclass
class _Attempt:
    """One troop on one ground, with the search among its lineups."""

    troop: Troop
    place: str
    board: Map | None
    search: Search
    seed: int  # The seed with which the foes are mustered, which decides their loot.
    trials: dict[Lineup, Trial] = field(default_factory=dict)


class Contender(NamedTuple):
    """One lineup of one attempt."""

    attempt: _Attempt
    lineup: Lineup

    @property
    def score(self) -> LineupResults:
        """The results of this line-up's trial fights so far."""
        return self.attempt.search.scores[self.lineup]


class TrialRuns(NamedTuple):
    """Runs for the caller to play, and to hand back to `Builder.record`."""

    entry: Contender
    trial: Trial  # One run of the fight. It can be pickled, to be sent to a worker.
    runs: int


@dataclass(frozen=True)
class _PartyTrial:
    """A run of the forecast, which also tells whether anybody of the party was hurt."""

    snapshot: Snapshot
    party: frozenset[int]

    def __call__(self, rng: Random) -> list[Event]:
        """Play one fight and return its events, with one more if any of the party was hurt or downed."""
        events = forecast.fight_once(self.snapshot, rng)
        is_hurt = any(event.kind in ("hurt", "down") and event.subject in self.party for event in events)
        return [*events, _SOMEBODY_HURT] if is_hurt else events


def staged(scene: AnyScene, fight: StagedFight) -> AnyScene:
    """Return a copy of the scene with the built fight's foes and map put in it. The scene itself is not changed."""
    copy = Scene(scene.encounter.model_copy(deep=True), scene.rules, scene.catalogue)
    stage(Play(copy, Viewer(referee=True), Dice(Random(0))), fight)
    return copy


class Builder:
    """Searches for a fight of the difficulty that was wished for.

    Ask it for `next_batch` and `record` each, until there is none or time is up. Then take the `result`. Making one
    refuses whatever cannot be built. `gear` is the server's own, as a `Snapshot` takes it.
    """

    def __init__(self, scene: AnyScene, gear: str | None, wish: Wish, seed: int) -> None:
        """Check the wish against the scene, refusing one that cannot be built, and plan the first attempt."""
        self._scene = scene
        self._gear = gear
        self._wish = wish
        self._rng = Random(seed)
        self._party = standing_party(scene)
        self._check()
        self._untried = self._plan_attempts()
        self._attempts = [next(self._untried)]
        self._is_finished = False

    def next_batch(self, *, hurried: bool = False) -> TrialRuns | None:
        """Return the trial fights that the caller should play next, and then hand to `record`.

        Returns None when no more are needed, and then marks the build as finished. If `hurried`, it settles for a
        looser fit.
        """
        entry = self._next_entry(hurried=hurried)
        if entry is None:
            self._is_finished = True
            return None
        attempt, lineup = entry
        if lineup not in attempt.trials:
            snapshot = Snapshot.of(staged(self._scene, self._fight(entry)), self._gear)
            attempt.trials[lineup] = _PartyTrial(snapshot, frozenset(who.id for who in self._party))
        runs = min(max(FEWEST_RUNS, entry.score.runs // 2), _MOST_AT_ONCE)
        return TrialRuns(entry, attempt.trials[lineup], runs)

    def record(self, batch: TrialRuns, tally: Tally) -> None:
        """Add the tally of some played runs to the results of their lineup."""
        score = batch.entry.score
        score.tally = Tally(score.runs + tally.runs, score.tally.events + tally.events)
        score.wins = score.tally.events[Event("won", PARTY)]
        score.hurt = score.tally.events[_SOMEBODY_HURT]

    def result(self) -> Built:
        """Return the fight that best fits the difficulty so far, with its forecast.

        At least one batch must have been recorded.
        """
        entry = self._best()
        assert entry is not None
        score = entry.score
        troop = entry.attempt.troop
        return Built(
            fight=self._fight(entry),
            title=troop.title,
            kind=None if self._wish.foes else troop.title,
            place=entry.attempt.place,
            runs=score.runs,
            wins=score.tally.chance("won", PARTY),
            hurt=score.hurt / score.runs,
            falls={who.name: score.tally.chance("down", who.id).value for who in self._party},
            fits=score.fits(self._wish.band),
            is_finished=self._is_finished,
        )

    # Deciding what to play next.

    def _next_entry(self, *, hurried: bool) -> Contender | None:
        """Choose the lineup of foes to play trial fights against next, or return None when the build is done.

        If the present search has failed, it starts another, with other foes or another map. With none left worth
        trying, it returns the best lineup so far until that has had enough runs. If `hurried`, it settles for a looser
        fit.
        """
        band = self._wish.band
        attempt = self._attempts[-1]
        best = self._best()
        if hurried and best and best.score.runs >= _HURRIED_RUNS and not best.score.miss(band):
            return None
        lineup = attempt.search.candidate()
        if lineup is not None:
            entry = Contender(attempt, lineup)
            return None if entry.score.verdict(band) is Verdict.FITS else entry
        assert best is not None
        miss = best.score.miss(band)
        is_settled = best.score.runs >= SETTLED_RUNS
        if miss <= _WORTH_SETTLING and not is_settled:
            return best
        is_hopeless = bool(self._wish.foes) and attempt.search.nearest_end() is not None
        is_near_enough = not miss or (hurried and miss <= _HURRIED_MISS)
        if not (is_hopeless or is_near_enough) and (another := next(self._untried, None)):
            self._attempts.append(another)
            return self._next_entry(hurried=hurried)
        return None if is_settled else best

    def _best(self) -> Contender | None:
        """Return the lineup that fits the band best so far, over all attempts, or None if none has been played."""
        band = self._wish.band
        entries = (Contender(attempt, lineup) for attempt in self._attempts for lineup in attempt.search.contenders())

        def rank(entry: Contender) -> tuple[bool, float]:
            """Return a sort key that puts first the lineups that are judged to fit, and then those likely to miss by
            least.
            """
            return entry.score.verdict(band) is not Verdict.FITS, entry.score.likely_miss(band)

        return min(entries, key=rank, default=None)

    def _fight(self, entry: Contender) -> StagedFight:
        """Build the fight for a lineup: its foes' sheets, with their loot, and its map."""
        attempt = entry.attempt
        names = attempt.search.ladders.names(entry.lineup)
        foes = attempt.troop.muster(self._scene, names, Random(attempt.seed))
        party = tuple(who.name for who in self._party)
        return StagedFight(foes=foes, map=attempt.board, keeps_map=attempt.place == HERE, party=party)

    # Reading the wish.

    def _check(self) -> None:
        """Refuse a wish that cannot be built.

        That is so in a fight, with a party that has nobody standing, is too large or lacks hit points, with a count out
        of range, or with the place `here` and no map.
        """
        require_no_fight(self._scene)
        most_party = figures().most_party
        most_foes = figures().most_foes
        count = self._wish.count
        if not self._party:
            raise Refusal("There is no party to build a fight for: nobody of it is standing. Players use /join.")
        if len(self._party) > most_party:
            raise Refusal(
                f"The party is too large to forecast: {len(self._party)} are standing, and a build takes {most_party}."
            )
        forecast.require_hit_points(self._scene, self._party)
        if count is not None and not 1 <= count <= most_foes:
            raise Refusal(f"The count is from 1 to {most_foes}. Leave it out, and I choose.")
        if fold(self._wish.place or "") == HERE and not self._scene.encounter.map:
            raise Refusal("This encounter has no map, so there is no here to keep. Name a kind of place, or none.")

    def _check_foes(self, troop: Troop) -> None:
        """Refuse typed or saved foes who have no hit points."""
        model = self._scene.rules.combatant_model
        foes = [model(id=0, name=name, side=FOES, sheet=sheet) for name, sheet in troop.sheets.items()]
        forecast.require_hit_points(self._scene, foes)

    def _plan_attempts(self) -> Iterator[_Attempt]:
        """Return a lazy series of searches to try, each of one group of foes on one map.

        With no foes named there are eight, going through the kinds of foe in turn. Named foes are tried on three maps,
        or only once if the place is `here`, `none` or a numbered map. Refuses named foes who are unknown or have no hit
        points.
        """
        wish = self._wish
        if wish.foes:
            troop = read_troop(self._scene, wish.foes, wish.saved, self._rng)
            self._check_foes(troop)
            has_one_ground = wish.place and (fold(wish.place) in (HERE, NOWHERE) or wish.place[-1].isdigit())
            attempts = 1 if has_one_ground else _ATTEMPTS_OF_ONE_TROOP
            troops = [troop] * attempts
        else:
            troops = list(islice(cycle(self._kinds_to_try()), _ATTEMPTS_OF_ANY_KIND))
        return map(self._attempt, troops)

    def _kinds_to_try(self) -> list[Troop]:
        """List a troop for each kind of foe, shuffled. Refuses a game that has no kinds.

        If a kind of place was asked for, the foes that are met only in other places come last.
        """
        troops = [troop_of_kind(name, kind) for name, kind in self._scene.catalogue.kinds.items()]
        if not troops:
            raise Refusal("This ruleset has no kinds of foe to choose from. Name some in the option foes.")
        self._rng.shuffle(troops)
        asked = self._asked_place()

        def is_out_of_place(troop: Troop) -> bool:
            """Whether a kind of place was asked for, and these foes are met only in others."""
            return asked is not None and bool(troop.places) and asked.kind not in troop.places

        return sorted(troops, key=is_out_of_place)

    def _asked_place(self) -> RandomPlace | None:
        """Return the kind of place that was asked for, with a new random map number unless one was typed.

        Returns None if no new place was asked for. Refuses an unknown kind.
        """
        typed = self._wish.place
        if not typed or fold(typed) in (HERE, NOWHERE):
            return None
        try:
            return read_place(typed, self._rng)
        except Refusal:
            if any(map(str.isdigit, typed)) or alike(typed, place_kinds()):
                raise
            choices = listed([*place_kinds(), HERE, NOWHERE], "or")
            raise Refusal(f"There is no kind of place called {quoted(typed)}. Choose from {choices}.") from None

    def _attempt(self, troop: Troop) -> _Attempt:
        """Set up a search among the lineups of one group of foes, on a new map unless the wish keeps this one or wants
        none.

        Refuses a count below the number of foes named.
        """
        wish = self._wish
        rng = self._rng
        size = len(self._party)
        if wish.count and wish.count < len(troop.core):
            raise Refusal(f"The count is {wish.count}, but {counted(len(troop.core), 'foe')} are named.")
        place = fold(wish.place or "")
        board = None
        if place not in (HERE, NOWHERE):
            place, board = self._new_ground(troop)
        usual = max(2, size + rng.choice(_MORE_THAN_PARTY))
        most = min(figures().most_foes, _MOST_FOES_EACH * size + _MOST_FOES_BESIDES)
        ladders = Ladders(troop, usual, most, wish.count)
        return _Attempt(troop, place, board, Search(ladders, wish.band), rng.getrandbits(32))

    def _new_ground(self, troop: Troop) -> tuple[str, Map]:
        """Generate a map for some foes. Returns the text for the option `place` that would make it again, and the map.

        The map is of the kind asked for, or else of one where such foes are met. An unknown kind is refused. If the
        wish is for the sides to start in sight of each other, up to twelve maps are tried, and the last is used even if
        they do not.
        """
        kind = self._rng.choice(troop.places or list(place_kinds()))
        for _ in range(_MAPS_TRIED):
            place = self._asked_place() or RandomPlace.draw(kind, self._rng)
            board = place.map(self._scene.catalogue.map.square)
            if not self._wish.face_to_face or _starts_face_to_face(board):
                break
        return place.layout, board


def _starts_face_to_face(board: Map) -> bool:
    """Whether the two sides' first starting squares on a generated map are in sight of each other."""
    assert board.starts is not None
    ours, theirs = (read_squares(squares)[0] for squares in board.starts)
    return layout_of(board.grid).sees(ours, theirs)
