"""The map, and moving on it."""

from random import Random
from typing import Literal

import discord
from discord import app_commands

from bot.client import Snapfire
from bot.store.backgrounds import picture_id
from bot.threads import off_loop
from cogs.draw.forms import map_form
from cogs.draw.message import Press
from cogs.interaction.files import read_attachment
from cogs.interaction.forms import form_file, form_values, show_form
from cogs.interaction.handlers import Cog, PressHandler, handler
from cogs.interaction.options import CommandOption, Text, completing, from_encounter
from cogs.interaction.pictures import show_map, show_whole_map
from cogs.interaction.playing import announce, caller_of, load_encounter, play
from cogs.interaction.reply import Interaction
from cogs.interaction.typed import modal_texts
from cogs.interaction.workers import workers_of
from rules.engine.scene import AnyScene
from rules.files.maps.random_maps import RANDOM, is_random, place_kinds, read_place
from rules.files.maps.reading import read_map_file
from rules.files.maps.stock import stock_map, stock_maps
from rules.requests.acting import Act
from rules.requests.base import Request
from rules.requests.maps import Draw, NewMap, PlacePieces, RemoveMap, read_scale, typed_map
from rules.space.model import Map
from rules.space.squares import square_named
from rules.text import limits
from rules.text.names import quoted
from rules.text.refusal import Refusal
from rules.views import suggest
from rules.views.map import WHOLE


def _ready_maps() -> dict[str, str]:
    """Return a hint for each stock map and each kind of random map, by what is typed for it."""
    hints = {name: f"{stock.title}: {stock.about}" for name, stock in stock_maps().items()}
    return hints | {f"{RANDOM} {name}": kind.about for name, kind in place_kinds().items()}


async def _stock(interaction: Interaction, typed: str) -> list[suggest.Suggestion]:
    """Suggest the ready-made maps, while allowing any other text."""
    return suggest.narrowed(typed, _ready_maps(), open_ended=True)


def _surroundings(asking: suggest.Asking) -> list[suggest.Suggestion]:
    """Suggest the whole map, and each visible piece to centre it on. Nothing is suggested once a square is typed."""
    scene = asking.scene
    shown = (piece for piece in scene.pieces if scene.space.place(piece) and scene.space.shows(asking.viewer, piece))
    hints = {WHOLE: "the whole map"} | {piece.name: scene.space.where(piece) for piece in shown}
    return [] if square_named(asking.typed) else suggest.narrowed(asking.typed, hints)


