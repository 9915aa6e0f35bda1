"""Result to text, in whatever markup the caller supplies."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.dice.outcomes import RollOutcome, ThrownGroup
from rules.dice.tree import DiceGroup, Roll, Tagged, write

_DICE_SHOWN = (100, 50, 30, 20, 12, 8, 5, 3)  # of each group, tried in turn
_CLIPPED_TO = (400, 200, 100, 50, 20)
_FATE_FACES = {-1: "−", 0: "0", 1: "+"}


@dataclass(frozen=True, slots=True)
class Style:
    """How to mark text up. `text` escapes the label and the notation; the others get only numbers and fixed words."""

    strike: Callable[[str], str] = "({})".format
    bold: Callable[[str], str] = str
    text: Callable[[str], str] = str


PLAIN_TEXT = Style()


def render(roll: Roll, outcomes: Sequence[RollOutcome], style: Style, limit: int | None) -> str:
    """Write a thrown roll as text of at most `limit` characters. Rolls after semicolons start new lines.

    Those rolls share the limit by their number of totals. One that is too long for its share loses detail, the faces
    first. Raises ValueError if even its totals do not fit.
    """
    if not roll.more:
        return _fitted(roll, outcomes, style, limit)
    texts = []
    left = list(outcomes)
    for each in (roll, *roll.more):
        # Each roll has a share of the room by its number of totals.
        share = None if limit is None else limit * each.repeats // len(outcomes) - 1
        texts.append(_fitted(each, left[: each.repeats], style, share))
        del left[: each.repeats]
    return "\n".join(texts)


def _fitted(roll: Roll, outcomes: Sequence[RollOutcome], style: Style, limit: int | None) -> str:
    """Return the fullest text of one roll that fits the limit. Raises ValueError if even the totals do not fit."""
    text = _with_dice(roll, outcomes, style, None)
    if limit is None or len(text) <= limit:
        return text
    for text in _shorter_drafts(roll, outcomes, style):
        if len(text) <= limit:
            return text
    raise ValueError(f"The totals of this roll do not fit in {limit} characters.")


def _shorter_drafts(roll: Roll, outcomes: Sequence[RollOutcome], style: Style) -> Iterator[str]:
    """Yield ever shorter texts of a roll.

    The dice give way first, then the label, the hint and the margins, and last the end of the notation.
    """
    for shown in _DICE_SHOWN:
        yield _with_dice(roll, outcomes, style, shown)
    notation = str(roll)
    verdicts = "\n".join(write_verdict(roll, outcome, style) for outcome in outcomes)
    totals = ", ".join(style.bold(str(outcome.total)) for outcome in outcomes)
    yield _lines(style.text(roll.label), style.text(notation), verdicts, style.text(roll.hint))
    for ending in (verdicts, totals):
        for length in _CLIPPED_TO:
            yield _lines(style.text(_clip(roll.label, length)), style.text(notation), ending)
    for length in _CLIPPED_TO:
        yield _lines(style.text(_clip(notation, length)), totals)


def _with_dice(roll: Roll, outcomes: Sequence[RollOutcome], style: Style, shown: int | None) -> str:
    """Write a roll with its label, its hint and about `shown` faces of each group, or all of them if that is None.

    One roll is one line. Repeats name the dice once, above a short line each.
    """
    alone = len(outcomes) == 1
    lines = [style.text(roll.label)] if roll.label else []
    if not alone:
        lines.append(style.text(str(roll)))
    for outcome in outcomes:
        lines.append(f"{_working(roll, outcome, style, shown, alone)} = {write_verdict(roll, outcome, style)}")
    if roll.hint:
        lines.append(style.text(roll.hint))
    return "\n".join(lines)


def _working(roll: Roll, outcome: RollOutcome, style: Style, shown: int | None, named: bool) -> str:
    """Write the expression with each group's faces: `2d6 [3, 4] + 1`. Only if `named` is the `2d6` written."""
    pools = iter(outcome.pools)

    def group(dice: DiceGroup) -> str:
        """Write the next thrown group's faces, cut short if they are many: `2d6 [3, 4]`."""
        faces = _faces(next(pools), style)
        if shown is not None and len(faces) > shown + 1:
            faces[shown:] = [f"… {len(faces) - shown} more"]
        listed = ", ".join(faces)
        return f"{style.text(dice.notation)} [{listed}]" if named else f"[{listed}]"

    return write(roll.expression, group, lambda tag: f" {style.text(tag)}")


def _faces(pool: ThrownGroup, style: Style) -> list[str]:
    """Write each face of a group, marked if it was dropped, rerolled, exploded, bounded or a success."""
    group, faces, earlier, dropped = pool
    marked = [_FATE_FACES[face] for face in faces] if group.kind == "fate" else [f"{face}" for face in faces]
    if not (earlier or dropped) and group.counts_as_shown:
        return marked
    if group.compound:
        for place, history in earlier.items():
            marked[place] = "".join([f"{face}!+" for face, exploded in history if exploded]) + marked[place]
        earlier = {place: [each for each in history if not each[1]] for place, history in earlier.items()}
    if not group.counts_as_shown:
        for place in range(len(faces)):
            face = pool.counted(place)[-1]
            marked[place] += _bound(group, face)
            if group.bounded(face) in group.target and place not in dropped:
                marked[place] = style.bold(marked[place])
    for place in dropped:
        marked[place] = style.strike(marked[place])
    for place in reversed(list(earlier)):
        marked[place:place] = [_earlier_face(group, *each, place in dropped, style) for each in earlier[place]]
    return marked


def _bound(group: DiceGroup, face: int) -> str:
    """Write `→3` if a min or max changes the face to 3, and otherwise nothing."""
    return "" if group.bounded(face) == face else f"→{group.bounded(face)}"


def _earlier_face(group: DiceGroup, face: int, exploded: bool, dropped: bool, style: Style) -> str:
    """Write a face that a die showed before its last.

    It has a `!` if it exploded, and is struck out if it was rerolled or its die was dropped.
    """
    text = f"{face}!{_bound(group, face)}" if exploded else f"{face}"
    return text if exploded and not dropped else style.strike(text)


def write_verdict(roll: Roll, outcome: RollOutcome, style: Style) -> str:
    """Write the total, with the result of any test and any botch: `9 vs 8+: success by 1`, or `3 successes`.

    A repeated roll leaves out the `vs 8+`, which is written once above its lines.
    """
    text = style.bold(str(outcome.total))
    if _counts_successes(roll):
        text += " success" if outcome.total == 1 else " successes"
    if roll.check:
        margin = roll.check.margin(outcome.total)
        against = f" vs {roll.check}" if roll.repeats == 1 else ""
        text += f"{against}: {style.bold('success' if margin >= 0 else 'failure')} by {abs(margin)}"
    return f"{text}, {style.bold('botch')}" if outcome.botch else text


def _counts_successes(roll: Roll) -> bool:
    """Whether the roll is one pool of dice with a target, so that its total is a count of successes."""
    node = roll.expression.operand if isinstance(roll.expression, Tagged) else roll.expression
    return isinstance(node, DiceGroup) and bool(node.target)


def _clip(text: str, length: int) -> str:
    """Cut the text to `length` characters, ending with an ellipsis if it was longer."""
    return text if len(text) <= length else text[: length - 1] + "…"


def _lines(*lines: str) -> str:
    """Join the lines that are not empty."""
    return "\n".join(filter(None, lines))
