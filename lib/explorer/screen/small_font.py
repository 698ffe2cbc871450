"""Capitals of 3 by 5 LEDs, for panels on which the board's own font does not fit."""

from __future__ import annotations

import displayio

WIDTH, HEIGHT = 4, 5  # with the gap between letters

# Each character, and then its rows from the top. A row is an octal digit: 4 is left and 1 is right.
_LETTERS = (
    "?61202 00000075557126227271747371317455711574717674757771122875757975717"
    "A25755B65656C34443D65556E74647F74644G34553H55755I72227J11152K55655L44447M57755"
    "N65555O25552P65644Q25573R65655S34216T72222U55557V55552W55775X55255Y55222Z71247"
    ":02020/11244.00002-00700_00007&25253%51245,00024'22000"
)


def tile_of(char: str) -> int:
    for at in range(0, len(_LETTERS), 6):
        if _LETTERS[at] == char:
            return at // 6
    return 0


def draw(bitmap: displayio.Bitmap, char: str, left: int, top: int, value: int) -> None:
    rows = 6 * tile_of(char) + 1
    for y in range(HEIGHT):
        for x in range(3):
            if int(_LETTERS[rows + y]) & 4 >> x:
                bitmap[left + x, top + y] = value


def sheet() -> displayio.Bitmap:
    """All the letters, side by side."""
    count = len(_LETTERS) // 6
    bitmap = displayio.Bitmap(WIDTH * count, HEIGHT, 2)
    for tile in range(count):
        draw(bitmap, _LETTERS[6 * tile], WIDTH * tile, 0, 1)
    return bitmap
