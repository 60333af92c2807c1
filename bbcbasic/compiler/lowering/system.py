"""What BASIC passes on to RISC OS: SYS, star commands, files, the clock, sound and the mouse."""

import operator

from bbcbasic.compiler.lowering.builder import Builder, statement
from bbcbasic.compiler.lowering.forms import Form, Part, counted, define_commands, define_functions
from bbcbasic.compiler.lowering.targets import fixed, target
from bbcbasic.compiler.operations import ANY, INTEGER, NUMBER, OBJECT, STRING, Value
from bbcbasic.errors import Fault
from bbcbasic.machine.machine import Machine
from bbcbasic.runtime.channels import Channels
from bbcbasic.runtime.mouse import MouseStatements
from bbcbasic.runtime.sound import SoundStatements
from bbcbasic.runtime.system import SYS_REGISTERS, System
from bbcbasic.syntax import nodes

_CHANNELS, _CLOCK, _MOUSE, _SOUND, _SYSTEM = map(Part, ("channels", "clock", "mouse", "sound", "system"))

define_commands(
    {
        "OSCLI": [Form(Machine.oscli, Part("machine"), STRING, disturbs=True)],
        "TIME =": [Form(setattr, _CLOCK, "time", INTEGER)],
        "TIME$ =": [Form(System.set_time_string, _SYSTEM, STRING)],
        "CLOSE": [Form(Channels.close, _CHANNELS, INTEGER)],
        "PTR =": [Form(Channels.set_ptr, _CHANNELS, INTEGER, INTEGER)],
        "EXT =": [Form(Channels.set_ext, _CHANNELS, INTEGER, INTEGER)],
        "SOUND": [Form(SoundStatements.sound, _SOUND, *[INTEGER] * count, disturbs=True) for count in (4, 5)],
        "SOUND ON": [Form(SoundStatements.on, _SOUND)],
        "SOUND OFF": [Form(SoundStatements.off, _SOUND)],
        "ENVELOPE": [Form(SoundStatements.envelope, _SOUND, *[INTEGER] * 14)],
        "VOICES": [Form(SoundStatements.voices, _SOUND, INTEGER)],
        "VOICE": [Form(SoundStatements.voice, _SOUND, INTEGER, STRING)],
        "STEREO": [Form(SoundStatements.stereo, _SOUND, INTEGER, INTEGER)],
        "BEATS": [Form(SoundStatements.set_beats, _SOUND, INTEGER)],
        "TEMPO": [Form(SoundStatements.set_tempo, _SOUND, INTEGER)],
        "MOUSE ON": [Form(MouseStatements.on, _MOUSE), Form(MouseStatements.on, _MOUSE, INTEGER)],
        "MOUSE OFF": [Form(MouseStatements.off, _MOUSE)],
        "MOUSE TO": [Form(MouseStatements.to, _MOUSE, INTEGER, INTEGER)],
        "POINT TO": [Form(MouseStatements.to, _MOUSE, INTEGER, INTEGER)],
        "MOUSE STEP": [Form(MouseStatements.step, _MOUSE, *[INTEGER] * count) for count in (1, 2)],
        "MOUSE COLOUR": [Form(MouseStatements.colour, _MOUSE, *[INTEGER] * 4)],
        "MOUSE RECTANGLE": [Form(MouseStatements.rectangle, _MOUSE, *[INTEGER] * 4)],
    }
)

