"""A stat line or an edit that release 1 accepted gives the same sheet.

`stat-lines.json.gz` was recorded through release 1, from the parts in its tests, manual, stock lines, suggestions and
random fights, respelled and mixed at random. A case is: whether it is a vehicle's, the sheet before (None for a new
line), the text, and the sheet after. Left out are signed numbers on pools, and `Hits 3/5` on a new MegaTraveller sheet.
"""

import gzip
import json
from pathlib import Path

import pytest

from rules.files import upgrade
from rules.games.registry import ruleset
from rules.sheets.parts import split_parts

RECORDED = json.loads(gzip.decompress(Path(__file__).with_name("stat-lines.json.gz").read_bytes()))


def stored(key, reader, sheet):
    """A recorded sheet as it loads today, so that fields added since have their defaults."""
    upgrade.upgrade_sheet(key, sheet)
    return reader.model.model_validate_json(json.dumps(sheet))


@pytest.mark.parametrize("key", RECORDED)
def test_every_recorded_line_and_edit_gives_the_same_sheet(key):
    rules = ruleset(key)
    # With the gear of that day, so that correcting a weapon's figures breaks nothing here.
    catalogue = rules.catalogue_model.model_validate(rules.raw_catalogue | RECORDED[key]["gear"])
    for is_vehicle, before, text, after in RECORDED[key]["cases"]:
        reader = rules.vehicles.sheets if is_vehicle else rules.sheets
        if before is None:
            sheet = reader.read(text, catalogue).whole().sheet
        else:
            sheet = stored(key, reader, before)
            reader.change(sheet, split_parts(text), catalogue)
        assert sheet == stored(key, reader, after), text
