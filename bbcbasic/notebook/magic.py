"""`%%bbc` and `%bbc`: their options, the Session that they use, and how they show pictures and errors."""

import math
import shlex
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import no_var_expand
from IPython.core.magic_arguments import MagicArgumentParser
from IPython.display import DisplayHandle

from bbcbasic.errors import BasicError
from bbcbasic.frontends.streams import printable
from bbcbasic.models import MODELS
from bbcbasic.notebook.cells import run_cell
from bbcbasic.notebook.host import CellHost
from bbcbasic.program.loading.forms import LoadError
from bbcbasic.prompt.prompt import Prompt
from bbcbasic.session import Session


class CellError(Exception):
    """A cell has failed. IPython shows its rows in place of a traceback, and stops a run of cells."""

    def __init__(self, report: str, *rows: str) -> None:
        super().__init__(printable(report))
        self._rows = [printable(row) for row in (report, *rows)]

    def _render_traceback_(self) -> list[str]:
        return self._rows


def seconds(text: str) -> float:
    if not 0 < float(text) <= math.inf:
        raise ValueError(text)
    return float(text)


def _parser() -> MagicArgumentParser:
    parser = MagicArgumentParser(prog="%bbc", description="Run a cell of BBC BASIC, or type one line.")
    add = parser.add_argument
    add("--keys", metavar="SCRIPT", help="make a key script the keyboard")
    add("--stop-after", type=seconds, metavar="SECONDS", help="end normally after this long on the machine")
    add("--time-limit", type=seconds, default=20, metavar="SECONDS", help="real time allowed: 20, or inf")
    add("--show", choices=("text", "picture", "both"), help="what to show, whatever the cell does")
    add("--session", default="basic", metavar="NAME", help="the Python variable with the Session: basic")
    add("--new", action="store_true", help="start a new Session")
    add("--machine", choices=MODELS, help="start a new Session on this machine, unless it is on it already")
    return parser


def register(shell: Any) -> None:
    parser = _parser()

    @no_var_expand  # `{return}` and `a$b` are not Python's
    def bbc(line: str, cell: str | None = None) -> None:
        try:
            options = parser.parse_args([] if cell is None else shlex.split(line))
        except ValueError as problem:
            raise UsageError(str(problem)) from None
        session = _session(shell.user_ns, options)
        interpreter = session.interpreter
        if cell is None:
            _obey(session, options, lambda: Prompt(interpreter).enter(line))
        else:
            name = f"In[{len(shell.history_manager.input_hist_raw) - 1}]"
            _obey(session, options, lambda: run_cell(interpreter, cell, name))

    bbc.__doc__ = parser.format_help()
    shell.register_magic_function(bbc, "line_cell")


def _session(variables: dict[str, Any], options: Namespace) -> Session:
    name = options.session
    if not name.isidentifier():
        raise UsageError(f"--session takes the name of a Python variable, not {name!r}")
    session = variables.get(name)
    if not isinstance(session, Session | None):
        raise UsageError(f"{name} is not a Session: give --session another name")
    try:
        model = session.interpreter.machine.model if session else None
    except ValueError:  # It has been closed.
        model = None
    if not session or not model or options.new or model is not MODELS.get(options.machine, model):
        session = variables[name] = Session(machine=options.machine or "archimedes")
    return session


def _obey(session: Session, options: Namespace, action: Callable[[], None]) -> None:
    host = CellHost(session.interpreter.machine, _Picture(session).show, options.show, options.time_limit)
    try:
        with host.hosting(options.keys, options.stop_after):
            action()
    except BasicError as error:
        raise CellError(str(error), *error.explanation()) from None
    except (LoadError, ValueError) as problem:
        raise CellError(str(problem)) from None


class _Picture:
    """One place in the cell's output, which each frame replaces."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._place: Any = None

    def show(self) -> None:
        if self._place:
            self._place.update(self._session)
        else:
            self._place = DisplayHandle()
            self._place.display(self._session)
