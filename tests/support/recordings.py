"""The cases recorded from the real machine, and a way to play them. conformance/README.md has the format."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.engine.tiering import HOT_AFTER
from bbcbasic.errors import BasicError, Quit
from bbcbasic.machine.host import NoHost
from bbcbasic.machine.machine import Machine
from bbcbasic.models import MODELS
from bbcbasic.prompt.loading import load_bytes, load_host_file
from bbcbasic.prompt.prompt import Prompt

TESTS = Path(__file__).parents[1]


def load_cases(*patterns):
    """Each case by "folder/topic/name", with the folder that its paths start from."""
    files = sorted(file for pattern in patterns for file in TESTS.glob(pattern))
    return {
        f"{file.parent.name}/{file.stem}/{case['name']}": case | {"folder": file.parent}
        for file in files
        for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]
    }


class Transcript(NoHost):
    def __init__(self):
        self.text = bytearray()

    def show_text(self, text):
        self.text += text


class Outcome(NamedTuple):
    output: str
    error: str | None
    vdu: bytes
    saved: bytes
    interpreter: Interpreter


def play(case, hot_after=HOT_AFTER, memory=8 * 2**20, make_probe=lambda interpreter: None):
    host, vdu = Transcript(), bytearray()
    machine = Machine(MODELS[case.get("machine", "archimedes")], host=host, time_limit=60, memory=memory)
    if "vdu" in case:
        machine.output.log_to(vdu.extend)
    interpreter = Interpreter(machine, seed=case.get("seed", 1), hot_after=hot_after)
    interpreter.state.probe = make_probe(interpreter)
    machine.keyboard.use_script(case.get("keys", ""))
    if "program" in case:
        load_bytes(interpreter, case["program"].encode(), "program.bas")
    elif "tokens" in case:
        load_host_file(interpreter, str(case["folder"] / case["tokens"]))
    saved, report = interpreter.image, None
    try:
        with suppress(Quit):
            if "typed" in case:
                machine.keyboard.paste(case["typed"])
                machine.keyboard.end_input()
                Prompt(interpreter).run_piped()
                saved = interpreter.image
            else:
                interpreter.run()
    except BasicError as error:
        report = str(error)
    machine.close()
    return Outcome(host.text.decode("latin-1"), report, bytes(vdu), saved, interpreter)
