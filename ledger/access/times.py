"""Times as people and forms write them, and deadlines. The record holds them as UTC text."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import Literal

from ledger.core.base.errors import Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import legible, slug, unknown
from ledger.core.events.codec import Damaged
from ledger.core.events.record import Deadline

DateOrder = Literal["dmy", "mdy"]

# Spelt out here, since `strftime` would follow the locale.
_MONTHS = """january february march april may june july august september october november
    december"""
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_YEARS = range(1970, 3000)
# Hours from UTC. CST, IST, BST and their like stand for several zones, and so are left out.
_ABBREVIATIONS = (
    {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9, "aest": 10}
    | {"aedt": 11, "edt": -4, "est": -5, "cdt": -5}
    | {"mdt": -6, "mst": -7, "pdt": -7, "pst": -8}
)
# Most commands read no time, so these are left for `re` to compile on first use.
_OFFSET = r"(?:utc|gmt)? ?([-+\u2212])([01]?[0-9])(?::?([0-5][0-9]))?"
_CLOCK = (
    r"(?a)(?:^|(?<=\d)t| )(?P<hour>\d\d?)(?=:| ?[ap]\.?m\b)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)?(?P<zone>.*)"
)
_YEAR_FIRST = r"(?a)(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
_YEAR_LAST = r"(?a)\b(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b"
_DIGITS_OR_LETTERS = r"([0-9]+)(?:st|nd|rd|th)?|([^\W0-9]+)"


def now() -> str:
    return stamp(datetime.now(UTC))


def stamp(moment: datetime) -> str:
    """A time as it is stored: such texts sort as the times do."""
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _unstamped(stamped: str) -> datetime:
    with suppress(ValueError):
        moment = datetime.fromisoformat(stamped)
        # In the first year or the last, another zone's time could fall off the calendar.
        if moment.tzinfo and MINYEAR < moment.year < MAXYEAR:
            return moment
    raise Damaged(f"{stamped!r:.40} is not a time")


def spoken(stamped: str, zone: str = "UTC") -> str:
    """A time as it is shown: `Fri 2027-01-08 18:00 Europe/Paris (17:00 UTC)`."""
    utc = _unstamped(stamped)
    zone = _known_here(zone)
    local = utc.astimezone(read_zone(zone))
    other_day = f"{_weekday(utc)} " if utc.day != local.day else ""
    also = f" ({other_day}{utc:%H:%M} UTC)" if local.utcoffset() else ""
    return f"{_weekday(local)} {local:%Y-%m-%d %H:%M} {zone}{also}"


def _known_here(zone: str) -> str:
    """The zone, or UTC if it is newer than this computer's database of zones."""
    try:
        read_zone(zone)
    except Refused:
        return "UTC"
    return zone


def _weekday(moment: datetime) -> str:
    return _WEEKDAYS.split()[moment.weekday()][:3].title()


def read_zone(name: str) -> tzinfo:
    """A zone of the tz database, an offset such as `UTC+2`, or an abbreviation with one meaning."""
    typed = name.strip().lower()
    if offset := re.fullmatch(_OFFSET, typed):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    if typed in _ABBREVIATIONS:
        return timezone(timedelta(hours=_ABBREVIATIONS[typed]))
    from zoneinfo import ZoneInfo, available_timezones

    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(name)
    if slug(name) in _zones():
        return ZoneInfo(_zones()[slug(name)])
    if "/" in name:
        raise Refused(unknown("time zone", name, sorted(available_timezones())))
    raise Refused(f"{name[:40]!r} is not one time zone: write it as Europe/Paris or UTC+1")


@cache
def _zones() -> dict[str, str]:
    """The zones, by their whole names and by their cities."""
    from zoneinfo import available_timezones

    names = sorted(name for name in available_timezones() if "/" in name)
    return {slug(key): name for name in names for key in (name.rpartition("/")[2], name)}


def evident_order(texts: Iterable[str]) -> DateOrder | None:
    """The order of day and month that some of these dates prove and none contradicts."""
    dates = (re.search(_YEAR_LAST, text) for text in texts)
    pairs = [(int(found[1]), int(found[2])) for found in dates if found]
    day_first, month_first = (any(pair[n] > 12 for pair in pairs) for n in (0, 1))
    if day_first and month_first:
        raise Refused("some dates have the day first and others the month: write them all one way")
    return "dmy" if day_first else "mdy" if month_first else None


