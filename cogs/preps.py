"""`/prep`: a referee's private library of prepared fights."""

from discord import app_commands

from bot.client import Snapfire
from cogs.draw.message import Press, page_of
from cogs.draw.text import CONTENT, bold, escaped, pages
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import CommandOption, asking, completing
from cogs.interaction.pictures import show_whole_map
from cogs.interaction.playing import announce, caller_of, load_encounter
from cogs.interaction.preps import hand_back, save_prep
from cogs.interaction.reply import Interaction, reply_to
from rules.files.encounters.preps import LoadPrep, Prep
from rules.text.names import pick
from rules.text.refusal import Refusal
from rules.views.suggest import Suggestion, narrowed

_NONE_YET = "You have no preps in this server. Set a fight up in any encounter, and keep it with /prep save."


async def _index(interaction: Interaction) -> dict[str, tuple[str, str]]:
    """Fetch the caller's preps on this server: the ruleset and summary of each, by name. Refuses outside a server."""
    caller = caller_of(interaction)
    return await interaction.client.store.preps.index(caller.guild_id, caller.user)


async def _names(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the caller's preps, each with its ruleset and summary."""
    index = await _index(interaction)
    return narrowed(typed, {name: f"{rules}: {summary}" for name, (rules, summary) in index.items()})


async def _loadable(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the caller's preps for the ruleset of this channel's encounter, or nothing if none is open."""
    question = await asking(interaction, typed)
    index = await _index(interaction)
    key = question.scene.rules.key if question else None
    return narrowed(typed, {name: summary for name, (rules, summary) in index.items() if rules == key})


async def _find(interaction: Interaction, typed: str) -> Prep:
    """Fetch the caller's prep that the typed name picks out. Refuses if it picks none, or several."""
    caller = caller_of(interaction)
    if not (index := await _index(interaction)):
        raise Refusal(_NONE_YET)
    name = pick(typed, index, "prep of yours")
    if not (prep := await interaction.client.store.preps.get(caller.guild_id, caller.user, name)):
        raise Refusal("That prep has just been deleted. /prep list shows the others.")
    return prep


class PrepCommands(Cog):
    prep = app_commands.Group(name="prep", description="Your prepared fights")

    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the prep list's page buttons."""
        return {"prep-page": self._show}

    @prep.command(description="Referee: keep this map and your own combatants and vehicles, to load later")
    @handler(name="What to call it. It replaces your prep of that name")
    async def save(self, interaction: Interaction, name: str) -> None:
        """`/prep save`: keep the encounter's map and the referee's pieces in their library, replacing any namesake."""
        await save_prep(interaction, (await load_encounter(interaction)).scene, name)

    @prep.command(description="Referee: add a prepared fight to this encounter. The party and the clock stay")
    @handler(
        name=CommandOption("Which", completing(_loadable)), hidden="Hide them all, until they act or /encounter reveal"
    )
    async def load(self, interaction: Interaction, name: str, hidden: bool = False) -> None:
        """`/prep load`: add one of the caller's preps to the encounter and announce it, and then send them any map."""
        caller = caller_of(interaction)
        prep = await _find(interaction, name)
        done = await self.bot.engine.run(caller, LoadPrep(prep=prep, hidden=hidden))
        await announce(interaction, done)
        if done.scene.encounter.map:
            await show_whole_map(interaction, done.scene)

    @prep.command(name="list", description="Show your prepared fights")
    @handler()
    async def list_preps(self, interaction: Interaction) -> None:
        """`/prep list`: show the caller the first page of their preps."""
        await self._show(interaction, None)

    @prep.command(description="Delete a prepared fight")
    @handler(name=CommandOption("Which", completing(_names)))
    async def delete(self, interaction: Interaction, name: str) -> None:
        """`/prep delete`: delete one of the caller's preps, and hand it back as a file."""
        caller = caller_of(interaction)
        prep = await _find(interaction, name)
        await self.bot.store.preps.delete(caller.guild_id, caller.user, prep.name)
        await hand_back(interaction, f"Deleted {bold(escaped(prep.name))}: {escaped(prep.summary)}.", prep)

    async def _show(self, interaction: Interaction, press: Press | None) -> None:
        """Show the caller their preps privately or, given a press, turn that list to its page."""
        index = await _index(interaction)
        reply = reply_to(interaction)
        rows = [f"{bold(escaped(name))} ({rules}): {escaped(summary)}" for name, (rules, summary) in index.items()]
        listing = page_of(press or Press("prep-page"), "", pages(rows or [_NONE_YET], CONTENT - 30))
        if press:
            await reply.update(listing)
        else:
            await reply.private(listing)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(PrepCommands(bot))
