from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from recordings import load_cases, play

CASES = load_cases("conformance/**/*.toml", "rheolism/games.toml")
ROW_HEIGHT = 8
DOUBTED = {
    "riscos/reports/a statement with rubbish after it does nothing": "it lacks the new line of a bare PRINT",
}


def without_rows(pixels, rows):
    kept = np.array(pixels)
    for row in rows:
        kept[row * ROW_HEIGHT : (row + 1) * ROW_HEIGHT] = 0
    return kept


def plain(path):
    """Text and data files may go without their suffix."""
    return path.as_posix().removesuffix(",ffd").removesuffix(",fff")


@pytest.mark.parametrize("hot_after", [None, 0], ids=["cold", "native"])
@pytest.mark.parametrize("name", CASES)
def test_case_is_as_recorded(name, hot_after, request):
    if name in DOUBTED:
        request.applymarker(pytest.mark.xfail(reason=DOUBTED[name], strict=True))
    case = CASES[name]
    outcome = play(case, hot_after)
    assert outcome.error == (case["error"].strip() if "error" in case else None)
    if "output" in case:
        assert outcome.output == case["output"]
    for record in {"vdu", "saved"} & case.keys():
        assert getattr(outcome, record) == bytes.fromhex(case[record])
    vdu = outcome.interpreter.machine.vdu
    if "palette" in case:
        assert [bytes(colour) for colour in vdu.palette] == list(map(bytes.fromhex, case["palette"]))
    if "files" in case:
        saved = {plain(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}
        assert saved == {plain(Path(name)): bytes.fromhex(data) for name, data in case["files"].items()}
    if "screen" in case:
        rows = case.get("ignore_rows", [])
        with Image.open(case["folder"] / case["screen"]) as recorded:
            wanted, shown = without_rows(recorded, rows), vdu.rgb if recorded.mode == "RGB" else vdu.pixels
        np.testing.assert_array_equal(without_rows(shown, rows), wanted)
