"""Where typed text comes in, from an option or a modal: suggestions' hints are cut out, and its length is limited."""

import re
import unicodedata

from cogs.draw.text import clipped, size
from cogs.interaction.reply import Interaction, payload
from rules.text import limits
from rules.text.refusal import Refusal

_LABEL_LENGTH = 100  # Discord's limit.
_TOO_LONG_FOR_A_HINT = 88
# The options that take more text than the usual limit.
_ROOMY = dict.fromkeys(("sheet", "change", "model", "rolled"), limits.TYPED_SHEET) | {"layout": limits.TYPED_MAP}

# Discord's clients may send a suggestion's label in place of its value, with whatever was typed after it. So the hint
# stands in brackets that no keyboard has. It holds no comma, so a comma ends it if its last bracket was rubbed out.
_HINT = re.compile(r" ?⟨[^⟨⟩,]*+(?:⟩|(?=,))")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")  # PostgreSQL takes no NUL, and half an emoji is not UTF-8.


def label_of(value: str, hint: str) -> str:
    """Write a suggestion as it is listed, `value ⟨hint⟩`, cutting the hint to keep within Discord's 100 characters.

    Commas in the hint become `·`. A long value, or one with no hint, is returned as it is.
    """
    if not hint or size(value) >= _TOO_LONG_FOR_A_HINT:
        return value
    hint = re.sub(r" ?[,⟨⟩] ?", " · ", hint)
    return clipped(f"{value} ⟨{hint}", _LABEL_LENGTH - 1) + "⟩"


def storable(text: str) -> str:
    """Return the text with U+FFFD in place of each NUL and each half of an emoji, which a database cannot store."""
    return _UNSTORABLE.sub("\ufffd", text)


def read_option(name: str, typed: str) -> str:
    """Clean the text of a command's option: cut out any suggestion's hint, and make it fit to store.

    Refuses text that is too long for the option `name`, or that holds a half-deleted hint.
    """
    text = _HINT.sub("", typed)
    if "⟨" in text:  # There is no telling where the hint ends and the user's own words begin.
        raise Refusal(f"The option {name} holds part of a suggestion's hint, from the ⟨ on. Delete it, or pick again.")
    return _limited(text, f"The option {name}", _ROOMY.get(name, limits.TYPED))


def read_unfinished(typed: str, name: str = "") -> str:
    """Clean an option that is still being typed, as `read_option` does, but dropping a half-deleted hint.

    Refuses text that is too long for the option `name`.
    """
    return read_option(name, _HINT.sub("", typed).partition("⟨")[0])


def option_so_far(interaction: Interaction, name: str) -> str:
    """Return the cleaned text of another option of the command that is being completed, or "" if it is not given."""
    return read_unfinished(getattr(interaction.namespace, name) or "", name)


def modal_texts(interaction: Interaction) -> dict[str, str]:
    """Return what was typed into each box of a form, by the box's id. Refuses text that is too long."""
    boxes = (row.get("component", {}) for row in payload(interaction).get("components", []))
    typed = (box for box in boxes if isinstance(box.get("value"), str))
    return {box["custom_id"]: _limited(box["value"], "The box", limits.TYPED_BOX) for box in typed}


def _limited(text: str, what: str, limit: int) -> str:
    """Return the text made fit to store. Refuses it if it is over `limit` characters, as typed or once normalised."""
    # The rules read text in its normal form, in which one character can become eighteen.
    if len(text) > limit or len(unicodedata.normalize("NFKC", text)) > limit:
        spelt = "" if len(text) > limit else ", and signs such as ½ count as they are spelt out"
        raise Refusal(f"{what} takes at most {limit:,} characters{spelt}. Shorten it.")
    return storable(text)
