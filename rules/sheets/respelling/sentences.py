"""Changes that are typed as short sentences: `found 30 gold`, `drank a potion`, `set DEX to 55`, `HP full`."""

import re

from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE, figure
from rules.sheets.respelling.shapes import Context, Respelt
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

# `set DEX to 55`, `DEX 50 → 55`, `set DEX 55`.
_SET = re.compile(
    r"(?i)(?:set |change |raise |lower )?(?P<label>.{1,60}?)"
    r"(?:(?: from)? [0-9/%+-]+|(?: goes| went| is)? (?:up|down)| drops| falls| rises)?"
    r" ?(?:→|[-=]?>| to | is (?:now |actually )?| now | should be ) ?(?P<value>[+-]?[0-9].{0,20}?)(?: now)?"
    r"|set (?P<whole>.+)"
)
_GAIN = r"(?:add|gain|learn|earn|loot)(?:s|ed)?|found|gets?|got|pick(?:s|ed)? up|\+(?=.?[^\W\d_])"
_USE = r"use[ds]?|dr[ia]nks?|eats?|ate|spen[dt]s?|fired|threw"
_LOSE = r"(?:remove|delete)d?|rm|ditch(?:ed)?|take away|get rid of|drop(?:s|ped)?|los[et]s?|pays?|paid"
# `found 30 gold`, `drank a potion`, `lost my Rifle`, `+Rifle`.
_VERB = re.compile(
    rf"(?i)(?:(?P<gain>{_GAIN})|(?P<use>{_USE})|{_LOSE})(?: |(?<=\+))(?:(?P<one>an?|one) |the |my )?(?P<what>.+)"
)
# `15 gp spent`. Only past forms count, since `3 eye drops` are things.
_VERB_LAST = re.compile(r"(?i)(?P<what>[0-9.]+ ?[^\W\d_].{0,60}?) (?P<verb>spent|used|lost|paid|found|gained|earned)")
# `raise DEX by 5`.
_MOVED_BY = re.compile(r"(?i)(?P<verb>increase|raise|decrease|lower|reduce) (?P<label>[^0-9]+) by (?P<size>[0-9]+%?)")
# `DEX goes up by 5`.
_UP_OR_DOWN = re.compile(r"(?i)(?P<label>[^0-9]{1,60}?) (?:goes |went )?(?P<verb>up|down) by (?P<size>[0-9]+%?)")
_NO_LONGER = re.compile(r"(?i)no longer (?P<defence>immune|resistant|vulnerable) to (?P<harm>.+)")
_RENAME = re.compile(r"(?i)rename(?:d)? (?:to |as )?(?P<name>.+)")
_AS_IT_IS_NOW = re.compile(r"(?i)(?P<label>[^0-9]+?):? (?P<left>[0-9]+) (?:left|now|remaining)")  # `HP 3 left`.
_SWAP = re.compile(r"(?i)(?:swap|replace|trade) (?:the |my )?(?P<old>.+?) (?:for|with) (?P<new>.+)")
_SIGNED_SUM = re.compile(r"(?P<sign>[+-]) ?(?P<coin>[$£€¥])(?P<amount>[0-9.]+)")  # `-$7`.
_HEALING = re.compile(rf"(?i)heal(?:s|ed)? \+?(?P<dice>{DICE})(?: hp)?")
_OFF_AND_ON = re.compile(r"(?P<first>[+-][^\W\d_][^0-9(]*?) (?P<second>[+-][^\W\d_].*)")  # `-Autopistol +Revolver`.
_GONE = re.compile(r"(?i)no (?:more )?(?P<after>.+)|(?P<before>.+?):? none")  # `no more Cloth`, `Cloth: none`.
# `take the Rifle`.
_TAKEN = re.compile(r"(?i)(?:takes?|took|equip|give (?:him|her|it|them)) (?:an? |the )?(?P<name>.+)")
_RELOADED = re.compile(r"(?i)reload(?:ed)? (?:the |my )?(?P<name>.+)")
_EMPTY = re.compile(r"(?i)(?P<name>.+?) (?:is )?(?:empty|out of ammo)")
_FIRED = re.compile(r"(?i)(?P<amount>-[0-9]{1,6}) (?P<unit>shots?|seu)")  # `-2 shots`.
_SUM_AND_MORE = re.compile(r"(?i)(?P<sum>[0-9]+ ?[^\W\d_]+) and (?P<more>(?:an?|[0-9]+) .+)")  # `100 gp and a rope`.
# `HP full`, `refill HP`.
_REFILL = re.compile(r"(?i)(?P<before>.+?):? (?:to )?(?:full|max)|(?:full|refill) (?P<after>.+)")


def respell_sentence(text: str, context: Context) -> Respelt:
    """Return the parts that a change typed as a sentence stands for, or None if it is no such sentence.

    No text on a new sheet fits this rule. Refuse, with advice, a sentence that heals, rests, reloads or renames, or
    whose meaning is unclear.
    """
    if not context.edit:
        return None
    for rule in (_refuse_other_commands, _respell_figure, _respell_exchange, _respell_gear, _respell_gain_or_loss):
        if parts := rule(text, context.lexicon):
            return parts
    return None


