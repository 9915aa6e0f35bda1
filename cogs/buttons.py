"""The buttons and menus on pings, replies and the tracker."""

from typing import cast, get_args

from bot import history
from bot.client import Snapfire
from bot.store.log import Entry
from bot.threads import off_loop
from cogs.draw.menus import menu_message, read_picks
from cogs.draw.message import Message, Press
from cogs.draw.reports import lines_message
from cogs.draw.text import escaped
from cogs.interaction.handlers import Cog, PressHandler
from cogs.interaction.playing import announce, caller_of, look, play
from cogs.interaction.reply import Interaction, payload, reply_to
from rules.menus.menu import Menu, MenuKind, Picks, menu_for
from rules.requests.acting import Act
from rules.requests.base import require_turn_number
from rules.requests.flow import Next
from rules.requests.roster import ClearFoes
from rules.text.refusal import Refusal


class Buttons(Cog):
    def presses(self) -> dict[str, PressHandler]:
        return dict.fromkeys(get_args(MenuKind), self._open_menu) | {
            "pick": self._pick,
            "go": self._go,
            "next": lambda interaction, press: play(interaction, Next(in_turn=press.number), press),
            "clear": self._clear,
            "answer": self._answer,
            "again": self._again,
            "undo": self._undo,
            "details": self._details,
        }

    async def _menu(self, interaction: Interaction, press: Press, kind: str, picks: Picks) -> Menu:
        scene = (await look(interaction, press)).scene
        require_turn_number(scene, press.number)
        if kind not in get_args(MenuKind):
            raise Refusal("I do not know that menu. Use the slash command instead.")
        return await off_loop(menu_for, scene, scene.viewer(interaction.user.id), cast("MenuKind", kind), picks)

    async def _open_menu(self, interaction: Interaction, press: Press) -> None:
        menu = await self._menu(interaction, press, press.verb, {})
        await reply_to(interaction).private(menu_message(menu, press.verb, press))

    async def _pick(self, interaction: Interaction, press: Press) -> None:
        kind, _, field = press.detail.partition(":")
        values = payload(interaction).get("values", [])
        menu = await self._menu(interaction, press, kind, read_picks(interaction.message, field, values))
        await reply_to(interaction).update(menu_message(menu, kind, press))

    async def _go(self, interaction: Interaction, press: Press) -> None:
        kind, _, aimed = press.detail.partition(":")
        picks = read_picks(interaction.message)
        menu = await self._menu(interaction, press, kind, picks)
        if not menu.honours(picks):
            raise Refusal("Something that you picked is no longer there. Open the menu again.")
        await self._once(interaction, press, menu.request(press.number, aimed=bool(aimed)), Message("-# Done."))

    async def _once(self, interaction: Interaction, press: Press, request: Act, closing: Message | None = None) -> None:
        """Keyed by the message, not the press, so that a double tap acts once."""
        assert interaction.message is not None
        caller = caller_of(interaction, press)._replace(key=interaction.message.id)
        await announce(interaction, await self.bot.engine.run(caller, request), closing=closing)

    async def _answer(self, interaction: Interaction, press: Press) -> None:
        actions = (await look(interaction, press)).scene.rules.actions
        command = next((action.command for action in actions if action.name == press.detail), None)
        if command is None:
            raise Refusal("I do not know that answer. Use /act instead.")
        await play(interaction, Act(command=command, action=press.detail, answering=press.number), press)

    async def _again(self, interaction: Interaction, press: Press) -> None:
        scene, entry = (await look(interaction, press)).scene, await self._entry(press)
        # Anybody else would be refused in words that might repeat a hidden name.
        if entry.user_id != interaction.user.id and not scene.viewer(interaction.user.id).referee:
            raise Refusal("That action is not yours to repeat. Press Attack or More on your own turn.")
        if not (again := await off_loop(lambda: entry.report.again)):
            raise Refusal("That action cannot be repeated. Type its command instead.")
        await self._once(interaction, press, Act.model_validate_json(again))

    async def _clear(self, interaction: Interaction, press: Press) -> None:
        await play(interaction, ClearFoes(in_turn=0, among=press.number), press)

    async def _undo(self, interaction: Interaction, press: Press) -> None:
        done = await history.undo(self.bot.engine, caller_of(interaction, press), revision=press.number)
        await announce(interaction, done)

    async def _details(self, interaction: Interaction, press: Press) -> None:
        viewer = (await look(interaction, press)).scene.viewer(interaction.user.id)
        if not viewer.referee:
            raise Refusal("That is for referees. /status shows what you may know.")
        entry = await self._entry(press)
        report = await off_loop(lambda: entry.report)
        head = f"-# Rolled by {escaped(entry.user_name)}" if report.sealed else ""
        await reply_to(interaction).private(await off_loop(lines_message, report.seen_by(viewer), head))

    async def _entry(self, press: Press) -> Entry:
        if not (entry := await self.bot.store.log.entry(press.encounter, press.number)):
            raise Refusal("That action is no longer in the log.")
        return entry


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Buttons(bot))
