"""Hand to hand: blows, shoves, and what a punch does to the hand. The defence is inside the attacker's roll."""

from rules.engine import Modifier, Situation, Until, effects, kinds, placing
from rules.text import Refusal
from . import checks, hits, skills, weapons, wounds
from .catalogue import BAT, CLUB, KICK, PUNCH, STAFF, TECH_LEVEL, Weapon
from .sheet import Fighter, Order, Plan, Play, Scene

RIFLE_AS = {"butt stroke": STAFF, "swung": BAT}  # What a rifle strikes as, by situation word.
HARD, SEMI_HARD, SOFT = SPOTS = ("hard", "semi-hard", "soft")  # What a punch may land on.
GLASS, SAFETY_GLASS, RESIN = PANES = ("glass", "safety glass", "resin")


def prepare_blow(scene: Scene, order: Order, arm: weapons.Arm) -> hits.ReadyAttack:
    """Work out, without rolling, a blow with a melee weapon, a limb, or a rifle used as a club.

    Once made, the attack first closes the range to Point-blank. A hit may bruise a fist or break a swung rifle. Refuses
    several targets, the actor as the target, and a typed range beyond Point-blank.
    """
    actor = order.actor
    target = _opponent(scene, order)
    manner = order.situation.last_of(RIFLE_AS)
    weapon = actor.sheet.makeshift(RIFLE_AS[manner]) if manner else arm.weapon
    weapon = _gripped(actor, weapon, scene.lasting(actor) | order.situation)
    broad = _kicking_skills(scene, order, target) if arm.name == KICK else []
    skill = skills.with_weapon(actor.sheet, scene.catalogue, weapon, *broad)
    blow = _build_blow(scene, order, target, weapon, skill, "To hit")

    def make(play: Play) -> list[Fighter]:
        """Close in, roll and report the blow, and list its victim if it hits. A hit may hurt a fist or break a gun."""
        _close_in(play, order, target)
        used_as = "" if weapon is arm.weapon else f" as a {weapon.name}"
        play.about(actor, target).note(f"{arm.name}{used_as} at Point-blank.")
        if not hits.strike(play, order, blow).success:
            return []
        if arm.name == PUNCH:
            _risk_the_hand(play, order)
        if manner == "swung":
            _risk_the_gun(play, actor, arm)
        return [target]

    return hits.ReadyAttack(blow, blow.check.prospect, make)


def _risk_the_gun(play: Play, who: Fighter, arm: weapons.Arm) -> None:
    """Roll and report whether a rifle that was swung as a club breaks, and if so mark it broken."""
    breaks_from = play.catalogue.tables.brawling.breaks_from
    thrown = play.dice.roll(play.catalogue.figures.melee.mishap_dice)
    breaks = thrown.total >= breaks_from
    if breaks:
        arm.carried.broken = True
    verdict = f"the {arm.name} is broken" if breaks else f"under {breaks_from}, so no harm to the gun"
    play.about(who).roll("Mishap", thrown, verdict=verdict)


def shove(scene: Scene, order: Order) -> Plan:
    """Plan a Brawling attack that closes to Point-blank and, on a hit, pushes the foe back to Close range.

    It does no damage, but a hit by a wide enough margin stuns the foe until the round ends. Refuses several targets,
    the actor as the target, and a typed range beyond Point-blank.
    """
    actor = order.actor
    target = _opponent(scene, order)
    catalogue = scene.catalogue
    skill = skills.best(actor.sheet, catalogue, skills.BRAWLING)
    blow = _build_blow(scene, order, target, actor.sheet.makeshift(PUNCH), skill, "Shove")

    def resolve(play: Play) -> None:
        """Close in, and roll and report the shove. A hit pushes the target back, and a good one stuns them."""
        say = play.about(actor, target)
        _close_in(play, order, target)
        outcome = hits.roll_to_hit(play, order, blow)
        whom = f"{target.name} back"
        say.result(outcome.success, f"{actor.name} shoves {whom}", f"{actor.name} fails to shove {whom}", "hit")
        if not outcome.success:
            return
        close = catalogue.figures.band("Close").metres
        placing.push_back(play, actor, target, close)
        apart = play.space.between(actor, target)
        band = "Close, " if apart >= close else ""
        say.note(f"They are now at {band}{scene.show_distance(apart)}.")
        if outcome.margin >= catalogue.tables.brawling.stunning_margin and not effects.find(target, wounds.STUNNED):
            effects.put(target, wounds.STUNNED, until=Until(clock=play.clock + catalogue.figures.round_seconds))
            say.note(f"{target.name} is stunned until the round ends.")

    return Plan(order, resolve, hits.cost(scene, order))


def _gripped(who: Fighter, weapon: Weapon, words: Situation) -> Weapon:
    """Return the weapon as it is held: a two-handed one in one hand counts as a Club."""
    return who.sheet.makeshift(CLUB) if weapon.two_handed and "one-handed" in words else weapon


def _opponent(scene: Scene, order: Order) -> Fighter:
    """Return the one target of a blow. Refuses several, the actor, or a typed range beyond Point-blank."""
    target = order.combatants[0]
    reach = scene.catalogue.figures.band("Point-blank").metres
    if len(order.targets) > 1 or target is order.actor:
        raise Refusal("Hand to hand is against one other combatant. Name one target.")
    if order.range is not None and order.range > reach:
        raise Refusal(
            f"Hand to hand reaches {scene.show_distance(reach)}. "
            "Leave the range out to close in, or use the situation thrown."
        )
    return target


