"""Running the fight: initiative, turns, time, damage, effects and undo."""

from discord import app_commands

from bot import history
from bot.client import Snapfire
from cogs.interaction.handlers import Cog, handler
from cogs.interaction.options import Number, Text, from_encounter
from cogs.interaction.playing import announce, caller_of, play
from cogs.interaction.reply import Interaction
from rules.requests.auto import Auto
from rules.requests.effects import AddEffect, RemoveEffect
from rules.requests.flow import EndFight, Next, RollInitiative, SetInitiative
from rules.requests.pools import ChangePool
from rules.requests.world import Damage, PassTime
from rules.views import suggest

_BEARER = from_encounter("Who has it, or everyone for the whole scene", suggest.bearers)


class FightCommands(Cog):
    initiative = app_commands.Group(name="initiative", description="The turn order")
    effect = app_commands.Group(name="effect", description="Lasting situations and modifiers")

    @initiative.command(name="roll", description="Referee: start the fight, or roll its order afresh")
    @handler(surprised=from_encounter("The sides or combatants who are surprised", suggest.combatants))
    async def roll_initiative(self, interaction: Interaction, surprised: Text = None, rolled: Text = None) -> None:
        """`/initiative roll`: start the fight, or roll its order afresh.

        `surprised` is a typed list of sides or names.
        """
        await play(interaction, RollInitiative(surprised=surprised, rolled=rolled))

    @initiative.command(name="set", description="Give an initiative, before the roll or in the fight")
    @handler(name=from_encounter("A side or combatants. Default: yours", suggest.combatants), value="The initiative")
    async def set_initiative(self, interaction: Interaction, value: Number, name: Text = None) -> None:
        """`/initiative set`: give this initiative to a side or to named combatants, by default the caller's."""
        await play(interaction, SetInitiative(name=name, value=value))

    @initiative.command(name="end", description="Referee: end the fight. Everybody stays, wounds and all")
    @handler()
    async def end_fight(self, interaction: Interaction) -> None:
        """`/initiative end`: end the fight. Everybody stays in the encounter."""
        await play(interaction, EndFight())

    @app_commands.command(name="next", description="End the turn")
    @handler()
    async def next_turn(self, interaction: Interaction, rolled: Text = None) -> None:
        """`/next`: end the turn, and ping whoever is to act next.

        In a turn that several players share, a player only marks their own combatants done, until all have finished.
        """
        await play(interaction, Next(rolled=rolled))

    @app_commands.command(description="The bot plays this turn for you, and ends it")
    @handler(who=from_encounter("Whom it plays. Default: yours whose turn it is", suggest.combatants))
    async def auto(self, interaction: Interaction, who: Text = None, rolled: Text = None) -> None:
        """`/auto`: have the bot play the turn of those in `who`, by default the caller's own.

        The turn ends if nobody else has yet to act in it. If hits wait for those combatants, the bot only gives their
        default defence.
        """
        await play(interaction, Auto(who=who, rolled=rolled))

    @app_commands.command(description="Take back the newest action")
    @handler(steps="How many actions, up to 50")
    async def undo(self, interaction: Interaction, steps: int = 1) -> None:
        """`/undo`: take back so many of the newest actions, and announce it."""
        await announce(interaction, await history.undo(self.bot.engine, caller_of(interaction), steps))

    @app_commands.command(description="Bring back what was undone")
    @handler()
    async def redo(self, interaction: Interaction) -> None:
        """`/redo`: repeat the action that was undone last, and announce it."""
        await announce(interaction, await history.redo(self.bot.engine, caller_of(interaction)))

    @app_commands.command(description="Harm from outside an attack. A referee deals it; in some rules, players too")
    @handler(amount="A number or dice: 7, 2d6+1")
    async def damage(
        self, interaction: Interaction, target: str, amount: str, situation: Text = None, rolled: Text = None
    ) -> None:
        """`/damage`: deal a number or dice of damage to the targets, from outside an attack."""
        await play(interaction, Damage(target=target, amount=amount, situation=situation, rolled=rolled))

    @app_commands.command(description="Change hit points or a counter, in generic, 5e, osr and percentile")
    @handler(
        change="-7, +2d4, =12, or a counter: Slots -1", who=from_encounter("Whose, if not your own", suggest.actors)
    )
    async def hp(self, interaction: Interaction, change: str, who: Text = None) -> None:
        """`/hp`: add to, take from or set the hit points or a counter of those in `who`, by default the caller's."""
        await play(interaction, ChangePool(change=change, who=who))

    @app_commands.command(description="Referee: move the game clock, for waking, bleeding and healing")
    @handler(
        time=from_encounter("How long: 10 min, 2 days, or in some games long rest", suggest.times),
        situation=from_encounter("How the time is spent, in words that the ruleset has for it", suggest.situations),
        who=from_encounter("Those whom the situation or the care applies to. Default: all", suggest.combatants),
        care=from_encounter("Who nurses the hurt of their side, each day", suggest.combatants),
    )
    async def rest(
        self,
        interaction: Interaction,
        time: str,
        situation: Text = None,
        who: Text = None,
        rolled: Text = None,
        care: Text = None,
    ) -> None:
        """`/rest`: move the game clock on by the typed time, with the healing, bleeding and travel that this brings.

        `care` names those who nurse the hurt, and `who` those whom that or the situation applies to. It is for a
        referee, or in an adventure for a player between fights.
        """
        await play(interaction, PassTime(time=time, situation=situation, who=who, care=care, rolled=rolled))

    @effect.command(name="add", description="Put a lasting situation or a labelled modifier on somebody")
    @handler(
        target=_BEARER,
        name=from_encounter("A condition, a situation word, or any label", suggest.lasting_words),
        dm="A modifier for every check that the bearer rolls: 2, -1 or 1d4",
        until=from_encounter("3 rounds, 10 min, end of Brooke's turn. Default: until removed", suggest.ends),
    )
    async def add_effect(
        self, interaction: Interaction, target: str, name: str, dm: Text = None, until: Text = None
    ) -> None:
        """`/effect add`: put a condition, a lasting situation or a labelled modifier on the targets or the scene."""
        await play(interaction, AddEffect(target=target, name=name, dm=dm or 0, until=until))

    @effect.command(name="remove", description="End an effect")
    @handler(target=_BEARER, name=from_encounter("The effect", suggest.effects_held))
    async def remove_effect(self, interaction: Interaction, target: str, name: str) -> None:
        """`/effect remove`: end the named effect on the targets or the scene."""
        await play(interaction, RemoveEffect(target=target, name=name))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(FightCommands(bot))
