import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.errors import BasicError
from bbcbasic.program.editing.crunching import crunch
from bbcbasic.program.editing.draft import Draft
from bbcbasic.program.editing.renumbering import renumber
from bbcbasic.program.tokens.image import Line, split_image
from bbcbasic.program.tokens.listing import expand_tokens, list_line, with_depths
from bbcbasic.program.tokens.tokeniser import tokenise


def program(*texts):
    return [Line(number, tokenise(text.encode("latin-1"))) for number, text in enumerate(texts, 1)]


@given(st.lists(st.tuples(st.integers(0, 9), st.binary(max_size=3))))
def test_a_draft_is_a_sorted_mapping(edits):
    draft, expected = Draft([]), {}
    for number, text in edits:
        if text:
            size = draft.size_with(Line(number, text))
            draft.store(Line(number, text))
            expected[number] = text
            assert len(draft.image) == size
        else:
            draft.delete(number, number)
            expected.pop(number, None)
    assert split_image(draft.image) == sorted(expected.items())


def test_lines_out_of_order_are_searched_from_the_top_and_never_sorted():
    draft = Draft([Line(30, b"a"), Line(10, b"b"), Line(40, b"c")])
    draft.store(Line(10, b"new"))
    assert [line.number for line in split_image(draft.image)] == [10, 30, 10, 40]


def test_renumbering_leaves_strings_and_data_alone():
    reference = "\x8dTA@"
    lines, failures = renumber(program(f'GOTO 2:PRINT "{reference}"', f"GOTO 9:DATA {reference}"))
    assert [list_line(*line) for line in lines] == [
        f'   10GOTO 20:PRINT "{reference}"',
        f"   20GOTO 9:DATA {reference}",
    ]
    assert [str(failure) for failure in failures] == ["Failed with 9 on line 20"]


def test_renumbering_past_the_highest_number_is_an_error():
    assert renumber(program("a", "b"), 65278, 1).lines[-1].number == 65279
    with pytest.raises(BasicError, match="larger than 65279"):
        renumber(program("a", "b"), 65279, 1)


@pytest.mark.parametrize(
    ("text", "crunched"),
    [
        ("x = RND (1) + a% ! 4 + (b) ? 1", "x=RND (1)+a% !4+(b) ?1"),
        ("x = a AND b OR c EOR 1", "x=aAND bORcEOR 1"),
        ("PRINT a $b , 1 .5 : *FX 4, 1", "PRINTa $b,1 .5:*FX 4, 1"),
        ("IF a THEN : REM gone", "IFaTHEN"),
    ],
)
def test_crunch_keeps_the_spaces_that_matter(text, crunched):
    assert expand_tokens(crunch(program("REM", text), 31)[1].text) == crunched


def test_a_stray_closer_does_not_indent_what_follows():
    assert [depth for _, depth in with_depths(program("NEXT", "FOR", "x", "NEXT", "y"))] == [0, 0, 1, 0, 0]
