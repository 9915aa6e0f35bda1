"""The button Add foes, and its form."""

from discord import InteractionType

from bot.client import Snapfire
from cogs.draw.forms import FOE_LISTS, foes_form
from cogs.draw.message import Press
from cogs.interaction.forms import form_values, show_form
from cogs.interaction.handlers import Cog, PressHandler
from cogs.interaction.playing import load_encounter, play, saved_character
from cogs.interaction.reply import Interaction
from cogs.interaction.typed import modal_texts
from rules.menus.table import foes_on_offer
from rules.requests.roster import Add
from rules.text.names import quoted
from rules.text.refusal import Refusal


class FoeForm(Cog):
    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the button and form that add foes."""
        return {"add-foes": self._pressed}

    async def _pressed(self, interaction: Interaction, press: Press) -> None:
        """Open the form for a referee who presses Add foes, or add the foes of a submitted form.

        A player's press is refused.
        """
        if interaction.type is InteractionType.modal_submit:
            await _add(interaction, press)
            return
        row, scene = await load_encounter(interaction, press)
        if not scene.viewer(interaction.user.id).referee:
            raise Refusal("That button is the referee's.")
        saved = await self.bot.store.characters.names(row.guild_id, interaction.user.id, scene.rules.key)
        await show_form(interaction, foes_form(Press("add-foes", row.id), foes_on_offer(scene, list(saved))))


async def _add(interaction: Interaction, press: Press) -> None:
    """Add the foes that the submitted form names, hidden if it says so, and announce them.

    Refuses unless exactly one kind of foe is picked or typed, and the count is a whole number or empty, which means
    one.
    """
    values = form_values(interaction)
    texts = modal_texts(interaction)
    sheets = [name for field in FOE_LISTS for name in values.get(field) or []]
    if typed := texts.get("sheet", "").strip():
        sheets.append(typed)
    if len(sheets) != 1:
        raise Refusal("Pick one foe or type one, and leave the other places empty.")
    count = texts.get("count", "").strip() or "1"
    if not (count.isascii() and count.isdecimal()):
        raise Refusal(f"How many is a whole number, not {quoted(count)}.")
    request = Add(sheet=sheets[0], count=int(count), hidden=bool(values.get("hidden")))
    request.saved = await saved_character(interaction, request.sheet)
    await play(interaction, request, press)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(FoeForm(bot))
