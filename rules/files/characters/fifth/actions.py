"""Reading one action of a stat block from its name and its text."""

import re

from rules.files.characters.fifth.outcomes import DICE, read_outcome, sentences
from rules.files.characters.parts import ActionPart, Payload, Save
from rules.text.names import quoted

ABILITIES = {
    "strength": "STR",
    "dexterity": "DEX",
    "constitution": "CON",
    "intelligence": "INT",
    "wisdom": "WIS",
    "charisma": "CHA",
}
USUAL_REACH = 5  # Feet.

_ABILITY = "|".join([*ABILITIES, *map(str.lower, ABILITIES.values())])
_FEET = r"([0-9]{1,4})[ -]?(?:ft\b\.?|feet|foot|')"
_TO_HIT = re.compile(
    r"attack(?: roll)?[:.]? ?([+-] ?[0-9]{1,2})\b|([+-][0-9]{1,2}) to hit|^([+-][0-9]{1,2})(?=,? \(?[0-9]+d)"
)
# Where an attack's effect begins. Open5e's blocks of 2024 have no `Hit:`, and their damage follows the reach or range.
_HIT = re.compile(r"\bhit ?: ?|(?<=\. )hit (?=[0-9])|(?:(?<=ft\.)|(?<=feet\.)) (?=[0-9]+ (?:\([0-9]|\w+ damage))")
# Notes and forums leave out `Hit:` and `Failure:`, as in `+5 to hit, 1d6+3 slashing`. The damage begins the effect.
_BARE_DAMAGE = re.compile(r"(?<=[ ,:])(?=(?:[0-9]{1,3} ?)?\( ?[0-9]{1,3}d[0-9]|[0-9]{1,3}d[0-9])")
_TYPE_IN_BRACKETS = re.compile(rf"^(?:[0-9]+ ?)?\(({DICE} [a-z ]+)\)")
_BARE_DISTANCE = re.compile(r"(?<=, )(?P<near>[0-9]{1,4})(?:/[0-9]{1,4}(?: ?(?:ft|feet|'))?| ?(?:ft|feet|'))(?=[,.]|$)")
_LONGEST_REACH = 15  # Feet. A distance with no label that is longer is a range.
# `9 (2d6 + 2) piercing damage in melee or 5 (1d6 + 2) piercing damage at range`.
_DAMAGE_IN_MELEE = re.compile(r"^[^.]{1,60} in melee,? or (?=[^.]{1,60} at range\b)")
_ESCAPE = re.compile(r"escape dc ([0-9]{1,2})")
_SAVE = re.compile(
    rf"dc ?(?P<dc>[0-9]{{1,2}}) (?P<ability>{_ABILITY})(?: or (?:{_ABILITY}))? sav(?:ing throw|e)"
    rf"|(?P<ability_first>{_ABILITY}) saving throw ?: ?dc ?(?P<dc_last>[0-9]{{1,2}})"
)
_FAILURE = re.compile(r"(?:(?:first |1st )?failure ?:|on a fail(?:ure|ed save),) ?")
_LATER_FAILURE = re.compile(r"(?:second|2nd) failure ?:|failure by [0-9]+ or more ?:")
_REACH = re.compile(rf"reach {_FEET}")
_RANGE = re.compile(r"ranged? ([0-9]{1,4})(?: ?(?:ft\.?|feet))?(?: ?/ ?([0-9]{1,4}))?")
_WITHIN = re.compile(rf"within {_FEET}")
_AREAS = {
    "cone": re.compile(rf"{_FEET}[ -]cone"),
    "line": re.compile(rf"{_FEET}(?:[ -]long)?(?:,? [0-9]+-foot[ -]wide)? line|line (?:of \w+ )?(?:that is )?{_FEET}"),
    "cube": re.compile(rf"{_FEET} cube"),
    "radius": re.compile(rf"{_FEET}[ -](?:radius|emanation|sphere)"),
}
_EVERYONE = re.compile(r"\b(?:each|every|all|any)\b|one or more")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SO_MANY = re.compile(rf"\b({'|'.join(_NUMBERS)}) (?:creatures|targets|bolts)\b")
_SEVERAL = re.compile(r"\beach (?:creature|of those)\b|\bcreatures' spaces")
_UNCOUNTED_TARGETS = 4  # Our ruling: as many as fit in a large creature's space.
_CHOSEN = re.compile(r"'s choice|its choice|each enemy|one or more")
_HEALING = re.compile(rf"(?:target|creature) (?:magically )?regains (?:[0-9]+ \()?({DICE})\)? hit points")
_OPENING = 120  # Characters. A bonus to hit that comes later is not the action's own.
_ASIDE = re.compile(r" ?\(([^()]*)\)")


