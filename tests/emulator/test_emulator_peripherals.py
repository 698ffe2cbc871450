"""Each peripheral, through its registers."""

import numpy as np
import pytest
from thumb import Probe

from lifedial.emulator import Wait
from lifedial.emulator.chip import (
    NVMCTRL,
    PORT,
    QSPI,
    QSPI_WINDOW,
    RTC,
    SERCOM5,
    TIMERS,
    TRNG,
    Cause,
)
from lifedial.emulator.meter import SECOND
from lifedial.emulator.peripherals import i2c, nvm, port, qspi, rtc, timer, trng
from lifedial.emulator.uf2 import PROGRAM_END
from lifedial.virtual import expander

PORT_B = PORT + port.GROUP_SIZE
HALF_SPEED = 0x0202  # as CircuitPython sets the RTC


def test_the_rtc_counts_and_flags_its_tick_and_its_alarm():
    probe = Probe()
    probe.write(RTC + rtc.CTRLA, HALF_SPEED, 2)
    probe.write(RTC + rtc.COMP0, 2 * 16384)
    probe.run(1.99)
    assert probe.read(RTC + rtc.COUNT) == int(1.99 * 16384)
    assert probe.read(RTC + rtc.INTFLAG, 2) == 0
    probe.run(0.02)
    assert probe.read(RTC + rtc.INTFLAG, 2) == rtc.CMP0
    probe.write(RTC + rtc.INTENSET, rtc.PER2, 2)
    ticks = 0
    for _ in range(4000):
        probe.write(RTC + rtc.INTFLAG, 0xFFFF, 2)
        probe.run(1 / 4000)
        ticks += probe.read(RTC + rtc.INTFLAG, 2) == rtc.PER2
    assert ticks == 1024


def test_a_timer_counts_at_48_mhz_wraps_at_its_top_and_holds_still_when_off():
    probe, base = Probe(), next(iter(TIMERS.values()))
    probe.write(base + timer.CC0, 4799, 2)
    probe.write(base + timer.CTRLA, timer.ENABLE)
    probe.run(90e-6)
    assert (probe.read(base + timer.COUNT, 2), probe.read(base + timer.INTFLAG, 1)) == (4320, 0)
    probe.run(20e-6)
    probe.write(base + timer.CTRLA, 0)
    probe.run(1)
    assert (probe.read(base + timer.COUNT, 2), probe.read(base + timer.INTFLAG, 1)) == (480, 1)


def test_random_numbers_follow_the_seed():
    def numbers(entropy):
        probe = Probe(entropy=entropy)
        return [probe.read(TRNG + trng.DATA) for _ in range(4)]

    assert numbers(1) == numbers(1) != numbers(2)
    assert len(set(numbers(1))) == 4


def test_the_nvm_changes_only_on_a_command_and_outlasts_the_power():
    probe, word = Probe(nvm=b"\xff" * 512 + b"\x0f\0\0\0"), PROGRAM_END + 512

    def command(code):
        probe.write(NVMCTRL + nvm.ADDR, word)
        probe.write(NVMCTRL + nvm.CTRLB, code, 2)

    assert probe.read(NVMCTRL + nvm.RUNLOCK) == 0xFFFF_FFFF
    probe.write(word, 0x3C)
    assert probe.read(word) == 0x0F
    command(nvm.WRITE_PAGE)
    assert probe.read(word) == 0x0C  # writing only clears bits
    command(nvm.ERASE_BLOCK)
    probe.write(word + 4, 0)
    command(nvm.CLEAR_PAGE_BUFFER)
    probe.write(word, 0x3C)
    command(nvm.WRITE_PAGE)
    probe.chip.reset(Cause.POWER_ON)
    assert (probe.read(word), probe.read(word + 4)) == (0x3C, 0xFFFF_FFFF)


def test_the_drives_flash_is_read_and_is_written_only_when_that_is_enabled():
    probe = Probe(drive=bytes(range(256)) * 32)

    def instruct(instruction, offset=0, byte=None):
        probe.write(QSPI + qspi.INSTRCTRL, instruction)
        probe.write(QSPI + qspi.INSTRADDR, offset)
        if byte is not None:
            probe.write(QSPI_WINDOW.start + offset, byte, 1)
        answer = probe.read(QSPI_WINDOW.start + offset, 2)
        probe.write(QSPI + qspi.CTRLA, qspi.LAST_TRANSFER | 2)
        return answer

    assert instruct(qspi.READ_ID) == 0x40C8
    instruct(qspi.ERASE_SECTOR, 4096)
    assert instruct(qspi.QUAD_READ, 4098) == 0x0302
    instruct(qspi.WRITE_ENABLE)
    instruct(qspi.ERASE_SECTOR, 4096)
    instruct(qspi.PROGRAM, 4099, byte=0)
    instruct(qspi.WRITE_ENABLE)
    instruct(qspi.PROGRAM, 4098, byte=0x55)
    assert [instruct(qspi.QUAD_READ, at) for at in (4094, 4098)] == [0xFFFE, 0xFF55]


