"""What all the tables share: a header of 16 bytes, whose last is the format's version."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def nth(rules: Iterator[int], index: int) -> int:
    for _ in range(index):
        next(rules)
    return next(rules)


class TableError(ValueError):
    """It says which file, and what is wrong with it."""


class Table:
    """Use it in a `with` block, which closes its file."""

    def __init__(self, path: str, header: bytes) -> None:
        """Every version up to the header's is read."""
        self.path = path
        try:
            self._file = open(path, "rb")  # noqa: SIM115 (__exit__ closes it)
        except OSError:
            raise TableError(f"{path} is missing") from None
        self.size = self._file.seek(0, 2)
        found = self.read(0, len(header))
        if len(found) < len(header) and header.startswith(found):
            raise self.fault("is cut off")
        self.version = found[-1]
        if found[:-1] != header[:-1] or not 0 < self.version <= header[-1]:
            raise self.fault("is not a table that this version can read")

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self._file.close()

    def read(self, at: int, size: int) -> bytes:
        self._file.seek(at)
        return self._file.read(size)

    def expect_size(self, size: int) -> None:
        if self.size != size:
            raise self.fault("is cut off" if self.size < size else "is too long")

    def fault(self, words: str) -> TableError:
        self._file.close()
        return TableError(f"{self.path} {words}")
