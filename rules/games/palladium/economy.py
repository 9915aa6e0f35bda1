"""The attacks that each combatant has to spend in a melee."""

from rules.engine.allowance import Allowance
from rules.engine.state import NoVehicle
from rules.games.palladium.catalogue import Catalogue
from rules.games.palladium.sheet import Fighter, Play, Scene, Sheet
from rules.text.names import counted


class Attacks(Allowance[Sheet, NoVehicle, Catalogue]):
    """One attack a turn, for as long as the melee's attacks last."""

    unit = "attack"

    def left(self, scene: Scene, who: Fighter) -> int:
        acted = scene.turn is not None and scene.is_turn_of(who) and who.id in scene.turn.acted
        return 0 if acted else min(1, who.sheet.attacks_left)

    def spend(self, play: Play, who: Fighter, cost: int) -> None:
        who.sheet.attacks_spent += min(cost, who.sheet.attacks_left)

    def overspent(self, scene: Scene, who: Fighter, cost: int) -> str | None:
        if not super().overspent(scene, who, cost):
            return None
        if who.sheet.attacks_left:
            return f"{who.name} has already spent this turn's attack."
        return f"{who.name} has no attacks left this melee."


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
