"""Wires the virtual wheels wrongly, and holds the guides to what the wheel test then shows."""

from itertools import combinations, product

import pytest

from builder import in_wheel_test, shown_for, table
from lifedial.virtual.clock import Clock
from lifedial.virtual.wheels import Wheels
from thumbwheels import COMMON_PINS

WHEELS, LINES = range(9), (1, 2, 4, 8)
CONTACTS = list(product(WHEELS, LINES))
CENTRE = 4


def open_line(wheels, line):
    for wheel in WHEELS:
        wheels.open_contact(wheel, line)


def reverse_all(wheels):
    for contact in CONTACTS:
        wheels.reverse_diode(*contact)


# For each cause: how to make it, where the guide's example has it, and everywhere that it can be.
FAULTS = {
    "complement-coded wheels": (Wheels.complement.fset, (True,), [(True,)]),
    "open common": (Wheels.open_common, (CENTRE,), list(product(WHEELS))),
    "open joint": (Wheels.open_contact, (CENTRE, 2), CONTACTS),
    "reversed diode": (Wheels.reverse_diode, (CENTRE, 2), CONTACTS),
    "missing diode": (Wheels.omit_diode, (CENTRE, 2), CONTACTS),
    "swapped lines at a wheel": (
        Wheels.swap_lines,
        (2, 4, CENTRE),
        [(*pair, wheel) for pair in combinations(LINES, 2) for wheel in WHEELS],
    ),
    "swapped lines at the expander": (Wheels.swap_lines, (2, 4), list(combinations(LINES, 2))),
    "swapped commons": (Wheels.swap_commons, (CENTRE, 5), list(combinations(WHEELS, 2))),
    "open line": (open_line, (2,), list(product(LINES))),
    "all diodes reversed": (reverse_all, (), [()]),
}


@pytest.fixture(scope="module")
def examples():
    return {
        cause: dict(example.split(" shows ") for example in both)
        for _, *both, cause, _ in table("troubleshooting.md", "you see | example")
    }


@pytest.fixture(scope="module")
def ten_dials():
    dials = [dial for row, _ in table("build.md", "dial") for dial in row.split(", ")]
    assert len(dials) == 10
    return dials


@pytest.mark.parametrize("model", ["s3", "m4"])
def test_sound_wiring_shows_each_test_dial_as_it_is(model, ten_dials):
    with in_wheel_test(model) as board:
        assert [shown_for(board, dial) for dial in ten_dials] == ten_dials


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_matches_its_own_row_and_no_other(cause, examples, ten_dials):
    make, place, _ = FAULTS[cause]
    with in_wheel_test() as board:
        make(board.wheels, *place)
        shown = {dial: shown_for(board, dial) for dial in ten_dials}
    assert examples.keys() == FAULTS.keys()
    assert [row for row in examples if examples[row].items() <= shown.items()] == [cause]


def scan(wheels, dial):
    """The digits at the expander's pins, which is quicker than by way of the panel."""
    wheels.set_dial(dial.replace(" ", ""))
    return tuple(wheels.pulled_low(1 << pin) & 0b1111 for pin in COMMON_PINS)


def test_the_ten_dials_find_any_fault_anywhere_and_never_confuse_two_causes(ten_dials):
    sound = Wheels(Clock(0), "0" * 9)
    causes = {tuple(scan(sound, dial) for dial in ten_dials): "none"}
    for cause, (make, _, places) in FAULTS.items():
        for place in places:
            wheels = Wheels(Clock(0), "0" * 9)
            make(wheels, *place)
            symptoms = tuple(scan(wheels, dial) for dial in ten_dials)
            assert causes.setdefault(symptoms, cause) == cause, place


@pytest.mark.parametrize("contact", CONTACTS)
def test_the_guides_search_ends_at_the_missing_diode(contact, ten_dials):
    wheels = Wheels(Clock(0), "0" * 9)
    wheels.omit_diode(*contact)
    dial, gainer = next(
        (list(dial.replace(" ", "")), wheel)
        for dial in ten_dials[-4:]
        for wheel, shown in enumerate(scan(wheels, dial))
        if shown != int(dial.replace(" ", "")[wheel])
    )
    line = int(dial[gainer])
    for suspect in (wheel for wheel in WHEELS if dial[wheel] in "79"):
        dial[suspect] = "0"
        if scan(wheels, "".join(dial))[gainer] == line:
            break
    assert (suspect, line) == contact
