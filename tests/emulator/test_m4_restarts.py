"""Faults on the emulated M4, and the way back to the show through safemode.py."""

from lifedial.emulator import EmulatedBoard
from lifedial.emulator.chip import BACKUP_RAM, Cause
from lifedial.firmware import drive_files

# This is imported late, so the places of its objects tell how the heap is laid out.
MODULE = "thumbwheels.py"
TELL_LAYOUT = b'\nprint("layout", id(globals()), id(bytes(200)))\n'


def layout_after(hard_faults, is_counted):
    """Stale words on the stack can move a layout too. Here only the count ever differs."""
    board = EmulatedBoard(dial="014010590", files={MODULE: drive_files()[MODULE] + TELL_LAYOUT})
    for fault in range(1, hard_faults + 1):
        board.run(2.5)  # into the imports
        board.crash()
        # CircuitPython resets into safe mode, and safemode.py resets out of it.
        board.run_until(lambda resets=2 * fault: len(board.resets) == resets)
    assert board.resets == [Cause.SOFTWARE] * 2 * hard_faults
    if not is_counted:
        board.chip.memory.mem_write(BACKUP_RAM.start, bytes(len(BACKUP_RAM)))
    layout = board.run_until_printed("^layout .*")[0]
    board.run_until_world()
    return layout


def test_each_restart_after_a_hard_fault_plays_in_another_layout():
    first, second = (layout_after(faults, is_counted=True) for faults in (1, 2))
    assert len({layout_after(1, is_counted=False), first, second}) == 3


def test_the_show_comes_back_after_a_brown_out():
    board = EmulatedBoard(dial="014010590")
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
