"""Rewriting other people's notation as parts of a stat line. The ruleset decides which spelling it can read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from rules.engine.ruleset import AnyRuleset
from rules.files.characters.drafts import LONGEST_PART, Entry, Kind
from rules.files.characters.words import BACKGROUND, CHARACTERISTICS, FIGURES, SHORT_WORDS, WEAPON_KINDS, plain
from rules.sheets.mistakes import near_miss
from rules.sheets.parts import Part, figure
from rules.sheets.upp import read_upp
from rules.text.names import exact, fold
from rules.text.refusal import Refusal

_ARMOUR_LABELS = ("armour", "AV")
_MOST_MISSES = 10_000  # Each costs a search for what was meant.
_BRACKETED_ITEMS = 12

_WORD_BREAK = re.compile(r"\.? |(?<=[a-z])(?=[A-Z])")
_SKILL = re.compile(r"([^\W\d_][^\d(]*?) ?(\([^()]*\))? ?[-:=]? ?([0-9]{1,3})")
_SCORE = re.compile(r"([a-z ]+?) ?[:=]? ?(?<![a-z])([0-9]{1,4}(?:/[0-9]{1,4})?|[a-f])(?: ?\((?:dm ?)?[+-]?[0-9]\))?")
_PROTECTION = re.compile(r"(?:(?:protection|armou?r|ar|av):? ?)?\+?([0-9]{1,3})", re.IGNORECASE)
_BARE_PROTECTION = re.compile(r"(?:armou?r:? ?)?\(?\+?([0-9]{1,3})\)?", re.IGNORECASE)
_ARMOUR_NAME = re.compile(r"armou?r|jacket|vest|suit|coat|dress|plate|mail|mesh|cloth|leather|hide|shell|flak|weave")
_DICE = re.compile(r"[0-9]{1,2}d[0-9]{0,3}(?: ?[+-] ?[0-9]{1,2})?", re.IGNORECASE)
_NAME = r"[^\W\d_][^\d(:]*"
# `Bite 2d10` and `DAMAGE: 3d10 pincer`, as creature blocks have them.
_ATTACK = re.compile(rf"(?i)(?:damage:? )?(?:({_NAME}?):? )??\(?({_DICE.pattern})\)?(?: \(?({_NAME}?)\)?)?")
_PAIR = re.compile(r"([^\W\d_]+)/([^\W\d_]+):? ([+-]?[0-9]{1,6}) ?/ ?([+-]?[0-9]{1,6})")
_NUMBER_FIRST = re.compile(rf"([+-]?[0-9]{{1,6}}) (?:to |on )?({_NAME})")
_QUANTITY = re.compile(r"(.+?) ?\(?[x×] ?([0-9]{1,2})\)?|([0-9]{1,2})(?: ?[x×])? (.+)")


class Spelling(NamedTuple):
    text: str
    lost: str = ""  # What had to be left out to make it readable.


class Speller:
    def __init__(self, rules: AnyRuleset, catalogue: Any) -> None:
        self.rules, self.catalogue = rules, catalogue
        figures = [found for part in rules.sheets.vocabulary(catalogue) if (found := figure(part.removesuffix(" m")))]
        self._skills = [each.label for each in figures if each.mark == "-" or each.percent]
        self._labels = {fold(name) for each in figures for name in (each.label, *each.label.split("/"))}
        self._scores = self._labels - {fold(name) for name in self._skills} | CHARACTERISTICS.keys()
        self._other_labels = {word: name for name in FIGURES if fold(name) in self._labels for word in FIGURES[name]}
        self._scores |= self._other_labels.keys()
        self.headings = {fold(each) for each in rules.sheets.write(rules.sheets.blank(catalogue), catalogue)}
        self._weapons, self._armour = (getattr(catalogue, kind, {}) for kind in ("weapons", "armour"))
        self._misses = 0
        self._verdicts: dict[str, bool] = {}
        self._spellings: dict[Entry, Spelling] = {}
        self.takes_any_label = self.understands("Juggling +1")

    def understands(self, text: str) -> bool:
        if len(text) > LONGEST_PART:
            return False
        if text not in self._verdicts:
            self._verdicts[text] = False
            with suppress(Refusal):
                self._verdicts[text] = not self.rules.sheets.read_parts("", [text], self.catalogue).unread
            self.count_misses(not self._verdicts[text])
        return self._verdicts[text]

    def count_misses(self, more: int) -> None:
        self._misses += more
        if self._misses > _MOST_MISSES:
            raise Refusal(f"Too much of that means nothing in {self.rules.title}. Check the rules, or split the file.")

    def is_score(self, label: str) -> bool:
        """Whether a characteristic, or another figure that is no skill, is called this."""
        return plain(label) in self._scores

    def gives_score(self, part: str) -> bool:
        """`STR 7` or `HP 9/12`, but not `Recon 1`."""
        return (number := figure(part)) is not None and self.is_score(number.label)

    def is_own_score(self, label: str) -> bool:
        return plain(label) in self._labels

    def is_skill(self, label: str) -> bool:
        return exact(label, self._skills) is not None

    def is_background(self, label: str) -> bool:
        return plain(label) in BACKGROUND and not self.is_score(label)

    def is_choice(self, label: str, value: str) -> bool:
        """`Race: Vrusk` is background only where the ruleset does not know the race."""
        return plain(label) in ("race", "species", "career") and not figure(value) and self.understands(value)

    def is_like_gear(self, name: str) -> bool:
        return not self.is_gear(name) and near_miss(name, [*self._weapons, *self._armour]) is not None

    def names_a_figure(self, entry: Entry) -> bool:
        """`STR 7`, `Recon 1`, `Armour 5`, or what is left in gear."""
        label = found.label if (found := figure(entry.text)) else ""
        return self._is_figure(label) or self.is_gear(label) or plain(label) in ("armour", "armor")

    def is_guessed_melee(self, text: str) -> bool:
        """Whether it is a weapon of one's own that the ruleset takes for melee, though nothing says so."""
        part = Part.of(text)
        if not any(map(_DICE.match, part.bracketed)) or "melee" in fold(text) or self.is_gear(part.name):
            return False
        melee = _with(part.name, [*part.bracketed, "melee"])
        if "melee" in _kinds_named(part.name) or not self.understands(melee):
            return False
        as_given, as_melee = (self.rules.sheets.read_parts("", [each], self.catalogue).sheet for each in (text, melee))
        return bool(as_given == as_melee)

    def is_gear(self, name: str) -> bool:
        return exact(name, self._weapons) is not None or exact(name, self._armour) is not None

    def is_baggage(self, entry: Entry) -> bool:
        """`Medikit (+1)` and `Rations (3)` look like armour, and are not."""
        part = Part.of(entry.text)
        if entry.kind == "skill" or not _rated(part) or (entry.kind == "any" and self.takes_any_label):
            return False
        return not (self._is_armour(part, entry.kind) or self.is_gear(part.name) or self._is_figure(part.name))

    def _is_figure(self, label: str) -> bool:
        return self.is_score(label) or (self.is_skill(label) and not self.is_gear(label))

    def can_read(self, entry: Entry) -> bool:
        return self.understands(self.spell(entry).text)

    def upp_parts(self, digits: str) -> list[str]:
        """The parts for a UPP; none if this is no UPP, or the ruleset has none."""
        return self.rules.sheets.split_name(f"Somebody {digits}", self.catalogue)[1] if read_upp(digits) else []

    def spell(self, entry: Entry) -> Spelling:
        """The first spelling that is understood. Failing that the part as it was, for the ruleset to say why."""
        if len(entry.text) > LONGEST_PART:
            return Spelling(entry.text)
        if entry not in self._spellings:
            readable = (each for each in self._candidates(entry) if self.understands(each.text))
            self._spellings[entry] = next(readable, Spelling(entry.text))
        return self._spellings[entry]

    def _candidates(self, entry: Entry) -> Iterator[Spelling]:
        text, skill, part = entry.text, _SKILL.fullmatch(entry.text), Part.of(entry.text)
        if (number := figure(text)) and number.value < 0:  # Its minus is no dash.
            skill = None
        listed = self._listed_skill(skill[1]) if skill else None
        if _rated(part) and entry.kind != "skill" and exact(part.name, self._weapons) and "+" not in text:
            yield self.spell(Entry(f"{part.name} x{part.bracketed[0]}"))  # `Frag Grenade (3)` gives no damage.
        # These come first, since a ruleset may take `GunCbt-2` for a new skill, `Vest (4)` for a weapon,
        # and `Zap Pistol (2D)` for a club.
        if skill and listed and not exact(skill[1], [listed]):
            yield Spelling(listed + text[skill.end(1) :])
        if _rated(part) and self._is_armour(part, entry.kind):
            yield from self._as_gear(part, armour=True)
        yield from self._as_no_attack(part)
        yield from self._as_weapon(part)
        yield from self._as_figure(text)
        if _rated(part) and (entry.kind == "skill" or self._is_figure(part.name) or self.takes_any_label):
            yield Spelling(f"{part.name} {part.bracketed[0]}")
        yield Spelling(text)
        yield from _as_score(text)
        yield from self._reworded(part)
        if skill and (listed or entry.kind == "skill" or "-" in text[skill.end(1) :]) and not self.is_score(skill[1]):
            yield from _as_skill(listed or skill[1], skill[2], skill[3])
        if (rating := _BARE_PROTECTION.fullmatch(text)) and (entry.kind == "armour" or fold(text).startswith("arm")):
            yield from (Spelling(f"Armour ({label} {rating[1]})") for label in _ARMOUR_LABELS)
        if many := _QUANTITY.fullmatch(text):
            plural, count = many[1] or many[4], many[2] or many[3]
            for name in (plural, plural.removesuffix("s")):
                yield from (Spelling(f"{name} x{count}"), Spelling(name, f"x{count}"))
        if entry.kind != "skill":
            yield from self._as_gear(part, armour=self._is_armour(part, entry.kind))

    def _as_gear(self, part: Part, *, armour: bool) -> Iterator[Spelling]:
        """Gear with as many of its bracketed figures as the ruleset can read."""
        if not 0 < len(part.bracketed) <= _BRACKETED_ITEMS:
            return
        kept: list[str] = []
        lost = []
        for item in part.bracketed:
            rating = _PROTECTION.fullmatch(item)
            forms = [*(f"{label} {rating[1]}" for label in _ARMOUR_LABELS if rating and armour and not kept), item]
            if form := next((each for each in forms if self.understands(_with(part.name, [*kept, each]))), None):
                kept.append(form)
            else:
                lost.append(item)
        yield Spelling(_with(part.name, kept), ", ".join(lost))

    def _is_armour(self, part: Part, kind: Kind) -> bool:
        return kind == "armour" or bool(_ARMOUR_NAME.search(fold(part.name)) or exact(part.name, self._armour))

    def _as_no_attack(self, part: Part) -> Iterator[Spelling]:
        """Where any name may be an attack's, `HP 7 (2d6)` and `STR 8 (-1)` would pass for attacks."""
        if self.takes_any_label and len(part.bracketed) == 1 and (number := figure(part.name)):
            if self.is_own_score(number.label) or plain(number.label) in self._other_labels:
                yield from self._reworded(part)
            elif re.fullmatch("[+-][0-9]+", part.bracketed[0]):
                yield Spelling(f"{number.label} {part.bracketed[0]}")

    def _as_weapon(self, part: Part) -> Iterator[Spelling]:
        """With what its name says of a weapon that comes with nothing but its damage."""
        if len(part.bracketed) == 1 and _DICE.fullmatch(part.bracketed[0]) and not self.is_gear(part.name):
            yield from (Spelling(_with(part.name, [*part.bracketed, kind])) for kind in _kinds_named(part.name))

    def _as_figure(self, text: str) -> Iterator[Spelling]:
        """`Health Points: 14` as `HP 14`."""
        if (number := figure(text)) and (label := self._other_labels.get(plain(number.label))):
            yield Spelling(label + text[len(number.label) :])

    def _reworded(self, part: Part) -> Iterator[Spelling]:
        """Wordings that stand for another, which is then spelt in its turn."""
        if pair := _PAIR.fullmatch(part.text):
            yield Spelling(f"{pair[1]} {pair[3]} {pair[2]} {pair[4]}")
        if (turned := _NUMBER_FIRST.fullmatch(part.text)) and self.is_score(turned[2]):
            yield self.spell(Entry(f"{turned[2]} {turned[1]}"))
        if (attack := _ATTACK.fullmatch(part.text)) and "(" not in part.text.partition(attack[2])[0]:
            name = attack[1] or attack[3] or "Natural Weapon"
            if not (self.is_score(name) or (attack[1] and attack[3])):
                yield self.spell(Entry(_with(name, [attack[2]])))
        if part.bracketed and self.gives_score(part.name):
            yield Spelling(self.spell(Entry(part.name)).text, ", ".join(part.bracketed))
        if len(part.bracketed) == 1 and part.bracketed[0].endswith("%"):
            yield Spelling(f"{part.name} {part.bracketed[0]}")

    def _listed_skill(self, label: str) -> str | None:
        spelled_out = " ".join(SHORT_WORDS.get(word.casefold(), word) for word in _WORD_BREAK.split(label))
        weapon = None if self.is_gear(label) else exact(spelled_out, self._weapons)
        return exact(label, self._skills) or exact(spelled_out, self._skills) or weapon


