"""A vehicle's stat line: `Buggy (acceleration 50, braking 40, top speed 120, turn speed 60, seats 2)`."""

from typing import get_args

from rules.sheets import Brackets, Models, Part, Unbracketed, VehicleReader
from rules.sheets.fields import Fields, Flag, States
from rules.sheets.pools import DerivedPool, Level
from rules.text import exact
from .catalogue import Catalogue, Performance, VehicleModel
from .sheet import VehicleSheet

FIGURES: dict[str, Performance] = {figure.replace("_", " "): figure for figure in get_args(Performance)}
STATES = ("jammed", "burning", "wrecked")
_UNKNOWN = "Vehicle"


class NamedModels(Models):
    """Reads a vehicle's model, and writes it only if the catalogue has it."""

    def write(self, sheet: VehicleSheet, catalogue: Catalogue) -> list[str]:
        """Write the name of the vehicle's model, or nothing if the catalogue does not list it."""
        return [sheet.model.name] if sheet.model.name in catalogue.vehicles else []


class Traits(Unbracketed):
    """Reads and writes a vehicle's figures other than its speeds, such as its seats."""

    def write(self, sheet: VehicleSheet, catalogue: Catalogue) -> list[str]:
        """Write the seats, and each figure that differs from the vehicle's model."""
        base = catalogue.vehicles.get(sheet.model.name) or _usual_model(catalogue)
        return list(dict.fromkeys([f"seats {sheet.model.seats}", *self.brackets.write(sheet.model, base, self.names)]))


def _usual_model(catalogue: Catalogue) -> VehicleModel:
    """Return the model of a vehicle whose line names none."""
    return catalogue.vehicles[catalogue.figures.vehicles.usual_model]


def _speed_field(label: str, figure: Performance) -> DerivedPool:
    """Build the field for one of a vehicle's speeds: `top speed 120`, or after damage `top speed 90/120`."""

    def get(sheet: VehicleSheet, catalogue: Catalogue) -> Level:
        """Return the figure as damage has left it, and as built."""
        return Level(sheet.now(figure), sheet.best(figure))

    return DerivedPool(
        label, get, full_at=f"model.{figure}", lost_at=f"lost.{figure}", lone="full", example=60, fulls=(0, 2000)
    )


def _repair(state: str, sheet: VehicleSheet, catalogue: Catalogue) -> None:
    """Clear all of a vehicle's damage, for the word `repaired` or `unhurt` in a stat line."""
    sheet.lost = {}
    sheet.jammed = sheet.burning = sheet.wrecked = False


MODEL = Brackets(VehicleModel, signed=["hit_modifier", "crash_modifier"])
FIELDS: Fields = {
    "Model": [NamedModels(lambda model, sheet, catalogue: setattr(sheet, "model", model.model_copy()))],
    "Figures": [
        *(_speed_field(label, figure) for label, figure in FIGURES.items()),
        Traits(MODEL, [name for name in MODEL.figures if name not in FIGURES.values()], "model"),
    ],
}


class VehicleSheets(VehicleReader[VehicleSheet, Catalogue]):
    """Reads and writes the stat lines of vehicles in Star Frontiers."""

    model = VehicleSheet
    fields = FIELDS
    vitals = (*(Flag(state, state) for state in STATES), States(("repaired", "unhurt"), _repair))

    def blank(self, catalogue: Catalogue) -> VehicleSheet:
        """Return a vehicle with the usual model's figures, which stand for whatever a stat line leaves out."""
        return VehicleSheet(model=_usual_model(catalogue).model_copy(update={"name": _UNKNOWN}))

    def split_name(self, first: str, catalogue: Catalogue) -> tuple[str, list[str]]:
        """Split a line's first part into the vehicle's name and further parts.

        Bracketed items become parts, as does a name that is a listed model.
        """
        if exact(first, catalogue.vehicles):
            return super().split_name(first, catalogue)
        part = Part.of(first)
        if model := exact(part.name, catalogue.vehicles):
            return model, [model, *part.bracketed]
        return part.name, list(part.bracketed)

    def revise(self, sheet: VehicleSheet, catalogue: Catalogue) -> None:
        """Drop the records of losses that have come to 0."""
        sheet.lost = {figure: lost for figure, lost in sheet.lost.items() if lost}
