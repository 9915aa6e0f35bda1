"""A character's name that may have swallowed something meant for the sheet, as `Kane juicer` or `Guard 12` may."""

import re

from rules.sheets.amounts import is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.upp import read_upp
from rules.sheets.words import everyday, phrases_in
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

_LAST_NUMBER = re.compile(r" (?P<number>[0-9]+)$")
_LETTERS_AND_DIGITS = re.compile(r"\b[^\W\d_]+[0-9]+\b")
_NUMBER_ALONE = re.compile(r"(?<![^ ])[0-9]+(?![^ ])")
_MOST_CODES = 2  # Words such as `R2` in a name.
_USUAL_WORDS = 3  # In a name.
_BREAK = re.compile(r":$|^[-*/]$|[a-z]{4}\.$")  # A word after which a name is likely to have ended.
_NUMBER_THEN_WORD = re.compile(r"([0-9]{1,3}) [^\W\d_]")
_BEFORE_A_NUMBER = re.compile(r"((?:[^\W\d_]+ ){0,2}[^\W\d_]+)[ -]?[0-9]")  # Up to three words, as in `Vacc Suit 1`.
_AFTER_A_NUMBER = re.compile(r"[0-9][kx]? ((?:[^\W\d_]+ ){0,2}[^\W\d_]+)")  # The same, as in `2 throwing knives`.


def holds_a_figure(name: str, lexicon: Lexicon) -> bool:
    """Whether a name, past its first word, has a number beside a known skill, piece of gear, thing or coin.

    `Kit Vacc Suit 1` and `Kit 2 daggers` do, as do rows such as `Rat M5 WS30 T30` and `Rat RW 55 M 45`.
    `Pilot 2` and a stock name with a number do not.
    """
    if exact(_LAST_NUMBER.sub("", name), getattr(lexicon.catalogue, "stock", ())):
        return False
    tail = name.partition(" ")[2]
    if len(_LETTERS_AND_DIGITS.findall(tail)) > _MOST_CODES or len(_NUMBER_ALONE.findall(tail)) > 1:
        return True
    for words in _BEFORE_A_NUMBER.findall(tail):
        endings = (phrase for phrase in phrases_in(words) if words.endswith(phrase))
        if any(lexicon.is_listed_skill(phrase) or is_money(phrase) for phrase in endings):
            return True
    for words in _AFTER_A_NUMBER.findall(tail):
        if lexicon.names_arms(words) or any(is_money(word) or everyday().is_thing(word) for word in words.split()):
            return True
    return False


def refuse_a_misspelt_label(name: str, parts: list[str], lexicon: Lexicon) -> None:
    """Refuse `Nix stength 6 dex 11`, where a misspelt label would end the name and shift every number.

    It refuses only if the name has several words, the last is a skill or is near a label, and a number follows that
    word. `parts` are those that follow the name with no comma, and must not be empty.
    """
    stem = _LAST_NUMBER.sub("", name)
    _, space, last = stem.rpartition(" ")
    has_a_number = stem != name or parts[0][:1].isdigit()
    if space and parts[0][:1].isdigit() and lexicon.is_skill(last) and re.match(r"[0-9]+ \D+ [0-9]", parts[0]):
        raise Refusal(f"{quoted(last)} may be a skill or a part of the name. Put a comma after the name.")
    if space and has_a_number and (meant := lexicon.label_near(last)):
        raise Refusal(f"I do not understand {quoted(last)}. Did you mean {meant}? A comma ends a name.")


def remarks_on_name(name: str, line: str, lexicon: Lexicon) -> list[str]:
    """Point out a number or words that stay in a character's name, though they may have been meant for the sheet.

    `line` is the whole stat line as typed. A name in quotes raises no doubt.
    """
    if not name or f'"{name}"' in line:
        return []
    after = line.partition(name)[2].strip()
    has_a_comma = after.startswith((",", ";"))
    options = [option for word in name.split() if (option := exact(word.strip("()[]"), lexicon.options_open()))]
    remarks = [f"{each} is only a part of the name. For the sheet, write it after a comma." for each in options]
    tail = _doubtful_tail(name, lexicon)
    has_a_break = any(_BREAK.search(word) for word in name.split()[:-1])
    has_a_figure = re.fullmatch(r"[^0-9]+ [0-9]", tail) or has_a_break or len(name.split()) > _USUAL_WORDS
    is_description = tail.islower() and name[0].isupper() and everyday().is_description(tail)  # `Mei monk`.
    if tail and not options and (has_a_figure or is_description or not has_a_comma):
        number_after = _NUMBER_THEN_WORD.match(after)
        shift = f", and the {number_after[1]} goes with the word after it" if number_after else ""
        return [f"{quoted(tail)} is a part of the name{shift}. A comma ends a name."]
    number = _LAST_NUMBER.search(name)
    is_ended = has_a_comma or read_upp(re.split("[ ,;]", after)[0])
    if number and lexicon.is_figure(name[: number.start()]):
        remarks.append(f"{quoted(name)} is read as the name, since a stat line begins with one.")
    elif number and (len(number["number"]) > 1 or not is_ended):
        remarks.append(f"The {number['number']} is a part of the name. A comma ends a name.")
    return remarks


def _doubtful_tail(name: str, lexicon: Lexicon) -> str:
    """Return the end of a name that may have been meant for the sheet, such as `dwarf`, `SMG` or `210 lbs`; else "".

    It starts at a people, class, weapon or number, or at words that are all in small letters from there on. Whatever
    follows a colon, a dash or the third word is doubtful too. The first word never is, nor a last number alone, as in
    `Guard 2`, nor a name that is all description, as `Orc wizard` is.
    """
    stem = _LAST_NUMBER.sub("", name)
    if everyday().is_description(stem):
        return ""  # `Orc wizard` is a kind of foe, and a name as it stands.
    words = stem.split()
    for place in range(1, len(words)):
        word = words[place]
        is_in_small_letters = " ".join(words[place:]).islower()
        follows_a_break = _BREAK.search(words[place - 1])
        is_an_abbreviation = word.isupper() and len(words) > _USUAL_WORDS
        is_known = everyday().is_description(word.strip("()[]")) or lexicon.names_arms(word)
        if is_in_small_letters or follows_a_break or is_an_abbreviation or is_known or re.search("[0-9]", word):
            return " ".join(name.split()[place:])
    return " ".join(words[_USUAL_WORDS:])
