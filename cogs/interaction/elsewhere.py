"""Playing in a channel that has no encounter: as a combatant who is in one elsewhere, or as a saved character."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from discord import Thread, app_commands

from bot.client import Snapfire
from bot.engine import Damaged
from bot.threads import off_loop
from cogs.draw.reports import lines_message
from cogs.interaction.options import CommandOption, asking, completing
from cogs.interaction.playing import caller_of
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.saved import character_labels
from cogs.interaction.typed import option_so_far
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.files.characters.library import alone
from rules.files.characters.live import apart
from rules.games import registry
from rules.requests.acting import Act
from rules.requests.base import Request, apply
from rules.text.names import fold, listed, pick
from rules.text.refusal import Refusal
from rules.views import suggest
from rules.views.suggest import Asking, Suggestion


class Role(NamedTuple):
    """Somebody whom the caller may play."""

    rules: str
    name: str
    saved: bool  # The caller has a saved character of this name.
    live: tuple[AnyScene, AnyCombatant] | None = None  # The combatant and its scene, if it is in an open encounter.


async def has_encounter(interaction: Interaction) -> bool:
    """Whether an encounter is open in the interaction's channel. Refuses outside a server that has the bot."""
    return await interaction.client.store.encounters.open_in(caller_of(interaction).channel_id) is not None


async def roles(interaction: Interaction) -> dict[str, Role]:
    """Map a label to each of the caller's saved characters, and their combatants in the server's open encounters.

    The label is the name, or `Mara (palladium)` if rulesets share it. A combatant replaces a saved namesake, and of two
    such combatants the one in the more recently active encounter is kept. Only the ten most recently active are read.
    The hidden and those in private threads are left out, since what is played with no encounter is public. Refuses
    outside a server.
    """
    caller = caller_of(interaction)
    bot = interaction.client
    index = await bot.store.characters.index(caller.guild_id, caller.user)
    found = {(rules, fold(name)): Role(rules, name, saved=True) for rules, name in index}
    saved = set(found)
    for row in reversed(await bot.store.encounters.played_by(caller.guild_id, caller.user)):
        with suppress(Damaged):
            scene = await bot.engine.scene_of(row, row.document)
            if _is_private(bot, row.channel_id, scene):
                continue
            for who in scene.in_the_open:
                if who.controller == caller.user:
                    key = row.rules, fold(who.name)
                    found[key] = Role(row.rules, who.name, key in saved, (scene, who))
    labels = character_labels([(role.rules, role.name) for role in found.values()])
    return dict(zip(labels, found.values(), strict=True))


def _is_private(bot: Snapfire, channel_id: int, scene: AnyScene) -> bool:
    """Whether an encounter is in a private thread, by its own record or else by discord.py's cache of channels.

    An encounter that release 2 opened has no such record.
    """
    channel = bot.get_channel(channel_id)
    return scene.encounter.in_private_thread or (isinstance(channel, Thread) and channel.is_private())


async def find_role(interaction: Interaction, typed: str | None) -> tuple[str, Role]:
    """Find the caller's character of the typed name, and return its label with it.

    With no name it is their only saved character, or with none saved their only live one. Refuses if they have none, or
    if it is not clear which is meant.
    """
    if not (known := await roles(interaction)):
        raise Refusal(
            "No encounter is open in this channel, and you have no saved character or combatant in this server. "
            "Start one with /encounter open, or add a character with /character import."
        )
    usual = [label for label, role in known.items() if role.saved] or list(known)
    if typed is None and len(usual) > 1:
        command = interaction.command
        option = "name" if isinstance(command, app_commands.Command) and command.get_parameter("name") else "who"
        raise Refusal(f"Say which of your characters, with the option {option}: {listed(list(known), 'or', most=6)}.")
    label = usual[0] if typed is None else pick(typed, known, "character of yours")
    return label, known[label]


async def scene_alone(interaction: Interaction, typed: str | None) -> AnyScene:
    """Make a scene that holds only one of the caller's characters, and is never stored.

    The character is found as by `find_role`, and is as they stand in their encounter if they are in one. Refuses if the
    caller has no such character, or it is not clear which is meant.
    """
    caller = caller_of(interaction)
    bot = interaction.client
    _, role = await find_role(interaction, typed)
    if role.live:
        return apart(*role.live)
    if not (character := await bot.store.characters.get(caller.guild_id, caller.user, role.rules, role.name)):
        raise Refusal("That character has just been deleted. /character list shows the others.")
    rules = await off_loop(registry.ruleset, role.rules)
    return alone(character, await bot.engine.catalogues.of(caller.guild_id, rules), caller.user)


async def play_alone(interaction: Interaction, request: Request, who: str | None, *, private: bool = False) -> None:
    """Run a request for the caller's character named `who`, in a scene of its own, and send the report.

    The report is public unless `private`. Nothing is stored or logged. Refuses if the caller has no such character, or
    it is not clear which is meant.
    """
    scene = await scene_alone(interaction, who)
    user = interaction.user.id
    reply = reply_to(interaction)
    report = await off_loop(apply, scene, request, user, interaction.client.engine.rng)
    send = reply.private if private else reply.public
    await send(lines_message(report.seen_by(scene.viewer(user))))


async def check_alone(interaction: Interaction, request: Act) -> None:
    """Roll a `/check` for one of the caller's characters with no encounter, and show it: privately if it is secret.

    Refuses a contest, aid or a roll for the referee, which need an encounter.
    """
    needs_others = {
        "A contest": request.against,
        "Aid": request.aid,
        "A check for the referee": request.secret in ("referee", "blind"),
    }
    for what, is_asked in needs_others.items():
        if is_asked:
            raise Refusal(
                f"{what} needs an encounter, and none is open in this channel. Start one with /encounter open."
            )
    await play_alone(interaction, request.model_copy(update={"who": None}), request.who, private=bool(request.secret))


def names_anywhere(description: str, source: Callable[[Asking], list[Suggestion]]) -> CommandOption:
    """Declare an option that completes from the encounter, or where there is none from the caller's characters."""

    async def suggestions(interaction: Interaction, typed: str) -> list[Suggestion]:
        if question := await asking(interaction, typed):
            return await off_loop(source, question)
        known = await roles(interaction)
        return suggest.narrowed(typed, {label: "in play" if each.live else each.rules for label, each in known.items()})

    return CommandOption(description, completing(suggestions))


def _of_the_character(description: str, source: Callable[[Asking], list[Suggestion]]) -> CommandOption:
    """Declare an option that completes from the encounter, or where there is none from one character's sheet.

    That character is the caller's one named in the option `who`, or else their only one.
    """

    async def suggestions(interaction: Interaction, typed: str) -> list[Suggestion]:
        if question := await asking(interaction, typed):
            return source(question)
        scene = await scene_alone(interaction, option_so_far(interaction, "who") or None)
        return source(Asking(scene, scene.viewer(interaction.user.id), "check", typed, {}))

    return CommandOption(description, completing(suggestions))


CHECK_FIELDS = {
    "skill": _of_the_character("The skill or ability", suggest.skills),
    "situation": _of_the_character("Words for this one action, with commas: difficult, dim", suggest.situations),
    "who": names_anywhere("Who rolls, if not your usual character", suggest.actors),
}
