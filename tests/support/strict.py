"""The checks that both simulated Discords make on all that the bot sends."""

import re

from tests.support.emoji import as_sent
from tests.support.schema import schema_errors

_SLASH_OR_MENU = 2


def rewrite_emoji(interaction):
    """Turn shortcodes into emoji wherever a user has typed them, as Discord's client does."""
    if interaction["type"] != _SLASH_OR_MENU:
        return
    options = list(interaction["data"].get("options", []))
    while options:
        option = options.pop()
        options += option.get("options", [])
        if isinstance(option.get("value"), str):
            option["value"] = as_sent(option["value"])
    for message in interaction["data"].get("resolved", {}).get("messages", {}).values():
        message["content"] = as_sent(message["content"])


def problems_in(requests, nameless=""):
    """List what is wrong with these requests. Each has a `method`, a `path` and its `json`.

    The pattern `nameless` matches where a mention is expected, because no name is stored.
    """
    return [
        f"{request.method} {request.path}: {problem}"
        for request in requests
        for problem in (
            *_text_problems(request.json, nameless),
            *schema_errors(request.method, request.path, request.json),
        )
    ]


def _text_problems(body, nameless):
    if not isinstance(body, dict):
        return
    message = body.get("data") or body
    text = message.get("content") or ""
    notified = map(str, (message.get("allowed_mentions") or {}).get("users", []))
    if set(re.findall(r"<@!?(\d+)>", re.sub(nameless, "", text))) - set(notified):
        yield f"a mention notifies nobody, so many readers see a number: {text}"
    if as_sent(text) != text:
        yield f"a shortcode turns into an emoji: {text}"