class Bus:
    def __init__(self):
        self.probe = Probe()
        self.probe.write(SERCOM5 + i2c.BAUD, 55)  # 400 kHz

    def put(self, register, value):
        self.probe.write(SERCOM5 + register, value)
        assert self.probe.read(SERCOM5 + i2c.INTFLAG, 1) == 0
        self.probe.run(50e-6)
        return self.probe.read(SERCOM5 + i2c.INTFLAG, 1)

    def is_answered(self, address):
        assert self.put(i2c.ADDR, address << 1) == i2c.SENT
        return not self.probe.read(SERCOM5 + i2c.STATUS, 2) & i2c.NOT_ACKNOWLEDGED

    def send(self, *data):
        assert self.is_answered(0x20)
        for byte in data:
            self.put(i2c.DATA, byte)


def test_only_a_plugged_in_expander_answers_and_only_at_its_address():
    bus = Bus()
    assert [bus.is_answered(address) for address in (0x20, 0x21)] == [True, False]
    bus.probe.expander.unplug()
    assert not bus.is_answered(0x20)


def test_a_wheel_is_read_through_the_bus():
    bus = Bus()
    bus.send(expander.GPPU, 0x0F, 0)
    bus.send(expander.IODIR, 0x6F, 0x7F)  # the first wheel's common goes low
    bus.send(expander.GPIO)
    assert bus.put(i2c.ADDR, 0x20 << 1 | 1) == i2c.RECEIVED
    assert ~bus.probe.read(SERCOM5 + i2c.DATA, 1) & 15 == 7


def test_polling_for_a_byte_skips_its_nine_bits():
    bus = Bus()
    timeline = bus.probe.chip.timeline
    timeline.meter.deadline = SECOND
    bus.probe.write(SERCOM5 + i2c.ADDR, 0x20 << 1)
    assert bus.probe.read(SERCOM5 + i2c.INTFLAG, 1) == i2c.SENT
    assert timeline.waited[Wait.ON_BUS] == 9 * SECOND // 400_000


@pytest.mark.parametrize("button", port.BUTTONS)
def test_a_button_pulls_its_own_pin_low(button):
    probe, both = Probe(), sum(port.BUTTONS.values())
    probe.write(PORT_B + port.OUTSET, both)
    probe.chip.port.move_button(button, pressed=True)
    assert probe.read(PORT_B + port.IN) & both == both ^ port.BUTTONS[button]
    probe.chip.port.move_button(button, pressed=False)
    assert probe.read(PORT_B + port.IN) & both == both


def scan(probe, levels, depth):
    """Show each row pair once for each bit plane, three times over."""
    for row in [*range(16)] * 3:
        address = sum(1 << pin for bit, pin in enumerate(port.ADDRESS_PINS) if row >> bit & 1)
        for plane in range(depth):
            probe.write(PORT_B + port.OUT, port.BLANK | address)
            bits = np.hstack((levels[row], levels[row + 16])) >> plane & 1
            for pins in bits @ (1 << np.arange(6)):
                probe.write(PORT_B + port.OUT, int(pins) | address & 0xFF, 1)
                probe.write(PORT_B + port.OUTTGL, port.CLOCK, 1)
            probe.write(PORT_B + port.OUTSET, port.LATCH)
            probe.write(PORT_B + port.OUTCLR, port.LATCH | port.BLANK)


@pytest.mark.parametrize("depth", [1, 4])
def test_the_picture_is_read_from_the_panels_pins(depth):
    probe, levels = Probe(), np.random.default_rng(0).integers(1 << depth, size=(32, 64, 3))
    panel = probe.chip.port
    scan(probe, levels, depth)
    assert not panel.pixels().any()  # the pins are still inputs
    probe.write(PORT_B + port.DIRSET, 0xFFFF)
    scan(probe, levels, depth)
    assert (panel.pixels() == levels * 255 // ((1 << depth) - 1)).all()
    assert panel.pictures == 1
    probe.chip.reset(Cause.BUTTON)
    assert not panel.pixels().any()