def _refuse_other_commands(text: str, lexicon: Lexicon) -> None:
    """Refuse, with advice, text that asks for what a change to a sheet cannot do: to rename, rest or `heal 2d4`."""
    if match := _RENAME.fullmatch(text):
        raise Refusal(f"A referee changes a name, with /encounter edit and the change “name {match['name']}”.")
    if re.fullmatch(r"(?i)(?:(?:short|long) )?rest", text):
        raise Refusal("To rest, use /rest.")
    if match := _HEALING.fullmatch(text):
        dice = match["dice"]
        raise Refusal(f"To heal, write {lexicon.main_figure} +{dice}. An action has brackets: Heal ({dice}).")


def _respell_figure(text: str, lexicon: Lexicon) -> Respelt:
    """Respell a sentence about one figure: `raise DEX by 5`, `set DEX to 55`, `HP 3 left`, `HP full`, `level up`."""
    if match := re.fullmatch(r"(?i)(?:gain(?:s|ed)? a level|level(?:l?ed)? up)(?: to ([0-9]+))?", text):
        return [f"Level {match[1] or '+1'}"]
    if match := _MOVED_BY.fullmatch(text) or _UP_OR_DOWN.fullmatch(text):
        sign = "+" if fold(match["verb"]) in ("increase", "raise", "up") else "-"
        return [f"{match['label']} {sign}{match['size']}"]
    if (match := _SET.fullmatch(text)) and not re.search(r"[0-9(]", match["label"] or ""):
        return [match["whole"] or f"{match['label']} {match['value']}"]
    match = _AS_IT_IS_NOW.fullmatch(text)
    if match and (lexicon.holds(match["label"]) or lexicon.is_declared(match["label"])):
        return [f"current {match['label']} {match['left']}"]
    if match := _REFILL.fullmatch(text):
        label = match["before"] or match["after"]
        level = lexicon.supply(label)
        return [f"{label} {level.full}/{level.full}"] if level else None
    return None


def _respell_exchange(text: str, lexicon: Lexicon) -> Respelt:
    """Respell a gain or a loss that has no verb first: `15 gp spent`, `-$7`, `no longer immune to fire`.

    `-Cloth +Mesh` and `swap Cloth for Mesh` are each a loss and a gain.
    """
    if match := _VERB_LAST.fullmatch(text):
        return [f"{match['verb']} {match['what']}"]
    if match := _SIGNED_SUM.fullmatch(text):
        return [f"{match['coin']} {match['sign']}{match['amount']}"]
    if match := _OFF_AND_ON.fullmatch(text):
        return [match["first"], match["second"]]
    if match := _SWAP.fullmatch(text):
        return [f"-{match['old']}", match["new"]]
    if match := _NO_LONGER.fullmatch(text):
        return [f"-{match['defence']} ({match['harm']})"]
    return None


def _respell_gear(text: str, lexicon: Lexicon) -> Respelt:
    """Respell `no Cloth`, `take the Rifle`, `Rifle empty` or `-2 shots` as parts; None for other text.

    Refuse, with advice, a reload, `no` before a figure, or shots in a game that does not count them so.
    """
    if match := _GONE.fullmatch(text):
        name = match["before"] or match["after"]
        if lexicon.gear(name) or lexicon.holds(name):
            return [f"-{name}"]
        if lexicon.is_declared(name):
            raise Refusal(f"Give {name} a number, as in {name} 0.")
    if (match := _TAKEN.fullmatch(text)) and lexicon.gear(match["name"]):
        return [match["name"]]
    if (match := _RELOADED.fullmatch(text)) and lexicon.gear(match["name"]):
        raise Refusal("To reload a weapon, use /reload.")
    if (match := _EMPTY.fullmatch(text)) and lexicon.gear(match["name"]) and lexicon.counts_shots:
        return [f"{match['name']} Shots 0"]
    if (match := _FIRED.fullmatch(text)) and not lexicon.holds(match["unit"]):
        if not lexicon.counts_shots:
            raise Refusal(f"Say what the {match['unit']} are in: its name, a space and {match['amount']}.")
        return [f"Shots {match['amount']}"]
    return None


def _respell_gain_or_loss(text: str, lexicon: Lexicon) -> Respelt:
    """Respell a gain or a loss, such as `found 30 gold` or `drank a potion`, as a signed part.

    With no amount, a gain is the bare name and a loss is `-name`; but `a potion` is one, if the sheet counts potions.
    Return None if the text starts with no such verb. Refuse an ordinal, as in `used 1st level slot`.
    """
    match = _VERB.fullmatch(text)
    if not match or (figure(text) and not figure(match["what"])):
        return None  # `Use Rope +2` would be a skill.
    what = match["what"]
    sign = "+" if match["gain"] else "-"
    if both := _SUM_AND_MORE.fullmatch(what):
        verb = text[: match.start("what")]
        return [f"{verb}{both['sum']}", f"{verb}{both['more']}"]
    if re.match("[0-9]+(?:st|nd|rd|th)", what):
        raise Refusal(f"{quoted(text)} is unclear. Write the name as the sheet has it, a space and {sign}1.")
    if what[:1].isdigit():
        return [f"{sign}{what}"]
    if what[:1] in "$£€¥":
        return [f"{what[0]} {sign}{what[1:]}"]
    # `-Potion` takes off all of them, and `drank a potion` means one.
    if (match["one"] or match["use"]) and lexicon.is_counted(what):
        return [f"{sign}1 {what}"]
    number = figure(what)
    if number and not number.mark and number.of is None and lexicon.is_running_total(number.label):
        return [f"{number.label} {sign}{number.value}"]
    return [what if match["gain"] else f"-{what}"]