def read_action(title: str, text: str) -> ActionPart:
    """Read an attack, a saving throw or a healing from the title and text that a fifth-edition block gives it.

    An action whose text is not understood has no outcome, so the bot will not run it. If it is an attack, it gets a
    doubt. The title's limit on use and a grapple's escape DC go into `costs`. A healing is always marked `in_part`.
    """
    name, costs = read_title(title)
    action = ActionPart(name, costs=costs, source=title)
    text = text.casefold()
    to_hit = _TO_HIT.search(text, 0, _OPENING)
    hit = _HIT.search(text)
    bare = _bare_damage(text, to_hit) if to_hit and not hit else None
    if to_hit and hit:
        _read_attack(action, to_hit, text[: hit.start()], text[hit.end() :])
    elif to_hit and bare:
        effect = _TYPE_IN_BRACKETS.sub(r"\1", text[bare.end() :])
        _read_attack(action, to_hit, _BARE_DISTANCE.sub(_labelled_distance, text), effect)
    elif save := _SAVE.search(text):
        _read_saving_throw(action, text, save)
    elif healing := _HEALING.search(text):
        action.healing = healing[1].replace(" ", "")
        action.in_part = True
    if to_hit and not action.runs:
        action.doubt = f"I cannot tell what a hit of {quoted(name)} does, so it is on the sheet by name only."
    if "grappled" in (*action.outcome.conditions, *action.rider.conditions) and (escape := _ESCAPE.search(text)):
        action.costs.append(f"escape DC {escape[1]}")
    return action


def _bare_damage(text: str, to_hit: re.Match[str]) -> re.Match[str] | None:
    """Find where the damage begins in an attack with no `Hit:`. None if it has no dice, or a save comes before them."""
    damage = _BARE_DAMAGE.search(text, to_hit.end())
    return None if damage is None or _SAVE.search(text, 0, damage.start()) else damage


def _labelled_distance(distance: re.Match[str]) -> str:
    """Put `reach` or `range` before an attack's distance that has no label, such as `10 ft` or `30/120`."""
    is_reach = "/" not in distance[0] and int(distance["near"]) <= _LONGEST_REACH
    return f"{'reach' if is_reach else 'range'} {distance[0]}"


def read_title(title: str) -> tuple[str, list[str]]:
    """Split a title into its bare name and a list of at most one limit on its use.

    `Fire Breath (Recharge 5-6)` gives `Fire Breath` and `recharge 5`. Other limits are as `3/day` and `1/short`.
    """
    asides = " ".join(_ASIDE.findall(title)).casefold()
    costs = []
    if recharge := re.search(r"recharge ([2-6])", asides):
        costs.append(f"recharge {recharge[1]}")
    elif uses := re.search(r"([0-9]{1,2}) ?/ ?(day|short)", asides):
        costs.append(f"{uses[1]}/{uses[2]}")
    elif "short" in asides and "rest" in asides:
        costs.append("1/short")
    elif "long rest" in asides:
        costs.append("1/day")
    name = re.sub(r"[,;()\[\]]", "", _ASIDE.sub("", title))
    return name.strip(" .:"), costs


def _read_attack(action: ActionPart, to_hit: re.Match[str], aim: str, hit: str) -> None:
    """Fill in an attack's bonus, reach, range, damage, conditions and any save that follows a hit.

    `aim` is its text before `Hit:`, and `hit` the text after. A spell attack is marked as magical, and one whose text
    says more than was read is marked `in_part`. So is one that does other damage in melee than at range, which is read
    as a ranged attack alone.
    """
    action.to_hit = int(to_hit[to_hit.lastindex or 0].replace(" ", ""))
    reach = _REACH.search(aim)
    distance = _RANGE.search(aim)
    in_melee = _DAMAGE_IN_MELEE.match(hit) if distance else None
    if in_melee:
        hit = hit[in_melee.end() :]
    elif reach and (int(reach[1]) > USUAL_REACH or distance):
        action.where.append(f"reach {reach[1]} ft")
    if distance:
        action.where.append(f"range {'/'.join(filter(None, distance.groups()))} ft")
    if "spell attack" in aim:
        action.costs.append("magical")
    save = _SAVE.search(hit)
    action.outcome, action.in_part = read_outcome(hit[: save.start()] if save else hit)
    action.in_part |= bool(in_melee or re.search(r"prone|grappled", aim))
    if save is None:
        return
    rider, says_more = _after_failing(hit, save)
    # A save that comes later, as on each turn of a grapple or after a rest, is not made on the hit.
    before_save = sentences(hit[: save.start()])
    lead = before_save[-1] if before_save else ""
    is_at_once = not re.search(r"\b(?:while|until|whenever|each time|can|moved|hit points)\b", lead)
    if rider and is_at_once:
        action.rider_save = _save_of(save)
        action.rider = rider
    action.in_part |= says_more or not action.rider


