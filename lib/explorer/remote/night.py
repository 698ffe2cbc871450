"""The night by the clock. Its *hours* are two minutes of the day, which are equal for no night."""

from __future__ import annotations

from explorer.notation.characters import is_number, plain
from explorer.remote import zones

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from explorer.files.settings import Settings
    from explorer.remote.storage import RemoteStorage

    Hours = tuple[int, int]

_DAY = 1440
_NONE = ("", "off", "none", "no", "false", "never")
_CURE = 'expected two times, such as "22:30-07:00" or "10:30 pm to 7 am"'


def parse_hours(text: str) -> Hours:
    """Raises ValueError, with the cure."""
    text = plain(text).lower().strip()
    if text in _NONE:
        return 0, 0
    for word, meant in (("midnight", "0:00"), ("noon", "12:00"), ("from", ""), ("--", "-")):
        text = text.replace(word, meant)
    for word in ("until", "till", "to"):
        text = text.replace(word, "-")
    times = "".join(text.split()).replace(".m.", "m").replace(".m", "m").split("-")
    if len(times) != 2:
        raise ValueError(_CURE)
    falls, ends = _minute(times[0]), _minute(times[1])
    if falls == ends:
        raise ValueError("the night must end at another time than it falls")
    if ends < falls < 13 * 60 and falls >= 7 * 60 and times[0][0] != "0" and "m" not in times[0]:
        # Taken at its word, "10:30-7" would be dark all day.
        raise ValueError('the first time could be morning or evening: write "22:30" or "10:30 pm"')
    return falls, ends


def _minute(text: str) -> int:
    half = text[-2:] if text[-2:] in ("am", "pm") else ""
    text = text[: len(text) - len(half)].replace(".", ":").replace("h", ":")
    hour, colon, minute = text.partition(":")
    if len(hour) > 2 and not colon:
        hour, minute = hour[:-2], hour[-2:]
    minute = minute or "00"
    if not (is_number(hour) and len(hour) < 3 and is_number(minute) and len(minute) == 2):
        raise ValueError(_CURE)
    hours, minutes = int(hour), int(minute)
    if minutes > 59 or 60 * hours + minutes > _DAY or (half and not 0 < hours < 13):
        raise ValueError(_CURE)
    return (60 * (hours % 12 + 12 * (half == "pm") if half else hours) + minutes) % _DAY


def time_text(minute: int) -> str:
    return f"{minute // 60:02d}:{minute % 60:02d}"


def _fault(name: str, text: str, error: ValueError) -> str:
    """The settings' reader gives "?" for a line that it must not quote."""
    if text == "?":
        return f"settings.toml: LIFE_{name} cannot be read: give it a short line of its own."
    return f'settings.toml: LIFE_{name} = "{text}": {error}.'


class Night:
    def __init__(
        self, settings: Settings, storage: RemoteStorage, say: Callable[[str, str], None]
    ) -> None:
        self._storage = storage
        self._zone: zones.Zone | None = None
        self._epoch: int | None = None  # milliseconds from 1970 until the show began
        self.is_from_server = False
        self._set_hours = (0, 0)
        try:
            self._set_hours = parse_hours(settings.night)
        except ValueError as error:
            say("BAD NIGHT", _fault("NIGHT", settings.night, error))
        try:
            self._zone = zones.parse_zone(settings.time_zone) if settings.time_zone else None
        except ValueError as error:
            say("BAD TIME ZONE", _fault("TIME_ZONE", settings.time_zone, error))
        if settings.night and self._set_hours == (0, 0):
            self._set_hours = (1, 1)  # to write "off" is a change, which ends a phone's choice
        storage.note_night_setting(self._set_hours)
        if self.text and not (self.zone_source or settings.time_zone):
            cure = 'set LIFE_TIME_ZONE, such as "Europe/Paris", or open the remote on a phone'
            say("NIGHT IS IN UTC", f"The night's hours are taken as UTC: {cure}.")

    @property
    def text(self) -> str:
        falls, ends = self._storage.hours or self._set_hours
        return f"{time_text(falls)}-{time_text(ends)}" if falls != ends else ""

    @property
    def zone_source(self) -> str:
        return "setting" if self._zone else "phone" if self._storage.offsets else ""

    def set_time(self, since_1970: int, now: int, is_from_server: bool) -> None:
        """A phone's clock serves until a time server has answered."""
        if is_from_server or not self.is_from_server:
            self._epoch, self.is_from_server = since_1970 - now, is_from_server

    def minute_of_day(self, now: int) -> int | None:
        if self._epoch is None:
            return None
        minute, offset = (self._epoch + now) // 60_000, 0
        for since, each in self._storage.offsets:
            offset = each if since <= minute else offset
        return (minute + (zones.offset_at(self._zone, minute) if self._zone else offset)) % _DAY

    def is_night(self, now: int) -> bool:
        """Never, until the time is known."""
        minute, (falls, ends) = self.minute_of_day(now), self._storage.hours or self._set_hours
        return minute is not None and (minute - falls) % _DAY < (ends - falls) % _DAY
