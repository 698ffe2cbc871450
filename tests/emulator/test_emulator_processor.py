"""Counting, interrupts, faults and resets, shown by programs of a few instructions."""

import pytest
import thumb
from thumb import (
    RETURN,
    SLEEP_FOR_EVER,
    Probe,
    add,
    compare,
    constant,
    increment,
    load,
    poke,
    repeat_while_not_zero,
    store,
    subtract,
)

from lifedial.emulator import Wait
from lifedial.emulator.chip import BACKUP_RAM, RAM, RSTC, SYSTEM, TIMERS, WDT, Cause
from lifedial.emulator.meter import SECOND
from lifedial.emulator.peripherals import timer, watchdog
from lifedial.emulator.peripherals.system import HARD_FAULT
from lifedial.emulator.processor import Lockup

FIRST, SECOND_WORD = RAM.start, RAM.start + 4
TC0, TC1 = list(TIMERS)[:2]
NOWHERE = 0x3000_0000


def start_timer(interrupt, microseconds, priority=0):
    return [
        *poke(SYSTEM + 0x400 + interrupt, priority, size=1),
        *poke(SYSTEM + 0x100 + interrupt // 32 * 4, 1 << interrupt % 32),
        *poke(TIMERS[interrupt] + timer.CC0, 48 * microseconds - 1, size=2),
        *poke(TIMERS[interrupt] + timer.INTENSET, timer.OVERFLOW, size=1),
        *poke(TIMERS[interrupt] + timer.CTRLA, timer.ENABLE),
    ]


def acknowledge(interrupt):
    return poke(TIMERS[interrupt] + timer.INTFLAG, timer.OVERFLOW, size=1)


def count_down(laps):
    return [*constant(2, laps), *repeat_while_not_zero(subtract(2, 1))]


COUNTING_HANDLER = {TC0: [*acknowledge(TC0), *increment(FIRST), *RETURN]}


@pytest.mark.parametrize("stretches", [1, 997])
def test_each_instruction_is_counted_once_however_often_the_processor_stops(stretches):
    probe = Probe([*count_down(10_000), *SLEEP_FOR_EVER])
    for _ in range(stretches):
        probe.run(0.001 / stretches)
    assert probe.chip.timeline.instructions == 2 + 2 * 10_000 + 1


def test_an_instruction_takes_a_cycle_and_a_half_and_sleep_takes_the_rest():
    probe = Probe([*count_down(400_000), *SLEEP_FOR_EVER])
    probe.run(3600)
    assert probe.chip.timeline.waited[Wait.ASLEEP] / SECOND == pytest.approx(3599.99, abs=1e-6)


def test_a_timer_wakes_the_processor_and_its_handler_is_counted_apart():
    probe = Probe([*start_timer(TC0, 100), *SLEEP_FOR_EVER], COUNTING_HANDLER)
    probe.run(0.01005)
    assert probe.read(FIRST) == 100
    # The handler's eleven, and one that stands for the return from the exception.
    assert probe.chip.processor.instructions_in_interrupt == {TC0: 100 * 12}


def test_an_interrupt_spares_the_registers_the_flags_and_a_conditional_block():
    # Unicorn ends a block at the edge of a 1 KB page. This puts the edge inside the `it`.
    setup = [*start_timer(TC0, 3), *constant(2, 50_000), *constant(3, 0), *constant(0, SECOND_WORD)]
    lap = [
        *compare(2, 0),
        *thumb.IF_EQUAL_THEN_TWO, *add(3, 100), *add(3, 100),
        *add(3, 1), *subtract(2, 1),
    ]  # fmt: skip
    padding = thumb.NOP * (512 - len(setup) - 3)
    main = [*setup, *padding, *repeat_while_not_zero(lap), *store(3, 0), *SLEEP_FOR_EVER]
    probe = Probe(main, COUNTING_HANDLER)
    probe.run(0.01)
    assert probe.read(SECOND_WORD) == 50_000
    assert probe.read(FIRST) > 3000
    assert probe.chip.processor.faults == []


def test_a_masked_interrupt_ends_a_sleep_and_is_taken_only_once_unmasked():
    copy = [*constant(0, FIRST), *load(1, 0), *add(1, 7), *add(0, 4), *store(1, 0)]
    main = [*thumb.MASK_INTERRUPTS, *start_timer(TC0, 1000), *thumb.WFI, *count_down(500), *copy]
    probe = Probe([*main, *thumb.UNMASK_INTERRUPTS, *SLEEP_FOR_EVER], COUNTING_HANDLER)
    probe.run(0.0015)
    assert (probe.read(FIRST), probe.read(SECOND_WORD)) == (1, 7)


@pytest.mark.parametrize(("priority", "taken"), [(0x20, 9), (0x40, 0)])
def test_only_a_more_urgent_interrupt_breaks_into_a_handler(priority, taken):
    main = [*start_timer(TC1, 10, 0x40), *start_timer(TC0, 100, priority), *SLEEP_FOR_EVER]
    probe = Probe(main, {**COUNTING_HANDLER, TC1: [*count_down(1_000_000), *RETURN]})
    probe.run(0.00095)
    assert probe.read(FIRST) == taken


def test_spinning_on_a_flag_is_waiting_and_not_work():
    spin = repeat_while_not_zero([*load(3, 2), *compare(3, 5)])
    main = [*start_timer(TC0, 1000), *constant(2, FIRST), *spin, *increment(SECOND_WORD)]
    probe = Probe([*main, *SLEEP_FOR_EVER], COUNTING_HANDLER)
    probe.run(0.0055)
    assert probe.read(SECOND_WORD) == 1
    assert probe.chip.timeline.instructions < 200
    assert probe.chip.timeline.waited[Wait.SPINNING] / SECOND == pytest.approx(0.005, rel=0.01)


def test_following_a_chain_of_pointers_is_work_though_it_looks_like_a_spin():
    follow = repeat_while_not_zero([*load(2, 2), *compare(2, 0)])
    probe = Probe([*constant(2, FIRST), *follow, *increment(FIRST), *SLEEP_FOR_EVER])
    for link in range(10):
        probe.write(FIRST + 4 * link, FIRST + 4 * link + 4)
    probe.run(1e-6)
    assert probe.read(FIRST) == FIRST + 5
    assert not probe.chip.timeline.waited[Wait.SPINNING]


@pytest.mark.parametrize(
    "mistake",
    [
        [*constant(0, NOWHERE), *load(1, 0)],
        poke(NOWHERE, 1),
        poke(thumb.MAIN, 1),
        [*constant(14, NOWHERE | 1), *RETURN],
        [0xDE00],
    ],
    ids=["load", "store", "store in the flash", "jump", "undefined instruction"],
)
def test_a_mistake_leads_to_the_hard_fault_handler(mistake):
    main = [*mistake, *increment(SECOND_WORD), *SLEEP_FOR_EVER]
    probe = Probe(main, {HARD_FAULT: [*increment(FIRST), *SLEEP_FOR_EVER]})
    probe.run(0.001)
    assert (probe.read(FIRST), probe.read(SECOND_WORD)) == (1, 0)
    assert len(probe.chip.processor.faults) == 1


def test_a_fault_in_that_handler_is_reported():
    with pytest.raises(Lockup):
        Probe(poke(NOWHERE, 1), {HARD_FAULT: poke(NOWHERE, 1)}).run(0.001)


def test_a_reset_spares_the_ram_and_stops_the_timers_and_power_off_does_not_spare_it():
    probe = Probe([*increment(SECOND_WORD), *SLEEP_FOR_EVER], COUNTING_HANDLER)
    probe.run(0.001)
    probe.write(BACKUP_RAM.start, 1234)
    probe.write(TIMERS[TC0], timer.ENABLE)
    assert probe.read(RSTC, 1) == Cause.POWER_ON
    probe.write(SYSTEM + 0xD0C, 0x05FA_0004)
    probe.run(0.001)
    assert probe.read(RSTC, 1) == Cause.SOFTWARE
    assert [probe.read(at) for at in (SECOND_WORD, BACKUP_RAM.start, TIMERS[TC0])] == [2, 1234, 0]
    probe.chip.reset(Cause.POWER_ON)
    assert probe.read(BACKUP_RAM.start) != 1234


def test_the_watchdog_resets_the_chip_only_when_it_starves():
    probe = Probe()
    probe.write(WDT + watchdog.CONFIG, 8, size=1)  # two seconds
    probe.write(WDT + watchdog.CTRLA, watchdog.ENABLE, size=1)
    for _ in range(3):
        probe.write(WDT + watchdog.CLEAR, watchdog.FOOD, size=1)
        probe.run(1.99)
    assert probe.chip.resets == []
    probe.run(60)
    assert probe.chip.resets == [Cause.WATCHDOG]
