"""The owner's choices: these defaults, unless settings.toml says otherwise, and the patterns."""

from __future__ import annotations

import palette
from explorer.device.heap import BriefImports
from explorer.dial import Dial


class Settings:
    def __init__(self) -> None:
        self.dial = Dial("999999350")
        self.max_rate = 60
        self.brightness = 50
        _, self.newborn_color, self.ghost_color, self.survivor_color = palette.DEFAULT_COLORS
        self.color_order = "RGB"
        self.rotation = 0
        self.expander_address = 0x20
        self.complement_wheels = False
        self.move_on_early = False
        self.flash_guard = True
        with BriefImports():
            from explorer.files import settings_file

            self.problems = settings_file.read_into(self)

    def read_patterns(self) -> None:
        with BriefImports():
            from explorer.files import pattern_folder

            self.patterns = pattern_folder.read(self.problems)

    @property
    def colors(self) -> list[int]:
        """By colour index."""
        return [0, self.newborn_color, self.ghost_color, self.survivor_color]
