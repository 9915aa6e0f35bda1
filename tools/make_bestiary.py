"""Write `data/5e/monsters.toml` from 5e-database's monsters, with the importer that users have.

Run it from the project's root: `python -m tools.make_bestiary 5e-SRD-Monsters.json`.
It prints how many of the file's attacks and saving throws the bot runs by itself.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from rules.files.characters.fifth.actions import read_title
from rules.files.characters.reading import read_characters
from rules.files.characters.writing import PARTLY_BY_HAND
from rules.games import registry

_OUTPUT = Path(__file__).parents[1] / "data" / "5e" / "monsters.toml"
_HEAD = """\
# The monsters of the SRD 5.1: figures and names only. See NOTICE.txt.
# tools/make_bestiary.py writes this file, so mend the importer and run that, and do not edit it.

[stock]
"""
# A stock name has no comma or bracket. The form in which a shapechanger fights gets the plain name.
_NAMES = {
    "Deep Gnome (Svirfneblin)": "Deep Gnome",
    "Giant Rat (Diseased)": "Diseased Giant Rat",
    "Succubus/Incubus": "Succubus",
    "Vampire, Vampire Form": "Vampire",
}


def stock_name(name: str) -> str:
    """Turn a monster's name in the file into its stock name, with no comma or bracket: `Werewolf Wolf Form`."""
    return _NAMES.get(name) or name.removesuffix(", Hybrid Form").replace(",", "")


def main(source: Path) -> None:
    """Write `data/5e/monsters.toml` from the JSON file `source`, and print each doubt and how many actions run."""
    rules = registry.ruleset("5e")
    rows: list[str] = []
    tally: Counter[str] = Counter()
    for monster in json.loads(source.read_text(encoding="utf-8")):
        name = stock_name(monster["name"])
        [imported] = read_characters(json.dumps(monster | {"name": name}), rules, rules.catalogue).sheets
        sheet = rules.sheets.model.model_validate_json(imported.character.sheet)
        parts = [part for section in rules.sheets.write(sheet, rules.catalogue).values() for part in section]
        rows.append(f"{json.dumps(name)} = {json.dumps(', '.join(parts), ensure_ascii=False)}\n")
        _count_actions(monster, sheet, tally)
        for doubt in imported.unread:
            sys.stdout.write(f"{name}: {doubt}\n")
    _OUTPUT.write_text(_HEAD + "".join(rows), encoding="utf-8")
    sys.stdout.write(f"{len(rows)} monsters\n")
    for kind in ("attacks", "saves"):
        whole = tally[f"{kind} that run"] - tally[f"{kind} that run in part"]
        sys.stdout.write(f"{tally[f'{kind} that run']} of {tally[kind]} {kind} run, {whole} of them whole\n")


def _count_actions(monster: dict[str, Any], sheet: Any, tally: Counter[str]) -> None:
    """Add to `tally` a monster's attacks and saves: how many the file has, how many run, and how many only in part."""
    running = {action.name: action for action in sheet.attacks if action.harms}
    notes = (note.partition(": ") for note in sheet.notes)
    in_part = [name for heading, _, names in notes if heading == PARTLY_BY_HAND for name in names.split(", ")]
    for entry in monster.get("actions", []):
        name, _ = read_title(entry["name"])
        action = running.get(name)
        for kind, key, figure in (("attacks", "attack_bonus", "to_hit"), ("saves", "dc", "dc")):
            if key not in entry:
                continue
            tally[kind] += 1
            if action and getattr(action, figure) is not None:
                tally[f"{kind} that run"] += 1
                if name in in_part:
                    tally[f"{kind} that run in part"] += 1


if __name__ == "__main__":
    main(Path(sys.argv[1]))
