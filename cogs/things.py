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
    @app_commands.command(description="Hand over gear, items or money: loot, pay, spend, or use the stash")
    @handler(
        item=from_encounter("One, or several with commas: Revolver, Cr 200. Or everything", things.suggest_things),
        to=from_encounter("A name; party or several names, to split it; stash; or world", things.suggest_takers),
        who=from_encounter(
            "Whose: a name, stash or world. Default: yours, or beaten foes'",
            things.suggest_givers,
        ),
    )
    async def give(self, interaction: Interaction, item: str, to: str, who: Text = None) -> None:
        """`/give`: move the things in the typed list `item` from `who` to `to`.

        Either may be the stash or the world.
        """
        await play(interaction, Give(item=item, to=to, who=who))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Things(bot))
