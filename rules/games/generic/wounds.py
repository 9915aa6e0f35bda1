"""Hit points and counters: how they go down and up, and what `/status` shows of them."""

from collections.abc import Callable

from rules.engine import Health, NoVehicle, effects, ruleset
from rules.sheets.model import MOST, Counter
from rules.text import exact, pick
from . import costs, derived, harm, saves
from .catalogue import Catalogue
from .conditions import armour_class, is_at_zero, is_immune
from .figure_fields import show_ac
from .options import AT_ZERO
from .sheet import Dying, Fighter, Play, Scene, Sheet

CONCENTRATING = "concentrating"


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    """How a combatant is doing in the generic games, by their hit points and conditions."""

    def health(self, scene: Scene, who: Fighter) -> Health:
        """Rate a combatant by hit points: down or dead at 0, injured below full.

        A sheet marked down is down. Without hit points, any damage counts as injured.
        """
        sheet = who.sheet
        hp = sheet.hp
        if hp and hp.left <= 0:
            return Health.DEAD if _is_dead(scene, who) else Health.DOWN
        return Health.of(down=sheet.down, hurt=hp.left < hp.full if hp else sheet.damage)

    def share_left(self, scene: Scene, who: Fighter) -> float | None:
        """Return hit points left as a share of the full amount. None if the sheet has no hit points."""
        hp = who.sheet.hp
        return hp.left / max(1, hp.full) if hp else None

    def can_fall(self, who: Fighter) -> bool:
        """Whether the combatant has hit points. Without them damage is only added up."""
        return who.sheet.hp is not None

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        """Say why a combatant cannot act: `down`, even if dead, or a condition such as `stunned`. None if they can."""
        if self.health(scene, who).fallen:
            return "down"
        conditions = scene.catalogue.conditions
        for effect in who.effects:
            if effect.name in conditions and conditions[effect.name].no_actions:
                return effect.name
        return None

    def is_immune(self, scene: Scene, who: Fighter, condition: str) -> bool:
        """Whether the combatant's sheet gives immunity to this condition."""
        return is_immune(who, condition)

    def figures(self, scene: Scene, who: Fighter) -> str:
        """Write a combatant's hit points for the tracker: `HP 7/12 Temp 5`, or with no HP any tally: `Damage 4`."""
        sheet = who.sheet
        shown = []
        if sheet.hp:
            shown.append(f"HP {sheet.hp.left}/{sheet.hp.full}")
        elif sheet.damage:
            shown.append(f"Damage {sheet.damage}")
        if sheet.temp:
            shown.append(f"Temp {sheet.temp}")
        return " ".join(shown)

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        """List the word for a combatant's health, then any of `dead`, `stable` or `dying (saves made 1, failed 0)`."""
        health = self.health(scene, who)
        dying = who.sheet.dying or Dying()
        if health is Health.DEAD:
            return [health.word, "dead"]
        if is_dying(scene, who):
            return [health.word, f"dying (saves made {dying.successes}, failed {dying.failures})"]
        return [health.word, dying.fate] if dying.fate else [health.word]

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        """Write one row for `/status`: AC as conditions change it, armour, counters, hit dice and limited actions."""
        sheet = who.sheet
        shown = []
        if sheet.ac is not None:
            shown.append(f"AC {show_ac(armour_class(scene, who, sheet.ac), scene.catalogue)}")
        if sheet.armour:
            shown.append(f"Armour {sheet.armour}")
        shown += [f"{name} {each.left}/{each.full}" for name, each in sheet.counters.items()]
        if sheet.hit_dice_spent:
            full = derived.hit_dice_count(sheet)
            shown.append(f"Hit dice {max(0, full - sheet.hit_dice_spent)}/{full}")
        shown += [supply for action in sheet.attacks if (supply := costs.supply(sheet, action))]
        return [" · ".join(shown)]


def _is_dead(scene: Scene, who: Fighter) -> bool:
    """Whether somebody at 0 HP is dead: by any fate on their sheet, or else by the option `at-zero`.

    Under death saves, one whom no player controls is dead at once, unless stable. The caller checks the hit points.
    """
    rule = scene.option(AT_ZERO)
    if who.sheet.dying and who.sheet.dying.fate:
        return who.sheet.dying.fate == "dead"
    return rule == "dead" or (rule == "death-saves" and who.controller is None)


def is_dying(scene: Scene, who: Fighter) -> bool:
    """Whether a combatant is at 0 HP and must roll death saves, being neither stable nor dead."""
    if not is_at_zero(who) or scene.option(AT_ZERO) != "death-saves":
        return False
    return not (_is_dead(scene, who) or (who.sheet.dying and who.sheet.dying.fate))


