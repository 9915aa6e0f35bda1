"""Parse, roll and format, against the d20 package. The target is 6 times as fast, with comments on.

The first ratio is each as it ships: Snapfire remembers what it has parsed, and d20 does not with comments on.
The second ratio takes Snapfire's cache away too. The last gives both theirs, with d20's comments off and no label.
Snapfire draws on the operating system's randomness, and d20 on the faster global generator.
"""

import sys
import time
import timeit
from functools import partial

import d20

from rules.dice import Style, parse, roll

TARGET = 6
MARKDOWN = Style(strike="~~{}~~".format, bold="**{}**".format)
# Ours, then the same roll in d20's notation.
ROLLS = [
    ("1d20+5", "1d20+5"),
    ("2d6+1 to hit", "2d6+1 to hit"),
    ("2d20kh1+5 stealth", "2d20kh1+5 stealth"),
    ("4d6kh3", "4d6kh3"),
    ("(1d6+2)*3", "(1d6+2)*3"),
    ("3d6!", "3d6e6"),
    ("4d6ro1", "4d6ro1"),
    ("8d6 fire", "8d6 fire"),
    ("1d8+2d6+3", "1d8+2d6+3"),
    ("2d6>=8", "2d6>=8"),
]


def ours(text):
    return roll(text).render(MARKDOWN, 2000)


def ours_uncached(text):
    parse.cache_clear()
    return roll(text).render(MARKDOWN, 2000)


def theirs(text, comments):
    return str(d20.roll(text, allow_comments=comments))


def microseconds(*calls):
    """The best of several turns each, taken in rotation so that a busy moment falls on all alike."""
    turns = [[timeit.timeit(call, timer=time.process_time, number=100) for call in calls] for _ in range(15)]
    return [min(times) * 1e4 for times in zip(*turns, strict=True)]


def measure():
    """For each roll and for their mean, the microseconds of ours, ours uncached, d20 and d20 cached."""
    rows = {}
    for text, other in ROLLS:
        rows[text] = microseconds(
            partial(ours, text),
            partial(ours_uncached, text),
            partial(theirs, other, True),
            partial(theirs, other.split()[0], False),
        )
    rows["mean"] = [sum(column) / len(ROLLS) for column in zip(*rows.values(), strict=True)]
    return rows


def main():
    rows = measure()
    headings = ("Snapfire", "uncached", "d20", "d20 cached", "as shipped", "no caches", "both cached")
    print(f"{'µs, then ratios':18}" + "".join(f"{heading:>12}" for heading in headings))
    for text, (mine, mine_uncached, other, other_cached) in rows.items():
        figures = mine, mine_uncached, other, other_cached, other / mine, other / mine_uncached, other_cached / mine
        print(f"{text:18}" + "".join(f"{figure:12.1f}" for figure in figures))
    mine, _, other, _ = rows["mean"]
    return 0 if other / mine >= TARGET else f"Missed the target of {TARGET} times as fast."


if __name__ == "__main__":
    sys.exit(main())
