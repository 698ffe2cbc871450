"""Reads the drive's patterns/ folder, which supplies the starts at density 0.

It is read at start-up. Nothing is missed, since the board restarts whenever the drive changes.
"""

from __future__ import annotations

import os

from explorer.files import patterns
from explorer.files.lines import printable
from explorer.files.pattern_cells import TooLarge, fits
from explorer.model.grid import STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.files.settings import Settings, StoredPattern

MOST = 50

_MOST_LISTED = 300
_OVERHEAD = 80  # bytes, for the objects that hold a pattern
_FOLDER = "patterns"
_TOO_MANY = "TOO MANY PATTERNS"
_LITTER = ("desktop.ini", "thumbs.db", "icon\r")


def read(settings: Settings) -> list[StoredPattern]:
    """The good files, by name. It complains of each bad one."""
    grid, abilities = settings.grid, settings.abilities
    try:
        names = os.listdir(_FOLDER)
    except OSError:
        return []
    if len(names) > _MOST_LISTED:
        settings.complain(_TOO_MANY, f"{_FOLDER}/ has too many files to list: keep it to {MOST}.")
        return []
    names = sorted(filter(_is_wanted, names), key=str.lower)[: MOST + 1]
    # The drive comes with patterns that need the standard panel, and they are no fault.
    width, height = STANDARD.width, STANDARD.height
    is_small = not (fits(width, height, grid) or fits(height, width, grid))
    stored, room = [], abilities.pattern_bytes[grid.world_bytes > STANDARD.world_bytes]
    for count, name in enumerate(names):
        if count == MOST or room < 0:
            limit = f"Only the first {count} files in {_FOLDER}/ play: there is no room for more."
            settings.complain(_TOO_MANY, limit)
            break
        shown = printable(name)
        try:
            with open(f"{_FOLDER}/{name}", "rb") as file:
                pattern = patterns.read(file, grid)
        except (OSError, ValueError) as error:
            cause = f"Skipping {_FOLDER}/{shown}: {error}"
            if is_small and isinstance(error, TooLarge):
                print(cause)
            else:
                settings.complain("BAD FILE " + shown, cause)
                room -= len(cause) + 2 * _OVERHEAD
            continue
        if not abilities.plays(pattern.family, grid):
            brief, cause = abilities.refusal(pattern.family)
            settings.complain(brief, f"Skipping {_FOLDER}/{shown}. {cause}")
            room -= len(cause) + 2 * _OVERHEAD
            continue
        cells = pattern.world.lstrip(b"\0")
        stored.append((shown, pattern.rule, len(pattern.world) - len(cells), cells.rstrip(b"\0")))
        room -= len(stored[-1][3]) + len(shown) + _OVERHEAD
        for note in pattern.notes:
            print(f"{_FOLDER}/{shown}: {note}")
    return stored


def _is_wanted(name: str) -> bool:
    """False for folders, and for what desktops and editors leave on a drive."""
    if name[0] in ".~" or name[-1] == "~" or name.lower() in _LITTER:
        return False
    return not os.stat(f"{_FOLDER}/{name}")[0] & 0x4000  # the bit that marks a folder
