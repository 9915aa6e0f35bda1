"""Finding a thing by a typed name."""

import pytest

from rules.text.names import pick
from tests.rules.table import refused


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Revolvr", r"Did you mean Revolver\?$"), ("SMG", r"SMG”. Choose from Revolver or Smoke Grenade\.$")],
)
def test_only_a_plausible_name_is_suggested(typed, advice):
    with refused(advice):
        pick(typed, ["Revolver", "Smoke Grenade"], "weapon")
