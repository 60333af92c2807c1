"""Changing a stored program, as the commands in docs/prompt.md do: its lines, numbers and spare bytes."""
