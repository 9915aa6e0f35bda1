"""Better advice for a refusal, from what the rules cannot see: a thread's parent channel, or a closed encounter."""

from contextlib import suppress

from bot.engine import Damaged
from cogs.interaction.reply import Interaction
from cogs.interaction.venues import parent_id
from rules.text.refusal import Refusal


async def refusal_pointing_to_parent(interaction: Interaction) -> Refusal | None:
    """Return, without raising it, a refusal that sends a thread's user to the encounter in its parent channel.

    Returns None outside a thread, or if the parent has no open encounter.
    """
    parent = parent_id(interaction)
    if parent is None or not await interaction.client.store.encounters.open_in(parent):
        return None
    return Refusal(
        "No encounter is open in this thread, but one is in its channel, so type that there. "
        "For a scene of its own here, a referee types /encounter open and presses Bring the party."
    )


async def refusal_pointing_to_closed(interaction: Interaction) -> Refusal | None:
    """Return, without raising it, a refusal that says how to reopen the channel's last closed encounter.

    Returns None if there is none, or if it is damaged or was an adventure, which has no referee to reopen it.
    """
    engine = interaction.client.engine
    row = await engine.store.encounters.last_closed_in(interaction.channel_id or 0)
    with suppress(Damaged):
        if row and not (await engine.scene_of(row, row.document)).encounter.adventure:
            return Refusal(
                "No encounter is open in this channel. A referee brings back the last one, with its log, by "
                "/encounter reopen. /encounter open starts a new one."
            )
    return None


async def refusal_pointing_to_own_in_parent(interaction: Interaction) -> Refusal | None:
    """Return, without raising it, a refusal that says that the caller's combatant is in the thread's parent channel.

    Returns None outside a thread, or if the parent has no readable open encounter with a combatant of theirs.
    """
    parent = parent_id(interaction)
    if parent is None:
        return None
    with suppress(Damaged):
        loaded = await interaction.client.engine.peek(parent)
        for who in loaded.scene.combatants if loaded else ():
            if who.controller == interaction.user.id:
                return Refusal(
                    f"{who.name} is in this thread's channel, and is played there. "
                    f"A referee brings them here with /encounter bring who:{who.name}."
                )
    return None
