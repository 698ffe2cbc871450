"""The runs that the show draws from.

    bytes    hold
    16       the header
    2, 2     how many entries there are, and how many of them are famous. Those come first
    22 each  an entry: a Favourite (see model/dial.py) as two numbers of 4, its quality, its look,
             and its best seeds on each of the PANELS, in 4, 4, 2 and 2. Version 1 has only two
    the rest from version 3, any show of the S3's own, which begins with its size: see show_s3.py

Bit n is seed n, and none means any. An entry whose seeds are UNFIT does not suit that panel.

An entry's chance of playing, when its turn comes, is (quality + 1) / 256. Entries with one look are
much alike, and those whose looks share their high four bits are of one kind. Numbers have their low
byte first.
"""

from __future__ import annotations

import struct
from array import array

from explorer.tables.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Entry = tuple[int, ...]

PATH = "lib/explorer/show.bin"
HEADER = b"Lifedial show\x00\x00\x03"
COUNTS, ENTRY = "<HH", "<IIBBIIHH"
SEEDS = 30  # so that a set of them is a small int
PANELS = (64, 32), (64, 64), (32, 16), (32, 32)
UNFIT = 0xFFFF

_FIRST = len(HEADER) + 4
_BLOCK = 16  # entries


def start_in(bits: int) -> int:
    """Of a favourite's second number, without the time that unpacking it takes."""
    return bits >> 4 & 15


def is_mass(look: int) -> bool:
    """Whether it shows survivors, and is not the broad SCROLLS or MIRRORED_SCROLLS of kinds.py."""
    return look & 3 > 0 and look >> 4 not in (14, 15)


class ShowTable(Table):
    def __init__(self, path: str = PATH) -> None:
        super().__init__(path, HEADER)
        counts: tuple[int, ...] = struct.unpack_from(COUNTS, self.read(len(HEADER), 4) + bytes(4))
        self.count, self.famous = counts
        self._bytes = 22 if self.version > 1 else 18  # of an entry
        end = self.end = _FIRST + self._bytes * self.count
        self.expect_size(end + int.from_bytes(self.read(end, 2), "little"))

    def entry(self, index: int) -> Entry:
        record = self.read(_FIRST + self._bytes * index, self._bytes)
        return struct.unpack_from(ENTRY, record + bytes(4))

    def matching(self, mask: int, fixed: int, start: int) -> Iterator[int]:
        """The entries whose rules have these bits, with this start unless it is 0.

        It takes no memory for each entry, and so is many times faster than reading them.
        """
        block = array("H", bytes(self._bytes * _BLOCK))
        self._file.seek(_FIRST)
        for index in range(self.count):
            at = index % _BLOCK * self._bytes // 2
            if not at:
                self._file.readinto(block)
            if (block[at] | block[at + 1] << 16) & mask == fixed and (
                not start or start == start_in(block[at + 2])
            ):
                yield index
