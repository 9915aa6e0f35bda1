"""The buttons and menus on pings, replies and the tracker."""

from cachetools import LRUCache
from discord import ButtonStyle, InteractionType

from bot import history
from bot.client import Snapfire
from bot.store.log import LogEntry
from bot.threads import off_loop
from cogs.draw.forms import numbers_form, picked_offer
from cogs.draw.menus import menu_message, picks_checksum, read_picks
from cogs.draw.message import Message, Press
from cogs.draw.reports import full_message
from cogs.draw.steps import menu_extras
from cogs.draw.text import escaped
from cogs.interaction.forms import form_values, show_form
from cogs.interaction.handlers import Cog, PressHandler
from cogs.interaction.playing import announce, caller_of, load_encounter, play, saved_character
from cogs.interaction.reply import Interaction, payload, reply_to
from cogs.interaction.typed import modal_texts
from rules.engine.report import Line
from rules.menus.kinds import JOIN, menu_for
from rules.menus.likeliest import tapped
from rules.menus.menu import Menu, Picks
from rules.menus.steps import cut_short
from rules.requests.acting import Act
from rules.requests.auto import Auto
from rules.requests.base import Request, require_turn_number
from rules.requests.chosen import Chosen, read_again
from rules.requests.flow import EndFight, Next, RollInitiative
from rules.requests.roster import ClearFoes, Join
from rules.text.names import listed
from rules.text.refusal import NO_LONGER_DRAWN, Refusal

_CHANGED = "Things have changed since this menu was drawn, so nothing was done. Look it over, and press again."
_SKIP = "skip"


