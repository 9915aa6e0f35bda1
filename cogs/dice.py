"""`/roll`, which needs no encounter."""

from discord import app_commands

from bot.client import Snapfire
from bot.store.macros import Macros
from cogs.draw.message import Message
from cogs.draw.text import CONTENT, DICE_STYLE
from cogs.interaction.handlers import Cog, everywhere, handler
from cogs.interaction.options import Field, completing
from cogs.interaction.playing import play
from cogs.interaction.reply import Interaction, reply_to
from rules.dice import roll
from rules.macros import expand, is_dice
from rules.requests.secrets import Secret, SecretRoll
from rules.text.names import containing
from rules.views.suggest import Suggestion, narrowed


async def _macros(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Enter takes the first suggestion, so nothing is offered in place of dice or of `stab +2`."""
    if is_dice(typed):
        return []
    macros = await Macros(interaction.client.store.database).of(interaction.user.id)
    return narrowed(typed, {name: macros[name] for name in containing(typed, macros)})


class Dice(Cog):
    @app_commands.command(name="roll", description="Roll dice")
    @everywhere
    @handler(dice=Field("2d6+1, 4d6k3, d%, 2d6 8+, 6#3d6, 1d20+5 # to hit, or a macro", completing(_macros)))
    async def roll_dice(self, interaction: Interaction, dice: str, secret: Secret | None = None) -> None:
        if not is_dice(dice):
            dice = expand(dice, await Macros(self.bot.store.database).of(interaction.user.id))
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
