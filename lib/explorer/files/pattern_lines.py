"""A pattern file's lines, a long one in pieces, so that any file fits in memory.

They stay bytes: the formats are ASCII, whatever encoding the comments are in.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_PIECE = 100

# How the files that get saved by mistake begin, and what they are.
_MISTAKES = (
    b"\x1f\x8b=a gzip file|PK\3=a zip file|[M2]=a macrocell file|#MCell=an MCell file|<=a web page|"
    b"{\\rtf=rich text|%PDF=a PDF|\x89PNG=a picture|GIF8=a picture|\xff\xd8=a picture|"
    b"\xff\xfe=UTF-16 text|\xfe\xff=UTF-16 text"
)
# A byte-order mark, a web page's zero-width and no-break spaces, DOS's end mark, and line ends.
_RESPELLINGS = b"\xef\xbb\xbf=|\xe2\x80\x8b=|\xc2\xa0= |\x1a=|\r\r\n=\n|\r\n=\n"


class Lines:
    def __init__(self, stream: BinaryIO) -> None:
        self.number = 0
        self._stream = stream
        self._waiting = b""
        self._size = 0
        self._goes_on = False
        self._fill()
        for mistake in _MISTAKES.split(b"|"):
            mark, kind = mistake.split(b"=")
            if self._waiting.lstrip().startswith(mark):
                raise ValueError(f"this is {shown(kind)}: save it as plain RLE, in UTF-8")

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
            for respelling in _RESPELLINGS.split(b"|"):
                old, new = respelling.split(b"=")
                self._waiting = self._waiting.replace(old, new)


def number(value: bytes | int) -> int:
    try:
        value = int(value)
    except ValueError:
        raise ValueError("a whole number is missing") from None
    if abs(value) > 999_999_999:
        raise ValueError("a count or coordinate is past 999,999,999")
    return value


def shown(text: bytes) -> str:
    """With nothing left in it that could steer a terminal."""
    return repr(text)[2:-1]


def stray(character: str) -> ValueError:
    return ValueError(f"'{shown(bytes([ord(character)]))}' is not a cell")


def pair(text: bytes) -> list[int]:
    words = text.replace(b",", b" ").split()
    if len(words) != 2:
        raise ValueError("a position needs two numbers")
    return list(map(number, words))
