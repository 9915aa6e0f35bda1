"""Setting an encounter up, and who is in it."""

import re

import discord
from discord import app_commands

from bot import reopening
from bot.client import Snapfire
from bot.threads import expect_long_work, off_loop
from cogs.draw.message import Press
from cogs.draw.recap import Recap
from cogs.interaction import bringing, building, opening, transfer
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import RULES, ChannelId, CommandOption, Text, completing, from_encounter
from cogs.interaction.playing import caller_of, load_encounter, play, saved_character
from cogs.interaction.reply import Interaction, reply_to
from rules.engine.adventure import Difficulty
from rules.requests.editing import Edit
from rules.requests.revealing import Reveal
from rules.requests.roster import Add, Join, Remove
from rules.requests.settings import SetOption, SetReferee
from rules.views import suggest

_PIECES = from_encounter("Combatants or vehicles: a name, several with commas, Pirate 1-4", suggest.own_pieces)
_CONTROLLER = re.compile(r"controller[ :=]*<@!?([0-9]{1,19})>", re.IGNORECASE)


async def _closed(interaction: Interaction, typed: str) -> list[suggest.Suggestion]:
    """Suggest the closed encounters that the caller may reopen, each with when it closed."""
    offered = await reopening.reopenable(interaction.client.engine, caller_of(interaction))
    return await off_loop(suggest.narrowed, typed, {name: when for name, (_, when) in offered.items()})


