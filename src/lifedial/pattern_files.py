"""Pattern files on the desktop: the firmware's reader behind a path, and an RLE writer."""

import io
from itertools import groupby
from pathlib import Path

import click

import rules
from explorer.files import patterns
from explorer.world.grid import STANDARD, Grid
from lifedial.grids import unpack

_MOST_BYTES = 2 << 20  # past the reader's own limit, which it names
_RLE_LINE = 70

_IN_GOLLY = "open it in Golly, and save it as RLE"
_AS_TEXT = "copy the pattern into a plain text file"
# How the files that get saved by mistake begin, what they are, and the cure.
_MISTAKES = {
    (b"\x1f\x8b",): f"a gzip file: {_IN_GOLLY}",
    (b"PK\3",): "a zip file or a document: unpack it, or save it as plain text",
    (b"[M2]",): f"a macrocell file: {_IN_GOLLY}",
    (b"#MCell",): f"an MCell file: {_IN_GOLLY}",
    (b"<",): f"a web page: {_AS_TEXT}",
    (b"{\\rtf",): f"rich text: {_AS_TEXT}",
    (b"%PDF",): f"a PDF: {_AS_TEXT}",
    (b"\x89PNG", b"GIF8", b"\xff\xd8"): "a picture: look for the pattern's RLE",
}


def load(path: Path, grid: Grid = STANDARD) -> patterns.Pattern:
    """A pattern placed on the grid."""
    try:
        with open(path, "rb") as file:
            return read(file.read(_MOST_BYTES), grid)
    except OSError as error:
        raise click.ClickException(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise click.ClickException(f"{path}: {error}") from error


def read(content: bytes, grid: Grid = STANDARD) -> patterns.Pattern:
    """Just what the board reads. A ValueError names a fault, at more length than the board does."""
    try:
        return patterns.read(io.BytesIO(content), grid)
    except ValueError as error:
        for beginnings, mistake in _MISTAKES.items():
            if content.lstrip().startswith(beginnings):
                raise ValueError(f"this is {mistake}") from error
        raise


def to_rle(world: bytes, rule: int, grid: Grid = STANDARD) -> str:
    """RLE that both Golly and our reader open as the same torus, with every cell in its place."""
    width, height, rows = grid.width, grid.height, unpack(world, grid)
    tags = "$".join("".join("bo"[cell] for cell in row).rstrip("b") for row in rows)
    lines = [
        f"#CXRLE Pos={-width // 2},{-height // 2}",
        f"x = {width}, y = {height}, rule = {rules.bs(rule)}:T{width},{height}",
        "",
    ]
    for tag, run in groupby(tags.rstrip("$") + "!"):
        length = len(list(run))
        item = f"{length}{tag}" if length > 1 else tag
        if len(lines[-1] + item) > _RLE_LINE:
            lines.append("")
        lines[-1] += item
    return "\n".join(lines) + "\n"
