"""`/say`, and its box for longer posts."""

from zlib import crc32

from discord import app_commands

from bot.client import Snapfire
from cogs.draw.message import Press
from cogs.draw.prose import prose_box
from cogs.interaction.elsewhere import find_role, has_encounter, names_anywhere, play_alone, roles
from cogs.interaction.forms import show_form
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import Text
from cogs.interaction.playing import load_encounter, play
from cogs.interaction.reply import Interaction
from cogs.interaction.typed import modal_texts
from rules.engine.play import Play
from rules.engine.throws import Dice
from rules.requests.prose import NARRATOR, Say
from rules.text.refusal import Refusal
from rules.views import suggest


class ProseCommands(Cog):
    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the form of /say."""
        return {"say": self._written}

    @app_commands.command(description="Speak or act as your combatant, with dice in the text. A referee narrates")
    @handler(
        text="I kick the hatch [2d6+1 8+]. Leave it out for a box that takes paragraphs",
        who=names_anywhere("Who speaks. Default: your usual combatant; for a referee, the narrator", suggest.actors),
    )
    async def say(self, interaction: Interaction, text: Text = None, who: Text = None) -> None:
        """`/say`: post the text as a combatant's speech or a referee's narration, rolling the dice in it.

        With no text it opens a box to write in. With no encounter here, one of the caller's characters speaks, and
        nothing is logged.
        """
        if not await has_encounter(interaction):
            await _say_elsewhere(interaction, text, who)
            return
        request = Say(text=text or "", who=who)
        if text:
            await play(interaction, request)
            return
        row, scene = await load_encounter(interaction)
        speaker = request.find_speaker(Play(scene, scene.viewer(interaction.user.id), Dice(self.bot.engine.rng)))
        if speaker:
            await show_form(interaction, prose_box(Press("say", row.id, speaker.id), speaker.name))
        else:
            await show_form(interaction, prose_box(Press("say", row.id), NARRATOR))

    async def _written(self, interaction: Interaction, press: Press) -> None:
        """Post the text from the box of `/say`, in the encounter that the box was opened for.

        If it was opened with no encounter, the text is posted as the caller's character, and is not logged. Refuses if
        the speaker is no longer the caller's.
        """
        text = modal_texts(interaction).get("text", "")
        if press.encounter:
            await play(interaction, Say(text=text, speaker=press.number or None), press)
        else:
            await play_alone(interaction, Say(text=text), await _boxed_role(interaction, press))


async def _say_elsewhere(interaction: Interaction, text: Text, who: Text) -> None:
    """Post `/say` as one of the caller's characters, in a channel that has no encounter.

    With no text, it opens the box to write in. There is no narrator here, so it refuses a caller with no character.
    """
    if text:
        await play_alone(interaction, Say(text=text), who)
        return
    label, role = await find_role(interaction, who)
    # A name may be too long for the box's id, so its checksum stands in.
    await show_form(interaction, prose_box(Press("say", 0, crc32(label.encode())), role.name))


async def _boxed_role(interaction: Interaction, press: Press) -> str:
    """Return the label of the caller's character for whom the box of `/say` was opened.

    The press carries a checksum of that label. Refuses if none of their characters has it any more.
    """
    for label in await roles(interaction):
        if crc32(label.encode()) == press.number:
            return label
    raise Refusal("The one whom that box was for is no longer yours to speak for. Use /say again.")


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(ProseCommands(bot))
