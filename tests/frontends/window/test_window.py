"""The real pygame front end, on SDL's dummy drivers.

Each test's player is a generator that is resumed whenever the front end looks for events.
"""

import os
import time

import numpy as np
import pygame
import pytest
from bbcrun_command import RHEOLISM, program

from bbcbasic.frontends import streams
from bbcbasic.frontends.geometry import place
from vdu import Vdu


@pytest.fixture
def play(bbcrun, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    get_events = pygame.event.get

    def run(player, *words, at_terminal=False):
        """Once the player has finished, the close button is pressed."""
        steps, failures = player(), []

        def events():
            try:
                next(steps)
            except StopIteration:
                post(pygame.QUIT)
            except AssertionError as failure:
                failures.append(failure)
            return get_events()

        monkeypatch.setattr(pygame.event, "get", events)
        monkeypatch.setattr(streams, "is_terminal", lambda descriptor: at_terminal and descriptor == 1)
        result = bbcrun("--window", "--time-limit=30", *words)
        if failures:
            raise failures[0]
        return result

    return run


def post(kind, **details):
    pygame.event.post(pygame.Event(kind, details))


def press(key, text="", modifiers=0, place=0):
    post(pygame.KEYDOWN, key=key, unicode=text, mod=modifiers, scancode=place)
    if text >= " ":
        post(pygame.TEXTINPUT, text=text)


def release(key):
    post(pygame.KEYUP, key=key, mod=0, scancode=0)


def tap(key, text="", modifiers=0):
    press(key, text, modifiers)
    release(key)


def type_line(line):
    for character in line:
        tap(ord(character.lower()), character)
    tap(pygame.K_RETURN, "\r")


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        yield


def forever():
    yield from until(lambda: False)


def picture():
    return pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)


def colour_at(x, y):
    return tuple(pygame.display.get_surface().get_at((x, y)))[:3]


def title():
    return pygame.display.get_caption()[0]


def test_rheolism_answers_the_keys_and_the_keypad(play):
    def brick_columns():
        cells = picture()[8::16, 8::16]
        return np.flatnonzero((cells.max(axis=2) != cells.min(axis=2)).any(axis=0)).tolist()

    def player():
        yield from until(brick_columns)
        for _ in range(8):
            tap(pygame.K_4, "4")
        yield from until(lambda: 15 in brick_columns())
        for _ in range(12):
            tap(pygame.K_KP_6)
        yield from until(lambda: 24 in brick_columns())

    assert play(player, "--seed=2", "--scale=1", RHEOLISM).status == 0


def test_keys_give_the_machines_codes(play):
    def player():
        tap(pygame.K_a, "A")
        tap(pygame.K_3, "£")
        post(pygame.TEXTINPUT, text="é")
        press(pygame.K_LCTRL)
        tap(pygame.K_b, "\x02")
        release(pygame.K_LCTRL)
        yield
        tap(pygame.K_KP_ENTER)
        tap(pygame.K_BACKSPACE, "\b")
        yield from forever()

    assert play(player, program('FOR i=1 TO 6:PRINT ;GET;" ";:NEXT')).output == "65 163 233 2 13 8 "


def test_a_held_key_is_down_and_repeats_only_at_the_machines_rate(play):
    def player():
        press(pygame.K_z, "z")
        yield
        yield
        time.sleep(0.11)
        for _ in range(10):
            post(pygame.TEXTINPUT, text="z")  # the host's own repeats
        yield from forever()

    name = program("TIME=0:k=GET:PRINT ;INKEY-98", "k=GET:PRINT ;TIME>=32", "k=GET:PRINT ;TIME>=40")
    assert play(player, name).output == "-1\n-1\n-1\n"


def typed_by(play, strike):
    def player():
        strike()
        tap(pygame.K_RETURN)
        yield from forever()

    return play(player, program("REPEAT k=GET:PRINT CHR$k;:UNTIL k=13")).output


def silent_tap(key):
    """pygame guesses a character for a press that has no text."""
    post(pygame.KEYDOWN, key=key, unicode=chr(key), mod=0, scancode=0)
    release(key)


def test_dead_keys_and_compose_give_only_their_results(play):
    def strike():
        tap(pygame.K_2, "2")
        silent_tap(pygame.K_6)
        tap(pygame.K_SPACE, "^")
        silent_tap(pygame.K_o)
        tap(pygame.K_c, "©")
        # On Windows, an accent that does not combine comes with the next key's text.
        silent_tap(pygame.K_QUOTE)
        press(pygame.K_QUOTE, '"')
        post(pygame.TEXTINPUT, text='"')
        release(pygame.K_QUOTE)

    assert typed_by(play, strike) == '2^©""'


def test_fast_typing_keeps_its_case_and_its_overlapping_keys(play):
    def strike():
        for key, text in zip(b"abc", "AbC", strict=True):
            post(pygame.KEYDOWN, key=key, unicode=text.swapcase(), mod=0, scancode=0)
            post(pygame.TEXTINPUT, text=text)
        post(pygame.TEXTINPUT, text="C")  # SDL takes a very quick second tap for a repeat
        tap(pygame.K_KP_7, "7")
        tap(pygame.K_x, "x", pygame.KMOD_LGUI)

    assert typed_by(play, strike) == "AbCC7"


def test_ctrl_l_arrives_on_any_layout(play):
    def player():
        press(pygame.K_LCTRL)
        tap(pygame.K_l, "", pygame.KMOD_LCTRL)
        press(ord("д"), "д", pygame.KMOD_LCTRL, pygame.KSCAN_L)
        tap(pygame.K_RETURN)
        yield from forever()

    assert play(player, program("PRINT GET,GET,GET")).output.split() == ["12", "12", "13"]