class Maps(Cog):
    map = app_commands.Group(name="map", description="The battle map")

    def presses(self) -> dict[str, PressHandler]:
        """Name the handlers for the Map button and the form for pasting a map."""
        return {"map": self._pressed, "map-paste": self._pasted}

    @map.command(description="Referee: make a map. With no option, a form opens")
    @handler(
        size="Columns and rows, such as 20x12; or open, for ground with no edges",
        scale="How wide a square is: 2 m, or 5 ft. Default: the ruleset's",
        layout=CommandOption(
            "A stock map, random deck, or rows divided by /: . floor, # wall, + door, o cover, ~ rough",
            completing(_stock),
        ),
        file="Rows of text, a Universal VTT file (.dd2vtt, .uvtt), or a picture with size",
    )
    async def new(
        self,
        interaction: Interaction,
        size: Text = None,
        scale: Text = None,
        layout: Text = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """`/map new`: give the encounter a map from a size, a layout or a file, or with none of them open a form.

        Refuses anybody but a referee.
        """
        row, scene = await load_encounter(interaction)
        _require_referee(scene, interaction)
        metres = read_scale(scene, scale)
        if size or layout or file:
            await self._make(interaction, size, metres, layout, file)
        else:
            await show_form(interaction, map_form(Press("map-paste", row.id, detail=str(metres)), _ready_maps()))

    async def _make(
        self, interaction: Interaction, size: Text, metres: float, layout: Text, file: discord.Attachment | None
    ) -> None:
        """Give the encounter a map from a file, a random or stock layout, typed rows or a bare size, and announce it.

        The caller is then sent its picture privately. `metres` is a square's width. Refuses a layout together with a
        file, and a size for a stock map.
        """
        if layout and file:
            raise Refusal("Give a layout or a file, not both.")
        if file:
            await self._lay_file(interaction, file, size, metres)
        elif layout and is_random(layout):
            await _change_map(interaction, await off_loop(_random_map, layout, size, metres, self.bot.engine.rng))
        elif stock := stock_map(layout or ""):
            if size:
                raise Refusal(f"The stock map {quoted(layout or '')} has a size of its own. Leave the size out.")
            await _change_map(interaction, NewMap(map=stock.at_scale(metres)))
        else:
            await _change_map(interaction, NewMap(map=typed_map(metres, size, layout)))

    @map.command(description="Referee: draw on the map")
    @handler(what="What to draw. Floor rubs out", squares="Squares and blocks: C1-C5, E2")
    async def draw(
        self,
        interaction: Interaction,
        what: Literal["wall", "door", "locked door", "cover", "rough", "floor"],
        squares: str,
    ) -> None:
        """`/map draw`: draw terrain on a typed list of squares and blocks, and send the referee the new picture."""
        await _change_map(interaction, Draw(what=what, squares=squares))

    @map.command(description="Put pieces on the map. Before a fight, players place their own")
    @handler(name=from_encounter("A name, several with commas, Pirate 1-4, or a side", suggest.own_pieces))
    async def place(self, interaction: Interaction, name: str, at: str) -> None:
        """`/map place`: put the pieces in a typed list on a square or in a block of the map."""
        await play(interaction, PlacePieces(name=name, at=at))

    @map.command(description="The picture, for your eyes only")
    @handler(around=from_encounter("On a large map: a name, a square, or all. Default: the action", _surroundings))
    async def show(self, interaction: Interaction, around: Text = None) -> None:
        """`/map show`: send the caller the map privately, centred on any name or square in `around`."""
        await show_map(interaction, (await load_encounter(interaction)).scene, around)

    @map.command(description="Referee: take the map away. Everybody keeps their ranges")
    @handler()
    async def remove(self, interaction: Interaction) -> None:
        """`/map remove`: take the encounter's map away."""
        await play(interaction, RemoveMap())

    @app_commands.command(description="Move on foot")
    @handler(
        to=from_encounter("A square, a name, 6 m north, cover, or away", suggest.destinations),
        situation=from_encounter("running, where the ruleset has it", suggest.situations),
    )
    async def move(
        self, interaction: Interaction, to: str, situation: Text = None, who: Text = None, say: Text = None
    ) -> None:
        """`/move`: move a combatant on foot to the typed destination, and announce it."""
        request = Act(command="act", action="move", destination=to, situation=situation, who=who, say=say)
        await play(interaction, request)

    async def _pressed(self, interaction: Interaction, press: Press) -> None:
        """Answer the Map button by sending the presser the map privately, as they may see it."""
        await show_map(interaction, (await load_encounter(interaction, press)).scene)

    async def _lay_file(self, interaction: Interaction, file: discord.Attachment, size: Text, scale: float) -> None:
        """Read an uploaded map file in a worker process, and make it the encounter's map, with its picture if any.

        The change is announced, and the caller is sent the whole map privately. Refuses a file that is too large or
        unreadable.
        """
        readers = workers_of(self.bot).files
        with readers.place_for(interaction.user.id):
            data = await read_attachment(file, limits.MAP_FILE_BYTES)
            grid, art, notes = await readers.call(read_map_file, data, size)
        board = Map(grid=grid, scale=scale, background=picture_id(art) if art else None)
        await _change_map(interaction, NewMap(map=board, notes=notes), picture=art)

    async def _pasted(self, interaction: Interaction, press: Press) -> None:
        """Give the encounter the map of the submitted form, and announce it.

        That is a ready map, typed rows, a file, or bare floor if the form gives only a size. Refuses a player, an empty
        form, and one that gives more than one map.
        """
        scene = (await load_encounter(interaction, press)).scene
        _require_referee(scene, interaction)
        texts = modal_texts(interaction)
        picked = form_values(interaction).get("layout")
        file = form_file(interaction)
        rows = texts.get("rows", "")
        size = texts.get("size", "").strip() or None
        given = [each for each in (picked, rows.strip(), file) if each]
        if len(given) > 1 or not (given or size):
            raise Refusal(
                "Pick a ready map, type rows, or upload a file: one of the three. A size alone is bare floor."
            )
        layout = picked[0] if picked else rows
        await self._make(interaction, size, read_scale(scene, press.detail), layout if layout.strip() else None, file)


def _require_referee(scene: AnyScene, interaction: Interaction) -> None:
    """Refuse a caller who is not a referee, before a map's file is fetched or its form is filled in for nothing."""
    if not scene.viewer(interaction.user.id).referee:
        raise Refusal("Only a referee may make a map. A referee can add another with /encounter referee.")


def _random_map(layout: str, size: str | None, scale: float, rng: Random) -> NewMap:
    """Generate a random map of the typed layout, and return the request that would lay it.

    The request's note says how to make the same map again. Refuses an unknown kind of place, or a bad size.
    """
    place = read_place(layout, rng)
    typed = f"layout:{place.layout} size:{size}" if size else f"layout:{place.layout}"
    return NewMap(map=place.map(scale, size), notes=(f"To make it again: /map new {typed}",))


async def _change_map(interaction: Interaction, request: Request, picture: bytes | None = None) -> None:
    """Run and announce a request that changes the map, and then send the referee the whole map privately.

    `picture` is the background of a new map.
    """
    done = await interaction.client.engine.run(caller_of(interaction), request, picture)
    await announce(interaction, done)
    await show_whole_map(interaction, done.scene)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Maps(bot))
