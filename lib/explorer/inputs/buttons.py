"""Turns the two buttons' ups and downs into presses and holds."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from keypad import Keys

# A gesture is the buttons that took part, plus HELD if they stayed down.
UP, DOWN, HELD = 1, 2, 4
BOTH = UP | DOWN

_HOLD_MS = 1000


class Buttons:
    def __init__(self, keys: Keys) -> None:
        self._events = keys.events
        self.down = 0
        self._gesture = 0  # cleared once reported, so that letting go of a hold is not a press
        self._held_at = 0

    def poll(self, now: int) -> int:
        """The gesture that has just been completed, or 0."""
        while event := self._events.get():
            button = 1 << event.key_number
            if event.pressed:
                self.down |= button
                self._gesture = self.down
                self._held_at = now + _HOLD_MS
            else:
                self.down &= ~button
                if self._gesture == button:
                    return self._report(0)
                self._gesture = 0
        return self._report(HELD) if self._gesture and now >= self._held_at else 0

    def _report(self, held: int) -> int:
        gesture, self._gesture = self._gesture, 0
        return gesture | held
