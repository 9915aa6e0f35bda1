"""The option `dice`, in which the caller's macros may stand."""

from bot.store.macros import Macros
from cogs.interaction.reply import Interaction
from rules.macros import expand, is_dice, may_name_macro
from rules.text.names import containing
from rules.views.suggest import Suggestion, narrowed


async def suggest_macros(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the caller's macros whose names contain the typed text, each with its dice.

    Enter takes the first suggestion, so nothing is offered if the text is dice already, or more than a name: `stab +2`.
    """
    if is_dice(typed):
        return []
    macros = await _macros_of(interaction)
    return narrowed(typed, {name: macros[name] for name in containing(typed, macros)})


async def with_macros(interaction: Interaction, dice: str) -> str:
    """Return the typed roll with the caller's macros expanded."""
    return expand(dice, await _macros_of(interaction)) if may_name_macro(dice) else dice


async def _macros_of(interaction: Interaction) -> dict[str, str]:
    """Fetch the calling user's macros: the dice of each, by name."""
    return await Macros(interaction.client.store.database).of(interaction.user.id)
