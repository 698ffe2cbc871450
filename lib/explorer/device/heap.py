"""Keeps the heap roomy and tidy. The M4 has little, and allocation is most of a core's time."""

from __future__ import annotations

import gc
import sys

_BLOCK = 16  # bytes, which is also what a tuple of one takes
_OPEN_GROUND = 64  # free blocks in a row
_MOST_PLUGS = 1500
_LEFT_FREE = 26_000  # with less, even the holes are needed


class BriefImports:
    """What is first imported in this `with` block is freed as soon as nothing refers to it.

    It is for start-up only. Later, the heap is in pieces too small for the compiler.
    """

    def __enter__(self) -> None:
        self._kept = list(sys.modules)

    def __exit__(self, *exception: object) -> None:
        for name in list(sys.modules):
            if name not in self._kept:
                del sys.modules[name]
                package, _, module = name.rpartition(".")
                if package in self._kept:
                    delattr(sys.modules[package], module)


def plug_holes() -> object:
    """Fill the heap's small holes, for as long as the result is kept.

    The interpreter looks for room from the lowest free block upwards. Importing leaves hundreds of
    holes too small for a world, so the search for each of a core's results would pass the whole
    firmware. With the holes plugged, it starts in open ground.
    """
    gc.collect()
    spare = gc.mem_free() - _LEFT_FREE  # type: ignore[attr-defined]
    plugs: object = None
    chain, in_a_row = plugs, 0
    for _ in range(min(_MOST_PLUGS, spare // _BLOCK)):
        link = (chain,)
        if id(link) - id(chain) != _BLOCK:
            plugs, in_a_row = chain, 0
        chain = link
        in_a_row += 1
        if in_a_row == _OPEN_GROUND:
            break
    return plugs


def print_memory() -> None:
    gc.collect()
    print(f"Memory: {gc.mem_alloc()} bytes in use, {gc.mem_free()} free.")  # type: ignore[attr-defined]
