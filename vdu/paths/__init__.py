"""Paths of lines and curves, as RISC OS's Draw module strokes and fills them.

A path goes through any of `closed`, `flattened`, `dashed`, `thickened` and `transformed`, in that order, and
then to `Vdu.fill_path`. All the arithmetic is in whole numbers, and rounds as the machine's does.
"""

from vdu.paths.filling import FillStyle
from vdu.paths.path import Matrix, Path, PathElement, PathStep, closed, flattened, subpaths, transformed
from vdu.paths.stroking import Cap, CapShape, Join, Pen, dashed, thickened

__all__ = [
    "Cap",
    "CapShape",
    "FillStyle",
    "Join",
    "Matrix",
    "Path",
    "PathElement",
    "PathStep",
    "Pen",
    "closed",
    "dashed",
    "flattened",
    "subpaths",
    "thickened",
    "transformed",
]  # fmt: skip
