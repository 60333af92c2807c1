"""Where the example programs and the pages that HELP reads are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries copies inside the package; an editable install uses the checkout's own.
_BUNDLE = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent

PROGRAMS = _BUNDLE / "programs"
HELP_PAGES = tuple(_BUNDLE / "docs" / f"{name}.md" for name in ("keywords", "language", "errors", "vdu"))
