"""A *theme* is seven colours: four for a cell's age, from newborn to old, and three for its trail.

Each is written as the levels, from 0 to f, of an LED's red, green and blue. An LED's light goes
with its level, so 1 is already easy to see. Themes are stored by number, so add any at the end.
"""

from __future__ import annotations

import palette

AGES = 4
AUTO = 0  # the show picks one for each run, and a dial is classic
CLASSIC = 1  # the newborn, survivor and ghost colours of the settings
OWN = 31  # the colours in LIFE_THEME

_THEMES = b"""\
auto
classic
ember fb1 f50 e10 a00 400 200 100
ocean 1ff 09f 03f 01c 005 003 001
moss af1 3e0 0b2 074 012 011 001
aurora 3f4 0c9 15e 61c 005 003 001
sunset fb0 f40 e02 907 205 103 001
ice 9df 39f 14f 01a 015 003 001
rose f2a f04 d01 801 402 201 100
gold fc1 f90 f50 c20 005 003 001
violet c3f 71f 30e 10a 104 103 001
lagoon 2f7 0e9 09b 04b 024 013 001
neon 0ff 08f 70f e0a 104 003 001
citrus ff1 f91 f34 c03 302 201 100
dusk f81 d15 50c 01a 005 003 001
blossom f3d f05 80d 20c 105 003 001
peacock fd1 1e2 0b9 02e 005 003 001
"""


def add(line: bytes) -> None:
    global _THEMES
    _THEMES += line


def names() -> list[str]:
    """By number, but for OWN."""
    return [line.partition(b" ")[0].decode() for line in _THEMES.strip().split(b"\n")]


def name(number: int) -> str:
    return "own" if number == OWN else _line(number)[0].decode()


def colors(number: int, own: list[int] | None = None) -> list[int]:
    """Empty if it is classic, as one from a later release is too."""
    if number == OWN:
        return own or []
    levels = [int(word, 16) for word in _line(number)[1:]]
    return [0x11 * (each >> 8 << 16 | (each & 0xF0) << 4 | each & 15) for each in levels]


def label_color(colors: list[int]) -> int:
    return palette.dim(colors[1] or colors[0], 55) if colors else 0x888888


def _line(number: int) -> list[bytes]:
    lines = _THEMES.strip().split(b"\n")
    return lines[number if number < len(lines) else CLASSIC].split()
