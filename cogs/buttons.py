"""The buttons and menus on pings, replies and the tracker."""

from discord import ButtonStyle

from bot import history
from bot.client import Snapfire
from bot.store.log import Entry
from bot.threads import off_loop
from cogs.draw.menus import menu_message, read_picks, stamp
from cogs.draw.message import Message, Press
from cogs.draw.reports import full_message
from cogs.draw.text import escaped
from cogs.interaction.handlers import Cog, PressHandler
from cogs.interaction.playing import announce, caller_of, look, play, saved_character
from cogs.interaction.reply import Interaction, payload, reply_to
from rules.engine.report import Line
from rules.menus.kinds import ARRIVALS, menu_for
from rules.menus.likeliest import tapped
from rules.menus.menu import Menu, Picks
from rules.menus.steps import cut_short
from rules.requests.acting import Act
from rules.requests.auto import Auto
from rules.requests.base import Request, require_turn_number
from rules.requests.chosen import read_again
from rules.requests.flow import EndFight, Next, RollInitiative
from rules.requests.roster import Add, ClearFoes, Join
from rules.text.names import listed
from rules.text.refusal import Refusal

_CHANGED = "Things have changed since this menu was drawn, so nothing was done. Look it over, and press again."
_SKIP = "skip"


class Buttons(Cog):
    def presses(self) -> dict[str, PressHandler]:
        return dict.fromkeys(("menu", "attack", "defend", "more"), self._open_menu) | {
            "pick": self._pick,
            "go": self._go,
            "step": self._step,
            "next": self._next,
            "auto": lambda interaction, press: play(interaction, Auto(in_turn=press.number), press),
            "fight": self._fight,
            "clear": self._clear,
            "answer": self._answer,
            "again": self._again,
            "undo": self._undo,
            "details": self._details,
        }

    async def _menu(self, interaction: Interaction, press: Press, kind: str, picks: Picks) -> Menu:
        row, scene = await look(interaction, press)
        user, saved = interaction.user.id, []
        if kind in ARRIVALS:
            saved = list(await self.bot.store.characters.names(row.guild_id, user, scene.rules.key))
        else:
            require_turn_number(scene, press.number)
        return await off_loop(menu_for, scene, scene.viewer(user), kind, picks, saved)

    async def _open_menu(self, interaction: Interaction, press: Press) -> None:
        await self._show(interaction, press, press.detail if press.verb == "menu" else press.verb, {})

    async def _show(self, interaction: Interaction, press: Press, kind: str, picks: Picks) -> None:
        menu = await self._menu(interaction, press, kind, picks)
        await reply_to(interaction).private(menu_message(menu, kind, press))

    async def _pick(self, interaction: Interaction, press: Press) -> None:
        parts, values = press.detail.split(":"), payload(interaction).get("values", [])
        kind, field = parts[0], parts[-1]
        menu = await self._menu(interaction, press, kind, read_picks(interaction.message, field, values))
        await reply_to(interaction).update(menu_message(menu, kind, press))

    async def _go(self, interaction: Interaction, press: Press) -> None:
        """It does what the menu showed, or nothing."""
        kind, key, shown, *_ = [*press.detail.split(":"), "", ""]
        menu = await self._menu(interaction, press, kind, read_picks(interaction.message))
        if key not in menu.offers or not (shown == stamp(menu) if shown else menu.honours_picks()):
            await reply_to(interaction).update(menu_message(menu, kind, press, _CHANGED))
            return
        request = menu.offers[key].request
        if isinstance(request, Join | Add):
            request.saved = await saved_character(interaction, request.sheet)
        await self._once(interaction, press, request, from_menu=True)

    async def _once(self, interaction: Interaction, press: Press, request: Request, *, from_menu: bool = False) -> None:
        """Keyed by the message, not the press, so that a double tap acts once."""
        assert interaction.message is not None
        caller = caller_of(interaction, press)._replace(key=interaction.message.id)
        await announce(interaction, await self.bot.engine.run(caller, request), from_menu=from_menu)

    async def _step(self, interaction: Interaction, press: Press) -> None:
        scene = (await look(interaction, press)).scene
        require_turn_number(scene, press.number)
        found = await off_loop(tapped, scene, scene.viewer(interaction.user.id), press.detail)
        await (
            play(interaction, found, press) if isinstance(found, Request) else self._show(interaction, press, *found)
        )

    async def _next(self, interaction: Interaction, press: Press) -> None:
        """A referee's ends a whole side's turn, so they are asked first if players have yet to finish."""
        request = Next(in_turn=press.number)
        if press.detail == _SKIP:
            await self._once(interaction, press, request, from_menu=True)
            return
        scene = (await look(interaction, press)).scene
        require_turn_number(scene, press.number)
        if names := [who.name for who in cut_short(scene, scene.viewer(interaction.user.id))]:
            button = press._replace(detail=_SKIP).button("End the side's turn", ButtonStyle.danger)
            await reply_to(interaction).private(Message(f"Still to finish: {escaped(listed(names))}.", [[button]]))
        else:
            await play(interaction, request, press)

    async def _fight(self, interaction: Interaction, press: Press) -> None:
        request = RollInitiative(in_turn=0) if press.detail == "start" else EndFight(in_turn=press.number)
        await play(interaction, request, press)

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
        await self._once(interaction, press, read_again(again))

    async def _clear(self, interaction: Interaction, press: Press) -> None:
        await play(interaction, ClearFoes(in_turn=0, among=press.number, only_casualties=bool(press.detail)), press)

    async def _undo(self, interaction: Interaction, press: Press) -> None:
        done = await history.undo(self.bot.engine, caller_of(interaction, press), revision=press.number)
        await announce(interaction, done)

    async def _details(self, interaction: Interaction, press: Press) -> None:
        """Show the presser every line of the report that they may read."""
        viewer = (await look(interaction, press)).scene.viewer(interaction.user.id)
        entry = await self._entry(press)
        report = await off_loop(lambda: entry.report)
        if report.sealed and not viewer.referee:
            raise Refusal("That roll is secret, so it is for referees.")
        head = f"-# Rolled by {escaped(entry.user_name)}" if report.sealed else ""
        lines = report.seen_by(viewer) or [Line("note", "There is nothing more that you may know.")]
        message = await off_loop(full_message, lines, head)
        for part, _ in message.parts(""):
            await reply_to(interaction).private(part)

    async def _entry(self, press: Press) -> Entry:
        if not (entry := await self.bot.store.log.entry(press.encounter, press.number)):
            raise Refusal("That action is no longer in the log.")
        return entry


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Buttons(bot))
