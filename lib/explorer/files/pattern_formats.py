"""Finds the live cells in RLE, .cells, Life 1.05 and Life 1.06, which it tells by their content."""

from __future__ import annotations

from explorer.files.pattern_lines import Lines, pair, stray
from explorer.files.pattern_rle import is_header, is_runs, read_rle
from explorer.files.pattern_scanner import Scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from explorer.files.pattern_scanner import Found


def scan(stream: BinaryIO, found: Found) -> Scanner:
    """Read one file, and call `found(x, y, length)` for each run of live cells in a row.

    They may lie anywhere, as long as their extent fits the torus.
    """
    scanner = Scanner(Lines(stream), found)
    try:
        is_known = _read_cells(scanner)
    except ValueError as error:
        raise ValueError(f"line {scanner.lines.number}: {error}") from None
    if not is_known:
        raise ValueError("this is not a pattern in RLE, .cells, Life 1.05 or 1.06")
    if not (scanner.extent or scanner.origin):
        raise ValueError("the file has no live cells")
    return scanner


def _read_cells(scanner: Scanner) -> bool:
    text = scanner.line()
    if not text.strip(b".Oo*X \t"):
        _read_rows(scanner, text)
    elif scanner.is_life and not is_header(text):
        while text:
            x, y = pair(text)
            scanner.add(x, y, 1)
            text = scanner.line()
    else:
        if not is_runs(text.split()[0]):
            # A copy from a forum or a mail may have a few lines of prose above the header.
            last = scanner.lines.number + 20
            while not is_header(text):
                scanner.lines.skip()
                text = scanner.line()
                if not text or scanner.lines.number > last:
                    return False
        read_rle(scanner, text)
    return True


def _read_rows(scanner: Scanner, text: bytes) -> None:
    indent = len(text) - len(text.lstrip())
    while text:
        cells = text.lstrip()
        if len(text) - len(cells) != indent:
            raise ValueError("the rows are indented unevenly")
        x, gap = scanner.x, ""
        while cells:
            for cell in map(chr, cells):
                if cell in " \t":
                    gap = cell  # harmless, unless a cell follows
                elif gap or cell not in ".Oo*X":
                    raise stray(gap or cell)
                elif cell != ".":
                    scanner.add(x, scanner.y, 1)
                x += 1
            cells = scanner.lines.more()
        scanner.y += 1
        text = scanner.line()
