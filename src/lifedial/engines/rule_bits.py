"""Rules as the kernels need them, and in arrays. Only this file knows where a rule's bits are.

A *case* is a cell's live neighbours, plus ALIVE if it is alive itself. Bit n of a Life-like rule is
its outcome in case n, so a set of cases has the same form as a rule.
"""

from collections.abc import Callable
from typing import cast

import numpy as np
from numpy.typing import NDArray

import rules
from explorer.model import family

Rules = NDArray[np.intp]
Flags = NDArray[np.bool_]

ALIVE, CASES = 9, 18
EVERY_CASE = rules.COUNT - 1
BIRTH_ON_0, BIRTH_ON_1, BIRTH_ON_2, BIRTH_ON_3 = (1 << count for count in range(4))
# Birth on 0 leaves no empty background, and with birth on 1 every corner grows.
NEVER_IN_SHIPS = BIRTH_ON_0 | BIRTH_ON_1
SHIP_CASES = range(2, CASES)

are_life_like = cast(Callable[[Rules], Flags], rules.is_life_like)
on_wheels = cast(Callable[[Rules], Rules], rules.on_wheels)
kinds_of = cast(Callable[[Rules], Rules], family.kind)
states_in = cast(Callable[[Rules], Rules], family.states)

# A term corrects what the terms made of only some of its factors already give.
_CASES_OF_TERMS = np.array(
    [
        family.make(family.SQUARE, 2, counts, counts * alive)
        for alive in (0, 1)
        for counts in ([n for n in range(ALIVE) if n & term == n] for term in range(ALIVE))
    ]
)


def polynomial(rule: int | Rules) -> NDArray[np.uint64]:
    """A rule as an XOR of ANDs of a cell and its count's bits: a mask of 0s or 1s for each term.

    Term n is the AND of the bits that are set in the number n. Term 9 + n has the cell as well.
    Several rules give a row each. Only the counts that the wheels show play a part.
    """
    is_used = np.bitwise_count(np.asarray(rule)[..., None] & _CASES_OF_TERMS) & 1
    return np.asarray(is_used * ~np.uint64(0))


def matching(rule_digits: str) -> Rules:
    """The rules that six wheels can play, in order: an 8 or a 9 stands for any digit."""
    found = np.zeros(1, np.intp)
    for digit in map(int, rule_digits):
        found = np.add.outer(8 * found, digit if digit < 8 else np.arange(8)).ravel()
    return found


def in_family(own: int, wheels: Rules) -> Rules:
    """What these settings of the wheels play in a family, without the counts that it lacks."""
    return own | wheels & family.possible(own | EVERY_CASE)
