"""What HELP makes of the words that follow it."""

import difflib
import re

from bbcbasic.program.tokens.keywords import KEYWORDS
from bbcbasic.prompt.help.entries import ManualEntry, entry_named, read_entries
from bbcbasic.prompt.help.keys import about_key
from bbcbasic.prompt.help.layout import in_columns, lay_out
from bbcbasic.runtime.storage.workspace import Workspace

_WORDS = sorted({keyword.word.rstrip("(") for keyword in KEYWORDS})
_FIRST_WORDS = re.compile(r"(@%|[A-Z]+\$?#?)( [A-Z]+)?")
_LINE = re.compile(r" AT LINE \d+$")
_FIRST_STEPS = """\
A line that starts with a number goes into the program; any other runs at once.

LIST shows the program, RUN runs it, and `EDIT 30` changes line 30. `SAVE "name.bas"` and `LOAD "name.bas"`
keep it. Up and Down recall lines, Tab completes a keyword, Escape stops a program, and QUIT leaves.

| Type | For |
| --- | --- |
| HELP PRINT | A keyword |
| HELP . | All the keywords |
| HELP Mistake | An error |
| HELP KEY Z | A key's INKEY number |
| *HELP | The star commands |
"""


def overview(workspace: Workspace, width: int) -> list[str]:
    subjects = [entry.names[0] for entry in read_entries() if not (entry.is_error or entry.title.isupper())]
    return lay_out(
        f"{_FIRST_STEPS}\nThere is also HELP on `{'`, `'.join(sorted([*subjects, 'ERRORS']))}`.\n\n"
        f"The program size is {workspace.top - workspace.page} bytes, "
        f"the variables use {workspace.end - workspace.lomem} bytes. "
        f"There are {workspace.himem - workspace.end} bytes of memory remaining.",
        width,
    )


def help_on(topic: str, width: int) -> list[str]:
    """What HELP prints for a keyword, a subject, an error or a key, in rows of at most `width`."""
    topic = _tidied(topic)
    if not entry_named(topic) and (words := [word for word in _WORDS if word.startswith(topic.rstrip("."))]):
        return in_columns(words, width)
    return lay_out(_answer(topic), width)


def help_as_markdown(topic: str) -> str | None:
    """The entry for a keyword, a subject or `ERROR 26`, for an editor to show. None if there is none."""
    topic = _tidied(topic)
    entry = entry_named(topic) or _entry_for_statement(topic)
    return entry and re.sub(r"^```\w.*", "```text", entry.markdown, flags=re.MULTILINE)


def _tidied(topic: str) -> str:
    return " ".join(topic.upper().split())


def _answer(topic: str) -> str:
    if entry := entry_named(topic):
        return _titled(entry)
    if topic == "ERRORS":
        return _index([entry for entry in read_entries() if entry.is_error])
    if topic.startswith("KEY "):
        return about_key(topic.removeprefix("KEY "))
    if topic.startswith("*"):
        return "Star commands have their own help, as in `*HELP FX`."
    if re.fullmatch(r"(ERR |ERROR )?\d+", topic):
        return "There is no help on that error. HELP ERRORS lists the usual ones."
    if errors := _errors_saying(_LINE.sub("", topic)):
        return _index(errors) if errors[1:] else _titled(errors[0])
    if entry := _entry_for_statement(topic):
        return _titled(entry)
    names = [name for entry in read_entries() if not entry.is_error for name in entry.names]
    guess = "".join(f" Did you mean {name}?" for name in difflib.get_close_matches(topic, names, 1, 0.7))
    return f"Unknown keyword.{guess} `HELP .` lists them all."


def _titled(entry: ManualEntry) -> str:
    title = "Error " + entry.title.replace(" ", ": ", 1) if entry.is_error else entry.title
    return f"{title}\n\n{entry.markdown}"


def _index(errors: list[ManualEntry]) -> str:
    rows = "".join(f"| {entry.names[0]} | {entry.messages[0]} |\n" for entry in errors)
    return f"| No. | Error |\n| --- | --- |\n{rows}\nHELP with a number explains that one."


def _errors_saying(words: str) -> list[ManualEntry]:
    """Those with just that message or, failing that, with those words in one."""
    wanted = re.sub(r" '.*'", "", words)  # a file's name
    said = {entry: [message.upper() for message in entry.messages] for entry in read_entries()}
    return [entry for entry, messages in said.items() if wanted in messages] or [
        entry for entry, messages in said.items() if any(f" {wanted} " in f" {each} " for each in messages)
    ]


def _entry_for_statement(text: str) -> ManualEntry | None:
    """By its first words, so that `CIRCLE FILL` and `INKEY(-99)` have one."""
    first = _FIRST_WORDS.match(text)
    return first and (entry_named(first[0]) or entry_named(first[1]))
