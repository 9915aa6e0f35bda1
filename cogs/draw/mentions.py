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
    """Turn the commands that a message names into mentions, unless that would make it too long.

    `mentions` is by each command's full name.
    """

    def mention(found: re.Match[str]) -> str:
        name = found["code"] or found["name"] or ""
        word = found["word"] or ""
        return mentions.get(name + word) or (mentions[name] + word if name in mentions else found[0])

    content = _NAMED.sub(mention, message.content)
    return replace(message, content=content) if size(content) <= CONTENT else message
