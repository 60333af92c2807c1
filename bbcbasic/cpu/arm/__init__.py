"""The ARM2 in user mode, as Acorn's ARM Datasheet describes it.

`assembler` reads statements, and `encoding` makes their words. `processor` runs those, as Python that
`translator` writes.
"""
