"""Positions with a known best play or a known blunder. It is Ruby's turn, for the side red against the side blue."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules.requests.chases import Chase

HOSTILE, MEGA, STAR, PALLADIUM = "hostile-intent", "megatraveller", "star-frontiers", "palladium"
THUG = "967554, Melee-1, Gun Combat-0, Cudgel, Revolver"
GUNMAN = "777777, Gun Combat-2, Autopistol"
BIG, BIG_UPP = "Sky, HP 900, AC 12", "Sky FFF777"
CORRIDOR = ["#" * 8, "." * 8, "#" * 8]
WIZARD = "HP 20, INT 18, Casting INT, Level 5, Slots 3 2/2, Fire Bolt, Fireball"


@dataclass
class Position:
    name: str
    rules: str
    ruby: str  # Her stat line, after the name.
    foes: list[str]
    friends: list[str] = field(default_factory=list)
    range: str = "10"
    rows: list[str] | None = None
    at: str = ""  # The squares of Ruby, the foes and the friends.
    then: Callable | None = None  # Changes the table once the fight has begun.
    shows: tuple[str, ...] = ()  # In what her turn reports,
    hides: tuple[str, ...] = ()
    weapon: str | None = None  # That she ends it holding,
    target: str | None = None  # and whom she has attacked.
    holds: Callable | None = None  # Of the table, afterwards.


def room(width, height=3):
    return ["." * width] * height


def edit(name, change):
    return lambda table: table.edit(name, change)


def hurt(name, amount, **options):
    return lambda table: table.damage(name, amount, **options)


def struck(name, weapon, target):
    """As if they had attacked earlier in the fight."""

    def change(table):
        table[name].last_weapon, table[name].last_target = weapon, table[target].id

    return change


def apart(table):
    return table.scene.space.between(table["Ruby"], table["Sky"])


def chased(model, speed, *, behaviour=None):
    """Ruby drives Ours, with Sky 100 m behind. With a behaviour, nobody is marked as the pursuer."""

    def change(table):
        table.vehicle(model, name="Ours", driver="Ruby", speed=speed)
        table.vehicle(model, name="Theirs", driver="Sky", speed=speed)
        table.do(Chase(pursuer="Theirs", quarry="Ours", gap="100"))
        if behaviour:
            table["Theirs"].chasing = None
            table.edit("Ruby", f"behaviour {behaviour}")

    return change


def chased_toward_a_wall(table):
    table.map("\n".join(["." * 20] * 8 + ["." * 8 + "#" + "." * 11] * 4 + ["." * 20] * 8), scale="10")
    for name, driver, square in (("Ours", "Ruby", "D10"), ("Theirs", "Sky", "A10")):
        table.vehicle("Ground Car", name=name, driver=driver)
        table.place(name, square)
        table.edit(name, "Speed 40, Heading 90")
    table["Theirs"].chasing = table["Ours"].id


def chased_from_ahead(table):
    chased("Ground Car", 40)(table)
    table["Ours"].turn(180)


def steered_clear(table):
    """She keeps her speed up, and the round's travel hits nothing."""
    speed, told = table["Ours"].speed, ""
    while table.scene.fight.round == 1:
        told += table.next().text
    return speed >= 40 and table["Ours"].heading != 90 and "hits a wall" not in told


def side_by_side(table):
    table.map(size="open", scale="1")
    for name, driver, square in (("Ours", "Ruby", "A1"), ("Theirs", "Sky", "B1")):
        table.vehicle("Ground Car", name=name, driver=driver)
        table.place(name, square)
        table.edit(name, "Speed 60, Heading 180")


