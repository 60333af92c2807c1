"""Rewriting a program and keeping its meaning: `crunch` makes it shorter, and `expand` easier to read."""
