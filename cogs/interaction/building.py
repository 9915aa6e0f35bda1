"""`/encounter build`, and the buttons under its preview."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.building import build
from bot.client import Snapfire
from bot.engine import Loaded
from bot.threads import off_loop
from cogs.draw.building import ANOTHER, EASIER, HARDER, SAVE, USE, building_message, preview_message
from cogs.draw.message import Message, Press
from cogs.interaction.options import asking
from cogs.interaction.pictures import whole_picture
from cogs.interaction.playing import announce, caller_of, load_encounter, saved_character
from cogs.interaction.preps import save_prep
from cogs.interaction.reply import Interaction, reply_to
from cogs.interaction.workers import workers_of
from rules.building.builder import HERE, NOWHERE, Builder, Built, Wish, staged
from rules.building.difficulty import figures, neighbour
from rules.engine import presence
from rules.engine.adventure import Difficulty
from rules.engine.scene import AnyScene, Scene
from rules.files.maps.random_maps import place_kinds
from rules.requests.staging import UseFight, earlier_foes
from rules.sheets.parts import split_parts
from rules.text import limits
from rules.text.names import exact, listed
from rules.text.refusal import NO_LONGER_DRAWN, Refusal
from rules.views import suggest

USUAL_DIFFICULTY: Difficulty = "fair"
_KEPT_PREVIEWS = 300
_KEPT_SECONDS = 24 * 3600
_MOST_SAVED = 12  # Parts of `foes` that are looked up among the saved characters.


@dataclass(frozen=True)
class Asked:
    """The options of `/encounter build`, as typed."""

    difficulty: str = USUAL_DIFFICULTY
    foes: str | None = None
    count: int | None = None
    place: str | None = None


class _Preview(NamedTuple):
    """A built fight that a referee has been shown, with what its buttons need."""

    asked: Asked
    variation: Asked  # What Harder and Easier ask for: the same kind of foe, on the same ground.
    built: Built


class _Previews:
    """The fights that referees are looking at, by the interaction that built each. They are too large for a button."""

    def __init__(self, bot: Snapfire) -> None:
        """Start with no previews. `bot` is unused: `Snapfire.service` passes it to every service."""
        self.kept: TTLCache[int, _Preview] = TTLCache(_KEPT_PREVIEWS, _KEPT_SECONDS)


async def suggest_foes(interaction: Interaction, typed: str) -> list[suggest.Suggestion]:
    """Suggest kinds of foe, saved characters and stock characters for the option `foes`.

    Nothing is suggested after a comma, or with no encounter open.
    """
    question = await asking(interaction, typed)
    if not question or "," in typed:
        return []
    scene = question.scene
    characters = interaction.client.store.characters
    kinds = {name: listed(kind.members, most=3) for name, kind in scene.catalogue.kinds.items()}
    saved = await characters.names(interaction.guild_id or 0, interaction.user.id, scene.rules.key)
    return suggest.narrowed(typed, kinds | dict.fromkeys(saved, "saved") | scene.catalogue.stock, open_ended=True)


async def suggest_places(interaction: Interaction, typed: str) -> list[suggest.Suggestion]:
    """Suggest the kinds of place for a built fight, as well as the present map and no map."""
    kinds = {name: kind.about for name, kind in place_kinds().items()}
    return suggest.narrowed(typed, kinds | {HERE: "keep the present map", NOWHERE: "no map"}, open_ended=True)


async def build_for(interaction: Interaction, scene: AnyScene, wish: Wish, meanwhile: Message) -> Built:
    """Build a fight for the wish in the worker processes, and return it. The caller sees `meanwhile` while they wait.

    A wish that cannot be met, or a full queue, is refused before that.
    """
    bot = interaction.client
    own = await bot.store.gear.get(caller_of(interaction).guild_id, scene.rules.key)
    pool = workers_of(bot).forecasts
    with pool.place_for(interaction.user.id):
        builder = await off_loop(Builder, scene, own.document if own else None, wish, bot.engine.rng.getrandbits(64))
        await reply_to(interaction).progress(meanwhile)
        return await build(pool, builder, bot.engine.rng)


async def show_preview(interaction: Interaction, asked: Asked, press: Press | None = None) -> None:
    """Build the fight that is asked for, show its preview privately, and keep it for the preview's buttons.

    Nothing is added to the encounter yet. Refuses anybody but a referee.
    """
    await _preview(interaction, await _load_as_referee(interaction, press), asked, asked)


async def pressed(interaction: Interaction, press: Press) -> None:
    """Answer a referee's press of Build a fight, which shows a new preview, or of a button under a preview.

    A preview's buttons add its fight to the encounter, save it as a prep, or build another, a harder or an easier one.
    Refuses a player, and a preview that is no longer kept.
    """
    if not press.detail:
        await show_preview(interaction, Asked(), press)
        return
    loaded = await _load_as_referee(interaction, press)
    if not (preview := interaction.client.service(_Previews).kept.get(press.number)):
        raise Refusal("That preview is gone: one is kept for a day, or until I restart. Use /encounter build again.")
    asked, variation, built = preview
    if press.detail == USE:
        # Keyed by the preview, so that a double tap acts once.
        caller = caller_of(interaction, press)._replace(key=press.number)
        done = await interaction.client.engine.run(caller, UseFight(fight=built.fight))
        await announce(interaction, done, from_menu=True)
    elif press.detail == SAVE:
        scene = await off_loop(_foes_alone, loaded.scene, built)
        await save_prep(interaction, scene, _prep_name(built, asked.difficulty))
    elif press.detail == ANOTHER:
        await _preview(interaction, loaded, asked, asked)
    elif press.detail in (HARDER, EASIER):
        step = 1 if press.detail == HARDER else -1
        difficulty = neighbour(asked.difficulty, step) or asked.difficulty
        await _preview(
            interaction, loaded, replace(asked, difficulty=difficulty), replace(variation, difficulty=difficulty)
        )
    else:
        raise Refusal(NO_LONGER_DRAWN)


async def _load_as_referee(interaction: Interaction, press: Press | None) -> Loaded:
    """Load the encounter to build a fight in, for a command or for the button `press`. Refuses all but its referees."""
    loaded = await load_encounter(interaction, press)
    if not loaded.scene.viewer(interaction.user.id).referee:
        raise Refusal("Only a referee may build a fight. To play with none, use /adventure start in a free channel.")
    return loaded


async def _preview(interaction: Interaction, loaded: Loaded, asked: Asked, now: Asked) -> None:
    """Build the fight that `now` asks for, show it privately, and keep it for the preview's buttons.

    The button Another goes back to what was first `asked`.
    """
    row, scene = loaded
    parts = split_parts(now.foes or "")[:_MOST_SAVED]
    found = {part: await saved_character(interaction, part) for part in parts}
    saved = {part: character for part, character in found.items() if character and exact(part, [character.name])}
    wish = Wish(figures().difficulties[now.difficulty], now.foes, now.count, now.place, saved)
    built = await build_for(interaction, scene, wish, building_message(now.difficulty))
    variation = replace(now, foes=built.kind or now.foes, place=built.place)
    interaction.client.service(_Previews).kept[interaction.id] = _Preview(asked, variation, built)
    ready = await off_loop(staged, scene, built.fight)
    files = await whole_picture(interaction, ready) if ready.encounter.map else []
    replaced = [piece.name for piece in earlier_foes(scene)]
    press = Press("build", row.id, interaction.id)
    await reply_to(interaction).private(preview_message(built, now.difficulty, replaced, press, files))


def _foes_alone(scene: AnyScene, built: Built) -> AnyScene:
    """Return a copy of the scene with the built fight's map and foes in it, to be saved as a prep.

    The copy has no fight in progress and no vehicles. Players' combatants stay in it, but the referee's own members of
    the party do not.
    """
    idle = Scene(scene.encounter.model_copy(update={"fight": None}), scene.rules, scene.catalogue)
    ready = staged(idle, built.fight)
    encounter = ready.encounter
    encounter.combatants = [who for who in ready.combatants if presence.is_foe(ready, who) or who.controller]
    encounter.vehicles = []
    return ready


def _prep_name(built: Built, difficulty: str) -> str:
    """Name a prep like `Hard pirates in Warehouse 4217` or, with no map, `Hard pirates x3`, cut to fit a name."""
    ground = f" in {built.fight.map.name}" if built.fight.map else f" x{len(built.fight.foes)}"
    foes = f"{difficulty.capitalize()} {built.title.replace(',', '')}"
    return foes[: limits.NAME - len(ground)].strip() + ground
