"""`/roll`, which needs no encounter."""

from discord import app_commands

from bot.client import Snapfire
from cogs.draw.message import Message
from cogs.draw.text import CONTENT, DICE_STYLE
from cogs.kit.handlers import Cog, everywhere, handler
from cogs.kit.playing import play
from cogs.kit.reply import Interaction, reply_to
from rules.dice import roll
from rules.requests.secrets import Secret, SecretRoll


class Dice(Cog):
    @app_commands.command(name="roll", description="Roll dice")
    @everywhere
    @handler(dice="2d6+1, 4d6k3, d%, 2d6 8+, 6#3d6, 1d20+5 # to hit")
    async def roll_dice(self, interaction: Interaction, dice: str, secret: Secret | None = None) -> None:
        if secret in ("referee", "blind"):
            await play(interaction, SecretRoll(dice=dice, secret=secret))
            return
        # Room is left for emoji in the label, which Discord may count twice.
        message = Message("🎲 " + roll(dice, self.bot.engine.rng).render(DICE_STYLE, CONTENT - 10 - _wide(dice)))
        reply = reply_to(interaction)
        await (reply.private if secret else reply.public)(message)


def _wide(text: str) -> int:
    return sum(ord(letter) > 0xFFFF for letter in text)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Dice(bot))
