"""Compiles a square grid's rule into a few `&`, `|` and `^`, for many cells at once.

Their inputs are bit planes: whether each cell is alive, and the binary digits of its *total*, the
live cells in the 3x3 block around it. While searching, each plane is a truth table over the 18
cases that a cell can be in, numbered as a rule's bits are. So the table to be built is the rule.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Plane = Any  # a bit for each cell, in a ulab array or an integer
    # A compiled rule. Each step joins a term to the result so far: (operator, plane, operator,
    # plane). The first operator is 0 in the first step, and the second if the term is one plane.
    Formula = list[tuple[int, int, int, int]]
    # A truth table, its cost in operations, and how it is made: a plane, an operator and a plane.
    Term = tuple[int, int, tuple[int, int, int]]

AND, OR, XOR = 1, 2, 3

_ALL = 0o777777
# In the order of the planes in `next_cells`: alive, ones, twos, fours, full.
_TABLES = (0o777000, 0o525252, 0o146314, 0o170360, _ALL)
_FULL = 4


def compile_rule(rule: int) -> Formula:
    """A chain `flip ^ (gate & (...))`, or with `|`, from the inside out.

    Each link settles some cases for good, and leaves the rest to the links within it.
    """
    gates, flips = _terms()
    formula: Formula = []
    unsettled = _ALL
    while True:
        for table, _, term in flips:
            if not (rule ^ table) & unsettled:
                return [(0,) + term] + formula
        settled, operator, gate, flip = _best_link(rule, unsettled, gates, flips)
        if flip[0]:
            formula.insert(0, (XOR,) + flip[2])
        if settled:
            formula.insert(0, (operator,) + gate[2])
        unsettled ^= settled
        rule ^= flip[0]


def add(first: Plane, second: Plane, third: Plane) -> tuple[Plane, Plane]:
    """Add three bits in every cell at once. Gives the sum's ones and its twos."""
    odd, twos = first ^ second, first & second
    twos += odd & third  # never both, so nothing carries into the next cell
    return odd ^ third, twos


def next_cells(
    formula: Formula,
    alive: Plane,
    ones: tuple[Plane, Plane],
    twos: tuple[Plane, Plane],
    full: Plane,
) -> Plane:
    """Apply a rule, given the row sums around each cell: their ones added, and their twos."""
    one, carried = ones
    two, four = twos
    extra = two & carried
    planes = (alive, one, two ^ carried, four ^ extra, full, four, extra)
    cells = alive
    for outer, first, inner, second in formula:
        term = planes[first]
        if inner:
            other = planes[second]
            term = term ^ other if inner == XOR else term & other if inner == AND else term | other
        if outer:
            term = term ^ cells if outer == XOR else term & cells if outer == AND else term | cells
        cells = term
    return cells


def _best_link(
    rule: int, unsettled: int, gates: list[Term], flips: list[Term]
) -> tuple[int, int, Term, Term]:
    """The link that settles the most cases for its cost."""
    # If no link settles any cases, then one does once every case is flipped.
    best, best_worth = (0, 0, gates[0], flips[1]), 0
    for gate in gates:
        for operator in range(AND, OR + 1):
            settled = unsettled & (gate[0] if operator == OR else ~gate[0])
            target, gain = settled & (~rule if operator == OR else rule), 60 * _count(settled)
            for flip in flips:
                worth = gain // (gate[1] + flip[1] + 2)
                if worth <= best_worth:
                    break
                if flip[0] & settled == target:
                    best, best_worth = (settled, operator, gate, flip), worth
    return best


def _count(cases: int) -> int:
    """Not by way of `bin`, since a board looks up each new string among all its names."""
    count = 0
    while cases:
        cases, count = cases & cases - 1, count + 1
    return count


def _terms() -> tuple[list[Term], list[Term]]:
    """The gates and the flips that a link may use, cheapest first."""
    gates = [(_TABLES[at], 0, (at, 0, 0)) for at in range(_FULL)]
    for first in range(_FULL):
        for second in range(first):
            one, other = _TABLES[first], _TABLES[second]
            for table, operator in ((one & other, AND), (one | other, OR), (one ^ other, XOR)):
                gates.append((table, 1, (first, operator, second)))
    # To flip nothing also saves the `^` that would apply it.
    flips = [(0, -1, (_FULL, XOR, _FULL)), (_ALL, 0, (_FULL, 0, 0))] + gates
    flips += [(_TABLES[at] ^ _ALL, 1, (at, XOR, _FULL)) for at in range(_FULL)]
    # The total's top digit is not always needed, so it comes as the two planes whose `&` it is.
    # Nothing else tells its cases apart, so the search finds shorter chains if it counts as free.
    return gates + [(0o600400, 0, (_FULL + 1, AND, _FULL + 2))], flips
