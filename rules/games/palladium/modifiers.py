"""What wounds and the situation add to a roll."""

from rules.engine.report import Modifier, named
from rules.engine.word_dms import group_dm, word_dm
from rules.engine.words import Situation
from rules.games.palladium.body import Body
from rules.games.palladium.sheet import Fighter, Scene

PRONE = "prone"


def combat_modifiers(scene: Scene, who: Fighter, words: Situation) -> list[Modifier]:
    """What every strike, parry and dodge takes."""
    body = Body.of(scene, who)
    stage, sees_in_dark = body.head_stage, any(piece.night_vision for piece in who.sheet.armour)
    return named(
        None if sees_in_dark else group_dm(scene, words, "light"),
        group_dm(scene, words, "intoxication"),
        Modifier("wounds", body.penalty.combat),
        Modifier("head injury", stage.penalty.combat) if stage else None,
        *scene.effect_dms(who),
    )


def stance(scene: Scene, who: Fighter, words: Situation) -> Modifier | None:
    return word_dm(scene, PRONE) if PRONE in words or Body.of(scene, who).has_useless_leg else None


def skill_modifiers(scene: Scene, who: Fighter) -> list[Modifier]:
    body = Body.of(scene, who)
    stage = body.head_stage
    return named(
        Modifier("wounds", body.penalty.skills),
        Modifier("head injury", stage.penalty.skills) if stage else None,
        *scene.effect_dms(who),
    )
