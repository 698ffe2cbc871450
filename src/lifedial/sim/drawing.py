"""A drawing as the page keeps it, which is RLE, and what a stroke does to it."""

from explorer.world.grid import Grid
from lifedial import pattern_files
from lifedial.grids import pack, unpack

_BLANK = ""


def as_text(world: bytes, rule: int, grid: Grid) -> str:
    return pattern_files.to_rle(world, rule, grid) if any(world) else _BLANK


def from_text(text: str, grid: Grid) -> bytes:
    if text == _BLANK:
        return bytes(grid.world_bytes)
    try:
        return pattern_files.read(text.encode(), grid).world
    except ValueError as error:
        raise ValueError(f"The drawing that this browser kept cannot be shown: {error}") from error


def with_stroke(world: bytes, stroke: list[tuple[int, int]], grid: Grid) -> bytes:
    """A stroke that starts on a dead cell brings cells to life. Any other rubs them out."""
    cells = unpack(world, grid)
    columns, rows = zip(*stroke)
    cells[rows, columns] = 1 - cells[rows[0], columns[0]]
    return pack(cells)
