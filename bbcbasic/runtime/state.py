"""Everything that one BASIC keeps, and the statements that start it afresh."""

from collections.abc import Callable
from typing import NoReturn

from bbcbasic.errors import Fault
from bbcbasic.machine.machine import Machine
from bbcbasic.program.loading import forms
from bbcbasic.runtime.arrays import Array
from bbcbasic.runtime.assembly import Assembler
from bbcbasic.runtime.channels import Channels
from bbcbasic.runtime.control import ControlStack
from bbcbasic.runtime.data import DataReader, Evaluator
from bbcbasic.runtime.graphics import Graphics
from bbcbasic.runtime.machine_code import MachineCode
from bbcbasic.runtime.mouse import MouseStatements
from bbcbasic.runtime.printing import Printer
from bbcbasic.runtime.rnd import Random
from bbcbasic.runtime.sound import SoundStatements
from bbcbasic.runtime.stored_program import StoredProgram
from bbcbasic.runtime.system import System
from bbcbasic.runtime.tracing import Tracer
from bbcbasic.runtime.trapping import Trap
from bbcbasic.runtime.variables import Variables
from bbcbasic.runtime.workspace import Workspace

_MEMORY_PAGE = 4096


class Ended(Exception):
    """The program has ended normally."""


class Restarted(Exception):
    """RUN or CHAIN: leave every call, and start from the top."""


class State:
    def __init__(
        self,
        machine: Machine,
        *,
        seed: int | None,
        crunched: bool,
        lowercase: bool,
        evaluate: Evaluator,
        drop_code: Callable[[], None],
    ) -> None:
        self.machine = machine
        self.clock = machine.clock
        self.vdu = machine.vdu
        self.quits_at_end = 0
        """The function QUIT: TRUE if there is no prompt to go back to."""
        self.crunched = crunched
        self.lowercase = lowercase
        self.origin: forms.Origin | None = None
        self._drop_code = drop_code
        self.workspace = Workspace(machine.memory)
        self.program = StoredProgram(machine.memory, self.workspace, drop_code)
        self.variables = Variables(self.workspace)
        self.stack = ControlStack(self.workspace)
        self.trap = Trap(self.stack, machine.vdu)
        self.data = DataReader(machine.memory.ram, self.stack, evaluate)
        self.random = Random(seed)
        self.printer = Printer(machine)
        self.graphics = Graphics(machine)
        self.channels = Channels(machine)
        self.system = System(machine)
        self.assembler = Assembler(machine, self.variables, self.printer)
        self.machine_code = MachineCode(machine, self.variables, self.workspace, self.system)
        self.sound = SoundStatements(machine)
        self.mouse = MouseStatements(machine)
        self.tracer = Tracer(machine, self.printer, self.channels, drop_code)

    def clear(self) -> None:
        self.workspace.set_lomem(self.workspace.top)
        self._clear_variables()
        self.restore_data()

    def _clear_variables(self) -> None:
        self.variables.clear()
        self.program.forget_libraries()
        self._drop_code()

    def restore_data(self) -> None:
        self.data.restore(self.workspace.page)

    def replace_program(self, image: bytes, tail: bytes = b"") -> None:
        self.program.replace(image, tail)
        self.clear()

    def load(self, loaded: forms.Loaded, name: str, where: forms.Where) -> None:
        self.replace_program(loaded.image, loaded.tail)
        self.origin = forms.Origin(name, where, loaded.data, loaded.image, loaded.is_text) if where else None

    def bad_program(self) -> NoReturn:
        """Not an error, so it cannot be trapped."""
        self.printer.report("Bad program")
        self.printer.newline()
        raise Ended

    # Other programs

    def chain(self, name: str) -> NoReturn:
        loaded = self._load(name) or self.bad_program()
        self.load(loaded, name, self.machine.files.existing_program(name).place)
        raise Restarted

    def library(self, name: str) -> None:
        self.program.add_library(self._load_library(name))

    def install(self, name: str) -> None:
        self.program.install(self._load_library(name))

    def overlay(self, names: Array) -> None:
        """The machine loads each when it is needed, to save memory. Here all are loaded at once."""
        if names.suffix != "$":
            raise Fault.STRING_ARRAY_NEEDED()
        self.program.overlays.clear()
        for name in filter(None, names.items):
            self.program.add_overlay(self._load_library(name))

    def _load_library(self, name: str) -> bytes:
        loaded = self._load(name)
        if loaded is None:
            raise Fault.BAD_LIBRARY()
        return loaded.image

    def _load(self, name: str) -> forms.Loaded | None:
        file = self.machine.files.load(name)
        if not forms.is_program(file.data, file.name):
            return None
        try:
            loaded = forms.load_program(
                file.data,
                file.name,
                crunched=self.crunched,
                lowercase=self.lowercase,
                limit=self.program.room,
            )
        except forms.LoadError as refusal:
            self.machine.host.notice(str(refusal))
            return None
        for note in loaded.notes:
            self.machine.host.notice(note)
        return loaded

    # Moving the bounds of memory

    def set_page(self, page: int) -> None:
        if self._in_range("PAGE", page, self.machine.memory.map.page, self.workspace.himem - 1024):
            self.workspace.page = page + 3 & ~3
            self.program.changed()

    def set_lomem(self, lomem: int) -> None:
        if self._in_range("LOMEM", lomem, self.machine.memory.map.page, self.workspace.himem - 1024):
            self.workspace.set_lomem(lomem)
            self._clear_variables()

    def set_himem(self, himem: int) -> None:
        if self._in_range("HIMEM", himem, self.workspace.end, self.workspace.ceiling):
            self.workspace.set_himem(himem)

    def set_end(self, himem: int) -> None:
        """END= asks the system for memory up to an address, and takes what whole pages it can get."""
        if himem < self.workspace.end + 1024:
            raise Fault.INSUFFICIENT_MEMORY()
        self.workspace.set_himem(min(himem + -himem % _MEMORY_PAGE, self.workspace.ceiling))

    def _in_range(self, name: str, value: int, lowest: int, highest: int) -> bool:
        if not lowest <= value <= highest:
            self.printer.string(f"Out of range value assigned to {name}")
            self.printer.newline()
        return lowest <= value <= highest
