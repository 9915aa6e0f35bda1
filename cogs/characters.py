"""`/character`: each member's saved characters in a server."""

from importlib import import_module
from typing import Any

import discord
from discord import app_commands

from bot.client import Snapfire
from bot.threads import expect_long_work, off_loop
from cogs.draw.characters import PENDING, PENDING_BYTES, character_card, library_page, paste_box, preview
from cogs.draw.message import File, Message, Press
from cogs.draw.text import bold, escaped
from cogs.interaction.files import attached_tabs, read_attachment
from cogs.interaction.forms import form_file, show_form
from cogs.interaction.guard import answering
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import CommandOption, Text, completing, from_encounter
from cogs.interaction.playing import caller_of, load_encounter
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.saved import find_saved, saved_names
from cogs.interaction.typed import modal_texts
from rules.engine.lookup import find_piece
from rules.engine.state import Combatant
from rules.engine.throws import Dice
from rules.files.characters.library import taken_from, write_file, write_files
from rules.files.decoding import decode
from rules.files.workbooks import Tabs
from rules.games import registry
from rules.text.names import fold, listed
from rules.text.refusal import Refusal
from rules.views import suggest

_LONG_FILE = 10_000  # Bytes.
_SAVED = CommandOption("One of your saved characters", completing(saved_names))


async def _load_readers() -> None:
    """Load the readers of every format, off the event loop. They are large, and only an import needs them."""
    await off_loop(import_module, "rules.files.characters.reading")