class EncounterCommands(Cog):
    encounter = app_commands.Group(name="encounter", description="This channel's encounter")

    def presses(self) -> dict[str, PressHandler]:
        """Name the handlers for the buttons that build a fight, show the log and bring the party."""
        return {"build": building.pressed, "log": self._show_log, "bring": self._bring_pressed}

    @encounter.command(name="open", description="Open an encounter here, with you as its referee")
    @handler(
        rules=RULES._replace(description="The ruleset. Default: generic, for any game; in a thread, its channel's"),
        name="What to call it",
        range="The usual range, in metres or by a band's name",
    )
    async def open_encounter(
        self, interaction: Interaction, rules: Text = None, name: Text = None, range: Text = None
    ) -> None:
        """`/encounter open`: open an encounter here with the caller as its referee, and post its tracker."""
        await opening.open_encounter(interaction, rules, name, range)

    @app_commands.command(description="Bring your character into the encounter")
    @handler()
    async def join(self, interaction: Interaction, sheet: str, at: Text = None, rolled: Text = None) -> None:
        """`/join`: add the caller's character to the encounter. `sheet` is a stat line, a name or `random`."""
        saved = await saved_character(interaction, sheet)
        await play(interaction, Join(sheet=sheet, saved=saved, at=at, rolled=rolled))

    @encounter.command(description="Referee: add combatants")
    @handler(player="The player who controls them. Default: the referee")
    async def add(
        self,
        interaction: Interaction,
        sheet: str,
        count: int = 1,
        side: Text = None,
        player: discord.User | None = None,
        hidden: bool = False,
        at: Text = None,
        rolled: Text = None,
    ) -> None:
        """`/encounter add`: add `count` combatants, from a stat line or a saved, stock or random character."""
        request = Add(sheet=sheet, count=count, side=side, player=player.id if player else None, hidden=hidden)
        request.saved = await saved_character(interaction, sheet)
        request.at = at
        request.rolled = rolled
        await play(interaction, request)

    @encounter.command(description="Referee: make a fight as hard as you ask, with foes and a map, to look over first")
    @handler(
        difficulty="The party wins: easy over 95%, fair 80 to 95%, hard 60 to 80%, deadly 35 to 60%. Default: fair",
        foes=CommandOption(
            "A kind, such as pirates; stock or saved names; or a stat line", completing(building.suggest_foes)
        ),
        count="How many foes. Default: as many as suit the difficulty",
        place=CommandOption("A kind of map; here, for the present map; or none", completing(building.suggest_places)),
    )
    async def build(
        self,
        interaction: Interaction,
        difficulty: Difficulty = building.USUAL_DIFFICULTY,
        foes: Text = None,
        count: int | None = None,
        place: Text = None,
    ) -> None:
        """`/encounter build`: make a fight of the difficulty, and show the referee its preview.

        Nothing is added yet.
        """
        await building.show_preview(interaction, building.Asked(difficulty, foes, count, place))

    @encounter.command(description="Remove combatants or vehicles")
    @handler(name=_PIECES)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """`/encounter remove`: take the combatants or vehicles in a typed list out of the encounter.

        A player may remove only their own.
        """
        await play(interaction, Remove(name=name))

    @encounter.command(description="Referee: override any figure, or a name, side or controller")
    @handler(
        name=_PIECES,
        change="Medic-2, END 3/7, -Cloth, name Vik, side party, controller @Ann, hidden, revealed",
    )
    async def edit(self, interaction: Interaction, name: str, change: str) -> None:
        """`/encounter edit`: apply a typed change to the pieces in a typed list.

        `controller @Ann` in the change gives them to the user who is mentioned.
        """
        mention = _CONTROLLER.search(change)
        player = int(mention[1]) if mention else None
        await play(interaction, Edit(name=name, change=_CONTROLLER.sub("", change), player=player))

    @encounter.command(description="Referee: announce the hidden. In a fight they join the order")
    @handler(name=from_encounter("A name, several with commas, Pirate 1-4, or a side", suggest.hidden_pieces))
    async def reveal(self, interaction: Interaction, name: str) -> None:
        """`/encounter reveal`: bring the hidden pieces in a typed list into the open, and announce them.

        Their vehicles are revealed too, and in a fight they take their places in the order.
        """
        await play(interaction, Reveal(name=name))

    @encounter.command(description="Referee: change a setting or house ruling")
    @handler(
        name=from_encounter("The option", suggest.option_names),
        value=from_encounter("Its new value", suggest.option_values),
    )
    async def option(self, interaction: Interaction, name: str, value: str) -> None:
        """`/encounter option`: set one of the encounter's options, and announce it."""
        await play(interaction, SetOption(name=name, value=value))

    @encounter.command(description="Add or remove a referee. With Manage Server, name yourself to take over")
    @handler(member="Who", remove="Remove them instead")
    async def referee(self, interaction: Interaction, member: discord.User, remove: bool = False) -> None:
        """`/encounter referee`: make the member a referee of the encounter or, with `remove`, no longer one."""
        manager = caller_of(interaction).manager
        request = SetReferee(member=member.id, member_name=member.display_name, remove=remove, manager=manager)
        await play(interaction, request)

    @encounter.command(description="Post the tracker again")
    @handler()
    async def tracker(self, interaction: Interaction) -> None:
        """`/encounter tracker`: post and pin a new tracker in place of the old."""
        await opening.repost_tracker(interaction)

    @encounter.command(description="What happened since you last acted, with the log as a file")
    @handler()
    async def log(self, interaction: Interaction) -> None:
        """`/encounter log`: send the caller a private recap of what they have missed, with the log as a file."""
        await self._show_log(interaction, None)

    async def _show_log(self, interaction: Interaction, press: Press | None) -> None:
        """Send the caller a page of the log privately, as a recap: the newest, or the one that a press asks for."""
        async with self.bot.engine.turn_for(interaction.user.id):
            row, scene = await load_encounter(interaction, press)
            recap = Recap(scene, interaction.user.id, is_first_page=press is None)
            expect_long_work()
            async for entries in self.bot.store.log.pages(row.id, before=press.number if press else None):
                await off_loop(recap.add, entries)
                if recap.earlier:
                    break
        await reply_to(interaction).private(await off_loop(recap.message, row.id))

    @encounter.command(description="Referee: close the encounter. It can be reopened for 30 days")
    @handler()
    async def close(self, interaction: Interaction) -> None:
        """`/encounter close`: close the encounter and unpin its tracker.

        Those who were brought to it from other channels go back to them.
        """
        await opening.close(interaction)

    @encounter.command(description="Referee: bring back an encounter that was closed here")
    @handler(
        name=CommandOption(
            "Which. Default: the last that was closed, of those that you may reopen", completing(_closed)
        )
    )
    async def reopen(self, interaction: Interaction, name: Text = None) -> None:
        """`/encounter reopen`: reopen the named closed encounter, or else the latest, and post its tracker."""
        done = await reopening.reopen(self.bot.engine, caller_of(interaction), name)
        await opening.announce_with_tracker(interaction, done)

    @encounter.command(description="The encounter as a file, as far as you may see it")
    @handler()
    async def export(self, interaction: Interaction) -> None:
        """`/encounter export`: send the caller the encounter as a file, with only what they may see."""
        await transfer.send_export(interaction)

    @encounter.command(name="import", description="Open an exported encounter here, with you as its referee")
    @handler(file="A file from /encounter export")
    async def import_encounter(self, interaction: Interaction, file: discord.Attachment) -> None:
        """`/encounter import`: open the encounter in an exported file here, with the caller as its referee."""
        await transfer.open_export(interaction, file)

    @encounter.command(description="Referee: move the party here from another channel, wounds and all")
    @handler(
        channel="Where they are. Default: this thread's channel, or wherever they have gone from here",
        who="Only these: a name, or several with commas",
        copy="Make copies, and leave the originals where they are",
    )
    async def bring(
        self, interaction: Interaction, channel: ChannelId | None = None, who: Text = None, copy: bool = False
    ) -> None:
        """`/encounter bring`: move or copy a party, or those named in `who`, here from another channel's encounter."""
        await bringing.bring_party(interaction, channel, who, copy=copy)

    async def _bring_pressed(self, interaction: Interaction, press: Press) -> None:
        """Answer the button that brings the party into this encounter. Refuses anybody but a referee."""
        await bringing.bring_party(interaction, press=press)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(EncounterCommands(bot))
