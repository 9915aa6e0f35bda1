"""Finding one of the caller's saved characters."""

from collections import Counter

from cogs.interaction.playing import caller_of
from cogs.interaction.reply import Interaction
from rules.files.characters.library import Character
from rules.text.names import fold, pick
from rules.text.refusal import Refusal
from rules.views import suggest
from rules.views.suggest import Suggestion


def character_labels(characters: list[tuple[str, str]]) -> list[str]:
    """Label each character, given as its ruleset and name: `Mara`, or `Mara (palladium)` if there are two Maras."""
    uses = Counter(fold(name) for _, name in characters)
    return [name if uses[fold(name)] == 1 else f"{name} ({rules})" for rules, name in characters]


async def _saved_by_label(interaction: Interaction) -> dict[str, tuple[str, str]]:
    """Fetch the ruleset and name of each of the caller's saved characters in this server, by its label.

    Refuses outside a server.
    """
    caller = caller_of(interaction)
    index = await interaction.client.store.characters.index(caller.guild_id, caller.user)
    return dict(zip(character_labels(index), index, strict=True))


async def saved_names(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the caller's saved characters, each with its ruleset."""
    saved = await _saved_by_label(interaction)
    return suggest.narrowed(typed, {label: rules for label, (rules, _) in saved.items()})


async def find_saved(interaction: Interaction, typed: str) -> Character:
    """Fetch the caller's saved character that the typed name picks out. Refuses if it picks none, or several."""
    caller = caller_of(interaction)
    saved = await _saved_by_label(interaction)
    if not saved:
        raise Refusal("You have no saved character here. Add one with /character import, or /join an encounter.")
    rules, name = saved[pick(typed, saved, "saved character")]
    if not (found := await interaction.client.store.characters.get(caller.guild_id, caller.user, rules, name)):
        raise Refusal("That character has just been deleted. /character list shows the others.")
    return found
