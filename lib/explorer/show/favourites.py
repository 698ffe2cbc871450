"""The owner's favourites, each a rule and a density, kept in the board's non-volatile memory.

The record is a mark, the format's version, a count, three bytes for each favourite (rule * 16 +
density, high byte first) and a CRC-32 of all that. Both boards erase the whole memory in order to
write any of it, so a second copy would save nothing. Instead the record is short: it fits the
first flash page, and is back as soon after the erase as anything can be.
"""

from __future__ import annotations

from binascii import crc32

import rules
from explorer.dial import Dial

MOST = 100

_MARK = b"Lifedial"
_VERSION = 1
_START = len(_MARK) + 2
_ERASED = 0xFF


def as_dial(entry: int, pace: Dial) -> Dial:
    """A favourite's rule and density, with the run length and delay of another dial."""
    return Dial(rules.octal(entry >> 4) + str(entry & 15) + pace.digits[7:])


class Favourites:
    def __init__(self, nvm: bytearray) -> None:
        self._nvm = nvm

    def read(self) -> list[int]:
        stored = bytes(self._nvm[: _START + 3 * MOST + 4])
        places = range(_START, _START + 3 * min(stored[_START - 1], MOST), 3)
        entries = [int.from_bytes(stored[at : at + 3], "big") for at in places]
        return entries if stored.startswith(_record(entries)) else []

    def toggle(self, rule: int, density: int) -> bool:
        """Keep a favourite, or drop it if it is kept already. True if it is kept now."""
        entries, entry = self.read(), rule << 4 | density
        if entry in entries:
            entries.remove(entry)
        elif len(entries) == MOST:
            raise ValueError(f"list full: drop one of its {MOST} first")
        elif self._nvm[: len(_MARK)] == _MARK and _VERSION < self._nvm[len(_MARK)] < _ERASED:
            raise ValueError("newer list: a later version of Lifedial wrote it")
        else:
            entries.append(entry)
        record = _record(entries)
        self._nvm[: len(record)] = record
        return entry in entries


def _record(entries: list[int]) -> bytes:
    record = _MARK + bytes((_VERSION, len(entries)))
    for entry in entries:
        record += entry.to_bytes(3, "big")
    return record + crc32(record).to_bytes(4, "big")
