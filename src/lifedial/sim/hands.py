"""Hands on a virtual board's wheels, buttons and console."""

from explorer.inputs.buttons import HOLD_MS, OFF_MS
from explorer.model.dial import Dial
from lifedial.virtual import VirtualBoard

BUTTONS = ("UP", "DOWN")
NOTICED_SECONDS = 0.07  # two readings of the controls


class Hands:
    def __init__(self, board: VirtualBoard) -> None:
        self.turned_to: Dial | None = None  # until the show has followed
        self._board = board
        self._held: set[str] = set()
        self._moved_at = self._pressed_at = board.time - NOTICED_SECONDS

    @property
    def are_noticed(self) -> bool:
        return self._board.time >= self._moved_at + NOTICED_SECONDS

    @property
    def are_done(self) -> bool:
        """Whether the show has acted on all that they did."""
        return self.are_noticed and not self.turned_to

    def rest_of_hold(self, is_long: bool) -> float:
        """The board's seconds until it takes the buttons that are down for a hold, or for off."""
        due = self._pressed_at + (HOLD_MS + OFF_MS * is_long) / 1000 + NOTICED_SECONDS
        return max(0, due - self._board.time) if self._held else 0

    def turn_wheels(self, dial: Dial) -> None:
        self.turned_to, self._moved_at = dial, self._board.time
        self._board.wheels.set_dial(dial.digits)

    def move_button(self, name: str, down: bool) -> None:
        if down != (name in self._held):
            self._held ^= {name}
            self._moved_at = self._pressed_at = self._board.time
            (self._board.press if down else self._board.release)(name)

    def press_both(self) -> None:
        for down in (True, False):
            for name in BUTTONS:
                self.move_button(name, down)

    def type_line(self, line: str) -> None:
        self._moved_at = self._board.time
        # Ctrl-C would end the firmware. It refuses any other control character by itself.
        self._board.console.type(line.replace("\x03", "\0") + "\r")
