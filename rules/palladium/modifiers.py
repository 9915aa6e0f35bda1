"""What wounds and the situation add to a roll."""

from rules.encounter.report import Modifier, named
from rules.encounter.words import Situation, group_of
from rules.palladium.body import Body
from rules.palladium.sheet import Fighter, Scene

PRONE = "prone"


def word_modifier(scene: Scene, word: str | None) -> Modifier | None:
    return Modifier(word, scene.catalogue.words[word].dm or 0) if word else None


def word_of(scene: Scene, words: Situation, group: str) -> str | None:
    """Of words that exclude each other, the one that holds."""
    return words.last_of(group_of(scene.catalogue.words, group))


def combat_modifiers(scene: Scene, who: Fighter, words: Situation) -> list[Modifier]:
    """What every strike, parry and dodge takes."""
    body = Body.of(scene, who)
    stage, sees_in_dark = body.head_stage, any(piece.night_vision for piece in who.sheet.armour)
    return named(
        None if sees_in_dark else word_modifier(scene, word_of(scene, words, "light")),
        word_modifier(scene, word_of(scene, words, "intoxication")),
        Modifier("wounds", body.penalty.combat),
        Modifier("head injury", stage.penalty.combat) if stage else None,
        *scene.effect_dms(who),
    )


def stance(scene: Scene, who: Fighter, words: Situation) -> Modifier | None:
    return word_modifier(scene, PRONE) if PRONE in words or Body.of(scene, who).has_useless_leg else None


def skill_modifiers(scene: Scene, who: Fighter) -> list[Modifier]:
    body = Body.of(scene, who)
    stage = body.head_stage
    return named(
        Modifier("wounds", body.penalty.skills),
        Modifier("head injury", stage.penalty.skills) if stage else None,
        *scene.effect_dms(who),
    )
