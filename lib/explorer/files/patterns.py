"""A pattern file, read in one pass and placed on the torus."""

from __future__ import annotations

from explorer.files.pattern_formats import scan
from explorer.world.grid import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


class Pattern:
    """`rule` is None, and `name` is empty, if the file gives none."""

    def __init__(self, world: bytes, rule: int | None, title: bytes) -> None:
        self.world = world
        self.rule = rule
        self._title = title

    @property
    def name(self) -> str:
        # Decoded on demand: the board goes by file names, and its decode() cannot replace.
        return self._title.decode("utf-8", "replace")


def read(stream: BinaryIO) -> Pattern:
    """Read a binary file. A ValueError names what is wrong with it."""
    # Where the cells belong is known only at the end. But they fit the torus, so until then
    # they can be wrapped onto it without overlapping.
    rows = [0] * HEIGHT

    def found(x: int, y: int, length: int) -> None:
        rows[y % HEIGHT] |= _rotated((1 << length) - 1, x + length)

    scanner = scan(stream, found)
    left, top, right, bottom = scanner.extent or (0, 0, 0, 0)
    dx, dy = scanner.origin or (-left - (right - left) // 2, -top - (bottom - top) // 2)
    world = b""
    for y in range(HEIGHT):
        row = rows[(y - HEIGHT // 2 - dy) % HEIGHT]
        world += _rotated(row, WIDTH // 2 + dx).to_bytes(WIDTH // 8, "big")
    return Pattern(world, scanner.rule, scanner.title)


def _rotated(row: int, rightwards: int) -> int:
    return (row << WIDTH | row) >> rightwards % WIDTH & (1 << WIDTH) - 1