def read_time(text: str, zone: str = "", order: DateOrder | None = None) -> datetime:
    """A date and a time. With no zone in the text or given, it is this computer's."""
    words = " ".join(legible(text[:100]).lower().split())
    clock = re.search(_CLOCK, words)
    try:
        day = _date(words[: clock.start()] if clock else words, order)
        local = datetime.combine(day, _time(clock) if clock else time())
    except ValueError:
        raise Refused(f"{text[:60]!r} is not a time: write it as 2027-01-08 18:00") from None
    given = local.replace(tzinfo=read_zone(zone)) if zone else local.astimezone()
    own = clock["zone"].strip(" (),") if clock else ""
    # The zone in use settles what its own abbreviation means.
    if own in ("", (given.tzname() or "").lower()):
        return given
    return local.replace(tzinfo=read_zone(own))


def read_stamp(text: str, zone: str = "", order: DateOrder | None = None) -> str:
    """A time in the form that is stored, or an empty text if none was written."""
    return stamp(read_time(text, zone, order)) if text else ""


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        if not 1 <= hour <= 12:
            raise ValueError
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    return time(hour, int(clock["minute"] or 0), int(clock["second"] or 0))


def _date(text: str, order: DateOrder | None) -> date:
    parts = re.findall(_DIGITS_OR_LETTERS, text)
    numbers = [int(digits) for digits, _ in parts if digits]
    words = [word for _, word in parts if word and word not in ("at", "of")]
    months = [n for word in words if (n := _place(word, _MONTHS))]
    if len(months) + sum(bool(_place(word, _WEEKDAYS)) for word in words) < len(words):
        raise ValueError
    if len(months) == 1 and len(numbers) == 2:
        day, year = sorted(numbers) if max(numbers) > 31 else numbers
        month = months[0]
    elif len(numbers) == 3 and re.search(_YEAR_FIRST, text):
        year, month, day = numbers
    elif len(numbers) == 3 and (found := re.search(_YEAR_LAST, text)):
        day, month, year = numbers
        order = order or evident_order([found[0]])
        if not order and day != month:
            raise Refused(
                f"in {found[0]} the day and the month could be swapped",
                hint=Hint(Way.GIVE_THE_DATE_ORDER),
            )
        day, month = (month, day) if order == "mdy" else (day, month)
    else:
        raise ValueError
    if year < 100:
        year += 2000
    if year not in _YEARS or max(month, day) > 31:
        raise ValueError
    return date(year, month, day)


def _place(word: str, names: str) -> int:
    """Which of the names a word begins, from 1, or else 0."""
    places = (n for n, name in enumerate(names.split(), 1) if name.startswith(word))
    return next(places, 0) if len(word) >= 3 else 0


def read_deadline(text: str, zone: str, order: DateOrder | None, every: int) -> Deadline:
    """A deadline, in `zone` if its text names none. It is never left to this computer's."""
    clock = re.search(_CLOCK, " ".join(legible(text[:100]).lower().split()))
    if not clock:
        raise Refused(f"{text[:60]!r} has no time of day: write it as 2027-01-08 18:00")
    if not (zone or clock["zone"].strip()):
        raise Refused("a deadline needs its time zone: add one, such as Europe/Paris or UTC")
    due = read_time(text, zone or "UTC", order)
    return Deadline(stamp(due), str(due.tzinfo), every)


def next_deadline(deadline: Deadline | None, opened: str) -> str:
    """Where a recurring deadline falls for a step: at least half its period after the opening.

    It keeps its time on the wall clock when summer time begins or ends.
    """
    if not (deadline and deadline.due and deadline.every):
        return ""
    period = timedelta(days=deadline.every)
    earliest = datetime.fromisoformat(opened) + period / 2
    due = _unstamped(deadline.due).astimezone(read_zone(_known_here(deadline.zone)))
    while due < earliest:
        due += period
    return stamp(due)
