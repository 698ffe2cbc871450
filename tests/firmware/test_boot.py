"""boot.py and safemode.py on the virtual board."""

from itertools import pairwise

import pytest

from lifedial.virtual import VirtualBoard
from lifedial.virtual.modules import SafeModeReason
from lifedial.virtual.probe import Probe

pytestmark = pytest.mark.parametrize("model", ["s3", "m4"])

PASSING = ("BROWNOUT", "HARD_FAULT", "WATCHDOG")
SLOW_LIFE = "014010399"


def comes_back(board, reason="BROWNOUT"):
    board.reset(reason)
    try:
        board.run_until(lambda: "show" in board.globals, timeout=3600)
    except TimeoutError:
        return False
    return True


@pytest.mark.parametrize("version", ["10.2.1", "9.2.9"])
@pytest.mark.parametrize("usb", [True, False])
def test_boot_turns_off_the_keyboard_and_midi_but_not_the_drive_or_console(model, version, usb):
    with VirtualBoard(model, version=version, usb=usb) as board:
        assert Probe(board).run(5)
        assert board.disabled_usb_devices == {"usb_hid", "usb_midi"}


@pytest.mark.parametrize("reason", PASSING)
def test_the_show_comes_back_after_a_fault_that_passes(model, reason):
    with VirtualBoard(model, dial=SLOW_LIFE, usb=False) as board:
        probe = Probe(board)
        assert probe.run(3)
        board.reset(reason)
        assert not probe.run(3)
        assert not board.panel.pixels().any()
        assert [frame.rule for frame in probe.run(4)] == [0o014010]
        assert (board.safe_mode, board.resets) == (None, 2)


def test_every_other_safe_mode_stays_such_as_one_that_the_owner_asked_for(model):
    others = set(SafeModeReason.__members__) - {"NONE", *PASSING}
    assert others > {"USER", "PROGRAMMATIC"}
    for reason in sorted(others):
        with VirtualBoard(model, safe_mode=reason) as board:
            board.run(3600)
            assert (board.safe_mode, board.resets) == (reason, 0)


def test_the_owner_can_ask_for_safe_mode_between_two_tries(model):
    with VirtualBoard(model, safe_mode="BROWNOUT") as board:
        board.run(1)
        assert not comes_back(board, "USER")
        assert board.safe_mode == "USER"


def test_a_supply_that_always_sags_gets_five_slower_and_slower_tries(model):
    with VirtualBoard(model, dial=SLOW_LIFE, usb=False, nvm=b"favourites") as board:
        starts = [0]
        while comes_back(board) and len(starts) < 10:
            starts.append(board.time)
        resets_take = 2  # seconds, for the one into safe mode and the one out of it
        waits = [round(later - earlier) - resets_take for earlier, later in pairwise(starts)]
        assert waits == [2, 4, 8, 16, 32]
        assert board.console.lines[-1].endswith("BROWNOUT")
        assert board.nvm.writes == 0


def use_up_the_tries(board):
    assert [comes_back(board) for _ in range(5)] == [True] * 5


def test_unplugging_a_board_that_gave_up_gives_it_five_more_tries(model):
    with VirtualBoard(model, dial=SLOW_LIFE) as board:
        use_up_the_tries(board)
        assert not comes_back(board)
        board.power_cycle()
        assert Probe(board).run(4)
        use_up_the_tries(board)


@pytest.mark.parametrize(("minutes", "forgiven"), [(9.9, False), (10.1, True)])
def test_ten_steady_minutes_forgive_earlier_faults(model, minutes, forgiven):
    with VirtualBoard(model, dial=SLOW_LIFE) as board:
        use_up_the_tries(board)
        board.stall(60 * minutes)
        board.run(1)
        assert comes_back(board) == forgiven
