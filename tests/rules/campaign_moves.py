"""What may happen in the random campaign. A move that has nothing to work on does nothing."""

from rules.engine.report import Viewer
from rules.engine.scene import Scene
from rules.engine.state import PARTY
from rules.files.encounters.export import export_document, export_file
from rules.files.encounters.preps import LoadPrep, prepare
from rules.files.encounters.reading import read_export, restore
from rules.files.encounters.replay import Move, is_secret_from, replayed
from rules.requests.absence import ComeBack, GoAway
from rules.requests.acting import Act
from rules.requests.auto import Auto
from rules.requests.editing import Edit
from rules.requests.flow import EndFight, Next, RollInitiative, TimeOut
from rules.requests.giving import Give
from rules.requests.maps import NewMap, RemoveMap
from rules.requests.roster import Add, ClearFoes, Join, Remove
from rules.requests.settings import SetOption
from rules.requests.staging import StagedFight, StagedFoe, UseFight
from rules.requests.world import Damage, PassTime
from rules.space.model import Map
from rules.space.rows import read_rows
from rules.space.squares import name_of
from rules.views.sheet import stat_line
from tests.rules.campaign import everybody, move
from tests.rules.campaign_checks import PAY, require_no_leak, wealth
from tests.rules.random_fight import PLAYERS
from tests.rules.table import REFEREE, Table

_CROWD = 9
# The party starts on the left, and cannot see the foes' squares from there.
_GROUNDS = {
    "Cellar": "...#..../...+..../...#....",
    "Yard": "...#..../...#..../........",
    "Hall": "...#..../...#.o../...+....",
}


def _players(scene):
    return [who for who in scene.combatants if who.controller is not None]


def _foes(scene):
    return [who for who in scene.combatants if who.side != PARTY]


def _ground(name):
    return Map(grid=read_rows(_GROUNDS[name]), scale=2, name=name, starts=("A1-B2", "G1-H2"))


def _sheet(campaign, stem):
    """A stock combatant under a new name, with a purse."""
    scene = campaign.scene
    stock = campaign.one(scene.catalogue.stock)
    sheet = scene.rules.sheets.read(f"{stock}, {scene.catalogue.stock[stock]}", scene.catalogue).sheet
    sheet.items = []
    figures = stat_line(scene, scene.rules.combatant_model(id=1, name=stock, side=PARTY, sheet=sheet))
    return f"{campaign.new_name(stem)}, {figures}, Items (Cr {campaign.one((10, 50, 50, 700))}, Rope)"


# Who is there.


@move(lambda scene: 30 if len(_players(scene)) < 2 else 0)
def join(campaign):
    campaign.ask(Join(sheet=_sheet(campaign, "Hero")), campaign.one(PLAYERS))


@move(lambda scene: 0 if len(scene.combatants) > _CROWD else 8)
def add_foes(campaign):
    campaign.ask(Add(sheet=_sheet(campaign, "Foe"), count=campaign.one((1, 2, 2)), hidden=campaign.chance(0.15)))


@move(lambda scene: 8 if len(everybody(scene)) > _CROWD else 1)
def clear_out(campaign):
    beaten = [who for who in campaign.scene.combatants if not campaign.scene.stands(who) or who.hidden]
    name = campaign.one(["left behind", *(who.name for who in beaten)])
    campaign.ask(ClearFoes() if campaign.chance(0.3) else Remove(name=name))


@move(1.5)
def bring_back(campaign):
    scene = campaign.scene
    absent = [piece for piece in everybody(scene).values() if not scene.combatant(piece.id)]
    if absent:
        slain = campaign.facts.slain & {piece.id for piece in absent}
        campaign.ask(Edit(name="left behind", change="rejoin"), touches=absent)
        campaign.facts.slain |= slain


# Maps and preps.


@move(3)
def change_map(campaign):
    campaign.ask(RemoveMap() if campaign.chance(0.3) else NewMap(map=_ground(campaign.one(_GROUNDS))))


