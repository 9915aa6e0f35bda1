"""Building a fight as hard as asked, by playing candidates out against the party.

`troops` reads who the foes are, `lineups` orders the ways to field them, `search` finds the one that fits a `Band`,
and `builder` puts these together. Nothing here plays a run or keeps time: `bot/building.py` does both.
"""
