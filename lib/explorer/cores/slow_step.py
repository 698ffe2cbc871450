"""A Life-like rule's step for an M4 from source, which has no room to build a circuit."""

from __future__ import annotations

from explorer.cores.formula import add, compile_rule, next_cells
from explorer.cores.words import REACH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from explorer.cores.words import Words


def slow_step(rule: int, across: int) -> Callable[..., object]:
    """It stands in for wiring.flat_step."""
    formula = compile_rule(rule)

    def next_word(above: int, row: int, below: int) -> int:
        ones, twos = add(above, row, below)
        sums = add(ones << 1, ones, ones >> 1), add(twos << 1, twos, twos >> 1)
        cells: int = next_cells(formula, row, sums[0], sums[1], -1)
        return cells >> REACH & 0xFFFF

    def step_rows(above: int, upper: int, lower: int, below: int, new: Words, at: int) -> None:
        new[at - across], new[at] = next_word(above, upper, lower), next_word(upper, lower, below)

    return step_rows
