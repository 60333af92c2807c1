"""The sound system: `channels` keeps the time, and `synthesis` makes samples if anyone listens."""

SAMPLE_RATE = 44_100
