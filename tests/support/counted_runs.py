"""Runs any program for a bounded number of statements, counted in the same way however it is compiled."""

from contextlib import suppress

from recordings import Transcript

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError, Quit
from bbcbasic.machine.clock import Clock
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.runtime.storage.arrays import Array


class StatementCounter(Clock):
    """A paced clock hears of every statement."""

    allowed = 0

    def spend(self, microseconds: float) -> None:
        self.allowed -= 1
        if self.allowed < 0:
            raise Quit


def run_counted(image, *, hot_after, keys="", statements=1500):
    """The output, the error, the statements left, the variables and low memory."""
    host = Transcript()
    machine = Machine(ARCHIMEDES, host=host, clock=StatementCounter, pace="arm2", memory=2**16, time_limit=30)
    machine.clock.allowed = statements
    machine.keyboard.use_script(keys)
    interpreter = Interpreter(machine, seed=1, hot_after=hot_after)
    interpreter.replace_program(image)
    report = None
    try:
        with suppress(Quit):
            interpreter.run()
    except BasicError as error:
        report = error.number, str(error)
    machine.close()
    # repr tells an integer from a real, and zero from negative zero.
    variables = {
        name: repr(interpreter.variables.elements(value) if isinstance(value, Array) else value)
        for name, value in interpreter.variables.items()
    }
    interpreter.close()
    return bytes(host.text), report, machine.clock.allowed, variables, machine.memory.read(0x900, 64)
