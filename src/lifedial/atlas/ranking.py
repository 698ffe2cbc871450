"""Which of the lively rules a tour deals first. The weights are model-labelled judgements."""

import numpy as np
from numpy.typing import NDArray

_DARK, _SOLID = 0.35, 0.6  # shares of the panel that are lit
_CALM, _FRANTIC = 0.2, 0.35  # and that flip in a generation
_MAZE = 0.38  # lit, and with fine form: stripes
_FINE_FORM = 0.3
_LEAST_WEIGHT = 0.15
_CROWDING = 0.3  # the loss for each near rule that is ranked higher


def weighted(scores: NDArray[np.uint8], traits: NDArray[np.float64]) -> NDArray[np.float64]:
    """Scores, marked down for a panel that is mostly lit, flickers or is a maze.

    The traits go from 0 to 1.
    """
    population, root_of_flips, form, _ = traits
    flips = root_of_flips * root_of_flips
    lit = population + flips / 2  # with the ghosts
    weights = np.where((lit > _MAZE) & (form < _FINE_FORM), 2 * _LEAST_WEIGHT, 1.0)
    for share, good, bad in ((lit, _DARK, _SOLID), (flips, _CALM, _FRANTIC)):
        weights *= np.clip((bad - share) / (bad - good), _LEAST_WEIGHT, 1)
    return weights * scores


def ranked(
    rules: NDArray[np.intp], scores: NDArray[np.float64], count: int, near_bits: int
) -> list[int]:
    """The best, in order. Each counts against its near rules, so that they do not fill the list."""
    crowds, scores = np.ones(len(rules)), scores.copy()
    chosen = []
    for _ in range(min(count, len(rules))):
        best = (scores / crowds).argmax()
        chosen.append(int(rules[best]))
        crowds += _CROWDING * (np.bitwise_count(rules ^ rules[best]) <= near_bits)
        scores[best] = -1
    return chosen
