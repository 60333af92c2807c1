"""Five-byte times, which count centiseconds from 1900, as text."""

import re
from calendar import isleap
from contextlib import suppress
from datetime import datetime, timedelta

from bbcbasic.machine.clock import Clock
from bbcbasic.machine.errors import OsFault

TIME_STRING = "%W3,%DY %M3 %CE%YR.%24:%MI:%SE"
STANDARD_FORMAT = "%24:%mi:%se %dy-%m3-%ce%yr"
FIVE_BYTES = 2**40 - 1

_EPOCH = datetime(1900, 1, 1)
_CENTISECOND = timedelta(milliseconds=10)
# Not the host's names for these: they would change with its language.
_DAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_YEARS = range(1900, 2249)
_MONTH_PATTERN = "|".join(name[:3] for name in _MONTHS)
_DATE_PATTERN = rf"..., *(?P<day>[0-9]{{1,2}})[ -](?P<month>(?ai:{_MONTH_PATTERN}))[ -](?P<year>[0-9]{{4}})"
_TIME_PATTERN = "(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{1,2}):(?P<second>[0-9]{1,2})"


def to_datetime(centiseconds: int) -> datetime:
    return _EPOCH + (centiseconds & FIVE_BYTES) * _CENTISECOND


def from_datetime(moment: datetime) -> int:
    return (moment - _EPOCH) // _CENTISECOND & FIVE_BYTES


def from_ordinals(*ordinals: int) -> int:
    """From the year down to the centisecond. Any that is out of its range carries over."""
    year, month, day, hour, minute, second, centisecond = ordinals
    if month == 13:  # The machine takes the mark at the end of its table of months for this one's start.
        return from_ordinals(year, 1, day + isleap(year), *ordinals[3:]) + 0xF000_0000 & FIVE_BYTES
    year += (month - 1) // 12
    if year not in _YEARS:
        raise OsFault.BAD_TIME_VALUES(f"The years run from {_YEARS[0]} to {_YEARS[-1]}.")
    days = (datetime(year, (month - 1) % 12 + 1, 1) - _EPOCH).days + day - 1
    return (((days * 24 + hour) * 60 + minute) * 60 + second) * 100 + centisecond & FIVE_BYTES


def read_ordinals(text: str, *, time: bool, date: bool) -> list[int]:
    """From the centisecond up to the year, of `12:30:00`, `Tue, 14-Mar-1995`, or date.time."""
    parts = [_DATE_PATTERN] * date + [_TIME_PATTERN] * time
    if not parts or not (found := re.match(r" *\. *".join(parts), text.lstrip(" "))):
        raise OsFault.BAD_TIME_STRING()
    fields = found.groupdict()
    ordinals = [0 if time else -1, *(int(fields.get(name, -1)) for name in ("second", "minute", "hour"))]
    if not date:
        return [*ordinals, -1, -1, -1]
    month = [name[:3] for name in _MONTHS].index(fields["month"].title()) + 1
    return [*ordinals, int(fields["day"]), month, int(fields["year"])]


def weekday(moment: datetime) -> int:
    """Sunday is 1."""
    return moment.isoweekday() % 7 + 1


def zone_name(zone: int) -> str:
    hours, minutes = divmod(abs(zone) // 6000, 60)
    return f"UTC{'-' if zone < 0 else '+'}{hours:02}:{minutes:02}" if zone else "GMT"


def format_date(centiseconds: int, template: str, zone: int = 0) -> str:
    """Fill in fields such as %DY. A Z before a field's name drops its leading zeros."""
    fields = _fields(to_datetime(centiseconds)) | {"TZ": zone_name(zone), "0": "\0", "%": "%"}

    def fill(field: re.Match[str]) -> str:
        text = fields.get(field[2].upper())
        if text is None:
            raise OsFault.BAD_TIME_FIELD()
        return (text.lstrip("0") or "0") if field[1] else text

    return re.sub(r"%([Zz]?)([0%]|.?.?)", fill, template)


def _fields(moment: datetime) -> dict[str, str]:
    day, month = _DAYS[weekday(moment) - 1], _MONTHS[moment.month - 1]
    two_digits = {
        "CS": moment.microsecond // 10_000,
        "SE": moment.second,
        "MI": moment.minute,
        "24": moment.hour,
        "12": (moment.hour - 1) % 12 + 1,
        "DY": moment.day,
        "MN": moment.month,
        "CE": moment.year // 100,
        "YR": moment.year % 100,
        "WK": moment.isocalendar().week,
    }
    half = "am" if moment.hour < 12 else "pm"
    return {
        **{name: f"{number:02}" for name, number in two_digits.items()},
        "AM": half,
        "PM": half,
        "WE": day,
        "W3": day[:3],
        "MO": month,
        "M3": month[:3],
        "WN": str(weekday(moment)),
        "DN": f"{moment.timetuple().tm_yday:03}",
        "ST": "th" if 11 <= moment.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(moment.day % 10, "th"),
    }


def set_date(clock: Clock, text: str) -> None:
    """Set the time, the date or both from text in TIME$'s form. Anything else is ignored, as on RISC OS."""
    moment = to_datetime(clock.date + clock.zone)
    months = [name[:3] for name in _MONTHS]
    with suppress(ValueError):
        if date := re.match(r"...,([ 0-9][0-9]) (...) ([0-9]{4})", text):
            moment = moment.replace(int(date[3]), months.index(date[2].title()) + 1, int(date[1]))
        if time := re.search(r"([0-9]{2}):([0-9]{2}):([0-9]{2})$", text):
            hour, minute, second = map(int, time.groups())
            moment = moment.replace(hour=hour, minute=minute, second=second, microsecond=0)
        clock.date = from_datetime(moment) - clock.zone
