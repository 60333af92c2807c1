"""Listings and posts as people bring them."""

from pathlib import Path

import base2048
import pytest

from bbcbasic import Session
from bbcbasic.program.loading.forms import LoadError, load_program
from bbcbasic.program.tokens.image import Line, split_image

INPUTS = Path(__file__).parents[2] / "inputs"
PACKED = base2048.encode(b'\xf1"a":\xf1\xa0"1"\n\xe0')


@pytest.mark.filterwarnings("ignore:.*curly quotes")
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tweet-tokens-high.bas", "0 2 4"),
        ("tweet-base2048.bas", "1 4 9"),
        ("formatted.bas", "1 2 three"),
        ("starts-with-new.bas", "hello"),
        ("ends-with-run.bas", "hello"),
        ("padded.bas", "a"),
        ("windows-quotes.bas", "dear"),
    ],
)
def test_a_file_runs(name, words):
    basic = Session(time_limit=10)
    basic.load(INPUTS / name)
    assert basic.run().split() == words.split()
    assert load_program((INPUTS / name).read_bytes(), name).is_post == name.startswith("tweet")


@pytest.mark.parametrize(
    "post",
    [
        'ñ"a":ñ\u01a0"1"\nà',
        '\ufeffñ"a":ñ\xa0"1"\r\nà\r\n',
        '@bbcmicrobot @friend P.\u201ca\u201d:P.EVAL"1"\nEND',
        '#BBCMicroBot\nP."a":P.EVAL"1"\nEND',
        '\N{ROCKET}P."a":P.EVAL"1"\nEND',
        'P."a":P.EVAL"1"\nEND \N{CLAPPER BOARD} #bbcmicrobot #retro\n',
        'P."a":P.EVAL"1"\nEND\n\n@bbcmicrobot@mastodon.example',
        PACKED,
        f"@bbcmicrobot \N{COMPRESSION}\ufe0f{PACKED}\n",
        f"{PACKED[:5]}\n{PACKED[5:]} \N{ROCKET}",
    ],
)
def test_every_way_of_posting_gives_the_same_program(post):
    loaded = load_program(post.encode(), "f")
    assert loaded.is_post
    assert split_image(loaded.image) == [Line(10, b'\xf1"a":\xf1\xa0"1"'), Line(20, b"\xe0")]


def test_a_post_keeps_its_data_and_is_numbered_by_place():
    post = '0REM\u0100\u010a\u0109\u01ff \n\nñ"\u0181"&lt;1\nCLOSE #f'
    assert split_image(load_program(post.encode(), "f").image) == [
        Line(0, b"\xf4\0\n\t\xff "),
        Line(30, b'\xf1"\x81"<1'),
        Line(40, b"\xd9 #f"),
    ]


@pytest.mark.parametrize(
    "text",
    ['10 PRINT "ñ: é @bbcmicrobot"', "REM see #bbcmicrobot", "@%=5", "[\nMOV R0,#1 ; x: à\n]", "été=1"],
)
def test_an_ordinary_listing_is_no_post(text):
    assert not load_program(text.encode(), "f").is_post


@pytest.mark.parametrize(
    ("text", "cause"), [(PACKED[:4] + "0" + PACKED[4:], "base2048"), ("REM \u0105", "add #bbcmicrobot")]
)
def test_what_may_be_a_post_is_refused_by_name(text, cause):
    with pytest.raises(LoadError, match=cause):
        load_program(text.encode(), "f")
