"""The owner's favourites, each a rule and a density, kept in the board's non-volatile memory.

The record is a mark, the format's version, a count, three bytes for each favourite (rule * 16 +
density, high byte first) and a CRC-32 of all that. Both boards erase the whole memory in order to
write any of it, so a second copy would save nothing. Instead the record is short: it fits the
first flash page, and is back as soon after the erase as anything can be.
"""

from __future__ import annotations

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    Favourite = tuple[int, int]

MOST = 100

_MARK = b"Lifedial"
_VERSION = 1
_START = len(_MARK) + 2
_ERASED = 0xFF


class Favourites:
    def __init__(self, nvm: bytearray) -> None:
        self._nvm = nvm

    def read(self) -> list[Favourite]:
        stored = bytes(self._nvm[: _START + 3 * MOST + 4])
        places = range(_START, _START + 3 * min(stored[_START - 1], MOST), 3)
        favourites = [divmod(int.from_bytes(stored[at : at + 3], "big"), 16) for at in places]
        return favourites if stored.startswith(_record(favourites)) else []

    def write(self, favourites: list[Favourite]) -> None:
        """A ValueError gives the cause in brief, a colon, and the rest."""
        if len(favourites) > MOST:
            raise ValueError(f"list full: drop one of its {MOST} first")
        if self._nvm[: len(_MARK)] == _MARK and _VERSION < self._nvm[len(_MARK)] < _ERASED:
            raise ValueError("newer list: a later version of Lifedial wrote it")
        record = _record(favourites)
        self._nvm[: len(record)] = record

    def toggle(self, rule: int, density: int, may_drop: bool = True) -> bool:
        """Keep a favourite, or drop it if it is kept already. True if it is kept now."""
        favourites, favourite = self.read(), (rule, density)
        if favourite not in favourites:
            favourites.append(favourite)
        elif may_drop:
            favourites.remove(favourite)
        else:
            return True
        self.write(favourites)
        return favourite in favourites


def _record(favourites: list[Favourite]) -> bytes:
    record = _MARK + bytes((_VERSION, len(favourites)))
    for rule, density in favourites:
        record += (16 * rule + density).to_bytes(3, "big")
    return record + crc32(record).to_bytes(4, "big")
