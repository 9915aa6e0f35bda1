"""What must hold for any roll."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import DiceError, roll

quick = settings(derandomize=True, deadline=None, max_examples=150)

GROUPS = ["2d20kh1", "d6", "2D", "3DD", "d%", "d66", "4dF", "3d6!", "4d6ro<3", "6d10t7f1", "4d6dl1", "5", "12"]
PIECES = [*"dDfFkhlrote!x*/+-()<>=#%² ٣\n", "0", "1", "6", "20", "999999", "boon", "dis", "2d6", " 8+"]
PIECES += ["{", "}", ",", "[a]", "min", "max", "cs", "tl", " vs ", "66"]

operands = st.sampled_from(GROUPS).map(lambda group: [group])
expressions = st.recursive(
    operands,
    lambda inner: (
        st.builds(lambda left, sign, right: [*left, sign, *right], inner, st.sampled_from("+-*x"), inner)
        | inner.map(lambda inside: ["(", *inside, ")"])
    ),
    max_leaves=4,
)


def totals(text):
    return roll(text, random.Random(3)).totals


@quick
@given(expressions, st.lists(st.sampled_from(["", " ", "  ", "\u00a0"]), min_size=1), st.booleans())
def test_spaces_and_case_never_change_the_total(tokens, spaces, shout):
    spaced = "".join(token + spaces[place % len(spaces)] for place, token in enumerate(tokens))
    assert totals(spaced.upper() if shout else spaced) == totals("".join(tokens))


@quick
@given(expressions, st.text(max_size=30) | st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_marked_label_never_changes_the_total(tokens, label):
    text = "2d20kh1+" + "".join(tokens)
    assert totals(f"{text} #{label}") == totals(text)


@quick
@given(expressions, st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_a_bare_label_is_refused_or_changes_nothing(tokens, tail):
    text = "".join(tokens)
    try:
        labelled = totals(f"{text} to hit{tail}")
    except DiceError:
        return
    assert labelled == totals(text)


@quick
@given(st.lists(st.integers(1, 99), min_size=5, max_size=5), st.lists(st.sampled_from("+-*/"), min_size=4, max_size=4))
def test_precedence_and_rounding_are_pythons(numbers, signs):
    text = "-{0}{5}{1}{6}{2}{7}{3}{8}{4}".format(*numbers, *signs)
    assert roll(text).total == eval(text.replace("/", "//"))


@settings(quick, max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_refused_or_reads_back_the_same(tail):
    try:
        result = roll("2d" + tail, random.Random(4))
    except DiceError:
        return
    again = roll(str(result.roll), random.Random(4))
    assert (str(again.roll), again.totals) == (str(result.roll), result.totals)