def _close_in(play: Play, order: Order, target: Fighter) -> None:
    """Shorten the range between the actor and the target to Point-blank, if it is longer."""
    reach = play.catalogue.figures.band("Point-blank").metres
    play.space.set_range(order.actor, target, min(play.space.range_to(order, target), reach))


def _defence(scene: Scene, target: Fighter, posture: hits.Posture) -> tuple[list[Modifier], bool]:
    """Return the DMs that a defender's skill and Block put on a blow, and whether the defender is unskilled.

    They block with their first melee weapon, or else a fist. A passive defender gives no DMs, and counts as unskilled.
    """
    if posture.passive:
        return [], True
    arms = weapons.with_limbs(target.sheet).values()
    first_melee = next(arm.weapon for arm in arms if not (arm.carried.dropped or arm.weapon.is_gun))
    weapon = _gripped(target, first_melee, scene.lasting(target))
    skill = skills.with_weapon(target.sheet, scene.catalogue, weapon)
    dms = [Modifier(f"defender's {skill.name}", -skill.dm.value), Modifier("Block", -weapon.block)]
    return dms, skill.level is None


def _build_blow(
    scene: Scene, order: Order, target: Fighter, weapon: Weapon, skill: skills.Skill, label: str
) -> hits.Blow:
    """Build a blow's task, unrolled: the attacker's skill and STR, less the defender's skill and Block.

    It also has the DMs and shifts that shots share, at Point-blank. An unskilled or passive defender makes it easier.
    Refuses an execution with a blunt weapon, or of a target who is not immobile.
    """
    actor = order.actor
    figures = scene.catalogue.figures
    posture = hits.posture_of(scene, target, order)
    band = figures.band("Point-blank")
    defence, unskilled = _defence(scene, target, posture)
    dms = [skills.score_dm(actor.sheet, scene.catalogue, "STR"), *defence]
    dms += hits.shared_dms(scene, order, posture, band)
    shifts = [Modifier("unskilled defender", checks.EASIER if unskilled else 0), *hits.shared_shifts(scene, order)]
    check = checks.task(scene, actor, label, figures.melee.level, dms, skill, shifts)
    execution = hits.is_execution(order, weapon, posture, band)
    return hits.Blow(target, check, weapon, skill, weapon.pen, melee=True, execution=execution)


def _kicking_skills(scene: Scene, order: Order, target: Fighter) -> list[str]:
    """List the skills that a kick can use: Martial Arts, and also Brawling if the target is fallen, prone or tiny."""
    posture = hits.posture_of(scene, target, order)
    low = posture.fallen or "prone" in posture.words or "tiny" in posture.words
    return [skills.MARTIAL_ARTS, skills.BRAWLING] if low else [skills.MARTIAL_ARTS]


# What a punch does to the hand that throws it.


def _spot_of(order: Order) -> str:
    """Return what the order's punch lands on: `hard`, `soft`, or by default `semi-hard`."""
    return order.situation.last_of(SPOTS) or SEMI_HARD


def _is_gloved(play: Play, who: Fighter) -> bool:
    """Whether a combatant's armour protects their hand. If it does, this also reports so."""
    gloved = any(armour.hand_av or (armour.sealed and armour.av) for armour in who.sheet.armour)
    if gloved:
        play.figures_of(who).note(f"Armour spares {who.name}'s hand.")
    return gloved


def _risk_the_hand(play: Play, order: Order) -> None:
    """Give a Bruise to the actor whose punch has landed, unless the spot is soft or armour protects the hand.

    On a semi-hard spot, they first roll a task to spare the hand.
    """
    who = order.actor
    spot = _spot_of(order)
    if spot == SOFT or _is_gloved(play, who):
        return
    if spot == SEMI_HARD:
        skill = skills.with_weapon(who.sheet, play.catalogue, who.sheet.makeshift(PUNCH))
        check = checks.task(play, who, "Sparing the hand", play.catalogue.figures.melee.spare_the_hand, [], skill)
        if checks.attempt(play, play.about(who), check).success:
            return
    wounds.take_points(play, who, 1, lethal=False)


@kinds.never_refused(cost=1)
def punch_object(play: Play, order: Order) -> None:
    """Punch something hard, semi-hard or soft, which may bruise the hand."""
    play.about(order.actor).headline(f"{order.actor.name} punches something {_spot_of(order)}", "hit")
    _risk_the_hand(play, order)


@kinds.never_refused(cost=1)
def break_window(play: Play, order: Order) -> None:
    """Punch a window, which breaks unless it is resin. A bare hand is cut by plain glass, and otherwise bruised.

    Unless the situation names the pane, the game's tech level decides between glass and resin.
    """
    modern = int(play.option(TECH_LEVEL)) > play.catalogue.figures.melee.last_glass_tech_level
    actor = order.actor
    usual_pane = RESIN if modern else GLASS
    pane = order.situation.last_of(PANES) or usual_pane
    holds = f"{actor.name} punches the window, but it is resin and holds"
    play.about(actor).result(pane != RESIN, f"{actor.name} breaks the {pane}", holds)
    if not _is_gloved(play, actor):
        wounds.take_points(play, actor, 1, lethal=pane == GLASS)
