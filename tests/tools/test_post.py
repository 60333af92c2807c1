from pathlib import Path

import pytest
from bbcrun_command import program
from recordings import load_cases
from tool_rig import lines_of, play_file, without_line_number

from bbcbasic.program.tokens.image import Line, join_lines
from bbcbasic.tools.cli import main
from bbcbasic.tools.rewrite.posting import post

RECORDED = {name: case for name, case in load_cases("conformance/bbc/*.toml").items() if "program" in case}

# Each is a program and its post, with | between lines.
POSTS = {
    "tokens, and no line numbers": ('5 PRINT "HI"|7 GOTO 5', 'ñ"HI":å10'),
    "a line 0, if that is shorter": ("5 IF x GOTO 5|6 IF y GOTO 5", "0ǧxå0|çyå0"),
    "THEN and ELSE need a GOTO": ("1 IF x THEN 2 ELSE 3|2 CLS|3 CLG", "çxå20Ƌå30|Û|Ú"),
    "nothing of BASIC V": ("1 A%=A%+1:GCOL 0,1", "A%=A%+1:æ0,1"),
    "numbers that are computed": ("10 GOTO x|15 CLS|30 CLG", "åx|15Û|Ú"),
    "DATA that holds a keyword": ("1 READ a$|2 DATA TOP|3 CLS|4 DATA top", "óa$|D.TOP|Û|Ütop"),
    "a star command that holds one": ("1 IF x THEN *LOAD x", "çx TH.*LOAD x"),
    "a routine that is called one": ("1 PRINT FNPI", "ñFNPI"),
    "no hashtag, mention or entity": ('1 PRINT "#a @b &lt;",BGET#f,@%', 'ñ"ģa ŀb Ħlt;",ƚģf,@%'),
    "a space at the end of DATA": ("1 DATA a ", "ÜaĠ"),
    "a token that might be a letter": ("1 PRINT ab$+FNxy", "ña$+¤xy"),
    "a program that reads itself": ("10REMTO|20PRINT?(PAGE+5):GOTO20", "REMTO|ñ?(Ɛ+5):G.20"),
}


@pytest.mark.parametrize("name", POSTS)
def test_post(name):
    source, wanted = POSTS[name]
    lines = lines_of(source.replace("|", "\n"))
    if source.endswith(" "):
        lines = [Line(1, lines[0].text + b" ")]
    assert post(lines, exact=False)[0] == wanted.replace("|", "\n")


def test_any_byte_in_a_string_comes_back():
    lines = [Line(1, b'\xf1"%s"' % bytes(set(range(start, start + 128)) - set(b'\r"'))) for start in (0, 128)]
    text, _ = post(lines, exact=True)
    assert (lines_of(text), text.replace("\n", "").isprintable()) == (lines, True)


@pytest.mark.parametrize("name", RECORDED)
def test_a_recorded_program_does_the_same_as_a_post(name):
    case = RECORDED[name] | {"vdu": ""}
    lines = lines_of(case["program"])
    before, after = (
        play_file(data, case) for data in (join_lines(lines), post(lines, exact=False)[0].encode())
    )
    assert (after.vdu, without_line_number(after.error)) == (before.vdu, without_line_number(before.error))


def test_the_count_goes_beside_the_post(capfd):
    name = program('PRINT "HI"')
    assert main(["post", name]) == 0
    assert capfd.readouterr() == (
        'ñ"HI"\n',
        f"bbctool: {name}: 5 characters, 482 to spare beside #bbcmicrobot\n",
    )


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["CLS", "x+=1"], "line 20: BASIC II lacks +="),
        (["MODE 9"], "lacks MODE 9"),
        (["WHILE x", "ENDWHILE"], "lacks WHILE"),
        (["IF x THEN", "ENDIF"], "lacks a block IF"),
        (["GCOL 1"], "lacks GCOL with 1 argument"),
        (["LINE 0,0,9,9"], "lacks the statement LINE"),
        (["DIM a(1):a()=0"], "lacks whole arrays"),
        (['MID$(a$,1)="x"'], "lacks assignment to MID$("),
        (["[OPT 2:MOV R0,#1:]"], "lacks ARM code"),
        ([f'PRINT "{"x" * 240}"', f'PRINT "{"y" * 241}"'], "488 characters, 1 too many"),
    ],
)
def test_what_the_bot_will_not_run_is_named(capfd, rows, said):
    assert main(["post", program(*rows)]) == 1
    output, errors = capfd.readouterr()
    assert output and said in errors


def test_what_cannot_be_posted_is_refused(capfd):
    Path("empty.bas").write_text("")
    Path("odd").write_bytes(join_lines([Line(10, b"\xf1\x90"), Line(20, b"PRINT")]))
    assert (main(["post", "empty.bas"]), main(["post", "odd"]), main(["post", "odd", "-o", "odd"])) == (
        2,
        2,
        2,
    )
    output, errors = capfd.readouterr()
    assert (output, "line 20 cannot be written" in errors) == ("", True)
