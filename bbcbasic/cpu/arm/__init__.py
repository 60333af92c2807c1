"""ARM instruction encoding, and the processor."""
