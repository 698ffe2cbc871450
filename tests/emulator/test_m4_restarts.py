"""Faults on the emulated M4, and the way back to the show through safemode.py."""

import pytest

from lifedial.emulator import EmulatedBoard
from lifedial.emulator.chip import Cause
from lifedial.firmware import drive_files

# This is imported late, so the places of its objects tell how the heap is laid out.
MODULE = "thumbwheels.py"
TELL_LAYOUT = b'\nprint("layout", id(globals()), id(bytes(200)))\n'


@pytest.fixture
def board():
    return EmulatedBoard(dial="014010590", files={MODULE: drive_files()[MODULE] + TELL_LAYOUT})


def layout_at_play(board):
    layout = board.run_until_printed("^layout .*")[0]
    board.run_until_world()
    return layout


def test_each_restart_after_a_hard_fault_plays_in_another_layout(board):
    layout_at_play(board)  # only the very first boot writes boot_out.txt, and that takes memory
    board.reset()
    layouts = [layout_at_play(board)]
    board.reset()
    assert layout_at_play(board) == layouts[0]
    for _ in range(3):
        board.crash()
        layouts.append(layout_at_play(board))
    assert len(set(layouts)) == 4
    # CircuitPython resets into safe mode, and safemode.py resets out of it.
    assert board.resets == [Cause.BUTTON] * 2 + [Cause.SOFTWARE] * 6
    assert len(board.faults) == 3


def test_the_show_comes_back_after_a_brown_out(board):
    board.run_until_world()
    board.brown_out()
    board.run_until_world()
    assert board.resets == [Cause.BROWNOUT, Cause.SOFTWARE]


def test_after_five_tries_the_board_stays_in_safe_mode_and_says_why():
    board = EmulatedBoard()
    for _ in range(5):
        board.brown_out()
        board.run_until(lambda: board.resets[-1] == Cause.SOFTWARE, timeout=40)
    board.brown_out()
    board.run_until_printed("Power dipped", timeout=60)
    assert board.resets.count(Cause.SOFTWARE) == 5


def test_the_watchdog_ends_a_hang_when_no_computer_is_attached():
    # Only the first boot hangs: it arms the watchdog as the firmware does, and never feeds it.
    hang_once = b"""
import microcontroller, time, watchdog
if microcontroller.nvm[8191]:
    microcontroller.nvm[8191] = 0
    microcontroller.watchdog.timeout = 16
    microcontroller.watchdog.mode = watchdog.WatchDogMode.RESET
    time.sleep(1000)
"""
    board = EmulatedBoard(usb=False, files={"code.py": hang_once + drive_files()["code.py"]})
    board.run_until_world(timeout=60)
    assert board.resets[0] == Cause.WATCHDOG
