"""When the owner's choices are written to the flash. saved_state.py says what they are."""

from __future__ import annotations

from explorer.device import loader
from explorer.device.optional import Optional

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from explorer.device.optional import Say
    from explorer.files.settings import Settings
    from explorer.show.status import Status

_QUIET_MS = 5000
_SETTLED_MS = 60_000  # a typed dial is saved once it has played for this long
# Each write erases the favourites for a moment. After a few, the rest are this far apart.
_FREE_WRITES, _WRITE_MS = 4, 300_000


class Saver:
    def __init__(
        self, status: Status, settings: Settings, clock: Callable[[], int], say: Say
    ) -> None:
        self.is_chosen = False  # the dial or the list, and not merely the wheels'
        # Until the wheels are first read: the digits that do not override what was chosen (none, if
        # there are no wheels), and the list that was.
        self.resumes: tuple[str, str] | None = ("", settings.own_list)
        self._status, self._settings, self._clock, self._say = status, settings, clock, say
        self._due = self._writes_until = 0
        self._is_pressing = False

    def recall(self) -> None:
        with Optional("saved choices", self._say):
            loader.bring(loader.HANDLERS)
            from explorer.show.saved_state import recall

            recalled = recall(self._status, self._settings, self._say)
            self.is_chosen, self.resumes, is_outdated = recalled
            if is_outdated:  # or else an old choice would return if its setting were changed back
                self.save_now()

    def save_now(self) -> None:
        self._due, self._is_pressing = 1, True

    def save_soon(self) -> None:
        """Once nothing more has been chosen for a while, so that many changes are one write."""
        self._due, self._is_pressing = self._clock() + _QUIET_MS, True

    def save_later(self) -> None:
        if not self._is_pressing:
            self._due = self._clock() + _SETTLED_MS

    def save_if_due(self, now: int) -> None:
        if 0 < self._due <= now:
            self._due, self._is_pressing = 0, False
            with Optional("saved choices", self._say):
                self._save(now)

    def _save(self, now: int) -> None:
        loader.bring(loader.HANDLERS)
        from explorer.show.saved_state import changed_storage

        storage = changed_storage(self._status, self._settings, self.is_chosen)
        allowed_at = self._writes_until - (_FREE_WRITES - 1) * _WRITE_MS
        if storage and now < allowed_at:
            self._due, self._is_pressing = allowed_at, True
        elif storage:
            self._writes_until = max(self._writes_until, now) + _WRITE_MS
            try:
                storage.write()
            except ValueError as error:
                print(f"What you have chosen lasts only until the power goes: {error}.")
