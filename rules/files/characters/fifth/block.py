"""A fifth-edition stat block as it is printed, and its typed parts."""

import re
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rules.files.characters.drafts import Draft
from rules.files.characters.fifth.actions import ABILITIES, read_action, read_title
from rules.files.characters.fifth.multiattack import read_routines
from rules.files.characters.fifth.outcomes import CONDITIONS, DAMAGE_TYPES, DICE
from rules.files.characters.fifth.spellcasting import read_spellcasting
from rules.files.characters.parts import (
    ActionPart,
    BonusPart,
    CounterPart,
    FigurePart,
    ItemPart,
    Listing,
    Multiattack,
    ReadPart,
)
from rules.text.names import fold, listed, quoted

Section = Literal["trait", "action", "bonus", "reaction", "legendary"]
SCORES = tuple(ABILITIES.values())
AVERAGE_SCORE = 10
MODES_OF_MOVEMENT = ("walk", "fly", "swim", "climb", "burrow")

_NAMED_BONUS = re.compile(r"([^\W\d_][^\d,;+-]{0,50}?):? ?([+-] ?[0-9]{1,2})\b")
_SPEED = re.compile(r"(?:(walk|fly|swim|climb|burrow)\w*:? )?([0-9]{1,4}(?:\.[0-9])?) ?(m\b)?")
_OPTION = re.compile(r"(?:\n|(?<=\.) )(?=[A-Z]\w+ Breath\. )")
_CREATURE_TYPE = re.compile(
    r"\b(aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|swarm"
    r"|undead)\b"
)
_ONLY_ATTACKS = re.compile(r"the [a-z ]+ makes (?:an?|one) [a-z ]+\.?")
_DEFENCE = re.compile(rf"\b({'|'.join([*DAMAGE_TYPES, *CONDITIONS, 'exhaustion'])})\b")
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_DEFENCE_LABELS = ("Resist", "Immune", "Vulnerable", "Condition immunities")
_NOT_AN_ACTION = {"bonus", "reaction", "legendary"}  # An attack with such a cost is in no multiattack.
_MAGIC_WEAPONS = ("magic weapons", "angelic weapons", "hellish weapons")
_RATINGS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


class Feature(NamedTuple):
    """A trait or an action: its title with any cost in brackets, and its text."""

    section: Section
    title: str
    text: str
    action: ActionPart | None = None  # Where the source gives the action as figures.


@dataclass(slots=True)
class Block:
    """A fifth-edition stat block as a reader found it.

    `lines` holds its top as printed, by our label: `{"AC": "15 (shield)"}`.
    """

    name: str
    place: str
    lines: dict[str, str] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    features: list[Feature] = field(default_factory=list)
    parts: list[ReadPart] = field(default_factory=list)  # What the source gave as figures, and not as text.
    legendary_uses: int = 3
    doubts: list[str] = field(default_factory=list)


def modifier(score: int) -> int:
    """The modifier of an ability score."""
    return (score - AVERAGE_SCORE) // 2


def draft_of(block: Block) -> Draft:
    """Turn a block into a draft of typed parts.

    What cannot be run is kept by name, and a missing HP or AC is a doubt.
    """
    draft = Draft(block.name, block.place, doubts=list(block.doubts))
    for label, text in block.lines.items():
        if re.search(r"\w", text) and fold(text).strip(".") != "none":
            _add_line(draft, label, text, block)
    draft.parts += [FigurePart(name, str(score)) for name, score in block.scores.items()]
    draft.parts += block.parts
    _add_features(draft, block)
    if missing := [label for label in ("HP", "AC") if not block.lines.get(label)]:
        draft.doubts.append(f"I found no {listed(missing)}.")
    return draft


def _add_line(draft: Draft, label: str, text: str, block: Block) -> None:
    """Add one labelled line from the top of a block to the draft, with a doubt for what cannot be read.

    Senses and languages are only listed as unused. So is the type, but for a word such as `undead`, which is a trait.
    """
    parts: list[ReadPart]
    if label == "Type" and (kind := _CREATURE_TYPE.search(fold(text))):
        draft.parts.append(Listing("Traits", [kind[1].title()]))
        text = re.sub(rf"(?i) ?\b{kind[1]}\b", "", text, count=1).strip()
    if label in ("Senses", "Languages", "Type", "Other"):
        if text:
            draft.unused.append(text)
        return
    if label in _DEFENCE_LABELS:
        parts = _defences(draft, "Immune" if label.startswith("Condition") else label, text)
    elif label == "Speed":
        parts = _speeds(text)
    elif label == "Saves":
        parts = _saves(text, block.scores)
    elif label == "Skills":
        parts = [BonusPart(name, bonus) for name, bonus in _named_bonuses(text)]
    elif label == "Gear":
        parts = [ItemPart(each.strip()) for each in text.split(",")]
    else:
        parts = _first_figure(label, text)
    if not parts and label not in ("Saves", "Skills", *_DEFENCE_LABELS):
        draft.doubts.append(f"I could not read {label} from {quoted(text)}.")
    elif rest := _passed_over(label, text):
        draft.doubts.append(f"Left out of {label} {quoted(text)}: {quoted(rest)}.")
    for part in parts:
        part.source = f"{label} {text}"
    draft.parts += parts


