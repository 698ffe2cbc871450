"""Other panels on CircuitPython's own build for the M4, with its true memory."""

import numpy as np
import pytest

from lifedial.emulator import EmulatedBoard
from lifedial.virtual import VirtualBoard
from lifedial.virtual.probe import Probe


@pytest.mark.parametrize("size", ["32x16", "32x32", "64x64", "128x32", "32x64"])
def test_a_panel_shows_what_the_virtual_one_does_and_has_room_for_every_part(size):
    line = "014 010 599 seed 7"
    with VirtualBoard("m4", panel=size, dial="014010590") as virtual:
        virtual.run(4)
        virtual.console.type(line + "\r")
        assert Probe(virtual).run(1)[-1].seed == 7
        expected = virtual.panel.pixels()
    board = EmulatedBoard(panel=size, dial="014010590")
    board.run_until_world()
    board.console.type(line + "\r")
    board.run_until(lambda: np.array_equal(board.panel.pixels(), expected))
    for digits, answer in (("999999500", "dial 999999500"), ("014010000", "from glider.rle")):
        board.wheels.set_dial(digits)
        board.run_until_printed(answer, timeout=30)
    assert board.faults == [] and not any("Traceback" in line for line in board.console.lines)


def test_a_panel_that_is_too_large_is_named_and_the_show_plays():
    board = EmulatedBoard(panel="128x64", dial="014010590")
    board.run_until_printed("No memory for 128x64")
    board.run_until_world()
    assert (board.faults, board.resets) == ([], [])


@pytest.mark.parametrize("size", ["64x64", "128x32"])
def test_another_grid_on_a_large_panel_is_named_and_squares_play(size):
    files = {"settings.toml": b'LIFE_GRID = "generations 16"'}
    board = EmulatedBoard(panel=size, dial="999999310", files=files)
    board.run_until_printed("needs a Matrix Portal S3")
    board.run_until_printed(r"^dial 999999310, rule \d+ B\d*/S\d*,")
    assert (board.faults, board.resets) == ([], [])
    assert not any("Traceback" in line for line in board.console.lines)


def test_a_large_panel_plays_on_however_much_is_asked_of_its_memory():
    board = EmulatedBoard(panel="64x64", dial="014010500")
    board.run_until_world()
    for typed in ("Star Wars", "999999500", "014010000", "014110000"):
        board.console.type(typed + "\r")
        board.run(5)
    board.wheels.set_dial("016012500")
    board.run_until_printed("dial 016012500", timeout=40)
    assert (board.faults, board.resets) == ([], [])
    assert not any("Traceback" in line for line in board.console.lines)
