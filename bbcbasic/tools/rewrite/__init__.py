"""The same program, written another way."""
