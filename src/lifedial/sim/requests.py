"""What each of the page's requests does to a bench, and what the page is told in reply."""

import asyncio
import base64
from collections import deque
from typing import Any

import rules
from explorer.dial import WILDCARD
from explorer.notation.dial_text import parse_dial
from explorer.notation.rule_text import parse_rule
from explorer.show.favourites import MOST
from lifedial import pattern_files
from lifedial.sim import drawing, links, rule_map, view, words
from lifedial.sim.bench import Bench
from lifedial.sim.hands import BUTTONS
from lifedial.sim.view import Topics

MAX_UPLOAD_BYTES = 1_000_000
UNKNOWN = "the simulator does not know that request: reload the page"
_TOO_LARGE = "the file is larger than 1 MB, the most that the simulator takes"
_WHEELS = range(9)
_BIT_OF_0 = {"births": 0, "survivals": 9}


class Requests:
    def __init__(self, bench: Bench, its_view: view.View) -> None:
        self._bench = bench
        self._view = its_view
        self._grid = grid = bench.status.grid
        self._picked: deque[int] = deque(maxlen=100)
        self._favourites = bench.status.favourites  # as the page has them
        self._replies: Topics = {
            "grid": {"width": grid.width, "height": grid.height},
            "catalogue": view.CATALOGUE,
            "upload_limit": {"bytes": MAX_UPLOAD_BYTES, "refusal": _TOO_LARGE},
        }

    async def answer(self, request: Any) -> None:
        """A ValueError says why it cannot be done."""
        match request:
            case ["point", place]:
                density = view.map_density(self._bench.dial)
                self._replies["pointed"] = rule_map.label(_rule_at(place), density)
            case ["favourites", list(favourites)]:
                self._bench.set_favourites([_favourite(each) for each in favourites[:MOST]])
                self._favourites = self._bench.status.favourites
            case _:
                self._bench.stop_seeking()
                await self._act(request)

    def take_replies(self) -> Topics:
        before, now = self._favourites, self._bench.status.favourites
        if now != before:
            self._favourites = now
            self._replies["favourite_changes"] = [
                {"entry": view.entry(*each), "is_kept": each in now}
                for each in before + now
                if (each in before) != (each in now)
            ]
        replies, self._replies = self._replies, {}
        return replies

    async def _act(self, request: Any) -> None:
        bench, density = self._bench, view.map_density(self._bench.dial)
        match request:
            case ["go", dict(place)]:
                self._go(place)
            case ["turn", int(wheel), int(notches)] if wheel in _WHEELS:
                bench.turn(wheel, notches)
            case ["set_wheel", int(wheel), int(digit)] if wheel in _WHEELS:
                bench.set_wheel(wheel, digit % 10)
            case ["button", name, bool(down)] if name in BUTTONS:
                bench.hands.move_button(name, down)
            case ["hold"]:
                bench.finish_hold()
            case ["test", bool(is_on)]:
                bench.test(is_on)
            case ["pause", bool(paused)]:
                bench.pause(paused)
            case ["hold_still"]:
                bench.hold_still()
            case ["step"]:
                bench.step()
            case ["step_back"]:
                bench.step_back()
            case ["type", str(line)]:
                bench.hands.type_line(line)
            case ["dial", str(text)]:
                self._dial(text)
            case ["toggle", str(half), int(count)] if half in _BIT_OF_0 and count in range(9):
                bench.play(bench.dial.with_rule(bench.rule ^ 1 << _BIT_OF_0[half] + count))
            case ["dial_place", place]:
                bench.play(bench.dial.with_rule(_rule_at(place)))
            case ["tour"]:
                tour = parse_dial(WILDCARD * len(bench.dial.rule_digits))
                bench.play(tour.with_density(density).with_pace_of(bench.dial))
            case ["surprise"]:
                self._pick(rule_map.surprise(density, self._picked), density)
            case ["more_like_this"]:
                self._pick(rule_map.more_like(bench.rule, density, self._picked), density)
            case ["choose", *favourite]:
                bench.choose(*_favourite(favourite))
            case ["keep", *favourite, bool(is_kept)]:
                self._keep(_favourite(favourite), is_kept)
            case ["play_favourites"]:
                bench.play_favourites()
            case ["draw", [_, *_] as cells]:
                stroke = [_square(cell, self._grid.width, self._grid.height) for cell in cells]
                self._edit(drawing.with_stroke(bench.world, stroke, self._grid))
            case ["clear"]:
                self._edit(bytes(self._grid.world_bytes))
            case ["load", str(name), str(content)]:
                await self._load(name, base64.b64decode(content))
            case ["start", str(text)]:
                bench.start_from(drawing.from_text(text, self._grid))
            case ["put_aside"]:
                bench.start_from(None)
            case _:
                raise ValueError(UNKNOWN)

    def _go(self, asked: dict[str, Any]) -> None:
        """The place comes from an address and from storage. Any part that is sound is played."""
        self._view.journey = asked.get("journey", 0)
        dial, seed, tour, world = links.FIRST_DIAL, None, None, None
        try:
            dial, seed = links.read_query(str(asked.get("link", "")))
            tour = parse_dial(str(asked["tour"])) if asked.get("tour") else None
        except ValueError as error:
            self._complain(f"This link cannot be played, so here is Life: {error}", dial.rule)
        if isinstance(text := asked.get("drawing"), str):
            try:
                world = drawing.from_text(text, self._grid)
            except ValueError as error:
                self._replies["problem"] = str(error)
        generation = asked.get("generation")
        self._bench.go(
            links.Place(
                dial,
                seed,
                tour,
                plays_favourites=bool(asked.get("plays_favourites")),
                world=world,
                generation=max(0, generation) if isinstance(generation, int) else 0,
                is_paused=bool(asked.get("paused")),
            )
        )

    def _dial(self, text: str) -> None:
        try:
            self._bench.play(*links.read_typed(text, self._bench.dial))
        except ValueError as error:
            self._replies["refused"] = {"text": text, "why": str(error)}

    def _pick(self, rule: int, density: int) -> None:
        self._picked.extend((self._bench.rule, rule))
        self._bench.choose(rule, density)

    def _keep(self, favourite: tuple[int, int], is_kept: bool) -> None:
        others = [each for each in self._bench.status.favourites if each != favourite]
        try:
            self._bench.set_favourites(others + [favourite] * is_kept)
        except ValueError as error:
            raise ValueError(f"{words.title(favourite[0])} is not kept: {error}.") from error

    def _edit(self, world: bytes) -> None:
        """The page keeps the drawing's past, so it is told what was drawn over and what is left."""
        bench, frame = self._bench, self._bench.timeline.on_show
        over = None
        if bench.run and not (bench.status.own_world or bench.run.start.is_given):
            over = {"link": links.query(bench.run), "generation": frame.generation if frame else 0}
        text = drawing.as_text(world, bench.rule, self._grid)
        self._replies["edited"] = {"over": over, "world": text}
        bench.start_from(world)

    async def _load(self, name: str, content: bytes) -> None:
        try:
            if len(content) > MAX_UPLOAD_BYTES:
                raise ValueError(_TOO_LARGE)
            pattern = await asyncio.to_thread(pattern_files.read, content, self._grid)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from error
        self._edit(pattern.world)
        title, rule = pattern.name or name, self._bench.rule
        mismatch = rules.mismatch(pattern.rule, rule)
        notes = "; ".join(filter(None, [*pattern.notes, mismatch]))
        notice: Topics = {"text": f"{title}: {notes}." if notes else f"{title} is on the panel."}
        if mismatch and pattern.rule is not None:
            own = rules.octal(pattern.rule)
            notice |= {"offer": f"Dial {own}", "request": ["dial", own], "rule": rules.octal(rule)}
        self._replies["notice"] = notice

    def _complain(self, text: str, rule: int) -> None:
        self._replies["notice"] = {"text": text, "isProblem": True, "rule": rules.octal(rule)}


def _favourite(pair: Any) -> tuple[int, int]:
    match pair:
        case [str(rule), int(density)] if density in range(10):
            return parse_rule(rule), int(density)
    raise ValueError("a favourite is a rule and a density")


def _square(place: Any, columns: int, rows: int) -> tuple[int, int]:
    match place:
        case [int(x), int(y)] if x in range(columns) and y in range(rows):
            return int(x), int(y)
    raise ValueError(f"a place is a column below {columns} and a row below {rows}")


def _rule_at(place: Any) -> int:
    return rule_map.rule_at(*_square(place, rule_map.SIDE, rule_map.SIDE))
