"""Only those who may use `/class` now can press its buttons, or read what is not open."""

import re

import discord
import pytest
from sqlalchemy import func, select

from bot.app.features import FEATURES, routes_by_name
from bot.features.course.tables import submissions
from tests.support import wire
from tests.support.chat import last
from tests.support.classes import add, set_mark
from tests.support.shared import ROOT

REFUSED = "no longer allowed to use `/class`"


def take_roles(chat, member):
    chat.env.backend.get_guild(chat.guild.id).members[member.id].role_ids.clear()


def delegate(chat, to):
    chat.guild.set_command_permissions(chat.env.bot.directory.command_ids["class"], to)


async def test_a_former_teacher_neither_marks_nor_deletes(chat, teacher, graded, services):
    await graded(chat.ann, "die")
    work = await chat.slash("class student", teacher, member=chat.ann)
    await chat.choose(work, "die", teacher)
    form = await teacher.click(work, label="Mark or comment…")
    question = await chat.slash("class roster", teacher)
    await chat.click(question, "Delete class…", teacher)
    take_roles(chat, teacher)
    assert REFUSED in last(await teacher.submit_modal(form, {"mark": "0"})).content
    assert REFUSED in (await chat.click(question, "Delete the class", teacher)).content
    assert "Teacher's mark" not in (await chat.slash("challenge status")).content
    async with services.database.read() as connection:
        assert await connection.scalar(select(func.count()).select_from(submissions)) == 1


@pytest.mark.parametrize("ends_by", ["role", "setting", "own entry"])
async def test_a_delegate_marks_for_as_long_as_they_are_one(chat, graded, ends_by):
    role = chat.guild.create_role("assistants", permissions=discord.Permissions.none())
    assistant = chat.guild.add_member(chat.env.create_user("assistant"), roles=[role])
    delegate(chat, {role: True})
    await graded(chat.ann, "die")
    await set_mark(chat, assistant, chat.ann, "die", mark="70")
    assert "**70**" in (await chat.slash("challenge status")).content
    page = await chat.slash("class student", assistant, member=chat.ann)
    if ends_by == "role":
        take_roles(chat, assistant)
    else:
        delegate(chat, {role: False} if ends_by == "setting" else {role: True, assistant: False})
    assert REFUSED in (await chat.choose(page, "die", assistant)).content


async def test_a_delegate_gets_the_teachers_help(chat):
    delegate(chat, {chat.bob: True})
    overview = (await chat.slash("help", chat.bob)).content
    assert "/class assign" in overview
    assert "/club daily" not in overview


@pytest.mark.usefixtures("sandbox")
async def test_an_exam_is_read_by_a_delegate_but_not_by_a_former_teacher(chat, teacher):
    delegate(chat, {chat.bob: True})
    await add(chat, teacher)
    await chat.slash("class assign", chat.bob, name="square", opens="2 days")
    take_roles(chat, teacher)
    assert "Multiply" in (await chat.slash("challenge show", chat.bob, name="square")).content
    assert "opens <t:" in (await chat.slash("challenge show", teacher, name="square")).content


async def test_every_control_of_a_class_is_refused_to_a_student(loopback, running_bot):
    released = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/released/*.json"))
    ids = re.findall(r'"custom_id": "((?:class\.|arena\.stop)[^"]*)"', released)
    names = {name for name in routes_by_name(FEATURES) if name.startswith("class.")}
    assert {custom_id.partition("|")[0] for custom_id in ids} > names
    async with running_bot():
        for custom_id in ids:
            await (await loopback.press(wire.message({}), custom_id)).message(REFUSED)
