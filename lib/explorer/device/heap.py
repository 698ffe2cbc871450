"""Keeps the heap roomy and tidy. Finding and collecting memory is a good part of every frame."""

from __future__ import annotations

import gc
import sys

from explorer.device import first_piece

_SPARE_PIECE = 512_000
_BLOCK = 16  # bytes, which is also what a tuple of one takes
_OPEN_GROUND = 64  # free blocks in a row
_MOST_PLUGS = 1500
_LEFT_FREE = 26_000  # with less, even the holes are needed

_plugs: object = None
_open_ground = 0  # its address, once it is known


def take_spare() -> None:
    """The heap grows only when it is full, so the S3 would play in a sixteenth of its memory."""
    if _free() > 3 * _SPARE_PIECE:
        first_piece.claim(_SPARE_PIECE)


class BriefImports:
    """What is first imported in this `with` block is freed as soon as nothing refers to it."""

    def __enter__(self) -> None:
        gc.collect()
        self._kept = list(sys.modules)

    def __exit__(self, *exception: object) -> None:
        for name in list(sys.modules):
            if name not in self._kept:
                del sys.modules[name]
                package, _, module = name.rpartition(".")
                if package in self._kept:
                    delattr(sys.modules[package], module)


def plug_holes() -> None:
    """Fill the holes between the firmware's parts.

    The interpreter looks for room from the lowest free block upwards. Importing leaves hundreds of
    holes too small for a world, so the search for each of a core's results would pass the whole
    firmware. With the holes plugged, it starts in open ground.
    """
    global _plugs, _open_ground
    _plugs = None
    _open_ground = _open_ground or _find_open_ground()
    for _ in _spare_blocks():
        plug = (_plugs,)
        if id(plug) >= _open_ground:
            break
        _plugs = plug


def unplug() -> None:
    """Call this before importing a part that will stay, so that it settles in the holes."""
    global _plugs, _open_ground
    _plugs, _open_ground = None, 0
    gc.collect()


def print_memory() -> None:
    gc.collect()
    print(f"Memory: {gc.mem_alloc()} bytes in use, {_free()} free.")  # type: ignore[attr-defined]


def _find_open_ground() -> int:
    start = next_block = 0
    for count in _spare_blocks():
        block = id((count,))
        if block != next_block:
            start = block
        next_block = block + _BLOCK
        if next_block - start == _OPEN_GROUND * _BLOCK:
            break
    return start


def _spare_blocks() -> range:
    gc.collect()
    return range(min(_MOST_PLUGS, (_free() - _LEFT_FREE) // _BLOCK))


def _free() -> int:
    """With what the heap has not claimed yet."""
    return gc.mem_free()  # type: ignore[attr-defined,no-any-return]