@move(lambda scene: 0.3 if scene.encounter.options.get("fog") else 10)
def switch_fog(campaign):
    campaign.ask(SetOption(name="fog", value="off" if campaign.scene.encounter.options.get("fog") else "on"))


@move(lambda scene: 0.5 if len(scene.combatants) > _CROWD else 3)
def load_prep(campaign):
    if len(campaign.preps) < 3:
        workshop = Table(campaign.scene.rules, seed=campaign.seed)
        if campaign.chance(0.8):
            workshop.do(NewMap(map=_ground(campaign.one(_GROUNDS))))
        workshop.add(_sheet(campaign, "Guard"), count=2)
        workshop.add("Porter", side=PARTY)
        campaign.preps.append(prepare(workshop.scene, REFEREE, "Prep"))
    campaign.ask(LoadPrep(prep=campaign.one(campaign.preps), hidden=campaign.chance(0.1)))


@move(lambda scene: 0 if scene.fight else 1)
def use_a_built_fight(campaign):
    """Whatever foes were here give way to the new ones, on a new map, on the present one, or on none."""
    scene, stem = campaign.scene, campaign.new_name("Built")
    if not _players(scene):
        return
    sheet = scene.rules.sheets.read(_sheet(campaign, "Foe"), scene.catalogue).sheet
    foes = [StagedFoe(name=stem, sheet=sheet.model_dump(mode="json"))] * 2
    ground = campaign.one(({"map": _ground(campaign.one(_GROUNDS))}, {"keeps_map": True}, {}))
    if step := campaign.ask(UseFight(fight=StagedFight(foes=foes, **ground))):
        assert sorted(who.name for who in _foes(step.after)) == [f"{stem} 1", f"{stem} 2"]


@move(lambda scene: 6 if scene.encounter.map else 0)
def walk(campaign):
    scene = campaign.scene
    if who := campaign.one(filter(scene.is_able, scene.combatants)):
        to = name_of(campaign.one(scene.encounter.map.grid.squares()))
        campaign.ask(Act(command="act", action="move", who=who.name, destination=to), scene.player_of(who) or REFEREE)


# Fights.


@move(lambda scene: 3 if scene.fight else 5)
def start_or_end_a_fight(campaign):
    campaign.ask(EndFight() if campaign.scene.fight else RollInitiative())


@move(lambda scene: 8 if scene.fight else 0)
def take_a_turn(campaign):
    campaign.ask(campaign.one([Auto(), Next()]))


@move(4)
def attack(campaign):
    """Anybody is named, whether they are present or not."""
    scene = campaign.scene
    if (who := campaign.one(everybody(scene).values())) and (target := campaign.one(scene.combatants)):
        step = campaign.ask(Act(command="attack", who=who.name, target=target.name))
        is_here = any(each.name.startswith(who.name) for each in scene.combatants)
        assert is_here or not step, f"{who.name} is not here, and attacked"


@move(lambda scene: 60 if scene.encounter.waiting else 0)
def answer(campaign):
    campaign.ask(TimeOut(waiting=[each.id for each in campaign.scene.encounter.waiting]))


@move(7)
def beat_a_foe(campaign):
    scene = campaign.scene
    if not (foe := campaign.one(filter(scene.stands, _foes(scene)))):
        return
    if campaign.chance(0.3):
        campaign.ask(Edit(name=foe.name, change="surrendered"))
    elif campaign.ask(Damage(target=foe.name, amount="900")):
        campaign.facts.slain.add(foe.id)


@move(0.5)
def switch_autopilot(campaign):
    campaign.ask(SetOption(name="autopilot", value=campaign.one(("foes", "off"))))


# Between fights.


@move(4)
def rest(campaign):
    words = [name for name, word in campaign.scene.catalogue.words.items() if "rest" in word.on and not word.number]
    situation = campaign.one(words) if campaign.chance(0.8) else None
    campaign.ask(PassTime(time=campaign.one(("10 min", "8 h", "1d6 days", "30 days")), situation=situation))


