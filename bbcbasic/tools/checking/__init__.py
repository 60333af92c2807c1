r"""The checker: a program's mistakes, found without running it. Start at `checker`.

>>> from bbcbasic.tools.checking.checker import check_text
>>> for finding in check_text('score=1\nPRINT scroe'):
...     print(finding.line, finding.column, finding.severity, finding.message)
2 7 error scroe has not been given a value. Did you mean score?
"""