def _passed_over(label: str, text: str) -> str:
    """Return what a line of saves, skills, AC or speed has beyond the figures that are read. It may be empty.

    Of AC and speed only another figure counts, as in `(15 with mage armor)`. A `(+1 shield)` only explains the first.
    """
    if label in ("Saves", "Skills"):
        return _NAMED_BONUS.sub("", text).strip(" ,;.")
    rest = ""
    if label == "AC":
        rest = re.sub(r"^[0-9]+|\+[0-9]", "", text)
    elif label == "Speed":
        rest = ", ".join(re.findall(r"\(([^()]*)\)", text))
    return rest.strip(" ,.()") if re.search("[0-9]", rest) else ""


def _named_bonuses(text: str) -> list[tuple[str, int]]:
    """List the names and bonuses in a line such as `Perception +5, Stealth +4`."""
    return [(name.strip(), int(bonus.replace(" ", ""))) for name, bonus in _NAMED_BONUS.findall(text)]


def _first_figure(label: str, text: str) -> list[ReadPart]:
    """Read the number or dice that begin a line's text, such as `7 (2d6)`, as a list of one figure.

    The list is empty if none do, or if they begin a sum such as `11 + the spell's level`. An initiative gets its sign,
    a following `advantage` or `disadvantage` is kept, and a rating of 0.25 becomes 1/4.
    """
    match = re.match(
        rf"({DICE}|[+-]?[0-9]{{1,4}}(?:[./][0-9]{{1,4}})?)( (?:dis)?advantage)?(?![0-9]| ?(?:\+|plus|x))", text
    )
    if match is None:
        return []
    value = match[1].replace(" ", "").removesuffix(".0")
    if label == "Init" and value.isdecimal():
        value = f"+{value}"
    return [FigurePart(label, _RATINGS.get(value, value) + (match[2] or ""))]


def _speeds(text: str) -> list[ReadPart]:
    """Read a line such as `30 ft., fly 60 ft.` as a figure for each way of moving."""
    speeds: dict[str, ReadPart] = {}
    for match in _SPEED.finditer(re.sub(r"\([^()]*\)", "", fold(text))):
        label = "Speed" if match[1] in (None, "walk") else match[1].title()
        speeds.setdefault(label, FigurePart(label, f"{match[2].removesuffix('.0')} {match[3] or 'ft'}"))
    return list(speeds.values())


def _saves(text: str, scores: dict[str, int]) -> list[ReadPart]:
    """Read a line of saves as a list of one `Saves` listing, or an empty list if none is left.

    A save that equals its score's modifier is left out, since a block of 2024 prints all six.
    """
    saves = {name[:3].upper(): bonus for name, bonus in _named_bonuses(text)}
    special = [
        f"{name} {bonus:+}" for name, bonus in saves.items() if name not in scores or bonus != modifier(scores[name])
    ]
    return [Listing("Saves", special)] if special else []


def _defences(draft: Draft, heading: str, text: str) -> list[ReadPart]:
    """Read a line such as `cold; slashing from nonmagical attacks` as a list of one listing under `heading`.

    The list is empty if no clause can be used. A clause with any limit but `nonmagical` is added to the draft as a
    trait instead. An exception for silver or adamantine also adds a trait, such as `Harmed by silver`.
    """
    words = []
    for clause in fold(text).replace("non-magic", "nonmagic").split(";"):
        named = _DEFENCE.findall(clause)
        limit = re.sub(rf"\b(?:{'|'.join(named)}|and|damage)\b|[,.]", "", clause).strip()
        if not limit:
            words += named
        elif "nonmagical" in limit:
            words += [f"nonmagical {name}" if name in _PHYSICAL else name for name in named]
            if metal := re.search("silver|adamantine", limit):
                draft.parts.append(Listing("Traits", [f"Harmed by {metal[0]}"]))
        else:
            draft.parts.append(Listing("Traits", [f"{heading} to {clause.strip().replace(',', '')}"]))
    return [Listing(heading, words)] if words else []


def _add_features(draft: Draft, block: Block) -> None:
    """Add a block's traits, spells, actions and multiattack to the draft, and a counter for any legendary actions.

    A trait such as Magic Weapons makes every attack magical. Refuse a block with far too many features.
    """
    actions: list[ActionPart] = []
    features = [each for feature in block.features for each in _split_breaths(feature)]
    # Open5e sorts them by name, and a legendary action may repeat an attack that comes later.
    features.sort(key=lambda feature: feature.section == "legendary")
    for feature in features:
        draft.require_few_parts()
        name, _ = read_title(feature.title)
        casting = read_spellcasting(feature.text) if "spellcasting" in fold(name) else []
        if casting:
            draft.parts += casting
        elif feature.section == "trait":
            draft.parts.append(_trait(feature))
        elif fold(name) != "multiattack":
            action = _action(feature, actions)
            actions.append(action)
            draft.parts.append(action)
    if any(feature.section == "legendary" for feature in features):
        draft.parts.append(CounterPart("Legendary Actions", block.legendary_uses, block.legendary_uses))
    for feature in features:
        if fold(feature.title).startswith("multiattack"):
            usable = [action for action in actions if _NOT_AN_ACTION.isdisjoint(action.costs)]
            _add_multiattack(draft, _with_heads_counted(feature, features), usable)
    if any(fold(feature.title) in _MAGIC_WEAPONS for feature in features):
        _make_magical(actions)


