import pytest

from bbcbasic import BasicError, Session


def hint(statement):
    with pytest.raises(BasicError) as caught:
        Session().execute(f'10 a=1:b=1:d=1:a$="":{statement}:END\nRUN')
    return caught.value.hint


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ('print "hello"', "write PRINT, or use --lowercase"),
        ("Mode7", "write MODE"),
        ("for i=1 to 3", "write FOR"),
        ("FOR i=1 to 3", "write TO"),
        ("IF a=1 then END", "write THEN"),
        ("x=sin(1)", "write SIN"),
        ("PRINT left$(a$,1)", "write LEFT$"),
        ("x=2*pi", "write PI"),
        ("procgo", "write PROC"),
        ("print(1)", "write PRINT"),
        ("IFdVDUd", "--crunched"),
        ("RETURNELSEMODE9", "--crunched"),
        ("t=rANDSGNt", "--crunched"),
        ("FORI=ATOB", "--crunched"),
        ("X=AANDB", "--crunched"),
        ("DIM point{x,y}", "structure"),
        ("p.x=1", "structure"),
        ("big%%=1", "%%"),
        ("EXIT FOR", "EXIT"),
        ("(again)", "label"),
        ("GOTO (again)", "label"),
        ("PRINT 1,\\", "Continuing"),
        ("PRINT @dir$", "system variable"),
        ("p%=^a", "address"),
        ("a#=1", "ends in #"),
        ("a*=2", "+= and -="),
        ("END IF", "one word"),
        ("IF a print 1", "write PRINT"),
        ("IF a a*=2", "+= and -="),
        ("PRINT a and b", "write AND"),
        ("PRINT fnx(1)", "write FN"),
        ("IF a==1 PRINT", "compares"),
        ("FOR i%%=1 TO 2", "%%"),
        ("WEND", "ENDWHILE"),
        ("printer", "printer is not a keyword"),
        ("process", "process is not a keyword"),
    ],
)
def test_known_causes_are_named(statement, advice):
    assert advice in hint(statement)


@pytest.mark.parametrize(
    "statement",
    [
        "pi=3:x=pi/0",
        "pi=3:x=pi+nosuch",
        "PRINT line",
        "PRINT xPOS",
        "PRINT HANDY",
        "x=line(1)",
        "total+=1",
        "count+=1",
        "PRINT count+line+nosuch",
        "PRINT SCORE,HANDY,WORD,xPOS,myCOLOUR",
        "X=WORD+BUTTON+ATOM",
        'PRINT "print a.b{ EXIT FOR";nosuch',
        "PRINT nosuch:print",
        "PRINT nosuch REM a%% print",
        "x=1.E3+a^b+&FF+nosuch",
        "a()=b().c()",
        "x=grid(1)",
        "x=1/0",
    ],
)
def test_ordinary_errors_get_no_hint(statement):
    assert hint(statement) == ""
