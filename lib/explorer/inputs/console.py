"""What a line typed on the serial console asks for. It never waits for one."""

from __future__ import annotations

from explorer.commands import LIST_FAVOURITES, PLAY, SAY
from explorer.device.heap import print_memory
from explorer.device.optional import left_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from explorer.commands import Command

LONGEST_LINE = 160


class Console:
    def __init__(self, typed_byte: Callable[[], int | None]) -> None:
        self._typed_byte = typed_byte
        self._line = ""
        self._fault = ""
        print("Lifedial: type nine digits, a rule, or 'favourites'.")

    def poll(self, now: int) -> Iterator[Command]:
        try:
            line = self._read_line()
            if line.lower() in ("favourites", "favorites"):
                yield (LIST_FAVOURITES,)
            elif line.lower() == "memory":
                print_memory()
            elif line:
                yield _dial(line)
        except ValueError as error:
            print(f"Not dialled: {error}.")

    def _read_line(self) -> str:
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


def _dial(line: str) -> Command:
    try:
        from explorer.notation.dial_text import parse_replay
    except Exception as error:
        return (SAY,) + left_out("console", error)
    return (PLAY,) + parse_replay(line)
