"""One machine with BASIC in it, for Python programs."""

import io
import os
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from operator import index
from os import PathLike, fspath
from typing import Any, Self

from numpy.typing import ArrayLike

from bbcbasic import python_values
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError, Quit
from bbcbasic.machine.filing.quota import DEFAULT_QUOTA
from bbcbasic.machine.host import NoHost
from bbcbasic.machine.machine import Machine
from bbcbasic.models import MODELS
from bbcbasic.program.loading.forms import Loaded, LoadError
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.prompt.loading import load_bytes, load_host_file
from bbcbasic.prompt.prompt import Prompt
from vdu import Vdu

__all__ = ["Session"]

_NAME = re.compile(r"@%|[A-Za-z_`][A-Za-z0-9_`]*[%$]?(?:\(\))?")


class Session:
    """A headless "archimedes" in MODE 12, or "bbc" in MODE 7, on the virtual clock. Sessions share nothing.

    `seed` starts RND as RND(-seed) would, or at random if it is None. `root` is the only folder that
    programs can reach. `memory` is in bytes, as is `quota`, which is what programs may add to that folder.
    `time_limit` is the real seconds allowed to each call. `crunched` reads keywords inside names, and
    `lowercase` reads them in lower case.
    """

    def __init__(
        self,
        *,
        seed: int | None = 1,
        root: str | PathLike[str] = ".",
        memory: int = 8 * 2**20,
        time_limit: float | None = None,
        quota: int = DEFAULT_QUOTA,
        machine: str = "archimedes",
        crunched: bool = False,
        lowercase: bool = False,
    ) -> None:
        if machine not in MODELS:
            raise ValueError(f"machine must be {' or '.join(map(repr, MODELS))}, not {machine!r}")
        if time_limit is not None and not time_limit > 0:
            raise ValueError(f"time_limit must be above 0, not {time_limit}")
        if index(quota) < 0:
            raise ValueError(f"quota must be 0 or more, not {quota}")
        if not os.path.isdir(root):
            raise NotADirectoryError(f"root: {fspath(root)} is not a folder")
        self._listener = _Listener()
        computer = Machine(
            MODELS[machine],
            host=self._listener,
            root=root,
            quota=index(quota),
            memory=index(memory),
            time_limit=time_limit,
        )
        interpreter = Interpreter(
            computer, seed=None if seed is None else index(seed), crunched=crunched, lowercase=lowercase
        )
        self._parts: tuple[Interpreter, Prompt] | None = interpreter, Prompt(interpreter)

    def close(self) -> None:
        """Close the program's files and let go of the machine. Any later use is a ValueError."""
        if self._parts:
            interpreter, self._parts = self.interpreter, None
            interpreter.close()
            interpreter.machine.close()

    def __enter__(self) -> Self:
        self._open_parts()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def vdu(self) -> Vdu:
        """The screen."""
        return self._machine.vdu

    def load(self, path: str | PathLike[str]) -> None:
        """Load a program, text or tokenised, from anywhere on the host. This clears the variables.

        Raises OSError if the file cannot be read, and ValueError if it holds no program.
        """
        _load(lambda: load_host_file(self.interpreter, fspath(path)))

    def load_text(self, text: str) -> None:
        """As `load`, from a listing, with line numbers or without."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        _load(lambda: load_bytes(self.interpreter, text.encode(), "<text>"))

    def run(self, keys: str = "", *, stop_after: float | None = None) -> str:
        """RUN the program, with a key script as its keyboard, and return the text printed.

        `stop_after` ends the call normally after that many seconds on the machine's clock.
        """
        return self._attempt(self.interpreter.run, keys, stop_after)

    def execute(self, text: str, keys: str = "", *, stop_after: float | None = None) -> str:
        """Take lines as if typed at the prompt, numbered ones and commands too; return the text printed."""
        _, prompt = self._open_parts()
        lines = re.split(r"\r\n?|\n", text)
        return self._attempt(lambda: prompt.enter_lines(lines if lines[-1] else lines[:-1]), keys, stop_after)

    def evaluate(self, expression: str) -> Any:
        """The value of a BASIC expression: an int, a float or a str."""
        text = expression.strip().replace("\r", "\n")  # a CR would silently end the expression
        tokens = self._tokenise(text)
        values = []
        self._attempt(lambda: values.append(self.interpreter.evaluate(tokens)), "")
        if not values:
            raise BasicError(0, "QUIT left the expression without a value")
        return values[0]

    def __getitem__(self, name: str) -> Any:
        """A variable's value, by its BASIC name; for "a()", a copy as nested lists. Raises KeyError."""
        if name not in self:
            raise KeyError(name)
        if name.endswith("()"):
            return python_values.get_array(self.interpreter.state, name[:-1])
        return self.interpreter.variables[name]

    def __setitem__(self, name: str, value: ArrayLike) -> None:
        """Assign to a variable, or create it, as BASIC's `=` would. "a()" takes lists or a numpy array."""
        if not _NAME.fullmatch(name):
            raise ValueError(
                f"{name!r} is not the name of a variable, such as 'n%', or an array, such as 'a()'"
            )
        if self._tokenise(name) != name.encode():
            raise ValueError(f"{name!r} would be read as a keyword, so no program could use it")
        if name.endswith("()"):
            python_values.set_array(self.interpreter.state, name[:-1], value)
        else:
            self.interpreter.variables[name] = python_values.to_basic(value)

    __iter__ = None  # or Python would try basic[0], basic[1] and so on

    def __contains__(self, name: str) -> bool:
        variables = self.interpreter.variables
        if name.endswith("()"):
            return name[:-1] in variables and bool(variables[name[:-1]].shape)
        return not name.endswith("(") and name in variables

    def _repr_png_(self) -> bytes:
        """A notebook shows this: the screen, at its true shape."""
        self.vdu.display.true_image().save(png := io.BytesIO(), "PNG")
        return png.getvalue()

    def _open_parts(self) -> tuple[Interpreter, Prompt]:
        if self._parts is None:
            raise ValueError("the Session is closed")
        return self._parts

    @property
    def interpreter(self) -> Interpreter:
        """For the cell magic. It is no part of the public interface."""
        return self._open_parts()[0]

    @property
    def _machine(self) -> Machine:
        return self.interpreter.machine

    def _tokenise(self, expression: str) -> bytes:
        crunched, lowercase = self.interpreter.crunched, self.interpreter.lowercase
        text = expression.encode("latin-1")
        return tokenise(text, start=False, numbers=False, crunched=crunched, lowercase=lowercase)

    def _attempt(self, action: Callable[[], object], keys: str, stop_after: float | None = None) -> str:
        if stop_after is not None and not stop_after > 0:
            raise ValueError(f"stop_after must be above 0, not {stop_after}")
        self._machine.keyboard.use_script(keys)
        self._listener.text.clear()
        try:
            with suppress(Quit), self._machine.stopping_after(stop_after), self._machine.running():
                action()
        except BasicError as error:
            error.output = self._listener.text.decode("latin-1")
            raise
        finally:
            self._machine.keyboard.use_script(None)
        return self._listener.text.decode("latin-1")


class _Listener(NoHost):
    def __init__(self) -> None:
        self.text = bytearray()

    def show_text(self, text: bytes) -> None:
        self.text += text


def _load(load: Callable[[], Loaded]) -> None:
    try:
        notes = load().notes
    except LoadError as problem:
        raise ValueError(str(problem)) from None
    for note in notes:
        warnings.warn(note, stacklevel=3)
