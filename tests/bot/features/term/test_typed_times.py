"""Deadlines as people say them, on a Wednesday morning in New York."""

import subprocess
import sys
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st

from bot.core.times import (
    AmbiguousError,
    find_zone,
    read_time,
    read_time_of_day,
    read_zone,
    suggest_zones,
)
from games.errors import InputError

ZONE = ZoneInfo("America/New_York")
NOW = int(datetime(2027, 1, 13, 10, tzinfo=ZONE).timestamp())


def local(seconds):
    return f"{datetime.fromtimestamp(seconds, ZONE):%m-%d %H:%M:%S}".removesuffix(":00")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Friday 5pm", "01-15 17:00"),
        ("by Thurs. at 5.30 p.m.", "01-14 17:30"),
        ("Friday 5pm ET", "01-15 17:00"),
        ("Friday 5pm Berlin", "01-15 11:00"),
        ("wed 9am", "01-20 09:00"),
        ("next Monday noon", "01-18 12:00"),
        ("Friday midnight", "01-15 23:59:59"),
        ("tomorrow", "01-14 23:59:59"),
        ("tonight", "01-13 23:59:59"),
        ("Jan 13", "01-13 23:59:59"),
        ("15th January 2027 at 17.00", "01-15 17:00"),
        ("13/04/2027", "04-13 23:59:59"),
        ("4/13", "04-13 23:59:59"),
        ("2027-03-04", "03-04 23:59:59"),
        ("2027-3-12", "03-12 23:59:59"),
        ("7am", "01-14 07:00"),
        *((text, "01-13 18:30") for text in ("18h30", "1830", "18.30", "today 1830")),
        *((text, "01-14 09:30") for text in ("9.30", "930", "tomorrow 9.30", "Jan 14 0930")),
        ("Friday 9.30 pm", "01-15 21:30"),
        ("Friday 18h", "01-15 18:00"),
        ("Friday 2030", "01-15 20:30"),
        ("Jan 15 2028", "01-15 23:59:59"),
        ("tomorrow 9.10", "01-14 09:10"),
        ("18h", "01-14 04:00"),
        ("a week", "01-20 10:00"),
        ("1w 2d", "01-22 10:00"),
        ("+1.5 h", "01-13 11:30"),
        ("in 1 day 2h", "01-14 12:00"),
        ("in 3 days 5pm", "01-16 17:00"),
        ("2027-02-01 17:00 europe/berlin", "02-01 11:00"),
        ("2027-07-01 5pm America/New York", "07-01 17:00"),
        ("2027-02-01T17:00:00+05:30", "02-01 06:30"),
        ("2027-02-01 12am UTC\u22125", "02-01 00:00"),
        ("2027/2/1, 17 (UTC)", "02-01 12:00"),
        (f"<t:{NOW + 60}:R>", "01-13 10:01"),
    ],
)
def test_what_is_meant(text, meant):
    assert local(read_time(text, NOW, ZONE)) == meant


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("03/04/2027", ["03-04 23:59:59", "04-03 23:59:59"]),
        ("Wednesday 5pm", ["01-13 17:00", "01-20 17:00"]),
        ("next Friday", ["01-15 23:59:59", "01-22 23:59:59"]),
        ("tomorrow at 9", ["01-14 09:00", "01-14 21:00"]),
        ("tomorrow 9", ["01-14 09:00", "01-14 21:00"]),
        ("9.10", ["01-14 09:10", "09-10 23:59:59", "10-09 23:59:59"]),
        ("Friday 15.01", ["01-15 15:01", "01-15 23:59:59"]),
        ("Jan 15 2030", ["01-15 20:30", "01-15 23:59:59"]),
        ("Friday 11:59", ["01-15 11:59", "01-15 23:59"]),
        ("Friday 12am", ["01-15 00:00", "01-15 23:59:59"]),
        ("Jan 12", ["01-12 23:59:59"]),  # of next year, or a slip
    ],
)
def test_an_ambiguous_time_is_asked_about(text, readings):
    with pytest.raises(AmbiguousError) as asked:
        read_time(text, NOW, ZONE)
    assert list(map(local, asked.value.readings.values())) == readings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2027-02-01 17:00 CST", "do not know the time zone"),
        ("2027-02-01 17:00 UTC+5:99", "do not know the time zone"),
        ("2027-02-30 17:00 UTC", "does not exist"),
        ("2027-13-01", "does not exist"),
        ("Monday Jan 19", "does not exist"),
        ("2027-03-14 02:30", "clocks change"),
        ("2020-02-01 17:00 UTC", "in the past"),
        ("today 9am", "in the past"),
        ("Jan 14 -12", "cannot read"),
        *((text, "cannot read") for text in ("March", "17", "Friday 17", "1,5 days")),
        *((text, "cannot read") for text in ("2027", "2030", "Friday Jan 15 2028", "17:00am")),
        *((text, "cannot read") for text in ("2h 15", "in 1h30", "2 days 12h30", "1 day 12")),
        *((text, "cannot read") for text in ("18h jan 20", "17h feb 15", "jan 20 - 21")),
        *((text, "cannot read") for text in ("friday 9:00-10:00", "the 20th 6pm-8")),
    ],
)
def test_a_time_is_never_guessed(text, cause):
    with pytest.raises(InputError, match=cause):
        read_time(text, NOW, ZONE)


