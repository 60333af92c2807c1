"""Ways for tests to call `bbcrun`."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-c", "import sys; from bbcbasic.cli import main; sys.exit(main())"]
ROOT = Path(__file__).parents[2]
RHEOLISM = str(ROOT / "programs" / "rheolism.bas")
TIME_LIMIT = 60
"""Seconds allowed to any subprocess, so that a fault fails a test and does not hang the suite."""

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals and devices")


def program(*lines, name="p.bas"):
    """Write a listing, numbered in tens, and give its name."""
    Path(name).write_text("".join(f"{10 * n} {line}\n" for n, line in enumerate(lines, 1)), encoding="utf-8")
    return name


def spawn(*words, **options):
    """For what needs a process of its own: real pipes and signals."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen([*COMMAND, *words], **pipes | options)
    limit = threading.Timer(TIME_LIMIT, process.kill)
    limit.daemon = True
    limit.start()
    return process