def dying_of(who: Fighter) -> Dying:
    """Return a combatant's record of death saves, and put a new one on their sheet if they have none."""
    who.sheet.dying = who.sheet.dying or Dying()
    return who.sheet.dying


def fail_death_saves(play: Play, who: Fighter, count: int) -> None:
    """Count so many failed death saves against a combatant, who is no longer stable, and dies at the game's limit."""
    dying = dying_of(who)
    dying.failures = min(dying.failures + count, play.catalogue.figures.dying.saves)
    dying.fate = "dead" if dying.failures == play.catalogue.figures.dying.saves else None


def take(play: Play, who: Fighter, blow: harm.Blow) -> None:
    """Deal a blow to a combatant and report it: armour and defences reduce it, and `hurt` applies what is left.

    So it may also knock them out, kill them, end their conditions or break their concentration.
    """
    net = harm.net_damage(play, who, blow)
    hurt(play, who, net.amount, blow, harm.explain(net, blow))
    if not net.amount and harm.is_immune_to(play, who, blow):
        play.instead_of_figures(who).note(f"It does {who.name} no harm.")


def hurt(play: Play, who: Fighter, amount: int, blow: harm.Blow | None = None, told: str = "") -> None:
    """Take `amount` of damage off a combatant's temporary and then real hit points, and report it. Armour is ignored.

    It may knock them out, fail death saves, kill by massive damage, end conditions or break concentration. A sheet with
    no HP adds it to its tally. `blow` is the damage before armour; one that `spares` leaves stable anybody whom it
    brings to 0 HP. `told` replaces the usual `takes 7` in the report.
    """
    sheet = who.sheet
    soaked = min(amount, sheet.temp)
    sheet.temp -= soaked
    if soaked:
        told = f"{told or f'takes {amount}'}, {soaked} of it off Temp"
    through = amount - soaked
    had = sheet.hp.left if sheet.hp else 0
    _shift(sheet, -through)
    blow = blow or harm.Blow([harm.TypedDamage(amount)])
    if blow.spares and had and is_at_zero(who):
        dying_of(who).fate = "stable"
        through = 0
    is_massive = through > 0 and _harm_at_zero(play, who, through, had, critical=blow.critical)
    play.harmed(who, blow.total, amount, told)
    if is_massive:
        play.figures_of(who).note(f"Massive damage: {through - had} beyond 0 HP is {who.name}'s maximum or more.")
    if amount and who.effects:
        _disturb_effects(play, who, amount)


def _harm_at_zero(play: Play, who: Fighter, through: int, had: int, *, critical: bool) -> bool:
    """Under death saves, apply what damage does to one who is now at 0 HP. Returns True if massive damage kills them.

    `through` is the damage that got past temporary HP, and `had` is their HP before it. Damage is massive if their
    maximum or more is left over. Otherwise one who was at 0 HP already fails a death save, or two for a critical hit.
    Does nothing to the dead, or to one above 0 HP.
    """
    hp = who.sheet.hp
    if not hp or hp.left or play.option(AT_ZERO) != "death-saves" or _is_dead(play, who):
        return False
    if through - had >= hp.full:
        dying_of(who).fate = "dead"
        return True
    if had == 0:
        fail_death_saves(play, who, 2 if critical else 1)
    return False


