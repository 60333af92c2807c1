"""The command line interpreter behind OS_CLI: aliases, system variables, GSTrans and expressions.

`*SetEval n 6*7` goes through `command_line`, `expressions` and `variables`.
"""
