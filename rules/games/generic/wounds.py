"""Hit points and counters: how they go down and up, and what `/status` shows of them."""

from collections.abc import Callable

from rules.engine import Health, NoVehicle, Rest, Timekeeper, ruleset
from rules.sheets.model import MOST, Counter
from rules.text import exact, pick
from .sheet import Catalogue, Fighter, Play, Scene, Sheet


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    def health(self, scene: Scene, who: Fighter) -> Health:
        sheet, hp = who.sheet, who.sheet.hp
        return Health.of(down=sheet.down or (hp and hp.left <= 0), hurt=hp.left < hp.full if hp else sheet.damage)

    def figures(self, scene: Scene, who: Fighter) -> str:
        sheet = who.sheet
        main = f"HP {sheet.hp.left}/{sheet.hp.full}" if sheet.hp else f"Damage {sheet.damage}" * bool(sheet.damage)
        return f"{main} Temp {sheet.temp}".strip() if sheet.temp else main

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        counters = [f"{name} {each.left}/{each.full}" for name, each in who.sheet.counters.items()]
        return [" · ".join([*([] if who.sheet.ac is None else [f"AC {who.sheet.ac}"]), *counters])]


def hurt(play: Play, who: Fighter, amount: int) -> None:
    sheet = who.sheet
    soaked = min(amount, sheet.temp)
    sheet.temp -= soaked
    _shift(sheet, soaked - amount)
    play.harmed(who, amount, amount, f"takes {amount}, {soaked} of it off Temp" if soaked else "")


def pool_setter(who: Fighter, label: str) -> Callable[[Play, str, int], None]:
    """What `/hp` does to their hit points, or to the counter of that name."""
    sheet = who.sheet
    name = exact(label or "HP", ["HP", "Temp"]) or pick(label, ["HP", "Temp", *sheet.counters], "counter")

    def change(play: Play, sign: str, amount: int) -> None:
        if name == "HP" and sign == "-":
            hurt(play, who, amount)
        elif name == "HP":
            if sign == "=":
                sheet.hp, sheet.damage = Counter(left=amount, full=max(amount, sheet.hp.full if sheet.hp else 1)), 0
            else:
                _shift(sheet, amount)
            play.show_vitals(who, "is now at" if sign == "=" else f"gains {amount}")
        elif name == "Temp":
            sheet.temp = _after(sheet.temp, sign, amount, MOST)
            play.show_vitals(who, "is now at")
        else:
            counter = sheet.counters[name]
            counter.left = _after(counter.left, sign, amount, counter.full)
            play.figures_of(who).tell("harm", f"{who.name}: {name} {counter.left}/{counter.full}")

    return change


def _after(left: int, sign: str, amount: int, full: int) -> int:
    return max(0, min(full, {"+": left + amount, "-": left - amount, "=": amount}[sign]))


def _shift(sheet: Sheet, points: int) -> None:
    if sheet.hp:
        sheet.hp.left = _after(sheet.hp.left, "+", points, sheet.hp.full)
    else:
        sheet.damage = _after(sheet.damage, "-", points, MOST)


class Time(Timekeeper[Sheet, NoVehicle, Catalogue]):
    """Games differ too much on what rest restores, so it restores what the referee says."""

    heeds_effects = False

    def rested(self, play: Play, rest: Rest) -> None:
        for who in play.combatants:
            sheet, words = who.sheet, rest.situation_of(who)
            if "heal" in words and (sheet.temp or play.health(who) is not Health.UNHURT):
                sheet.temp, sheet.down = 0, False
                _shift(sheet, MOST)
                play.show_vitals(who, "recovers")
            for name, counter in sheet.counters.items() if "refill" in words else ():
                if counter.left < counter.full:
                    counter.left = counter.full
                    play.figures_of(who).note(f"{who.name}: {name} {counter.full}/{counter.full}.")
