"""Sheets as text: declared fields, the stat line and the inventory.

The names here are what a game is written with. The kinds of field are in `fields`, `pools` and `upp`.
"""

from rules.sheets.brackets import Brackets, Row, Unbracketed
from rules.sheets.carried import Armament, Carried, by_name, require_in_hand
from rules.sheets.gear import GearFlag, Models, Rack, Shelf
from rules.sheets.inventory import Inventory
from rules.sheets.mistakes import looks_like_a_weapon, near_miss, refuse_an_effect
from rules.sheets.model import Carrier
from rules.sheets.parts import Figure, Part, figure
from rules.sheets.places import store
from rules.sheets.statline import SheetReader, VehicleReader

__all__ = [
    "Armament",
    "Brackets",
    "Carried",
    "Carrier",
    "Figure",
    "GearFlag",
    "Inventory",
    "Models",
    "Part",
    "Rack",
    "Row",
    "SheetReader",
    "Shelf",
    "Unbracketed",
    "VehicleReader",
    "by_name",
    "figure",
    "looks_like_a_weapon",
    "near_miss",
    "refuse_an_effect",
    "require_in_hand",
    "store",
]
