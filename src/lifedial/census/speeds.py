"""A spaceship's speed in the usual words, where c is a step to a neighbour in each generation."""

from collections.abc import Sequence
from math import gcd

from explorer.model.family import HEXAGONAL, PENTAGONAL, TRIANGULAR


def speed_of(move: Sequence[int], period: int, kind: int) -> str | None:
    """`move` is across, down and perhaps back, in the grid's coordinates. None if it is nothing."""
    if not any(move):
        return None
    across, down, *back = move
    if kind == TRIANGULAR:  # their corners lie as hexagons' centres do
        across = (across + down) // 2
    elif kind == PENTAGONAL:  # they pair up into squares
        across //= 2
    if kind in (HEXAGONAL, TRIANGULAR):
        short, middle, long = sorted(map(abs, (across, down, across - down)))
        steps = [long, short] if short else [long]
        direction = "orthogonal" if not short else "diagonal" if short == middle else None
    else:
        steps = sorted((abs(step) for step in (across, down, *back) if step), reverse=True)
        directions = ("orthogonal", "diagonal", "corner to corner")
        direction = directions[len(steps) - 1] if steps[0] == steps[-1] else None
    if not direction:
        return f"({','.join(map(str, steps))})c/{period} oblique"
    common = gcd(steps[0], period)
    cells = "" if steps[0] == common else steps[0] // common
    generations = "" if period == common else f"/{period // common}"
    return f"{cells}c{generations} {direction}"
