"""Finding one of the caller's saved characters, and `/check` with it where no encounter is open."""

from collections import Counter
from collections.abc import Callable

from bot.threads import off_loop
from cogs.draw.reports import lines_message
from cogs.interaction.options import Field, asking, completing
from cogs.interaction.playing import caller_of
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.typed import option_so_far
from rules.engine.scene import AnyScene
from rules.files.characters.library import Character, alone
from rules.games import registry
from rules.requests.acting import Act
from rules.requests.base import apply
from rules.text.names import fold, listed, pick
from rules.text.refusal import Refusal
from rules.views import suggest
from rules.views.suggest import Asking, Suggestion


async def _shelf(interaction: Interaction) -> dict[str, tuple[str, str]]:
    """The ruleset and name of each, by what to type for it: `Mara (palladium)` if there are two Maras."""
    caller = caller_of(interaction)
    index = await interaction.client.store.characters.index(caller.guild_id, caller.user)
    uses = Counter(fold(name) for _, name in index)
    return {name if uses[fold(name)] == 1 else f"{name} ({rules})": (rules, name) for rules, name in index}


async def saved_names(interaction: Interaction, typed: str) -> list[Suggestion]:
    return suggest.narrowed(typed, {label: rules for label, (rules, _) in (await _shelf(interaction)).items()})


async def find_saved(interaction: Interaction, typed: str | None) -> Character:
    """The character named, or with no name the only one."""
    caller, shelf = caller_of(interaction), await _shelf(interaction)
    if not shelf:
        raise Refusal("You have no saved character here. Add one with /character import, or /join an encounter.")
    if typed is None and len(shelf) > 1:
        raise Refusal(f"Say which of your characters, with the option who: {listed(list(shelf), 'or', most=6)}.")
    key = shelf[next(iter(shelf)) if typed is None else pick(typed, shelf, "saved character")]
    if not (found := await interaction.client.store.characters.get(caller.guild_id, caller.user, *key)):
        raise Refusal("That character has just been deleted. /character list shows the others.")
    return found


async def _scene(interaction: Interaction, who: str | None) -> AnyScene:
    character, caller = await find_saved(interaction, who), caller_of(interaction)
    rules = await off_loop(registry.ruleset, character.rules)
    catalogue = await interaction.client.engine.catalogues.of(caller.guild_id, rules)
    return alone(character, catalogue, caller.user)


async def check_from_library(interaction: Interaction, request: Act) -> None:
    if request.against or request.secret in ("referee", "blind"):
        what = "A contest" if request.against else "A check for the referee"
        raise Refusal(f"{what} needs an encounter, and none is open in this channel. Start one with /encounter open.")
    scene, user = await _scene(interaction, request.who), interaction.user.id
    report = apply(scene, request.model_copy(update={"who": None}), user, interaction.client.engine.rng)
    reply = reply_to(interaction)
    await (reply.private if request.secret else reply.public)(lines_message(report.seen_by(scene.viewer(user))))


def _either(description: str, source: Callable[[Asking], list[Suggestion]]) -> Field:
    """Completes from the encounter, or where there is none from the library."""

    async def suggestions(interaction: Interaction, typed: str) -> list[Suggestion]:
        if question := await asking(interaction, typed):
            return source(question)
        if source is suggest.actors:
            return await saved_names(interaction, typed)
        scene = await _scene(interaction, option_so_far(interaction, "who") or None)
        return source(Asking(scene, scene.viewer(interaction.user.id), "check", typed, {}))

    return Field(description, completing(suggestions))


CHECK_FIELDS = {
    "skill": _either("The skill or ability", suggest.skills),
    "situation": _either("Words for this one action, with commas: difficult, dim", suggest.situations),
    "who": _either("Who rolls, if not your usual character", suggest.actors),
}
