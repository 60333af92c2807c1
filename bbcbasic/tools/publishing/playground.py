"""The playground's page: an editor beside the player. frontends/web/playground/ has its files."""

from pathlib import Path

import bbcbasic.frontends.web
from bbcbasic.cli.examples import all_examples
from bbcbasic.tools.playground import open_file, outline
from bbcbasic.tools.publishing.pins import read_pins
from bbcbasic.tools.publishing.runtime import add_runtime
from bbcbasic.tools.publishing.site import Website

TITLE = "BBC BASIC playground"

# Links and drafts hold these names, so none may be changed or dropped.
MACHINES = {
    "archimedes": {"title": "Archimedes", "words": []},  # or a BBC Micro, for what only that can run
    "arm2": {"title": "Archimedes, at 1987 speed", "words": ["--machine=archimedes", "--pace=arm2"]},
    "bbc": {"title": "BBC Micro", "words": ["--machine=bbc"]},
    "bbc-full": {"title": "BBC Micro, at full speed", "words": ["--machine=bbc", "--pace=full"]},
}

_FOLDER = Path(bbcbasic.frontends.web.__path__[0], "playground")


def add_playground(site: Website, title: str, about: str) -> None:
    site.add_folder(_FOLDER)
    site.import_packages(pin for pin in read_pins().values() if pin.module)
    examples = [
        _example(_FOLDER / "rose.bas", "A flower from two numbers", ""),
        *(_example(each.path, each.summary, each.keys) for each in all_examples()),
    ]
    settings = {"runtime": add_runtime(site), "machines": MACHINES, "examples": examples}
    site.add_page(_FOLDER / "playground.html", settings, title=title or TITLE, about=about)


def _example(path: Path, summary: str, keys: str) -> dict[str, object]:
    """It comes with its colours, so that it need not wait for Python."""
    program = open_file(path.read_bytes(), path.name)
    return program | {"summary": summary, "keys": keys, "outline": outline(str(program["text"]).encode())}
