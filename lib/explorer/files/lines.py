"""A file's lines, and a long one in pieces.

They stay bytes: what matters in them is ASCII, whatever encoding the comments are in.
"""

from __future__ import annotations

from explorer.notation.characters import plain_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_PIECE = 100
# What UTF-16 adds to ASCII, and DOS's end mark.
_LEFT_OUT = (b"\0", b"\xff\xfe", b"\xfe\xff", b"\x1a")


class Lines:
    def __init__(self, stream: BinaryIO, is_exact: bool = False) -> None:
        """Unless it `is_exact`, characters that only look like plain ones are made so."""
        self.number = 0
        self._stream, self._is_exact = stream, is_exact
        self._waiting = b""
        self._size = 0
        self._goes_on = False
        self._fill()

    def begin(self) -> bytes | None:
        """The first piece of the next line, or None after the last. A blank line is empty."""
        while self._goes_on:
            if self.more().strip():
                raise ValueError("the line is too long")
        if not self._waiting:
            return None
        self.number += 1
        self._goes_on = True
        while self._goes_on:
            piece = self.more()
            if piece.strip():
                return piece
        return b""

    def more(self) -> bytes:
        """The next piece of this line, which is empty once the line is over."""
        if not self._goes_on:
            return b""
        piece, end, _ = self._waiting[:_PIECE].replace(b"\r", b"\n").partition(b"\n")
        self._waiting = self._waiting[len(piece) + len(end) :]
        self._fill()
        self._goes_on = bool(self._waiting and not end)
        return piece

    def skip(self) -> None:
        while self.more():
            pass

    def _fill(self) -> None:
        # A few bytes more than a piece, so that nothing to respell is cut in two.
        while len(self._waiting) < _PIECE + 4 and (chunk := self._stream.read(_PIECE)):
            self._size += len(chunk)
            if self._size > 1 << 20:
                raise ValueError("the file is larger than 1 MB")
            self._waiting += chunk
            if not self._is_exact:
                self._waiting = plain_bytes(self._waiting)
            for mark in _LEFT_OUT:
                self._waiting = self._waiting.replace(mark, b"")
            self._waiting = self._waiting.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")


def printable(text: str | bytes) -> str:
    """With nothing left in it that the panel cannot show, or that could steer a terminal."""
    codes = map(ord, text) if isinstance(text, str) else text
    return bytes([code if 32 <= code < 127 else ord("?") for code in codes]).decode()
