"""The installed firmware, on CircuitPython's own build for the Matrix Portal M4."""

import re
from random import Random

import pytest

from lifedial.emulator import EmulatedBoard
from lifedial.virtual import VirtualBoard

RUN_LINE = r"^dial (\d{9}), rule (\d{6})"


@pytest.fixture
def board():
    """It plays Life, and may not fault or swallow an error."""
    board = EmulatedBoard(dial="014010590")
    board.run_until_world()
    yield board
    assert board.faults == []
    assert not any("Traceback" in line for line in board.console.lines)


def hold(board, button, seconds):
    board.press(button)
    board.run(seconds)
    board.release(button)


def end_run(board):
    board.run(0.2)
    board.console.type("B3/S23 590\r")
    return board.run_until_printed(RUN_LINE)


def pictures_after(board, line, count):
    """Type the line, and give the different pictures that follow."""
    board.console.type(line + "\r")
    pictures = [b""]

    def has_enough():
        pixels = board.panel.pixels()
        if pixels.tobytes() != pictures[-1]:
            pictures.append(pixels.tobytes())
        return len(pictures) > count

    board.run_until(has_enough, timeout=30)
    return pictures[1:]


def test_it_plays_from_power_up(board):
    pictures = board.panel.pictures
    board.run(1)
    assert board.panel.pictures - pictures > 10
    line = end_run(board)
    assert line.groups() == ("014010590", "014010")
    assert int(re.search(r"unsettled at (\d+)", line.string)[1]) > 10


def test_without_wheels_or_a_computer_it_plays_past_the_watchdogs_limit():
    board = EmulatedBoard(usb=False)
    board.run_until_world()
    board.run(18)
    board.run_until_world()
    assert (board.resets, board.faults) == ([], [])


def test_a_turned_wheel_changes_the_rule(board):
    board.run(0.2)
    board.wheels.turn(3, 1)
    assert board.run_until_printed(RUN_LINE)[2] == "014010"
    board.run_until_world()
    assert end_run(board).groups() == ("014110590", "014110")


@pytest.mark.parametrize("line", ["014 110 390 seed 42", "703 703 590 seed 7"])
def test_the_leds_equal_the_virtual_boards(board, line):
    with VirtualBoard("m4", dial="014010590") as virtual:
        virtual.run(3)
        expected = pictures_after(virtual, line, 60)
    # Each begins with the last of the run before, which had another seed, and then the caption.
    seen = pictures_after(board, line, 60)
    start = expected.index(seen[5])
    assert start < 10
    assert seen[5:50] == expected[start : start + 45]


def test_a_favourite_survives_a_reset_and_a_power_cut(board):
    hold(board, "UP", 1.3)
    for restart in (board.reset, board.power_cycle):
        board.run(0.5)
        restart()
        board.run_until_world()
        board.console.type("favourites\r")
        board.run_until_printed("^Favourites: 1")
        board.run(0.2)
        assert board.console.lines[-1].replace(" ", "").startswith("0140105")


def test_the_same_seed_gives_the_same_history_to_the_instruction():
    def history(entropy):
        board = EmulatedBoard(dial="014010590", entropy=entropy)
        board.run_until_world()
        return board.usage(), board.panel.pixels().tobytes()

    assert history(1) == history(1) != history(2)


def test_a_thousand_rule_changes_leave_memory_flat():
    # The guard would make each caption wait its turn, and the test twice as long.
    board = EmulatedBoard(dial="014010590", files={"settings.toml": b"LIFE_FLASH_GUARD = false"})
    board.run_until_world()

    def dial(line):
        """Wait for what it puts on the panel: a new rule's caption, or else the world."""
        board.console.type(line + "\r")
        board.run_until_printed(f"^{line}$")
        board.run(0.02)
        pictures = board.panel.pictures
        board.run_until(lambda: board.panel.pictures != pictures)

    def bytes_in_use():
        """Always in the same run, at its first generation."""
        dial("014010599 seed 1")
        dial("014010599 seed 1")
        board.console.type("memory\r")
        return int(board.run_until_printed(r"^Memory: (\d+) bytes in use")[1])

    random, readings = Random(0), []
    for change, rule in enumerate(random.sample(range(1 << 18), 1000), 1):
        line = f"{rule:06o}{random.randrange(1, 10)}90"
        dial(line)
        if change % 10 == 0:
            dial(line)
            board.run(0.1)
        if change % 100 == 0:
            readings.append(bytes_in_use())
    assert len({line for line in board.console.lines if re.match(RUN_LINE, line)}) > 100
    assert max(readings) - readings[0] < 900, readings  # one byte for each change
    assert (board.resets, board.faults) == ([], [])
    assert not any("Traceback" in line for line in board.console.lines)
