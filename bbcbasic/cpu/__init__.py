"""The processors that CALL and USR run, each with the assembler for what stands between [ and ].

A Model names one. docs/assembler.md is the manual.
"""
