"""Laying a server's own gear over the catalogue as shipped."""

import json

from rules.encounter.catalogue import Catalogue
from rules.encounter.ruleset import AnyRuleset


def catalogue_with(rules: AnyRuleset, document: str) -> Catalogue:
    """`document` is JSON: rows by name, under `weapons`, `armour`, `vehicles` and `tables`."""
    raw = rules.raw_catalogue
    merged = raw | {kind: raw[kind] | rows for kind, rows in json.loads(document).items()}
    catalogue: Catalogue = rules.catalogue_model.model_validate(merged)
    return catalogue
