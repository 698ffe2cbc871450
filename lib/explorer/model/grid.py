"""The grid: how many cells there are. tiling.py has the other kinds, and their neighbours.

A *world* is the state of a grid, as bytes: a bit for each cell, row by row, with the leftmost cell
in the high bit.
"""


class Grid:
    """Square cells, one to an LED, which wrap at every edge. So it is also a panel's size."""

    def __init__(self, width: int, height: int, is_sideways: bool = False) -> None:
        self.width = width
        self.height = height
        self.is_sideways = is_sideways  # the panel is turned by a quarter, so its rows are columns
        self.world_bytes = width * height // 8


STANDARD = Grid(64, 32)
