"""Runs any program for a bounded number of statements, counted in the same way however it is compiled."""

from contextlib import suppress

from recordings import Transcript

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError, Quit
from bbcbasic.machine.clock import Clock
from bbcbasic.machine.machine import Machine
from bbcbasic.runtime.arrays import Array


class StatementCounter(Clock):
    """A paced clock hears of every statement."""

    def __init__(self, allowed):
        super().__init__(pace="arm2")
        self.allowed = allowed

    def spend(self, microseconds):
        self.allowed -= 1
        if self.allowed < 0:
            raise Quit


def run_counted(image, *, hot_after, keys="", statements=1500):
    """The output, the error, the statements left, the variables and low memory."""
    host, clock = Transcript(), StatementCounter(statements)
    machine = Machine(host=host, clock=clock, memory=2**16, time_limit=30)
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
        name: repr(value.items if isinstance(value, Array) else value)
        for name, value in interpreter.variables.items()
    }
    return bytes(host.text), report, clock.allowed, variables, machine.memory.read(0x900, 64)
