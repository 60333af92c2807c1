"""What a run may add to the disc, by every route."""

import os
from pathlib import Path

import pytest

from bbcbasic import BasicError, Session

QUOTA = 100_000
ROUTES = [
    'f=OPENOUT"f":EXT#f=200000',
    'f=OPENOUT"f":PTR#f=200000',
    'f=OPENOUT"f":FOR i=1 TO 200000:BPUT#f,0:NEXT',
    'f=OPENOUT"f":FOR i=1 TO 2000:PRINT#f,STRING$(200,"x"):NEXT',
    'f=OPENOUT"f":SYS "OS_GBPB",2,f,PAGE,200000',
    'f=OPENOUT"f":SYS "OS_GBPB",1,f,PAGE,1,200000',
    'f=OPENOUT"f":SYS "OS_Args",3,f,200000',
    'SYS "OS_File",11,"f",&FFD,,0,200000',
    "*CREATE f 30000",
    "*SAVE f 9000 +30000",
    '*CREATE f 8000\nFOR i=1 TO 9:OSCLI "COPY f f"+STR$i:NEXT',
    '*CDIR d\n*CREATE d.f 8000\nFOR i=1 TO 9:OSCLI "COPY d d"+STR$i+" R":NEXT',
    '*SPOOL f\nVDU 21:FOR i=1 TO 2000:PRINT STRING$(200,"x"):NEXT',
    'FOR i=1 TO 99:OSCLI "ECHO x { > f"+STR$i+" }":NEXT',
    'FOR i=1 TO 99:CLOSE#OPENOUT("f"+STR$i):NEXT',
    'FOR i=1 TO 99:OSCLI "CDIR d"+STR$i:NEXT',
    'FOR i=1 TO 99:OSCLI "SCREENSAVE s"+STR$i:NEXT',
]


@pytest.mark.parametrize("lines", ROUTES)
def test_every_route_stops_at_the_quota(lines):
    with Session(quota=QUOTA) as basic, pytest.raises(BasicError, match="--quota") as caught:
        basic.execute(lines)
    assert caught.value.number == 198
    assert sum(max(4096, path.is_file() and path.stat().st_size) for path in Path().rglob("*")) <= QUOTA


def test_the_error_is_trapped_and_the_old_file_is_whole():
    Path("f").write_text("old")
    basic = Session(quota=QUOTA)
    assert basic.execute("10 ON ERROR PRINT ;ERR:END\n20 *CREATE f 30000\nRUN") == "198\n"
    assert Path("f").read_text() == "old"


def test_room_comes_back():
    Path("old").write_bytes(bytes(2 * QUOTA))
    basic = Session(quota=QUOTA)
    basic.execute('FOR i=1 TO 5:f=OPENOUT"old":EXT#f=200000:CLOSE#f:NEXT')
    basic.execute('FOR i=1 TO 5:OSCLI "CREATE f 10000":OSCLI "CREATE f 18000":OSCLI "DELETE f":NEXT')
    assert basic.execute("*FREE") == "Bytes free 100,000\n"


def test_a_tiny_quota_allows_a_tiny_file_and_none_allows_none():
    Session(quota=100).execute("*CREATE f 64")
    with pytest.raises(BasicError, match="--quota"):
        Session(quota=0).execute("*CREATE g")
    assert os.listdir() == ["f"]
    with pytest.raises(ValueError, match="quota"):
        Session(quota=-1)
