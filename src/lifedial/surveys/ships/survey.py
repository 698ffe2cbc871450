"""The hunt, stage by stage."""

import json
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from lifedial.spaceships.ship import Berth, Ship, Sighting
from lifedial.surveys.driver import Journal
from lifedial.surveys.ships.plan import Stage, Tried
from lifedial.surveys.ships.results import HuntResults
from lifedial.surveys.ships.tasks import Task


def hunt_steps(
    stages: Sequence[Stage], share: float, results: HuntResults, path: Path, threads: int
) -> Generator[float, None, None]:
    """Adds to `results`, and yields each task's part of a stage. `share` scales their effort."""
    journal = Journal(path)
    tried: Tried = {}
    for number, stage in enumerate(stages):
        tasks = list(stage.tasks(results, tried, share, number))
        with closing(journal.results(_found_by, tasks, threads)) as run:
            for found in run:
                results.add(_sightings(found))
                yield 1 / len(tasks)
        if not tasks:
            yield 1


def _found_by(task: Task) -> bytes:
    return json.dumps(task.run(), default=bytes.hex).encode()


def _sightings(found: bytes) -> list[Sighting]:
    return [
        Sighting(Ship(bytes.fromhex(cells), tuple(shape), period, dx, dy, Berth(*berth)), *interval)
        for (cells, shape, period, dx, dy, berth), *interval in json.loads(found)
    ]
