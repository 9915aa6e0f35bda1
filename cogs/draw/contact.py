"""Whom to tell about a problem, and where the privacy policy is. Discord's Developer Policy asks for both."""

from bot.client import Snapfire


def contact_line(bot: Snapfire) -> str:
    """Write the small print that says whom to tell of a problem, with any link to the privacy policy.

    The host's own words are not escaped, so that a link in them works.
    """
    policy = bot.application and bot.application.privacy_policy_url
    line = f"-# To report a problem: {bot.contact or 'tell whoever hosts this copy of the bot.'}"
    return f"{line}\n-# [Privacy policy](<{policy}>)" if policy else line
