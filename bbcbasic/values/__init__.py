"""BASIC's integers, reals and strings, and the functions of them. Nothing here keeps any state.

>>> from bbcbasic.values import maths, numerals
>>> numerals.str_(maths.cos(0.0), numerals.DEFAULT_FORMAT)
'0.9999999998'
"""
