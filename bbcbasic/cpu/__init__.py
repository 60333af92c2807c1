"""The processors that CALL and USR run, each with the assembler for what stands between [ and ].

Each is an `interface.Cpu`, which models.py puts together. docs/assembler.md is the manual.
"""
