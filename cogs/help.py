"""`/help`: a start in five steps, dice, and each ruleset in its own words."""

from contextlib import suppress

from discord import app_commands

from bot.client import Snapfire
from bot.threads import off_loop
from cogs.draw.commands import SlashCommand, command_help, command_page
from cogs.draw.contact import contact_line
from cogs.draw.message import Control, Message, Press, page_of
from cogs.draw.text import CONTENT, bold, escaped, pages
from cogs.interaction.handlers import Cog, PressHandler, everywhere, handler
from cogs.interaction.options import CommandOption, Text, completing
from cogs.interaction.playing import is_installed
from cogs.interaction.reply import Interaction, reply_to
from rules.games.registry import KEYS, ruleset
from rules.text.names import exact, pick
from rules.text.refusal import NO_LONGER_DRAWN, Refusal
from rules.views.guide import CHAPTERS
from rules.views.suggest import Suggestion, narrowed

_GENERAL = {
    "start": f"""### Snapfire in five steps
1. The referee types `/encounter open` and picks the rules: {", ".join(KEYS)}.
2. Each player presses **Join** and picks a character, or types a stat line into `/join`.
3. The referee presses **Add foes** or **Build a fight**, and then **Roll initiative**.
4. The blue button under the newest message is the likeliest step. **Attack**, **Move** and **More** have the others.
5. A mistake? **Undo**. After **End fight** come **First aid**, **Loot** and **Rest**.

With nobody to referee, type `/adventure start`, and I will.
`/status` shows how everybody is, and `/roll` rolls any dice. `/help` takes any command's name, or a ruleset's \
for its stat line. Its other topics are dice, map, foes, campaign and threads.""",
    "map": """### The map
`/map new` makes one: a stock layout such as deck, a random one such as random cave, a size such as 20x12, \
typed rows, or a Universal VTT file.
`/map place` puts people on it, and `/map draw` adds walls, doors and cover. `/map show` sends the picture.
`/move` goes to a square (D7), next to somebody, 6 m north, to cover, or away.
Range, sight and cover are then worked out, and a grenade's target may be a square.
With the option fog, players see only what they have found. `/vehicle chase` starts a chase.""",
    "foes": """### Foes that run themselves
`/auto` plays one turn for you. With `/encounter option` autopilot set to foes, the bot plays all of that side's turns.
`/encounter edit` gives a behaviour, as in behaviour guard: charge, shoot, guard or flee.
`/act` flee or surrender leaves the fight. With the option morale, a side may break.
`/odds fight` forecasts who will win, and `/encounter build` makes a fight as hard as you ask.
`/encounter add` and `/join` take random, or random Medic. `/adventure start` needs no referee at all.""",
    "campaign": """### A campaign
Keep one encounter open, and wounds, things and the clock carry on.
`/prep save` keeps a fight that you have set up, `/prep load` adds it here, and `/encounter reveal` shows the hidden.
`/give` hands things over, or loots the fallen. Pay comes from who:world, and spending goes to:world.
The party's shared pile is the stash: give to:stash, take with who:stash, and look with `/status` name:stash.
`/rest` passes time, and takes a nurse in care.
`/say` speaks as your combatant, and rolls any [2d6+1 8+] in the text. A referee who names nobody narrates.
`/encounter log` tells you what has happened since you last acted.
For slow games there are `/away`, and the options remind, answer-within and skip-after.""",
    "threads": """### Scenes in threads
1. In a thread, the referee types `/encounter open`. It takes the channel's rules, options and clock.
2. The referee presses **Bring the party**, or names some of them in `/encounter bring`.
3. `/encounter close` sends them back, with their wounds, their money and the stash.

A character is in one place at a time. In the channel, `/encounter bring` fetches back all who have left it.
For talk alone, open nothing: in a public thread, `/say`, `/check`, `/give`, `/sheet`, `/status` and `/encounter log` \
work on the channel's encounter.
Nothing that is said in a private thread reaches another channel, but what is on a sheet does come home.""",
    "dice": """### Dice
`2d6+3`, `2D+1`, `(1d6+2)*3`, `1d4x10`: arithmetic. A bare D is a d6, and division rounds down.
`d%`, `d66`, `4dF`: percentile, two d6 as digits, Fate dice.
`4d6k3`, `2d20kl1`, `4d6dl1`: keep or drop. `2d6 boon`, `d20 dis`: one more die.
`3d6!`, `3d6!5`: explode. `4d6ro1`, `4d6rr1`: reroll once, or until it differs.
`6d10t6`, `6d10t7f1`: count successes. `2d6+1 8+`, `d%<=45`: test the total.
`6#4d6k3`: six rolls. `2d6+1 # to hit`: a label.
`pick Noble, Merchant x2, [1d4+1] pirates`: one from a list.
`/odds roll` gives the exact odds, and `/macro save` keeps a roll under a name.""",
}
_NOT_INSTALLED = (
    "Encounters need a server that has Snapfire installed. Here you have `/roll`, `/macro` and `/odds roll`."
)
_LATER_CHAPTERS = [chapter for chapter in CHAPTERS if chapter != "basics"]  # A ruleset's key alone means its basics.
_TOPICS = [*_GENERAL, *KEYS, *(f"{key} {chapter}" for key in KEYS for chapter in _LATER_CHAPTERS)]