class Buttons(Cog):
    def __init__(self, bot: Snapfire) -> None:
        super().__init__(bot)
        self._picks = LRUCache[tuple[int, str], Picks](1_000)  # Of each menu whose form of numbers is open.

    def presses(self) -> dict[str, PressHandler]:
        """Map the verb of each button and menu of play, such as attack, next and undo, to its handler."""
        return {
            "menu": self._open_menu,
            "attack": self._open_menu,
            "defend": self._open_menu,
            "pick": self._pick,
            "go": self._take_offer,
            "numbers": self._numbers,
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

    async def _build_menu(
        self, interaction: Interaction, press: Press, kind: str, picks: Picks
    ) -> tuple[Menu, Message]:
        """Build the presser's menu of that kind with these picks, and return it with its message, which is not sent.

        The menu Join lists the presser's saved characters too. Any other is refused if its button was drawn for another
        turn.
        """
        row, scene = await load_encounter(interaction, press)
        user = interaction.user.id
        saved = []
        if kind == JOIN:
            saved = list(await self.bot.store.characters.names(row.guild_id, user, scene.rules.key))
        else:
            require_turn_number(scene, press.number)
        viewer = scene.viewer(user)
        menu = await off_loop(menu_for, scene, viewer, kind, picks, saved)
        extras = await off_loop(menu_extras, scene, row.id, viewer, kind)
        return menu, menu_message(menu, kind, press, extras)

    async def _open_menu(self, interaction: Interaction, press: Press) -> None:
        """Show the presser, privately, the menu that the button names, with nothing picked yet."""
        await self._show(interaction, press, press.detail if press.verb == "menu" else press.verb, {})

    async def _show(self, interaction: Interaction, press: Press, kind: str, picks: Picks) -> None:
        """Build the menu of this kind with these picks, and send it as a private reply."""
        _, message = await self._build_menu(interaction, press, kind, picks)
        await reply_to(interaction).private(message)

    async def _pick(self, interaction: Interaction, press: Press) -> None:
        """Redraw a menu after a pick in one of its lists. Refuses a list that is no longer in use."""
        kind, _, field = _menu_parts(press)
        picks = read_picks(interaction.message, field, payload(interaction).get("values", []))
        _, message = await self._build_menu(interaction, press, kind, picks)
        await reply_to(interaction).update(message)

    async def _take_offer(self, interaction: Interaction, press: Press) -> None:
        """Carry out the menu's offer that was pressed, once only, and announce it.

        If the menu has changed since it was drawn, nothing is done, and it is redrawn with a warning. Refuses a button
        that is no longer in use, and whatever the offer's request refuses.
        """
        kind, key, shown = _menu_parts(press)
        menu, message = await self._build_menu(interaction, press, kind, read_picks(interaction.message))
        if key not in menu.offers or shown != picks_checksum(menu):
            message.content = f"{_CHANGED}\n{message.content}"
            await reply_to(interaction).update(message)
            return
        request = menu.offers[key].request
        if isinstance(request, Join):
            request.saved = await saved_character(interaction, request.sheet)
        await self._run_once(interaction, press, request, from_menu=True)

    async def _numbers(self, interaction: Interaction, press: Press) -> None:
        """Open the form for those words of the menu that take a number or, when it is submitted, act with its numbers.

        The action is announced, and done once only. The menu's picks are remembered for a corrected form. Refuses if
        the menu has changed since it was drawn.
        """
        kind, _, shown = _menu_parts(press)
        is_submitted = interaction.type is InteractionType.modal_submit
        # A corrected form comes from its refusal and not from the menu, so the picks are kept for it.
        key = (interaction.user.id, press.custom_id)
        if not is_submitted or key not in self._picks:
            self._picks[key] = read_picks(interaction.message)
        menu, _ = await self._build_menu(interaction, press, kind, self._picks[key])
        if shown != picks_checksum(menu) or not menu.offers:
            raise Refusal(_CHANGED)
        if not is_submitted:
            await show_form(interaction, numbers_form(press, menu))
            return
        texts = modal_texts(interaction)
        offer = picked_offer(menu, form_values(interaction))
        if not (offer and isinstance(offer.request, Chosen)):
            raise Refusal(_CHANGED)
        numbers = {word: texts.get(str(place), "") for place, word in enumerate(menu.number_words)}
        scene = (await load_encounter(interaction, press)).scene
        request = offer.request.with_numbers(scene, numbers)
        await self._run_once(interaction, press, request, from_menu=True)

    async def _run_once(
        self, interaction: Interaction, press: Press, request: Request, *, from_menu: bool = False
    ) -> None:
        """Run and announce a request. It is logged under the pressed message's id, so a second tap is refused."""
        assert interaction.message is not None
        caller = caller_of(interaction, press)._replace(key=interaction.message.id)
        await announce(interaction, await self.bot.engine.run(caller, request), from_menu=from_menu)

    async def _step(self, interaction: Interaction, press: Press) -> None:
        """Answer the button of a suggested step: carry it out and announce it, or open the menu that it stands for.

        Refuses a button from another turn.
        """
        scene = (await load_encounter(interaction, press)).scene
        require_turn_number(scene, press.number)
        found = await off_loop(tapped, scene, scene.viewer(interaction.user.id), press.detail)
        if isinstance(found, Request):
            await play(interaction, found, press)
        else:
            await self._show(interaction, press, *found)

    async def _next(self, interaction: Interaction, press: Press) -> None:
        """Answer the button that ends the turn, and announce it. Refuses a button from another turn.

        A referee's press ends a whole side's turn, so if players have yet to finish, the referee is first asked to
        confirm it.
        """
        request = Next(in_turn=press.number)
        if press.detail == _SKIP:
            await self._run_once(interaction, press, request, from_menu=True)
            return
        scene = (await load_encounter(interaction, press)).scene
        require_turn_number(scene, press.number)
        if names := [who.name for who in cut_short(scene, scene.viewer(interaction.user.id))]:
            button = press._replace(detail=_SKIP).button("End the side's turn", ButtonStyle.danger)
            await reply_to(interaction).private(Message(f"Still to finish: {escaped(listed(names))}.", [[button]]))
        else:
            await play(interaction, request, press)

    async def _fight(self, interaction: Interaction, press: Press) -> None:
        """Roll initiative if the button's detail is `start`, and otherwise end the fight."""
        request = RollInitiative(in_turn=0) if press.detail == "start" else EndFight(in_turn=press.number)
        await play(interaction, request, press)

    async def _answer(self, interaction: Interaction, press: Press) -> None:
        """Give the pressed defence to a waiting attack. Refuses if the ruleset has no action of that name."""
        actions = (await load_encounter(interaction, press)).scene.rules.actions
        command = next((action.command for action in actions if action.name == press.detail), None)
        if command is None:
            raise Refusal(NO_LONGER_DRAWN)
        await play(interaction, Act(command=command, action=press.detail, answering=press.number), press)

    async def _again(self, interaction: Interaction, press: Press) -> None:
        """Repeat the logged action that the button names, once only for each message.

        Refuses anybody but its own user or a referee, and an action that cannot be repeated.
        """
        scene = (await load_encounter(interaction, press)).scene
        entry = await self._entry(press)
        # Anybody else would be refused in words that might repeat a hidden name.
        if entry.user_id != interaction.user.id and not scene.viewer(interaction.user.id).referee:
            raise Refusal("That action is not yours to repeat. Press Attack or More on your own turn.")
        if not (again := await off_loop(lambda: entry.report.again)):
            raise Refusal("That action cannot be repeated. Type its command instead.")
        await self._run_once(interaction, press, read_again(again))

    async def _clear(self, interaction: Interaction, press: Press) -> None:
        """Remove for good the foes that were there when the button was drawn, but no hidden ones, and announce it.

        If the button has a detail, only those who are hurt or have left the fight are removed.
        """
        await play(interaction, ClearFoes(in_turn=0, among=press.number, only_casualties=bool(press.detail)), press)

    async def _undo(self, interaction: Interaction, press: Press) -> None:
        """Undo the newest action, and announce it. Refuses if another has come since the button was drawn.

        An action that is secret from the presser does not count.
        """
        done = await history.undo(self.bot.engine, caller_of(interaction, press), revision=press.number)
        await announce(interaction, done)

    async def _details(self, interaction: Interaction, press: Press) -> None:
        """Show the presser, privately, every line that they may read of the report that the button was drawn for.

        A secret roll is refused to players.
        """
        viewer = (await load_encounter(interaction, press)).scene.viewer(interaction.user.id)
        entry = await self._entry(press)
        report = await off_loop(lambda: entry.report)
        if report.sealed and not viewer.referee:
            raise Refusal("That roll is secret, so it is for referees.")
        head = f"-# Rolled by {escaped(entry.user_name)}" if report.sealed else ""
        lines = report.seen_by(viewer) or [Line("note", "There is nothing more that you may know.")]
        message = await off_loop(full_message, lines, head)
        for part, _ in message.parts(""):
            await reply_to(interaction).private(part, leads_on=part is message)

    async def _entry(self, press: Press) -> LogEntry:
        """Fetch the log entry of the revision that the button names. Refuses if the log no longer holds it."""
        if not (entry := await self.bot.store.log.entry(press.encounter, press.number)):
            raise Refusal("That action is no longer in the log.")
        return entry


def _menu_parts(press: Press) -> tuple[str, str, str]:
    """Split the detail of a menu's list or button at its colons into three parts, the first being the menu's kind.

    Refuses a detail of any other shape, as a button that is no longer in use.
    """
    match press.detail.split(":"):
        case [kind, second, third]:
            return kind, second, third
    raise Refusal(NO_LONGER_DRAWN)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Buttons(bot))
