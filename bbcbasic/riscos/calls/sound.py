"""The sound SWIs and commands."""

import struct

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import BadSyntax, OsFault, unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.sound.channels import VOICES
from bbcbasic.machine.sound.notes import CHANNELS
from bbcbasic.machine.sound.system import USUAL_TUNING
from bbcbasic.riscos.calls.heaps import constant
from bbcbasic.riscos.calls.results import print_line
from bbcbasic.riscos.numbers import read_numbers
from bbcbasic.riscos.swi_names import SWI_NUMBERS
from bbcbasic.riscos.tables import Table

table = Table()

_OFF, _ON = 1, 2


def _unpack(first: int, second: int) -> tuple[int, int, int, int]:
    """Channel and amplitude, then pitch and duration, in the halves of two words."""
    return first & 0xFFFF, first >> 16, second & 0xFFFF, second >> 16


@table.os_word(7)
def sound_by_block(machine: Machine, registers: Registers) -> None:
    machine.sound.queue(*struct.unpack("<4H", machine.memory.read(registers.r[1], 8)))


@table.os_word(8)
def envelope_by_block(machine: Machine, registers: Registers) -> None:
    machine.sound.define_envelope(machine.memory.read(registers.r[1], 14))


@table.swi("Sound_Control")
def control(machine: Machine, registers: Registers) -> None:
    machine.sound.play_now(*registers.r[:4])


@table.swi("Sound_ControlPacked")
def control_packed(machine: Machine, registers: Registers) -> None:
    machine.sound.play_now(*_unpack(*registers.r[:2]))


@table.swi("Sound_Configure")
def configure(machine: Machine, registers: Registers) -> None:
    old = machine.sound.channel_count
    machine.sound.set_channel_count(registers.r[0])
    registers.r[:5] = old, 208, 48, 0, 0  # the buffer's length and the sample period at power on


@table.swi("Sound_Enable", "Sound_Speaker")
def enable(machine: Machine, registers: Registers) -> None:
    old = _ON if machine.sound.enabled else _OFF
    if registers.r[0]:
        machine.sound.enable(registers.r[0] != _OFF)
    registers.r[0] = old


@table.swi("Sound_Stereo")
def stereo(machine: Machine, registers: Registers) -> None:
    r = registers.r
    old = machine.sound.channel(r[0]).stereo if 1 <= r[0] < CHANNELS else -128
    machine.sound.set_stereo(r[0], r[1])
    r[1] = old


@table.swi("Sound_Volume")
def volume(machine: Machine, registers: Registers) -> None:
    old = machine.sound.volume
    machine.sound.set_volume(registers.r[0])
    registers.r[0] = old


@table.swi("Sound_AttachVoice")
def attach_voice(machine: Machine, registers: Registers) -> None:
    r = registers.r
    old = machine.sound.channel(r[0]).attached
    machine.sound.attach_voice(r[0], r[1])
    r[1] = old


@table.swi("Sound_AttachNamedVoice")
def attach_named_voice(machine: Machine, registers: Registers) -> None:
    machine.sound.attach_voice(registers.r[0], machine.memory.read_string(registers.r[1]))


@table.swi("Sound_InstallVoice")
def read_voice(machine: Machine, registers: Registers) -> None:
    """Only its readings: a slot's name, or for slot 0 the first that is free."""
    r = registers.r
    if r[0] not in (0, 2):
        raise unsupported("Installing a voice")
    r[1] = r[1] or len(VOICES) + 1
    name = constant(machine, VOICES[r[1] - 1].encode() if 1 <= r[1] <= len(VOICES) else b"")
    if r[0]:
        r[2:4] = name, name
    else:
        r[0] = name


@table.swi("Sound_Tuning")
def tuning(machine: Machine, registers: Registers) -> None:
    old = machine.sound.tuning
    machine.sound.set_tuning(registers.r[0])
    registers.r[0] = old


@table.swi("Sound_QInit")
def clear_schedule(machine: Machine, registers: Registers) -> None:
    machine.sound.clear_schedule()
    registers.r[0] = 0


