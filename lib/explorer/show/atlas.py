"""The drive's table of the rules that are lively at each density, read a row at a time.

After the header comes a plane for each density from 1 to 9, with a bit for each rule, low bit
first. So a plane has a row of 64 bytes for each survival set, with a bit for each birth set.
"""

from __future__ import annotations

PATH = "lib/explorer/atlas.bin"
HEADER = b"Lifedial atlas\x00\x01"  # the last byte is the format's version

_ROW_BYTES = 64
_SIZE = len(HEADER) + 9 * 512 * _ROW_BYTES


class Atlas:
    def __init__(self) -> None:
        """Raises ValueError, with what is wrong with the table."""
        try:
            self._file = open(PATH, "rb")  # noqa: SIM115 (every draw reads it)
        except OSError:
            raise ValueError("is missing") from None
        header, size = self._file.read(len(HEADER)), self._file.seek(0, 2)
        if not HEADER.startswith(header):
            raise ValueError("is not a table that this version can read")
        if size != _SIZE:
            raise ValueError("is cut off" if size < _SIZE else "is too long")

    def lively_births(self, density: int, survival: int) -> int:
        """A number whose bit b is set if birth set b is lively with this survival set."""
        self._file.seek(len(HEADER) + ((density - 1) * 512 + survival) * _ROW_BYTES)
        return int.from_bytes(self._file.read(_ROW_BYTES), "little")
