"""The M4 has no room for all the firmware at once, so it holds one *part* at a time.

A part is the modules for a job that is soon done. Call `bring` with it, and then import from it in
the usual way, inside the function that does the job. Keep none of its objects: the next `bring`
empties its modules. Everything that is in no part stays loaded. The S3 keeps the parts too.
"""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Each is the beginnings of its modules' names, which are in lib/explorer/ but for Adafruit's.
SETTINGS = (
    "files.reading files.lines files.settings_ notation.characters notation.panel_text"
    " adafruit_matrixportal"
)
DIAL_SETTING = SETTINGS + " notation."
FILES = "files.reading files.lines files.pattern files.playlist notation."
WORDS = (
    "notation.characters notation.grid_text notation.options_text notation.quoted_text"
    " notation.pattern_names notation.time_text inputs.words"
)
NOTATION = "notation."
HANDLERS = (
    "show.handlers show.selection show.power show.lists show.rounds show.saved_state files.storage"
    " inputs.menu_pages"
)
NEXT_RUN = "show.next_run show.run_words tables.table model.soup"
TOURS = NEXT_RUN + " tables.atlas tables.grid_atlas show.tour"
SHOW = TOURS + " tables.show show.picker show.best show.theme_choice"
STARTS = NEXT_RUN + " tables.ships starts. notation.pattern_names notation.time_text"
LISTS = NEXT_RUN + " " + HANDLERS
WIRING = "cores.wiring cores.circuit cores.formula cores.slow_step model.geometry"
TEXT = "screen.text screen.small_font screen.self_test adafruit_display_text"
LETTERS = NEXT_RUN + " screen.lettering " + TEXT

_keeps_parts = True
_lacks: tuple[str, ...] = ()
_loaded = ""
_least_free = 1 << 29


class NoRoomError(Exception):
    """For a part that is not on this board's list. Nothing has been tried."""


def begin(keeps_parts: bool, lacks: tuple[str, ...]) -> None:
    global _keeps_parts, _lacks
    _keeps_parts, _lacks = keeps_parts, lacks


def has_spaces() -> bool:
    """Beside the other readers of rules, those of model/spaces.py do not fit an M4."""
    return _keeps_parts


def bring(part: str) -> None:
    global _loaded
    if part in _lacks:
        raise NoRoomError
    if not (_keeps_parts or part is _loaded or f" {part} " in f" {_loaded} "):
        if _loaded is NOTATION:
            _free()
        if not part.startswith(_loaded + " "):  # which would only add to it
            _drop_all(_loaded, part)
            gc.collect()
        _loaded = part


def define(source: bytearray) -> dict[str, Callable[..., int]]:
    """Compile some functions. Amid garbage, the parser's many small pieces would fill every gap."""
    functions: dict[str, Callable[..., int]] = {}
    gc.collect()
    exec(source, functions)
    return functions


def drop_other_cores() -> None:
    """Once none of them is in use."""
    if not _keeps_parts:
        _drop_all("cores.fading cores.cubes cores.shapes", "")


def report() -> str:
    """The least is of the times when the largest part had done its job."""
    free = _free()
    return f"Memory: {gc.mem_alloc()} bytes in use, {free} free, and {_least_free} at the least."  # type: ignore[attr-defined]


def _free() -> int:
    global _least_free
    gc.collect()
    free: int = gc.mem_free()  # type: ignore[attr-defined]
    _least_free = min(_least_free, free)
    return free


def _drop_all(old_part: str, new_part: str) -> None:
    old, new = old_part.split(), new_part.split()
    for module in list(sys.modules):
        if _is_among(module, old) and not _is_among(module, new):
            drop(module)


def _is_among(module: str, names: list[str]) -> bool:
    for name in names:  # noqa: SIM110 (so many generators would cost a collection)
        if name in module:
            return True
    return False


def drop(module: str) -> None:
    # Emptied, since one stale pointer to it would otherwise keep the whole part.
    sys.modules.pop(module).__dict__.clear()
    package, _, name = module.rpartition(".")
    if hasattr(sys.modules.get(package), name):
        delattr(sys.modules[package], name)
