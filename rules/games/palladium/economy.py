"""The attacks that each combatant has to spend in a melee."""

from rules.games.palladium.sheet import Fighter, Play, Scene
from rules.text.names import counted


def spend_attack(play: Play, who: Fighter) -> None:
    """Pay for an action. It may refuse, so it comes before any roll."""
    if not play.turn:
        return
    if not who.sheet.attacks_left:
        play.flag(who, f"{who.name} has no attacks left this melee.")
        return
    if play.is_turn_of(who) and who.id in play.turn.acted:
        play.flag(who, f"{who.name} has already spent this turn's attack.")
    who.sheet.attacks_spent += 1


def lose_all_attacks(scene: Scene, who: Fighter) -> None:
    if scene.fight:
        who.sheet.attacks_spent = who.sheet.attacks


def can_borrow(scene: Scene, who: Fighter) -> bool:
    """Whether there is an attack to lose, in this melee or the next."""
    sheet = who.sheet
    return not scene.fight or sheet.attacks_left > 0 or sheet.attacks_borrowed < sheet.attacks


def lose_attack(scene: Scene, who: Fighter) -> None:
    """With none left, it is borrowed from the next melee."""
    if scene.fight and who.sheet.attacks_left:
        who.sheet.attacks_spent += 1
    elif scene.fight and can_borrow(scene, who):
        who.sheet.attacks_borrowed += 1


def pay_for_dodge(scene: Scene, who: Fighter) -> None:
    """A dodge on one's own turn is that turn's attack, so the turn forfeits no other."""
    lose_attack(scene, who)
    if scene.turn and scene.is_turn_of(who) and who.id not in scene.turn.acted:
        scene.turn.acted.append(who.id)


def tell_attacks_left(play: Play, who: Fighter) -> None:
    if play.fight:
        borrowed = f", and {who.sheet.attacks_borrowed} borrowed" if who.sheet.attacks_borrowed else ""
        play.about(who).note(f"{who.name} has {counted(who.sheet.attacks_left, 'attack')} left{borrowed}.")