def _make_magical(actions: list[ActionPart]) -> None:
    """Mark as magical, in place, each action that rolls to hit."""
    for action in actions:
        if action.to_hit is not None and "magical" not in action.costs:
            action.costs.append("magical")


def _split_breaths(feature: Feature) -> list[Feature]:
    """Split `Breath Weapons (Recharge 5-6)` into its breaths, each with the recharge. Any other feature stays whole."""
    _, *options = _OPTION.split(feature.text)
    if not options or not fold(feature.title).startswith("breath weapon"):
        return [feature]
    cost = feature.title.partition("(")[2]
    named = (option.split(". ", 1) for option in options)
    return [Feature(feature.section, f"{name} ({cost}" if cost else name, text) for name, text in named]


def _trait(feature: Feature) -> ReadPart:
    """Turn a trait into a part: a counter if it has so many uses, and otherwise a name among the sheet's traits.

    Regeneration is written with its amount, as `regenerating 10`.
    """
    name, costs = read_title(feature.title)
    if costs and (uses := re.fullmatch(r"([0-9]+)/(day|short)", costs[0])):
        count = int(uses[1])
        rest = "long" if uses[2] == "day" else "short"
        return CounterPart(name, count, count, rest, source=feature.title)
    regains = re.search(
        r"(?:regains|heals) ([0-9]{1,3}) (?:hit points|hp) (?:at the start of|per|each|every|a round)",
        fold(feature.text),
    )
    if regains and fold(name) == "regeneration":
        return Listing("Traits", [f"regenerating {regains[1]}"])
    return Listing("Traits", [name])


def _action(feature: Feature, earlier: list[ActionPart]) -> ActionPart:
    """Turn a feature into an action with its costs. One that only makes an `earlier` attack copies that attack.

    If an earlier action has its name, `Legendary` or `Other` is put before the name.
    """
    action = feature.action or read_action(feature.title, feature.text)
    if not action.runs and (repeated := _attack_made(feature.text, earlier)):
        says_more = repeated.in_part or not _ONLY_ATTACKS.fullmatch(fold(feature.text))
        action = replace(deepcopy(repeated), name=action.name, in_part=says_more, source=action.source)
        _, own_costs = read_title(feature.title)
        action.costs += own_costs
    if cost := re.search(r"costs ([2-9]) actions", fold(feature.title)):
        action.costs.append(f"uses Legendary Actions x{cost[1]}")
    if feature.section != "action":
        action.costs.append(feature.section)
    # A vampire has a Bite, and a legendary Bite; a lycanthrope may have one for each form.
    names = {fold(each.name) for each in earlier}
    if fold(action.name) in names:
        action.name = f"{'Legendary' if feature.section == 'legendary' else 'Other'} {action.name}"
    return action


def _attack_made(text: str, earlier: list[ActionPart]) -> ActionPart | None:
    """Find the `earlier` attack that a text ends by making, as in `The dragon makes a tail attack`.

    None if it ends otherwise, names no such attack, or has the word `if`, `when` or `against` anywhere.
    """
    made = re.search(r"makes (?:an?|one) ([a-z ]+?)(?: attack)?\.?$", fold(text))
    if not made or re.search(r"\b(?:if|when|against)\b", fold(text)):
        return None
    return next((each for each in earlier if fold(each.name) == made[1] and each.to_hit is not None), None)


def _with_heads_counted(multiattack: Feature, features: list[Feature]) -> Feature:
    """Return a hydra's multiattack with its number of heads, from a trait, in place of `as many`.

    Any other is unchanged.
    """
    heads = re.search(r"has (\w+) heads", " ".join(each.text for each in features if each.section == "trait"))
    return multiattack._replace(text=multiattack.text.replace("as many", heads[1])) if heads else multiattack


def _add_multiattack(draft: Draft, feature: Feature, actions: list[ActionPart]) -> None:
    """Add a Multiattack feature to the draft, as counts of the `actions` that its text names.

    One whose text says more is marked `in_part`. If its attacks cannot be told, it is added empty, with a doubt.
    """
    if routines := read_routines(feature.text, actions):
        says_more = re.search(r"\b(?:can|if|casts|heads|and uses)\b|, uses|uses .* and ", fold(feature.text))
        draft.parts.append(Multiattack(routines, in_part=bool(says_more), source=feature.text))
    else:
        draft.parts.append(Multiattack([], in_part=True))
        draft.doubts.append(f"I could not tell which attacks are meant by {quoted(feature.text)}.")
