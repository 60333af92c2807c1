"""The filing system: one host folder or one disc image, and nothing outside it."""

from bbcbasic.machine.filing.discs.formats import is_disc_image
from bbcbasic.machine.filing.faults import DiscError
from bbcbasic.machine.filing.files import Files, Loaded
from bbcbasic.machine.filing.quota import DEFAULT_QUOTA
from bbcbasic.machine.filing.stamps import BASIC, DATA, TEXT

__all__ = ["BASIC", "DATA", "DEFAULT_QUOTA", "TEXT", "DiscError", "Files", "Loaded", "is_disc_image"]
