"""What a combatant does: each command is one of the ruleset's actions."""

from discord import app_commands

from bot.client import Snapfire
from cogs.interaction.elsewhere import CHECK_FIELDS, check_alone, has_encounter
from cogs.interaction.handlers import Cog, handler
from cogs.interaction.options import Number, Text, from_encounter
from cogs.interaction.playing import play
from cogs.interaction.reply import Interaction
from rules.requests.acting import Act
from rules.requests.ranges import SetRange
from rules.requests.secrets import Secret
from rules.views import suggest


class Acting(Cog):
    """The commands by which a combatant acts. Each makes a request, which is run and announced."""

    @app_commands.command(description="Attack, from the roll to the wound")
    @handler()
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: Text = None,
        range: Text = None,
        situation: Text = None,
        dm: Text = None,
        who: Text = None,
        rolled: Text = None,
        say: Text = None,
    ) -> None:
        """`/attack`: attack the typed targets, and announce the result."""
        request = Act(
            command="attack",
            target=target,
            weapon=weapon,
            range=range,
            situation=situation,
            dm=dm or 0,
            who=who,
            rolled=rolled,
            say=say,
        )
        await play(interaction, request)

    @app_commands.command(description="Dodge: a stance, or the answer to a waiting attack")
    @handler()
    async def dodge(
        self, interaction: Interaction, situation: Text = None, who: Text = None, rolled: Text = None
    ) -> None:
        """`/dodge`: take the ruleset's dodging stance, or dodge a waiting attack, and announce it."""
        await play(interaction, Act(command="dodge", situation=situation, who=who, rolled=rolled))

    @app_commands.command(description="Parry: a stance, or the answer to a waiting attack")
    @handler()
    async def parry(
        self, interaction: Interaction, situation: Text = None, who: Text = None, rolled: Text = None
    ) -> None:
        """`/parry`: take the ruleset's parrying stance, or parry a waiting attack, and announce it."""
        await play(interaction, Act(command="parry", situation=situation, who=who, rolled=rolled))

    @app_commands.command(description="Take aim")
    @handler(target=from_encounter("Whom you aim at", suggest.targets))
    async def aim(self, interaction: Interaction, target: Text = None, who: Text = None) -> None:
        """`/aim`: have a combatant take aim, at the target if one is given, and announce it."""
        await play(interaction, Act(command="aim", target=target, who=who))

    @app_commands.command(description="Reload a weapon")
    @handler()
    async def reload(
        self, interaction: Interaction, weapon: Text = None, who: Text = None, rolled: Text = None
    ) -> None:
        """`/reload`: have a combatant reload the named weapon, or else their usual one, and announce it."""
        await play(interaction, Act(command="reload", weapon=weapon, who=who, rolled=rolled))

    @app_commands.command(description="Put your turn off until later")
    @handler(to="The lower initiative to act on")
    async def delay(self, interaction: Interaction, to: Number | None = None, who: Text = None) -> None:
        """`/delay`: put a combatant's turn off, to the initiative `to` if that is given, and announce it."""
        await play(interaction, Act(command="delay", to=to, who=who))

    @app_commands.command(description="Roll a skill or ability from your sheet")
    @handler(
        **CHECK_FIELDS,
        against=from_encounter("An opponent for a contest, and any skill of their own: Guard Recon", suggest.opponents),
        aid=from_encounter("An ally whom this check helps: their next check gets the modifier", suggest.anybody),
    )
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        situation: Text = None,
        dm: Text = None,
        against: Text = None,
        who: Text = None,
        rolled: Text = None,
        secret: Secret | None = None,
        say: Text = None,
        aid: Text = None,
    ) -> None:
        """`/check`: roll a skill or ability, alone, in a contest or in aid of an ally, and announce it.

        In a channel with no encounter it rolls for one of the caller's characters, and stores nothing.
        """
        request = Act(
            command="check",
            skill=skill,
            situation=situation,
            dm=dm or 0,
            against=against,
            aid=aid,
            who=who,
            rolled=rolled,
            secret=secret,
            say=say,
        )
        if await has_encounter(interaction):
            await play(interaction, request)
        else:
            await check_alone(interaction, request)

    @app_commands.command(name="range", description="Set how far apart two combatants are, or as referee, everybody")
    @handler(
        distance=from_encounter("Metres or a band's name", suggest.ranges),
        target=from_encounter("The other end. A referee leaves it out to set every range", suggest.targets),
    )
    async def set_range(self, interaction: Interaction, distance: str, who: Text = None, target: Text = None) -> None:
        """`/range`: set the distance from `who`, or the caller's combatant, to `target`, and announce it.

        A referee who names neither sets every range. Anybody else must name a target.
        """
        await play(interaction, SetRange(distance=distance, who=who, target=target))

    @app_commands.command(description="Any other action that the ruleset lists")
    @handler(action=from_encounter("What to do", suggest.actions))
    async def act(
        self,
        interaction: Interaction,
        action: str,
        target: Text = None,
        weapon: Text = None,
        range: Text = None,
        situation: Text = None,
        dm: Text = None,
        who: Text = None,
        rolled: Text = None,
        say: Text = None,
    ) -> None:
        """`/act`: take the named action of the ruleset's or of the actor's sheet, and announce it."""
        request = Act(
            command="act",
            action=action,
            target=target,
            weapon=weapon,
            range=range,
            situation=situation,
            dm=dm or 0,
            who=who,
            rolled=rolled,
            say=say,
        )
        await play(interaction, request)

    @app_commands.command(description="Treat somebody")
    @handler(
        target=from_encounter("The patient", suggest.targets),
        treatment=from_encounter("Default: first aid", suggest.actions),
    )
    async def heal(
        self,
        interaction: Interaction,
        target: str,
        treatment: Text = None,
        situation: Text = None,
        dm: Text = None,
        who: Text = None,
        rolled: Text = None,
        say: Text = None,
    ) -> None:
        """`/heal`: give the target the named treatment, or else the ruleset's first, and announce it."""
        request = Act(
            command="heal",
            action=treatment,
            target=target,
            situation=situation,
            dm=dm or 0,
            who=who,
            rolled=rolled,
            say=say,
        )
        await play(interaction, request)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Acting(bot))
