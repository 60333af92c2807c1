"""The intermediate representation: blocks of typed steps, each an operation from one closed table.

`printer.show` writes blocks out. docs/architecture.md has an example.
"""
