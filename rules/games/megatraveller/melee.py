"""Hand to hand: blows, butt strokes and shoves. The defence is inside the attacker's roll."""

from collections.abc import Iterator

from rules.engine import effects
from rules.engine.checks import Prospect
from rules.engine.report import Modifier
from rules.engine.state import Until
from rules.engine.words import Situation
from rules.games.megatraveller import arms, blows, knuckles, skills, states, tasks
from rules.games.megatraveller.arms import Arm
from rules.games.megatraveller.blows import Blow
from rules.games.megatraveller.economy import spend
from rules.games.megatraveller.gear import BAT, CLUB, KICK, PUNCH, STAFF, Weapon
from rules.games.megatraveller.sheet import Fighter, Order, Play
from rules.games.megatraveller.skills import Skill
from rules.games.megatraveller.states import STUNNED
from rules.games.megatraveller.volleys import Attack
from rules.text.refusal import Refusal
from rules.text.units import show_metres

RIFLE_AS = {"butt stroke": STAFF, "swung": BAT}


def actions_for(play: Play, order: Order) -> int:
    return play.catalogue.tables.shooting.cautious_actions if tasks.is_cautious(order) else 1


def _gripped(who: Fighter, weapon: Weapon, words: Situation) -> Weapon:
    return who.sheet.makeshift(CLUB) if weapon.two_handed and "one-handed" in words else weapon


def _opponent(play: Play, order: Order) -> Fighter:
    target, reach = order.combatants[0], play.catalogue.figures.band("Point-blank").metres
    if len(order.targets) > 1 or target is order.actor:
        raise Refusal("Hand to hand is against one other combatant. Name one target.")
    if order.range is not None and order.range > reach:
        raise Refusal(
            f"Hand to hand reaches {show_metres(reach)}. Leave the range out to close in, or use the situation thrown."
        )
    return target


def _close_in(play: Play, order: Order, target: Fighter) -> None:
    reach = play.catalogue.figures.band("Point-blank").metres
    play.space.set_range(order.actor, target, min(play.space.range_to(order, target), reach))


def _defence(play: Play, target: Fighter, bearing: states.Bearing) -> tuple[list[Modifier], bool]:
    """The defender's DMs on the attack, and whether the defender is unskilled."""
    if bearing.passive:
        return [], True
    held = (arm for arm in arms.with_limbs(target.sheet).values() if not arm.carried.dropped)
    weapon = _gripped(target, next(arm.weapon for arm in held if not arm.weapon.is_gun), play.lasting(target))
    skill = skills.with_weapon(target.sheet, play.catalogue, weapon)
    dms = [Modifier(f"defender's {skill.name}", -skill.dm.value), Modifier("Block", -weapon.block)]
    return dms, skill.level is None


def _blow(play: Play, order: Order, target: Fighter, weapon: Weapon, skill: Skill, label: str) -> Blow:
    actor, figures = order.actor, play.catalogue.figures
    bearing, band = states.bearing(play, target, order.situation), figures.band("Point-blank")
    defence, unskilled = _defence(play, target, bearing)
    dms = [skills.score_dm(actor.sheet, play.catalogue, "STR"), *defence, *blows.shared_dms(play, order, bearing, band)]
    shifts = [Modifier("unskilled defender", tasks.EASIER if unskilled else 0), *blows.shared_shifts(play, order)]
    check = tasks.task(play, actor, label, figures.melee.level, dms, skill, shifts)
    execution = blows.is_execution(order, weapon, bearing, band)
    return Blow(target, check, weapon, skill, weapon.pen, melee=True, execution=execution)


def _kicking_skill(play: Play, order: Order, target: Fighter) -> Skill:
    bearing = states.bearing(play, target, order.situation)
    low = bearing.fallen or "prone" in bearing.words or "tiny" in bearing.words
    return skills.best(order.actor.sheet, play.catalogue, skills.MARTIAL_ARTS, *([skills.BRAWLING] if low else []))


class Melee(Attack):
    def __init__(self, play: Play, order: Order, arm: Arm) -> None:
        super().__init__(play, order, arm)
        target, manner = _opponent(play, order), order.situation.last_of(RIFLE_AS)
        weapon = order.actor.sheet.makeshift(RIFLE_AS[manner]) if manner else arm.weapon
        weapon = _gripped(order.actor, weapon, play.lasting(order.actor) | order.situation)
        usual = skills.with_weapon(order.actor.sheet, play.catalogue, weapon)
        skill = _kicking_skill(play, order, target) if arm.name == KICK else usual
        self.blow = _blow(play, order, target, weapon, skill, "To hit")

    def prospect(self) -> Prospect:
        return self.blow.check.prospect()

    def make(self) -> Iterator[Fighter]:
        play, order, arm, blow = self.play, self.order, self.arm, self.blow
        _close_in(play, order, blow.target)
        used_as = "" if blow.weapon is arm.weapon else f" as a {blow.weapon.name}"
        play.about(order.actor, blow.target).note(f"{arm.name}{used_as} at Point-blank.")
        if not self.strike(blow).success:
            return
        yield blow.target
        if arm.name == PUNCH:
            knuckles.punch_lands(play, order.actor, knuckles.spot_of(order))
        elif "swung" in order.situation:
            self._risk_the_gun()

    def _risk_the_gun(self) -> None:
        play, breaks_from = self.play, self.play.catalogue.tables.brawling.breaks_from
        thrown = play.dice.roll(play.catalogue.figures.melee.mishap_dice)
        breaks = thrown.total >= breaks_from
        self.arm.carried.broken |= breaks
        verdict = f"the {self.arm.name} is broken" if breaks else f"under {breaks_from}, so no harm to the gun"
        play.about(self.order.actor).roll("Mishap", thrown, verdict=verdict)


def shove(play: Play, order: Order) -> None:
    actor, target, catalogue = order.actor, _opponent(play, order), play.catalogue
    skill = skills.best(actor.sheet, catalogue, skills.BRAWLING)
    blow = _blow(play, order, target, actor.sheet.makeshift(PUNCH), skill, "Shove")
    spend(play, actor, actions_for(play, order))
    lead, say = tasks.Lead.kept(play), play.about(actor, target)
    outcome = blows.roll_to_hit(play, order, blow)
    if not outcome.success:
        _close_in(play, order, target)
        lead.headline(say, f"{actor.name} fails to shove {target.name} back", "miss")
        return
    order.range = catalogue.figures.band("Close").metres
    play.space.set_range(actor, target, order.range)
    lead.headline(say, f"{actor.name} shoves {target.name} back", "hit")
    say.note(f"They are now at Close, {show_metres(order.range)}.")
    if outcome.margin >= catalogue.tables.brawling.stunning_margin and not effects.find(target, STUNNED):
        effects.put(target, STUNNED, until=Until(clock=play.clock + catalogue.figures.round_seconds))
        say.note(f"{target.name} is stunned until the round ends.")
