"""A survey on several threads, in batches that a journal keeps until the atlas is whole."""

import hashlib
import inspect
import sqlite3
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

from explorer.world import soup
from lifedial.atlas import findings, kernel, measures, survey
from lifedial.atlas.findings import DENSITIES, FIELDS, RULE_COUNT, Atlas, Rules

BATCH = 1024  # rules; about an eighth of a second's work


class Build:
    """Takes up what the journal holds of this same survey. It may raise sqlite3.Error."""

    def __init__(self, rule_digits: str, seed: int, journal: Path) -> None:
        blank = np.zeros((FIELDS, len(DENSITIES), RULE_COUNT), np.uint8)
        self.atlas = Atlas(blank, rule_digits, seed)
        rules = self.atlas.rules
        self._waiting = dict(enumerate(np.split(rules, range(BATCH, len(rules), BATCH))))
        self._journal = journal
        self._key = _fingerprint(rule_digits, seed)
        with self._open_journal() as kept:
            kept.execute(
                "CREATE TABLE IF NOT EXISTS batches (key, number, found, PRIMARY KEY (key, number))"
            )
            for row in kept.execute("SELECT number, found FROM batches WHERE key = ?", [self._key]):
                self._enter(*row)

    @property
    def rules_left(self) -> int:
        return sum(map(len, self._waiting.values()))

    def batches(self, threads: int) -> Generator[int, None, None]:
        """Survey what is left, yielding the size of each batch once it is in the journal."""
        pool = ThreadPoolExecutor(threads)
        try:
            with self._open_journal() as kept:
                waiting = dict(self._waiting)
                for number, found in zip(waiting, pool.map(self._survey, waiting.values())):
                    row = (self._key, number, found)
                    kept.execute("INSERT OR REPLACE INTO batches VALUES (?, ?, ?)", row)
                    self._enter(number, found)
                    yield len(waiting[number])
        finally:
            pool.shutdown(cancel_futures=True)

    def _survey(self, rules: Rules) -> bytes:
        return survey.survey(rules, self.atlas.seed).tobytes()

    def _enter(self, number: int, found: bytes) -> None:
        batch = np.frombuffer(found, np.uint8).reshape(FIELDS, len(DENSITIES), -1)
        self.atlas.findings[:, :, self._waiting.pop(number)] = batch

    def _open_journal(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self._journal.absolute(), isolation_level=None))


def _fingerprint(rule_digits: str, seed: int) -> str:
    """Covers the code too, so that batches from before a change to a measure are not mixed in."""
    code = [inspect.getsource(module) for module in (soup, kernel, findings, measures, survey)]
    return hashlib.sha256(repr((rule_digits, seed, BATCH, code)).encode()).hexdigest()
