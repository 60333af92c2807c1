"""A machine with no BASIC on it, for testing what lies underneath."""

from contextlib import contextmanager

import pytest

from bbcbasic.errors import BasicError
from bbcbasic.keywords.system import SystemKeywords
from bbcbasic.machine import reading
from bbcbasic.machine.host import NoHost
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.runtime.storage.cells import Cells
from bbcbasic.runtime.system import System, call_swi

BUFFER = 0x10000


class Listener(NoHost):
    def __init__(self):
        self.text = ""
        self.notices = []

    def show_text(self, text):
        self.text += text.decode("latin-1")

    def notice(self, message):
        self.notices.append(message)


class Rig(Machine):
    inkey, read_key = reading.inkey, reading.read_key
    read_line, read_editing_key = reading.input_line, reading.read_editing_key

    def __init__(self, *, keys=None, host=None, **options):
        super().__init__(ARCHIMEDES, host=host or Listener(), **{"memory": 2**17} | options)
        self.system = System(self, Cells(0))
        self.adval = SystemKeywords(self).adval
        self.variables = self.part(SystemVariables)
        self.keyboard.use_script(keys)

    def sys(self, name, *arguments):
        return call_swi(self, name, arguments)

    def text_from(self, name, *arguments):
        """What a call leaves in BUFFER."""
        self.sys(name, *arguments)
        return self.system.string_at(BUFFER)

    def star(self, *commands):
        """What some commands print."""
        self.host.text = ""
        for command in commands:
            self.oscli(command)
        return self.host.text

    def keys_waiting(self):
        return list(iter(lambda: self.inkey(0), -1))


@contextmanager
def fails(message):
    with pytest.raises(BasicError) as caught:
        yield caught
    assert caught.value.message == message
