"""What everybody's weapons are worth in one scene."""

import math

from rules.choices.matchups import Conditions, Dossier, Matchup, Way, matchup_of
from rules.choices.weights import WEIGHTS
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.lazy import cached_property


class Armoury:
    """A cache of what each of a scene's combatants can do to each other with their weapons.

    Give it the scene as the viewer knows it. The combatants are found by their ids, so a forecast can keep the armoury
    of its first moment for every run.
    """

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._conditions = Conditions(scene)
        self._by_id = {who.id: who for who in scene.combatants}
        self._dossiers: dict[int, Dossier] = {}
        self._matchups: dict[tuple[int, int], Matchup] = {}

    def ways(self, who: AnyCombatant, foe: AnyCombatant, metres: float, cover: str | None = None) -> list[Way]:
        """List the ways in which `who` can harm `foe`, the best first.

        Shots are weighed at `metres` and against any `cover`, and blows at arm's length.
        """
        return self._matchup(who, foe).ways(math.ceil(metres), cover)

    def blows(self, who: AnyCombatant, foe: AnyCombatant) -> list[Way]:
        """List the ways in which `who` can harm `foe` in melee, the best first."""
        return self._matchup(who, foe).blows

    def guns(self, who: AnyCombatant, foe: AnyCombatant) -> list[Way]:
        """List the ways in which `who` can shoot `foe` with no blast, the best first.

        They are weighed at the fixed distance `WEIGHTS.gun_range`, wherever the two stand.
        """
        return [way for way in self.ways(who, foe, WEIGHTS.gun_range) if not (way.melee or way.blast)]

    def unready(self, who: AnyCombatant, foe: AnyCombatant) -> list[str]:
        """Name the weapons that `who` cannot use on `foe` until they are reloaded or picked up."""
        return self._matchup(who, foe).unready

    def may_be_outdated(self, who: AnyCombatant, foe: AnyCombatant) -> bool:
        """Whether what was weighed for `who` against `foe` may no longer hold.

        That is so if, at the time, a weapon needed reloading or picking up, or something such as a stun left them no
        blow.
        """
        matchup = self._matchup(who, foe)
        return bool(matchup.unready) or (who.id in self._hindered and not matchup.blows)

    @cached_property
    def _hindered(self) -> set[int]:
        """The ids of the combatants who are under any effect, or cannot act."""
        return {who.id for who in self._scene.combatants if who.effects or not self._scene.is_able(who)}

    def _matchup(self, who: AnyCombatant, foe: AnyCombatant) -> Matchup:
        """Return what one combatant's weapons can do to a foe, building it the first time that it is asked for."""
        if (found := self._matchups.get((who.id, foe.id))) is None:
            who = self._by_id[who.id]
            foe = self._by_id[foe.id]
            together = who.vehicle is not None and who.vehicle == foe.vehicle
            found = matchup_of(self._conditions, self._dossier(who), self._dossier(foe), together)
            self._matchups[who.id, foe.id] = found
        return found

    def _dossier(self, who: AnyCombatant) -> Dossier:
        """Return a combatant's figures as the JSON by which matchups are cached.

        It is made on first use, and then kept.
        """
        if who.id not in self._dossiers:
            self._dossiers[who.id] = Dossier.of(self._scene, who)
        return self._dossiers[who.id]