@move(6)
def loot(campaign):
    """Any sum that the beaten have between them can be taken."""
    scene = campaign.scene
    if not (taker := campaign.one(_players(scene))):
        return
    bodies = [who for who in _foes(scene) if not (who.hidden or scene.stands(who) or who.left == "fled")]
    total = wealth(bodies)["Cr"]
    wanted = campaign.one((total, total, total // 2, total + 1))
    item = campaign.one(("everything", "Rope", f"Cr {wanted}", f"Cr {wanted}"))
    step = campaign.ask(
        Give(item=item, to=taker.name, who=", ".join(who.name for who in bodies) or None), taker.controller
    )
    if item.startswith("Cr") and 0 < wanted <= total and not scene.encounter.waiting:
        assert step, "money that was there could not be looted"
        assert wealth([step.after.combatant(taker.id)])["Cr"] == wealth([taker])["Cr"] + wanted, "the loot is short"


@move(2)
def give(campaign):
    giver, taker = (campaign.one(campaign.scene.combatants) for _ in range(2))
    if giver:
        campaign.ask(Give(item=campaign.one(("Cr 5", "Rope", "everything")), who=giver.name, to=taker.name))


@move(3)
def pay(campaign):
    if somebody := campaign.one(campaign.scene.combatants):
        giver, taker = (campaign.one((somebody.name, "party", "stash", "world")) for _ in range(2))
        campaign.ask(Give(item=f"Cr {PAY}", who=giver, to=taker))


@move(2)
def come_and_go(campaign):
    user, other = campaign.rng.sample(PLAYERS, 2)
    going = GoAway(now=0, proxy=campaign.one((other, None)), proxy_name="A friend")
    campaign.ask(ComeBack() if campaign.scene.absence_of(user) else going, user)


# History.


@move(5)
def undo_or_redo(campaign):
    away = list(campaign.scene.encounter.away)
    if campaign.redo_steps and campaign.chance(0.5):
        require_no_leak(campaign, campaign.cross(campaign.redo_steps, campaign.undo_steps, "Redone"))
    elif campaign.undo_steps:
        require_no_leak(campaign, campaign.cross(campaign.undo_steps, campaign.redo_steps, "Undone"))
    assert campaign.scene.encounter.away == away, "an undo changed who is away"


@move(2)
def undo_under_a_secret_move(campaign):
    """Whatever a player has just done can be taken back from under it, and leaves no sign."""
    start = campaign.scene
    who, target = campaign.one(_players(start)), campaign.one(start.in_the_open)
    if not (who and any(foe.hidden for foe in _foes(start))):
        return
    own = campaign.ask(campaign.one([Next(), Act(command="attack", who=who.name, target=target.name)]), who.controller)
    lurker = campaign.one(foe for foe in _foes(campaign.scene) if foe.hidden)
    if not (own and lurker and (other := campaign.ask(Damage(target=lurker.name, amount="1")))):
        return
    viewer, secret = Viewer(who.controller), Move(other.before, other.after)
    if is_secret_from(viewer, secret, other.report):
        undone = replayed(start, [secret, Move(start, own.after)])[-1]
        assert export_document(undone, viewer) == export_document(start, viewer), "the undo left a sign"
        campaign.tally["undone under a secret"] += 1


@move(2)
def restart(campaign):
    """Store and load it as the bot does. An export of it must open too."""
    scene = campaign.scene
    loaded = scene.rules.encounter_model.model_validate_json(scene.encounter.model_dump_json(exclude_none=True))
    assert loaded == scene.encounter, "the state changed on its way through the store"
    imported, _ = restore(read_export(export_file(scene, scene.viewer(REFEREE))[1]), scene.catalogue, REFEREE)
    assert everybody(imported) == everybody(scene), "the state changed on its way through an export"
    campaign.table.scene = Scene(loaded, scene.rules, scene.catalogue)
    campaign.tally["restart"] += 1