@table.swi("Sound_QSchedule")
def schedule(machine: Machine, registers: Registers) -> None:
    r = registers.r
    if r[1] and r[1] & 0x5_FFFF != SWI_NUMBERS["Sound_ControlPacked"]:
        raise unsupported("Scheduling anything but a note")
    machine.sound.schedule(r[0], *_unpack(r[2], r[3]))
    r[0] = 0


@table.swi("Sound_QFree")
def room_in_schedule(machine: Machine, registers: Registers) -> None:
    registers.r[0] = machine.sound.room_in_schedule()


@table.swi("Sound_QTempo")
def tempo(machine: Machine, registers: Registers) -> None:
    old = machine.sound.bar.tempo
    machine.sound.set_tempo(registers.r[0])
    registers.r[0] = old


@table.swi("Sound_QBeat")
def beat(machine: Machine, registers: Registers) -> None:
    """0 reads the beat. Anything else reads the bar's length, and all but -1 set it."""
    bar, length = machine.sound.bar, registers.r[0]
    registers.r[0] = bar.length if length else bar.beat()
    bar.set_length(length)


@table.command("Sound", "<channel> <amplitude> <pitch> <duration>")
def sound_command(machine: Machine, tail: str) -> None:
    """Plays a note now."""
    machine.sound.play_now(*read_numbers(tail, 4, 4))


@table.command("QSound", "<channel> <amplitude> <pitch> <duration> <beat>")
def schedule_command(machine: Machine, tail: str) -> None:
    """Plays a note on a beat."""
    *note, on_beat = read_numbers(tail, 5, 5)
    machine.sound.schedule(on_beat, *note)


@table.command("Audio", "On|Off")
@table.command("Speaker", "On|Off")
def audio_command(machine: Machine, tail: str) -> None:
    """Turns sound on or off."""
    state = tail.strip(" ").lower()
    if state not in ("on", "off"):
        raise BadSyntax
    machine.sound.enable(state == "on")


@table.command("Volume", "<1 to 127>")
def volume_command(machine: Machine, tail: str) -> None:
    """Sets the loudness of all channels."""
    [loudness] = read_numbers(tail, 1, 1)
    if not 1 <= loudness <= 127:
        raise OsFault.BAD_SOUND_PARAMETER()
    machine.sound.set_volume(loudness)


@table.command("Tuning", "<change>")
def tuning_command(machine: Machine, tail: str) -> None:
    """Moves all pitches, by 4096ths of an octave; 0 restores them."""
    [change] = read_numbers(tail.removeprefix("+"), 1, 1)
    if abs(change) >= 0x4000:
        raise OsFault.BAD_SOUND_PARAMETER()
    machine.sound.set_tuning(machine.sound.tuning + change if change else USUAL_TUNING)


@table.command("Stereo", "<channel> <-127 to 127>")
def stereo_command(machine: Machine, tail: str) -> None:
    """Places a channel between left and right."""
    channel, position = read_numbers(tail, 2, 2)
    if not 1 <= channel < CHANNELS:
        raise OsFault.BAD_SOUND_CHANNEL()
    if abs(position) > 127:
        raise OsFault.BAD_STEREO_POSITION()
    machine.sound.set_stereo(channel, position)


@table.command("Tempo", "<tempo>")
def tempo_command(machine: Machine, tail: str) -> None:
    """Sets the beat's speed; &1000 is a beat each centisecond."""
    machine.sound.set_tempo(*read_numbers(tail, 1, 1))


@table.command("ChannelVoice", "<channel> <voice>")
def voice_command(machine: Machine, tail: str) -> None:
    """Gives a channel a voice, by its number or name."""
    words = tail.split()
    if len(words) != 2:
        raise BadSyntax
    voice = read_numbers(words[1], 1, 1)[0] if words[1][0] in "&0123456789" else words[1].strip('"')
    machine.sound.attach_voice(read_numbers(words[0], 1, 1)[0], voice)


@table.command("Voices")
def list_voices(machine: Machine, tail: str) -> None:
    """Lists the voices, and the channels that have them."""
    channels = list(enumerate(machine.sound.channels))[1:]
    print_line(machine, "         Voice      Name")
    for voice, name in enumerate(VOICES, 1):
        users = "".join(str(number) if channel.attached == voice else " " for number, channel in channels)
        print_line(machine, f"{users} {voice:3}   {name}")
    print_line(machine, "^^^^^^^^ Channel allocation map")
