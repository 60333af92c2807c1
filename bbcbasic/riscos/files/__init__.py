"""The filing system: one host folder or one disc image, and nothing outside it."""

from bbcbasic.riscos.files.faults import DiscError
from bbcbasic.riscos.files.filing import Files, Loaded
from bbcbasic.riscos.files.formats import is_disc_image
from bbcbasic.riscos.files.quota import DEFAULT_QUOTA
from bbcbasic.riscos.files.stamps import BASIC, DATA, TEXT

__all__ = ["BASIC", "DATA", "DEFAULT_QUOTA", "TEXT", "DiscError", "Files", "Loaded", "is_disc_image"]
