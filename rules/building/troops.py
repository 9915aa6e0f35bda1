"""Who the foes of a built fight may be: a kind from the stock, or those whom the referee named."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from rules.engine.catalogue import FoeKind
from rules.engine.scene import AnyScene
from rules.requests.roster import Saved
from rules.requests.staging import StagedFoe
from rules.sheets import Carrier, items
from rules.sheets.amounts import Typed
from rules.sheets.parts import split_parts
from rules.sheets.recipes import asks_for_random, roll_person, roll_text
from rules.stored import Model
from rules.text.names import alike, exact, listed, quoted
from rules.text.refusal import Refusal

_LOOT_CHANCE = 0.75  # That a foe carries something from its kind's list.


@dataclass(frozen=True)
class Troop:
    """The foes to choose from."""

    title: str
    members: list[str]  # Any number of each may come. The weakest is first.
    leaders: list[str] = field(default_factory=list)  # One of these may come. The weakest is first.
    core: list[str] = field(default_factory=list)  # One of each always comes.
    places: list[str] = field(default_factory=list)
    loot: list[str] = field(default_factory=list)
    sheets: dict[str, Model] = field(default_factory=dict)  # By name. Those of the stock are read when first needed.

    def muster(self, scene: AnyScene, names: list[str], rng: Random) -> list[StagedFoe]:
        """Build a foe with its own sheet for each name.

        If the troop has a list of loot, most carry something random from it.
        """
        foes = []
        for name in names:
            if name not in self.sheets:
                line = f"{name}, {scene.catalogue.stock[name]}"
                self.sheets[name] = scene.rules.sheets.read(line, scene.catalogue).whole().sheet
            sheet = self.sheets[name].model_copy(deep=True)
            if self.loot and isinstance(sheet, Carrier) and rng.random() < _LOOT_CHANCE:
                found = Typed(roll_text(rng.choice(self.loot), rng))
                items.add(sheet, found.name, found.amount or 1, found.form)
            foes.append(StagedFoe(name=name, sheet=sheet.model_dump(mode="json")))
        return foes


def troop_of_kind(name: str, kind: FoeKind) -> Troop:
    """Make a troop of a kind of foe, with its members, leaders, places and loot. No foe is sure to come."""
    return Troop(name, kind.members, kind.leaders, places=kind.places, loot=kind.loot)


def read_troop(scene: AnyScene, typed: str, saved: Mapping[str, Saved], rng: Random) -> Troop:
    """Read the option `foes`: a kind; stock or saved names, with commas; a random character; or a stat line.

    A name that is typed twice counts once. `saved` holds the caller's saved characters, by the parts of the typed text
    that name them. Refuses an unknown name, and a kind mixed with other foes.
    """
    catalogue = scene.catalogue
    parts = split_parts(typed)
    if typed not in saved and (kind := exact(typed, catalogue.kinds)):
        return troop_of_kind(kind, catalogue.kinds[kind])
    found = [saved[part].name if part in saved else _stock_name(scene, part) for part in parts]
    if found and all(found):
        sheets = {each.name: _sheet_of(scene, each) for each in saved.values()}
        return _named_troop(scene, list(dict.fromkeys(filter(None, found))), sheets)
    if asks_for_random(typed):
        typed = roll_person(typed, catalogue, [piece.name for piece in scene.pieces], rng).stat_line
    kind = next((part for part in parts if exact(part, catalogue.kinds)), None)
    if kind and len(parts) > 1:
        raise Refusal(f"{quoted(kind)} is a kind of foe, and a kind stands alone. To mix foes, give their own names.")
    reading = scene.rules.sheets.read(typed, catalogue)
    if reading.bare:
        raise _unknown(scene, typed)
    return Troop(reading.name, [reading.name], core=[reading.name], sheets={reading.name: reading.whole().sheet})


def _stock_name(scene: AnyScene, typed: str) -> str | None:
    """Return the name of the stock character that is typed, in the singular or with an s, or None."""
    stock = scene.catalogue.stock
    return exact(typed, stock) or exact(typed.removesuffix("s"), stock)


def _sheet_of(scene: AnyScene, saved: Saved) -> Model:
    """Load a saved character's sheet, with its times moved to the scene's clock."""
    sheet: Model = scene.rules.sheets.model.model_validate(saved.sheet)
    scene.rules.sheets.carry_over(sheet, -scene.clock)  # The library's clock reads 0.
    return sheet


def _named_troop(scene: AnyScene, names: list[str], sheets: dict[str, Model]) -> Troop:
    """Build a troop of named foes, each of whom is sure to come once.

    More may come of any who is no leader of a kind, or of all if they are all leaders. The troop borrows the places and
    loot of the first kind that has any of them.
    """
    kinds = [kind for kind in scene.catalogue.kinds.values() if {*kind.members, *kind.leaders} & {*names}]

    def standing(name: str) -> float:
        """Rank a foe from 0, the weakest of its kind, to 1, its leader. One of no kind ranks 0.5."""
        if any(name in kind.leaders for kind in kinds):
            return 1
        return next((kind.members.index(name) / len(kind.members) for kind in kinds if name in kind.members), 0.5)

    ranked = sorted(names, key=standing)
    members = [name for name in ranked if standing(name) < 1] or ranked
    places = kinds[0].places if kinds else []
    loot = kinds[0].loot if kinds else []
    return Troop(listed(names, most=3), members, core=ranked, places=places, loot=loot, sheets=sheets)


def _unknown(scene: AnyScene, typed: str) -> Refusal:
    """Build the refusal for a name that is no kind of foe or character, with the likeliest remedy."""
    catalogue = scene.catalogue
    cause = f"There is no kind of foe, stock character or saved character called {quoted(typed)}."
    if typed[:1].isdigit():
        return Refusal(f"{cause} Put the number in the option count.")
    if near := alike(typed, [*catalogue.kinds, *catalogue.stock]):
        return Refusal(f"{cause} Did you mean {listed(near, 'or')}?")
    return Refusal(f"{cause} Choose from {listed([*catalogue.kinds, 'a stat line'], 'or', most=20)}.")
