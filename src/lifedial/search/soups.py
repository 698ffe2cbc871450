"""Random soups. Each depends only on the search's seed, its own number, and its size."""

import hashlib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from explorer.model import family
from lifedial import symmetric
from lifedial.engines.plane import STATE, Cells, cells_of

Shape = tuple[int, ...]  # of an array of states

_SIDES = (16, 12, 8, 6, 5, 4, 3)
_CUBIC_DEPTH = 4


def sides_for(rule: int) -> tuple[int, ...]:
    """A soup's side, and then those to fall back on if too few settle."""
    return _SIDES if family.kind(rule) == family.SQUARE else _SIDES[1:]


def shape_of(rule: int, side: int) -> Shape:
    return (min(side, _CUBIC_DEPTH),) * (family.kind(rule) == family.CUBIC) + (side, side)


def full_shape(shape: Shape, symmetry: str) -> Shape:
    """Of a soup that is made of the images of this one."""
    return shape if symmetry == symmetric.NONE else symmetric.sources(symmetry, shape[0]).shape


@cache
def places_in(shape: Shape) -> Cells:
    return cells_of(np.ones(shape, np.uint8)) & ~STATE


def soups(
    seed: int, numbers: range, shape: Shape, symmetry: str = symmetric.NONE
) -> NDArray[np.uint8]:
    """A row of 0s and 1s for each, with even chances."""
    cells = int(np.prod(shape))
    digests = (
        hashlib.shake_128(b"%d %d" % (seed, each)).digest(cells // 8 + 1) for each in numbers
    )
    rows = np.frombuffer(b"".join(digests), np.uint8).reshape(-1, cells // 8 + 1)
    starts = np.unpackbits(rows, axis=1, count=cells).reshape(-1, *shape)
    if len(shape) == 3:
        # Every other one is mirrored from front to back, which finds many times more gliders.
        mirrored, half = starts[1 - numbers.start % 2 :: 2], shape[0] // 2
        mirrored[:, ::-1][:, :half] = mirrored[:, :half]
    elif symmetry != symmetric.NONE:
        starts = symmetric.of(starts, symmetry)
    return np.ascontiguousarray(starts).reshape(len(numbers), np.prod(starts.shape[1:]))