def test_a_key_is_found_by_its_place_only_where_the_layout_lacks_its_name(play):
    def player():
        press(ord("я"), place=pygame.KSCAN_Z)
        press(pygame.K_o, place=pygame.KSCAN_S)  # Dvorak, which has an S elsewhere
        tap(pygame.K_RETURN)
        yield from forever()

    assert play(player, program("k=GET:PRINT INKEY-98,INKEY-55,INKEY-82")).output.split() == ["-1", "-1", "0"]


def test_escape_stops_a_busy_program(play):
    def player():
        yield from until(lambda: colour_at(300, 300) == (255, 0, 0))
        tap(pygame.K_ESCAPE, "\x1b")
        yield from forever()

    status, _, errors = play(player, program("COLOUR 129:CLS", "REPEAT UNTIL FALSE"))
    assert (status, errors) == (1, "Escape at line 20\n")


def test_the_close_button_works_whatever_the_program_does(play):
    def player():
        yield from until(lambda: colour_at(300, 300) == (255, 0, 0))

    assert play(player, program("*FX 229,1", "ON ERROR GOTO 30", "COLOUR 129:CLS:GOTO 30")) == (0, "", "")


def test_when_the_program_ends_the_prompt_follows_without_its_keys(play):
    def player():
        type_line("444")
        yield from until(lambda: "has ended" in title())
        assert colour_at(300, 300) == (255, 0, 0)
        type_line("QUIT k")
        yield from forever()

    assert play(player, program("COLOUR 129:CLS:k=GET"), at_terminal=True).status == ord("4")


def test_paste(play, monkeypatch):
    def player():
        tap(pygame.K_v, "\x16", pygame.KMOD_LCTRL)
        yield from forever()

    listing = "".join(f"{n} t%+={n}\r\n" for n in range(2, 1001))
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: f"1 t%=1\n{listing}RUN\nQUIT t%=500500 AND 9\n")
    assert play(player, at_terminal=True).status == 9


def test_the_mouse_is_read_in_graphics_units(play):
    def player():
        yield
        post(pygame.MOUSEBUTTONDOWN, pos=(100, 511 - 50), button=pygame.BUTTON_RIGHT)
        yield from forever()

    name = program("REPEAT WAIT:MOUSE x,y,b:UNTIL b", "PRINT x,y,b")
    assert play(player, "--scale=1", name).output.split() == ["200", "100", "1"]


def test_windows_is_told_not_to_stretch_the_window(play, monkeypatch):
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    start, told = pygame.display.init, []
    monkeypatch.setattr(
        pygame.display, "init", lambda: told.append(os.getenv("SDL_WINDOWS_DPI_AWARENESS")) or start()
    )
    assert play(forever, program("END")) == (0, "", "")
    assert told == ["permonitorv2"]


def test_the_cursor_blinks_and_colours_flash(play):
    def player():
        yield from until(lambda: colour_at(300, 300) == (255, 0, 0))
        yield from until(lambda: colour_at(300, 300) == (0, 255, 255))
        yield from until(lambda: colour_at(2, 15) != colour_at(300, 300))
        yield from until(lambda: colour_at(2, 15) == colour_at(300, 300))

    assert play(player, "--scale=1", "--speed=4", program("COLOUR 137:CLS:k=GET")).status == 0


def test_a_larger_mode_gets_a_larger_window(play):
    def player():
        yield from until(lambda: pygame.display.get_surface().get_size() == (800, 600))
        assert (picture() == (0, 0, 255)).all()

    assert play(player, "--scale=1", program("MODE 31:OFF:COLOUR 132:CLS:k=GET")).status == 0


def test_printing_and_polling_are_not_held_to_the_frame_rate(play, monkeypatch):
    flips = []
    monkeypatch.setattr(pygame.display, "update", lambda *area: flips.append(area))
    result = play(forever, program("FOR i=1 TO 2000:PRINT i:k=INKEY 0:NEXT"))
    assert result.output.count("\n") == 2000
    assert 0 < len(flips) < 1000


def test_sound_reaches_the_mixer_and_is_heard_out(play, monkeypatch):
    heard, make_sound = bytearray(), pygame.mixer.Sound
    monkeypatch.setattr(
        pygame.mixer, "Sound", lambda buffer: heard.extend(buffer) or make_sound(buffer=buffer)
    )
    assert play(forever, program("SOUND 1,-15,89,6")).status == 0
    assert np.abs(np.frombuffer(heard, np.int16)).max() > 1000


def test_with_no_audio_device_sound_is_silent(play, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    assert play(forever, program("VDU 7:k=INKEY 5:VDU 7")) == (0, "", "")


@pytest.mark.parametrize(
    ("mode", "room", "size"),
    [
        (12, (1279, 2000), (640, 512)),
        (12, (1300, 1100), (1280, 1024)),
        (9, (1000, 800), (960, 768)),
        (2, (700, 600), (640, 512)),
        (28, (1920, 1080), (1280, 960)),
        (12, (320, 400), (320, 256)),
    ],
)
def test_the_picture_is_enlarged_by_whole_numbers_at_its_true_shape(mode, room, size):
    screen = Vdu(mode)
    box = place(screen.display.mode, screen.pixels.shape[::-1], room)
    assert box == ((room[0] - size[0]) // 2, (room[1] - size[1]) // 2, *size)
