"""The machine's time: real, or virtual so that a run repeats exactly."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bbcbasic.errors import Halt, Quit
from bbcbasic.values.integers import wrap

TICK = 10_000
"""A centisecond. The clock counts microseconds."""
FRAME = 20_000

PACES = {"full": 0.0, "arm2": 1.0, "bbc": 40.0}
"""How long statements take on each machine, against an 8 MHz ARM2."""

_UNIX_EPOCH = 2_208_988_800 * 100  # in centiseconds from 1900
_VIRTUAL_DATE = _UNIX_EPOCH + 549_547_200 * 100  # noon on 1 June 1987, the Archimedes' first month
_POLLS_A_TICK = 256  # more than a game makes in a frame, even if it scans every key
_LEAST_STANDSTILL = 5.0
_LONGEST_STALL = 50  # centiseconds for which the host may keep us from running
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
        self.set_pace(pace)
        self._while_held_back = while_held_back
        """Called at least once a frame while the clock keeps a program waiting."""
        self.shows_every_tick = False
        """A paced loop that watches the real clock sees each value, as `UNTIL TIME=100` needs."""
        self._work_since_read: float = math.inf
        self._owed = 0.0
        self._now = 0
        self._time_origin = 0
        self._interval_origin = 0
        self._date_origin = _VIRTUAL_DATE
        self._alarms: dict[Callable[[], None], int] = {}
        self._polls = 0

    def set_pace(self, pace: str) -> None:
        """Only before anything has run, as code is compiled for its pace."""
        self.paced = pace != "full"
        self._slowness = PACES[pace]

    def now(self) -> int:
        """Microseconds of machine time since power on. Looking does not move the clock."""
        return self._now

    def skip_to(self, moment: int) -> None:
        """End a wait that has run its time."""
        self._move_to(moment)

    @contextmanager
    def going(self, goes: bool) -> Iterator[None]:
        """Surround time that counts, or does not. The virtual clock stands anyway, while nothing runs."""
        yield

    def _move_to(self, moment: int) -> None:
        while (alarm := self.next_alarm) is not None and alarm <= moment:
            self._now = max(self._now, alarm)
            self.ring_alarms()
        if moment > self._now:
            self._now, self._polls = moment, 0

    def set_alarm(self, action: Callable[[], None], moment: int) -> None:
        """Call `action` once, at that moment. The real clock does so at the next `ring_alarms`."""
        self._alarms[action] = moment

    def cancel_alarm(self, action: Callable[[], None]) -> None:
        self._alarms.pop(action, None)

    @property
    def next_alarm(self) -> int | None:
        return min(self._alarms.values()) if self._alarms else None

    def ring_alarms(self) -> None:
        while (alarm := self.next_alarm) is not None and alarm <= self.now():
            action = min(self._alarms, key=self._alarms.__getitem__)
            del self._alarms[action]
            action()

    def note_poll(self) -> None:
        """The program has looked at the keyboard. A loop that does nothing else must still reach an alarm."""
        if self._alarms:
            self._polls += 1
            if self._polls >= _POLLS_A_TICK:
                self.skip_to(self._now + TICK)

    def spend(self, microseconds: float) -> None:
        """Take as long as work that took an ARM2 so long."""
        self._owed += microseconds * self._slowness
        if self._owed >= _WORTH_A_SLEEP:
            owed, self._owed = int(self._owed), 0.0
            self._pay(owed)

    def _pay(self, microseconds: int) -> None:
        self._move_to(self._now + microseconds)

    def centiseconds(self) -> int:
        """The time since power on, as a program reads it."""
        ticks = self._now // TICK
        if not self.paced:
            self._move_to(self._now + TICK)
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
        self._work_since_read = math.inf
        self._time_origin = self.now() // TICK - centiseconds

    @property
    def interval_timer(self) -> int:
        return self.centiseconds() - self._interval_origin

    @interval_timer.setter
    def interval_timer(self, centiseconds: int) -> None:
        self._work_since_read = math.inf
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
        self._stopped_at = 0.0
        self._date_origin = _UNIX_EPOCH + int(time.time() * 100)
        self._paid_until = self._last_read = 0

    def now(self) -> int:
        return int(((self._stopped_at or time.perf_counter()) - self._power_on) * self.speed * 1e6)

    def skip_to(self, moment: int) -> None:
        self._paid_until = max(self._paid_until, moment)
        self._work_since_read = math.inf
        self.ring_alarms()

    @contextmanager
    def going(self, goes: bool) -> Iterator[None]:
        went = not self._stopped_at
        self._let_go(goes)
        try:
            yield
        finally:
            self._let_go(went)

    def _let_go(self, goes: bool) -> None:
        now = time.perf_counter()
        self._power_on += now - (self._stopped_at or now)
        self._stopped_at = 0.0 if goes else now

    def note_poll(self) -> None:
        self.ring_alarms()

    def centiseconds(self) -> int:
        ticks = self.now() // TICK
        is_watched = self.shows_every_tick and self.paced and self._work_since_read < TICK
        if is_watched and ticks - self._last_read <= _LONGEST_STALL:
            ticks = min(ticks, self._last_read + 1)
        self._last_read, self._work_since_read = ticks, 0
        return ticks

    def _pay(self, microseconds: int) -> None:
        self._work_since_read += microseconds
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

    def extend(self, seconds: float) -> None:
        self._end += seconds

    def check(self) -> None:
        if not self.left:
            unit = "second" if self._seconds == 1 else "seconds"
            raise Halt(f"Time limit of {self._seconds:g} {unit} reached")


class StopTime:
    """Ends the run normally, so many of the machine's seconds from now.

    A program that neither waits nor reads the time leaves the virtual clock standing. It is stopped when
    that has lasted as long in real time as the run had left.
    """

    def __init__(self, clock: Clock, seconds: float, notice: Callable[[str], None]) -> None:
        self._clock = clock
        self._notice = notice
        self._moment = clock.now() + round(min(seconds, 1e12) * 1e6)
        self._last_reading = -1
        self._patience_ends = 0.0
        clock.set_alarm(self._stop, self._moment)

    def cancel(self) -> None:
        self._clock.cancel_alarm(self._stop)

    def check_for_standstill(self) -> None:
        now = self._clock.now()
        if now != self._last_reading:
            self._last_reading = now
            self._patience_ends = time.monotonic() + max(_LEAST_STANDSTILL, (self._moment - now) / 1e6)
        elif time.monotonic() >= self._patience_ends:
            self._notice(
                f"Stopped with the clock standing at {now / 1e6:g} s, so this run may not repeat exactly; "
                "--pace makes work take time"
            )
            self._stop()

    def _stop(self) -> None:
        raise Quit
