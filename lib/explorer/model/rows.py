"""Rows of numbers of any size, as bytes. Favourites are stored so, and the playlist is held so.

A row is two bytes for the length of the rest, and then its numbers. A number is one byte for its
length, and then its own. High bytes come first.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_LONGEST = 40  # bytes of a number


def pack(numbers: Iterable[int]) -> bytes:
    row = b""
    for number in numbers:
        stored = number.to_bytes(_LONGEST, "big").lstrip(b"\0")
        row += bytes((len(stored),)) + stored
    return len(row).to_bytes(2, "big") + row


def unpack(row: bytes) -> list[int]:
    numbers, at = [], 2
    while at < len(row):
        end = at + 1 + row[at]
        numbers.append(int.from_bytes(row[at + 1 : end], "big"))
        at = end
    return numbers


def split(rows: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(rows):
        end = at + 2 + int.from_bytes(rows[at : at + 2], "big")
        yield rows[at:end]
        at = end
