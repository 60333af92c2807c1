"""Runs a few lines of BASIC cold and native, and gives what both printed."""

from recordings import play


def listing(lines):
    return "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))


def output(*lines, memory=2**18):
    """The text printed, and then any error's report."""
    outcomes = [play({"program": listing(lines)}, hot_after, memory) for hot_after in (None, 0)]
    cold, native = (outcome.output + (outcome.error or "") for outcome in outcomes)
    assert cold == native
    return cold.rstrip("\n")