def _kinds_named(name: str) -> list[str]:
    words = {form for word in re.findall(r"\w+", fold(name)) for form in (word, word.removesuffix("s"))}
    return [kind for kind, telling in WEAPON_KINDS.items() if words.intersection(telling)]


def _rated(part: Part) -> bool:
    """A name and one number in brackets. `DEX 9 (+1)` is not of this kind."""
    return len(part.bracketed) == 1 and part.bracketed[0].removeprefix("+").isdecimal() and not figure(part.name)


def _as_score(text: str) -> Iterator[Spelling]:
    """`Dexterity: 9 (+1)` and `DEX A`."""
    if (score := _SCORE.fullmatch(fold(text))) and (name := CHARACTERISTICS.get(score[1])):
        yield Spelling(f"{name} {int(score[2], 16) if score[2].isalpha() else score[2]}")
        if "/" in score[2]:
            yield Spelling(f"{name} {score[2].partition('/')[2]}", f"the wound, {score[2]}")


def _as_skill(name: str, speciality: str | None, level: str) -> Iterator[Spelling]:
    if speciality:
        yield Spelling(f"{name} {speciality}-{level}")
    yield Spelling(f"{name}-{level}", speciality.strip("()") if speciality else "")
    if not speciality and int(level) > 9:
        yield Spelling(f"{name} {level}%")


def _with(name: str, items: list[str]) -> str:
    return f"{name} ({', '.join(items)})" if items else name