async def _topics(interaction: Interaction, typed: str) -> list[Suggestion]:
    """Suggest the topics of /help, followed by the commands with their descriptions."""
    hints = {name: each.description for name, each in _commands(interaction.client).items() if name not in _TOPICS}
    return narrowed(typed, dict.fromkeys(_TOPICS, "") | hints)


def _commands(bot: Snapfire) -> dict[str, SlashCommand | app_commands.Group]:
    """Map each command's and group's full name, and each plain word that means one, to that command or group."""
    named = {command.qualified_name: command for command in bot.tree.walk_commands()}
    return named | {word: named[name] for word, name in command_help().topics.items()}


class Help(Cog):
    def presses(self) -> dict[str, PressHandler]:
        """Name the handler for the help's page and chapter buttons."""
        return {"help": self._turn_page, "help-chapter": self._turn_page}

    @app_commands.command(name="help", description="How to start, any command with an example, dice, and each ruleset")
    @everywhere
    @handler(
        topic=CommandOption(
            "A command, a ruleset, or a word such as characters. Default: how to start", completing(_topics)
        )
    )
    async def show_help(self, interaction: Interaction, topic: Text = None) -> None:
        """`/help`: show the caller a general page, a chapter on a ruleset, or a command's page.

        With no topic it is how to start, with buttons for the chapters of this channel's ruleset. Refuses an unknown
        topic.
        """
        here = await self._rules_here(interaction)
        typed = topic or "start"
        if here and exact(typed, _LATER_CHAPTERS):
            typed = f"{here} {typed}"  # `/help words` means those of this channel's ruleset.
        # With its slash, `/map` is the command and not the general page.
        commands = _commands(self.bot)
        general = [] if typed.startswith("/") else _TOPICS
        found = pick(typed.removeprefix("/"), [*general, *commands], "topic")
        if found in general:
            message = await self._page(interaction, found, 0)
        else:
            message = Message(command_page(commands[found]))
        if here and topic is None:
            message.rows.append(_chapter_buttons(here, ""))
        await reply_to(interaction).private(message)

    async def _turn_page(self, interaction: Interaction, press: Press) -> None:
        """Replace the help message with the topic and page that the button names. Refuses a topic that is gone."""
        await reply_to(interaction).update(await self._page(interaction, _topic_of(press), press.number))

    async def _rules_here(self, interaction: Interaction) -> str | None:
        """Return the key of the ruleset of this channel's open encounter, or None if there is none or it is damaged."""
        with suppress(Refusal):
            if loaded := await self.bot.engine.peek(interaction.channel_id or 0):
                return loaded.scene.rules.key
        return None

    async def _page(self, interaction: Interaction, topic: str, page: int) -> Message:
        """Draw one page, counted from 0, of a general topic or of a ruleset's chapter, such as `palladium words`.

        A ruleset's key alone means its chapter `basics`. A chapter has buttons for its other pages and chapters. A
        general topic has one page, and `start` ends with whom to contact.
        """
        if topic == "start":
            where = [] if is_installed(interaction) else [_NOT_INSTALLED]
            return Message("\n".join([_GENERAL[topic], *where, contact_line(self.bot)]))
        if topic in _GENERAL:
            return Message(_GENERAL[topic])
        key, _, chapter = topic.partition(" ")
        rules = await off_loop(ruleset, key)
        chapter = chapter or "basics"
        terms = CHAPTERS[chapter](rules, await self.bot.engine.catalogues.of(interaction.guild_id or 0, rules))
        rows = [f"{bold(escaped(term))}: {escaped(text)}" if term else escaped(text) for term, text in terms]
        message = page_of(Press("help", 0, page, topic), f"### {rules.title}: {chapter}", pages(rows, CONTENT - 100))
        message.rows.append(_chapter_buttons(key, chapter))
        return message


def _topic_of(press: Press) -> str:
    """Return the help topic that a button names. Refuses if there is no longer such a topic."""
    if press.detail.removesuffix(" basics") not in _TOPICS:
        raise Refusal(NO_LONGER_DRAWN)
    return press.detail


def _chapter_buttons(key: str, shown: str) -> list[Control]:
    """Make a button for each chapter of a ruleset's help, with the one that is shown disabled."""
    return [
        Press("help-chapter", detail=f"{key} {each}").button(each.capitalize(), disabled=each == shown)
        for each in CHAPTERS
    ]


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(Help(bot))