def _disturb_effects(play: Play, who: Fighter, amount: int) -> None:
    """After a combatant takes `amount` of damage, end their conditions that damage ends, such as `asleep`.

    If they are concentrating they roll the save for it, and on a failure the spell ends. Any concentration or grip
    whose keeper can no longer act ends with no roll.
    """
    conditions = play.catalogue.conditions
    rule = play.catalogue.figures.concentration
    for effect in list(who.effects):
        if effect.name in conditions and conditions[effect.name].ends_when_harmed:
            effects.end(play, who, effect)
        elif effect.holds and effect.name == CONCENTRATING and rule and not play.rules.vitals.unable(play, who):
            roll = saves.save_roll(play, who, rule.save, max(rule.least_dc, amount // 2))
            if not saves.makes_save(play, who, roll, f"to keep up {effect.holds}"):
                effects.end(play, who, effect)
    effects.end_loose_bonds(play)


def slay(play: Play, who: Fighter, fate: str) -> None:
    """Take all of a combatant's hit points, report it, and end any concentration or grip of theirs.

    They die if `fate` is `dead`. Otherwise the game's rule for 0 HP applies. A sheet with no hit points is marked down
    either way.
    """
    hp = who.sheet.hp
    lost = hp.left if hp else 0
    if hp:
        hp.left = 0
    else:
        who.sheet.down = True
    if hp and fate == "dead":
        dying_of(who).fate = "dead"
    play.harmed(who, lost, lost, "falls")
    effects.end_loose_bonds(play)


def require_alive(scene: Scene, who: Fighter) -> None:
    """Refuse to heal a combatant who is dead."""
    if scene.health(who) is Health.DEAD:
        raise scene.refusal(f"{who.name} is past healing.", "A referee can bring them back with /hp: =1.")


def heal(play: Play, who: Fighter, amount: int) -> None:
    """Give hit points back, up to the maximum, and report it. One who was at 0 HP wakes, even if dead.

    A sheet with no HP has its tally of damage lowered instead.
    """
    was_at_zero = is_at_zero(who)
    gained = _shift(who.sheet, amount)
    if was_at_zero and amount:
        wake(play, who)
    play.show_vitals(who, f"regains {gained} HP", healed=True)


def wake(play: Play, who: Fighter) -> None:
    """Clear the death saves, and any death, of one who has hit points again.

    In a game with `prone`, they are made prone in a fight unless immune, and outside a fight they get up.
    """
    who.sheet.dying = None
    if prone := play.catalogue.figures.prone:
        effects.lift(who, prone)
        if play.fight and not is_immune(who, prone):
            effects.put(who, prone)


def give_temp(play: Play, who: Fighter, amount: int) -> None:
    """Give a combatant temporary hit points, and report it. They do not add up: the larger amount stays."""
    who.sheet.temp = min(max(who.sheet.temp, amount), MOST)
    play.show_vitals(who, "now has")


def pool_setter(who: Fighter, label: str) -> Callable[[Play, str, int], None]:
    """Return the function by which `/hp` changes a combatant's HP, Temp, or the counter with this label.

    An empty label means HP, and an unknown one is refused.
    """
    sheet = who.sheet
    name = exact(label or "HP", ["HP", "Temp"]) or pick(label, ["HP", "Temp", *sheet.counters], "counter")

    def change(play: Play, sign: str, amount: int) -> None:
        """Raise (`+`), lower (`-`) or set (`=`) the chosen HP, Temp or counter by an amount, and report it."""
        if name == "HP":
            _change_hit_points(play, who, sign, amount)
        elif name == "Temp":
            sheet.temp = _after(sheet.temp, sign, amount, MOST)
            play.show_vitals(who, "now has")
        else:
            change_counter(play, who, name, sign, amount)

    return change


def change_counter(play: Play, who: Fighter, name: str, sign: str, amount: int) -> None:
    """Raise (`+`), lower (`-`) or set (`=`) a combatant's counter within its bounds, and report it."""
    counter = who.sheet.counters[name]
    counter.left = _after(counter.left, sign, amount, counter.full)
    play.figures_of(who).tell("harm", f"{who.name}: {name} {counter.left}/{counter.full}")


def _change_hit_points(play: Play, who: Fighter, sign: str, amount: int) -> None:
    """Apply `/hp` to a combatant: `-` harms them, `+` heals them, and `=` sets their hit points.

    Harm ignores armour. Only `=` brings back the dead, and it raises the maximum if need be.
    """
    sheet = who.sheet
    if sign == "-":
        hurt(play, who, amount)
    elif sign == "+" and play.health(who) is Health.DEAD:
        play.about(who).tell("flag", f"{who.name} is past healing. /hp with =1 brings them back.")
    elif sign == "+":
        heal(play, who, amount)
    else:
        sheet.hp = Counter(left=amount, full=max(amount, sheet.hp.full if sheet.hp else 1))
        sheet.damage = 0
        if amount:
            sheet.dying = None
        play.show_vitals(who, "now has")


def _after(left: int, sign: str, amount: int, full: int) -> int:
    """Return what a pool holds after `+`, `-` or `=` an amount, kept between 0 and `full`."""
    return max(0, min(full, {"+": left + amount, "-": left - amount, "=": amount}[sign]))


def _shift(sheet: Sheet, points: int) -> int:
    """Heal a sheet by `points`, or harm it if they are negative, within its bounds. Returns the signed change made.

    On a sheet with no HP, this moves the tally of damage the opposite way.
    """
    if sheet.hp:
        before = sheet.hp.left
        sheet.hp.left = _after(before, "+", points, sheet.hp.full)
        return sheet.hp.left - before
    before = sheet.damage
    sheet.damage = _after(before, "-", points, MOST)
    return before - sheet.damage
