"""Health, Resolve and a group's Size: losing them, regaining them, and how they show."""

from rules.engine import Health, NoVehicle, ruleset
from rules.text import units
from .catalogue import Catalogue, Weapon
from .sheet import Fighter, Play, Scene, Sheet


def harm_of(target: Fighter, net: int, weapon: Weapon) -> int:
    """Return a hit's harm: its net plus the weapon's damage, less the target's best armour, and at least 0.

    Against a group it is the net alone.
    """
    if target.sheet.is_group:
        return net
    armour = max((suit.armour for suit in target.sheet.armour), default=0)
    return max(0, net + weapon.damage - armour)


def wound(play: Play, attacker: Fighter, target: Fighter, net: int, weapon: Weapon) -> None:
    """Deal and report a hit: its net plus the weapon's damage, less the target's best armour.

    Against a group, neither the weapon nor armour matters, and each net success fells one.
    """
    if target.sheet.is_group:
        play.instead_of_figures(target, attacker).note("Each net success fells one of them.")
        hurt(play, target, net)
        return
    damage = net + weapon.damage
    worn = max(target.sheet.armour, key=lambda suit: suit.armour, default=None)
    if weapon.damage:
        play.about(attacker, target).note(f"Damage {damage}: net {net} + {weapon.name} {weapon.damage}.")
    stopped = damage - harm_of(target, net, weapon)
    if worn and stopped:
        play.figures_of(target).note(f"{worn.name} stops {stopped}.")
    hurt(play, target, damage, stopped)


def hurt(play: Play, who: Fighter, damage: int, stopped: int = 0) -> None:
    """Take `damage` less `stopped` off a combatant's Health, or off a group's Size, down to 0, and report it.

    `stopped` is what armour absorbs.
    """
    lost = min(damage - stopped, who.sheet.health(play.catalogue))
    who.sheet.losses += lost
    play.harmed(who, damage, damage - stopped, f"loses {lost}" if who.sheet.is_group else "")


def shake(play: Play, who: Fighter, amount: int) -> None:
    """Take Resolve from a combatant, and report it. A group has none, and loses members instead."""
    if who.sheet.is_group:
        hurt(play, who, amount)
        return
    lost = min(amount, who.sheet.resolve(play.catalogue))
    who.sheet.resolve_lost += lost
    play.figures_of(who).tell("harm", f"{who.name} loses {lost} Resolve: {', '.join(play.vitals_of(who))}")
    if is_broken(play, who):
        play.about(who).tell("harm", f"{who.name} is broken, and yields, flees or obeys")
    elif lost:
        play.instead_of_figures(who).tell("harm", f"{who.name} is shaken")


def restore(play: Play, who: Fighter, *, health: int = 0, resolve: int = 0) -> None:
    """Give a combatant back up to so much Health and Resolve, and report any gain. Nothing happens to a group."""
    sheet = who.sheet
    catalogue = play.catalogue
    if sheet.is_group:
        return
    was_broken = is_broken(play, who)
    # A server's new table may have lowered the maximum below what was lost.
    losses = sheet.full_health(catalogue) - sheet.health(catalogue)
    resolve_lost = sheet.full_resolve(catalogue) - sheet.resolve(catalogue)
    health = min(health, losses)
    resolve = min(resolve, resolve_lost)
    sheet.losses = losses - health
    sheet.resolve_lost = resolve_lost - resolve
    gains = " and ".join(f"{amount} {name}" for name, amount in (("Health", health), ("Resolve", resolve)) if amount)
    if health:
        play.show_vitals(who, f"recovers {gains}", healed=True)
    elif resolve:
        play.figures_of(who).tell("harm", f"{who.name} recovers {gains}: {', '.join(play.vitals_of(who))}")
    if was_broken and resolve:
        play.about(who).note(f"{who.name} is no longer broken.")


def is_broken(scene: Scene, who: Fighter) -> bool:
    """Whether a combatant's Resolve is gone."""
    return who.sheet.resolve_lost > 0 and not who.sheet.resolve(scene.catalogue)


def _is_down(scene: Scene, who: Fighter) -> bool:
    """Whether a combatant's Health is gone, or for a group whether nobody stands."""
    return who.sheet.losses > 0 and not who.sheet.health(scene.catalogue)


def first_aid_wait(scene: Scene, who: Fighter) -> int:
    """Return the seconds until first aid may be tried on a combatant again; 0 if it may be tried now."""
    if who.sheet.treated_at is None:
        return 0
    interval = scene.catalogue.tables.recovery.hours_between_first_aid * units.HOUR
    return max(0, who.sheet.treated_at + interval - scene.clock)


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    """How a combatant is doing in Expanse 2.0, for the tracker and `/status`."""

    def health(self, scene: Scene, who: Fighter) -> Health:
        """Rate a combatant as down at 0 Health, and injured after any loss. Nobody is rated dead."""
        return Health.of(down=_is_down(scene, who), hurt=who.sheet.losses)

    def share_left(self, scene: Scene, who: Fighter) -> float | None:
        """Return Health left as a share of full Health. In this game it is never None."""
        return who.sheet.health(scene.catalogue) / max(1, who.sheet.full_health(scene.catalogue))

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        """Say why a combatant cannot act: `down` at 0 Health, or `broken` at 0 Resolve. None if they can."""
        if _is_down(scene, who):
            return "down"
        return "broken" if is_broken(scene, who) else None

    def looks(self, scene: Scene, who: Fighter) -> str:
        """Say what players see of a referee's combatant: the usual word, or for a standing group its numbers."""
        sheet = who.sheet
        standing = sheet.health(scene.catalogue)
        if not (sheet.is_group and standing):
            return super().looks(scene, who)
        return f"reduced to {standing} of {sheet.size}" if sheet.losses else f"{standing} strong"

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        """Say how long it is until first aid can be given again, if there is a wait."""
        wait = first_aid_wait(scene, who)
        return [f"Treated: first aid again in {units.show_span(wait)}"] if wait else []

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        """List whichever of `broken` and `aiming` hold."""
        holding = {"broken": is_broken(scene, who), "aiming": who.sheet.aim is not None}
        return [mark for mark, holds in holding.items() if holds]
