"""Reads the drive's patterns/ folder, which supplies the starts at density 0.

It is read at start-up. Nothing is missed, since the board restarts whenever the drive changes.
"""

from __future__ import annotations

import os

from explorer.files import patterns
from explorer.files.lines import printable
from explorer.files.pattern_cells import TooLarge, fits
from explorer.model import rows
from explorer.model.grid import STANDARD
from explorer.notation.rule_names import NeedsS3Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.files.settings import Settings

MOST = 50

_MOST_LISTED = 300
_OVERHEAD = 160  # bytes, for the objects that hold a complaint
_FOLDER = "patterns"
_TOO_MANY = "TOO MANY PATTERNS"
_LITTER = ("desktop.ini", "thumbs.db", "icon\r")


def read(settings: Settings, packed: bytearray) -> bytes:
    """The good files, by name, packed for `Settings.patterns`. It complains of each bad one.

    They are gathered in `packed`, which is made longer if need be.
    """
    grid, abilities = settings.grid, settings.abilities
    try:
        names = os.listdir(_FOLDER)
    except OSError:
        return b""
    if len(names) > _MOST_LISTED:
        settings.complain(_TOO_MANY, f"{_FOLDER}/ has too many files to list: keep it to {MOST}.")
        return b""
    names = sorted(filter(_is_wanted, names), key=str.lower)[: MOST + 1]
    # The drive comes with patterns that need the standard panel, and they are no fault.
    width, height = STANDARD.width, STANDARD.height
    is_small = not (fits(width, height, grid) or fits(height, width, grid))
    room, end = settings.room, 0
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
                is_good = isinstance(error, NeedsS3Error)
                settings.complain(abilities.refused[0] if is_good else "BAD FILE " + shown, cause)
                room -= len(cause) + _OVERHEAD
            continue
        if not abilities.plays(pattern.family, grid):
            brief, cause = abilities.refusal(pattern.family)
            settings.complain(brief, f"Skipping {_FOLDER}/{shown}. {cause}")
            room -= len(cause) + _OVERHEAD
            continue
        record = _record(shown.encode(), pattern)
        packed[end : end + len(record)] = record
        end, room = end + len(record), room - len(record)
        for note in pattern.notes:
            print(f"{_FOLDER}/{shown}: {note}")
    return bytes(memoryview(packed)[:end])


def _record(name: bytes, pattern: patterns.Pattern) -> bytes:
    offset, cells = (
        len(pattern.world) - len(pattern.world.lstrip(b"\0")),
        pattern.world.strip(b"\0"),
    )
    rule = 0 if pattern.rule is None else pattern.rule + 1
    return rows.pack([rule, offset, len(name), len(cells)]) + name + cells


def _is_wanted(name: str) -> bool:
    """False for folders, and for what desktops and editors leave on a drive."""
    if name[0] in ".~" or name[-1] == "~" or name.lower() in _LITTER:
        return False
    return not os.stat(f"{_FOLDER}/{name}")[0] & 0x4000  # the bit that marks a folder
