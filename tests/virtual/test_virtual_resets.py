"""Resets, safe mode, the watchdog, and what each memory keeps."""

import pytest

from lifedial.virtual import Crash, Refusal

pytest_plugins = ["virtual_programs"]

BOTH = pytest.mark.parametrize("model", ["s3", "m4"])
ARMED = """
import microcontroller, time, watchdog
dog = microcontroller.watchdog
dog.timeout = 4
dog.mode = watchdog.WatchDogMode.RESET
"""
ANNOUNCING = {
    "boot.py": b"print('boot')",
    "safemode.py": b"import supervisor; print(supervisor.runtime.safe_mode_reason.name)",
}
STORE = """
    import microcontroller, time
    time.sleep(0.5)
    microcontroller.nvm[2:6] = b"wxyz"
    print("stored")
"""


def test_a_reset_starts_afresh_with_new_ticks(board_with):
    code = """
        import microcontroller, rules, time
        print(time.monotonic(), hasattr(rules, "mark"))
        rules.mark = 1
        time.sleep(5)
        microcontroller.reset()
        print("went on")
    """
    board = board_with(code, files=ANNOUNCING, uptime=100)
    board.run(7)
    assert board.console.lines == ["boot", "100.0 False", "boot", "1.0 False"]
    assert (board.resets, board.time) == (1, 107)


@pytest.mark.parametrize(("reason", "first"), [("BROWNOUT", ["BROWNOUT"]), ("USER", [])])
def test_safe_mode_runs_only_safemode_py_unless_the_owner_asked(printed, reason, first):
    lines = printed("print('code')", files=ANNOUNCING, safe_mode=reason)
    assert lines == [*first, f"You are in safe mode because: {reason}"]


@pytest.mark.parametrize(
    ("model", "memory", "survives"),
    [
        ("s3", "import memorymap; ram = memorymap.AddressRange(start=0x50000000, length=4)", True),
        ("s3", "from alarm import sleep_memory as ram", False),
        ("m4", "from alarm import sleep_memory as ram", True),
    ],
)
def test_some_ram_survives_a_reset_and_none_a_power_cut(board_with, model, memory, survives):
    board = board_with(f"{memory}\nprint(ram[0:4] == b'mark')\nram[0:4] = b'mark'", model)
    for restart in (board.reset, board.power_cycle, board.close):
        board.run(2)
        restart()
    assert board.console.lines == ["False", str(survives), "False"]


def test_other_addresses_are_refused(printed):
    with pytest.raises(Refusal):
        printed("import memorymap; memorymap.AddressRange(start=0x50001FFE, length=4)")


@BOTH
def test_a_fed_watchdog_is_quiet_and_a_stall_starves_it(board_with, model):
    board = board_with(ARMED + "while True: dog.feed(); time.sleep(3)", model)
    board.run(60)
    assert board.resets == 0
    board.stall(5)
    board.run(2)
    assert (board.resets, board.safe_mode, board.running) == (1, None, "code.py")


@pytest.mark.parametrize("ending", ["time.sleep(9)", "while True: pass"])
def test_the_watchdog_resets_a_hung_board_on_time(board_with, ending):
    board = board_with(ARMED + ending)
    board.run_until(lambda: board.resets, timeout=10)
    assert board.time == 4


@pytest.mark.parametrize("ending", ["dog.mode = None; time.sleep(99)", "pass"])
def test_the_watchdog_stops_when_told_to_or_when_the_program_ends(board_with, ending):
    board = board_with(ARMED + ending)
    board.run(60)
    assert board.resets == 0


def test_the_watchdog_stays_armed_after_a_crash(board_with):
    board = board_with(ARMED + "1 // 0")
    with pytest.raises(Crash):
        board.run(1)
    board.run(4)
    assert board.resets == 1


def test_only_the_s3_takes_a_long_timeout(printed):
    code = ARMED + "dog.timeout = 17; print(dog.timeout)"
    assert printed(code, "s3") == ["17.0"]
    with pytest.raises(Refusal, match="16"):
        printed(code, "m4")


@pytest.mark.parametrize(("model", "blank"), [("s3", b"\0"), ("m4", b"\xff")])
def test_nvm_keeps_what_is_written_and_counts_the_writes(board_with, model, blank):
    board = board_with(STORE, model, nvm=b"abc")
    board.run(1)
    board.power_cycle()
    assert (bytes(board.nvm), board.nvm.writes) == (b"abwxyz".ljust(8192, blank), 1)


@pytest.mark.parametrize(
    ("model", "after_bytes", "left"),
    [
        ("m4", 0, b"\xff" * 8),
        ("m4", 4, b"abwx\xff\xff\xff\xff"),
        ("s3", 4096, bytes(8)),
        ("s3", 8192, b"abwxyzgh"),
    ],
)
def test_a_power_cut_in_a_write_loses_even_other_bytes(board_with, model, after_bytes, left):
    board = board_with(STORE, model, nvm=b"abcdefgh")
    board.nvm.cut_power_in_next_write(after_bytes)
    board.run(1)
    assert (board.nvm[:8], board.resets, board.console.lines) == (left, 1, [])
    board.run(2)
    assert board.console.lines == ["stored"]


def test_nvm_is_no_bytearray(printed):
    code = """
        from microcontroller import nvm
        print(len(nvm), nvm[-1], hasattr(nvm, "startswith"))
        try: nvm[0:2] = b"abc"
        except ValueError: print("length")
    """
    assert printed(code) == ["8192 0 False", "length"]
