"""Runs a program: compiles each statement when control first reaches it, and again when it is hot.

`interpreter.Interpreter` is the way in. docs/architecture.md follows a statement through.
"""
