"""Something that the show can do without, such as the patterns, is left out if it fails."""

from __future__ import annotations

import traceback

from explorer.device.loader import NoRoomError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Say = Callable[[str, str], None]  # a few words for the panel, and the story for the console


class Optional:
    """An error in its `with` block is printed and named, and goes no further."""

    def __init__(self, name: str, say: Say) -> None:
        self._name, self._say = name, say

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, where: object) -> bool:
        if not isinstance(error, Exception):
            return False
        if isinstance(error, NoRoomError):
            story = (
                f"An M4 has its {self._name} only from the files that `lifedial install` compiles."
            )
            self._say("INSTALL FOR " + self._name.split()[-1], story)
            return True
        traceback.print_exception(error)
        story = f"The show goes on without its {self._name}, because of that error."
        self._say("ERROR IN " + self._name, story)
        return True
