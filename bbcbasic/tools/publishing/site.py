"""A page and the files that it loads, before they are written."""

import gzip
import hashlib
import html
import json
from collections.abc import Iterable
from pathlib import Path
from string import Template

import bbcbasic.frontends.web
from bbcbasic.tools.publishing import pins
from bbcbasic.tools.publishing.zips import FileSet

FOLDER = "bbcrun"
"""Beside index.html, it holds everything else."""

_PAGE = Path(bbcbasic.frontends.web.__path__[0], "page")
_HEAD = Template("""\
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="$policy">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="theme-color" content="#16161a">
<title>$title</title>
<link rel="icon" href="bbcrun/icon.svg">
<link rel="stylesheet" href="bbcrun/page.css">
<link rel="stylesheet" href="bbcrun/player.css">
<script type="application/json" id="settings">$settings</script>
<script src="bbcrun/unable.js"></script>""")


class Website:
    def __init__(self, *, is_offline: bool) -> None:
        self.is_offline = is_offline
        self.files: FileSet = {}
        self.borrowed: list[pins.PinnedFile] = []
        """What a visitor fetches from other hosts."""
        self.policy = {
            "default-src": ["'none'"],
            "script-src": ["'self'", "blob:", "'wasm-unsafe-eval'"],
            "connect-src": ["'self'", "blob:"],
            "style-src": ["'self'"],
            "img-src": ["'self'"],
            "base-uri": ["'none'"],
            "form-action": ["'none'"],
        }
        self._imports = ""
        self.add_folder(_PAGE)

    def add_folder(self, folder: Path) -> None:
        """Its scripts, styles, icons and credits."""
        paths = (path for path in folder.iterdir() if path.suffix in (".js", ".css", ".svg", ".txt"))
        self.files |= {f"{FOLDER}/{path.name}": path.read_bytes() for path in paths}

    def add(self, name: str, data: bytes) -> dict[str, object]:
        """Gives a `Source` for page/download.js. The name gains a hash, so no cache can be stale."""
        data = gzip.compress(data, 6, mtime=0)
        # Not as .gz, which some hosts would serve as an encoding.
        path = f"{FOLDER}/{name}-{hashlib.sha256(data).hexdigest()[:8]}.bin"
        self.files[path] = data
        return {"url": path, "integrity": pins.integrity_of(data), "size": len(data), "gzip": True}

    def borrow(self, file: pins.PinnedFile) -> dict[str, object]:
        """As `add`, for a public copy."""
        self.borrowed.append(file)
        self.policy["connect-src"].append(file.url)
        return file._asdict()

    def import_packages(self, packages: Iterable[pins.Pin]) -> None:
        """Lets the page's scripts import these by name. Call it once."""
        addresses, hashes = {}, {}
        for pin in packages:
            file = pin.files[pin.module]
            if self.is_offline:
                folder = f"{FOLDER}/{pin.name.lstrip('@').replace('/', '-')}-{pin.version}"
                self.files |= {f"{folder}/{path}": data for path, data in pins.fetch(pin).items()}
                address = f"./{folder}/{pin.module}"
            else:
                address = file.url
                self.borrowed.append(file)
                self.policy["script-src"].append(address)
            addresses[pin.name], hashes[address] = address, file.integrity
        import_map = _as_script({"imports": addresses, "integrity": hashes})
        self.policy["script-src"].append(f"'{pins.integrity_of(import_map.encode())}'")
        self._imports = f'\n<script type="importmap">{import_map}</script>' + "".join(
            # Older browsers heed a hash here, and not in the map.
            f'\n<link rel="modulepreload" href="{address}" integrity="{integrity}">'
            for address, integrity in hashes.items()
        )

    def add_page(self, template: Path, settings: dict[str, object], *, title: str, **texts: str) -> None:
        """Makes index.html, last of all. The template has $head, $title, and any other of the `texts`."""
        escaped = {name: html.escape(text) for name, text in (texts | {"title": title}).items()}
        policy = "; ".join(" ".join([kind, *sources]) for kind, sources in self.policy.items())
        head = _HEAD.substitute(policy=policy, title=escaped["title"], settings=_as_script(settings))
        head = (head + self._imports).replace("\n", "\n    ")
        page = Template(template.read_text("utf-8")).substitute(escaped, head=head)
        self.files["index.html"] = page.encode(errors="replace")


def template(name: str) -> Path:
    return _PAGE / name


def _as_script(value: object) -> str:
    """JSON that cannot end its element."""
    return json.dumps(value).replace("<", "\\u003c")
