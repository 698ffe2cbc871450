"""A shape's signature: its cells, and the dead ones around it, tallied by their neighbours."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from lifedial.engines.torus import life_like_cases
from lifedial.worlds import States


def signature(shape: States) -> str:
    """The signature on an unbounded plane, such as `1 2 0 <> 6 4 2` for a blinker."""
    around = life_like_cases(np.pad(shape, 1))
    live, dead = around[around >= 10] - 10, around[around < 10]
    return " ".join(tally for tally, _ in indexed_signature(live.tolist(), dead.tolist()))


def indexed_signature(live: Iterable[int], dead: Iterable[int]) -> list[tuple[str, str]]:
    """From the cells' neighbour counts, on any grid: each term, and the count that it tallies."""
    left, right = Counter(live), Counter(dead)
    return [
        *((str(left[n]), str(n)) for n in range(max(left, default=-1), -1, -1)),
        ("<>", ""),
        *((str(right[n]), str(n)) for n in range(1, max(right, default=0) + 1)),
    ]
