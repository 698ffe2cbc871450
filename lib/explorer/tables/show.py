"""The runs that the show draws from.

    bytes    hold
    16       the header
    2, 2     how many entries there are, and how many of them are famous. Those come first
    18 each  an entry: a Favourite (see model/dial.py) as two numbers of 4, its quality, its look,
             and its best seeds on 64 x 32 in 4 and on 64 x 64 in 4. Bit n is seed n. None means any

An entry's chance of playing, when its turn comes, is (quality + 1) / 256. Entries with one look are
much alike, and those whose looks share their high four bits are of one kind. Numbers have their low
byte first.
"""

from __future__ import annotations

import struct

from explorer.tables.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    Entry = tuple[int, int, int, int, int, int]

PATH = "lib/explorer/show.bin"
HEADER = b"Lifedial show\x00\x00\x01"
COUNTS, ENTRY = "<HH", "<IIBBII"
SEEDS = 30  # so that a set of them is a small int

_FIRST, _ENTRY_BYTES = len(HEADER) + 4, 18


class ShowTable(Table):
    def __init__(self, path: str = PATH) -> None:
        super().__init__(path, HEADER)
        self.count, self.famous = struct.unpack_from(COUNTS, self.read(len(HEADER), 4) + bytes(4))
        self.expect_size(_FIRST + _ENTRY_BYTES * self.count)

    def entry(self, index: int) -> Entry:
        return struct.unpack(ENTRY, self.read(_FIRST + _ENTRY_BYTES * index, _ENTRY_BYTES))
