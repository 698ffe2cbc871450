"""The expander and the diode matrix, through Adafruit's own driver."""

from itertools import groupby

import pytest

from lifedial.virtual import Refusal

pytest_plugins = ["virtual_programs"]

CONNECT = """
import board
from adafruit_mcp230xx.mcp23017 import MCP23017
def connect(address=0x20):
    return MCP23017(board.I2C(), address, reset=False)
chip = connect()
"""
SCANNER = f"""{CONNECT}
chip.gpio, chip.iodir, chip.gppu = 0, 0x3F7F, 0x000F
def scan():
    codes = []
    for pin in (4, 5, 6, 8, 9, 10, 11, 12, 13):
        chip.iodir = 0x3F7F ^ 1 << pin
        codes.append(~chip.gpioa & 15)
    return codes
"""


@pytest.fixture
def board(board_with):
    board = board_with(SCANNER, dial="012345679")
    board.run(0)
    return board


def scan(board):
    return "".join(f"{code:x}" for code in board.globals["scan"]())


def test_each_wheel_reads_its_own_digit(board):
    assert scan(board) == "012345679"
    board.wheels.set_dial("888777999")
    board.wheels.contacts[4] = 12
    assert scan(board) == "8887c7999"


def test_complement_wheels_close_the_other_contacts(board):
    board.wheels.complement = True
    assert scan(board) == "fedcba986"
    board.wheels.set_dial("900000000")
    assert scan(board) == "6ffffffff"


@pytest.mark.parametrize(
    ("wheel", "digits", "codes"),
    [(6, [9], "67f89"), (1, [8], "1098"), (2, [4, 2], "2374732"), (3, [3], "3")],
)
def test_a_turn_passes_through_other_codes(board, wheel, digits, codes):
    seconds = [board.wheels.turn(wheel, digit) for digit in digits][-1]
    seen = [scan(board)[wheel]]
    for _ in range(round(seconds * 100)):
        board.run(0.01)
        seen.append(scan(board)[wheel])
    assert "".join(code for code, _ in groupby(seen)) == codes
    assert board.wheels.dial[wheel] == codes[-1]


def test_setting_the_dial_ends_a_turn(board):
    board.wheels.turn(0, 5)
    board.wheels.set_dial("777777777")
    board.run(1)
    assert scan(board) == "777777777"


@pytest.mark.parametrize(
    ("fault", "arguments", "codes"),
    [
        # Line 1 now pulls the common of the 9 low, so every odd digit gains an 8.
        ("omit_diode", (8, 1), "092b4d6f9"),
        ("reverse_diode", (8, 1), "092b4d6f8"),
        ("open_contact", (7, 2), "012345659"),
        ("open_common", (3,), "012045679"),
        ("swap_lines", (1, 2), "02134657a"),
        ("swap_lines", (1, 2, 5), "012346679"),
        ("swap_commons", (1, 8), "092345671"),
    ],
)
def test_wiring_faults_read_as_they_would(board, fault, arguments, codes):
    getattr(board.wheels, fault)(*arguments)
    assert scan(board) == codes
    board.wheels.repair()
    assert scan(board) == "012345679"


def test_an_absent_chip_fails_as_the_driver_reports_it(board):
    board.expander.unplug()
    with pytest.raises(OSError):
        scan(board)
    with pytest.raises(ValueError, match="0x20"):
        board.globals["connect"]()
    board.expander.address = 0x27
    board.expander.plug_in()
    with pytest.raises(ValueError, match="0x20"):
        board.globals["connect"]()
    chip = board.globals["connect"](0x27)
    assert (chip.iodir, chip.gppu) == (0xFFFF, 0)


def test_after_a_brown_out_the_chip_answers_but_its_inputs_float(board):
    board.expander.brown_out()
    assert len({board.globals["chip"].gpioa for _ in range(20)}) > 1
    assert len({scan(board) for _ in range(20)}) > 1


def test_a_corrupt_read_happens_once(board):
    board.expander.corrupt_next_read()
    board.expander.corrupt_next_read(flip=0b1000, skip=1)
    assert [scan(board), scan(board)] == ["11a345679", "012345679"]


def test_registers_act_as_the_datasheet_says(board):
    chip = board.globals["chip"]
    chip.iodir, chip.gppu, chip.gpio = 0x3F7F, 0x3F7F, 0x4000
    assert chip.gpio == 0x7F7F  # inputs are pulled up, and outputs read back
    chip.ipol = 0x4003
    assert chip.gpio == 0x7F7C  # only inputs are inverted
    assert chip._read_u16le(0x14) == 0x4000  # a write to GPIO lands in OLAT
    chip.io_control = 0x04
    assert chip._read_u8(0x0B) == 0x04


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("chip.gpioa", "GPA7"),
        ("chip.iodir = 0xBF7F; chip.gpioa", "GPB7"),
        ("chip.gpio = 0x0010; chip.iodir = 0x3F4F", "against each other"),
        ("chip.gpio = 0x0001; chip.iodir = 0x3F6E; chip.gpioa", "shorted"),
        ("chip.interrupt_enable = 1", "interrupts"),
        ("board.I2C().writeto(0x20, b'')", "lock"),
    ],
)
def test_misuse_is_refused(printed, lines, reason):
    with pytest.raises(Refusal, match=reason):
        printed(CONNECT + lines, dial="111111111")
