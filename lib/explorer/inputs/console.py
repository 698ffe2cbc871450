"""Collects a line typed on the serial console, without ever waiting for one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

LONGEST_LINE = 160


class Console:
    def __init__(self, typed_byte: Callable[[], int | None]) -> None:
        self._typed_byte = typed_byte
        self._line = ""
        self._fault = ""

    def poll(self) -> str:
        """A finished line, or "". Raises ValueError at the end of an overlong or garbled one."""
        for _ in range(LONGEST_LINE):
            byte = self._typed_byte()
            if byte is None:
                break
            char = " " if byte == 9 else chr(byte)
            if char in "\r\n":
                return self._finish()
            if char in "\b\x7f":
                print("\b \b" if self._line else "", end="")
                self._line = self._line[:-1]
            elif not " " <= char <= "~":
                self._fault = "the line holds something that is not plain text"
            elif len(self._line) == LONGEST_LINE:
                self._fault = f"the line is longer than {LONGEST_LINE} characters"
            else:
                print(char, end="")  # the board does not echo by itself
                self._line += char
        return ""

    def _finish(self) -> str:
        line, fault = self._line, self._fault
        self._line = self._fault = ""
        if line:
            print()
        if fault:
            raise ValueError(fault)
        return line.strip()
