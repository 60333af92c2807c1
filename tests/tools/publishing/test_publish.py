"""`bbctool publish`, with stand-ins for npm, pip and node. tests/web plays what it writes."""

import gzip
import html
import io
import json
import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy
import pytest
from oaknut.dfs import DFS

from bbcbasic.tools.cli import main
from bbcbasic.tools.publishing import packing, pins, writing
from bbcbasic.tools.publishing.runtime import engine_files
from bbcbasic.tools.publishing.site import Website, template
from bbcbasic.tools.publishing.zips import unzipped, zipped

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="they make links, and names that Windows lacks"
)


@pytest.fixture(autouse=True)
def program(monkeypatch, tmp_path):
    Path("game.bas").write_text('10 PRINT "hi"\n')
    monkeypatch.setattr(pins, "cache_folder", lambda: tmp_path / ".cache")


@pytest.fixture
def publish(capfd):
    def run(*words):
        status = main(["publish", *words, *([] if "-o" in words else ["-o", "site"])])
        return status, "".join(capfd.readouterr())

    return run


@pytest.fixture
def small_engine(monkeypatch):
    monkeypatch.setattr("bbcbasic.tools.publishing.runtime.engine_files", lambda: {"bbcbasic/a.py": b"A"})


def settings():
    return json.loads(re.search(r'id="settings">(.*?)</script>', Path("site/index.html").read_text())[1])


def contents(source):
    data = Path("site", source["url"]).read_bytes()
    assert (pins.integrity_of(data), len(data)) == (source["integrity"], source["size"])
    return gzip.decompress(data)


def packed():
    return unzipped(contents(settings()["program"]))


