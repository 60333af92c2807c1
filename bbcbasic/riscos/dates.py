"""Five-byte times, which count centiseconds from 1900, as text."""

import re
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


def to_datetime(centiseconds: int) -> datetime:
    return _EPOCH + (centiseconds & FIVE_BYTES) * _CENTISECOND


def from_datetime(moment: datetime) -> int:
    return (moment - _EPOCH) // _CENTISECOND & FIVE_BYTES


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
