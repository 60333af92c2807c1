"""The examples in the README and the manual run as written, and their links lead somewhere.

A fence says how: `console` is shell commands after "$ " with their output, and `console 1` if they fail;
`basic NAME` is a file that they use; `prompt` is lines typed after ">"; `pycon` is a doctest; and `python` is
code that asserts.
HELP's entries are run by prompt/test_help.py, and the tutorial's steps by test_tutorial.py.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bbcrun_command import TIME_LIMIT
from manual import FENCE, ROOT, exchanges, fences, type_examples, typed_at_debugger

from bbcbasic.bundled import HELP_PAGES

PAGES = [ROOT / "README.md", ROOT / "programs" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def own_text(page):
    """Without HELP's entries."""
    text = page.read_text("utf-8")
    return re.sub(r"^### .*\n(?:(?!##).*\n)*", "", text, flags=re.MULTILINE) if page in HELP_PAGES else text


def pages_with(kind):
    pages = [page for page in PAGES if page.stem != "tutorial" and fences(own_text(page), kind)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def commands_in(page):
    for status, body in fences(own_text(page), "console"):
        for command, shown in exchanges(body, "$ "):
            yield command, shown, int(status or 0)


@pytest.fixture(autouse=True)
def copy_of_the_checkout(empty_folder):
    for folder in "programs", "docs":
        shutil.copytree(ROOT / folder, folder)


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a Unix shell")
@pages_with("console")
def test_commands_print_what_is_shown(page):
    for name, body in fences(own_text(page), "basic"):
        if name:
            Path(name).write_text(body, "utf-8")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, shown, status in commands_in(page):
        done = subprocess.run(
            f"({command}) 2>&1",
            shell=True,
            env=environment,
            input=typed_at_debugger(shown),
            capture_output=True,
            timeout=TIME_LIMIT,
        )
        assert (command, done.stdout.decode(), done.returncode) == (command, shown, status)


@pages_with("prompt")
def test_typed_lines_print_what_is_shown(page):
    type_examples(own_text(page))


@pages_with("pycon")
def test_python_gives_what_is_shown(page):
    examples = "\n".join(body for _, body in fences(own_text(page), "pycon"))
    failed, attempted = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, page.name, None, 0)
    )
    assert attempted and not failed


@pages_with("python")
def test_python_examples_pass_their_own_assertions(page):
    for _, body in fences(own_text(page), "python"):
        assert "assert" in body
        exec(body, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