define_functions(
    {
        "TIME": [Form(getattr, _CLOCK, "time", gives=INTEGER)],
        "TIME$": [Form(System.time_string, _SYSTEM, gives=STRING)],
        "ADVAL": [Form(System.adval, _SYSTEM, INTEGER, gives=INTEGER, disturbs=True)],
        "OPENIN": [Form(Channels.open_in, _CHANNELS, STRING, gives=INTEGER)],
        "OPENOUT": [Form(Channels.open_out, _CHANNELS, STRING, gives=INTEGER)],
        "OPENUP": [Form(Channels.open_up, _CHANNELS, STRING, gives=INTEGER)],
        "BGET": [Form(Channels.bget, _CHANNELS, INTEGER, gives=INTEGER)],
        "GET$#": [Form(Channels.get_string, _CHANNELS, INTEGER, gives=STRING)],
        "EOF": [Form(Channels.eof, _CHANNELS, INTEGER, gives=INTEGER)],
        "PTR": [Form(Channels.ptr, _CHANNELS, INTEGER, gives=INTEGER)],
        "EXT": [Form(Channels.ext, _CHANNELS, INTEGER, gives=INTEGER)],
        "BEAT": [Form(SoundStatements.beat, _SOUND, gives=INTEGER)],
        "BEATS": [Form(SoundStatements.beats, _SOUND, gives=INTEGER)],
        "TEMPO": [Form(SoundStatements.tempo, _SOUND, gives=INTEGER)],
    }
)


def _item(b: Builder, sequence: Value, index: int) -> Value:
    return b.apply(operator.getitem, INTEGER, sequence, index)


@statement(nodes.Sys)
def _sys(b: Builder, node: nodes.Sys) -> None:
    name, *inputs = node.inputs
    swi = b.value(name)
    # An input may be left out only before a comma, and an output only before a comma or the flags.
    arguments = [None if isinstance(each, nodes.Empty) else b.value(each) for each in inputs[:-1]]
    arguments += [b.value(last) for last in inputs[-1:]]
    if not node.outputs:
        b.expect_end()
    b.disturbed = True
    results = b.apply(b.state.system.sys, OBJECT, swi, *arguments)
    for index, output in enumerate(node.outputs):
        if index == SYS_REGISTERS:
            b.fail(Fault.TOO_MANY_SYS_OUTPUTS)
        if not isinstance(output, nodes.Empty):
            where, register = target(b, output), _item(b, results, index)
            where.store(
                b, b.apply(b.state.system.string_at, STRING, register) if where.type is STRING else register
            )
    if node.flags is not None:
        target(b, node.flags).store(b, _item(b, results, -1))
    elif node.outputs and isinstance(node.outputs[-1], nodes.Empty):
        b.fail(Fault.SYNTAX)


@statement("MOUSE")
def _mouse(b: Builder, node: nodes.Command) -> None:
    targets = []
    for name in node.arguments[:4]:
        targets.append(fixed(b, target(b, name, invalid=Fault.BAD_MOUSE_VARIABLE)))
        if targets[-1].type is STRING:
            b.fail(Fault.BAD_MOUSE_VARIABLE)
    if len(node.arguments) not in (3, 4):
        b.fail(Fault.MISSING_COMMA if len(node.arguments) < 3 else Fault.SYNTAX)
    b.expect_end()
    reading = b.apply(b.state.mouse.read, OBJECT)
    for index, where in reversed(list(enumerate(targets))):
        where.store(b, _item(b, reading, index))


@statement("BPUT", "BPUT ;")
def _bput(b: Builder, node: nodes.Command) -> None:
    channel, item = counted(b, node.arguments, [2], Fault.SYNTAX)
    handle, value = b.value(channel, INTEGER), b.value(item)
    if node.keyword == "BPUT ;" and value.type not in (STRING, ANY):
        b.fail(Fault.SYNTAX)
    b.expect_end()
    b.do(b.state.channels.bput_value, handle, value, node.keyword == "BPUT")


@statement("PRINT #")
def _print_records(b: Builder, node: nodes.Command) -> None:
    handle = b.keep(b.value(node.arguments[0], INTEGER))
    for item in node.arguments[1:]:
        b.do(b.state.channels.print_value, handle, b.value(item))


@statement("INPUT #")
def _input_records(b: Builder, node: nodes.Command) -> None:
    channels, handle = b.state.channels, b.keep(b.value(node.arguments[0], INTEGER))
    for name in node.arguments[1:]:
        where = target(b, name)
        if where.type is STRING:
            where.store(b, b.apply(channels.input_string, STRING, handle))
        else:
            where.store(b, b.apply(channels.input_number, NUMBER, handle))
