"""`/adventure`: a run of fights with the bot as referee."""

from typing import cast, get_args

from discord import ButtonStyle, app_commands

from bot.client import Snapfire
from bot.threads import off_loop
from cogs.draw.message import Message, Press
from cogs.interaction import opening
from cogs.interaction.building import USUAL_DIFFICULTY, build_for
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import RULES, Text
from cogs.interaction.playing import announce, caller_of, load_encounter, play
from cogs.interaction.reply import Interaction, reply_to
from rules.building.builder import Wish
from rules.building.difficulty import adventure_band
from rules.engine.adventure import Difficulty
from rules.games.registry import find_ruleset
from rules.requests.adventure import NextFight, Retreat, check_next_fight, check_retreat, new_adventure
from rules.requests.roster import Join
from rules.sheets.recipes import RANDOM
from rules.text.refusal import NO_LONGER_DRAWN, Refusal


class Adventures(Cog):
    adventure = app_commands.Group(name="adventure", description="A run of fights, with the bot as referee")

    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for an adventure's buttons."""
        return {"adventure": self._pressed}

    @adventure.command(description="Start an adventure here, for one player or several. I am its referee")
    @handler(
        rules=RULES._replace(description="The ruleset. Default: generic"),
        difficulty="How hard the first fight is. Each later one is harder. Default: fair",
    )
    async def start(
        self, interaction: Interaction, rules: Text = None, difficulty: Difficulty = USUAL_DIFFICULTY
    ) -> None:
        """`/adventure start`: open an encounter here that the bot referees, and post its tracker."""
        await self._start(interaction, rules, difficulty)

    @adventure.command(name="next", description="Go on to the adventure's next fight")
    @handler()
    async def next_fight(self, interaction: Interaction) -> None:
        """`/adventure next`: build the adventure's next fight, start it and announce it."""
        await self._next_fight(interaction, None)

    @adventure.command(description="End the adventure for everybody, and hear its account")
    @handler()
    async def retreat(self, interaction: Interaction) -> None:
        """`/adventure retreat`: ask the caller, with a button, to confirm that the adventure should end."""
        await self._ask_to_retreat(interaction, None)

    async def _pressed(self, interaction: Interaction, press: Press) -> None:
        """Answer one of an adventure's buttons: a random character, the next fight, a retreat or a new adventure.

        The first press of Retreat only asks for confirmation. Refuses any other button, as no longer in use.
        """
        match press.detail.split(":"):
            case ["random"]:
                await play(interaction, Join(sheet=RANDOM), press)
            case ["next"]:
                await self._next_fight(interaction, press)
            case ["retreat"]:
                await self._ask_to_retreat(interaction, press)
            case ["retreat", "sure"]:
                done = await self.bot.engine.run(caller_of(interaction, press), Retreat())
                await announce(interaction, done, from_menu=True)
            case ["start", rules, difficulty] if difficulty in get_args(Difficulty):
                await self._start(interaction, rules, cast("Difficulty", difficulty))
            case _:
                raise Refusal(NO_LONGER_DRAWN)

    async def _start(self, interaction: Interaction, rules: str | None, difficulty: Difficulty) -> None:
        """Open a new adventure in this channel, with the channel's record to beat, and announce it with a tracker.

        Refuses an unknown ruleset, or if an encounter is open here already.
        """
        engine = self.bot.engine
        caller = caller_of(interaction)
        ruleset = await off_loop(find_ruleset, rules)
        catalogue = await engine.catalogues.of(caller.guild_id, ruleset)
        record = await self.bot.store.records.best(caller.channel_id, difficulty)
        scene, report = new_adventure(ruleset, catalogue, difficulty, record)
        await opening.announce_with_tracker(interaction, await engine.open(caller, scene, report))

    async def _next_fight(self, interaction: Interaction, press: Press | None) -> None:
        """Build the adventure's next fight, start it and announce it. Refuses if the caller may not start one now.

        The caller sees a notice meanwhile. No lock is held while the fight is built, so starting it is refused if
        somebody else has started one since.
        """
        row, scene = await load_encounter(interaction, press)
        adventure = check_next_fight(scene, interaction.user.id)
        wish = Wish(adventure_band(adventure.difficulty, adventure.fights, adventure.last_chance), face_to_face=True)
        built = await build_for(interaction, scene, wish, Message(f"🔮 Making fight {adventure.fights + 1} ready…"))
        request = NextFight(fight=built.fight, chance=built.wins.value, after=adventure.fights)
        done = await self.bot.engine.run(caller_of(interaction)._replace(encounter_id=row.id), request)
        await announce(interaction, done, from_menu=True)

    async def _ask_to_retreat(self, interaction: Interaction, press: Press | None) -> None:
        """Send the player a private button that confirms a retreat. Refuses one who may not retreat now.

        A retreat cannot be undone, and ends the game for the others too.
        """
        row, scene = await load_encounter(interaction, press)
        check_retreat(scene, interaction.user.id)
        sure = Press("adventure", row.id, detail="retreat:sure").button("End the adventure", ButtonStyle.danger)
        await reply_to(interaction).private(Message("Retreating ends the adventure, for everybody.", [[sure]]))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Adventures(bot))
