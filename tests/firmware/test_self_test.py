"""The wheel test and the colour tests, as read off the LEDs."""

import numpy as np
import pytest
from PIL import Image

import palette
from builder import PITCH, in_wheel_test, lamps, pictures, press, shown_for, table, words
from lifedial.virtual.probe import Probe

BOTH = pytest.mark.parametrize("model", ["s3", "m4"])
TRUE_COLOURS = [("RED", "R"), ("GREEN", "G"), ("BLUE", "B")]


def marks(contacts):
    return f"{contacts:04b}".replace("0", ".").replace("1", "|")


@BOTH
def test_every_wheel_shows_every_state_of_its_contacts(model):
    with in_wheel_test(model) as board:
        for first in range(16):
            contacts = [(first + wheel) % 16 for wheel in range(9)]
            board.wheels.contacts[:] = contacts
            board.run(0.25)
            assert lamps(board) == [marks(closed) for closed in contacts]
        assert shown_for(board, "123 456 789") == "123 456 789"
        assert shown_for(board, "098 765 432") == "098 765 432"


def test_the_marks_stay_raw_for_complement_coded_wheels():
    with in_wheel_test(settings="LIFE_COMPLEMENT_WHEELS = true") as board:
        board.wheels.complement = True
        assert shown_for(board, "123 456 789") == "123 456 789"
        assert lamps(board) == [marks(15 - digit) for digit in range(1, 10)]


def test_the_wheel_test_follows_the_expander_coming_and_going():
    with in_wheel_test(dial=None) as board:
        without_wheels = board.panel.pixels()
        assert without_wheels.any() and not lamps(board)
        board.expander.plug_in()
        board.run(2)
        assert shown_for(board, "014 010 340") == "014 010 340"
        board.expander.unplug()
        board.run(2)
        assert np.array_equal(board.panel.pixels(), without_wheels)


@BOTH
def test_presses_turn_the_pages_and_then_play_what_was_dialled_meanwhile(model):
    with in_wheel_test(model) as board:
        probe = Probe(board)
        shown_for(board, "034 120 350")
        assert not probe.run(3)
        press(board, "UP")
        assert words(board) == TRUE_COLOURS
        press(board, "DOWN")
        assert words(board) == [("NEWBORN", "GB"), ("GHOST", "RB"), ("SURVIVOR", "G")]
        press(board, "UP")
        frames = probe.run(2)
        assert {frame.rule for frame in frames} == {0o034120}
        assert set(np.unique(frames[0].cells)) == {palette.EMPTY, palette.NEWBORN}
        assert not board.errors


def colour_test(panel, settings=""):
    with in_wheel_test(settings=settings) as board:
        board.panel.color_order = panel
        press(board, "UP")
        return words(board)


@pytest.mark.parametrize("panel", palette.COLOR_ORDERS)
def test_the_guides_table_gives_the_order_that_puts_a_panel_right(panel):
    advice = {
        "".join(colour[0].upper() for colour in seen): order
        for *seen, order in table("troubleshooting.md", "RED is")
    }
    order = advice["".join(colour for _, colour in colour_test(panel))]
    assert colour_test(panel, f'LIFE_COLOR_ORDER = "{order}"') == TRUE_COLOURS


def test_the_guides_pictures_are_what_the_panel_shows():
    for path, pixels in pictures():
        with Image.open(path) as picture:
            centres = np.asarray(picture.convert("RGB"))[PITCH // 2 :: PITCH, PITCH // 2 :: PITCH]
        lit = pixels.any(axis=-1)
        assert np.array_equal(centres.max(axis=-1) > 110, lit), path.name
        coloured = lit & ~pixels.all(axis=-1)
        assert np.array_equal(centres[coloured].argmax(-1), pixels[coloured].argmax(-1)), path.name
