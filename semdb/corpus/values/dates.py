"""Dates as people write them. dateutil reads all but ISO dates, and is imported only then."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from semdb.corpus.values.numbers import undecorated

MONTH_FIRST, DAY_FIRST = DAY_ORDERS = ("mdy", "dmy")

_LONGEST = 60  # characters in a date, chosen by hand
_ISO = re.compile(r"\d{4}-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d)?[-+.:\dZ]*)?)?")
_CLOCK = re.compile(
    r"(?:T|\bat |\b)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?P<half> ?[ap]\.?m\b\.?)?(?: ?(?P<name>(?-i:Z|UTC?|[A-Z]{1,3}T))\b)?"
    r"(?: ?(?P<offset>[-+]\d\d?(?::?\d\d)?)\b)?",
    re.IGNORECASE,
)
# Given the chance, dateutil finds a date in "1.2.3" and in "May".
_IN_FIGURES = re.compile(
    r"(?P<first>\d\d?) ?(?:[-/] ?(?P<second>\d\d?) ?[-/] ?(?:\d\d){1,2}"
    r"|\. ?(?P<dotted>\d\d?)\. ?\d{4}|(?<=\d\d)\.(?P<short>\d\d)\.\d\d)"
)
_YEAR_LEADS = re.compile(r"\d{4}[-/.:]\d\d?(?:[-/.:]\d\d?)?|\d\d?[-/]\d{4}|\d{8}")
_MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_YEAR = re.compile(r"(?<![^\W_])(?<!\d[.,])(1\d{3}|20\d\d)s?(?![^\W_])")
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONE_HOURS |= {"PDT": -7, "BST": 1, "CET": 1, "CEST": 2, "GMT": 0, "UTC": 0, "UT": 0, "Z": 0}
_SPREADSHEET_DAYS = range(10_000, 60_000)  # 1927 to 2064
COMPACT_DAYS = range(10**7, 3 * 10**7)  # such as 20190301
_UNIX_SECONDS = range(10**8, 4 * 10**9)  # 1973 to 2096


class Date(NamedTuple):
    parts: tuple[int, ...]  # year, month, day, hour, minute and second, as far as they are given
    offset: timedelta | None = None
    is_rough: bool = False  # only a year could be made out, as in "Spring 1921"

    def start(self) -> tuple[int, ...]:
        return self.parts + (1, 1, 1, 0, 0, 0)[len(self.parts) :]

    def start_in(self, offset: timedelta | None) -> tuple[int, ...]:
        """On another zone's clock, if both zones are known."""
        if offset is None or self.offset is None or not 1 < self.parts[0] < 9999:
            return self.start()
        moment = datetime(*self.start()) + offset - self.offset  # type: ignore[arg-type]
        return moment.timetuple()[:6]

    def day(self) -> str:
        year, *rest = self.parts
        return "-".join([f"{year:04}", *(f"{part:02}" for part in rest[:2])])


def read_date(text: str, order: str) -> Date | None:
    """`order` decides only where both orders give a date."""
    if len(text) > _LONGEST:
        return None
    if iso := _ISO.fullmatch(text):
        try:
            moment = datetime.fromisoformat(text if iso[1] else f"{text}-01")
        except ValueError:
            pass  # "1921-22" is two years
        else:
            length = 6 if iso[3] else 5 if iso[2] else 3 if iso[1] else 2
            return Date(moment.timetuple()[:length], moment.utcoffset())
    day, clock = _day_and_clock(text)
    if parts := _read_day(day, order):
        if clock and len(parts) == 3 and (time := _read_time(clock)):
            return Date(parts + time, _offset(clock["name"], clock["offset"]))
        return Date(parts)
    year = _YEAR.search(text)
    return Date((int(year[1]),), is_rough=True) if year else None


def date_of_number(number: float) -> Date | None:
    """A year, a spreadsheet's count of days, the likes of 20190301, or Unix time in s or ms."""
    if number < _SPREADSHEET_DAYS.start:
        return Date((number,)) if isinstance(number, int) and number > 0 else None
    number = int(number)  # the rest is part of a day, or of a second
    if number in _SPREADSHEET_DAYS:
        return Date((datetime(1899, 12, 30) + timedelta(number)).timetuple()[:3])
    if number in COMPACT_DAYS:
        return read_date(f"{number // 10_000}-{number // 100 % 100:02}-{number % 100:02}", "")
    for seconds in (number, number // 1000):
        if seconds in _UNIX_SECONDS:
            return Date(datetime.fromtimestamp(seconds, UTC).timetuple()[:6], timedelta(0))
    return None


def order_shown(text: str) -> str | None:
    """The order that a date proves, as 25/12/1950 does. "dotted" for the likes of 1.2.1950."""
    figures = len(text) <= _LONGEST and _IN_FIGURES.fullmatch(_day_and_clock(text)[0])
    if not figures:
        return None
    first = int(figures["first"])
    second = int(figures["second"] or figures["dotted"] or figures["short"])
    if 12 < max(first, second) <= 31 and min(first, second) <= 12:
        return DAY_FIRST if first > 12 else MONTH_FIRST
    return "either" if figures["second"] else "dotted"


def _day_and_clock(text: str) -> tuple[str, re.Match[str] | None]:
    """Apart, since a column has far fewer days than moments, and dateutil is slow."""
    clock = _CLOCK.search(text) if ":" in text else None
    return _bare(f"{text[: clock.start()]} {text[clock.end() :]}" if clock else text), clock


@lru_cache(maxsize=50_000)
def _bare(day: str) -> str:
    return " ".join(undecorated(day).split())


@lru_cache(maxsize=50_000)
def _read_day(text: str, order: str) -> tuple[int, ...] | None:
    in_figures = _IN_FIGURES.fullmatch(text)
    is_named = _MONTH.search(text) and any(map(str.isdigit, text))
    if not (in_figures or is_named or _YEAR_LEADS.fullmatch(text)):
        return None
    from dateutil.parser import parse  # noqa: PLC0415 (slow to import, and most dates are ISO)

    day_first = bool(in_figures) and order == DAY_FIRST
    try:
        # What comes from the default was not written.
        one, other = (
            parse(text, default=default, dayfirst=day_first, ignoretz=True)
            for default in (datetime(4, 1, 1), datetime(8, 3, 3))
        )
    except (ValueError, OverflowError):
        return None
    if one.year != other.year or one.month != other.month:
        return None
    # dateutil puts a year of two digits up to fifty years ahead, but texts come from the past.
    is_ahead = one.year > datetime.now().year + 1 and str(one.year) not in text
    return (one.year - 100 * is_ahead, one.month, one.day)[: 2 + (one.day == other.day)]


def _read_time(clock: re.Match[str]) -> tuple[int, ...] | None:
    hour, minute, second = int(clock["hour"]), int(clock["minute"]), int(clock["second"] or 0)
    if clock["half"]:
        hour = hour % 12 + 12 * ("p" in clock["half"].lower())
    if hour > 23 or max(minute, second) > 59:
        return None
    return (hour, minute, second)[: 2 + bool(clock["second"])]


@lru_cache(maxsize=200)
def _offset(name: str | None, written: str | None) -> timedelta | None:
    if not written:
        return timedelta(hours=_ZONE_HOURS[name]) if name in _ZONE_HOURS else None
    figures = written[1:].replace(":", "")
    hours, minutes = divmod(int(figures), 100) if len(figures) > 2 else (int(figures), 0)
    return timedelta(hours=hours, minutes=minutes) * (-1 if written[0] == "-" else 1)
