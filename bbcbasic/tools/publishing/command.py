"""The options of `bbctool publish`, and what it prints."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bbcbasic.cli import browser
from bbcbasic.cli.options import Refusal
from bbcbasic.machine.filing.discs.formats import is_disc_image
from bbcbasic.machine.filing.stamps import split_suffix
from bbcbasic.machine.keys import KEY_NUMBERS
from bbcbasic.riscos.sprites import png
from bbcbasic.tools.files import write
from bbcbasic.tools.publishing.packing import Package
from bbcbasic.tools.publishing.playground import add_playground
from bbcbasic.tools.publishing.runtime import add_runtime
from bbcbasic.tools.publishing.site import Website, template
from bbcbasic.tools.publishing.writing import write_site
from bbcbasic.tools.publishing.zips import zipped

# The options of bbcrun that a page can be given.
_VALUES = {
    "machine": "NAME",
    "pace": "NAME",
    "speed": "FACTOR",
    "seed": "N",
    "keys": "SCRIPT",
    "memory": "SIZE",
}
_FLAGS = "boot", "crunched", "lowercase", "quit"


def add_options(parser: ArgumentParser, command: str) -> None:
    add = parser.add_argument
    add("program", nargs="?", metavar="PROGRAM", help="a BASIC file, an !Application, a disc or a zip")
    add(
        "arguments", nargs="*", metavar="ARG", help="the file to run from a disc, and the program's arguments"
    )
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="the folder to write")
    add("--playground", action="store_true", help="in place of PROGRAM, an editor that runs and shares any")
    add("--offline", action="store_true", help="put Python in the folder too, so that no other host is asked")
    add(
        "--with", dest="others", nargs="+", action="extend", default=[], metavar="FILE", help="pack these too"
    )
    add("--title", help="the page's heading (default: PROGRAM's name)")
    add("--about", default="", metavar="TEXT", help="a line under the screen, such as how to play")
    add("--buttons", default="", metavar="KEYS", help="large keys for a phone, such as 'left right space'")
    add = parser.add_argument_group("as for bbcrun").add_argument
    for name, metavar in _VALUES.items():
        add(f"--{name}", metavar=metavar)
    for name in _FLAGS:
        add(f"--{name}", action="store_true")


def obey(options: Namespace) -> int:
    if options.output.exists() and not options.output.is_dir():
        raise Refusal(f"-o: {options.output} is not a folder")
    site = Website(is_offline=options.offline)
    try:
        report = (_add_playground if options.playground else _add_program)(site, options)
        write_site(site.files, options.output)
    except OSError as problem:
        raise Refusal(f"cannot write {problem.filename or options.output}: {problem.strerror}") from None
    write(None, "".join(f"{line}\n" for line in [*report, *_summary(site, options.output)]))
    return 0


def _add_playground(site: Website, options: Namespace) -> list[str]:
    if options.program:
        raise Refusal("--playground takes no PROGRAM: open that in the playground, and share it from there")
    given = {"with": options.others} | {name: vars(options)[name] for name in ("buttons", *_VALUES, *_FLAGS)}
    if name := next((name for name, value in given.items() if value), None):
        raise Refusal(f"--{name} is for a PROGRAM, and not for --playground")
    add_playground(site, options.title, options.about)
    return []


def _add_program(site: Website, options: Namespace) -> list[str]:
    """Gives the list of what was packed."""
    if not options.program:
        raise Refusal("name a PROGRAM to publish, or give --playground")
    buttons = options.buttons.lower().split()
    for name in buttons:
        if name not in KEY_NUMBERS:
            raise Refusal(
                f"--buttons: no key is called {name!r}; part the names with spaces, as in 'z x return'"
            )
    package = Package(options.program, options.others, options.output)
    archive = zipped(package.files)
    options.machine = browser.check(_words(options, package.name), archive)
    words = _words(options, package.name)
    settings = {"runtime": add_runtime(site), "program": site.add("program.zip", archive)}
    title = options.title or os.path.splitext(split_suffix(package.name)[0])[0]
    site.add_page(
        template("program.html"),
        settings | {"words": words, "buttons": buttons},
        title=title,
        about=options.about,
    )
    packed = [f"{len(data):10,}  {name}" for name, data in package.files.items() if not name.endswith("/")]
    pictures = [name for name, data in package.files.items() if data.startswith(png.SIGNATURE)]
    return [
        "Packed:",
        *packed,
        *(f"Left out: {name}" for name in package.left_out),
        *(f"Warning: {name}: {browser.NO_PILLOW}" for name in pictures),
    ]


def _words(options: Namespace, name: str) -> list[str]:
    """The command that the page gives, in PROGRAM's folder."""
    words = [f"--{option}={value}" for option in _VALUES if (value := getattr(options, option)) is not None]
    words += [f"--{flag}" for flag in _FLAGS if getattr(options, flag)]
    if options.others and os.path.isdir(options.program):
        words.append("--root=.")
    elif options.others and is_disc_image(options.program):
        raise Refusal("--with: a disc is the whole filing system, so a program could not find other files")
    return [*words, "--", name, *options.arguments]


def _summary(site: Website, folder: Path) -> list[str]:
    own = sum(map(len, site.files.values()))
    hosts = sorted({file.url.split("/")[2] for file in site.borrowed})
    others = f"Python comes from {' and '.join(hosts)}." if hosts else "It needs no other host."
    return [
        f"Wrote {folder / 'index.html'}, with {own / 1e6:.1f} MB of files. {others}",
        "To try it, run this in that folder: python3 -m http.server --bind 127.0.0.1",
    ]
