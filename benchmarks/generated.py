"""The everyday benchmarks that are thousands of lines, all much alike."""

_CHECK = 'IF t%={} THEN PRINT "ok" ELSE PRINT "wrong"'


def _sums(step: int) -> str:
    return f't%+={step}:a=t%/3:IF a<0 THEN PRINT "no"'


_PROGRAMS = {
    "long-loop": ["t%=0:FOR i%=1 TO 300", *[_sums(1)] * 1000, "NEXT", _CHECK.format(300_000)],
    "many-procs": [
        "t%=0:FOR i%=1 TO 300",
        *[f"PROCp{n}(i%)" for n in range(1000)],
        *["NEXT", _CHECK.format(300_000), "END"],
        *[f"DEF PROCp{n}(a%):t%+=1:ENDPROC" for n in range(1000)],
    ],
    "straight-line": ["t%=0", *map(_sums, range(10_000)), _CHECK.format(sum(range(10_000)))],
}

LISTINGS = {
    name: "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))
    for name, lines in _PROGRAMS.items()
}
