"""Pattern files on the desktop: the firmware's reader behind a path, and an RLE writer."""

import codecs
import io
from itertools import groupby
from pathlib import Path

import click
import numpy as np

import palette
import rules
from explorer.files import patterns
from explorer.world.grid import HEIGHT, WIDTH
from lifedial.grids import pack, unpack

_MOST_BYTES = 2 << 20  # past the reader's own limit, which it names
_RLE_LINE = 70


def load(path: Path) -> patterns.Pattern:
    """A pattern placed on the torus."""
    try:
        with open(path, "rb") as file:
            return read(file.read(_MOST_BYTES))
    except OSError as error:
        raise click.ClickException(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise click.ClickException(f"{path}: {error}") from error


def read(content: bytes) -> patterns.Pattern:
    """What the board reads, and a panel as `lifedial run` prints it. A ValueError names a fault."""
    rows = content.removeprefix(codecs.BOM_UTF8).split(maxsplit=HEIGHT)
    symbols = palette.SYMBOLS.encode()
    # Only the panel's exact size says that x is a ghost: in other pictures it is a live cell.
    if len(rows) != HEIGHT or any(len(row) != WIDTH or row.strip(symbols) for row in rows):
        return patterns.read(io.BytesIO(content))
    world = pack(np.array([symbols.index(cell) & 1 for cell in b"".join(rows)], np.uint8))
    if not any(world):
        raise ValueError("the file has no live cells")
    return patterns.Pattern(world, None, b"")


def to_rle(world: bytes, rule: int) -> str:
    """RLE that both Golly and our reader open as the same torus, with every cell in its place."""
    tags = "$".join("".join("bo"[cell] for cell in row).rstrip("b") for row in unpack(world))
    lines = [
        f"#CXRLE Pos={-WIDTH // 2},{-HEIGHT // 2}",
        f"x = {WIDTH}, y = {HEIGHT}, rule = {rules.bs(rule)}:T{WIDTH},{HEIGHT}",
        "",
    ]
    for tag, run in groupby(tags.rstrip("$") + "!"):
        length = len(list(run))
        item = f"{length}{tag}" if length > 1 else tag
        if len(lines[-1] + item) > _RLE_LINE:
            lines.append("")
        lines[-1] += item
    return "\n".join(lines) + "\n"
