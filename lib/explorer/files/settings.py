"""The owner's choices: these defaults, unless settings.toml says otherwise."""

from __future__ import annotations

import palette
from explorer.device.heap import BriefImports
from explorer.device.optional import left_out
from explorer.dial import Dial
from explorer.world.grid import STANDARD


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
        self.grid = STANDARD
        self.problems: list[tuple[str, str]] = []  # in words for the panel, and for the console
        try:
            with BriefImports():
                from explorer.files import settings_file

                self.problems = settings_file.read_into(self)
        except Exception as error:
            self.problems.append(left_out("settings", error))

    @property
    def display_options(self) -> dict[str, object]:
        return {
            "width": self.grid.width,
            "height": self.grid.height,
            "bit_depth": palette.BIT_DEPTH,
            "color_order": self.color_order,
            "rotation": self.rotation,
        }

    @property
    def colors(self) -> list[int]:
        """By colour index."""
        return [0, self.newborn_color, self.ghost_color, self.survivor_color]
