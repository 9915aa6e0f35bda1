"""Gear, items and money that change hands."""

from discord import app_commands

from bot.client import Snapfire
from cogs.interaction.handlers import Cog, handler
from cogs.interaction.options import Text, from_encounter
from cogs.interaction.playing import play
from cogs.interaction.reply import Interaction
from rules.requests.giving import Give
from rules.views import things


class Things(Cog):
    @app_commands.command(description="Hand over gear, items or money, or take them from the fallen")
    @handler(
        item=from_encounter("One, or several with commas: Revolver, Cr 200. Or everything", things.suggest_things),
        to=from_encounter("Who gets it", things.suggest_takers),
        who=from_encounter("Whose it is. Default: yours; or, if you get it, the beaten foes'", things.suggest_givers),
    )
    async def give(self, interaction: Interaction, item: str, to: str, who: Text = None) -> None:
        await play(interaction, Give(item=item, to=to, who=who))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Things(bot))