P = Position
ARMOUR = [
    P("a cudgel beats a revolver against Cloth", HOSTILE, THUG, [f"{BIG_UPP}, Cloth"], range="1", weapon="Cudgel"),
    P("it is worth closing in for the cudgel", HOSTILE, THUG, [f"{BIG_UPP}, Cloth"], range="5", hides=("Revolver",)),
    P("the revolver will do against a shirt", HOSTILE, THUG, [BIG_UPP], range="12", weapon="Revolver"),
    P("the bare foe before the armoured", HOSTILE, GUNMAN, [f"{BIG_UPP}, Combat Armour", "Teal FFF777"], target="Teal"),
    P(
        "no laser at Reflec",
        HOSTILE,
        "777777, Gun Combat-2, Laser Pistol, Autopistol",
        [f"{BIG_UPP}, Reflec"],
        weapon="Autopistol",
    ),
    P(
        "a brawler fires no carbine at arm's length",
        MEGA,
        "A79AA7, Rifle-2, Brawling-2, Carbine, Tonfa",
        ["Sky 877555, Brawling-1, Club"],
        range="1",
        hides=("Carbine",),
        target="Sky",
    ),
    P(
        "the carbine from across the room",
        MEGA,
        "A79AA7, Rifle-2, Brawling-2, Carbine, Tonfa",
        [BIG_UPP],
        weapon="Carbine",
    ),
    P(
        "no laser at an albedo suit",
        STAR,
        "Human, Beam-2, Projectile-2, Laser Pistol, Auto Pistol",
        ["Sky, STR/STA 99/99, Albedo Suit"],
        weapon="Auto Pistol",
    ),
    P(
        "the laser at a skeinsuit",
        STAR,
        "Human, Beam-2, Projectile-2, Needler Pistol, Laser Pistol",
        ["Sky, STR/STA 99/99, Skeinsuit"],
        shows=("Laser Pistol setting 5",),
    ),
    P(
        "the one without a vest",
        PALLADIUM,
        "WP Pistol +3, Pistol",
        ["Sky, SDC 900, Kevlar Vest, Kevlar Helmet", "Teal, SDC 900"],
        target="Teal",
    ),
    P(
        "the heavy gun at heavy armour",
        "expanse",
        "Control 3, Popgun-5, Popgun (damage 0), Cannon (damage 9)",
        ["Sky, Plate (armour 8)"],
        weapon="Cannon",
    ),
    P(
        "many dice at no armour",
        "expanse",
        "Control 1, Popgun-6, Cannon (damage 2), Popgun (damage 1)",
        ["Sky"],
        weapon="Popgun",
    ),
    P(
        "no fire at one who is immune to it",
        "5e",
        "HP 9, Flame (+5, 2d10 fire), Club (+5, 1d6 bludgeoning)",
        [f"{BIG}, Immune (fire)"],
        weapon="Club",
    ),
    P(
        "one big blow at armour that stops small ones",
        "percentile",
        "HP 9, Knife (90%, 1d4), Maul (30%, 2d8)",
        ["Sky, HP 900, Armour 4"],
        weapon="Maul",
    ),
    P(
        "the best weapon, wherever it is listed",
        "generic",
        "HP 9, Knife (+3, 1d4), Axe (+3, 1d12)",
        [BIG],
        weapon="Axe",
    ),
    P(
        "the foe who can be hit",
        "osr",
        "HD 1, Sword",
        ["Sky, HP 90, AC -5 [24]", "Teal, HP 90, AC 9 [10]"],
        target="Teal",
    ),
    P(
        "all the attacks of a multiattack",
        "5e",
        "HP 9, Bite (+5, 1d8), Claw (+5, 1d6), Multiattack (Bite, Claw x2)",
        [BIG],
        shows=("Bite", "Claw"),
    ),
]

