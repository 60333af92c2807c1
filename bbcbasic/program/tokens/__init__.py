"""A program as the machine stores it: keywords, tokens and lines, to and from text.

>>> from bbcbasic.program.tokens.tokeniser import tokenise
>>> tokenise(b"PRINT PI").hex(" ")
'f1 20 af'
"""
