"""All the classes of keywords, and one of each for a running BASIC."""

from bbcbasic.keywords.files import FileKeywords
from bbcbasic.keywords.graphics import GraphicsKeywords
from bbcbasic.keywords.memory import MemoryKeywords
from bbcbasic.keywords.mouse import MouseKeywords
from bbcbasic.keywords.programs import ProgramKeywords
from bbcbasic.keywords.running import RunKeywords
from bbcbasic.keywords.sound import SoundKeywords
from bbcbasic.keywords.system import SystemKeywords
from bbcbasic.keywords.text import TextKeywords
from bbcbasic.keywords.tracing import Tracer
from bbcbasic.runtime.state import State


class Keywords:
    """The compiler finds the keywords by looking through the classes that are named here."""

    files: FileKeywords
    graphics: GraphicsKeywords
    memory: MemoryKeywords
    mouse: MouseKeywords
    programs: ProgramKeywords
    running: RunKeywords
    sound: SoundKeywords
    system: SystemKeywords
    text: TextKeywords
    tracer: Tracer

    def __init__(self, state: State) -> None:
        machine = state.machine
        self.files = FileKeywords(machine)
        self.graphics = GraphicsKeywords(machine)
        self.memory = MemoryKeywords(state)
        self.mouse = MouseKeywords(machine)
        self.programs = ProgramKeywords(state)
        self.running = RunKeywords(state)
        self.sound = SoundKeywords(machine)
        self.system = SystemKeywords(machine)
        self.text = TextKeywords(machine, state.printer, state.workspace)
        self.tracer = Tracer(machine, state.printer, self.files, state.drop_code)
