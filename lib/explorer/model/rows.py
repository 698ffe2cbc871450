"""Rows of numbers of any size, as bytes. Favourites are stored so, and the playlist is held so.

A number is one byte for its length, plus 128 if its row goes on, and then its own bytes, the high
one first. No row is empty.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_LONGEST = 40  # bytes of a number
_GOES_ON = 128


def pack(numbers: Sequence[int]) -> bytes:
    row = b""
    for at, number in enumerate(numbers, 1):
        stored = number.to_bytes(_LONGEST, "big").lstrip(b"\0")
        row += bytes((len(stored) + _GOES_ON * (at < len(numbers)),)) + stored
    return row


def unpack(row: bytes) -> list[int]:
    numbers, at = [], 0
    while at < len(row):
        end = at + 1 + row[at] % _GOES_ON
        numbers.append(int.from_bytes(row[at + 1 : end], "big"))
        at = end
    return numbers


def split(rows: bytes) -> Iterator[bytes]:
    first = at = 0
    while at < len(rows):
        is_last = rows[at] < _GOES_ON
        at += 1 + rows[at] % _GOES_ON
        if is_last:
            yield rows[first:at]
            first = at


def small(number: int) -> int:
    """CircuitPython 9 leaves the result of long arithmetic a long int, however small it is."""
    return int(str(number))
