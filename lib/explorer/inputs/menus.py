"""Choosing the grid and the brightness with the two buttons."""

from __future__ import annotations

from explorer.commands import BRIGHTNESS, GRID, MENU, SKIP_CAPTION
from explorer.model import family
from explorer.model.grid import STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.commands import Command
    from explorer.show.status import RemotePage, Status

UP, DOWN, BOTH = range(1, 4)
_OPEN_MS = 5000
_BRIGHTNESSES = (0, 8, 15, 25, 35, 50, 75, 100)  # each gives the survivors another level


class Menus:
    """On the first page, UP shows the next grid, and DOWN chooses it, as after an UP does waiting.

    Both buttons turn to the second, where UP brightens and DOWN dims. The third is the
    remote's own, if that is on: see remote/pairing_page.py.
    """

    def __init__(self, status: Status, now: int) -> None:
        self.is_open = True
        self._status, self._opened_on = status, (status.dial, status.wheel_digits)
        self._choices = family.choices()
        if status.family not in self._choices:
            self._choices.insert(0, status.family)
        self._at = self._choices.index(status.family)
        self._has_moved = self._is_dimmer = False
        self._closes_at = now + _OPEN_MS
        self._remote: RemotePage | None = None

    def page(self) -> Command:
        if self._remote:
            return self._remote.page()
        grid = self._status.grid
        lines = [family.brief(self._choices[self._at]), "UP: NEXT", "DOWN: OK"]
        if self._is_dimmer:
            lines = [f"LIGHT {self._status.brightness}%", "UP: MORE", "DOWN: LESS"]
        has_room = grid.width >= STANDARD.width and grid.height >= STANDARD.height
        return MENU, lines if has_room else lines[:1], _OPEN_MS

    def poll(self, now: int) -> Command | None:
        """The wheels, a typed rule or the night may have taken the panel."""
        status = self._status
        if status.is_dark or self._opened_on != (status.dial, status.wheel_digits):
            self.is_open = False
        elif self._remote:
            self.is_open = self._remote.poll(now)
        elif now >= self._closes_at:
            self.is_open = False
            if self._has_moved and not self._is_dimmer:
                return GRID, self._choices[self._at]
        return None

    def press(self, button: int, now: int) -> Command | None:
        """Show the `page` afterwards, if it is still open."""
        self._closes_at = now + _OPEN_MS
        if self._remote:
            command = self._remote.press(button, now)
            self.is_open = not command
            return command
        if button == BOTH and self._is_dimmer and self._status.remote:
            self._remote = self._status.remote
            self._remote.open(now)
            return None
        if button == BOTH:
            self.is_open, self._is_dimmer = not self._is_dimmer, True
            return None if self.is_open else (SKIP_CAPTION,)
        if self._is_dimmer:
            percent = self._status.brightness
            if button == UP:
                return BRIGHTNESS, min([each for each in _BRIGHTNESSES if each > percent] + [100])
            percent = max(each for each in _BRIGHTNESSES if each < percent)
            self.is_open = bool(percent)
            return BRIGHTNESS, percent
        if button == DOWN:
            self.is_open = False
            return GRID, self._choices[self._at]
        self._at, self._has_moved = (self._at + 1) % len(self._choices), True
        return None
