"""Reads the owner's files as the board starts: the settings first, and the rest once it is open."""

from __future__ import annotations

import os

from explorer.device import loader
from explorer.device.optional import Optional
from explorer.model.grid import STANDARD, Grid
from explorer.model.options import CLOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.files.settings import Settings
    from explorer.files.settings_file import SettingsFile

_BRIGHTNESS = 50  # per cent. With it, the standard panel suits a 3 A supply
_NO_WIFI = "The remote needs an S3, and so does LIFE_NIGHT. LIFE_HOURS_ON works on any board."


def read_settings(settings: Settings) -> SettingsFile | None:
    """All but the grid and the dial, whose meaning depends on the panel's size."""
    file = None
    with Optional("settings", settings.complain):
        from explorer.files.settings_file import SettingsFile

        file = SettingsFile(settings)
    _fit_board(settings)
    return file


def read_rest(settings: Settings, file: SettingsFile | None) -> None:
    settings.room = settings.abilities.file_bytes(settings.grid)
    if file:
        with Optional("settings", settings.complain):
            file.read()
    if file and file.has_grid_or_dial():
        with Optional("grid and dial", settings.complain):
            loader.bring(loader.DIAL_SETTING)
            file.read_grid_and_dial()
    if "playlist.txt" in map(str.lower, os.listdir()):
        with Optional("playlist", settings.complain):
            loader.bring(loader.FILES)
            from explorer.files import playlist_file

            settings.playlist = playlist_file.read(settings)
    wants_clock = settings.shows_clock or settings.dial.options.start == CLOCK
    settings.shows_clock = wants_clock and settings.abilities.has_wifi
    if settings.room:
        with Optional("patterns", settings.complain):
            loader.bring(loader.FILES)
            # Before the readers, which may leave no such gap. The last file may overrun the room.
            packed = bytearray(settings.room + 7 * settings.grid.world_bytes)
            from explorer.files import pattern_folder

            settings.packed_patterns = pattern_folder.read(settings, packed)


def _fit_board(settings: Settings) -> None:
    """A size that the display's driver cannot serve may end in safe mode, so check it first."""
    width, height = max(settings.panel), min(settings.panel)
    if settings.panel[0] < width and not settings.rotation % 180:
        cure = f'write "{width}x{height}", and LIFE_ROTATION = 90 if it hangs upright'
        settings.complain("BAD PANEL", f"settings.toml: LIFE_PANEL is width first: {cure}.")
    if width * height > (most := settings.abilities.most_leds):
        brief, cure = settings.abilities.too_large
        cause = f"No memory for {width}x{height}: {cure}"
        width, height = min(width, 64), min(height, most // 64)
        settings.complain(brief, f"{cause}; using one panel of {width}x{height}.")
    settings.panel = width, height
    settings.grid = Grid(height, width, True) if settings.rotation % 180 else Grid(width, height)
    settings.is_off = not settings.brightness
    if settings.brightness <= 0:
        leds = STANDARD.width * STANDARD.height
        settings.brightness = _BRIGHTNESS * leds // max(leds, width * height)
    if (settings.remote or settings.night) and not settings.abilities.has_wifi:
        settings.remote, settings.night = False, ""
        settings.complain("THE REMOTE NEEDS AN S3", _NO_WIFI)
