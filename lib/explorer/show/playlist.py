"""What plays next: the rule, from the dial, a tour or the favourites; the seed; and the start."""

from __future__ import annotations

import rules
from explorer.dial import WILDCARD, Dial
from explorer.show import atlas
from explorer.show.favourites import Favourites, as_dial
from explorer.show.run import Run
from explorer.show.tour import tour
from explorer.world.soup import MAX_SEED, random_world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from explorer.files.settings import Settings


class Playlist:
    def __init__(self, settings: Settings, seed: int, say: Callable[[str, str], None]) -> None:
        self.seed = seed
        self._say = say
        self._atlas: atlas.Atlas | None = None
        self._has_looked_for_atlas = False
        self._world: bytes | None = None
        self._patterns = settings.patterns
        self.follow(settings.dial)

    def follow(self, dial: Dial, favourites: Favourites | None = None) -> None:
        """Play this dial from its beginning, or the favourites at its length and delay."""
        self.dial = dial
        self.favourites = favourites
        self._choices = self._favourite_choices(favourites) if favourites else self._dial_choices()
        self._chosen: tuple[Dial, int] | None = None
        self._latest: tuple[Dial, int] | None = None

    def repeat(self, world: bytes | None) -> None:
        """Make the next run one of the same rule, from this world if there is one."""
        self._chosen = self._latest
        self._world = world

    def next_run(self) -> Run | None:
        """None means that the search goes on: ask again."""
        self._chosen = self._chosen or next(self._choices)
        if not self._chosen:
            return None
        dial, rule = self._chosen
        start = self._start(rule, dial.density)
        run = Run(Dial(dial.digits[:7] + self.dial.digits[7:]), rule, self.seed, *start)
        self.seed = (self.seed + 1) % (MAX_SEED + 1)
        self._latest, self._chosen, self._world = self._chosen, None, None
        return run

    def _start(self, rule: int, density: int) -> tuple[bytes, str]:
        if self._world:
            return self._world, "a pattern"
        if density or not self._patterns:
            return random_world(self.seed, density), ""
        # Seeds count up, so the patterns come in turn, and a seed replays its pattern too.
        name, own, offset, cells = self._patterns[self.seed % len(self._patterns)]
        note = rules.mismatch(own, rule)
        if note:
            print(f"{name}: {note}")
        return bytes(offset) + cells + bytes(256 - offset - len(cells)), name

    def _dial_choices(self) -> Iterator[tuple[Dial, int] | None]:
        dial = self.dial
        is_guided = dial.density and WILDCARD in dial.rule_digits
        for rule in tour(dial, self.seed, self._open_atlas() if is_guided else None):
            yield None if rule is None else (dial, rule)

    def _favourite_choices(self, favourites: Favourites) -> Iterator[tuple[Dial, int] | None]:
        turn = 0
        while entries := favourites.read():
            turn %= len(entries)
            dial = as_dial(entries[turn], self.dial)
            yield dial, int(dial.rule_digits, 8)
            turn += 1
        self.favourites = None  # the last one has been dropped
        yield from self._dial_choices()

    def _open_atlas(self) -> atlas.Atlas | None:
        if not self._has_looked_for_atlas:
            self._has_looked_for_atlas = True
            try:
                self._atlas = atlas.Atlas()
            except ValueError as error:
                self._say("NO ATLAS", f"{atlas.PATH} {error}: tours draw from all rules.")
        return self._atlas
