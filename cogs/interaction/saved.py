"""Finding one of the caller's saved characters."""

from collections import Counter

from cogs.interaction.playing import caller_of
from cogs.interaction.reply import Interaction
from rules.files.characters.library import Character
from rules.text.names import fold, listed, pick
from rules.text.refusal import Refusal
from rules.views import suggest
from rules.views.suggest import Suggestion


async def _shelf(interaction: Interaction) -> dict[str, tuple[str, str]]:
    """Map a label for each of the caller's saved characters to its ruleset and name.

    The label is the name, or `Mara (palladium)` if there are two Maras.
    """
    caller = caller_of(interaction)
    index = await interaction.client.store.characters.index(caller.guild_id, caller.user)
    uses = Counter(fold(name) for _, name in index)
    return {name if uses[fold(name)] == 1 else f"{name} ({rules})": (rules, name) for rules, name in index}


async def saved_names(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the caller's saved characters, each with its ruleset."""
    return suggest.narrowed(typed, {label: rules for label, (rules, _) in (await _shelf(interaction)).items()})


async def find_saved(interaction: Interaction, typed: str | None) -> Character:
    """Find the caller's saved character of the typed name, or with no name their only one. Refuses otherwise."""
    caller = caller_of(interaction)
    shelf = await _shelf(interaction)
    if not shelf:
        raise Refusal("You have no saved character here. Add one with /character import, or /join an encounter.")
    if typed is None and len(shelf) > 1:
        raise Refusal(f"Say which of your characters, with the option who: {listed(list(shelf), 'or', most=6)}.")
    key = shelf[next(iter(shelf)) if typed is None else pick(typed, shelf, "saved character")]
    if not (found := await interaction.client.store.characters.get(caller.guild_id, caller.user, *key)):
        raise Refusal("That character has just been deleted. /character list shows the others.")
    return found
