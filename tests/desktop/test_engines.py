"""The NumPy engines in the rule spaces and with many states, against Golly; and the adder."""

import os
import subprocess
import sys

import numpy as np
import pytest

import golly
from explorer.model import family
from explorer.notation.rule_text import parse_rule
from lifedial.engines.plane import cells_of, negative, plane_of
from lifedial.engines.torus import Torus
from lifedial.worlds import next_states

RULES = [
    "B3/S2-i34q",
    "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
    "B2-a3k/S12n/C4",
    "B2/S2345/C32",
    "R2,C0,M1,S7..12,B8..11,NM",
    "R5,C0,M1,S34..58,B34..45,NM",
    "R7,C20,M1,S60..225,B55..170,NM",
]
SQUARES = plane_of(family.SQUARE)


def soup(shape):
    return (np.random.default_rng(1).random(shape) < 0.5).astype(np.uint8)


@pytest.mark.parametrize("text", RULES)
def test_the_torus_steps_as_golly_does(text, needs):
    torus, table = Torus(family.SQUARE, (32, 64)), next_states(parse_rule(text))
    states = start = soup((32, 64))
    start[:, :12] = 0
    for _ in range(35):
        states = torus.step(states, table)
    assert states.any()
    assert np.array_equal(golly.box(states), golly.after(needs("bgolly"), text, start, 35))


@pytest.mark.parametrize("text", RULES)
def test_the_plane_steps_as_a_roomy_torus_does(text):
    torus, table = Torus(family.SQUARE, (96, 96)), next_states(parse_rule(text))
    states = np.pad(soup((20, 20)), 38)
    cells = cells_of(states)
    for _ in range(5):
        states, cells = torus.step(states, table), SQUARES.step(cells, table)
    assert len(cells) and np.array_equal(cells, cells_of(states))


@pytest.mark.parametrize("text", ["B3/S2-i34q", "R3,C0,M1,S20..49,B27..49,NM"])
def test_holes_follow_the_negative_rule(text):
    rule, torus, states = parse_rule(text), Torus(family.SQUARE, (16, 32)), soup((16, 32))
    holes = torus.step(1 - states, next_states(negative(rule)))
    assert np.array_equal(1 - holes, torus.step(states, next_states(rule)))
    assert negative(parse_rule("Bosco")) is None


def test_blocks_are_added_on_a_processor_without_avx_512():
    script = """
import numba, numpy as np
from lifedial.engines.blocks import add_blocks, block_at, put_block
@numba.njit
def add(words):
    ones, twos = add_blocks((block_at(words, 0), block_at(words, 1), block_at(words, 2)))
    put_block(words, 0, ones), put_block(words, 1, twos)
words = np.repeat(np.uint32([0b10101010, 0b11001100, 0b11110000]), 32)
add(words)
print(*(f"{word:08b}" for word in np.unique(words[:64])))
"""
    plain = os.environ | {"NUMBA_CPU_NAME": "generic"}
    printed = subprocess.check_output([sys.executable, "-Pc", script], env=plain, text=True)
    assert printed.split() == ["10010110", "11101000"]
