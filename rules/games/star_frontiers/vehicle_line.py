"""A vehicle's stat line: `Buggy (acceleration 50, braking 40, top speed 120, turn speed 60, seats 2)`."""

from collections.abc import Iterable
from typing import get_args

from rules.games.star_frontiers.brackets import read_gear, write_items
from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.gear import Performance, VehicleModel
from rules.games.star_frontiers.sheet import VehicleSheet
from rules.sheets.statline import Part, SheetReader
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

FIGURES: dict[str, Performance] = {figure.replace("_", " "): figure for figure in get_args(Performance)}
STATES = ("jammed", "burning", "wrecked")
_UNKNOWN = "Vehicle"


class VehicleSheets(SheetReader[VehicleSheet, Catalogue]):
    model = VehicleSheet

    def blank(self, catalogue: Catalogue) -> VehicleSheet:
        """Whatever an own vehicle leaves out is the usual model's."""
        usual = catalogue.vehicles[catalogue.figures.vehicles.usual_model]
        return VehicleSheet(model=usual.model_copy(update={"name": _UNKNOWN}))

    def split_name(self, first: str, catalogue: Catalogue) -> tuple[str, list[str]]:
        if model := exact(first, catalogue.vehicles):
            return model, [model]
        part = Part.of(first)
        model = exact(part.name, catalogue.vehicles)
        return model or part.name, [*filter(None, [model]), *part.bracketed]

    def read_part(self, sheet: VehicleSheet, part: Part, catalogue: Catalogue) -> bool:
        found = part.figure
        label = exact(found.label, FIGURES) if found else None
        if model := exact(part.text, catalogue.vehicles):
            sheet.model = catalogue.vehicles[model].model_copy()
        elif state := exact(part.text, STATES):
            setattr(sheet, state, True)
        elif exact(part.text, ["unhurt", "repaired"]):
            sheet.lost, sheet.jammed, sheet.burning, sheet.wrecked = {}, False, False, False
        elif found and label and found.of is not None:
            if not 0 <= found.value <= found.of:
                raise Refusal(f"In {quoted(part.text)}, what is left is from 0 to {found.of}.")
            sheet.model = _altered(sheet.model, f"{label} {found.of}")
            sheet.lost[FIGURES[label]] = found.of - found.value
        else:
            sheet.model = _altered(sheet.model, part.text)
        return True

    def drop(self, sheet: VehicleSheet, name: str, catalogue: Catalogue) -> bool:
        if state := exact(name, STATES):
            setattr(sheet, state, False)
        return state is not None

    def vocabulary(self, catalogue: Catalogue) -> Iterable[str]:
        return (*catalogue.vehicles, *write_items(self.blank(catalogue).model, None), *STATES, "repaired")

    def write(self, sheet: VehicleSheet, catalogue: Catalogue) -> dict[str, list[str]]:
        model = sheet.model
        listed_as = catalogue.vehicles.get(model.name)
        extras = write_items(model, listed_as or self.blank(catalogue).model)
        figures = [*(f"{label} {sheet.best(figure)}" for label, figure in FIGURES.items()), f"seats {model.seats}"]
        return {"Model": [model.name] if listed_as else [], "Figures": list(dict.fromkeys([*figures, *extras]))}

    def revise(self, sheet: VehicleSheet, catalogue: Catalogue) -> None:
        sheet.lost = {figure: lost for figure, lost in sheet.lost.items() if lost}


def _altered(model: VehicleModel, item: str) -> VehicleModel:
    return read_gear(VehicleModel, Part(item, model.name, [item]), model)
