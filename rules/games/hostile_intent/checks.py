"""`/check`: any skill or characteristic, alone or against somebody."""

import re
from typing import NamedTuple

from rules.engine.checks import Check, Outcome
from rules.engine.report import Tone, named
from rules.engine.word_dms import word_of
from rules.games.hostile_intent import skills, tasks
from rules.games.hostile_intent.catalogue import Characteristic
from rules.games.hostile_intent.sheet import CHARACTERISTICS, Fighter, Order, Play, Scene
from rules.sheets.mistakes import rival_of
from rules.text import units
from rules.text.names import exact, pick, tidy
from rules.text.refusal import Refusal

_INCREMENTS = {"seconds": 1, "minutes": units.MINUTE, "hours": units.HOUR}
_WITH_CHARACTERISTIC = re.compile(rf"(.+?)[ ,/+(]+({'|'.join(CHARACTERISTICS)})\)?", re.IGNORECASE)
_IN_FULL = ("Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing")
CHARACTERISTIC_NAMES: dict[str, Characteristic] = {name: name for name in CHARACTERISTICS} | dict(
    zip(_IN_FULL, CHARACTERISTICS, strict=True)
)


class _Test(NamedTuple):
    skill: str  # Empty for a characteristic alone.
    characteristic: Characteristic


def suggestions(scene: Scene, who: Fighter) -> list[str]:
    return list(dict.fromkeys([*who.sheet.skills, *CHARACTERISTICS, *scene.catalogue.tables.skills]))


def check(play: Play, order: Order) -> None:
    actor = order.actor
    if (reason := play.rules.vitals.unable(play, actor)) not in (None, "incapacitated"):
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    rival, test = rival_of(order), _read_test(play, actor, order.skill)
    outcome = _task(play, actor, test, order).roll(play.dice)
    unit = word_of(play, order.situation, "increment")
    timing = tasks.roll_timing(play) if unit else None
    say = play.about(actor, rival)
    if rival:
        _contest(play, actor, outcome, rival, _task(play, rival, test).roll(play.dice))
    else:
        verb = "succeeds" if outcome.success else "fails"
        say.headline(f"{actor.name} {verb}: {test.skill or test.characteristic}", _tone(outcome.success))
        tasks.tell_task(say, outcome)
    if unit and timing:
        tasks.tell_time(say, timing, order.situation.number(unit) * _INCREMENTS[unit])
    if "aid" in order.situation:
        say.note(f"The task that this aids takes dm {tasks.aid_dm(play, outcome):+}.")


def _contest(play: Play, actor: Fighter, own: Outcome, rival: Fighter, theirs: Outcome) -> None:
    say, lead = play.about(actor, rival), own.margin - theirs.margin
    if lead:
        winner, loser = (actor, rival) if lead > 0 else (rival, actor)
        say.headline(f"{winner.name} beats {loser.name}", _tone(lead > 0))
    else:
        say.headline(f"{actor.name} and {rival.name} tie")
    for outcome in (own, theirs):
        say.check(outcome, f"Effect {outcome.margin}")


def _tone(success: bool) -> Tone:
    return "success" if success else "failure"


def _task(scene: Scene, who: Fighter, test: _Test, order: Order | None = None) -> Check:
    skill, speciality = skills.split_skill(test.skill)
    if skill:
        modifiers = tasks.ability(scene, who, skill, test.characteristic, speciality or None)
    else:
        modifiers = [*named(tasks.characteristic_dm(scene, who, test.characteristic)), *scene.effect_dms(who)]
    label = f"{test.skill} ({test.characteristic})" if skill else test.characteristic
    if order is None or order.against:
        label = f"{who.name}'s {label}"
    return tasks.task(scene, label, [*modifiers, *(tasks.typed_dms(scene, order) if order else [])])


def _read_test(scene: Scene, who: Fighter, typed: str) -> _Test:
    """`Medic`, `Medic DEX`, `Gun Combat (slug)` or `END`."""
    text, named_too = tidy(typed), None
    if match := _WITH_CHARACTERISTIC.fullmatch(text):
        text, named_too = match[1], CHARACTERISTIC_NAMES[match[2].upper()]
    name = exact(text, CHARACTERISTIC_NAMES) or skills.known_skill(text, scene.catalogue, who.sheet)
    name = name or pick(text, suggestions(scene, who), "skill")
    if name in CHARACTERISTIC_NAMES:
        if named_too:
            raise Refusal("A task takes one characteristic. Name it alone, or after a skill: Medic DEX.")
        return _Test("", CHARACTERISTIC_NAMES[name])
    return _Test(name, named_too or scene.catalogue.tables.skills.get(skills.split_skill(name)[0], "INT"))
