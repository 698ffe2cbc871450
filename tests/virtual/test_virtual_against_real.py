"""Whatever the virtual board accepts, a real interpreter must accept, with the same answer."""

import pytest

import interpreters
from lifedial.virtual import Refusal, VirtualBoard
from virtual_cases import DISPLAYIO_PRELUDE, ULAB_PRELUDE, displayio_cases, ulab_cases

RUN_CASES = """
for case in open("cases.txt"):
    try:
        exec(case, globals())
        print(repr(shown(r)))
    except Exception as error:
        print(repr(error))
"""

ULAB = (ULAB_PRELUDE, ulab_cases, 1250)
DISPLAYIO = (DISPLAYIO_PRELUDE, displayio_cases, 280)
COMPARISONS = [pytest.param(name, *ULAB, id=f"ulab-{name}") for name in interpreters.NAMES] + [
    pytest.param(name, *DISPLAYIO, id=f"displayio-{name}")
    for name in interpreters.NAMES
    if name == interpreters.CIRCUITPYTHON  # MicroPython has no displayio
]


def virtual_answers(prelude, cases):
    answers = {}
    with VirtualBoard(files={"code.py": prelude.encode()}) as board:
        board.run(1)
        for case in cases:
            try:
                exec(case, board.globals)
            except (Refusal, AttributeError, IndexError, TypeError, ValueError):
                continue
            answers[case] = repr(board.globals["shown"](board.globals["r"]))
    return answers


@pytest.mark.parametrize(("interpreter", "prelude", "cases", "at_least"), COMPARISONS)
def test_what_is_accepted_gives_the_real_answer(needs, interpreter, prelude, cases, at_least):
    cases = cases()
    if interpreter == interpreters.WEBASSEMBLY:
        needs("node")
        # Its later ulab takes -128 for an int8, where the boards' takes it for an int16.
        cases = (case for case in cases if "-128" not in case)
    virtual = virtual_answers(prelude, cases)
    files = {"cases.txt": "\n".join(virtual).encode()}
    real = interpreters.run(interpreter, prelude + RUN_CASES, files=files).splitlines()
    assert len(real) == len(virtual) >= at_least
    pairs = zip(virtual.items(), real)
    assert [(case, ours, theirs) for (case, ours), theirs in pairs if ours != theirs] == []
