"""Follows docs/tutorial.md from top to bottom, as a reader would.

A `basic` fence replaces the top of the game and its routines of the same names, and adds the others. A `diff`
fence edits it. After each, the game must run. The comment above a picture or a transcript has the options
that stand in for the reader's hands. To make the pictures afresh, run this with REMAKE_PICTURES=1.
"""

import os
import re
import shlex
import shutil
from pathlib import Path

from manual import FENCE, ROOT, exchanges, type_examples, typed_at_debugger
from PIL import Image

from bbcbasic.tools.cli import main as bbctool

TUTORIAL = ROOT / "docs" / "tutorial.md"
TEXT = TUTORIAL.read_text("utf-8")
STEP = re.compile(rf"(?:^<!--(.*)-->\n)?(?:{FENCE.pattern}|^!\[.*\]\((.*)\)$)", re.MULTILINE)
GAME = Path("lander.bas")
BUNDLED = ROOT / "programs" / GAME


def parts(listing):
    """The top, and each routine, by name."""
    pieces = (piece.strip() for piece in re.split(r"^(?=DEF )", listing, flags=re.MULTILINE))
    return {re.match(r"(DEF \w+)?", piece)[0]: piece for piece in pieces if piece}


def merge(listing):
    merged = parts(GAME.read_text("utf-8") if GAME.exists() else "") | parts(listing)
    GAME.write_text("\n\n".join(merged.values()) + "\n", "utf-8")


def patch(diff):
    old, new = ("".join(row[1:] for row in diff.splitlines(True) if row[0] != skip) for skip in "+-")
    text = GAME.read_text("utf-8")
    assert text.count(old) == 1, old
    GAME.write_text(text.replace(old, new), "utf-8")


def check_picture(bbcrun, options, picture):
    game = GAME if GAME.exists() else BUNDLED  # the first shows what is to come
    assert bbcrun("--headless", "--picture=made.png", *options, str(game)).status == 0
    if os.environ.get("REMAKE_PICTURES"):
        shutil.copy("made.png", picture)
    with Image.open("made.png") as made, Image.open(picture) as shown:
        assert made.convert("RGB").tobytes() == shown.convert("RGB").tobytes(), picture.name


def without_times(profile):
    return set(re.sub(r" +\d+\.\d+%?", "", profile).splitlines()) - {"..."}


def check_transcript(bbcrun, capfd, options, command, shown):
    tool, *words = shlex.split(command)
    if tool == "bbctool":
        assert (bbctool(words), capfd.readouterr().out) == (bool(shown), shown)
        return
    # The game's own text would be in its window, and the picture stands in for that.
    errors = bbcrun(
        "--headless", "--picture=made.png", *options, *words, typed=typed_at_debugger(shown)
    ).errors
    if "--profile" in words:
        assert without_times(shown) <= without_times(errors)
    else:
        assert errors == shown


def test_the_first_lines_print_what_is_shown():
    assert type_examples(TEXT).message == "Mistake"


def test_the_steps_give_the_pictures_the_transcripts_and_the_bundled_game(bbcrun, capfd):
    for comment, kind, _, body, picture in STEP.findall(TEXT):
        options = shlex.split(comment)
        if kind in ("basic", "diff"):
            (merge if kind == "basic" else patch)(body)
            assert bbcrun("--headless", "--stop-after=0.2", str(GAME)).status == 0, body
        elif kind == "console":
            for command, shown in exchanges(body, "$ "):
                check_transcript(bbcrun, capfd, options, command, shown)
        elif picture:
            check_picture(bbcrun, options, TUTORIAL.parent / picture)
    assert GAME.read_text("utf-8") == BUNDLED.read_text("utf-8")


def test_the_game_keeps_the_best_score_after_a_landing_and_a_crash(bbcrun):
    landing = re.search("--keys='(.*?)'", TEXT)[1]
    keys = f"--keys={landing}{{wait 100}}{{+space}}{{wait 10}}{{-space}}{{+right}}"
    status, printed, _ = bbcrun("--headless", keys, "--stop-after=16", str(BUNDLED))
    assert status == 0
    assert re.search(r"Landed on moon 1\nScore (\d+)\n.*Final score \1\nBest \1\n", printed, re.DOTALL)
