"""Keeping a prep in the caller's library."""

from bot.threads import off_loop
from cogs.draw.message import File, Message
from cogs.draw.text import bold, escaped
from cogs.interaction.playing import caller_of
from cogs.interaction.reply import Interaction, reply_to
from rules.engine.scene import AnyScene
from rules.files.encounters.preps import Prep, prepare


async def save_prep(interaction: Interaction, scene: AnyScene, name: str) -> None:
    """Save the scene's map and the referee's pieces under this name, and tell the caller.

    A prep of that name is replaced, and handed back as a file.
    """
    bot = interaction.client
    caller = caller_of(interaction)
    async with bot.engine.turn_for(caller.user):
        prep = await off_loop(prepare, scene, caller.user, name)
        old = await bot.store.preps.save(caller.guild_id, caller.user, prep)
    text = f"Saved {bold(escaped(prep.name))}: {escaped(prep.summary)}."
    if old:
        await hand_back(interaction, f"{text} It replaces the one with {escaped(old.summary)}.", old)
    else:
        advice = "-# /prep load adds it to any encounter that you referee in this server."
        await reply_to(interaction).private(Message(f"{text}\n{advice}"))


async def hand_back(interaction: Interaction, text: str, gone: Prep) -> None:
    """Send the caller `text` privately, with a prep that has just been deleted or replaced attached as an export."""
    advice = "-# To get it back, give this file to /encounter import in a free channel, and /prep save it there."
    picture = await interaction.client.store.backgrounds.get(caller_of(interaction).guild_id, gone.background)
    file = File("prep.json", await off_loop(gone.as_export, picture))
    await reply_to(interaction).private(Message(f"{text}\n{advice}", files=[file]))