class CharacterCommands(Cog):
    character = app_commands.Group(name="character", description="Your saved characters in this server")

    async def cog_load(self) -> None:
        """Register the message context menu Import stat block."""
        # discord.py has no decorator for a message command inside a cog.
        self.bot.tree.add_command(app_commands.ContextMenu(name="Import stat block", callback=self.import_posted))

    def presses(self) -> dict[str, PressHandler]:
        """Name the handlers for an import's form, its Save and Cancel buttons, and the library's pages."""
        return {
            "character-paste": self._pasted,
            "character-save": self._confirm,
            "character-cancel": self._cancel,
            "character-page": self._list,
        }

    @character.command(name="import", description="Read characters from a file or a paste, and preview them")
    @handler(file="Text, CSV, xlsx, ods or JSON. Leave it out to paste")
    async def import_characters(
        self, interaction: Interaction, file: discord.Attachment | None = None, rules: Text = None
    ) -> None:
        """`/character import`: preview the characters in a file, with a button that saves them.

        With no file it opens a form to paste into, which is refused if neither `rules` nor an open encounter gives the
        ruleset.
        """
        key: str | None
        if rules:
            key = (await off_loop(registry.find_ruleset, rules)).key
        else:
            key = await self._rules_here(interaction)
        if file:
            await self._preview(interaction, await attached_tabs(interaction, file), key)
        elif key:
            await show_form(interaction, paste_box(key))
        else:  # Before the box opens, or the paste would be lost.
            raise Refusal(f"No encounter is open here, so give the option rules: {listed(registry.KEYS, 'or')}.")

    async def import_posted(self, interaction: Interaction, message: discord.Message) -> None:
        """Answer the message command Import stat block with a preview of the characters in that message.

        It reads the first file that is no picture, or else the text and embeds, by the ruleset of any open encounter. A
        forwarded message is read for the one that it shows. Refuses a message with nothing to read.
        """

        async def work() -> None:
            posted = next(iter(message.message_snapshots), message)  # A forwarded message holds the one it shows.
            text = "\n".join([posted.content, *map(_embed_text, posted.embeds)])
            files = [each for each in posted.attachments if not (each.content_type or "").startswith("image/")]
            if not (files or text.strip()):
                raise Refusal("That message has no text and no file to read, and I cannot read a picture.")
            tabs = await attached_tabs(interaction, files[0]) if files else {"": text}
            await self._preview(interaction, tabs, await self._rules_here(interaction))

        await answering(interaction, work)

    @character.command(description="Save a combatant of yours from this encounter, wounds and all")
    @handler(name=from_encounter("A combatant that you control", suggest.actors))
    async def save(self, interaction: Interaction, name: str) -> None:
        """`/character save`: save a combatant that the caller controls, as they are now, among the caller's characters.

        A saved namesake is replaced, and handed back as a file.
        """
        caller = caller_of(interaction)
        scene = (await load_encounter(interaction)).scene
        viewer = scene.viewer(caller.user)
        characters = self.bot.store.characters
        who = find_piece(scene, viewer, name)
        if not isinstance(who, Combatant) or not scene.controls(viewer, who):
            raise Refusal(f"You can save only a combatant that you control, and {who.name} is not one.")
        earlier = await characters.get(caller.guild_id, caller.user, scene.rules.key, who.name)
        await characters.save(caller.guild_id, caller.user, [taken_from(scene, who)])
        message = Message(f"Saved {bold(escaped(who.name))}, as they are now. /join offers them from here on.")
        if earlier:
            message.content += "\n-# The sheet that this replaces is attached; /character import brings it back."
            message.files = [File("replaced.json", write_file([earlier]))]
        await reply_to(interaction).private(message)

    @character.command(name="list", description="List your saved characters")
    @handler()
    async def list_characters(self, interaction: Interaction) -> None:
        """`/character list`: show the caller the first page of their saved characters."""
        await self._list(interaction, None)

    @character.command(description="Show a saved character")
    @handler(name=_SAVED)
    async def show(self, interaction: Interaction, name: str) -> None:
        """`/character show`: show the caller the sheet of one of their saved characters."""
        found = await find_saved(interaction, name)
        await reply_to(interaction).private(character_card(found, await self._catalogue(interaction, found.rules)))

    @character.command(description="Download your saved characters, in a file that import reads")
    @handler()
    async def export(self, interaction: Interaction) -> None:
        """`/character export`: send the caller all their saved characters, in one file or several. Refuses if none."""
        caller = caller_of(interaction)
        if not (characters := await self.bot.store.characters.all(caller.guild_id, caller.user)):
            raise Refusal("You have no saved characters here to export. Add some with /character import.")
        expect_long_work()
        parts = await off_loop(lambda: list(write_files(characters)))
        for number, data in enumerate(parts, 1):
            which = ""
            name = PENDING
            if len(parts) > 1:
                which = f", part {number} of {len(parts)}"
                name = f"characters-{number}.json"
            text = f"Your characters{which}. /character import reads this file, in any server."
            await reply_to(interaction).private(Message(text, files=[File(name, data)]))

    @character.command(description="Delete a saved character")
    @handler(name=_SAVED)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """`/character delete`: delete one of the caller's saved characters, and hand it back as a file.

        Where files cannot be attached, its sheet is shown first.
        """
        caller = caller_of(interaction)
        found = await find_saved(interaction, name)
        if not interaction.app_permissions.attach_files:  # No file can bring it back, so its sheet is shown first.
            await reply_to(interaction).private(character_card(found, await self._catalogue(interaction, found.rules)))
        await self.bot.store.characters.delete(caller.guild_id, caller.user, found.rules, found.name)
        text = f"Deleted {bold(escaped(found.name))}.\n-# To take that back, give this file to /character import."
        await reply_to(interaction).private(Message(text, files=[File("deleted.json", write_file([found]))]))

    async def _rules_here(self, interaction: Interaction) -> str | None:
        """The key of the ruleset of this channel's encounter, or None if none is open. Refuses outside a server."""
        row = await self.bot.store.encounters.open_in(caller_of(interaction).channel_id)
        return row.rules if row else None

    async def _catalogue(self, interaction: Interaction, key: str) -> Any:
        """Return this server's catalogue for the ruleset with this key. Refuses outside a server."""
        rules = await off_loop(registry.ruleset, key)
        return await self.bot.engine.catalogues.of(caller_of(interaction).guild_id, rules)

    async def _pasted(self, interaction: Interaction, press: Press) -> None:
        """Preview the import of the form's pasted text or uploaded file. Refuses both together, or neither."""
        text = modal_texts(interaction).get("text", "")
        file = form_file(interaction)
        if bool(text.strip()) == bool(file):
            raise Refusal("Paste the characters or upload a file: one of the two.")
        tabs = await attached_tabs(interaction, file) if file else {"": text}
        rules = await off_loop(registry.find_ruleset, press.detail)
        await self._preview(interaction, tabs, rules.key)

    async def _preview(self, interaction: Interaction, tabs: Tabs, key: str | None) -> None:
        """Read characters from the text of `tabs`, and show them privately with a button that saves them.

        Scores that are given as dice are rolled now, and nothing is stored. `key` names the ruleset. With None, the
        text must be a published stat block or an export that names its own. Refuses text that cannot be read, and
        outside a server.
        """
        await _load_readers()
        from rules.files.characters.reading import read_tabs, ruleset_for

        expect_long_work(sum(map(len, tabs.values())) > _LONG_FILE)
        key = key or await off_loop(ruleset_for, next(iter(tabs.values())))
        caller = caller_of(interaction)
        rules = await off_loop(registry.ruleset, key) if key else None
        catalogue = await self._catalogue(interaction, key) if key else None
        dice = Dice(self.bot.engine.rng)
        batch = await off_loop(read_tabs, tabs, rules, catalogue, lambda score: dice.roll(score).total)
        keys = dict.fromkeys(each.character.rules for each in batch.sheets)
        catalogues = {each: await self._catalogue(interaction, each) for each in keys}
        index = await self.bot.store.characters.index(caller.guild_id, caller.user)
        saved = {(ruleset, fold(name)) for ruleset, name in index}
        await reply_to(interaction).private(await off_loop(preview, batch, catalogues, saved))

    async def _confirm(self, interaction: Interaction, press: Press) -> None:
        """Answer Save: store the characters in the file attached to the preview, and say so in the preview's place.

        They replace the caller's saved namesakes. Refuses if that file is missing, or the server would have too many.
        """
        await _load_readers()
        from rules.files.characters.reading import read_characters

        caller = caller_of(interaction)
        files = interaction.message.attachments if interaction.message else []
        if not (file := next((each for each in files if each.filename == PENDING), None)):
            raise Refusal("That preview has lost its file. I need the permission Attach Files here; then import again.")
        data = await read_attachment(file, PENDING_BYTES)
        expect_long_work(len(data) > _LONG_FILE)
        batch = await off_loop(lambda: read_characters(decode(data), None, None))
        await self.bot.store.characters.save(caller.guild_id, caller.user, [each.character for each in batch.sheets])
        names = escaped(listed([each.character.name for each in batch.sheets], most=8))
        advice = "-# /join and /encounter add now offer what you saved. Nobody else sees it."
        await reply_to(interaction).update(Message(f"Saved {names}.\n{advice}"))

    async def _cancel(self, interaction: Interaction, press: Press) -> None:
        """Replace an import's preview with word that nothing was saved."""
        await reply_to(interaction).update(Message("Cancelled. Nothing was saved."))

    async def _list(self, interaction: Interaction, press: Press | None) -> None:
        """Show the caller their saved characters privately or, given a press, turn that list to its page.

        Refuses outside a server.
        """
        caller = caller_of(interaction)
        reply = reply_to(interaction)
        index = await self.bot.store.characters.index(caller.guild_id, caller.user)
        page = await off_loop(library_page, index, press.number if press else 0)
        if press:
            await reply.update(page)
        else:
            await reply.private(page)


def _embed_text(embed: discord.Embed) -> str:
    """Turn an embed into lines of text, since another bot may have posted a stat block as one."""
    fields = (f"{field.name}\n{field.value}" for field in embed.fields)
    return "\n".join(filter(None, [embed.title or embed.author.name, embed.description, *fields]))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(CharacterCommands(bot))