def tree(folder="site"):
    return {path.as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def make(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("10 END\n")


def test_the_engine_that_is_packed_needs_only_numpy_besides():
    for name, data in engine_files().items():
        Path("lib", name).parent.mkdir(parents=True, exist_ok=True)
        Path("lib", name).write_bytes(data)
    for path in Path(numpy.__path__[0]).parent.glob("numpy*"):
        Path("lib", path.name).symlink_to(path)
    with DFS.create_file("a.ssd") as side:
        (side.root / "$.HELLO").write_bytes(b"10 END\n")
    script = """import base2048, bbcbasic.cli.browser, bbcbasic.machine.filing.discs.adfs, oaknut.file.inf
assert "lib" in bbcbasic.__file__
bbcbasic.cli.main(["--text", "a.ssd"])"""
    result = subprocess.run(
        [sys.executable, "-S", "-c", script],
        env=os.environ | {"PYTHONPATH": str(Path("lib").resolve())},
        input="HELP CIRCLE\n",
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "HELLO" in result.stdout
    assert "FILL" in result.stdout


@pytest.mark.usefixtures("small_engine")
class TestWhatIsPacked:
    def test_only_the_program_and_it_is_listed(self, publish):
        make("private.txt")
        status, said = publish("game.bas")
        assert (status, list(packed())) == (0, ["game.bas"])
        assert "14  game.bas\n" in said

    def test_named_files_keep_their_places_beside_the_program(self, publish):
        make("src/game", "src/data/a", "src/data/b", "src/art/c", "src/art/d", "far/e")
        Path("src/art/c.inf").write_text("$.c 0 0\n")
        assert publish("src/game", "--with", "src/data", "src/art/c", "--with", "far/e")[0] == 0
        assert list(packed()) == ["art/c", "art/c.inf", "data/", "data/a", "data/b", "e", "game"]

    def test_an_application_goes_whole_but_for_what_is_hidden_or_outside(self, publish):
        make("!App/!Run,ffb", "!App/.env", "!App/.git/config", "secret", "!App/real")
        Path("!App/Scores").mkdir()
        for link, target in {
            "out": "../secret",
            "env": ".env",
            "loop": ".",
            "alias": "real",
            "self": "self",
        }.items():
            Path("!App", link).symlink_to(target)
        os.mkfifo("!App/pipe")
        for _ in range(2):  # The second time, the page is in there.
            status, said = publish("!App/", "-o", "!App/site")
            assert status == 0
        Path("!App/site").rename("site")
        assert list(packed()) == ["!App/", "!App/!Run,ffb", "!App/Scores/", "!App/alias", "!App/real"]
        assert "Left out: !App/out (a link out of the folder)" in said
        assert said.count("Left out") == 8

    def test_options_reach_the_page_with_the_machine_that_was_chosen(self, publish):
        with DFS.create_file("a.ssd", boot_option=3) as side:
            (side.root / "$.!BOOT").write_bytes(b"PRINT 1\r")
        assert publish("a.ssd", "--boot", "--seed=-3", "--buttons=Z x return")[0] == 0
        assert settings()["words"] == ["--machine=bbc", "--seed=-3", "--boot", "--", "a.ssd"]
        assert settings()["buttons"] == ["z", "x", "return"]

    def test_a_png_is_warned_of(self, publish):
        Path("art.png").write_bytes(b"\x89PNG\r\n\x1a\n")
        assert "Warning: art.png: PNG files are not supported" in publish("game.bas", "--with", "art.png")[1]

    def test_the_program_is_not_run(self, publish):
        Path("game.bas").write_text('10 PRINT "ran"\n')
        assert "ran" not in publish("game.bas")[1]

    def test_words_never_become_markup(self, publish):
        name = "<script>&\"$title'.bas"
        make(name)
        assert publish(name, "</script><!--", "--about=<b>$head")[0] == 0
        page = Path("site/index.html").read_text()
        assert page.count("<script") == page.count("</script") == 3
        assert f"<title>{html.escape(name[:-4])}</title>" in page
        assert "&lt;b&gt;$head" in page
        assert settings()["words"][-2:] == [name, "</script><!--"]

    def test_the_page_may_reach_the_pinned_files_and_no_others(self, publish):
        publish("game.bas")
        runtime = settings()["runtime"]
        sources = [
            source for source in [*runtime["files"].values(), *runtime["packages"]] if "//" in source["url"]
        ]
        policy = re.search(r'Policy" content="([^"]*)', Path("site/index.html").read_text())[1]
        assert re.findall(r"https:[^ ;]*", policy) == [source["url"] for source in sources]
        assert len(sources) == 6
        assert all(source["integrity"].startswith("sha256-") for source in sources)
        assert "'unsafe" not in policy

    @pytest.mark.parametrize(
        ("words", "cause"),
        [
            ("nothing.bas", "cannot read nothing.bas"),
            ("game.bas --with nothing", "cannot read nothing"),
            ("game.bas --with .env", "is hidden"),
            ("game.bas --with ../x/game.bas", "would both be game.bas"),
            ("plain", "no !Run"),
            ("bad", "bad: "),
            ("a.ssd --with game.bas", "whole filing system"),
            ("a.ssd MISSING", "MISSING"),
            ("game.bas --pace=slow", "--pace"),
            ("game.bas --memory=200M", "128M at most"),
            ("game.bas --buttons=fire", "no key is called 'fire'"),
            ("game.bas -o game.bas", "not a folder"),
            ("game.bas --with large", "too much"),
        ],
    )
    def test_a_wrong_call_is_refused_and_writes_nothing(self, publish, monkeypatch, words, cause):
        make("here/game.bas", "here/.env", "x/game.bas", "here/plain/a")
        monkeypatch.chdir("here")
        monkeypatch.setattr(packing, "MOST_BYTES", 2**20)
        Path("bad").write_bytes(b"\r\0\n\x09\xf1")
        Path("large").write_bytes(bytes(2**20))
        with DFS.create_file("a.ssd"):
            pass
        status, said = publish(*words.split())
        assert status == 2
        assert cause in said
        assert not Path("site").exists()


@pytest.mark.usefixtures("small_engine")
class TestTheFolder:
    def test_publishing_again_replaces_its_own_files_and_no_others(self, publish):
        make("site/notes.txt", "site/bbcrun/mine", "withdrawn")
        publish("game.bas")
        first = tree()
        publish("game.bas", "--with", "withdrawn")
        assert tree() != first
        publish("game.bas")
        assert tree() == first
        assert {"site/notes.txt", "site/bbcrun/mine"} <= first.keys()

    @pytest.mark.parametrize("name", ["index.html", "bbcrun/player.js", "bbcrun/published.json", "bbcrun"])
    def test_something_else_in_the_way_is_left_alone(self, publish, name):
        make(f"site/{name}")
        before = tree()
        assert publish("game.bas")[0] == 2
        assert tree() == before

    def test_an_edited_page_is_left_alone(self, publish):
        publish("game.bas")
        Path("site/index.html").write_text("mine now")
        assert "will not write over site/index.html" in publish("game.bas")[1]

    def test_neither_a_link_nor_the_record_leads_outside(self, publish):
        make("outside/x")
        publish("game.bas")
        record = Path("site/bbcrun/published.json")
        hashes = [pins.integrity_of(Path("outside/x").read_bytes())]
        Path("site/bbcrun/link").symlink_to("../../outside")
        record.write_text(
            json.dumps(json.loads(record.read_text()) | {"../outside/x": hashes, "bbcrun/link/x": hashes})
        )
        assert publish("game.bas")[0] == 0
        Path("other").mkdir()
        Path("other/bbcrun").symlink_to("../outside")
        assert publish("game.bas", "-o", "other")[0] == 2
        assert list(tree("outside")) == ["outside/x"]

    def test_an_interrupted_one_can_be_done_again(self, publish, monkeypatch):
        def keep(path, data):
            if path.name == "index.html":
                raise OSError(28, "No space left on device", str(path))
            pins.keep(path, data)

        publish("game.bas")
        first = tree()
        with monkeypatch.context() as patch:
            patch.setattr(writing, "keep", keep)
            make("other.bas")
            assert "No space left" in publish("other.bas")[1]
        assert publish("game.bas")[0] == 0
        assert tree() == first


@pytest.mark.usefixtures("small_engine")
class TestOffline:
    @pytest.fixture
    def clients(self, monkeypatch):
        """Stand-ins for the three programs, and packages for them. Gives what they serve, and their calls."""
        served = {
            "pyodide": {
                "pyodide.mjs": b"loader",
                "python_stdlib.zip": zipped({"os.py": b"O", "xml/a.py": b""}),
            },
            "numpy": {"n.whl": zipped({"numpy/a.py": b"N", "numpy/a.so": b"S", "numpy/tests/t.py": b""})},
            "@editor/core": {"dist/index.js": b"export {}"},
        }
        table = {
            name: pins.Pin(
                "pypi" if name == "numpy" else "npm",
                name,
                "1",
                {
                    path: pins.PinnedFile(f"https://x.invalid/{path}", pins.integrity_of(data), 1)
                    for path, data in files.items()
                },
                module=next(iter(files)),
            )
            for name, files in served.items()
        }
        calls = []

        def run_program(name, words, purpose, folder):
            calls.append(name)
            if name == "node":
                sources = unzipped(Path(folder, "source.zip").read_bytes())
                Path(folder, "bytecode.zip").write_bytes(
                    zipped({key: b"code " + sources[key] for key in sources})
                )
            elif name == "npm":
                with tarfile.open(Path(folder, "p.tgz"), "w:gz") as tar:
                    for path, data in served[words[-1].removesuffix("@1")].items():
                        member = tarfile.TarInfo(f"package/{path}")
                        member.size = len(data)
                        tar.addfile(member, io.BytesIO(data))
            else:
                Path(folder, "n.whl").write_bytes(served["numpy"]["n.whl"])

        monkeypatch.setattr(pins, "read_pins", lambda: table)
        monkeypatch.setattr(pins, "run_program", run_program)
        return served, calls

    def test_the_runtime_is_in_the_folder_as_bytecode(self, publish, clients):
        assert publish("game.bas", "--offline")[0] == 0
        runtime = settings()["runtime"]
        assert unzipped(contents(runtime["files"]["python_stdlib.zip"])) == {"os.pyc": b"code O"}
        assert [unzipped(contents(package)) for package in runtime["packages"]] == [
            {"numpy/a.pyc": b"code N", "numpy/a.so": b"S"},
            {"bbcbasic/a.py": b"A", "bbcbasic/__pycache__/a.cpython-314.pyc": b"code A"},
        ]
        assert "//" not in Path("site/index.html").read_text()

    def test_it_is_fetched_and_compiled_once_unless_the_cache_is_spoilt(self, publish, clients):
        _, calls = clients
        publish("game.bas", "--offline")
        first = tree()
        calls.clear()
        publish("game.bas", "--offline")
        assert calls == []
        Path(".cache/pyodide@1/pyodide.mjs").write_text("spoilt")
        next(Path(".cache/bytecode").glob("numpy*")).write_text("spoilt")
        publish("game.bas", "--offline")
        assert (calls, tree()) == (["npm", "node"], first)

    def test_a_package_that_is_not_the_pinned_one_is_refused(self, publish, clients):
        clients[0]["pyodide"]["pyodide.mjs"] = b"changed"
        status, said = publish("game.bas", "--offline")
        assert (status, tree(), tree(".cache")) == (2, {}, {})
        assert "pyodide.mjs differs" in said

    def test_a_missing_or_failing_npm_is_named(self, publish, monkeypatch):
        monkeypatch.setenv("PATH", str(Path("bin").resolve()))
        assert "needs npm to fetch pyodide" in publish("game.bas", "--offline")[1]
        make("bin/npm")
        Path("bin/npm").write_text("#!/bin/sh\necho no network >&2; exit 1\n")
        Path("bin/npm").chmod(0o755)
        assert "no network\nbbctool: could not fetch pyodide" in publish("game.bas", "--offline")[1]

    @pytest.mark.parametrize("is_offline", [False, True])
    def test_a_script_package_is_imported_by_name_under_its_hash(self, clients, is_offline):
        site = Website(is_offline=is_offline)
        site.import_packages([pins.read_pins()["@editor/core"]])
        site.add_page(template("program.html"), {}, title="", about="")
        page = site.files["index.html"].decode()
        text = re.search(r'"importmap">(.*?)</script>', page)[1]
        address = json.loads(text)["imports"]["@editor/core"]
        assert json.loads(text)["integrity"] == {address: pins.integrity_of(b"export {}")}
        assert f"'{pins.integrity_of(text.encode())}'" in page
        assert (
            (address.removeprefix("./") in site.files) == is_offline != (address in site.policy["script-src"])
        )