def _read_saving_throw(action: ActionPart, text: str, save: re.Match[str]) -> None:
    """Fill in the save, the effect and the area of an action whose text has the matched `save`, if it is understood.

    The action is marked `in_part` if the text says more, or the effect is not understood. It is left alone if the save
    is the monster's own, or comes only later, as a wall's does.
    """
    failure = _FAILURE.search(text, save.end())
    aim = text[: failure.start()] if save["dc_last"] and failure else text[: save.start()]
    # `The behir makes one bite attack... the behir must succeed on a save` is the user's own save.
    if re.search(r"makes? (?:one|a) \w+ attack|\bthrown\b|each time|\bwall\b", aim):
        return
    outcome, action.in_part = _after_failing(text, save)
    if outcome:
        action.save = _save_of(save)
        action.outcome = outcome
        action.where = _area(aim) or _area_after(text[save.end() :])
        action.in_part |= bool(re.search(r"grappled|charmed by|frightened|\bspace\b|\bturn\b|enters|three", aim))
        action.in_part |= bool(_EVERYONE.search(aim)) and not action.where
        action.where += _targets(aim, action.where)


def _save_of(match: re.Match[str]) -> Save:
    """Make a save from a matched ability and DC, in either order. The ability is cut to three capitals."""
    ability = match["ability"] or match["ability_first"]
    return Save(ability[:3].upper(), int(match["dc"] or match["dc_last"]))


def _after_failing(text: str, save: re.Match[str]) -> tuple[Payload, bool]:
    """Read what a failed save does, and whether the text says more than that.

    The effect begins `or be poisoned`, `, taking 7 damage`, `On a failure,` or `Failure:`. With no such opening it
    returns an empty effect and True.
    """
    after = text[save.end() :]
    at_once = re.match(
        r"(?: \([^()]*\)| against [a-z ]+?)?(?:,? or |,? (?=taking |is )|[,:] (?=[0-9]+d[0-9]|[0-9]+ \())", after
    )
    start = at_once or _FAILURE.search(after)
    if start is None:
        return Payload(), True
    effect, *later = _LATER_FAILURE.split(after[start.end() :])
    outcome, says_more = read_outcome(effect)
    return outcome, says_more or bool(later)


def _area_after(effect: str) -> list[str]:
    """List an area or a range that is a clause of its own after a save, as in `7d6 fire, 15 ft cone`, if any is."""
    for clause in (each.strip(" .") for each in effect.split(",")):
        if any(pattern.fullmatch(clause) for pattern in _AREAS.values()):
            return _area(clause)
        if distance := re.fullmatch(f"range {_FEET}", clause):
            return [f"range {distance[1]} ft"]
    return []


def _area(aim: str) -> list[str]:
    """List a save's area and range, such as `cone 30 ft` or `range 60 ft`, from `aim`, the words before its effect.

    An area around the user that spares whom they choose also gets `foes only`. With no distance the list is empty.
    """
    distances = _WITHIN.findall(aim)
    for shape, pattern in _AREAS.items():
        if match := pattern.search(aim):
            area = f"{shape} {match[1] or match[2]} ft"
            is_at_a_distance = distances and shape in ("radius", "cube")
            return [area, f"range {distances[0]} ft"] if is_at_a_distance else [area]
    if not distances:
        return []
    if "point" in aim and len(distances) > 1:
        return [f"radius {distances[-1]} ft", f"range {distances[0]} ft"]
    if not _EVERYONE.search(aim) or "each of which" in aim:
        return [f"range {distances[0]} ft"]
    around = [f"radius {distances[0]} ft"]
    return [*around, "foes only"] if _CHOSEN.search(aim) else around


def _targets(aim: str, where: list[str]) -> list[str]:
    """List `targets 3` for a save that has no area in `where` but falls on several, and nothing for any other.

    `aim` is the words before its effect. Where they give no number, as in `each creature in its space`, it takes four.
    """
    if any(item.split()[0] in _AREAS for item in where):
        return []
    if counted := _SO_MANY.search(aim):
        return [f"targets {_NUMBERS[counted[1]]}"]
    return [f"targets {_UNCOUNTED_TARGETS}"] if _SEVERAL.search(aim) else []
