"""*Help."""

from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.calls.characters import print_wrapped
from bbcbasic.riscos.calls.results import print_line
from bbcbasic.riscos.tables import Table

table = Table()

VERSION = "RISC OS 3.71 (bbcrun)"


@table.command("Help", "[<command>...]")
def show_help(machine: Machine, tail: str) -> None:
    """Lists the commands, or explains some. A name may end in a dot."""
    topics, commands = tail.upper().split(), machine.calls.commands
    if topics in ([], ["COMMANDS"]):
        names = " ".join(entry.name for _, entry in sorted(commands.items()))
        print_wrapped(machine, f"{VERSION}\r\r{names}\r\r*Help <command> explains one of these.\r")
        return
    for topic in topics:
        start = topic.removesuffix(".")
        names_found = [
            name for name in commands if name == topic or (start != topic and name.startswith(start))
        ]
        for name in sorted(names_found):
            entry = commands[name]
            print_wrapped(machine, f"*{entry.name} {entry.syntax}\r\x1f\x1f{entry.summary}\r")
        if not names_found:
            print_line(machine, "No help found.")
