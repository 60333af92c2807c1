"""HELP, served from the manual: each third-level section of `bundled.HELP_PAGES` is an entry.

>>> help_on("SQR", 39)
['SQR', '', 'SQR(x) is the square root of x.', '', '>PRINT SQR(3^2+4^2)', '         5']
"""

from bbcbasic.prompt.help.paging import in_pages
from bbcbasic.prompt.help.topics import help_as_markdown, help_on, overview

__all__ = ["help_as_markdown", "help_on", "in_pages", "overview"]
