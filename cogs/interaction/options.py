"""The options that commands share: what each says of itself, and how it completes."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, NamedTuple

from discord import AppCommandOptionType, ChannelType, app_commands
from discord.abc import Snowflake

from bot.client import Snapfire
from bot.store import StoreError
from bot.threads import off_loop, work_for
from cogs.draw.text import size
from cogs.interaction.reply import Interaction
from cogs.interaction.typed import label_of, read_unfinished
from cogs.interaction.venues import choose_encounter_channel, encounter_channel_id
from rules.games import registry
from rules.sheets.recipes import random_sheets
from rules.text import limits
from rules.text.refusal import Refusal
from rules.views import suggest
from rules.views.suggest import Asking, Suggestion

log = logging.getLogger(__name__)

_MOST_CHOICES = 25  # Discord's limits on an autocomplete.
_CHOICE_LENGTH = 100

Choices = list[app_commands.Choice[str]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]
Text = str | None
Number = app_commands.Range[int, -limits.FIGURE, limits.FIGURE]


class _ChannelById(app_commands.Transformer[Snapfire]):
    """A channel that can hold an encounter, by its id alone, since an archived thread is not in the cache."""

    @property
    def type(self) -> AppCommandOptionType:
        """Have Discord show this option as a channel picker."""
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        """The kinds of channel that the picker offers: text, news, voice, stage, and threads."""
        threads = [ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]
        return [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.stage_voice, *threads]

    async def transform(self, interaction: Interaction, value: Snowflake, /) -> int:
        """Hand the command the picked channel's id, without fetching the channel."""
        return value.id


ChannelId = app_commands.Transform[int, _ChannelById]


class CommandOption(NamedTuple):
    """A command option's description, and its autocomplete if it has one."""

    description: str
    complete: Completer | None = None


def completing(source: Callable[[Interaction, str], Awaitable[Iterable[Suggestion]]]) -> Completer:
    """Wrap a source of suggestions as autocomplete that always answers, within Discord's limits.

    Suggestions past the 25th are dropped, and so is any of over 100 characters. If the source refuses or fails, the
    answer is an empty list.
    """

    async def complete(interaction: Interaction, typed: str) -> Choices:
        work_for(interaction.user.id)
        try:
            suggestions = await source(interaction, read_unfinished(typed))
            found = [each for each in suggestions if 0 < size(each.value) <= _CHOICE_LENGTH]
        except (Refusal, StoreError):
            return []
        except Exception:
            log.exception("Autocomplete failed")
            return []
        return [_choice(each) for each in found[:_MOST_CHOICES]]

    return complete


def _choice(suggestion: Suggestion) -> app_commands.Choice[str]:
    """Turn a suggestion into an autocomplete choice, labelled with its value and hint."""
    return app_commands.Choice(name=label_of(*suggestion), value=suggestion.value)


async def asking(interaction: Interaction, typed: str) -> Asking | None:
    """Gather what autocomplete needs: the scene, the user as its viewer, the command, and the options typed so far.

    In a thread the scene may be the parent channel's, as `choose_encounter_channel` decides. Returns None if no
    encounter is open there.
    """
    await choose_encounter_channel(interaction)
    loaded = await interaction.client.engine.peek(encounter_channel_id(interaction) or 0)
    if not loaded or not interaction.command:
        return None
    filled = {name: read_unfinished(text, name) for name, text in interaction.namespace if isinstance(text, str)}
    return Asking(
        loaded.scene, loaded.scene.viewer(interaction.user.id), interaction.command.qualified_name, typed, filled
    )


def from_encounter(description: str, source: Callable[[Asking], list[Suggestion]]) -> CommandOption:
    """Declare an option whose suggestions come from the channel's encounter."""

    async def suggestions(interaction: Interaction, typed: str) -> list[Suggestion]:
        question = await asking(interaction, typed)
        return await off_loop(source, question) if question else []

    return CommandOption(description, completing(suggestions))


async def _rulesets(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the keys of the rulesets that match what is typed."""
    return suggest.narrowed(typed, dict.fromkeys(registry.KEYS, ""))


async def _sheets(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest saved, random and stock characters, or after a comma the next part of a stat line.

    Nothing is suggested with no encounter open.
    """
    if not (question := await asking(interaction, typed)):
        return []
    if "," in typed:
        return suggest.parts(question)
    scene = question.scene
    characters = interaction.client.store.characters
    saved = await characters.names(interaction.guild_id or 0, interaction.user.id, scene.rules.key)
    stock = {name: line for name, line in scene.catalogue.stock.items() if name not in saved}
    sheets = dict.fromkeys(saved, "saved") | random_sheets(scene.catalogue) | stock
    return suggest.narrowed(typed, sheets, open_ended=True)


RULES = CommandOption("The ruleset", completing(_rulesets))

SHARED: dict[str, CommandOption | str] = {
    "who": from_encounter("Who acts, if not your usual combatant. Several: Pirate 1-4", suggest.actors),
    "target": from_encounter("A name, several with commas, Pirate 1-4, a side, or a square", suggest.targets),
    "weapon": from_encounter("Default: the last used, else the first carried", suggest.weapons),
    "range": from_encounter("Metres or a band's name. It is remembered for the pair", suggest.ranges),
    "situation": from_encounter("Words for this one action, with commas: half cover, dim", suggest.situations),
    "vehicle": from_encounter("The vehicle", suggest.vehicles),
    "side": from_encounter("The side. Default: foes, or party for a player's", suggest.sides),
    "sheet": CommandOption("A stat line, a saved or stock character, or random", completing(_sheets)),
    "rules": RULES,
    "dm": "Any further modifier",
    "rolled": "The faces of real dice, in order: 4 4 3",
    "say": "What you say or do meanwhile. Dice in [square brackets] are rolled",
    "secret": "Who sees it: yourself, you and the referee, or the referee alone (blind)",
    "count": "How many. They are numbered",
    "at": "A square of the map, such as D7, or a block, such as B2-D4",
    "hidden": "Players see nothing of it until it acts openly or is revealed",
}
