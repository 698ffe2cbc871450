"""Plays the favourites in rounds."""

from __future__ import annotations

from binascii import crc32

from explorer.files.storage import Storage
from explorer.model import rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from explorer.device.abilities import Abilities
    from explorer.model.dial import Favourite
    from explorer.show.status import Status


def next_favourite(status: Status, abilities: Abilities, played: list[int]) -> Favourite | None:
    """The first that is not among those `played` in this round, to which it is added.

    They are known by a mark and not by their place, since the list may change meanwhile.
    """
    storage = Storage(status.nvm)
    for _ in range(2):
        for favourite in storage.favourites():
            mark = crc32(str(favourite.pack()).encode()) % 1_000_000_007
            if mark not in played:
                played.append(rows.small(mark))
                if abilities.plays(favourite.rule, status.grid):
                    return favourite
                print("Skipping a favourite. " + abilities.refusal(favourite.rule)[1])
        played.clear()
    return None
