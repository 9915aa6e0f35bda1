"""The catalogue, with the server's own gear and tables on top."""

from typing import Literal

import discord
from discord import app_commands

from bot.client import Snapfire
from bot.threads import expect_long_work, off_loop
from cogs.draw.gear import entry_message, list_message, outcome_message
from cogs.draw.message import File, Message, Press
from cogs.draw.text import bold, escaped
from cogs.interaction.files import attached_tabs
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import RULES, CommandOption, Text, completing
from cogs.interaction.playing import caller_of
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.typed import option_so_far
from rules.engine.ruleset import AnyRuleset
from rules.files.gear.changes import GearChange, read_gear_file, with_file, without
from rules.files.gear.csv_file import write_csv
from rules.files.gear.listing import GearIndex
from rules.files.gear.overlay import Entries
from rules.files.gear.toml_file import write_toml
from rules.games.registry import find_ruleset
from rules.text.names import counted
from rules.text.refusal import Refusal
from rules.views.suggest import Suggestion, narrowed


async def _ruleset(interaction: Interaction, typed: str | None) -> AnyRuleset:
    """Find the typed ruleset, or else that of the channel's open encounter. Refuses if there is neither."""
    if typed:
        return await off_loop(find_ruleset, typed)
    if not (row := await interaction.client.store.encounters.open_in(caller_of(interaction).channel_id)):
        raise Refusal("No encounter is open in this channel, so name the ruleset with the option rules.")
    return await off_loop(find_ruleset, row.rules)


async def _gear_index(interaction: Interaction, typed: str | None) -> GearIndex:
    """Index the shipped gear and this server's own, for the typed ruleset or else the open encounter's.

    Refuses an unknown ruleset, if there is neither, and outside a server.
    """
    rules = await _ruleset(interaction, typed)
    return GearIndex(rules, await interaction.client.engine.catalogues.own(caller_of(interaction).guild_id, rules))


async def _gear_index_so_far(interaction: Interaction) -> GearIndex:
    """Index the gear for an autocomplete, using whatever has been typed in the option `rules`."""
    return await _gear_index(interaction, option_so_far(interaction, "rules"))


async def _kinds(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the kinds of gear that match what is typed, each with its number of items."""
    entries = (await _gear_index_so_far(interaction)).shown
    return narrowed(typed, {kind: counted(len(rows), "item") for kind, rows in entries.items()})


def _names(description: str, *, own_only: bool) -> CommandOption:
    """Make a command option that suggests names of gear: with `own_only`, only the server's own."""

    async def suggestions(interaction: Interaction, typed: str) -> list[Suggestion]:
        index = await _gear_index_so_far(interaction)
        return narrowed(typed, {label: index.describe(key) for label, key in index.labels(own_only=own_only).items()})

    return CommandOption(description, completing(suggestions))


def _managed_guild(interaction: Interaction) -> int:
    """Return the server's id, or refuse a caller who lacks Manage Server."""
    if not (caller := caller_of(interaction)).manager:
        raise Refusal("Only a member with Manage Server may change the server's gear. Anybody may list and show it.")
    return caller.guild_id


_RULES = RULES._replace(description="The ruleset. Default: this channel's")


class GearCommands(Cog):
    gear = app_commands.Group(name="gear", description="Weapons, armour, vehicles and tables, with this server's own")

    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the gear list's page buttons."""
        return {"gear-page": self._turn_page}

    @gear.command(name="list", description="What the catalogue holds")
    @handler(kind=CommandOption("One kind, with its figures. Default: every name", completing(_kinds)), rules=_RULES)
    async def list_gear(self, interaction: Interaction, kind: Text = None, rules: Text = None) -> None:
        """`/gear list`: show the caller the first page of the catalogue's names, or of one kind with its figures."""
        index = await _gear_index(interaction, rules)
        await reply_to(interaction).private(list_message(index, index.find_kind(kind) if kind else ""))

    async def _turn_page(self, interaction: Interaction, press: Press) -> None:
        """Turn the gear list to the page, ruleset and kind that the button names."""
        rules, _, kind = press.detail.partition(" ")
        index = await _gear_index(interaction, rules)
        await reply_to(interaction).update(list_message(index, index.find_kind(kind) if kind else "", press.number))

    @gear.command(description="Every figure of one entry")
    @handler(name=_names("A weapon, armour, vehicle, table or word", own_only=False), rules=_RULES)
    async def show(self, interaction: Interaction, name: str, rules: Text = None) -> None:
        """`/gear show`: show the caller every figure of one entry of the catalogue."""
        index = await _gear_index(interaction, rules)
        catalogue = await self.bot.engine.catalogues.of(caller_of(interaction).guild_id, index.rules)
        await reply_to(interaction).private(entry_message(index.card(index.find(name), catalogue)))

    @gear.command(
        name="import", description="Manage Server: add or replace gear, tables, conditions or default options"
    )
    @handler(file="A CSV, xlsx, ods or TOML file. /gear export gives one to start from", rules=_RULES)
    async def import_gear(self, interaction: Interaction, file: discord.Attachment, rules: Text = None) -> None:
        """`/gear import`: add or replace the server's own gear from a file, and say what changed.

        Needs Manage Server.
        """
        guild_id = _managed_guild(interaction)
        ruleset = await _ruleset(interaction, rules)
        expect_long_work()
        read = await off_loop(read_gear_file, ruleset, file.filename, await attached_tabs(interaction, file))
        outcome = await self.bot.engine.catalogues.change(guild_id, ruleset, lambda own: with_file(ruleset, own, read))
        await reply_to(interaction).private(outcome_message(ruleset, outcome, read.passed_over))

    @gear.command(description="The catalogue as a file, to edit and bring back")
    @handler(format="Default: csv, for a spreadsheet", rules=_RULES)
    async def export(
        self, interaction: Interaction, format: Literal["csv", "toml"] = "csv", rules: Text = None
    ) -> None:
        """`/gear export`: send the caller the whole catalogue, with the server's own gear, as a CSV or TOML file."""
        index = await _gear_index(interaction, rules)
        data = await off_loop(write_csv if format == "csv" else write_toml, index.rules, index.entries)
        advice = (
            "Edit or add entries, and bring the file back with /gear import. Those that you take out stay as they are."
        )
        content = f"{bold(escaped(index.rules.title))}: gear and tables\n{advice}"
        await reply_to(interaction).private(Message(content, files=[File(f"{index.rules.key}-gear.{format}", data)]))

    @gear.command(description="Manage Server: delete one of the server's own. A shipped entry of that name returns")
    @handler(name=_names("One of this server's own entries", own_only=True), rules=_RULES)
    async def delete(self, interaction: Interaction, name: str, rules: Text = None) -> None:
        """`/gear delete`: delete one of the server's own entries, and say what changed. Needs Manage Server."""
        guild_id = _managed_guild(interaction)
        ruleset = await _ruleset(interaction, rules)

        def edit(own: Entries) -> GearChange:
            return without(ruleset, own, GearIndex(ruleset, own).find_own(name))

        outcome = await self.bot.engine.catalogues.change(guild_id, ruleset, edit)
        await reply_to(interaction).private(outcome_message(ruleset, outcome, []))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(GearCommands(bot))
