import struct
import threading

import pytest
from riscos_rig import BUFFER, Listener, Rig, fails

from bbcbasic.keywords.system import SystemKeywords
from bbcbasic.machine import clock as clock_module
from bbcbasic.machine.clock import FRAME, PACES, TICK, Clock, RealClock
from bbcbasic.riscos.dates import format_date


class FakeTime:
    """Stands for the time module, and for a host that sleeps."""

    def __init__(self):
        self.seconds = 0.0

    def perf_counter(self):
        return self.seconds

    time = perf_counter

    def sleep(self, seconds):
        self.seconds += max(seconds, 1e-6)


@pytest.fixture
def fake_time(monkeypatch):
    fake = FakeTime()
    monkeypatch.setattr(clock_module, "time", fake)
    return fake


def test_each_read_moves_the_virtual_clock():
    clock = Clock()
    clock.time = 2**31 - 1
    assert [clock.time, clock.time] == [2**31 - 1, -(2**31)]


def test_wait_keeps_to_fifty_a_second():
    rig = Rig()
    rig.inkey(1)
    for _ in range(50):
        rig.wait_for_vsync()
    assert rig.clock.now() == 50 * FRAME


@pytest.mark.parametrize("speed", [0.5, 1, 4])
def test_speed_scales_waits(fake_time, speed):
    rig = Rig(clock=RealClock, speed=speed)
    rig.host.wait = fake_time.sleep
    rig.inkey(100)
    assert fake_time.seconds == pytest.approx(1 / speed, abs=0.001)
    assert rig.clock.time == 100


def test_pace_counts_the_time_that_the_work_really_took(fake_time):
    clock = RealClock(pace="arm2")
    for _ in range(50_000):
        fake_time.seconds += 5e-6
        clock.spend(20)
    assert fake_time.seconds == pytest.approx(1, abs=0.01)


def test_a_paced_program_does_not_rush_after_a_stall(fake_time):
    clock = RealClock(pace="arm2")
    fake_time.seconds = 60
    for _ in range(1000):
        clock.spend(1000)
    assert fake_time.seconds == pytest.approx(61, abs=0.03)


def test_pace_moves_the_virtual_clock_and_full_pace_does_not():
    clocks = [Clock(pace=pace) for pace in ("full", "arm2", "bbc")]
    for clock in clocks:
        clock.spend(TICK)
    full, arm2, bbc = (clock.now() for clock in clocks)
    assert (full, arm2) == (0, TICK)
    assert bbc > 10 * arm2


def test_the_time_limit_stops_code_that_never_waits_whatever_it_has_disabled():
    rig = Rig(time_limit=0.01)
    rig.oscli("FX 200,3")
    threads = threading.active_count()
    with fails("Time limit of 0.01 seconds reached"), rig.running():
        while True:
            if rig.attention:
                rig.attend()
    assert threading.active_count() == threads


def test_the_time_limit_ends_a_paced_sleep():
    rig = Rig(clock=RealClock, pace="bbc", speed=0.001, time_limit=0.01)
    with fails("Time limit of 0.01 seconds reached"), rig.running():
        rig.clock.spend(1000)


def test_the_time_limit_ends_a_wait_for_a_key_even_in_an_x_call():
    host = Listener()
    host.has_keyboard = True
    rig = Rig(host=host, clock=RealClock, time_limit=0.01)
    with fails("Time limit of 0.01 seconds reached"), rig.running():
        rig.sys("XOS_ReadC")


def test_the_virtual_date_is_fixed_and_can_be_set_in_parts():
    system = SystemKeywords(Rig())
    assert system.time_string() == "Mon,01 Jun 1987.12:00:00"
    system.set_time_string("23:59:58")
    assert system.time_string() == "Mon,01 Jun 1987.23:59:58"
    system.set_time_string("Xxx,29 Feb 2000")
    assert system.time_string() == "Tue,29 Feb 2000.23:59:58"
    system.set_time_string("Mon,30 Feb 2001.01:02:03")
    assert system.time_string() == "Tue,29 Feb 2000.23:59:58"


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("%WE %ZDY%ST %MO %ce%yr", "Monday 1st January 1900"),
        ("%12:%MI%pm %z24 %cs", "12:00am 0 07"),
        ("%WN %WK %DN %TZ 100%%", "2 01 001 GMT 100%"),
    ],
)
def test_date_fields(template, text):
    assert format_date(7, template) == text


@pytest.mark.parametrize("template", ["%QQ", "%", "%D"])
def test_an_unknown_date_field(template):
    with fails("Unknown '%' field"):
        format_date(0, template)


def test_the_real_time_clock_in_every_form():
    rig, time = Rig(), BUFFER + 100
    assert rig.text_from("OS_Word", 14, BUFFER) == "Mon,01 Jun 1987.12:00:00"
    rig.memory.write_byte(time, 1)
    rig.sys("OS_Word", 14, time)
    assert rig.memory.read(time, 7).hex() == "87060102120000"
    rig.memory.write_byte(time, 3)
    rig.sys("OS_Word", 14, time)
    assert rig.text_from("OS_ConvertStandardDateAndTime", time, BUFFER, 40) == "12:00:00 01-Jun-1987"
    rig.sys("Territory_ConvertTimeToOrdinals", -1, time, BUFFER)
    assert struct.unpack("<9i", rig.memory.read(BUFFER, 36))[1:] == (0, 0, 12, 1, 6, 1987, 2, 152)
    rig.sys("Territory_ConvertOrdinalsToTime", -1, time + 8, BUFFER)
    assert rig.memory.read(time + 8, 5) == rig.memory.read(time, 5)


@pytest.mark.parametrize("speed", [0.001, 1, 1000])
@pytest.mark.parametrize("pace", PACES)
def test_a_loop_that_reads_the_virtual_clock_sees_every_value(pace, speed):
    clock, seen = Clock(pace=pace, speed=speed), set()
    while (time := clock.time) < 100:
        seen.add(time)
        clock.spend(40)  # UNTIL TIME=100
    assert seen == set(range(100))
