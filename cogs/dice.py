"""`/roll`, which needs no encounter."""

import asyncio
from dataclasses import replace

from discord import app_commands

from bot.client import Snapfire
from bot.engine import Done
from bot.locks import Locks
from cogs.draw.message import Control, Message, Press
from cogs.draw.text import CONTENT, DICE_STYLE, size
from cogs.interaction.handlers import Cog, PressHandler, everywhere, handler
from cogs.interaction.macros import suggest_macros, with_macros
from cogs.interaction.options import Field, completing
from cogs.interaction.outbox import outbox_of
from cogs.interaction.playing import caller_of, play
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.trackers import trackers_of
from rules.dice import Result, Roll, roll
from rules.requests.rolls import OpenRoll
from rules.requests.secrets import Secret, SecretRoll
from rules.text.refusal import Refusal

_CUSTOM_ID = 100  # Characters.


class Dice(Cog):
    def __init__(self, bot: Snapfire) -> None:
        super().__init__(bot)
        self._rollers = Locks()

    def presses(self) -> dict[str, PressHandler]:
        return {"roll": self._again}

    @app_commands.command(name="roll", description="Roll dice")
    @everywhere
    @handler(dice=Field("2d6+1, 4d6k3, d%, 2d6 8+, 6#3d6, 1d20+5 # to hit, or a macro", completing(suggest_macros)))
    async def roll_dice(self, interaction: Interaction, dice: str, secret: Secret | None = None) -> None:
        dice = await with_macros(interaction, dice)
        if secret in ("referee", "blind"):
            await play(interaction, SecretRoll(dice=dice, secret=secret))
        else:
            await self._roll(interaction, dice, private=bool(secret))

    async def _again(self, interaction: Interaction, press: Press) -> None:
        # Discord does not show who pressed a button, and anybody may.
        await self._roll(interaction, press.detail, private=bool(press.number), who=f"<@{interaction.user.id}> ")

    async def _roll(self, interaction: Interaction, dice: str, *, private: bool, who: str = "") -> None:
        # A roll is too quick to need a thread, but a burst of large ones must let other people's commands in between.
        async with self._rollers[interaction.user.id]:
            await asyncio.sleep(0)
        result, reply = roll(dice, self.bot.engine.rng), reply_to(interaction)
        # Room is left for emoji in the label, which Discord may count twice.
        shown = result.render(DICE_STYLE, CONTENT - 10 - len(who) - _wide(dice))
        message = Message(f"🎲 {who}{shown}", [_again_button(result.roll, private=private)])
        if private:
            await reply.private(message)
        elif done := await self._logged(interaction, result):
            outbox = outbox_of(self.bot)
            with outbox.carrying(done):
                if await reply.public(message):
                    outbox.delivered(done)
                else:
                    await outbox.post(done, replace(message, content=f"🎲 <@{interaction.user.id}> {shown}"))
        else:
            await reply.public(message)

    async def _logged(self, interaction: Interaction, result: Result) -> Done | None:
        """Put the roll in the log of the channel's encounter. With none, or a damaged one, the roll still stands."""
        try:
            done = await self.bot.engine.run(caller_of(interaction), OpenRoll(shown=result.render(limit=CONTENT)))
        except Refusal:
            return None
        interaction.extras["committed"] = True
        trackers_of(self.bot).refresh(done.channel_id)  # Its Undo button holds the encounter's revision.
        return done


def _again_button(made: Roll, *, private: bool) -> list[Control]:
    """The button's id holds the roll. A long one loses its labels, and a longer one gets no button."""
    bare = "; ".join(map(str, (made, *made.more)))
    presses = (Press("roll", 0, int(private), dice) for dice in (made.text, bare))
    return [press.button("Again") for press in presses if size(press.custom_id) <= _CUSTOM_ID][:1]


def _wide(text: str) -> int:
    return sum(ord(letter) > 0xFFFF for letter in text)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Dice(bot))