FRIENDS = [
    P(
        "no shot down a corridor past a friend",
        MEGA,
        "777777, Rifle-2, Carbine",
        [BIG_UPP],
        ["Rose 777777"],
        rows=CORRIDOR,
        at="A2 H2 C2",
        hides=("line of fire", "It passes"),
        holds=lambda table: table.where("Ruby") != "A2",
    ),
    P(
        "a step aside clears the doorman",
        MEGA,
        "777777, Pistol-2, Revolver",
        [BIG_UPP],
        ["Rose 777777"],
        rows=room(6),
        at="A2 E2 C2",
        target="Sky",
        holds=lambda table: not table.scene.space.in_line(table["Ruby"], table["Sky"]),
    ),
    P(
        "the foe who is in the clear",
        MEGA,
        "777777, Rifle-2, Carbine",
        [BIG_UPP, "Teal FFF777"],
        ["Rose 777777"],
        rows=room(6, 5),
        at="A1 D1 C4 B1",
        target="Teal",
    ),
    P(
        "no shot into a friend's melee while another foe will do",
        HOSTILE,
        GUNMAN,
        [BIG_UPP, "Teal FFF777"],
        ["Rose 777777"],
        rows=room(8, 5),
        at="A3 D1 F5 E1",
        then=hurt("Sky", 2),
        target="Teal",
    ),
    P(
        "no grenade beside a prisoner",
        STAR,
        "Human, DEX/RS 80/80, Thrown-6, Frag Grenade, Needler Pistol",
        ["Sky, STR/STA 99/99", "Teal"],
        rows=room(12),
        at="D2 K2 K1",
        then=edit("Teal", "surrendered"),
        weapon="Needler Pistol",
    ),
    P(
        "no grenade beside a friend",
        HOSTILE,
        "777777, Athletics-3, Gun Combat-2, Frag Grenade, Revolver",
        [BIG_UPP],
        ["Rose 777777"],
        rows=room(12),
        at="A2 J2 H1",
        weapon="Revolver",
    ),
    P(
        "no grenade at arm's length",
        PALLADIUM,
        "Grenade, Knife",
        ["Sky, SDC 900"],
        range="1",
        weapon="Knife",
    ),
    P(
        "a grenade into a knot of foes",
        STAR,
        "Human, DEX/RS 80/80, Thrown-3, Beam-3, Laser Pistol, Frag Grenade",
        ["Sky", "Teal", "Navy"],
        rows=room(12),
        at="D2 K2 K1 K3",
        weapon="Frag Grenade",
    ),
    P(
        "a fireball on three",
        "5e",
        WIZARD,
        [BIG, "Teal, HP 90", "Navy, HP 90"],
        rows=room(14),
        at="A2 M2 M1 M3",
        shows=("Fireball on",),
    ),
    P(
        "no fireball on a friend",
        "5e",
        WIZARD,
        [BIG, "Teal, HP 90"],
        ["Rose, HP 9"],
        rows=room(14),
        at="A2 M2 M1 L2",
        weapon="Fire Bolt",
    ),
    P(
        "no breath through a friend",
        "5e",
        "HP 90, Breath (DC 15 DEX, half, 8d6 fire, line 60 ft, recharge 5), Spit (+5, 1d6, range 60 ft)",
        [BIG],
        ["Rose, HP 9"],
        rows=CORRIDOR,
        at="A2 H2 C2",
        hides=("Rose",),
    ),
]

