"""A shape's signature: its cells, and the dead ones around it, tallied by their neighbours."""

import numpy as np

from lifedial.grids import Grid, cases


def signature(shape: Grid) -> str:
    """The signature on an unbounded plane, such as `1 2 0 <> 6 4 2` for a blinker."""
    around = cases(np.pad(shape, 1))
    live = np.trim_zeros([np.count_nonzero(around == 10 + n) for n in range(8, -1, -1)], "f")
    dead = np.trim_zeros([np.count_nonzero(around == n) for n in range(1, 9)], "b")
    return " ".join(map(str, [*live, "<>", *dead]))
