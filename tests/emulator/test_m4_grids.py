"""The other grids and the fleets on CircuitPython's own build for the M4, with its true memory."""

from itertools import islice

import pytest

from lifedial.emulator import EmulatedBoard
from lifedial.virtual import VirtualBoard
from lifedial.virtual.probe import Probe

LINES = [
    "B13/S012V 350",
    "B2/S35H 350",
    "B346/S23P 450",
    "B46/S456L 450",
    "Life 4555 250",
    "B23/S345/C16 350",
    "Star Wars 050",
    "Life 5766 050",
    "HighLife 050",
    "999999350 triangular",
    "Life 350",
]


def is_sound(board):
    troubles = [line for line in board.console.lines if "Traceback" in line or "no memory" in line]
    return (board.faults, board.resets, troubles) == ([], [], [])


def test_grid_after_grid_shows_what_the_virtual_board_does():
    board = EmulatedBoard(dial="014010590")
    board.run_until_world()
    with VirtualBoard("m4", dial="014010590") as virtual:
        probe = Probe(virtual)
        probe.run(4)
        for seed, line in enumerate(LINES):
            for each in (virtual, board):
                each.console.type(f"{line} seed {seed}\r")
            next(islice((frame for frame in probe.frames() if frame.seed == seed), 5, None))
            expected = virtual.panel.pixels()
            board.run_until(lambda: (board.panel.pixels() == expected).all(), timeout=30)  # noqa: B023
    assert is_sound(board)


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ('LIFE_GRID = "cubic"', "3D"),
        ('LIFE_DIAL = "Star Wars 300"', "B2/S345/C4"),
        ('LIFE_GRID = "pentagons"\nLIFE_DIAL = "014130 000"', "B346/S23P, seed .* its ships"),
    ],
)
def test_the_settings_choose_a_grid(settings, rule):
    board = EmulatedBoard(dial=None, files={"settings.toml": settings.encode()})
    board.run_until_printed(f"^dial .*{rule}", timeout=60)
    assert is_sound(board)


def test_the_buttons_choose_a_grid_that_outlasts_a_power_cut():
    board = EmulatedBoard(dial="014010500")
    board.run_until_world()
    for buttons in (["UP", "DOWN"], ["UP"], ["UP"], ["DOWN"]):
        for act in (board.press, board.release):
            for button in buttons:
                act(button)
            board.run(0.3)
        board.run(0.7)
    board.run_until_printed("B3/S23H", timeout=20)
    assert is_sound(board)
    board.power_cycle()
    assert "B3/S23H" in board.run_until_printed("^dial .*", timeout=30)[0]
