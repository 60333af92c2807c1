"""The operating system: SWIs and star commands, as the RISC OS 3 Programmer's Reference Manual has them.

Each module of calls fills a `table`; `rom` joins those, and `kernel` looks calls up. See docs/riscos.md.
"""