@pytest.mark.parametrize("text", ["2027-02-01 17:00", "friday", "tomorrow"])
def test_only_a_span_needs_no_zone(text):
    assert read_time("3 days", NOW, None) == NOW + 3 * 24 * 3600
    with pytest.raises(InputError, match="do not know your time zone"):
        read_time(text, NOW, None)


def at(*parts):
    return int(datetime(*parts, tzinfo=ZONE).timestamp())


@pytest.mark.parametrize(
    ("start", "text", "meant"),
    [
        ((2027, 11, 3, 18), "7 days", "11-10 18:00"),
        ((2027, 11, 3, 18), "a week", "11-10 18:00"),
        ((2027, 11, 3, 18), "1w 2h", "11-10 20:00"),
        ((2027, 11, 3, 18), "4 days and two hours", "11-07 20:00"),
        ((2027, 11, 3, 18), "4.5 days", "11-08 06:00"),
        ((2027, 11, 3, 18), "168 hours", "11-10 17:00"),
        ((2027, 11, 3, 18), "7 days 5pm", "11-10 17:00"),
        ((2027, 2, 20, 18), "1 month", "03-20 18:00"),
        ((2027, 3, 13, 23, 59, 59), "1 day", "03-14 23:59:59"),
        ((2027, 3, 13, 2, 30), "1 day", "03-14 03:30"),  # the clocks skip 2:30
    ],
)
def test_days_follow_the_wall_clock_and_hours_do_not(start, text, meant):
    assert local(read_time(text, at(*start), ZONE)) == meant
    assert local(read_time(text, NOW, ZONE, since=at(*start))) == meant


@pytest.mark.parametrize("text", ["3 days from now", "in 3 days"])
def test_a_span_can_say_that_it_runs_from_now(text):
    assert local(read_time(text, NOW, ZONE, since=at(2027, 1, 14))) == "01-16 10:00"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("the 15th", "02-15 23:59:59"),
        ("on Monday the 15th at 5pm", "02-15 17:00"),
        ("30th", "01-30 23:59:59"),
        ("the 29th", "03-29 23:59:59"),
        ("weds", "02-03 23:59:59"),
        ("Tues. 5pm", "02-02 17:00"),
        ("Weds Feb 3", "02-03 23:59:59"),
        ("Feb 29 2028", "02-29 23:59:59"),
    ],
)
def test_days_at_the_end_of_january(text, meant):
    assert local(read_time(text, at(2027, 1, 30, 10), ZONE)) == meant


