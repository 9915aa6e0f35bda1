"""`/check` where no encounter is open."""

from cogs.kit.playing import play
from cogs.kit.reply import Interaction
from rules.requests.acting import Act


async def check_from_library(interaction: Interaction, request: Act) -> None:
    await play(interaction, request)
