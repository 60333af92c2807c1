"""Work grows no faster than the job, and long jobs heed Escape. Work is counted in calls to the host."""

import os

import pytest
from file_rig import on_posix, put

from bbcbasic import BasicError, Session
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.filing.volume import DEEPEST_PLACE
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.riscos.swi_names import swi_number


def host_calls(monkeypatch, action):
    calls = []
    with monkeypatch.context() as patch:
        for name in ("stat", "lstat"):
            real = getattr(os, name)
            patch.setattr(os, name, lambda *words, real=real, **more: calls.append(0) or real(*words, **more))
        action()
    return len(calls)


@pytest.mark.parametrize(
    "step", ['CLOSE#OPENOUT("out.f"+STR$o%)', 'CLOSE#OPENOUT("in.z"+STR$o%)', 'OSCLI "DELETE in."+n$:o%=0']
)
def test_reading_a_folder_while_files_change_is_linear(step, monkeypatch):
    def cost(count):
        put({f"{count}/in/f{n}": b"" for n in range(count)} | {f"{count}/out/x": b""})
        basic = Session(root=str(count))
        line = f'DIM b% 99:o%=0:FOR i%=1 TO {count}:SYS "OS_GBPB",9,"in",b%,1,o%,99 TO ,,n$,,o%:{step}:NEXT'
        return host_calls(monkeypatch, lambda: basic.execute(line))

    assert cost(140) < 2.3 * cost(70)


def test_a_deep_name_is_linear(monkeypatch):
    def cost(depth):
        put({"d/" * depth + "f": b""})
        files = Machine(ARCHIMEDES).files
        return host_calls(monkeypatch, lambda: files.existing("d." * depth + "f"))

    assert cost(60) < 2.3 * cost(30)


@on_posix  # Windows's own limit on a path comes first
def test_depth_is_limited():
    basic = Session()
    with pytest.raises(BasicError, match="nested too deeply"):
        basic.execute('FOR i%=1 TO 999:OSCLI "CDIR d":OSCLI "DIR d":NEXT')
    assert basic["i%"] == DEEPEST_PLACE + 1


@pytest.mark.parametrize(
    "job",
    [
        *("COPY d e R", "WIPE d ~CR", "RENAME d e", "ACCESS d.* L", "INFO d.*", "CAT d", "EX d"),
        *("DUMP long", "TYPE long", "LIST long", "PRINT long", "OBEY long"),
        ("OS_GBPB", 9, "d", 0xA000, 999, 0, 9999, "none"),
        ("OS_File", 13, "none", 0, 0, "," * 99),
    ],
    ids=str,
)
def test_a_long_job_keeps_heeding_escape_and_the_time_limit(job):
    put({f"d/f{n}": b"" for n in range(30)} | {"long": b"|\n" * 9999})
    machine, registers, visits = Machine(ARCHIMEDES), Registers(), []

    def serve():
        visits.append(0)
        if len(visits) == 20:
            raise BasicError(17, "Escape")

    machine.attention, machine._serve = True, serve
    with pytest.raises(BasicError, match="Escape"):
        if isinstance(job, str):
            machine.oscli(job)
        else:
            for number, value in enumerate(job[1:]):
                registers.r[number] = 0x9000 + 256 * number if isinstance(value, str) else value
                if isinstance(value, str):
                    machine.memory.write_string(registers.r[number], value)
            machine.swi(swi_number(job[0]), registers)
