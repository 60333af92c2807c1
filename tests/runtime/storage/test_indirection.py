import pytest
from both_tiers import output

SCREEN = 'DIM b% 15:!b%=148:b%!4=-1:SYS "OS_ReadVduVariables",b%,b%+8:s%=b%!8'


@pytest.mark.parametrize("mode", [0, 1, 2, 9, 13, 7])
def test_the_screen_keeps_what_is_poked(mode):
    lines = (
        f"MODE {mode}:{SCREEN}",
        "FOR i%=0 TO 8:s%?i%=255:NEXT:s%!9=-1:s%?2=0",
        "a%=!s%:c%=s%!10:MODE 12:PRINT ;~a%,;~c%",
    )
    assert output(*lines).split() == ["FF00FFFF", "FFFFFF"]


def test_pokes_and_drawing_see_one_another():
    lines = (
        f"MODE 9:{SCREEN}",
        "?s%=&21:?s%=&43:a%=POINT(0,1023)*10+POINT(4,1023)",
        "GCOL 5:POINT 4,1023:c%=?s%:PRINT ;a%,;~c%",
    )
    assert output(*lines).split() == ["34", "53"]


def test_a_loan_ends_with_its_mode():
    lines = f"MODE 13:{SCREEN}", "?s%=1:?s%=2:MODE 9:?s%=&76", "PRINT ;POINT(0,1023)*10+POINT(4,1023)"
    assert output(*lines) == "67"


def test_a_real_in_memory():
    assert output("DIM b% 9:|b%=-255:|(b%+5)=0", "PRINT ;~!b%,;~b%?4,;|b%,;b%!6").split() == [
        "FF000000",
        "88",
        "-255",
        "0",
    ]


@pytest.mark.parametrize(
    "access", ["x=!(HIMEM-3)", "!(HIMEM-3)=0", "?HIMEM=0", "x=?-1", "|(HIMEM-4)=1", '$(HIMEM-1)="a"']
)
def test_nothing_beyond_memory_is_reached(access):
    assert output(access).startswith("Internal error: abort on data transfer")


def test_the_module_area_is_shared_with_the_system():
    claim = 'SYS "OS_Module",6,,,16 TO ,,b%'
    assert output(claim, '!b%=&434241:b%?1=&12D:SYS "OS_Write0",b%:PRINT ;~!b%;b%?2') == "A-C432D4167"
