"""The board of `lifedial sim --remote`. It plays on, as if on a wall, with or without a tab."""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from explorer.model.dial import Dial
from explorer.model.grid import Grid
from lifedial.sim.simulation import Simulation
from lifedial.virtual.router import WIFI_SETTINGS

_NAP_SECONDS = 0.01
_UNWATCHED_SECONDS = 0.3  # a hidden tab asks for no frames


class Wall:
    def __init__(self, grid: Grid, dial: Dial, seed: int | None) -> None:
        self.is_free = True  # of a tab
        self._simulation = Simulation(grid, WIFI_SETTINGS, "LIFE_REMOTE = true")
        self._simulation.play(dial, seed)
        board = self._simulation.board
        board.router.utc_at_zero = time.time() - board.time
        self.address = "http://{}:{}/".format(*board.router.address())

    @contextmanager
    def watch(self) -> Iterator[Simulation]:
        self.is_free = False
        try:
            yield self._simulation
        finally:
            self.is_free = True

    async def keep_time(self, stop: asyncio.Event) -> None:
        """Be the board's clock while no tab is, until told to stop."""
        board, left_at, due = self._simulation.board, 0.0, 0.0
        while not stop.is_set():
            now = time.monotonic()
            if board.time != left_at:  # a tab has moved it
                due = now + _UNWATCHED_SECONDS
            elif now >= due:
                self._tick()
                due = max(due, now - _UNWATCHED_SECONDS) + board.time - left_at
            left_at = board.time
            await asyncio.sleep(min(_NAP_SECONDS, due - now))
        self._simulation.close()

    def _tick(self) -> None:
        """Nobody can see the panel, so a pairing code goes to the terminal."""
        lines = self._simulation.board.console.lines
        told = len(lines)
        self._simulation.tick()
        for line in lines[told:]:
            if "The code is" in line:
                print(line, file=sys.stderr, flush=True)
        if self.is_free:
            lines.clear()
