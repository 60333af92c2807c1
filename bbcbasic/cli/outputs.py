"""The files that the commands write. Any end of a run finishes its pictures, VDU log, GIF and WAV."""

import io
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from bbcbasic.cli.options import Options, Refusal
from bbcbasic.errors import Halt
from bbcbasic.frontends.pipes import open_stream
from bbcbasic.replacing import replacing

if TYPE_CHECKING:
    from PIL.Image import Image

    from bbcbasic.frontends.base import FrontEnd

_PROGRAM_NAMES = (".bas", ".bbc", ",ffb")
_DESCRIPTOR_NAMES = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")


def open_output(name: str) -> AbstractContextManager[BinaryIO]:
    """A file is replaced only when all is written. A pipe or a device is written as it is."""
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(os.stat(name).st_mode) or name.startswith(_DESCRIPTOR_NAMES):
            return open_stream(name)
        os.close(os.open(name, os.O_WRONLY))  # a rename would get past a read-only file
    return replacing(os.path.realpath(name))


@contextmanager
def saving_outputs(options: Options, front_end: "FrontEnd") -> Iterator[None]:
    """Also closes the machine. Raises Refusal at the start, and Halt if a write fails later."""
    machine = front_end.machine
    paths = options.picture, options.screenshot, options.vdu_log, options.record, options.record_sound
    _check(options, [path for path in paths if path])
    with ExitStack() as stack:
        picture, screenshot, log, gif, wav = (_Output(path, stack) if path else None for path in paths)
        if log:
            machine.output.log_to(log.write)
            stack.callback(log.finish)
        if gif:
            from bbcbasic.frontends.recording.recorder import Recorder

            front_end.record(recorder := Recorder(machine, gif))
            stack.callback(gif.finish, recorder.finish)
            stack.callback(setattr, front_end, "recorder", None)
        if picture:
            stack.callback(picture.finish, lambda: picture.write(_png(machine.vdu.display.true_image())))
        if screenshot:
            stack.callback(screenshot.finish, lambda: screenshot.write(_png(machine.vdu.display.image())))
        if wav:
            machine.sound.record(wav)
            stack.callback(wav.finish)
        stack.callback(machine.close)
        yield


class _Output:
    """An output whose failures are Halts. It replaces the old file only by `finish`, and only if whole."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self._path = path
        self._failure: Halt | None = None
        self._closing = ExitStack()
        try:
            self._file = self._closing.enter_context(open_output(str(path)))
        except OSError as problem:
            raise Refusal(f"cannot write {path}: {problem.strerror}") from None
        stack.push(self._closing)
        self.seekable = self._file.seekable

    def write(self, data: bytes) -> None:
        try:
            self._file.write(data)
        except OSError as problem:
            raise self._fail(problem) from None

    def seek(self, offset: int) -> None:
        try:
            self._file.seek(offset)
        except OSError as problem:
            raise self._fail(problem) from None

    def finish(self, write_the_rest: Callable[[], None] = lambda: None) -> None:
        try:
            with self._closing:
                if self._failure:
                    raise self._failure
                write_the_rest()
        except OSError as problem:
            raise self._fail(problem) from None

    def _fail(self, problem: OSError) -> Halt:
        self._failure = Halt(f"Cannot write {self._path}: {problem.strerror}")
        return self._failure


def _png(image: "Image") -> bytes:
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _check(options: Options, paths: list[Path]) -> None:
    taken = {os.path.realpath(path) for path in (options.program, options.disc, options.font) if path}
    for path in paths:
        # `bbcrun --screenshot game.bas` is an easy slip.
        if path.name.lower().endswith(_PROGRAM_NAMES) and os.path.exists(path):
            raise Refusal(f"will not write over {path}, which is named as a program")
        if os.path.realpath(path) in taken and not path.is_char_device():
            raise Refusal(f"will not write {path}, which this command also uses for something else")
        taken.add(os.path.realpath(path))
