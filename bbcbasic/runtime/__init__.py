"""The state of a running BASIC: variables, arrays, the control stack, error trapping and the like.

`state.State` holds one of each. What both tiers change lives in `cells.Cells`, so that control can pass
between cold and native code at any statement with nothing to convert.
"""
