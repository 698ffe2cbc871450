"""The UF2, the drive, and the computer's end of the cable."""

import struct
import subprocess

import pytest
import thumb

from lifedial.emulator import EmulatedBoard
from lifedial.emulator.board import UF2_VARIABLE
from lifedial.emulator.chip import RAM, USB
from lifedial.emulator.computer import Computer, Terminal
from lifedial.emulator.peripherals import usb
from lifedial.firmware import compiled_drive_files
from lifedial.install.record import RECORD

IDLE = thumb.program(thumb.SLEEP_FOR_EVER)


@pytest.fixture
def idle_uf2(tmp_path, needs):
    needs("mcopy")
    (tmp_path / "idle.uf2").write_bytes(thumb.uf2(IDLE))
    return tmp_path / "idle.uf2"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a whole UF2"),
        (thumb.uf2(IDLE)[:-1], "not a whole UF2"),
        (bytes(512), "not a UF2"),
        (thumb.uf2(IDLE, start=0), "not for the Matrix Portal M4"),
        (thumb.uf2(IDLE, start=0x1000_0000), "not for the Matrix Portal M4"),
    ],
    ids=["empty", "cut short", "another kind", "for an S3", "for an RP2040"],
)
def test_a_wrong_file_is_refused(tmp_path, content, complaint):
    (tmp_path / "wrong.uf2").write_bytes(content)
    with pytest.raises(ValueError, match=complaint):
        EmulatedBoard(tmp_path / "wrong.uf2")


def test_without_a_uf2_the_variable_is_named(monkeypatch):
    monkeypatch.delenv(UF2_VARIABLE, raising=False)
    with pytest.raises(ValueError, match=UF2_VARIABLE):
        EmulatedBoard()


def test_the_drive_holds_what_the_installer_writes_and_what_is_laid_over(idle_uf2, tmp_path):
    board = EmulatedBoard(idle_uf2, files={"settings.toml": b"LIFE_MAX_RATE = 0", "boot.py": None})
    image, copy = tmp_path / "image", tmp_path / "copy"
    image.write_bytes(board.chip.qspi.flash)
    copy.mkdir()
    subprocess.run(["mcopy", "-s", "-i", image, "::*", copy], check=True)
    found = {
        path.relative_to(copy).as_posix(): path.read_bytes()
        for path in copy.rglob("*")
        if path.is_file()
    }
    expected = {**compiled_drive_files(), "settings.toml": b"LIFE_MAX_RATE = 0"}
    del expected["boot.py"], found[RECORD]
    assert found == expected


def test_too_much_for_the_drive_is_refused(idle_uf2):
    with pytest.raises(OSError, match="big"):
        EmulatedBoard(idle_uf2, files={"big": bytes(2_000_000)})


def test_the_wheels_turn_in_the_chips_time(idle_uf2):
    board = EmulatedBoard(idle_uf2, dial="000000000")
    board.wheels.turn(0, 2, seconds_per_click=0.1)
    board.run_until(lambda: board.wheels.contacts[0] == 2)
    assert board.time == pytest.approx(0.2, abs=0.002)
    with pytest.raises(TimeoutError):
        board.run_until_printed("anything", timeout=0.1)


def test_the_terminal_hides_escapes_wherever_the_packets_are_cut():
    sent = "one\r\n\x1b]0;🐍code.py | 10.2.1\x1b\\t\x1b[2Kwö\r\n".encode()
    for cut in range(len(sent)):
        terminal = Terminal()
        terminal.show(sent[:cut])
        terminal.show(sent[cut:])
        assert terminal.lines == ["one", "twö"]


class SerialDevice:
    """Plays the program's part at the USB registers."""

    BANKS, BUFFERS = RAM.start + 0x1000, RAM.start + 0x2000

    def __init__(self):
        self.probe, self.terminal = thumb.Probe(), Terminal()
        self.memory = self.probe.chip.memory
        Computer(self.probe.chip.usb, self.probe.chip.timeline, self.terminal)
        for bank in range(16):
            self.memory.mem_write(
                self.BANKS + 16 * bank, struct.pack("<II", self.BUFFERS + 64 * bank, 0)
            )
        self.probe.write(USB + usb.DESCADD, self.BANKS)
        self.probe.write(USB + usb.CTRLA, usb.ENABLE, 1)

    def await_flag(self, endpoint, flag):
        register = USB + usb.ENDPOINTS + endpoint * usb.ENDPOINT_SIZE + usb.EPINTFLAG
        self.probe.run(0.01)
        assert self.probe.read(register, 1) == flag
        self.probe.write(register, flag, 1)

    def take(self, endpoint, flag=usb.OUT_DONE):
        self.await_flag(endpoint, flag)
        count = self.probe.read(self.BANKS + 32 * endpoint + 4)
        return bytes(self.memory.mem_read(self.BUFFERS + 128 * endpoint, 64))[:count]

    def set_status(self, endpoint, register, bits):
        self.probe.write(USB + usb.ENDPOINTS + endpoint * usb.ENDPOINT_SIZE + register, bits, 1)

    def give(self, endpoint, packet):
        self.memory.mem_write(self.BUFFERS + 128 * endpoint + 64, packet.ljust(64))
        self.probe.write(self.BANKS + 32 * endpoint + 20, len(packet))
        self.set_status(endpoint, usb.EPSTATUSSET, usb.IN_FULL)

    def answer_request(self, answer=b""):
        request = self.take(0, usb.SETUP_RECEIVED)
        self.give(0, answer)
        self.probe.run(0.001)
        self.probe.write(USB + usb.ENDPOINTS + usb.EPINTFLAG, usb.IN_DONE, 1)
        if answer:
            self.set_status(0, usb.EPSTATUSCLR, usb.OUT_FULL)
            self.probe.run(0.001)
            self.probe.write(USB + usb.ENDPOINTS + usb.EPINTFLAG, usb.OUT_DONE, 1)
        return struct.unpack("<xBHH2x", request)


def test_the_computer_finds_the_serial_port_opens_it_and_talks():
    descriptors = bytes.fromhex(
        "09 04 00 00 01 08 00 00 00  07 05 81 02 40 00 00"  # a drive
        "09 04 01 00 01 02 00 00 00  07 05 82 03 40 00 00"  # the port's control
        "09 04 02 00 02 0a 00 00 00  07 05 03 02 40 00 00  07 05 84 02 40 00 00"  # and its data
    )
    device = SerialDevice()
    requests = [device.answer_request(answer) for answer in (b"", descriptors, b"", b"")]
    assert requests == [(5, 1, 0), (6, 0x200, 0), (9, 1, 0), (0x22, 3, 1)]
    device.give(4, b"hello\r\n")
    device.await_flag(4, usb.IN_DONE)
    assert device.terminal.lines == ["hello"]
    device.terminal.type("x" * 64 + "\x03\r")
    assert device.take(3) == b"x" * 64
    device.set_status(3, usb.EPSTATUSCLR, usb.OUT_FULL)
    assert device.take(3) == b"\x03\r"
