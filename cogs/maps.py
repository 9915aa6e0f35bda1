"""The map, and moving on it."""

from typing import Any, Literal

import discord
from discord import TextStyle, app_commands, ui

from bot.client import Snapfire
from cogs.draw.message import Press
from cogs.interaction.files import read_attachment
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import Text, from_encounter
from cogs.interaction.playing import look, play
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.typed import modal_texts
from rules.files.characters.decoding import decode
from rules.requests.acting import Act
from rules.requests.maps import Draw, NewMap, PlacePieces, RemoveMap, read_scale, typed_map
from rules.space.model import Map
from rules.text import limits
from rules.text.refusal import Refusal
from rules.views import suggest


class Maps(Cog):
    map = app_commands.Group(name="map", description="The battle map")

    def presses(self) -> dict[str, PressHandler]:
        return {"map-paste": self._pasted}

    @map.command(description="Referee: make a map. With no option, a box opens to paste rows into")
    @handler(
        size="Columns and rows, such as 20x12; or open, for ground with no edges",
        scale="How wide a square is: 2 m, or 5 ft. Default: the ruleset's",
        layout="Rows divided by /, of . floor, # wall, + door, o cover, ~ rough",
        file="A text file of rows",
    )
    async def new(
        self,
        interaction: Interaction,
        size: Text = None,
        scale: Text = None,
        layout: Text = None,
        file: discord.Attachment | None = None,
    ) -> None:
        row, scene = await look(interaction)
        # Before a file is fetched, or a box opens whose paste would be lost.
        if not scene.viewer(interaction.user.id).referee:
            raise Refusal("Only a referee may make a map. A referee can add another with /encounter referee.")
        if layout and file:
            raise Refusal("Give a layout or a file, not both.")
        metres = read_scale(scene, scale)
        if size or layout or file:
            await play(interaction, NewMap(map=await map_from(interaction, size, metres, layout, file)))
        else:
            await reply_to(interaction).modal(_paste_box(Press("map-paste", row.id, detail=str(metres))))

    @map.command(description="Referee: draw on the map")
    @handler(what="What to draw. Floor rubs out", squares="Squares and blocks: C1-C5, E2")
    async def draw(
        self,
        interaction: Interaction,
        what: Literal["wall", "door", "locked door", "cover", "rough", "floor"],
        squares: str,
    ) -> None:
        await play(interaction, Draw(what=what, squares=squares))

    @map.command(description="Put pieces on the map. Before a fight, players place their own")
    @handler(name=from_encounter("A name, several with commas, Pirate 1-4, or a side", suggest.own_pieces))
    async def place(self, interaction: Interaction, name: str, at: str) -> None:
        await play(interaction, PlacePieces(name=name, at=at))

    @map.command(description="Referee: take the map away. Everybody keeps their ranges")
    @handler()
    async def remove(self, interaction: Interaction) -> None:
        await play(interaction, RemoveMap())

    @app_commands.command(description="Move on foot")
    @handler(
        to=from_encounter("A square, a name, 6 m north, cover, or away", suggest.destinations),
        situation=from_encounter("running, where the ruleset has it", suggest.situations),
    )
    async def move(self, interaction: Interaction, to: str, situation: Text = None, who: Text = None) -> None:
        await play(interaction, Act(command="act", action="move", destination=to, situation=situation, who=who))

    async def _pasted(self, interaction: Interaction, press: Press) -> None:
        scale = read_scale((await look(interaction, press)).scene, press.detail)
        await play(interaction, NewMap(map=typed_map(scale, None, modal_texts(interaction).get("rows", ""))), press)


async def map_from(
    interaction: Interaction, size: Text, scale: float, layout: Text, file: discord.Attachment | None
) -> Map:
    """The map that the options of `/map new` describe."""
    return typed_map(scale, size, decode(await read_attachment(file)) if file else layout)


def _paste_box(press: Press) -> ui.Modal:
    modal = ui.Modal(title="New map", custom_id=press.custom_id)
    box: ui.TextInput[Any] = ui.TextInput(custom_id="rows", style=TextStyle.paragraph, max_length=limits.TYPED_BOX)
    hint = "A row to a line: . floor, # wall, + shut door, ' open door, o low cover, ~ rough ground"
    return modal.add_item(ui.Label(text="Rows", description=hint, component=box))


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Maps(bot))
