"""Whole fights by buttons alone, pressing only what the newest message offers, as the user whom it is for.

test_every_button.py has every ruleset, without the simulator.
"""

import os
import re
from random import Random

import pytest

from rules.views.order import holding_up
from tests.cogs.server import Said, accepted, controls, is_private, labels, open_server
from tests.cogs.test_threads import new_thread
from tests.wire import contract

BLUE = 1
SEEDS = range(int(os.environ.get("SNAPFIRE_TEST_SEEDS", "1")))
MENUS = ("Attack", "Move", "Drive", "More", "First aid")
ASIDE = ("Flee", "Surrender", "Map", "Status", "Auto", "End fight")  # In a menu, but not what it is for.
# A fighter, a medic and a foe whom the two can beat in a few rounds.
CAST = {
    "hostile-intent": ("Soldier", "Medic", "Pirate"),
    "palladium": ("Machine Gunner", "Field Medic", "Militiaman"),
    "5e": ("Fighter", "Cleric", "Goblin"),
    "osr": ("Fighter", "Cleric", "Footpad"),
    "percentile": ("Old Soldier", "Doctor", "Street Tough"),
}


def blue(message):
    return [part["label"] for part in controls(message) if part.get("style") == BLUE and not part.get("disabled")]


def holds_fire(scene, who):
    """The party until one of them is hurt, and the foe from then on, so that the party wins and needs first aid."""
    signs = {"bleeding"} if scene.rules.key == "palladium" else {"injured", "down"}
    hurt = any(
        signs & {scene.health(each).word, *scene.vitals_of(each)} for each in scene.combatants if each.controller
    )
    return hurt == (who.controller is None)


class Phones:
    """Three users who never type, and never scroll up."""

    def __init__(self, server, rng):
        self.server, self.rng, self.pressed, self.dismissed = server, rng, [], set()
        self.names = {user.id: name for name, user in server.users.items()}

    def newest(self, user):
        return next(
            each for each in self.server.history(user)[::-1] if each.id not in self.dismissed and controls(each)
        )

    async def press(self, user, label, message=None):
        self.pressed.append(label)
        said = accepted(await self.server.click(user, label, message or self.newest(user)))
        assert "Things have changed" not in said
        return said

    async def through_menu(self, user, label, *, wander=False, **picks):
        """Open it, pick, and press its first button; or with `wander`, any of them."""
        menu = (await self.press(user, label)).message
        for field, value in picks.items():
            menu = accepted(await self.server.select(user, menu, field, value)).message
        await self.finish(user, menu, wander=wander)

    async def finish(self, user, menu, *, wander=False):
        for place in range(4 * wander):
            lists = [part for part in controls(menu) if "options" in part]
            if place < len(lists) and self.rng.random() < 0.6:
                field, value = lists[place]["custom_id"].rpartition(":")[2], self.rng.choice(lists[place]["options"])
                menu = accepted(await self.server.select(user, menu, field, value["value"])).message
        offered = [label for label in labels(menu) if label not in ASIDE and not label.endswith("…")]
        if offered:
            said = await self.press(user, self.rng.choice(offered) if wander else blue(menu)[0], menu)
            assert "off turn" not in said
        else:
            self.dismissed.add(menu.id)

    async def take_a_step(self, *, wander):
        scene = await self.server.scene()
        due = (scene.awaited(scene.combatants) or holding_up(scene))[0]
        user = self.names.get(due.controller, "referee")
        message, withheld = self.newest(user), "Attack" if holds_fire(scene, due) else None
        if contract.meant("End fight", blue(message)):
            await self.press("referee", "End fight")
            return
        for label in {"Status", "Map", "Details"} & set(labels(message)) if wander else ():
            await self.press(user, label, message)
        if scene.encounter.waiting:
            hit = next(each for each in scene.encounter.waiting if each.defender == due.id)
            ids = [part["custom_id"] for part in controls(message) if not part.get("disabled")]
            answer = self.rng.choice([each for each in ids if re.match(rf"sf:answer:\d+:{hit.id}:", each)])
            accepted(Said(await self.server.users[user].click(message, custom_id=answer)))
        elif wander and (menus := [each for each in labels(message) if each in MENUS and each != withheld]):
            # On a side's turn a menu may be for any one of its players, and the referee may act for all.
            await self.through_menu("referee" if scene.turn.side else user, self.rng.choice(menus), wander=True)
        elif withheld:
            await self.press(user, "End turn", message)
        else:
            own = [who.name for who in holding_up(scene) if who.controller == due.controller]
            mine = [label for label in blue(message) if ": " not in label or label.partition(": ")[0] in own]
            said = await self.press(user, mine[0] if mine else "End turn")
            if said.messages and is_private(said.message) and blue(said.message):
                await self.finish(user, said.message)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("rules", "mapped", "in_thread"), [("hostile-intent", True, False), ("palladium", False, True)]
)
async def test_from_the_first_tap_to_first_aid(tmp_path, rules, mapped, in_thread, seed):
    async with open_server(tmp_path / "snapfire.db", seed) as server:
        phones = Phones(server, Random(seed))
        if in_thread:
            server.channel = await new_thread(server, "docks")
        await server.do(f"referee /encounter open rules={rules}")
        if mapped:
            await server.do("referee /map new layout=bar")
        fighter, medic, foe = CAST[rules]
        await phones.through_menu("ann", "Join", sheet=fighter)
        await phones.through_menu("bo", "Join", sheet=medic)
        accepted(await server.submit("referee", await phones.press("referee", "Add foes"), sheet=foe))
        await phones.press("referee", blue(phones.newest("referee"))[0])

        for step in range(300):
            if not (await server.scene()).turn:
                break
            await phones.take_a_step(wander=step < 12 and step % 2 == 0)
        assert phones.pressed[-1] == "End fight"

        if "First aid" in labels(phones.newest("referee")):
            await phones.through_menu("referee", "First aid")
        await phones.through_menu("referee", "Loot")
        await phones.press("referee", "Clear the foes")
        bodies = [each.json for each in server.env.http_requests if isinstance(each.json, dict)]
        messages = [body.get("data") or body for body in bodies if "content" in (body.get("data") or body)]
        assert not [problem for message in messages for problem in contract.check_message(message)]
