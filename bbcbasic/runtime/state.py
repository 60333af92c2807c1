"""Everything that one BASIC keeps."""

import re
from collections.abc import Callable
from typing import NoReturn

from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from bbcbasic.models import BBC_MICRO
from bbcbasic.program.loading import forms
from bbcbasic.runtime.assembly import Assembler
from bbcbasic.runtime.data import DataReader
from bbcbasic.runtime.flow.control import ControlStack
from bbcbasic.runtime.flow.evaluation import Evaluator
from bbcbasic.runtime.flow.labels import Labels
from bbcbasic.runtime.flow.polling import Poller
from bbcbasic.runtime.flow.probing import Probe
from bbcbasic.runtime.flow.trapping import Trap
from bbcbasic.runtime.flow.value_stack import ValueStack
from bbcbasic.runtime.inputting import Input
from bbcbasic.runtime.machine_code import MachineCode
from bbcbasic.runtime.printing import Printer
from bbcbasic.runtime.rnd import Random
from bbcbasic.runtime.source_files import SourceFile, source_file
from bbcbasic.runtime.storage.arrays import Arrays
from bbcbasic.runtime.storage.bbc_workspace import BbcWorkspace
from bbcbasic.runtime.storage.cells import Cells
from bbcbasic.runtime.storage.indirection import Indirection
from bbcbasic.runtime.storage.string_heap import StringHeap
from bbcbasic.runtime.storage.variables import Variables
from bbcbasic.runtime.storage.whole_arrays import WholeArrays
from bbcbasic.runtime.storage.workspace import Workspace
from bbcbasic.runtime.stored_program import StoredProgram
from bbcbasic.runtime.stray_pokes import StrayPokes
from bbcbasic.runtime.system import System

_CLEARS_THAT_DROP_CODE = 3


class Ended(Exception):
    """The program has ended normally."""


class Restarted(Exception):
    """RUN or CHAIN: leave every call, and start from the top."""


class State:
    """`drop_code` is called whenever what has been compiled may no longer hold."""

    def __init__(
        self,
        machine: Machine,
        *,
        seed: int | None,
        crunched: bool,
        lowercase: bool,
        drop_code: Callable[[], None],
    ) -> None:
        self.machine = machine
        self.quits_at_end = 0
        """The function QUIT: TRUE if there is no prompt to go back to."""
        self.crunched = crunched
        self.lowercase = lowercase
        self.origin: forms.Origin | None = None
        """The file that the program came from."""
        self.drop_code = drop_code
        self.on_error: Callable[[BasicError], None] = lambda error: None
        """Told of each error, perhaps more than once, and before any handler."""
        self.on_load: Callable[[SourceFile], None] = lambda file: None
        """Told of each file that a program or a library is read from."""
        self.probe: Probe | None = None
        self.clears = 0
        """How often the running program has cleared its variables."""
        memory = machine.memory
        self.cells = cells = Cells(max(memory.size, memory.basic_size))
        is_bbc = machine.model is BBC_MICRO
        self.workspace = (BbcWorkspace if is_bbc else Workspace)(memory, cells)
        if not is_bbc:
            machine.inspect = StrayPokes(machine, self.workspace).look
        self.program = StoredProgram(memory, cells, self.workspace, drop_code)
        self.labels = Labels(cells, self.program.line_text)
        self.poller = Poller(machine, cells)
        self.indirection = Indirection(memory, cells)
        self.strings = StringHeap(cells)
        self.arrays = Arrays(cells, self.strings, self.workspace, lambda cell: self.variables.name_at(cell))
        self.whole_arrays = WholeArrays(cells, self.strings, self.arrays, machine.serve_if_asked)
        self.variables: Variables = Variables(cells, self.strings, self.arrays, self.workspace)
        self.values = ValueStack(cells)
        self.stack = ControlStack(cells, self.values, self.strings, self.arrays, self.indirection)
        self.trap = Trap(cells, self.stack)
        self.data = DataReader(memory.ram, cells)
        self.evaluator = Evaluator(cells, self.labels, self.data, drop_code)
        self.random = Random(cells, seed)
        self.printer = Printer(machine)
        self.input = Input(machine, self.printer)
        self.system = System(machine, cells)
        self.assembler = Assembler(machine, self.variables, self.printer)
        self.machine_code = MachineCode(machine, self.variables, self.arrays, self.workspace, self.system)

    @property
    def variables_last(self) -> bool:
        """Whether new code may take it that a variable which exists now always will.

        Clearing then drops the code. A program that keeps clearing gets code that checks, and is kept.
        """
        return self.clears < _CLEARS_THAT_DROP_CODE

    def clear(self) -> None:
        self.workspace.set_lomem(self.workspace.top)
        self.clear_variables()
        self.restore_data()

    def clear_variables(self) -> None:
        self.variables.clear()
        self.program.forget_libraries()
        if self.variables_last:
            self.drop_code()
        self.clears += 1

    def restore_data(self) -> None:
        self.data.restore(self.workspace.page)

    def replace_program(self, image: bytes, tail: bytes = b"", file: SourceFile | None = None) -> None:
        self.program.replace(image, tail, file)
        self.clear()

    def load(self, loaded: forms.Loaded, name: str, where: forms.Where) -> None:
        self.replace_program(loaded.image, loaded.tail, self.note_file(name, where, loaded))
        name = re.sub("[^ -~\xa0-\xff]", "?", name)  # It will be shown on the machine's screen.
        self.origin = forms.Origin(name, where, loaded.data, loaded.image, loaded.is_text) if where else None

    def note_file(self, name: str, where: forms.Where, loaded: forms.Loaded | None) -> SourceFile:
        """One that would not load is noted too, as its next save may mend it."""
        self.on_load(
            file := source_file(name, where, self.machine.files.volume, loaded.rows if loaded else ())
        )
        return file

    def note_error(self, error: BasicError) -> None:
        self.machine.vdu.abandon_command()  # A half-sent command would swallow what the handler prints.
        self.on_error(error)
        self.trap.error = error

    def bad_program(self) -> NoReturn:
        """Not an error, so it cannot be trapped."""
        self.printer.report("Bad program")
        self.printer.newline()
        raise Ended
