"""A drawing as the page keeps it, and what a stroke does to it.

It is kept as RLE, whose header gives its grid and the size of its world.
"""

import numpy as np

from explorer.files.patterns import Pattern
from explorer.model.grid import Grid
from explorer.model.tiling import Tiling
from lifedial import pattern_files, worlds

BLANK = ""


def blank(rule: int, panel: Grid) -> bytes:
    return bytes(Tiling(rule, panel).world_bytes)


def as_text(world: bytes, rule: int, panel: Grid) -> str:
    return pattern_files.to_rle(world, rule, panel) if any(world) else BLANK


def from_text(text: str, panel: Grid) -> Pattern:
    try:
        return pattern_files.read(text.encode(), panel)
    except ValueError as error:
        raise ValueError(f"The drawing that this browser kept cannot be shown: {error}") from error


def under(rule: int, world: bytes, panel: Grid) -> bytes:
    """Without the fading states that this rule lacks, as the board plays it."""
    return worlds.world_of(worlds.within(worlds.states_of(world, Tiling(rule, panel)), rule))


def with_stroke(
    world: bytes, stroke: list[tuple[int, int]], tiling: Tiling, depth: int = 0
) -> bytes:
    """A stroke is of LEDs. One that starts on a live cell rubs cells out, and any other draws."""
    states = worlds.states_of(world, tiling)
    cells = states.reshape(tiling.depth, -1)[depth]
    columns, rows = zip(*stroke)
    touched = worlds.cell_at_led(tiling)[rows, columns]
    cells[touched] = np.uint8(cells[touched[0]] != 1)
    return worlds.world_of(states)
