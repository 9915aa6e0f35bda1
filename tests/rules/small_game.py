"""The game that docs/adding-a-ruleset.md shows, taken from the page itself."""

import re
import tomllib
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "adding-a-ruleset.md").read_text(encoding="utf-8")
CODE, DATA = (re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1] for language in ("python", "toml"))

exec(CODE, module := {"__name__": __name__})
SMALL_GAME = module["RULESET"]
# It has no folder in data/ to be read from.
vars(SMALL_GAME)["catalogue"] = SMALL_GAME.catalogue_model.model_validate(tomllib.loads(DATA))
