"""The ARM2 in user mode, as Acorn's ARM Datasheet describes it.

`encoding` makes instruction words. `processor` runs them, by way of `translator`, which makes Python of them.
"""
