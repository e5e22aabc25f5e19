"""Plain replies turned into discord.py's objects, within Discord's limits."""

import io
import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import discord
from discord import ui

from bot.core.markdown import unescape
from bot.core.replies import MAX_FIELD, MAX_MESSAGE, Button, Field, File, Form, Menu, Reply, Row

OPENING_MARK = "#"
"""In a form's id, what follows this only tells one opening from another."""
_MAX_ALT = 1024
_MAX_LABEL = 80
_MAX_CHOICE = 100
_MAX_TITLE = 45
_ROW, _BUTTON, _MENU = 1, 2, 3  # Discord's types of component
_menu_ids = count(100)  # above those that Discord gives to a message's other components


def fitted(reply: Reply, *, can_attach: bool, file_limit: int) -> Reply:
    """Fit a reply into Discord's limits. Text is moved to a file, never cut."""
    if len(reply.text) > MAX_MESSAGE:
        whole = File("reply.txt", unescape(reply.text).encode())
        text = "This is too long for a message, so here is all of it as a file."
        reply = replace(reply, text=text, files=(whole, *reply.files))
    if any(len(file.content) > file_limit for file in reply.files):
        text = "The answer is a file that is too large for Discord. Please ask for less at a time."
        return Reply(text, private=True)
    if can_attach or not reply.files:
        return reply
    if (fallback := reply.fallback) is not None:
        text = f"{fallback.text}\n-# I am not allowed to attach files here, so this is text."
        if len(text) <= MAX_MESSAGE and not fallback.files:
            return replace(reply, text=text, files=(), rows=fallback.rows)
    return Reply(
        "The answer is a file, and I am not allowed to attach files here. Ask a moderator to "
        "give me the Attach Files permission, or try again somewhere else.",
        private=True,
    )


def message(reply: Reply, *, editing: bool) -> dict[str, Any]:
    """Build the keyword arguments that send a reply, or that edit a message into it."""
    files = [
        discord.File(io.BytesIO(file.content), file.name, description=_clip(file.alt, _MAX_ALT))
        for file in reply.files
    ]
    mentions = discord.AllowedMentions.none()
    if reply.pings:
        mentions.users = [discord.Object(user_id) for user_id in reply.pings]
    arguments: dict[str, Any] = {"content": reply.text, "allowed_mentions": mentions}
    if editing:
        return arguments | {"attachments": files, "view": _Rows(reply.rows) if reply.rows else None}
    if files:
        arguments["files"] = files
    if reply.rows:
        arguments["view"] = _Rows(reply.rows)
    return arguments


def modal(form: Form) -> ui.Modal:
    """Build a form's dialog, under an id that no opening has had before."""
    # Under an id that it has seen, a phone shows what was typed then, and not our values.
    custom_id = f"{form.control.id}{OPENING_MARK}{secrets.token_hex(3)}"
    dialog = ui.Modal(title=form.title[:_MAX_TITLE], custom_id=custom_id)
    for field in form.fields:
        dialog.add_item(ui.Label(text=field.label, description=field.hint, component=_input(field)))
    dialog.stop()  # for the same reason as a view
    return dialog


def buttons_of(message: discord.Message) -> list[discord.Button]:
    """List the buttons of a posted message."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [item for row in rows for item in row.children if isinstance(item, discord.Button)]


def _input(field: Field) -> ui.Item[ui.Modal]:
    if field.kind == "file":
        least = int(field.required)
        return ui.FileUpload(custom_id=field.name, required=field.required, min_values=least)
    if field.choices:
        options = [discord.RadioGroupOption(label=c.label, value=c.value) for c in field.choices]
        return ui.RadioGroup(custom_id=field.name, required=field.required, options=options)
    long = field.kind == "paragraph"
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
        default=field.value or None,
        required=field.required,
        max_length=MAX_FIELD if long else 200,
    )


class _Rows(ui.View):
    """A reply's controls, written straight as JSON: discord.py's items take much longer."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # discord.py does not keep a stopped view. Presses are routed by their custom_id alone,
        # so they take no memory and work after a restart.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        rows = ([_menu(r)] if isinstance(r, Menu) else list(map(_button, r)) for r in self._rows)
        return [{"type": _ROW, "components": row} for row in rows if row]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": _BUTTON,
        "style": discord.ButtonStyle[button.tone].value,
        "label": _clip(button.label, _MAX_LABEL),
        "custom_id": button.control.id,
        "disabled": button.disabled,
    }


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": _clip(choice.label, _MAX_CHOICE) or "?", "value": choice.value}
        | ({"description": _clip(choice.detail, _MAX_CHOICE)} if choice.detail else {})
        for choice in menu.choices
    ]
    return {
        "type": _MENU,
        "id": next(_menu_ids),  # under an old one, the demo's page would keep the old choice
        "custom_id": menu.control.id,
        "placeholder": menu.prompt,
        "options": options,
    }


def _clip(label: str | None, limit: int) -> str | None:
    return label[: limit - 1] + "…" if label and len(label) > limit else label
