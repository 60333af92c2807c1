"""The BBC Micro's 6502, with the instructions that the Master's 65C02 adds.

`opcodes` is the one table of them. `assembler` reads statements, and `encoding` makes their bytes.
`processor` runs those on a `board.Board`, in a loop that `interpreter` writes from `instructions`.
"""
