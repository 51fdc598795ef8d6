"""Parses dates in their usual spellings, and keeps both readings of one such as 1/4/2020."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from scorekeeper import limits

MAX_TEXT_LENGTH = 200
CENTURY_PIVOT = 69  # as in POSIX: 68 is 2068, and 69 is 1969
SERIAL_EPOCH = date(1899, 12, 30)
SERIAL_RANGE = range(18_264, 73_051)  # 1950 to 2099
SERIAL_DATE = re.compile(r"(?P<days>[0-9]{5})([.,](?P<fraction>[0-9]{1,20}))?")
MINUTES_PER_DAY = 24 * 60
# English, German, French, Spanish, Dutch, Italian and Swedish.
MONTH_NAMES = (
    "jan january januar janvier janv enero januari gennaio",
    "feb february februar février févr febrero februari febbraio",
    "mar march märz mars marzo maart",
    "apr april avril abril aprile",
    "may mai mayo mei maggio maj",
    "jun june juni juin junio giugno",
    "jul july juli juillet julio luglio",
    "aug august août agosto augustus augusti",
    "sep sept september septembre septiembre settembre",
    "oct october okt oktober octobre octubre ottobre",
    "nov november novembre noviembre",
    "dec december dez dezember décembre déc diciembre dicembre",
)
MONTHS = {name: number for number, names in enumerate(MONTH_NAMES, 1) for name in names.split()}
MONTH = rf"(?P<month>{'|'.join(MONTHS)})\b\.?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
TIME = (
    r"(?:(?:t|,? (?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"(?: ?(?P<period>[ap])\.?m\.?)?(?: ?(?P<offset>z|utc|[+-]\d\d:?\d\d))?)?"
)
SPELLINGS = (
    r"(?P<year>\d{4})(?P<separator>[-/.])(?P<month>\d\d?)(?P=separator)(?P<day>\d\d?)",
    r"(?P<year>\d{4})年(?P<month>\d\d?)月(?P<day>\d\d?)日",
    r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
    r"(?P<day>\d\d?)(?P<unordered>[-/.])(?P<month>\d\d?)(?P=unordered)(?P<year>\d{4}|\d\d)",
    rf"{DAY} (?:of |de )?{MONTH},? (?:de )?(?P<year>\d{{4}})",
    rf"(?P<day>\d\d?)[-/]{MONTH}[-/](?P<year>\d{{4}}|\d\d)",
    rf"{MONTH} {DAY},? (?P<year>\d{{4}})",
    rf"{DAY} {MONTH} '?(?P<year>\d\d)$",
)
DATE_PATTERNS = tuple(re.compile(rf"\b{spelling}{TIME}(?!\w)", re.IGNORECASE) for spelling in SPELLINGS)
YEARLESS_DATE = re.compile(
    rf"\b(\d\d?(st|nd|rd|th|\.)?[ -](of )?({'|'.join(MONTHS)})|({'|'.join(MONTHS)})\.? \d\d?(st|nd|rd|th)?"
    r"|\d\d?/\d\d?)\b"
)


class DateOrder(TextChoices):
    DAY_FIRST = "day-first", _("Day first")
    MONTH_FIRST = "month-first", _("Month first")


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """The day that a text means in each order. It is None in an order that makes it invalid."""

    day_first: date | None
    month_first: date | None
    time_of_day: time | None = None

    def get_day(self, order: DateOrder) -> date | None:
        return self.day_first if order == DateOrder.DAY_FIRST else self.month_first

    def get_datetime(self, order: DateOrder) -> datetime | None:
        """Returns noon if no time was written. The result is naive unless an offset was written."""
        day = self.get_day(order)
        if day is None:
            return None
        return datetime.combine(day, time(12) if self.time_of_day is None else self.time_of_day)


def find_date(text: str) -> WrittenDate | None:
    """Returns the first valid date in `text`."""
    if len(text) > MAX_TEXT_LENGTH:
        return None
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern in DATE_PATTERNS:
        if (match := pattern.search(text)) and (written_date := _build_written_date(match.groupdict())):
            return written_date
    return None


def parse_serial_date(text: str) -> WrittenDate | None:
    """Reads the day count that a spreadsheet shows for a date without its format. A fraction is the time."""
    match = SERIAL_DATE.fullmatch(text)
    if not match or int(match["days"]) not in SERIAL_RANGE:
        return None
    day = SERIAL_EPOCH + timedelta(days=int(match["days"]))
    minutes = min(round(float(f"0.{match['fraction'] or 0}") * MINUTES_PER_DAY), MINUTES_PER_DAY - 1)
    return WrittenDate(day, day, time(*divmod(minutes, 60)) if minutes else None)


def _build_written_date(parts: dict[str, str]) -> WrittenDate | None:
    year, day = int(parts["year"]), int(parts["day"])
    if len(parts["year"]) == 2:
        year += 2000 if year < CENTURY_PIVOT else 1900
    month = int(parts["month"]) if parts["month"].isdecimal() else MONTHS.get(parts["month"], 0)
    day_first = _build_date(year, month, day)
    month_first = _build_date(year, day, month) if "unordered" in parts else day_first
    if day_first is None and month_first is None:
        return None
    return WrittenDate(day_first, month_first, _build_time(parts))


def _build_date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in limits.YEARS else None
    except ValueError:
        return None


def _build_time(parts: dict[str, str]) -> time | None:
    if not parts["hour"]:
        return None
    hour = int(parts["hour"])
    if parts["period"]:
        hour = hour % 12 + (12 if parts["period"] == "p" else 0)
    offset = "Z" if parts["offset"] in ("z", "utc") else parts["offset"] or ""
    try:
        time_of_day = time.fromisoformat(f"{hour:02}:{parts['minute']}:{parts['second'] or '00'}{offset}")
    except ValueError:
        return None
    # Spreadsheets write a plain date as midnight.
    return None if time_of_day.replace(tzinfo=None) == time.min else time_of_day
