"""`/privacy` and expiry miss no table. The tables are those that the migrations really build."""

import re
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, func, insert, select

from bot.app.clock import periodic_tasks
from bot.app.features import FEATURES, directory
from bot.chat.timers import timers
from bot.features.account import privacy
from bot.features.course.tables import adjustments, roster, submissions
from bot.features.events.tables import event_matches, events
from bot.storage.schema import DAY
from tests.support.chat import labels

PERSON = 7
PLACE_OR_TIME = re.compile(r"(guild|channel|message|board|board_channel)_id|deadline|\w+_at")


async def stored_tables(services):
    found = MetaData()
    async with services.database.begin() as connection:
        await connection.run_sync(found.reflect)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


async def fill(services):
    """A row in every table. Every number and key is the same, so they all belong together."""
    tables = await stored_tables(services)
    async with services.database.begin() as connection:
        for table in tables:
            row = {column.name: column.type.python_type(PERSON) for column in table.columns}
            await connection.execute(insert(table).values(row))


async def with_rows(services):
    tables = await stored_tables(services)
    async with services.database.read() as connection:
        return {
            table.name
            for table in tables
            if (await connection.execute(select(func.count()).select_from(table))).scalar_one()
        }


def lasting(features):
    return {table.name for feature in features for table in feature.lasting}


def naming_nobody(features):
    return lasting(features) | {table.name for feature in features for table in feature.anonymous}


async def missed_by_deletion(services, features):
    await privacy.erase(services.database, directory(features).personal, PERSON, services.now())
    record = set()  # a teacher's or a club's stays, if it has not the person's ID, name or code
    async with services.database.read() as connection:
        for table in (roster, submissions, adjustments, timers, events, event_matches):
            row = (await connection.execute(select(table))).mappings().first() or {}
            if not {PERSON, str(PERSON)} & set(
                map(row.get, ("user_id", "owner_id", "organiser_id", "user_name", "code"))
            ):
                record.add(table.name)
    return await with_rows(services) - naming_nobody(features) - record


async def missed_by_expiry(services, features):
    services.clock.seconds += 10 * 365 * DAY
    delete_expired, *_ = periodic_tasks(features, services)
    await delete_expired()
    return await with_rows(services) - lasting(features)


async def missed_by_the_export(services, features):
    kept = directory(features).personal
    exported = await privacy.export_rows(services.database, kept, PERSON, services.now())
    shapes = [set(row) for rows in exported.values() for row in rows]
    tables = await stored_tables(services)
    missed = {table.name for table in tables if set(table.c.keys()) not in shapes}
    return missed - naming_nobody(features)


CHECKS = [missed_by_deletion, missed_by_expiry, missed_by_the_export]


@pytest.mark.parametrize("missed", CHECKS)
async def test_no_table_is_missed(services, missed):
    await fill(services)
    assert await missed(services, FEATURES) == set()
    assert lasting(FEATURES) <= await with_rows(services)


async def test_somebody_with_every_kind_of_row_can_read_of_each(chat, monkeypatch):
    kept = directory(FEATURES).personal
    monkeypatch.setattr(privacy, "count_rows", AsyncMock(return_value=[1] * len(kept)))
    shown = await chat.slash("privacy")
    text = shown.content
    while "Next" in labels(shown):
        shown = await chat.click(shown, "Next")
        text += shown.content
    assert [rows.noun for rows in kept if rows.holds not in text] == []


@pytest.mark.parametrize("missed", CHECKS)
async def test_a_table_that_its_feature_does_not_declare_would_be_noticed(services, missed):
    notes = Table("notes", MetaData(), Column("writer", Integer))
    async with services.database.begin() as connection:
        await connection.run_sync(notes.create)
    await fill(services)
    forgetful = [
        replace(feature, personal=(), expiry=()) if feature.name == "replay" else feature
        for feature in FEATURES
    ]
    assert await missed(services, forgetful) == {
        "notes",
        "replays",
        "replay_games",
        "replay_players",
        "zips",
        "profile_matches",
        "profile_names",
    }


async def test_every_column_wide_enough_for_a_discord_id_is_a_person_a_place_or_a_time(services):
    """So no second person hides in a row that is somebody else's, or in a lasting table."""
    wide = {
        f"{table.name}.{column.name}"
        for table in await stored_tables(services)
        for column in table.columns
        if isinstance(column.type, BigInteger) and not PLACE_OR_TIME.fullmatch(column.name)
    }
    assert wide == {str(rows.person) for rows in directory(FEATURES).personal}


def test_no_table_that_is_to_name_nobody_holds_a_name():
    tables = [table for feature in FEATURES for table in (*feature.lasting, *feature.anonymous)]
    names = [column.name for table in tables for column in table.c]
    assert [name for name in names if re.search("user|_name|email", name)] == []
