"""Changing a stored program: its lines, their numbers and their spare bytes."""
