"""The simulator's bench with no page, on the board's clock."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from lifedial.sim import exports


def generation_on_show(bench):
    return bench.timeline.on_show and bench.timeline.on_show.generation


def play_until(bench, generation):
    for _ in range(2000):
        bench.tick()
        if generation_on_show(bench) == generation:
            return
    pytest.fail(f"generation {generation} never shows")


def wait(bench, seconds):
    end = bench.board.time + seconds
    while bench.board.time < end:
        bench.tick()


def export(bench, kind):
    job = exports.export(kind, bench.run, bench.timeline.so_far, bench.status.grid)
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        return thread.submit(asyncio.run, job).result()
