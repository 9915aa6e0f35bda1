"""`/say`, and its box for longer posts."""

from discord import app_commands

from bot.client import Snapfire
from cogs.draw.message import Message, Press
from cogs.draw.prose import prose_box
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import Text, from_encounter
from cogs.interaction.playing import look, play
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.typed import modal_texts
from rules.engine.play import Play
from rules.engine.throws import Dice
from rules.requests.prose import Say
from rules.text.refusal import Refusal
from rules.views import suggest


class Prose(Cog):
    def presses(self) -> dict[str, PressHandler]:
        return {"say": self._written}

    @app_commands.command(description="Speak or act as your combatant, with dice in the text")
    @handler(
        text="I kick the hatch [2d6+1 8+]. Leave it out for a box that takes paragraphs",
        who=from_encounter("Who speaks, if not your usual combatant", suggest.actors),
    )
    async def say(self, interaction: Interaction, text: Text = None, who: Text = None) -> None:
        request = Say(text=text or "", who=who)
        if text:
            await play(interaction, request)
            return
        row, scene = await look(interaction)
        speaker = request.find_speaker(Play(scene, scene.viewer(interaction.user.id), Dice(self.bot.engine.rng)))
        await reply_to(interaction).modal(prose_box(Press("say", row.id, speaker.id), speaker.name))

    async def _written(self, interaction: Interaction, press: Press) -> None:
        """Discord empties the box, so a post that is refused is handed back to be copied."""
        text, reply = modal_texts(interaction).get("text", ""), reply_to(interaction)
        try:
            await play(interaction, Say(text=text, speaker=press.number), press)
        except Refusal as refusal:
            await reply.refuse(str(refusal))
            if text.strip():
                await reply.private(Message(text))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Prose(bot))
