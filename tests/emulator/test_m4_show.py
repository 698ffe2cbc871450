"""The show and living with it, on CircuitPython's own build for the M4, with its true memory."""

import pytest

from lifedial.emulator import EmulatedBoard

SHOW_LINE = r"^dial 999999050"


def hold(board, button, seconds):
    board.press(button)
    board.run(seconds)
    board.release(button)


def plays(board):
    pictures = board.panel.pictures
    board.run_until(lambda: board.panel.pictures > pictures + 4, timeout=30)


def troubles(board):
    return board.faults + [
        line for line in board.console.lines if "Traceback" in line or "No memory" in line
    ]


@pytest.mark.parametrize("size", ["64x32", "64x64"])
def test_it_goes_from_run_to_run(size):
    board = EmulatedBoard(panel=size)
    board.run_until_printed("No wheels", timeout=30)
    for _ in range(6):
        plays(board)
        hold(board, "UP", 0.3)
        board.run_until_printed(SHOW_LINE, timeout=30)
    assert not troubles(board)


def test_an_owner_keeps_dims_and_switches_off_and_it_remembers():
    board = EmulatedBoard(files={"playlist.txt": b"HighLife 330\nStar Wars from blob for 9 at 9/s"})
    board.run_until_printed("No wheels", timeout=30)
    plays(board)
    hold(board, "UP", 1.4)
    board.run_until(lambda: any(line.startswith("Favourites: 1") for line in board.console.lines))
    for typed, answer in (
        ("brightness 20", "^Brightness 20"),
        ("playlist", "B2/S345/C4.*from blob"),
    ):
        board.console.type(typed + "\r")
        board.run_until_printed(answer, timeout=60)
    board.console.type("show\r")
    board.run(6)
    board.console.type("Brian's Brain 300\r")
    board.run_until_printed("^dial 000004300", timeout=60)
    board.console.type("playlist\r")
    board.run_until_printed("^Playing the playlist", timeout=30)
    board.console.type("off\r")
    board.run_until_printed("^Off", timeout=30)
    board.run(7)
    assert not board.panel.pixels().any()
    board.power_cycle()
    board.run_until_printed("playing playlist", timeout=60)
    board.run(1)
    assert not board.panel.pixels().any()
    hold(board, "DOWN", 0.3)
    board.run_until_printed("^dial 014110330", timeout=30)
    assert not troubles(board)
