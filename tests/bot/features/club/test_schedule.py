import calendar
import random
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.core.times import read_time_of_day
from bot.features.club.store import Schedule
from bot.features.club.weekdays import read_weekdays, write_weekdays
from games.errors import InputError

ZONES = [
    "Europe/Berlin",
    "America/Santiago",
    "Australia/Lord_Howe",
    "America/Nuuk",
    "Asia/Kathmandu",
]


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        *(
            (typed, "09:00")
            for typed in ("9", "09:00", "9am", "9 A.M.", "at 9", "0900", "900", "9h")
        ),
        *((typed, "18:30") for typed in ("18:30", "6:30pm", "6.30\u202fPM", "18h30", "`18:30:00`")),
        *((typed, "00:00") for typed in ("12am", "24:00", "midnight")),
        ("12 pm", "12:00"),
        ("12 noon", "12:00"),
    ],
)
def test_times_as_people_type_them(typed, time):
    minute, zone = read_time_of_day(typed)
    assert (str(Schedule(minute, UTC)), zone) == (f"{time} (UTC)", None)


def test_a_zone_may_follow():
    assert read_time_of_day("7pm New York") == (19 * 60, ZoneInfo("America/New_York"))


@pytest.mark.parametrize(
    "typed",
    ["", "24:01", "9:60", "13pm", "0am", "9:5", "9 CST", "9 evening", "9:00-10:00", "6pm-8"],
)
def test_no_time_is_guessed(typed):
    with pytest.raises(InputError, match="I cannot read"):
        read_time_of_day(typed)


@pytest.mark.parametrize("zone", ZONES)
def test_every_day_of_a_year_is_owed_once_at_its_time(zone):
    rng = random.Random(zone)
    for minute in (0, 30, 150, 23 * 60 + 30, rng.randrange(24 * 60)):
        schedule, now, days = Schedule(minute, ZoneInfo(zone)), 1_800_000_000, [None]
        off_the_wall = 0
        for _ in range(366):
            now = schedule.next_time(now, days[-1])
            assert days[-1] is None or schedule.due_day(now - 1, days[-1]) is None
            days.append(schedule.due_day(now + rng.randrange(120), days[-1]))
            local = datetime.fromtimestamp(now, schedule.zone)
            off_the_wall += 60 * local.hour + local.minute != minute
        assert {later - earlier for earlier, later in pairwise(days[1:])} == {timedelta(1)}
        assert off_the_wall <= 1, "only a time that the clocks skip"


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        *(
            (typed, "024")
            for typed in ("Mon, Wed, Fri", "mo/we/fr", "mon-wed-fri", "Mon. & Weds + Fridays")
        ),
        *(
            (typed, "01234")
            for typed in ("mon-fri", "Mon \u2013 Fri", "weekdays", "week days", "not weekends")
        ),
        *((typed, "0123456") for typed in ("every day", "Everyday", "daily", "all", "sun-sat")),
        ("on weekends", "56"),
        ("Friday through Monday", "0456"),
        ("tues, thurs-sat", "1345"),
        ("every day except Sunday", "012345"),
    ],
)
def test_weekdays_as_people_type_them(typed, days):
    assert read_weekdays(typed) == set(map(int, days))


@pytest.mark.parametrize(
    "typed",
    [",", "t", "s", "1-5", "mon-", "month", "every other day", "mon except mon", "days mon", "but"],
)
def test_no_weekday_is_guessed(typed):
    with pytest.raises(InputError, match="`Mon, Wed, Fri`"):
        read_weekdays(typed)


def test_any_days_read_back_however_they_are_written():
    rng = random.Random(1)
    for _ in range(500):
        days = rng.sample(range(7), rng.randint(1, 7))
        names = (calendar.day_name[day][: rng.randint(2, 9)] for day in days)
        typed = rng.choice([",", ", ", " ", " and ", "/", ". "]).join(names)
        assert read_weekdays(rng.choice([typed, typed.upper()])) == set(days)
        assert read_weekdays(write_weekdays(frozenset(days))) == set(days)


@pytest.mark.parametrize("zone", ZONES)
def test_each_chosen_day_is_owed_once_and_no_other(zone):
    rng = random.Random(zone)
    for _ in range(8):
        chosen = frozenset(rng.sample(range(7), rng.randint(1, 6)))
        schedule = Schedule(rng.choice([0, 150, 1439]), ZoneInfo(zone), chosen)
        now, days = 1_800_000_000, [None]
        while now < 1_825_000_000:
            due = schedule.next_time(now, days[-1])
            assert days[-1] is None or not schedule.due_day(rng.randrange(now, due), days[-1])
            now = due
            days.append(schedule.due_day(now + rng.randrange(3600), days[-1]))
        span = (days[1] + timedelta(step) for step in range((days[-1] - days[1]).days + 1))
        assert days[1:] == [day for day in span if day.weekday() in chosen]
