"""The option `dm`, which takes a number and, in some rulesets, dice."""

import re
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.engine.bounds import tidy_signed_dice
from rules.engine.scene import AnyScene
from rules.text import limits
from rules.text.names import quoted, tidy
from rules.text.refusal import Refusal

TypedModifier = Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE)] | str


class Dm(NamedTuple):
    """A typed modifier: either a number, or signed dice such as `+1d4`."""

    number: int = 0
    dice: str | None = None


def read_dm(scene: AnyScene, typed: int | str) -> Dm:
    """Read a typed modifier, such as `2`, `-1` or `1d4`, as a number or as signed dice, which are not rolled yet.

    Refuses anything else, a number past the limit, and dice in a ruleset whose rolls take none.
    """
    text = tidy(str(typed))
    if re.fullmatch(r"[+-]? ?[0-9]{1,30}", text):
        number = int(text.replace(" ", ""))
        if abs(number) > limits.FIGURE:
            raise Refusal(f"The dm is from -{limits.FIGURE:,} to {limits.FIGURE:,}.")
        return Dm(number)
    if not scene.rules.dice_modifiers:
        raise Refusal(f"In {scene.rules.title} the dm is a whole number, such as 2 or -1, not {quoted(text)}.")
    try:
        return Dm(dice=tidy_signed_dice(text))
    except ValueError:
        raise Refusal(f"The dm is a number or a few plain dice, such as -2 or 1d4, not {quoted(text)}.") from None
