"""The bot as an adventure's referee: after each request it notes what happened, and calls the end of a fight."""

from collections import Counter

from rules.choices.outlook import viewer_for
from rules.engine import presence, turns
from rules.engine.adventure import Adventure, BestShot
from rules.engine.orders import Order
from rules.engine.plans import resolve, try_plan
from rules.engine.play import AnyPlay
from rules.engine.report import Report
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.sheets import handing
from rules.sheets.amounts import Form, Typed, rounded
from rules.sheets.model import Item
from rules.text import limits
from rules.text.names import counted, listed

_Holdings = Counter[tuple[str, Form]]  # Amounts in `_PARTS`, by the name and the way that it is written.
_PARTS = 1_000  # In a whole one, so that a fraction of a coin is counted exactly.


class Chronicle:
    """Keeps an adventure's record. Make one before a request is run, and call `follow` after it."""

    def __init__(self, scene: AnyScene) -> None:
        """Note what each beaten foe carries before a request, so that `follow` can tell what was looted."""
        beaten = (who for who in scene.combatants if presence.is_foe(scene, who) and not scene.stands(who))
        self._spoils = {who.id: _things_on(scene, who) for who in beaten}

    def follow(self, play: AnyPlay, adventure: Adventure) -> None:
        """Record in the adventure the request's loot, best shot and casualties, and end the fight if it is decided.

        If the party has lost, the adventure ends too. `play` has the request's whole report, with the foes' turns in
        it.
        """
        self._note_haul(play, adventure)
        _note_best_shot(play, adventure, play.report)
        party = [who for who in play.combatants if not presence.is_foe(play, who)]
        for who in party:
            if (health := play.health(who)).fallen:
                adventure.fallen[who.name] = "dead" if health is Health.DEAD else "down"
                _note_player(adventure, who)
        if play.fight and not play.encounter.waiting:
            _judge_fight(play, adventure, party)

    def _note_haul(self, scene: AnyScene, adventure: Adventure) -> None:
        """Add to the adventure's haul whatever a beaten foe had before the request and has no longer.

        If there is any, the adventure is also marked as having looted.
        """
        taken: _Holdings = Counter()
        for who in scene.combatants:
            if who.id in self._spoils and not scene.stands(who):
                taken += self._spoils[who.id] - _things_on(scene, who)
        if taken:
            adventure.has_looted = True
            taken = _counted(adventure.haul) + taken
            adventure.haul = [
                Item(name=name, amount=min(rounded(amount / _PARTS), limits.ITEM_AMOUNT), form=form).as_stored()
                for (name, form), amount in taken.items()
            ]


def end_adventure(play: AnyPlay, adventure: Adventure, ending: str) -> None:
    """End any fight, dropping its waiting hits, tell how the adventure went, and mark the report as closing it.

    It tells the wins, the fallen, the best shot, the haul and the record. `ending` is `defeat` or `retreat`.
    """
    if play.fight:
        play.encounter.waiting = []
        turns.end_fight(play)
    say = play.about().on("story")
    say.headline(f"The adventure ends in {ending}: {counted(adventure.won, 'fight')} won", "time")
    say = play.about()
    fallen = [f"{name} (dead)" if fate == "dead" else name for name, fate in adventure.fallen.items()]
    say.note(f"Fell: {listed(fallen)}." if fallen else "Nobody fell.")
    if shot := adventure.best_shot:
        say.note(f"Best shot: {shot.attacker}, for {shot.damage} on {shot.victim}.")
    sums_first = sorted(adventure.haul, key=lambda text: Typed(text).form == "count")
    say.note(f"The haul: {listed(sums_first)}." if sums_first else "The haul: nothing.")
    say.note(_record(adventure))
    play.report.closes = True


def _record(adventure: Adventure) -> str:
    """Return a sentence that gives the channel's record, or says that this adventure has set a new one."""
    difficulty = adventure.difficulty
    before = counted(adventure.record, "fight")
    if adventure.won > adventure.record:
        cheer = f"A new record for this channel, on {difficulty}!"
        return f"{cheer} It was {before}." if adventure.record else cheer
    if adventure.record:
        return f"This channel's record on {difficulty} is {before}."
    return f"This channel has no record on {difficulty} yet."


def _judge_fight(play: AnyPlay, adventure: Adventure, party: list[AnyCombatant]) -> None:
    """End the adventure if none of the party stands, or count the fight won if no foe does, even in the fog.

    The ending is a retreat if any of the party fled, and otherwise a defeat. After a win the fight ends, those who ran
    come back, the party reloads, and the report loses its Again button.
    """
    assert play.fight is not None
    if not any(map(play.stands, party)):
        end_adventure(play, adventure, "retreat" if any(who.left == "fled" for who in party) else "defeat")
    elif not any(play.stands(who) for who in play.combatants if presence.is_foe(play, who)):
        adventure.won = adventure.won + 1
        adventure.won_at = play.clock
        adventure.has_looted = False
        play.about().on("story").headline(f"Fight {adventure.fights} is won, in round {play.fight.round}", "success")
        play.about().note("Give first aid, loot and rest. The next fight is harder.")
        turns.end_fight(play)
        for who in party:
            who.left = None  # Those who ran come back.
        _reload(play, party)
        play.report.again = None
        play.report.hands_over = False


def _reload(play: AnyPlay, party: list[AnyCombatant]) -> None:
    """Reload every weapon of those in the party who stand, where the rules allow it, and report each reload.

    It is done after a win, since no button between fights does it, and spare shots never run out.
    """
    action = next((each for each in play.rules.actions if each.command == "reload"), None)
    if action is None:
        return
    for who in filter(play.stands, party):
        in_hand = who.last_weapon
        for weapon in play.rules.combat.weapons(play, who):
            planned = try_plan(play, Order(action, who, viewer_for(who), weapon=weapon))
            if planned and not planned.breaches:
                resolve(play, planned)
        who.last_weapon = in_hand


def _note_best_shot(scene: AnyScene, adventure: Adventure, report: Report) -> None:
    """Update the adventure's best shot, if the report has a harder hit by one of the party that hurt a visible foe."""
    for harm in report.harm:
        attacker = scene.combatant(harm.attacker)
        victim = scene.combatant(harm.victim)
        if not (attacker and victim and harm.net) or victim.hidden:
            continue
        is_ours = presence.is_foe(scene, victim) and not presence.is_foe(scene, attacker)
        if is_ours and (adventure.best_shot is None or harm.raw > adventure.best_shot.damage):
            adventure.best_shot = BestShot(attacker=attacker.name, victim=victim.name, damage=harm.raw)
            _note_player(adventure, attacker)


def _note_player(adventure: Adventure, who: AnyCombatant) -> None:
    """Record which player a combatant's name belongs to, if any, so that it goes if they erase their data."""
    if who.controller is not None:
        adventure.players[who.name] = who.controller


def _things_on(scene: AnyScene, who: AnyCombatant) -> _Holdings:
    """Count the things that a combatant carries, in thousandths, by name and written form."""
    return _counted(handing.things(scene.rules.sheets, who.sheet))


def _counted(things: list[str]) -> _Holdings:
    """Add up things such as `Cr 200` and `Rope x2`, in thousandths, by name and written form."""
    amounts: _Holdings = Counter()
    for thing in map(Typed, things):
        amounts[thing.name, thing.form] += round((thing.amount or 1) * _PARTS)
    return amounts
