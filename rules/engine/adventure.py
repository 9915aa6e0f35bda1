"""An adventure as it is stored: an encounter whose referee is the bot. Every field here is part of the format."""

from typing import Literal

from pydantic import Field

from rules.stored import Model

Difficulty = Literal["easy", "fair", "hard", "deadly"]


class BestShot(Model):
    """The hit that did the most damage in an adventure."""

    attacker: str
    victim: str
    damage: int  # Before armour, which is all that players are told.


class Adventure(Model):
    """The running record of an adventure."""

    difficulty: Difficulty
    record: int = 0  # The most fights won in this channel at this difficulty, when it began.
    fights: int = 0  # How many have begun.
    won: int = 0
    won_at: int = 0  # The clock when the latest fight was won.
    has_looted: bool = False  # Whether the party has looted since that win.
    last_chance: float | None = None  # The forecast's chance of winning the latest fight.
    fallen: dict[str, Literal["down", "dead"]] = Field(default_factory=dict)  # The worst that befell each, by name.
    best_shot: BestShot | None = None
    haul: list[str] = Field(default_factory=list)  # What was taken from foes, as items are written: `Cr 120`.
    players: dict[str, int] = Field(default_factory=dict)  # Whose each name in `fallen` and `best_shot` is.

    def forget(self, user: int) -> None:
        """Remove a user's characters from `players` and `fallen`, and drop the best shot if it is theirs."""
        names = {name for name, player in self.players.items() if player == user}
        self.players = {name: player for name, player in self.players.items() if name not in names}
        self.fallen = {name: fate for name, fate in self.fallen.items() if name not in names}
        if self.best_shot and self.best_shot.attacker in names:
            self.best_shot = None
