"""`/macro`: a user's saved rolls."""

from discord import app_commands

from bot.client import Snapfire
from bot.store.macros import Macros
from cogs.draw.message import Message, Press, page_of
from cogs.draw.text import CONTENT, bold, escaped, pages
from cogs.interaction.handlers import EVERYWHERE, Cog, PressHandler, handler
from cogs.interaction.options import CommandOption, completing
from cogs.interaction.reply import Interaction, reply_to
from rules.dice import parse
from rules.dice.errors import one_line
from rules.macros import expand, macro_name, may_name_macro
from rules.picks import is_pick, read_pick
from rules.text.names import exact, pick
from rules.views.suggest import Suggestion, narrowed


async def _names(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the caller's macros, each with its dice."""
    return narrowed(typed, await Macros(interaction.client.store.database).of(interaction.user.id))


class MacroCommands(Cog):
    macro = app_commands.Group(name="macro", description="Your saved rolls, for /roll", **EVERYWHERE)

    def __init__(self, bot: Snapfire) -> None:
        super().__init__(bot)
        self._macros = Macros(bot.store.database)

    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the macro list's page buttons."""
        return {"macro-page": self._show}

    @macro.command(description="Save a roll under a name")
    @handler(name="What to call it: stab", dice="The roll, or a list to pick from: 2d6+2 8+, or pick Rain x2, Fog")
    async def save(self, interaction: Interaction, name: str, dice: str) -> None:
        """`/macro save`: check a roll or a list to pick from, and save it under the name, replacing any of that name.

        Other macros that it names are expanded first, so later changes to those do not reach it. The private reply says
        how it was read, and what it replaced. Refuses a name or a roll that cannot be used.
        """
        macros = await self._macros.of(interaction.user.id)
        name = macro_name(name)
        name = exact(name, macros) or name
        dice = one_line(expand(dice, macros) if may_name_macro(dice) else dice).strip()
        if is_pick(dice):
            read = f"a list of {len(read_pick(dice).entries)} to pick from"
            variation = f"3#{name}"
        else:
            roll = parse(dice)
            read = "; ".join(map(str, (roll, *roll.more)))
            variation = f"{name} +2"
        await self._macros.save(interaction.user.id, name, dice)
        was = f" It was {escaped(macros[name])}." if name in macros else ""
        advice = f"-# Type /roll {escaped(name)}, or /roll {escaped(variation)}."
        await reply_to(interaction).private(Message(f"Saved {bold(escaped(name))}: {escaped(read)}.{was}\n{advice}"))

    @macro.command(name="list", description="Show your saved rolls")
    @handler()
    async def list_macros(self, interaction: Interaction) -> None:
        """`/macro list`: show the caller the first page of their macros."""
        await self._show(interaction, None)

    @macro.command(description="Delete a saved roll")
    @handler(name=CommandOption("Which", completing(_names)))
    async def delete(self, interaction: Interaction, name: str) -> None:
        """`/macro delete`: delete the caller's macro that the typed name picks out, and say what it was."""
        macros = await self._macros.of(interaction.user.id)
        name = pick(name, macros, "macro")
        await self._macros.delete(interaction.user.id, name)
        await reply_to(interaction).private(
            Message(f"Deleted {bold(escaped(name))}, which was {escaped(macros[name])}")
        )

    async def _show(self, interaction: Interaction, press: Press | None) -> None:
        """Show the caller their macros privately or, given a press, turn that list to its page."""
        macros = await self._macros.of(interaction.user.id)
        rows = [f"{bold(escaped(name))}: {escaped(dice)}" for name, dice in macros.items()]
        sheets = pages(rows or ["You have no macros. Make one with /macro save."], CONTENT - 30)
        page = page_of(press or Press("macro-page"), "", sheets)
        if press:
            await reply_to(interaction).update(page)
        else:
            await reply_to(interaction).private(page)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(MacroCommands(bot))
