"""One slice of a paused world, cell by cell: its states, its counts, and what they lead to."""

from functools import lru_cache
from typing import Any

from explorer.model import family
from lifedial import worlds
from lifedial.engines.torus import torus_of
from lifedial.virtual.frame import Frame


@lru_cache(maxsize=16)
def of(frame: Frame, depth: int) -> dict[str, Any]:
    """Its lists have the cells in the order of `shapes.layout`."""
    tiling = frame.tiling
    depth = min(depth, tiling.depth - 1)
    states = frame.states.reshape(tiling.depth, -1)
    counts = torus_of(tiling).counts(frame.states).reshape(tiling.depth, -1)[depth]
    beside = states[depth - 1] + states[(depth + 1) % tiling.depth]
    return {
        "states": states[depth].tolist(),
        "counts": counts.tolist(),
        "beside": beside.tolist() if tiling.depth > 1 else None,
        "cases": _cases(frame.rule),
    }


@lru_cache(maxsize=16)
def _cases(rule: int) -> list[list[dict[str, Any]]]:
    """By a cell's state and its count: what becomes of it, and which half of the rule says so."""
    return [
        [
            {
                "half": {0: "births", 1: "survivals"}.get(state),
                "will_live": after == 1,
                "words": _sentence(state, count, after, family.states(rule)),
            }
            for count, after in enumerate(row)
        ]
        for state, row in enumerate(worlds.next_states(rule).tolist())
    ]


def _sentence(state: int, count: int, after: int, states: int) -> str:
    if state > 1:
        left = states - state
        return f"Fading, whatever its neighbours: empty in {left} step{'s' * (left > 1)}"
    outcomes = ("dies", "survives", "starts to fade") if state else ("stays empty", "is born")
    neighbours = f"{count} neighbour{'s' * (count != 1)}"
    return f"{'Alive' if state else 'Empty'} with {neighbours}: {outcomes[after]}"
