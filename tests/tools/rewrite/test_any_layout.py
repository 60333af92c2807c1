"""Random programs, made of the statements whose meaning depends on where lines start and end."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tool_rig import FORMS, behaviour, lines_of

from bbcbasic.program.tokens.image import Line, join_lines
from bbcbasic.tools.rewrite.crunch import crunch
from bbcbasic.tools.rewrite.expand import expand

# Each loop and jump back spends from `fuel`, so every program ends.
PRELUDE = [
    "1 fuel=30:yes=1:no=0:left=2:DIM spot 9:GOTO 10",
    "2 DEF FNgo:fuel-=1:IF fuel<0 THEN QUIT ELSE =1",
    "3 DEF PROCgo:spent=FNgo:ENDPROC",
]
POSTLUDE = ["200 ENDIF", "210 ENDCASE", '220 PRINT "!":END', "230 DEF PROCwork:ENDPROC", "240 DATA last"]
CLOSED = [
    *["PRINT ;{n};", "PRINT ;{n};", "PRINT ;{n};", "LET left=left-1", "?spot=left", "TIME=0", "spot?1={n}"],
    *["GOTO {later}", "GOSUB {later}", "RETURN", "PROCgo:GOTO {any}", "PROCgo:GOTO ({any})", "END"],
    *["ON left GOTO {later},{later}", "ON left GOSUB {later}", "ON left PROCgo,PROCgo", "PROCgo:PROCwork"],
    *["FOR turn=1 TO 2", "NEXT", "UNTIL FNgo", "PROCgo:UNTIL 0", "ENDWHILE", "ENDIF", "ENDCASE", "WHEN 2"],
    *[
        "ENDPROC",
        "=left",
        "PRINT ;FNgo+FNwork;",
        "READ item$:PRINT item$;",
        "RESTORE {any}",
        "RESTORE +{count}",
    ],
    *["RESTORE +1", 'ERROR 9,"nine"', "oops", "DEF PROCwork", "DEF FNwork", "", "LOCAL DATA"],
]
OPEN = [
    *["IF yes THEN ", "IF no THEN ", "IF yes ", "IF no ", "IF 0 ", "IF no THEN {later} ", "ELSE ", "ELSE "],
    *["REPEAT ", "WHILE FNgo AND left>0 ", "OTHERWISE ", "ON ERROR PROCgo:", "DEF PROCwork ", "DEF FNwork "],
]
ENDINGS = [
    *[""] * 8,
    *["REM no", "DATA d{n}, e", "IF yes THEN", "IF no THEN", "CASE left OF", "*| {n}", "IF no THEN REM"],
]


@st.composite
def programs(draw):
    count = draw(st.integers(2, 9))
    rows = []
    for line in range(1, count + 1):
        parts = draw(st.lists(st.sampled_from(CLOSED) | st.sampled_from(OPEN), max_size=4))
        text = "".join(
            part if part in OPEN else part + draw(st.sampled_from([":", ":", ":", " ELSE "]))
            for part in parts
        )
        text = (text + draw(st.sampled_from(ENDINGS))).removesuffix(":") or ":"
        places = {
            "later": 10 * draw(st.integers(line + 1, count + 1)),
            "any": 10 * draw(st.integers(1, count)),
        }
        rows.append(f"{10 * line} " + text.format(n=line, count=draw(st.integers(1, 3)), **places))
    return "\n".join([*PRELUDE, *rows, f'{10 * count + 10} PRINT "end"', *POSTLUDE])


@settings(max_examples=40, suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture])
@given(programs())
def test_crunch_and_expand_keep_what_any_layout_does(program):
    lines = lines_of(program)
    wanted = behaviour(join_lines(lines))
    for form, make in FORMS.items():
        assert behaviour(make(lines)) == wanted, form


@settings(max_examples=150)
@given(
    st.lists(
        st.binary(max_size=30)
        | st.text(' :[]"a1(?*&.\x8b\x8c\xe7\xf4\xdd\xa4\xee\xe5', max_size=12).map(
            lambda text: text.encode("latin-1")
        ),
        max_size=4,
    )
)
def test_any_bytes_give_a_program_that_is_no_bigger_when_crunched(texts):
    lines = [Line(10 * index, text) for index, text in enumerate(texts)]
    assert len(join_lines(crunch(lines).lines)) <= len(join_lines(lines))
    assert len(lines_of(join_lines(expand(lines).lines))) >= len(lines)
