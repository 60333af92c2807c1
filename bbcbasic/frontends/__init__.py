"""The front ends: the ways in which a machine is seen, heard and typed at. docs/using.md is their manual.

Each is a `base.FrontEnd`, which is a `machine.host.Host`. `text` is the smallest.
"""
