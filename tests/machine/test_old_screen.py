"""The screen where the first Archimedes had it, ending at &2000000."""

import pytest
from both_tiers import output

FIND = 'DIM b% 99:!b%=148:b%!4=-1:SYS "OS_ReadVduVariables",b%,b%:s%=!b%'


@pytest.mark.parametrize(
    ("set_up", "start"),
    [
        ("MODE 13", "&1FD8000"),
        ("MODE 9", "&1FD8000"),
        ("MODE 21", "&1FB0000"),
        ('MODE 13:OSCLI "ScreenSize 320"', "&1FB0000"),
        ("MODE 13", "&2000000"),
    ],
)
def test_basic_and_arm_code_see_the_same_bytes_at_both_addresses(set_up, start):
    assert (
        output(
            f"{set_up}:{FIND}:o%={start}",
            "FOR I%=0 TO 99:o%?I%=I%:s%?(I%+100)=I%:NEXT",
            "P%=b%:[OPT 2:STR R2,[R0,#400]:LDR R0,[R1,#400]:MOV PC,R14:]",
            "A%=o%:B%=s%:C%=&12345678:u%=USR b%:a%=s%?99:b%=o%?199:c%=s%!400",
            'CLS:PRINT ;a%;" ";b%;" ";~u%;" ";~c%',
        )
        == "99 99 12345678 12345678"
    )


def test_the_second_bank_follows_the_first():
    lines = "MODE 13:?&1FEC000=77:?&1FFFFFF=66", 'SYS "OS_Byte",112,2', FIND, "PRINT ;?s%;s%?81919"
    assert output(*lines) == "7766"


@pytest.mark.parametrize("address", ["&1FD7FFF", "&2028000"])
def test_there_is_nothing_on_either_side(address):
    assert "abort on data transfer" in output(f"MODE 13:?&1FD8000=1:?&2027FFF=1:?{address}=1")
