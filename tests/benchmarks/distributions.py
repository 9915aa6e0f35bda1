"""Exact odds, against icepool alone.

The targets: a usual roll with its chart takes at most 3 times icepool's own time plus the chart, and the plain sum
20d100 is at least 10 times as fast as icepool. Each icepool die is built afresh, because a die remembers its sums.
"""

import sys
import time
import timeit

from icepool import Die

from cogs.draw.charts import distribution_chart
from rules.odds.exact import distribution


def die(sides):
    return Die(range(1, sides + 1))


USUAL = {
    "2d6+1 8+": lambda: 2 @ die(6) + 1,
    "4d6k3": lambda: die(6).highest(4, 3),
    "d20+4 adv": lambda: die(20).highest(2, 1) + 4,
    "3d6!": lambda: 3 @ die(6).explode(depth=8),
    "6d10t7": lambda: 6 @ die(10).map(lambda face: int(face >= 7)),
    "8d6": lambda: 8 @ die(6),
}


def milliseconds(call, repeat=15):
    return min(timeit.repeat(call, timer=time.perf_counter, number=1, repeat=repeat)) * 1000


def usual_ratio(text, alone):
    odds = distribution(text)
    ours = milliseconds(lambda: distribution(text))
    theirs = milliseconds(lambda: alone().mean())
    chart = milliseconds(lambda: distribution_chart(odds))
    ratio = (ours + chart) / (theirs + chart)
    print(f"{text:12}{ours:10.2f}{theirs:10.2f}{chart:10.2f}{ratio:18.2f}")
    return ratio


def main():
    print(f"{'ms':12}{'Snapfire':>10}{'icepool':>10}{'chart':>10}{'ratio with chart':>18}")
    worst = max(usual_ratio(text, alone) for text, alone in USUAL.items())
    ours, theirs = milliseconds(lambda: distribution("20d100")), milliseconds(lambda: 20 @ die(100), repeat=3)
    print(f"20d100: {ours:.1f} ms against icepool's {theirs:.0f} ms, {theirs / ours:.0f} times as fast")
    print(f"100d100: {milliseconds(lambda: distribution('100d100'), repeat=3):.0f} ms")
    return 0 if worst <= 3 and theirs / ours >= 10 else "Missed a target."


if __name__ == "__main__":
    sys.exit(main())
