"""`/roll`, which needs no encounter."""

import asyncio
from dataclasses import replace
from random import Random
from typing import NamedTuple

from discord import app_commands

from bot.client import Snapfire
from bot.engine import Done
from bot.locks import Locks
from cogs.draw.message import Control, Message, Press
from cogs.draw.text import CONTENT, DICE_STYLE, bold, clipped, escaped, size
from cogs.interaction.handlers import Cog, PressHandler, everywhere, handler
from cogs.interaction.macros import suggest_macros, with_macros
from cogs.interaction.options import CommandOption, completing
from cogs.interaction.outbox import outbox_of
from cogs.interaction.playing import caller_of, play
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.trackers import trackers_of
from rules.dice import roll
from rules.picks import is_pick, read_pick
from rules.requests.rolls import OpenRoll
from rules.requests.secrets import Secret, SecretRoll
from rules.text.refusal import Refusal

_CUSTOM_ID = 100  # Characters.
_EXAMPLES = "2d6+1, 4d6k3, d%, 2d6 8+, 6#3d6, 1d20+5 # to hit, a macro, or pick and a list"


class DiceCommands(Cog):
    def __init__(self, bot: Snapfire) -> None:
        super().__init__(bot)
        self._rollers = Locks()

    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the button that repeats a roll."""
        return {"roll": self._again}

    @app_commands.command(name="roll", description="Roll dice")
    @everywhere
    @handler(dice=CommandOption(_EXAMPLES, completing(suggest_macros)))
    async def roll_dice(self, interaction: Interaction, dice: str, secret: Secret | None = None) -> None:
        """`/roll`: roll dice, a macro or a pick from a list, and show the result.

        A public roll also goes in the log of any open encounter. A `secret` of `referee` or `blind` needs an encounter,
        and one that is for oneself is shown privately.
        """
        dice = await with_macros(interaction, dice)
        if secret in ("referee", "blind"):
            await play(interaction, SecretRoll(dice=dice, secret=secret))
        else:
            await self._roll(interaction, dice, private=bool(secret))

    async def _again(self, interaction: Interaction, press: Press) -> None:
        """Roll the button's dice again in the presser's name, privately if the first roll was private."""
        # Discord does not show who pressed a button, and anybody may.
        await self._roll(interaction, press.detail, private=bool(press.number), who=f"<@{interaction.user.id}> ")

    async def _roll(self, interaction: Interaction, dice: str, *, private: bool, who: str = "") -> None:
        """Roll dice or pick from a list, and show the result with a button Again. `who` is text to put before it.

        A public roll also goes in the log of the channel's encounter, if there is one, and is then posted in the
        channel if the reply fails. A roll that is too long for a button's id has no button.
        """
        # A roll is too quick to need a thread, but a burst of large ones must let other people's commands in between.
        async with self._rollers[interaction.user.id]:
            await asyncio.sleep(0)
        # Room is left for emoji in the label, which Discord may count twice.
        room = CONTENT - 10 - len(who) - _wide(dice)
        reply = reply_to(interaction)
        throw = _pick if is_pick(dice) else _throw
        shown, for_log, spellings = throw(dice, self.bot.engine.rng, room)
        message = Message(f"🎲 {who}{shown}", [_again_button(spellings, private=private)])
        if private:
            await reply.private(message)
        elif done := await self._log_roll(interaction, for_log):
            outbox = outbox_of(self.bot)
            with outbox.carrying(done):
                if await reply.public(message):
                    outbox.delivered(done)
                else:
                    await outbox.post(done, replace(message, content=f"🎲 <@{interaction.user.id}> {shown}"))
        else:
            await reply.public(message)

    async def _log_roll(self, interaction: Interaction, shown: str) -> Done | None:
        """Put the roll in the log of the channel's encounter, have its tracker redrawn, and return that change.

        If that is refused, as with no encounter or a damaged one, it returns None and the roll still stands.
        """
        try:
            done = await self.bot.engine.run(caller_of(interaction), OpenRoll(shown=shown))
        except Refusal:
            return None
        interaction.extras["committed"] = True
        trackers_of(self.bot).refresh(done.channel_id)  # Its Undo button holds the encounter's revision.
        return done


class _ShownRoll(NamedTuple):
    """A roll or a pick that has been made, in the forms that its reply needs."""

    shown: str  # The roll as users see it, in Markdown.
    for_log: str
    spellings: list[str]  # Ways to ask for it again, the fullest first.


def _throw(dice: str, rng: Random, room: int) -> _ShownRoll:
    """Roll a dice expression. Return Markdown within `room` characters, text for the log, and ways to repeat it."""
    result = roll(dice, rng)
    unlabelled = "; ".join(map(str, (result.roll, *result.roll.more)))
    return _ShownRoll(result.render(DICE_STYLE, room), result.render(limit=CONTENT), [result.roll.text, unlabelled])


def _pick(table: str, rng: Random, room: int) -> _ShownRoll:
    """Pick at random from a typed list, as in `pick Rain x2, Fog`. Refuses a malformed list, or one of a single entry.

    Returns the picks as Markdown within `room` characters, as text for the log, and the typed list as the way to repeat
    it.
    """
    picks = read_pick(table).pick(lambda sides: rng.randint(1, sides))
    share = room // len(picks) // 2 - 5  # For each pick's text, and as much for its dice.
    rows = [f"{bold(clipped(escaped(text), share))}\n-# {clipped(escaped(dice), share)}" for text, dice in picks]
    return _ShownRoll("\n".join(rows), clipped("\n".join(map(str, picks)), CONTENT), [table])


def _again_button(spellings: list[str], *, private: bool) -> list[Control]:
    """Make the button Again, whose id holds the first spelling of the roll that fits.

    If none does, there is no button.
    """
    for dice in spellings:
        press = Press("roll", 0, int(private), dice)
        if size(press.custom_id) <= _CUSTOM_ID:
            return [press.button("Again")]
    return []


def _wide(text: str) -> int:
    """Count the characters, such as emoji, that Discord may count twice."""
    return sum(ord(letter) > 0xFFFF for letter in text)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(DiceCommands(bot))
