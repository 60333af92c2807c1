"""The keywords, their tokens, and how each one steers the tokeniser."""

from typing import NamedTuple

# Word, token and flags, in the order in which the machine tries them: that order settles what an
# abbreviation means. The flags are
#   c  not a keyword if a name character follows     r  the statement has begun; numbers are plain
#   l  a new statement starts after it               n  numbers after it are line numbers
#   x  the rest of the line is plain text            p  has a second token, for when it is assigned to
_TABLE = """
AND 80 r, ABS 94, ACS 95, ADVAL 96, ASC 97, ASN 98, ATN 99, AUTO C78F n, APPEND C78E r,
BGET 9A c, BPUT D5 cr, BEATS C89E r, BEAT C68F r,
COLOUR FB r, CALL D6 r, CASE C88E r, CHAIN D7 r, CHR$ BD, CLEAR D8 c, CLOSE D9 cr, CLG DA c, CLS DB c,
COS 9B, COUNT 9C c, CIRCLE C88F r, CRUNCH C790 r, COLOR FB r,
DATA DC x, DEG 9D, DEF DD, DELETE C791 n, DIV 81, DIM DE r, DRAW DF r,
ENDPROC E1 c, EDIT C792 x, ENDWHILE CE c, ENDCASE CB c, ENDIF CD c, END E0 c, ENVELOPE E2 r, ELSE 8B ln,
EVAL A0, ERL 9E c, ERROR 85 l, EOF C5 c, EOR 82 r, ERR 9F c, EXP A1, EXT A2 c, ELLIPSE C89D r,
FOR E3 r, FALSE A3 c, FILL C890 r, FN A4 r,
GOTO E5 rn, GET$ BE, GET A5, GOSUB E4 rn, GCOL E6 r,
HIMEM 93 crp, HELP C793 c,
INPUT E8 r, IF E7 r, INKEY$ BF, INKEY A6, INT A8, INSTR( A7, INSTALL C79F r,
LIST C794 n, LINE 86 r, LOAD C795 r, LOMEM 92 crp, LOCAL EA r, LEFT$( C0, LEN A9, LET E9 l, LOG AB, LN AA,
LIBRARY C89B r, LVAR C796 c,
MID$( C1, MODE EB r, MOD 83, MOVE EC r, MOUSE C897 r,
NEXT ED r, NEW C797 c, NOT AC,
OLD C798 c, ON EE r, OFF 87, OF CA, ORIGIN C891 r, OR 84 r, OPENIN 8E, OPENOUT AE, OPENUP AD, OSCLI FF r,
OTHERWISE 7F l, OVERLAY C8A3 r,
PRINT F1 r, PAGE 90 crp, PTR 8F crp, PI AF c, PLOT F0 r, POINT( B0, POINT C892 r, PROC F2 r, POS B1 c,
QUIT C898 c,
RETURN F8 c, REPEAT F5, REPORT F6 c, READ F3 r, REM F4 x, RUN F9 c, RAD B2, RESTORE F7 rn, RIGHT$( C2,
RND B3 c, RECTANGLE C893 r, RENUMBER C799 n,
STEP 88, SAVE C79A r, SGN B4, SIN B5, SQR B6, SOUND D4 r, SPC 89, STR$ C3, STRING$( C4, STOP FA c,
STEREO C8A2 r, SUM C68E r, SWAP C894 r, SYS C899 r,
TAN B7, TAB( 8A, TEMPO C89F r, TEXTLOAD C79B r, TEXTSAVE C79C r, THEN 8C ln, TIME 91 crp, TINT C89C r,
TO B8, TRACE FC rn, TRUE B9 c, TWINO C79E r, TWIN C79D c,
UNTIL FD r, USR BA,
VDU EF r, VAL BB, VPOS BC c, VOICES C8A0 r, VOICE C8A1 r,
WHILE C895 r, WHEN C9 r, WAIT C896 c, WIDTH FE r
"""


class Keyword(NamedTuple):
    word: str
    token: bytes
    flags: str

    @property
    def statement_token(self) -> bytes:
        """The token at the start of a statement, where PAGE, PTR, TIME, LOMEM and HIMEM have their own."""
        return bytes([self.token[0] + 0x40]) if "p" in self.flags else self.token


def _keyword(word: str, token: str, flags: str = "") -> Keyword:
    return Keyword(word, bytes.fromhex(token), flags)


KEYWORDS = tuple(_keyword(*entry.split()) for entry in _TABLE.split(","))

TOKEN = {keyword.word: keyword.token for keyword in KEYWORDS}
BLOCK_ELSE = b"\xcc"
"""ELSE as the first thing on a line."""
LINE_REFERENCE = b"\x8d"
"""Starts the four bytes of an encoded line number."""
COMMAND_PREFIX = b"\xc7"
"""Starts the tokens of the commands, which work only at the prompt."""

# Reversed, so that COLOUR and not COLOR is the spelling of their token.
SPELLING: dict[bytes, str] = {
    token: keyword.word
    for keyword in reversed(KEYWORDS)
    for token in (keyword.token, keyword.statement_token)
} | {BLOCK_ELSE: "ELSE"}

# Keywords that can begin a statement, and so not only stand within one.
STATEMENT_TOKENS = frozenset(
    {token for token in SPELLING if token[0] >= 0xC7}
    | {
        TOKEN[word]
        for word in ("ELSE", "ERROR", "EXT", "LINE", "OFF", "OTHERWISE", "LEFT$(", "MID$(", "RIGHT$(")
    }
) - {TOKEN["OF"]}
INFIX_WORDS = frozenset({"AND", "DIV", "ELSE", "EOR", "MOD", "OF", "OR", "STEP", "THEN", "TO"})
"""Keywords that follow a value."""
