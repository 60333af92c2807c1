import io
from pathlib import Path

import numpy as np
from bbcrun_command import RHEOLISM, ROOT, program
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from bbcbasic.frontends.recording.gif import GifWriter

BLACK, RED, GREEN, BLUE, CYAN = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 255, 255)


def frames(file):
    """Each frame's picture, and its delay in centiseconds."""
    with Image.open(file) as gif:
        return [
            (np.array(frame.convert("RGB")), frame.info["duration"] // 10)
            for frame in ImageSequence.Iterator(gif)
        ]


def middle_colours(file):
    return [(tuple(picture[256, 320]), delay) for picture, delay in frames(file)]


def written(moments, end):
    file = io.BytesIO()
    gif = GifWriter(file)
    for n, moment in enumerate(moments):
        gif.add(np.array([[n, 0], [0, n % 3]], np.uint32), moment)
    gif.finish(end)
    return frames(file)


@given(st.lists(st.integers(0, 5) | st.integers(65530, 65540) | st.just(131071), min_size=1, max_size=12))
def test_delays_are_legal_and_lose_no_time(gaps):
    moments = np.cumsum([0, *gaps]).tolist()
    shown = written(moments, moments[-1] + 2)
    assert all(2 <= delay <= 65535 for _, delay in shown)
    assert sum(delay for _, delay in shown) == moments[-1] + 2
    assert shown[-1][0][..., 2].tolist() == [[len(gaps), 0], [0, len(gaps) % 3]]


def test_frames_reach_the_file_as_they_come():
    file = io.BytesIO()
    gif = GifWriter(file)
    sizes = []
    for n in range(5):
        gif.add(np.full((4, 4), n, np.uint32), 10 * n)
        sizes.append(file.tell())
    assert sizes == sorted(set(sizes))


def test_each_wait_is_a_frame_of_its_true_length(bbcrun):
    name = program(
        "OFF:COLOUR 129:CLS:k=INKEY 30", "COLOUR 132:CLS:COLOUR 130:CLS:k=INKEY 7", "COLOUR 132:CLS"
    )
    bbcrun("--headless", "--record=a.gif", name)
    assert middle_colours("a.gif") == [(RED, 30), (GREEN, 7), (BLUE, 100)]
    bbcrun("--headless", "--record=a.gif", "--speed=0.5", name)
    assert middle_colours("a.gif")[:2] == [(RED, 60), (GREEN, 14)]


def test_colours_flash_during_a_wait(bbcrun):
    bbcrun("--headless", "--record=a.gif", program("OFF:COLOUR 137:CLS:k=INKEY 150"))
    assert middle_colours("a.gif")[:3] == [(RED, 50), (CYAN, 50), (RED, 50)]


def test_a_program_that_only_watches_the_clock_is_recorded(bbcrun):
    name = program("OFF:FOR c=1 TO 2:COLOUR 128+c:CLS:t=TIME+50:REPEAT UNTIL TIME>=t:NEXT")
    bbcrun("--headless", "--record=a.gif", name)
    assert [colour for colour, _ in middle_colours("a.gif")] == [RED, GREEN]


def test_every_mode_goes_on_the_first_ones_canvas(bbcrun):
    name = program("FOR n=1 TO 5:READ m:MODE m:OFF:VDU 19,0,n;0;:k=INKEY 10:NEXT", "DATA 2,31,7,13,16")
    bbcrun("--headless", "--record=a.gif", name)
    assert {picture.shape for picture, _ in frames("a.gif")} == {(512, 640, 3)}
    assert [colour for colour, _ in middle_colours("a.gif")][:2] == [RED, GREEN]


def test_recording_changes_nothing_in_the_run_and_repeats_exactly(bbcrun):
    name = program("FOR i=1 TO 9:PRINT TIME,INKEY 3:WAIT:NEXT")
    plain = bbcrun("--headless", "--pace=arm2", name)
    assert bbcrun("--headless", "--pace=arm2", "--record=a.gif", name) == plain
    bbcrun("--headless", "--pace=arm2", "--record=b.gif", name)
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()


def test_text_records_on_the_real_clock(bbcrun):
    bbcrun("--text", "--record=a.gif", program("OFF:COLOUR 129:CLS:k=INKEY 10:COLOUR 130:CLS"))
    assert [colour for colour, _ in middle_colours("a.gif")][-2:] == [RED, GREEN]


def test_rheolism_is_never_shown_without_its_brick(bbcrun):
    bbcrun("--headless", "--seed=2", "--pace=arm2", "--keys={idle 10}{stop}", "--record=a.gif", RHEOLISM)
    coloured = [(picture.max(axis=2) != picture.min(axis=2)).sum() for picture, _ in frames("a.gif")]
    assert coloured[-10:] == [4 * 16 * 16] * 10


def test_the_readmes_picture_is_what_its_key_script_records_and_clears_lines(bbcrun):
    keys = (ROOT / "docs" / "rheolism.keys").read_text().strip()
    bbcrun("--headless", "--seed=8", f"--keys={keys}", "--record=a.gif", RHEOLISM)
    filled = []
    with Image.open("a.gif") as made, Image.open(ROOT / "docs" / "rheolism.gif") as kept:
        for pair in zip(ImageSequence.Iterator(made), ImageSequence.Iterator(kept), strict=True):
            cells, kept_cells = (
                np.array(f.resize((40, 32), Image.Resampling.NEAREST).convert("RGB")) for f in pair
            )
            assert (cells == kept_cells).all()
            filled.append(cells[:25, 15:25].any(axis=2).sum())
    assert (np.diff(filled) <= -10).sum() == 5


def test_a_picture_of_more_than_256_colours_is_recorded_nearly(bbcrun):
    name = program(
        'MODE "X640 Y512 C16M":OFF', "FOR x%=0 TO 639:GCOL x% DIV 3,x% MOD 200,90:LINE 2*x%,0,2*x%,1023:NEXT"
    )
    bbcrun("--headless", "--record=a.gif", "--screenshot=a.png", name)
    with Image.open("a.png") as exact:
        assert len(exact.getcolors(1000)) > 256
        assert np.abs(frames("a.gif")[-1][0] - np.array(exact, int)).max() < 24
