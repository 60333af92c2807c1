"""A program as the machine stores it: keywords, tokens and lines, to and from text."""
