"""Parts as people type them, put into the forms that fields read: `59 hp` is `hp 59`.

Each rule takes a part and gives the parts that it stands for, or None if it is not of that shape. What a rule gives is
respelt again, so one rule need only take one step.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from rules.sheets.amounts import Typed, is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE, Part, figure, split_parts
from rules.sheets.runs import COMMA_ADVICE, divide_run
from rules.sheets.sentences import respell_sentence
from rules.sheets.words import everyday, plain_label, singulars
from rules.text.names import fold, listed, quoted
from rules.text.refusal import Refusal

_WORDS = r"[^\W\d_](?:[^\W\d_]|[ '/.-]){0,60}?"
_AMOUNT = rf"(?:{DICE}|[+-]? ?[0-9]{{1,12}}(?:\.[0-9]{{1,3}})?(?: ?/ ?[0-9]{{1,6}})?(?: ?%| ?(?:m|ft|feet)\b\.?|')?)"
HIT = r"(?P<hit>[+-] ?[0-9]{1,3}|[0-9]{1,3} ?%)(?: to hit)?"
THING = r"(?P<name>[\w.][^(\[]{0,60}?):?"

_NUMBER_FIRST = re.compile(rf"(?P<amount>{_AMOUNT})(?: ?[x×](?= ))? ?(?:to |on )?(?P<label>[^\W\d_].{{0,120}})", re.I)
_LABEL_FIRST_RUN = re.compile(
    rf"(?P<head>(?P<label>{_WORDS}) ?[:=]? ?{_AMOUNT}(?: ?\([^()]*\))?)\.? (?P<rest>[^\W\d_].*)", re.I
)
_NUMBER_FIRST_RUN = re.compile(rf"(?P<head>{_AMOUNT} ?(?P<label>{_WORDS})) (?P<rest>[0-9+].*|[^\W\d_].*[0-9].*)", re.I)
_SKILL_THEN_WEAPON = re.compile(
    rf"{_WORDS} [0-9]+ (?!dmg|damage|for|to ){_WORDS} [0-9].*", re.I
)  # `Dodge 25 club 1d8`.
_HIT_THEN_BRACKETS = re.compile(rf"{THING} {HIT} ?[(\[](?P<inside>.*)[)\]]", re.I)
_BRACKETS_THEN_HIT = re.compile(rf"{THING} ?[(\[](?P<inside>.*)[)\]] {HIT}", re.I)
_HIT_THEN_DICE = re.compile(
    rf"{THING}(?: |(?<=[a-z])(?=\+)){HIT}(?: ?/ ?| for | dmg:? | damage:? | )(?P<inside>{DICE}.*)", re.I
)
_BRACKETED_HIT_THEN_DICE = re.compile(rf"{THING} ?\({HIT}\) (?P<inside>{DICE}.*)", re.I)
_COUNT = re.compile(r"(?i) [x×] ?[0-9]{1,4}(?= [+(-]|$)")
_JOINT = re.compile(r"(?<=[0-9)%])(?: - | / |\. )(?=[^\W\d_][^()]*(?:\(|$))")
_WORDS_STROKE_NUMBER = re.compile(rf"({_WORDS}) / ([0-9].*)")  # `cutlass / 300cr`.
_FIGURE_IN_A_NAME = re.compile(rf"(?:^| )(?:(?P<plus>\+[0-9])|[+-][0-9]+|[0-9]+ ?%|(?=[0-9]){DICE})(?= |$)")
_DISTANCE_IN_A_NAME = re.compile(r"(?i)[a-z] [0-9]+ ?(?:ft\.?|feet|m|') ")  # `fly 80ft bite`, but not `10 ft pike`.
_USES_IN_A_NAME = re.compile(r" [0-9]+/\w+ ")  # `rage 3/day greataxe`.
_CLASS = re.compile(r"(?i)(?:(?:level|lvl) ?([0-9]{1,2})|([0-9]{1,2})(?:st|nd|rd|th)[ -]level) ([^\W\d_][^0-9(]*)")
_WORDS_THEN_FIGURE = re.compile(rf"(?P<words>{_WORDS}) (?P<rest>(?P<label>[^\W\d_]+)[ :=]*[0-9].*)")
_CLASS_THEN_LEVEL = re.compile(rf"(?i)(?P<who>{_WORDS}) (?:(?:level|lvl) ?)?(?P<level>[0-9]{{1,2}})")
_DICE_ALONE = re.compile(rf"{THING} (?P<inside>{DICE}(?: .*)?)", re.I)
_HIT_IN_BRACKETS = re.compile(r"(?i)(?:to hit ?)?[+-] ?[0-9]+(?: to hit)?|[0-9]+ ?%")
_WITH_LEVEL = re.compile(rf"(?P<label>{_WORDS}):? \(?(?:level|lvl|lv)\.? ?(?P<level>[0-9]{{1,2}})\)?", re.I)
MAXIMUM = re.compile(
    rf"(?i)(?:max(?:imum)?\.? (?P<after>{_WORDS})|(?P<before>{_WORDS}) max):? (?P<full>[+-]?[0-9]{{1,6}})"
)
_LEADING = re.compile(r"(?i)^(?:[•*] ?|(?:and|with|an?|wearing|carrying|armed with) )")
_LOAD = re.compile(r"(?i)carrying ([0-9.]+ ?(?:kg|lbs?))\.?")
_PURSE = re.compile(r"(?P<purse>[^\W\d_]+):? (?P<sum>.+)")
_THOUSANDS = re.compile(r"(?i)([0-9]{1,6}(?:\.[0-9]{1,3})?)k\b")
_LEFT = r"[+-]?[0-9]{1,6}(?:/[0-9]{1,6})?"
_SHOTS_LEFT = re.compile(rf"(?i){THING} (?:(?P<before>{_LEFT}) (?:shots?|rounds?|seu)|ammo:? (?P<after>{_LEFT}))")
_DICE_FIRST = re.compile(rf"(?P<dice>[+-]?{DICE}) (?P<label>{_WORDS})")
_SAVE_THEN_DICE = re.compile(rf"(?i){THING} (?P<save>DC ?[0-9]{{1,2}} [a-z]+)(?: save)? (?P<inside>{DICE}.*)")
_BRACKETS_THEN_RANGE = re.compile(r"(?i)(.+)\) (?:range )?((?:[0-9]+/[0-9]+|(?:[2-9]|[0-9]{2,3})[0-9]) ?(?:ft|m))")
_DICE_THEN_BRACKETS = re.compile(
    rf"(?i)(?P<name>{_WORDS}) (?P<dice>{DICE}(?: [a-z]+)?) \((?P<inside>(?:recharge|range|reach|DC) .*)\)"
)
_WORN = re.compile(r"(?i)(?:armou?r|vest|jacket|suit|mail|helmet)$")
_HIT_DICE_AND_POINTS = re.compile(r"(?i)((?:HD|Hit Dice):? [0-9][0-9d+/*-]*) ?\(([0-9]+ ?hp|hp ?[0-9]+)\) ?(.*)")
_FRACTIONS = re.compile(r"(?P<whole>[0-9]{1,3}) ?%? ?\((?P<half>[0-9]{1,3})/(?P<fifth>[0-9]{1,2})\)")
_REACH_OR_RANGE = re.compile(r"(?i)(?<=[^, ]) (?=(?:range|reach):? [0-9])")
# With no label, a distance of 20 or more is a range. A shorter one may be a reach.
_BARE_RANGE = re.compile(
    r"(?i)(?<!range)(?<!reach),? \(?([0-9]+/[0-9]{2,}(?: ?(?:ft|m))?|(?:[2-9]|[0-9]{2,3})[0-9] ?(?:ft|m))\)?$"
)
_LONGEST_NAME = 3  # Words in the name of listed gear.
_LONGEST = 300  # Characters. No everyday form is longer, and the patterns need not be tried on such a part.
_HEADINGS = (
    r"other skills|other figures|chances|counters|specialities|profile|(?:new )?skills?|stats|scores"
    r"|characteristics|attributes|figures|bonuses|weapons?|attacks?|armou?r|worn|careers?"
)
_HEADED = re.compile(rf"(?i)(?:{_HEADINGS}): ?(?P<parts>[^\W\d_].*|[0-9][0-9A-Z]{{5}})")
_HEADED_LIST = re.compile(r"(?i)(?:skills|stats|scores|weapons) ?[(\[](?P<parts>.*)[)\]]")
_BELONGINGS = re.compile(r"(?i)(?:gear|equipment|inventory|carried)(?:: ?(?P<one>.+)| ?[(\[](?P<many>.*)[)\]])")


@dataclass
class Respeller:
    """Respells the parts of one stat line or change, and collects what it passed over."""

    lexicon: Lexicon
    edit: bool
    passed_over: list[str] = field(default_factory=list)

    def respell(self, text: str) -> list[str] | None:
        """Return the parts that the text stands for, by the first rule that fits it; None if it is to be read as it is.

        A rule may refuse text that is unclear, or add to `passed_over`.
        """
        if len(text) > _LONGEST or fold(Part.of(text).name) in ("notes", "note", "items", "item"):
            return None
        if self.edit and text.startswith("-") and self.lexicon.holds(text[1:]):
            return None  # `-10' pole` takes off the item of that name.
        rules: tuple[Callable[[str], list[str] | None], ...] = (
            self._trim,
            self._drop_heading,
            self._obey_verb,
            self._write_number,
            self._write_thousands,
            self._name_money,
            self._name_shots,
            self._set_aside_fractions,
            self._name_maximum,
            self._name_current,
            self._name_class,
            self._name_level_of_class,
            self._divide_hit_dice,
            self._divide_at_joints,
            self._divide_run,
            self._divide_after_gear,
            self._divide_after_dice,
            self._put_label_before_dice,
            self._put_label_first,
            self._name_level,
            self._unwrap_number,
            self._set_aside_brackets,
            self._bracket_counted_attack,
            self._refuse_a_figure_in_a_name,
        )
        for rule in rules:
            passed_over = len(self.passed_over)
            if parts := rule(text):
                if not self.lexicon.is_taken_as_it_stands(text):
                    return parts
                del self.passed_over[passed_over:]
                return None
        return None

    def _trim(self, text: str) -> list[str] | None:
        """Drop a leading `and a` or the like, and a last full stop: `and a Rifle.` is `Rifle`.

        Before a bare weight the word is its label, so `carrying 12 kg` is `Load 12 kg`.
        """
        if load := _LOAD.fullmatch(text):
            return [f"Load {load[1]}"]
        trimmed = _LEADING.sub("", text).removesuffix(".").strip()
        return [trimmed] if trimmed and trimmed != text else None

    def _drop_heading(self, text: str) -> list[str] | None:
        """Take a list out from under its heading: `Skills: Pilot-2`, `Skills (Pilot-2, Medic-1)`, `Equipment: Rope`."""
        heading, _, rest = re.sub(r"(?i)^(notes?) ?[-=] ", r"\1:", text).partition(":")
        if fold(heading) in ("notes", "note", "items", "item") and rest:
            return [f"{heading} ({rest.strip()})"]
        if rest and self.lexicon.is_taken_as_it_stands(listing := f"{heading} ({rest.strip()})"):  # `Resist: fire`.
            return [listing]
        if match := _HEADED.fullmatch(text) or _HEADED_LIST.fullmatch(text):
            return split_parts(match["parts"])
        if match := _BELONGINGS.fullmatch(text):
            things = split_parts(match["one"] or match["many"])
            return [thing if self._is_gear(thing) else f"Items ({thing})" for thing in things]
        return None

    def _is_gear(self, text: str) -> bool:
        """Whether the text is read as it stands in a list of belongings: gear, a weapon with dice, or `Items (...)`."""
        name = re.sub(r"^[0-9]+ ?[x×]? | [x×] ?[0-9]+$", "", Part.of(text).name)
        return bool(fold(name) == "items" or self._gear_called(name) or re.search(DICE, Part.of(text).inside))

    def _gear_called(self, name: str) -> str | None:
        """Return the name, or its singular, if that is the name of held or listed gear; else None."""
        return next((spelling for spelling in singulars(name) if self.lexicon.gear(spelling)), None)

    def _obey_verb(self, text: str) -> list[str] | None:
        """In an edit, respell a change that is typed as a sentence: `add Shotgun`, `lose 5 HP`, `set DEX to 55`.

        Return None for other text, and on a new sheet.
        """
        return respell_sentence(text, self.lexicon) if self.edit else None

    def _is_known(self, label: str) -> bool:
        """Whether a label is one of the game's figures, or names something that the sheet holds."""
        return self.lexicon.is_figure(label) or self.lexicon.holds(label)

    def _name_maximum(self, text: str) -> list[str] | None:
        """Respell `Max HP 20`: as `HP 20` on a new sheet, and keeping what is left in a change.

        Return None for other text. Refuse a change to the maximum of what is no pool or counter.
        """
        match = MAXIMUM.fullmatch(text)
        if not match or not self._is_known(label := match["after"] or match["before"]):
            return None
        if not self.edit:
            return [f"{label} {match['full']}"]
        if (level := self.lexicon.supply(label)) is None:
            raise Refusal(f"To change a maximum, give what is left and then the full figure: {label} 12/20.")
        full = int(match["full"]) + (level.full if match["full"][0] in "+-" else 0)
        return [f"{label} {min(level.left, full)}/{full}"]

    def _write_number(self, text: str) -> list[str] | None:
        """Put digits for the number in `two daggers` or `thirty hp`, but not in `Two Weapon Fighting`."""
        word, _, rest = text.partition(" ")
        number = everyday().numbers.get(fold(word))
        if not (number and rest):
            return None
        thing = re.split(r" [(+]", rest)[0]  # Without an attack's figures.
        is_counted = self.lexicon.is_figure(rest) or is_money(rest) or self._gear_called(thing)
        return [f"{number} {rest}"] if is_counted or re.fullmatch(r"\w+s", rest) else None

    def _write_thousands(self, text: str) -> list[str] | None:
        """Write out the thousands of `2k credits` or `XP 1.5k`."""
        match = _THOUSANDS.search(text)
        label = _THOUSANDS.sub("", text).strip(" :=+-")
        if not match or not (is_money(label) or everyday().is_tally(label) or fold(label) in everyday().purses):
            return None
        return [_THOUSANDS.sub(str(round(float(match[1]) * 1000)), text)]

    def _name_shots(self, text: str) -> list[str] | None:
        """Respell `Revolver 4 shots`, `Autopistol ammo 3` or `Laser Pistol -5 SEU` as the weapon's shots.

        On a new sheet the weapon comes first, as a part of its own. Return None unless the name is that of known gear.
        """
        match = _SHOTS_LEFT.fullmatch(text)
        if not match or not self.lexicon.gear(name := match["name"]):
            return None
        amount = match["before"] or match["after"]
        if not self.lexicon.counts_shots:
            return [f"{name} {amount}"] if fold(text).endswith("seu") else None
        return [f"{name} Shots {amount}"] if self.edit else [name, f"{name} Shots {amount}"]

    def _name_money(self, text: str) -> list[str] | None:
        """Respell `Cash: $50` as `$50`. In a change, `cash -10` is about the one kind of money that the sheet has.

        Refuse that if it has several.
        """
        match = _PURSE.fullmatch(text)
        if not match or fold(match["purse"]) not in everyday().purses or self.lexicon.holds(match["purse"]):
            return None
        if is_money(Typed(match["sum"]).name):
            return [match["sum"]]
        if not re.fullmatch(r"[+-]?[0-9.]+", match["sum"]):
            return None
        sums = self.lexicon.sums_held() if self.edit else []
        if len(sums) > 1:
            choices = [f"{name} {match['sum']}" for name in sums]
            raise Refusal(f"Say which money: {listed(choices, 'or')}.")
        return [f"Items ({sums[0] if sums else match['purse']} {match['sum']})"]

    def _set_aside_fractions(self, text: str) -> list[str] | None:
        """Take off the half and the fifth that are printed after a skill, as in `Fighting 45% (22/9)`."""
        match = _FRACTIONS.search(text)
        if not match or [int(match["half"]), int(match["fifth"])] != [int(match["whole"]) // each for each in (2, 5)]:
            return None
        self.passed_over.append(f"({match['half']}/{match['fifth']}) after {match['whole']}%")
        return [f"{text[: match.start()]}{match['whole']}%{text[match.end() :]}"]

    def _name_current(self, text: str) -> list[str] | None:
        """Drop the first word of `Current HP 12`; None for other text.

        In an edit the pool's maximum is added, as in `HP 12/20`, so that only what is left changes.
        """
        number = figure(text[len("current ") :]) if fold(text).startswith("current ") else None
        if number is None:
            return None
        level = self.lexicon.level(number.label) if self.edit and number.of is None and not number.mark else None
        return [f"{number.label} {number.value}/{level.full}" if level else text[len("current ") :]]

    def _name_class(self, text: str) -> list[str] | None:
        """Divide `Level 3 Fighter`, `3rd level wizard` or `Barbarian HP 35` into a figure and a description."""
        run = _WORDS_THEN_FIGURE.fullmatch(text)
        if run and everyday().is_description(run["words"]) and self.lexicon.is_declared(run["label"]):
            return [run["words"], run["rest"]]
        match = _CLASS.fullmatch(text)
        return [f"Level {match[1] or match[2]}", f"Notes ({match[3]})"] if match else None

    def _name_level_of_class(self, text: str) -> list[str] | None:
        """Respell `Human Fighter 2` as a level and a note, in a game whose rules read a level."""
        match = _CLASS_THEN_LEVEL.fullmatch(text)
        if not match or not self.lexicon.is_declared("Level") or self.lexicon.holds(match["who"]):
            return None
        is_class = everyday().is_description(match["who"]) and fold(match["who"]).split()[-1] in everyday().classes
        return [f"Level {match['level']}", f"Notes ({match['who']})"] if is_class else None

    def _divide_hit_dice(self, text: str) -> list[str] | None:
        """Divide `HD 3+1 (14hp)` into the hit dice and the hit points."""
        match = _HIT_DICE_AND_POINTS.fullmatch(text)
        return list(filter(None, match.groups())) if match else None

    def _divide_at_joints(self, text: str) -> list[str] | None:
        """Divide a part at dashes, strokes or stops that stand for commas: `HP 12 - AC 15`."""
        parts = _JOINT.split(text)
        if len(parts) > 1:
            return parts
        match = _WORDS_STROKE_NUMBER.fullmatch(text)
        return list(match.groups()) if match else None

    def _divide_run(self, text: str) -> list[str] | None:
        """Divide after a known figure that has no comma after it: `AC 15 Scimitar +4 (1d6+2)`, `7 HP 15 AC`."""
        match = _LABEL_FIRST_RUN.fullmatch(text) or _NUMBER_FIRST_RUN.fullmatch(text)
        if not match:
            return None
        label = match["label"].rstrip("-")
        rest = match["rest"]
        is_skill = self.lexicon.is_listed_skill(label) and not self.lexicon.gear(label)
        if self.lexicon.is_skill(label) and match["head"][-1].isdigit() and _SKILL_THEN_WEAPON.fullmatch(text):
            return [match["head"], rest]
        if not (is_skill or self.lexicon.is_figure(label) or is_money(label)):
            return None
        # A word or two after a figure may be its unit, as in `Weight 80 kg` and `Ki 3/3 short`.
        is_part = re.search("[0-9]", rest) or self.lexicon.gear(rest) or is_skill
        return [match["head"], rest] if is_part else None

    def _divide_after_gear(self, text: str) -> list[str] | None:
        """Divide after gear that has no comma after it: `Rifle and Cloth`, `Cloth Medic-2`."""
        words = text.split(" ")
        whole = figure(text)
        if whole and (self.lexicon.is_skill(whole.label) or self.lexicon.gear(whole.label)):
            return None
        for place in range(min(len(words) - 1, _LONGEST_NAME), 0, -1):
            name = " ".join(words[:place])
            rest = " ".join(words[place:])
            if (spares := re.fullmatch(r"(?i)(?:with|w/|and|\+) ([0-9]+ [^\W\d_]+)", rest)) and self.lexicon.gear(name):
                return [name, spares[1]]
            joined = re.fullmatch(r"(?i)(?:and|&) (?:an? )?(.+)", rest)
            number = figure(rest)
            tests = (self.lexicon.is_listed_skill, everyday().is_tally, is_money)
            is_known = number and any(test(number.label) for test in tests)
            if (is_known or (joined and self._is_gear(joined[1]))) and self.lexicon.gear(name):
                return [name, joined[1] if joined else rest]
        return None

    def _divide_after_dice(self, text: str) -> list[str] | None:
        """Divide `Rapier +6 1d8+4 Stealth +8` before the skill, which would otherwise pass for a type of damage."""
        rest = text if "(" not in text and re.search(DICE, text) else ""
        while parts := divide_run(rest, self.lexicon):
            head, rest = parts
            if re.search(rf"[ +]{DICE}(?: [a-z]+)?$", head):
                return [text.removesuffix(rest).strip(), rest]
        return None

    def _put_label_before_dice(self, text: str) -> list[str] | None:
        """Turn round `1d8 dmg`, and in a change `-1d4 Sanity`, so that the label comes first."""
        match = _DICE_FIRST.fullmatch(text)
        if match and (fold(match["label"]) == "dmg" or (self.edit and match["dice"][0] in "+-")):
            return [f"{match['label']} {match['dice']}"]
        return None

    def _put_label_first(self, text: str) -> list[str] | None:
        """Turn round a part whose number comes first: `59 hp`, `+2 to dodge`, `45% Prowl`, `3 Frag Grenades`.

        Refuse a signed change that could mean either a thing or a figure.
        """
        match = _NUMBER_FIRST.fullmatch(text)
        if not match or is_money(match["label"]):
            return None
        amount = re.sub(r"^([+-]) ", r"\1", match["amount"])
        label = match["label"]
        if fold(label) in ("years old", "years", "yrs"):
            return [f"Age {amount}"]
        if fold(label) == "tall":
            return [f"Height {amount}"]
        both = [label] if self.lexicon.is_declared(label) else re.split(r" (?:and |& )?|/", label)
        if len(both) > 1 and all(map(self.lexicon.is_declared, both)) and "/" not in amount:
            return [f"{each} {amount}" for each in both]
        if self.lexicon.is_figure(label) or self.lexicon.is_declared(label.partition("/")[0]):
            return [f"{label} {amount}"]
        if fold(label) in ("attack", "attacks") and amount.isdigit():
            return [f"Attacks {amount}"]
        part = Part.of(label)
        if amount.isdigit() and (name := self._gear_called(part.name)):
            return [f"{name}{label[len(part.name) :]} x{amount}"]
        if amount.isdigit() and re.search(DICE, part.inside) and text[len(amount)] in " x×":
            return [_count_own_weapon(text, amount, part)]
        is_marked = amount[0] in "+-" or amount[-1] == "%" or "/" in amount
        if is_marked and re.search(rf"\b{DICE}", label) and not part.bracketed:
            return self._place_number_of_attack(amount, label)
        if self.edit and amount[0] in "+-" and (name := self._gear_called(label)):
            return [f"{name} {amount}"]
        if self.edit and re.fullmatch(r"[+-][0-9]+", amount) and self._may_be_a_thing(text, label):
            return self._name_things_changed(text, amount, label)
        is_figure = is_marked or self.lexicon.is_skill(label)
        return [f"{label} {amount}"] if is_figure and not part.bracketed and " " in text else None

    def _name_things_changed(self, text: str, amount: str, label: str) -> list[str]:
        """Respell `+2 potions` as a change to an item, or refuse a name that may be a figure's."""
        if self.lexicon.is_declared(f"{label}s"):
            raise Refusal(f"{quoted(text)} is unclear. For more or fewer, give the new number: {label}s 5.")
        if not (label.partition(" of ")[0].endswith("s") or everyday().is_thing(label)):
            raise Refusal(f"Write Items ({label} {amount}) for a thing, or {label} {amount} for a figure.")
        return [f"Items ({label} {amount})"]

    def _place_number_of_attack(self, amount: str, attack: str) -> list[str] | None:
        """Respell `65% sword 1d8` and `+1 sword +7 1d8+5`. The number never moves behind the dice, to add to them."""
        if amount.endswith("%") and (match := _DICE_ALONE.fullmatch(attack)):
            return [f"{match['name']} {amount} {match['inside']}"]
        bracketed = self._bracket_attack(attack) if amount[0] in "+-" else None
        return [f"{amount} {bracketed[0]}"] if bracketed else None

    def _may_be_a_thing(self, text: str, label: str) -> bool:
        """Whether `+2 potions` may be things to carry, where `+2 to roll` and `+2 Stealth` are bonuses."""
        is_bonus = re.search(r"(?i)\b(?:to|on|vs|save)\b", text) or self.lexicon.is_skill(label)
        return not (is_bonus or self.lexicon.holds(label))

    def _name_level(self, text: str) -> list[str] | None:
        """Respell `Beam level 2` as `Beam-2`."""
        match = _WITH_LEVEL.fullmatch(text)
        if not match or not (self.lexicon.is_skill(match["label"]) or self.lexicon.holds(match["label"])):
            return None
        return [f"{match['label']}-{match['level']}"]

    def _unwrap_number(self, text: str) -> list[str] | None:
        """Take a lone number out of its brackets: `HP (15)`, `Stealth (+4)`, `Frag Grenade (3)`.

        Refuse one whose meaning is unclear.
        """
        part = Part.of(text)
        if not re.fullmatch(_AMOUNT, part.inside) or part.name[-1].isdigit():
            return None
        shelf, gear = self.lexicon.gear(self._gear_called(part.name) or part.name) or (None, None)
        if shelf is None and (self.lexicon.is_figure(part.name) or self.lexicon.is_skill(part.name)):
            return [f"{part.name} {part.inside}"]
        if not part.inside.isdigit() or not int(part.inside) or (shelf and not shelf.holds_weapons):
            return None
        if shelf and shelf.piles(gear):
            return [f"{self._gear_called(part.name)} x{part.inside}"]
        if shelf is None and not self.lexicon.is_warlike(part.name) and part.name.endswith("s"):
            return [f"Items ({part.name} x{part.inside})"]
        if _WORN.search(part.name):
            raise Refusal(f"Say what the number in {quoted(text)} is, as in {part.name} (armour {part.inside}).")
        raise Refusal(
            f"Say what the number in {quoted(text)} is: {part.name} x{part.inside} for that many, "
            f"or a figure with its name, as in {part.name} (damage {part.inside})."
        )

    def _set_aside_brackets(self, text: str) -> list[str] | None:
        """Take off the brackets that a book prints beside a figure: `HP 15 (2d8+6)`, `STR 18 (+4)`.

        A number or dice in them is added to `passed_over`, and words become a note. Return None for an attack, gear or
        other text.
        """
        part = Part.of(text)
        match = re.fullmatch(rf"({_WORDS}) ?[:=]? ?{_AMOUNT}|{_AMOUNT} ?({_WORDS})", part.name, re.IGNORECASE)
        if not (part.bracketed and match):
            return None
        label = match[1] or match[2]
        if re.search(r"[+-] ?[0-9]+$", part.name) and re.match(DICE, part.inside) and not self.lexicon.level(label):
            return None  # `Atk +3 (1d6)` is an attack.
        holds_one_number = re.fullmatch(_AMOUNT, part.inside) and not re.search(DICE, part.inside)
        may_be_armour = part.inside[0] == "+" and not self.lexicon.is_skill(label.rstrip("-"))
        is_gear = self.lexicon.gear(label) or self.lexicon.is_warlike(label) or may_be_armour
        if not (self.lexicon.is_figure(label) or (holds_one_number and not is_gear)):
            return None
        if re.fullmatch(r"(?i)(?:short|long)(?: rest)?", part.inside):
            return None
        if re.fullmatch(rf"(?i)(?:DM ?)?{_AMOUNT}", part.inside):
            self.passed_over.append(f"({part.inside}) after {part.name}")
            return [part.name]
        return [part.name, f"Notes ({label}: {part.inside})"]

    def _bracket_counted_attack(self, text: str) -> list[str] | None:
        """As `_bracket_attack`, with any count moved to the end: `Dagger x2 +4 (1d4)`."""
        count = _COUNT.search(text)
        attack = self._bracket_attack(_COUNT.sub("", text, count=1))
        return [attack[0] + count[0]] if attack and count else attack

    def _refuse_a_figure_in_a_name(self, text: str) -> None:
        """Refuse gear of one's own whose name seems to hold a figure, which the name would otherwise swallow."""
        part = Part.of(_COUNT.sub("", text))
        if not re.search("[0-9]", part.inside) or self.lexicon.gear(part.name):
            return
        found = _FIGURE_IN_A_NAME.search(part.name)
        has_own_bonus = any(_HIT_IN_BRACKETS.fullmatch(item) for item in part.bracketed)
        labels = re.findall(r"(?i)(THAC0|[^\W\d_]+) ?[:=]? ?[0-9]+ ", part.name)
        tests = (self.lexicon.is_figure, self.lexicon.is_skill, self.lexicon.is_warlike)
        has_label = len(labels) > 1 or any(test(label) for label in labels for test in tests)
        has_measure = _DISTANCE_IN_A_NAME.search(part.name) or _USES_IN_A_NAME.search(part.name)
        if has_label or has_measure or (found and not (found["plus"] and has_own_bonus)):
            raise Refusal(
                f"In {quoted(text)}, the name seems to hold a figure. A weapon's figures go in its brackets. "
                f"{COMMA_ADVICE}"
            )

    def _bracket_attack(self, text: str) -> list[str] | None:
        """Put all of an attack's figures in its brackets: `Longsword +5 (1d8+3)` is `Longsword (+5, 1d8+3)`."""
        for pattern in (_HIT_THEN_BRACKETS, _BRACKETS_THEN_HIT, _HIT_THEN_DICE, _BRACKETED_HIT_THEN_DICE):
            match = pattern.fullmatch(text)
            if not match or not re.search("[0-9]", match["inside"]):
                continue
            if not (re.search(DICE, match["inside"]) or self.lexicon.is_warlike(match["name"])):
                continue
            # With a bonus in the brackets too, the one outside is a part of the name: `Sword +1 (+6, 1d8+4)`.
            if not any(_HIT_IN_BRACKETS.fullmatch(item) for item in split_parts(match["inside"])):
                return [f"{match['name']} ({match['hit']}, {_name_range(match['inside'])})"]
        if (match := _BRACKETS_THEN_RANGE.fullmatch(text)) and re.search(DICE, match[1]):
            return [f"{match[1]}, range {match[2]})"]
        if match := _DICE_THEN_BRACKETS.fullmatch(text):
            return [f"{match['name']} ({match['dice']}, {match['inside']})"]
        if match := _SAVE_THEN_DICE.fullmatch(text):
            return [f"{match['name']} ({match['save']}, {match['inside']})"]
        match = _DICE_ALONE.fullmatch(text)
        if not match or plain_label(name := match["name"]) in everyday().skills:
            return None
        is_weapon = self.lexicon.gear(name) or everyday().is_melee(name) or everyday().is_ranged(name)
        # A lone die after a name that only sounds warlike is a rating: `Melee d8`.
        may_be_a_rating = match["inside"][0] in "dD"
        if is_weapon or (self.lexicon.is_warlike(name) and not may_be_a_rating):
            return [f"{name} ({_name_range(match['inside'])})"]
        return None


def _count_own_weapon(text: str, number: str, weapon: Part) -> str:
    """Respell `2 claws (1d4)` with its count last. Before a singular, the number is a calibre, or is refused."""
    if number == "1" or weapon.name.endswith("s") or re.match(r"[0-9]+ ?[x×] ", text):
        return f"{weapon.text} x{number}"
    if re.match(r"(?i)(?:gauge|bore|mm) ", weapon.name):
        return f"{number}-{weapon.text}"
    raise Refusal(f"Say what the {number} in {quoted(text)} is. For that many, write {weapon.text} x{number}.")


def _name_range(figures: str) -> str:
    """Label a bare range after dice: `1d6+2 80/320` becomes `1d6+2, range 80/320`."""
    if "," in figures or not re.match(DICE, figures):
        return figures
    return _REACH_OR_RANGE.sub(", ", _BARE_RANGE.sub(r", range \1", figures))
