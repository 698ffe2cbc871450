"""What the remote keeps through a power cut. Its row of the board's storage has these:

    numbers  hold
    0, 1     the night's hours as a phone chose them, or 0; and LIFE_NIGHT as it was
    2, 3     how many phones there are, and how many offsets
    then     the hash of each phone's key; and each offset from UTC, with its first minute

Any that follow these are kept as they are.
"""

from __future__ import annotations

from explorer.files.storage import Storage

_DAY = 1440
_QUIET_MS = 5000
_FREE_WRITES, _WRITE_MS = 4, 300_000  # as in show/saver.py


class RemoteStorage:
    def __init__(self, nvm: bytearray) -> None:
        self._nvm = nvm
        stored = Storage(nvm).remote
        stored += [0] * (4 - len(stored))
        self.hours = divmod(stored[0] - 1, _DAY) if stored[0] else None
        self._setting = stored[1]
        offsets_at, end = 4 + stored[2], 4 + stored[2] + stored[3]
        self.phones = stored[4:offsets_at]
        self.offsets = [(each // 4096, each % 4096 - 2048) for each in stored[offsets_at:end]]
        self._rest = stored[end:]
        self._saved = self._numbers()
        self._save_at: int | None = None
        self._writes_until = 0

    def note_night_setting(self, hours: tuple[int, int]) -> None:
        """A phone's choice stands until the setting is changed."""
        setting = hours[0] * _DAY + hours[1]
        if self.hours and setting != self._setting:
            self.hours = None
            self.save_now()
        self._setting = setting

    def save_now(self) -> None:
        self._save_at = 0

    def save_soon(self, now: int) -> None:
        """Once nothing more has been chosen for a while, so that many changes are one write."""
        if self._save_at != 0:
            spaced = self._writes_until - (_FREE_WRITES - 1) * _WRITE_MS
            self._save_at = max(now + _QUIET_MS, spaced)

    def save_if_due(self, now: int) -> None:
        if self._save_at is None or now < self._save_at:
            return
        self._save_at, numbers = None, self._numbers()
        if numbers == self._saved:
            return
        self._saved, self._writes_until = numbers, max(self._writes_until, now) + _WRITE_MS
        storage = Storage(self._nvm)
        storage.remote = numbers
        try:
            storage.write()
        except ValueError as error:
            print(f"The remote's phones and hours last only until the power goes: {error}.")

    def _numbers(self) -> list[int]:
        night = [1 + self.hours[0] * _DAY + self.hours[1], self._setting] if self.hours else [0, 0]
        offsets = [since * 4096 + offset + 2048 for since, offset in self.offsets]
        return night + [len(self.phones), len(offsets)] + self.phones + offsets + self._rest
