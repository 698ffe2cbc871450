"""What presses and holds of the two buttons ask for."""

from __future__ import annotations

from explorer.commands import NEXT, PAUSE, PLAY_FAVOURITES, STEP, TEST, TOGGLE_FAVOURITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from keypad import Keys

    from explorer.commands import Command
    from explorer.show.run import Run
    from explorer.show.status import Status

_UP, _DOWN = 1, 2
HOLD_MS = 1000


class Buttons:
    def __init__(self, keys: Keys, status: Status) -> None:
        self._events = keys.events
        self._status = status
        self._down = 0
        self._gesture = 0  # its buttons; cleared once done, so that letting go is not a press
        self._held_at = 0
        self._meant_run: Run | None = None
        self._wants_toggle = False

    def poll(self, now: int) -> Iterator[Command]:
        status = self._status
        while event := self._events.get():
            button = 1 << event.key_number
            if event.pressed:
                self._down |= button
                self._gesture, self._held_at, self._meant_run = self._down, now + HOLD_MS, None
            else:
                self._down &= ~button
                is_press, self._gesture = self._gesture == button, 0
                if is_press:
                    yield self._press(button)
        if not (self._gesture or self._wants_toggle):
            return
        # A hold is for the run that it began on, or for the one that was then on its way.
        if not (self._meant_run or status.is_changing):
            self._meant_run = status.run
        if self._gesture and now >= self._held_at:
            held, self._gesture = self._gesture, 0
            if status.test_page or held == _UP | _DOWN:
                yield TEST, status.test_page + 1
            elif held == _DOWN:
                yield (PLAY_FAVOURITES,)
            else:
                self._wants_toggle = True
        if self._wants_toggle and self._meant_run:
            self._wants_toggle = False
            yield TOGGLE_FAVOURITE, self._meant_run.rule, self._meant_run.dial.density

    def _press(self, button: int) -> Command:
        status = self._status
        if status.test_page:
            return TEST, status.test_page + 1
        if button == _DOWN:
            return PAUSE, not status.is_paused
        return (STEP,) if status.is_paused else (NEXT,)
