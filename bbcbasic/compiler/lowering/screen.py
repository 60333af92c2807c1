"""Modes, colours and graphics."""

from bbcbasic.compiler.lowering.forms import Form, Part, define_commands, define_functions
from bbcbasic.compiler.operations import ANY, INTEGER, REAL
from bbcbasic.machine.machine import Machine
from bbcbasic.runtime.graphics import Graphics, PlotCode
from bbcbasic.runtime.printing import Printer
from vdu import Vdu

_GRAPHICS, _VDU = Part("graphics"), Part("vdu")
_XY = INTEGER, INTEGER
_RGB = INTEGER, INTEGER, INTEGER
_PLOTS = {"MOVE": PlotCode.MOVE, "DRAW": PlotCode.DRAW, "POINT": PlotCode.POINT, "FILL": PlotCode.FILL}

define_commands(
    {
        "MODE": [Form(Printer.mode, Part("printer"), ANY)],
        "CLG": [Form(Printer.clg, Part("printer"))],
        "OFF": [Form(Graphics.cursor, _GRAPHICS, False)],
        "WAIT": [Form(Machine.wait_for_vsync, Part("machine"))],
        "ORIGIN": [Form(Graphics.origin, _GRAPHICS, *_XY)],
        "PLOT": [Form(Graphics.plot, _GRAPHICS, INTEGER, *_XY)],
        "LINE": [Form(Graphics.line, _GRAPHICS, *_XY, *_XY)],
        "TINT": [Form(Graphics.tint, _GRAPHICS, INTEGER, INTEGER)],
        "COLOUR": [
            Form(Graphics.colour, _GRAPHICS, INTEGER),
            Form(Graphics.palette, _GRAPHICS, INTEGER, INTEGER),
            Form(Graphics.colour_rgb, _GRAPHICS, *_RGB),
            Form(Graphics.palette_rgb, _GRAPHICS, INTEGER, *_RGB),
        ],
        "COLOUR TINT": [Form(Graphics.colour_tint, _GRAPHICS, INTEGER, INTEGER)],
        "GCOL": [
            Form(Graphics.gcol, _GRAPHICS, 0, INTEGER),
            Form(Graphics.gcol, _GRAPHICS, INTEGER, INTEGER),
            Form(Graphics.gcol_rgb, _GRAPHICS, 0, *_RGB),
            Form(Graphics.gcol_rgb, _GRAPHICS, INTEGER, *_RGB),
        ],
        "GCOL TINT": [
            Form(Graphics.gcol_tint, _GRAPHICS, 0, INTEGER, INTEGER),
            Form(Graphics.gcol_tint, _GRAPHICS, INTEGER, INTEGER, INTEGER),
        ],
    }
)

for _word, _code in _PLOTS.items():
    define_commands(
        {
            _word: [Form(Graphics.plot, _GRAPHICS, _code, *_XY)],
            f"{_word} BY": [Form(Graphics.plot, _GRAPHICS, _code + PlotCode.BY, *_XY)],
        }
    )

for _fill, _filled in ("", False), (" FILL", True):
    define_commands(
        {
            f"CIRCLE{_fill}": [Form(Graphics.circle, _GRAPHICS, _filled, *_XY, INTEGER)],
            f"ELLIPSE{_fill}": [
                Form(Graphics.ellipse, _GRAPHICS, _filled, *_XY, *_XY),
                Form(Graphics.ellipse, _GRAPHICS, _filled, *_XY, *_XY, REAL),
            ],
            f"RECTANGLE{_fill}": [
                Form(Graphics.rectangle, _GRAPHICS, _filled, *_XY, INTEGER),
                Form(Graphics.rectangle, _GRAPHICS, _filled, *_XY, *_XY),
            ],
            f"RECTANGLE{_fill} TO": [
                Form(Graphics.rectangle_to, _GRAPHICS, _filled, *_XY, INTEGER, None, *_XY),
                Form(Graphics.rectangle_to, _GRAPHICS, _filled, *_XY, *_XY, *_XY),
            ],
        }
    )

define_functions(
    {
        "MODE": [Form(getattr, _VDU, "mode", gives=INTEGER)],
        "POS": [Form(getattr, _VDU, "pos", gives=INTEGER, bounds=(-255, 255))],
        "VPOS": [Form(getattr, _VDU, "vpos", gives=INTEGER, bounds=(-255, 255))],
        "POINT(": [Form(Vdu.point, _VDU, *_XY, gives=INTEGER)],
        "TINT(": [Form(Vdu.tint, _VDU, *_XY, gives=INTEGER)],
    }
)
