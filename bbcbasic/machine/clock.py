"""The machine's time: real, or virtual so that a run repeats exactly."""

import time
from collections.abc import Callable

from bbcbasic.errors import Halt
from bbcbasic.values.integers import wrap

TICK = 10_000
"""A centisecond. The clock counts microseconds."""
FRAME = 20_000

PACES = {"full": 0.0, "arm2": 1.0, "bbc": 40.0}
"""How long statements take on each machine, against an 8 MHz ARM2."""

_UNIX_EPOCH = 2_208_988_800 * 100  # in centiseconds from 1900
_VIRTUAL_DATE = _UNIX_EPOCH + 549_547_200 * 100  # noon on 1 June 1987, the Archimedes' first month
_WORTH_A_SLEEP = 2_000
_CATCH_UP = 20_000  # a paced program that falls further behind than this does not rush to make it up


class Clock:
    """The virtual clock: waits take no time, and the date is fixed.

    If it is paced, the program's work moves it. Otherwise each read moves it a centisecond.
    """

    virtual = True

    def __init__(
        self, speed: float = 1.0, pace: str = "full", while_held_back: Callable[[], None] = lambda: None
    ) -> None:
        if not 0.001 <= speed <= 1000:
            raise ValueError("speed must be from 0.001 to 1000")
        self.speed = speed
        self.paced = pace != "full"
        self._while_held_back = while_held_back
        """Called at least once a frame while the clock keeps a program waiting."""
        self._slowness = PACES[pace]
        self._owed = 0.0
        self._now = 0
        self._time_origin = 0
        self._interval_origin = 0
        self._date_origin = _VIRTUAL_DATE

    def now(self) -> int:
        """Microseconds of machine time since power on. Looking does not move the clock."""
        return self._now

    def skip_to(self, moment: int) -> None:
        """End a wait that has run its time."""
        self._now = max(self._now, moment)

    def spend(self, microseconds: float) -> None:
        """Take as long as work that took an ARM2 so long."""
        self._owed += microseconds * self._slowness
        if self._owed >= _WORTH_A_SLEEP:
            owed, self._owed = int(self._owed), 0.0
            self._pay(owed)

    def _pay(self, microseconds: int) -> None:
        self._now += microseconds

    def centiseconds(self) -> int:
        """The time since power on, as a program reads it."""
        ticks = self._now // TICK
        if not self.paced:
            self._now += TICK
        return ticks

    @property
    def time(self) -> int:
        """TIME: the low 32 bits of the system clock."""
        return wrap(self.system_clock)

    @time.setter
    def time(self, centiseconds: int) -> None:
        self.system_clock = centiseconds & 0xFFFF_FFFF

    @property
    def system_clock(self) -> int:
        return self.centiseconds() - self._time_origin

    @system_clock.setter
    def system_clock(self, centiseconds: int) -> None:
        self._time_origin = self.now() // TICK - centiseconds

    @property
    def interval_timer(self) -> int:
        return self.centiseconds() - self._interval_origin

    @interval_timer.setter
    def interval_timer(self, centiseconds: int) -> None:
        self._interval_origin = self.now() // TICK - centiseconds

    @property
    def date(self) -> int:
        """UTC in centiseconds from 1900. Setting it leaves the host's clock alone."""
        return self._date_origin + self.centiseconds()

    @date.setter
    def date(self, centiseconds: int) -> None:
        self._date_origin = centiseconds - self.now() // TICK

    @property
    def start_date(self) -> int:
        return self._date_origin

    @property
    def zone(self) -> int:
        """Centiseconds from UTC to local time."""
        return 0


class RealClock(Clock):
    """The host's clock, running `speed` times as fast."""

    virtual = False

    def __init__(
        self, speed: float = 1.0, pace: str = "full", while_held_back: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(speed, pace, while_held_back)
        self._power_on = time.perf_counter()
        self._date_origin = _UNIX_EPOCH + int(time.time() * 100)
        self._paid_until = 0

    def now(self) -> int:
        return int((time.perf_counter() - self._power_on) * self.speed * 1e6)

    def skip_to(self, moment: int) -> None:
        self._paid_until = max(self._paid_until, moment)

    def centiseconds(self) -> int:
        return self.now() // TICK

    def _pay(self, microseconds: int) -> None:
        now = self.now()
        self._paid_until = max(self._paid_until, now - int(_CATCH_UP * self.speed)) + microseconds
        while (left := self._paid_until - self.now()) > 0:
            time.sleep(min(left / self.speed, FRAME) / 1e6)
            self._while_held_back()

    @property
    def zone(self) -> int:
        return time.localtime().tm_gmtoff * 100


class TimeLimit:
    """Real time allowed, from now."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        if not self.left:
            unit = "second" if self._seconds == 1 else "seconds"
            raise Halt(f"Time limit of {self._seconds:g} {unit} reached")
