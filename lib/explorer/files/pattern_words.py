"""The numbers in a pattern file, and its odd characters as a message shows them."""

from __future__ import annotations

ALIVE = "Oo*X1@#+"
HASH_ROW = b"#.-_ \t,"  # all that is in a row of a picture drawn in #


def number(value: bytes | int) -> int:
    try:
        value = int(value)
    except ValueError:
        raise ValueError("a whole number is missing") from None
    if abs(value) > 999_999_999:
        raise ValueError("a count or coordinate is past 999,999,999")
    return value


def pair(text: bytes) -> list[int]:
    words = text.replace(b",", b" ").split()
    if len(words) != 2:
        raise ValueError("a position needs two numbers")
    return list(map(number, words))


def shown(text: bytes) -> str:
    """With nothing left in it that could steer a terminal."""
    return repr(text)[2:-1]


def stray(character: str) -> ValueError:
    return ValueError(f"'{shown(bytes([ord(character)]))}' is not a cell")