MANNERS = [
    P(
        "no gun in a fist fight",
        MEGA,
        "777777, Pistol-3, Revolver",
        [BIG_UPP],
        ["Rose 777777"],
        range="3",
        then=struck("Sky", "Punch", "Rose"),
        hides=("Revolver",),
    ),
    P(
        "no gun in a fist fight, in Hostile Intent",
        HOSTILE,
        GUNMAN,
        [BIG_UPP],
        range="1",
        then=struck("Sky", "Unarmed", "Ruby"),
        weapon="Unarmed",
    ),
    P(
        "a gun in a fist fight, for one who is told to shoot",
        HOSTILE,
        GUNMAN,
        [BIG_UPP],
        range="1",
        then=lambda table: (table.edit("Ruby", "behaviour shoot"), struck("Sky", "Unarmed", "Ruby")(table)),
        weapon="Autopistol",
    ),
    P(
        "a gun once a blade is out",
        HOSTILE,
        GUNMAN,
        [f"{BIG_UPP}, Cutlass"],
        range="1",
        then=struck("Sky", "Cutlass", "Ruby"),
        weapon="Autopistol",
    ),
    P("an aim where the turn allows one", HOSTILE, GUNMAN, [BIG_UPP], hides=("snap fire",), target="Sky"),
    P("a burst where it pays", MEGA, "777777, Rifle-1, Assault Rifle", [BIG_UPP], shows=("on auto",)),
    P("the wounded first", HOSTILE, GUNMAN, [BIG_UPP, "Teal FFF777"], then=hurt("Teal", 2), target="Teal"),
    P("never a prisoner", HOSTILE, GUNMAN, [BIG_UPP, "Teal FFF777"], then=edit("Sky", "surrendered"), target="Teal"),
    P(
        "an empty gun is reloaded",
        PALLADIUM,
        "Battle Rifle, Knife",
        ["Sky"],
        then=edit("Ruby", "Shots 0/20"),
        shows=("reloads",),
    ),
    P(
        "a gun that is nearly full is fired",
        PALLADIUM,
        "Attacks 1, WP Rifle +2, Battle Rifle",
        ["Sky, SDC 900"],
        then=edit("Ruby", "Shots 19/20"),
        hides=("reloads",),
        target="Sky",
    ),
    P(
        "a dry gun is reloaded, and no fist is run across the yard",
        HOSTILE,
        GUNMAN,
        [BIG_UPP],
        then=edit("Ruby", "Autopistol Shots 0/7"),
        shows=("reloads",),
        hides=("Unarmed",),
    ),
    P(
        "a hopeless shot is not repeated from afar",
        MEGA,
        "727777, Pistol-0, Revolver",
        [BIG_UPP],
        range="40",
        holds=lambda table: apart(table) < 40,
    ),
    P(
        "into range, and no nearer",
        "generic",
        "HP 9, Sling (+3, 1d4, range 15 m)",
        [BIG],
        rows=room(16),
        at="A2 P2",
        target="Sky",
        holds=lambda table: apart(table) >= 9,
    ),
    P(
        "a guard with no shot dodges",
        HOSTILE,
        "777777, Cudgel",
        [f"{BIG_UPP}, Rifle"],
        rows=room(8),
        at="A2 H2",
        then=edit("Ruby", "behaviour guard"),
        shows=("Ruby dodges",),
    ),
    P(
        "a guard who is far off goes prone",
        HOSTILE,
        "777777, Cudgel",
        [f"{BIG_UPP}, Rifle"],
        rows=room(20),
        at="A2 T2",
        then=edit("Ruby", "behaviour guard"),
        shows=("Ruby goes prone",),
    ),
]

CARE = [
    P(
        "a medic treats a friend who is down",
        HOSTILE,
        "777777, Medic-2, Gun Combat-0, Autopistol",
        [BIG_UPP],
        ["Rose 777777", "Rust 777777"],
        range="30",
        then=hurt("Rust", 15),
        shows=("Rust", "Medic (EDU)"),
    ),
    P(
        "a cleric lifts a friend, however outnumbered",
        "5e",
        "HP 20, WIS 16, Casting WIS, Slots 1 2/2, Mace, Cure Wounds",
        [BIG, "Teal, HP 90"],
        ["Rose, HP 9"],
        then=lambda table: (setattr(table["Rose"], "controller", 3), table.damage("Rose", 9)),
        holds=lambda table: table.scene.stands(table["Rose"]),
    ),
]

DRIVING = [
    P(
        "a quarry that faces its pursuer risks a tight turn",
        HOSTILE,
        "777777, Drive-2",
        [BIG_UPP],
        then=chased_from_ahead,
        shows=("Tight turn",),
    ),
    P(
        "a quarry speeds up",
        HOSTILE,
        "777777, Flyer-1, Autopistol",
        [BIG_UPP],
        then=chased("Air/Raft", 90),
        holds=lambda table: table["Ours"].speed == 170,
    ),
    P(
        "a quarry runs",
        STAR,
        "Human",
        ["Sky"],
        then=chased("Ground Car", 40),
        holds=lambda table: table["Ours"].speed > 40,
    ),
    P(
        "a driver who is told to flee drives",
        HOSTILE,
        "777777, Drive-1",
        [BIG_UPP],
        then=chased("Ground Car", 40, behaviour="flee"),
        holds=lambda table: table["Ours"].speed > 40 and not table["Ruby"].left,
    ),
    P(
        "a quarry steers round a wall",
        HOSTILE,
        "777777, Drive-2",
        [BIG_UPP],
        then=chased_toward_a_wall,
        holds=steered_clear,
    ),
    P(
        "no knife between two cars",
        STAR,
        "Human, Melee-3, Knife",
        ["Sky"],
        then=side_by_side,
        hides=("Knife", "Unarmed"),
    ),
]

POSITIONS = [*ARMOUR, *FRIENDS, *MANNERS, *CARE, *DRIVING]
