"""Someone with the build guide in hand: presses the buttons, reads the LEDs and the tables.

`python tests/support/builder.py` redraws the guide's pictures.
"""

import functools

import numpy as np

from lifedial.firmware import ROOT
from lifedial.render.pictures import panel_image
from lifedial.virtual import VirtualBoard
from lifedial.virtual.font import BuiltinFont

DOCS = ROOT / "docs"
PITCH = 5  # of the LEDs in a picture
_BAND = 11  # rows from one line of text to the next


def table(page, first_heading):
    """The rows of the table whose first column has this heading, without their backticks."""
    text = (DOCS / page).read_text("utf-8").split(f"\n| {first_heading} |")[1].split("\n\n")[0]
    rows = text.replace("`", "").splitlines()[2:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def in_wheel_test(model="s3", dial="000000000", settings=""):
    board = VirtualBoard(model, dial=dial, files={"settings.toml": settings.encode()})
    board.run(0.1)
    press(board, "UP", "DOWN", seconds=1.2)
    return board


def press(board, *buttons, seconds=0.1):
    for button in buttons:
        board.press(button)
    board.run(seconds)
    for button in buttons:
        board.release(button)
    board.run(0.2)


def shown_for(board, dial):
    """The wheel test's digits, grouped as in the guide, once the wheels stand at this dial."""
    board.wheels.set_dial(dial.replace(" ", ""))
    board.run(0.25)
    return " ".join(_read(band.all(axis=-1)) for band in _bands(board))


def lamps(board):
    """For each wheel, the four marks beside its digit: | for a bar, and . for a dot."""
    coloured = (band.any(axis=-1) & ~band.all(axis=-1) for band in _bands(board))
    heights = np.concatenate([marks.sum(axis=0) for marks in coloured])
    marks = "".join("|" if height > 1 else "." for height in heights if height)
    return [marks[first : first + 4] for first in range(0, len(marks), 4)]


def words(board):
    """Each of three lines of text, with the initials of the LEDs that light it."""
    return [
        (_read(band.any(axis=-1)), "".join(np.array([*"RGB"])[band.any(axis=(0, 1))]))
        for band in _bands(board)
    ]


def pictures():
    """Each of the guide's pictures, and what the panel shows for it."""
    with in_wheel_test(dial="123456789") as board:
        for name in ("wheel-test.png", "colour-test.png", "cell-colours.png"):
            yield DOCS / name, board.panel.pixels()
            press(board, "UP")


def _bands(board):
    return np.split(board.panel.pixels() > 0, [_BAND, 2 * _BAND])


def _read(lit):
    return "".join(_letters()[shape] for shape in _shapes(lit))


def _shapes(lit):
    """The outline of each character, wherever it stands."""
    for columns in np.ma.clump_masked(np.ma.masked_less(-lit.sum(axis=0), 0)):
        points = np.argwhere(lit[:, columns])
        yield (points - points.min(axis=0)).tobytes()


@functools.cache
def _letters():
    font, letters = BuiltinFont(), {}
    for letter in "0123456789?ABCDEFGHIJKLMNOPQRSTUVWXYZ":
        glyph = font.get_glyph(ord(letter))
        columns = range(glyph.tile_index * glyph.width, (glyph.tile_index + 1) * glyph.width)
        lit = np.array([[glyph.bitmap[x, y] for x in columns] for y in range(glyph.height)])
        (shape,) = _shapes(lit)
        letters[shape] = letter
    return letters


if __name__ == "__main__":
    for path, pixels in pictures():
        panel_image(pixels, PITCH).save(path, optimize=True)
