"""Turning the commands that a reply names into mentions, which a tap puts in the message box."""

import re
from collections.abc import Mapping
from dataclasses import replace

from cogs.draw.message import Message
from cogs.draw.text import CONTENT, size

# Code and quotations are matched whole, so that an example or a user's own words stay as they are.
_NAMED = re.compile(
    r"```.*?```|`/(?P<code>[a-z -]+)`|`[^`\n]*`|“[^”\n]*”"
    r"|(?<![^\s(])/(?P<name>[a-z-]+)(?P<word> [a-z-]+)?(?![\w/])",
    re.DOTALL,
)


def with_mentions(message: Message, mentions: Mapping[str, str]) -> Message:
    """Return the message with each command that its text names, such as `/status`, turned into a mention.

    `mentions` is by each command's full name. Quotations and longer code stay as they are, and so does the whole
    message if it would become too long.
    """

    def mention(found: re.Match[str]) -> str:
        name = found["code"] or found["name"] or ""
        word = found["word"] or ""
        if name + word in mentions:  # The next word, if there is one, is a subcommand.
            return mentions[name + word]
        if name in mentions:
            return mentions[name] + word
        return found[0]

    content = _NAMED.sub(mention, message.content)
    return replace(message, content=content) if size(content) <= CONTENT else message
