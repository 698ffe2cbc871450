"""Checks an object that a census or a search gave, by the plain geometry alone."""

import numpy as np

import geometry
from explorer.model import family

R_PENTOMINO_ASH = {
    "block": 8,
    "glider": 6,
    "blinker": 4,
    "beehive": 4,
    "boat": 1,
    "ship": 1,
    "loaf": 1,
}


def drawn(picture):
    """Rows are apart by spaces. O is alive, and a digit is a fading state."""
    marks = [row.replace("O", "1").replace(".", "0") for row in picture.split()]
    return np.array([list(map(int, row)) for row in marks], np.uint8)


def array_of(state):
    """Near the corner, by a move that keeps the cells' shapes on every grid."""
    places = np.array(list(state))
    places -= places.min(axis=0) // 4 * 4
    array = np.zeros(places.max(axis=0)[::-1] + 1, np.uint8)
    array[tuple(places.T[::-1])] = list(state.values())
    return array


def moved(state, move):
    return {tuple(np.add(place, move).tolist()): value for place, value in state.items()}


def check(found):
    """It moves as far as it says in its period, does not recur sooner, and is never smaller."""
    start = state = geometry.state_of(found.states)
    kind = family.kind(found.rule)
    for age in range(1, found.period + 1):
        state = geometry.step(state, found.rule)
        assert len(state) >= len(start) == found.cells
        move = tuple(np.subtract(min(state), min(start)).tolist())
        keeps_shapes = geometry.neighbours(kind, move) == [
            tuple(np.add(place, move)) for place in geometry.neighbours(kind, (0,) * len(move))
        ]
        assert (keeps_shapes and state == moved(start, move)) == (age == found.period)
    assert move == found.displacement
    assert (found.kind == "spaceship") == any(move)