@pytest.mark.parametrize("text", ["Feb 29", "29/2", "Feb 30", "the 32nd", "Friday the 15th"])
def test_days_that_this_february_lacks(text):
    with pytest.raises(InputError, match="does not exist"):
        read_time(text, at(2027, 1, 30, 10), ZONE)


@pytest.mark.parametrize("text", ["Jan 28", "28/1"])
def test_a_day_that_looks_like_next_year_is_no_year(text):
    with pytest.raises(AmbiguousError) as asked:
        read_time(text, at(2027, 1, 30, 10), ZONE)
    assert list(asked.value.readings) == ["Fri 28 Jan 2028, 23:59"]


def test_a_bare_date_opens_at_its_start():
    assert local(read_time("Monday", NOW, ZONE, is_start=True)) == "01-18 00:00"


@given(
    today=st.dates(date(2027, 1, 1), date(2028, 12, 31)),
    ahead=st.integers(0, 250),
    style=st.sampled_from(["%b %d", "%d %B", "%A, %B %d, %Y", "%Y-%m-%d", "%a %d %b"]),
    zone=st.sampled_from(["Pacific/Auckland", "America/Santiago", "Europe/London"]).map(ZoneInfo),
)
def test_a_bare_date_ends_as_the_next_day_begins(today, ahead, style, zone):
    day, now = today + timedelta(days=ahead), datetime.combine(today, time(9), zone).timestamp()
    end = read_time(day.strftime(style), int(now), zone)
    assert [datetime.fromtimestamp(end + n, zone).date() for n in (0, 1)] == [
        day,
        day + timedelta(days=1),
    ]


CLOCKS = [
    *("{h}:{m}", "{h:02}:{m}:00", "{h}.{m}", "{h}h{m}", "{h:02}{m}", "{h}{m}", "at {h}.{m}"),
    *("{h12}:{m}{half}m", "{h12}.{m} {half}.m.", "{h12}{m} {half}m", "@{h}:{m}", "{h}:{m} h"),
]
HOURS = ["at {h}", "{h12}{half}m", "{h12} {half}m", "{h} o'clock", "at {h}h"]


@seed(1)
@settings(max_examples=300)
@given(
    hour=st.integers(0, 23),
    minute=st.integers(0, 59),
    style=st.sampled_from([*CLOCKS, *HOURS, "noon", "12 midday"]),
    day=st.sampled_from(["", "tomorrow ", "Thursday, ", "Jan 14 ", "14/1/2027 ", "2027-01-14 "]),
    zone=st.sampled_from(["", " (utc)", " Berlin", " UTC-3", " -3", " New York time"]),
)
def test_a_club_and_a_class_read_the_same_time(hour, minute, style, day, zone):
    hour, minute = (hour, minute * (style in CLOCKS)) if "{" in style else (12, 0)
    assume(f"{hour}{minute:02}" not in map(str, range(2017, 2038)))  # it may be a year
    parts = {"h": hour, "m": f"{minute:02}", "h12": hour % 12 or 12, "half": "ap"[hour // 12]}
    clock = style.format(**parts) + zone
    in_club, named = read_time_of_day(clock)
    assert in_club == 60 * hour + minute
    try:
        readings = [read_time(day + clock, NOW, ZONE)]
    except AmbiguousError as asked:
        readings = asked.readings.values()
    moments = [datetime.fromtimestamp(each, named or ZONE) for each in readings]
    assert time(hour, minute) in [each.time() for each in moments if each.day == 14 or not day]


def test_a_club_reads_its_time_without_dateparser():
    program = (
        "import sys; from bot.core.times import read_time_of_day as read;"
        "print(read('6.30 pm Berlin')[0], 'dateparser' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1110 False\n"


@pytest.mark.parametrize("typed", ["Europe/Berlin", "new york", "utc", "GMT+5:30", "-3"])
def test_a_zone_is_found_again_by_its_stored_name(typed):
    assert find_zone(str(read_zone(typed))) == read_zone(typed)


def test_zones_are_suggested_by_city():
    assert suggest_zones("new y") == ["America/New_York"]
    assert len(suggest_zones("")) == 25
