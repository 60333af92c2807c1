"""The processors, each with its assembler."""
