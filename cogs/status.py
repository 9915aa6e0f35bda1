"""Looking at the encounter and at sheets."""

from discord import app_commands

from bot.client import Snapfire
from bot.threads import off_loop
from cogs.draw.boards import card_message, status_message
from cogs.draw.message import Press
from cogs.interaction.elsewhere import has_encounter, names_anywhere, scene_alone
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import Text, from_encounter
from cogs.interaction.playing import load_encounter, play
from cogs.interaction.reply import Interaction, reply_to
from rules.engine.lookup import find_piece
from rules.requests.editing import ChangeSheet
from rules.text.refusal import Refusal
from rules.views import suggest
from rules.views.sheet import own_sheet, sheet_card
from rules.views.stash import STASH, means, stash_card
from rules.views.status import status_card


class Status(Cog):
    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the Status button and its page buttons."""
        return {"status": self._show_order, "status-page": self._show_order}

    @app_commands.command(description="Somebody's vitals, or the whole order")
    @handler(name=names_anywhere("A combatant, a vehicle, or stash. Default: everybody", suggest.anybody))
    async def status(self, interaction: Interaction, name: Text = None) -> None:
        """`/status`: show the caller privately the whole order, or the vitals of one piece, or the stash.

        With no encounter here, it shows one of the caller's characters.
        """
        if not await has_encounter(interaction):
            scene = await scene_alone(interaction, name)
            card = status_card(scene, scene.viewer(interaction.user.id), scene.combatants[0])
            await reply_to(interaction).private(card_message(card))
            return
        if name is None:
            await self._show_order(interaction, None)
            return
        scene = (await load_encounter(interaction)).scene
        viewer = scene.viewer(interaction.user.id)
        if means(scene, viewer, name, STASH):
            card = stash_card(scene)
        else:
            card = status_card(scene, viewer, find_piece(scene, viewer, name))
        await reply_to(interaction).private(card_message(card))

    @app_commands.command(description="Show or change a sheet that you control")
    @handler(
        name=names_anywhere("Whose. Default: your own", suggest.own_pieces),
        change=from_encounter("As in a stat line: Medic-2, Cutlass, -Cloth", suggest.parts),
    )
    async def sheet(self, interaction: Interaction, name: Text = None, change: Text = None) -> None:
        """`/sheet`: show the caller privately a sheet that they control or, given a `change`, apply that to it.

        With no encounter here, it shows one of the caller's characters, and refuses a change.
        """
        if not await has_encounter(interaction):
            scene = await scene_alone(interaction, name)
            if change is not None:
                raise Refusal("No encounter is open here. A sheet is changed in the channel of its encounter.")
            await reply_to(interaction).private(card_message(sheet_card(scene, scene.combatants[0])))
            return
        if change is not None:
            await play(interaction, ChangeSheet(name=name, change=change))
            return
        scene = (await load_encounter(interaction)).scene
        await reply_to(interaction).private(card_message(own_sheet(scene, scene.viewer(interaction.user.id), name)))

    async def _show_order(self, interaction: Interaction, press: Press | None) -> None:
        """Show the caller privately a page of the whole order, as they may see it. A page button turns it in place."""
        row, scene = await load_encounter(interaction, press)
        viewer = scene.viewer(interaction.user.id)
        page = press.number if press else 0
        message = await off_loop(status_message, scene, viewer, row.id, page)
        is_turning_page = press is not None and press.verb == "status-page"
        if is_turning_page:
            await reply_to(interaction).update(message)
        else:
            await reply_to(interaction).private(message)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Status(bot))
