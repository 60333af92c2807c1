"""Star commands, the clock and ADVAL."""

from bbcbasic.keywords.marks import command, function
from bbcbasic.machine.machine import Machine
from bbcbasic.runtime.system import call_swi


class SystemKeywords:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._clock = machine.clock

    @command("OSCLI")
    def oscli(self, line: str) -> None:
        self._machine.oscli(line)

    @function("ADVAL")
    def adval(self, n: int) -> int:
        r = call_swi(self._machine, "OS_Byte", (128, n & 0xFF, n >> 8 & 0xFF)).r
        return r[1] & 0xFF | r[2] << 8

    @function("TIME")
    def time(self) -> int:
        return self._clock.time

    @command("TIME =")
    def set_time(self, centiseconds: int) -> None:
        self._clock.time = centiseconds

    @function("TIME$")
    def time_string(self) -> str:
        from bbcbasic.riscos.dates import TIME_STRING, format_date

        return format_date(self._clock.date + self._clock.zone, TIME_STRING)

    @command("TIME$ =")
    def set_time_string(self, text: str) -> None:
        from bbcbasic.riscos.dates import set_date

        set_date(self._clock, text)
