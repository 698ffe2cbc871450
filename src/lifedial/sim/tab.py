"""One browser tab: its board, what it asks for, and what it is sent."""

import asyncio
import base64
from collections import deque
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Any

from aiohttp import WSMsgType, web

import rules
from explorer.show.run import Run
from explorer.world.grid import HEIGHT, WIDTH
from lifedial import pattern_files
from lifedial.census import census
from lifedial.sim import exports, links, rule_map, view
from lifedial.sim.bench import BUTTONS, Bench
from lifedial.sim.sketch import EMPTY_WORLD

MAX_UPLOAD_BYTES = 1_000_000
_TOO_LARGE = "the file is larger than 1 MB, the most that the simulator takes"
# One frame waits while the other is shown. Each one more would make a turned wheel 17 ms later.
_FRAMES_AHEAD = 2
_WHEELS = range(9)
_BIT_OF_0 = {"births": 0, "survivals": 9}


class Tab:
    def __init__(self, socket: web.WebSocketResponse, query: Mapping[str, str]) -> None:
        self._socket = socket
        self._replies: view.Topics = {
            "catalogue": view.CATALOGUE,
            "upload_limit": {"bytes": MAX_UPLOAD_BYTES, "refusal": _TOO_LARGE},
        }
        try:
            dial, seed = links.read_query(query)
        except ValueError as error:
            dial, seed = links.FIRST_DIAL, None
            self._replies["problem"] = f"This link cannot be played, so here is Life: {error}"
        self._bench = Bench(dial, seed, paused="paused" in query)
        self._view = view.View(self._bench)
        self._offered_rule: int | None = None
        self._picked: deque[int] = deque(maxlen=100)
        self._to_save: set[str] = set()
        self._saving: asyncio.Task[None] | None = None
        self._counted: Run | None = None
        self._counting: asyncio.Task[None] | None = None

    async def serve(self) -> None:
        """The board runs on only as the page shows its frames, so there is never a backlog."""
        with closing(self._bench):
            async with asyncio.TaskGroup() as self._jobs:
                for _ in range(_FRAMES_AHEAD):
                    await self._tick()
                async for message in self._socket:
                    if message.type != WSMsgType.TEXT:
                        break
                    try:
                        await self._answer(message.json())
                    except ValueError as error:
                        self._replies["problem"] = str(error)
                    if self._replies:
                        replies, self._replies = self._replies, {}
                        await self._send(replies)
                for job in filter(None, (self._saving, self._counting)):
                    job.cancel()

    async def _answer(self, request: Any) -> None:
        bench, density = self._bench, view.map_density(self._bench.dial)
        match request:
            case ["shown"]:
                await self._tick()
            case ["turn", int(wheel), int(notches)] if wheel in _WHEELS:
                bench.turn(wheel, notches)
            case ["set_wheel", int(wheel), int(digit)] if wheel in _WHEELS:
                bench.set_wheel(wheel, digit % 10)
            case ["button", name, bool(down)] if name in BUTTONS:
                bench.move_button(name, down)
            case ["hold_both"]:
                bench.hold_both()
            case ["pause", bool(paused)]:
                bench.pause(paused)
            case ["step"]:
                bench.step()
            case ["step_back"]:
                bench.step_back()
            case ["dial", str(text)]:
                try:
                    bench.dial_up(*links.read_typed(text, bench.dial))
                except ValueError as error:
                    self._replies["dial_problem"] = str(error)
            case ["type", str(line)]:
                bench.type_line(line)
            case ["toggle", str(half), int(count)] if half in _BIT_OF_0 and count in range(9):
                bench.dial_rule((bench.rule or 0) ^ 1 << _BIT_OF_0[half] + count)
            case ["point", place]:
                self._replies["pointed"] = rule_map.label(_rule_at(place), density)
            case ["dial_place", place]:
                bench.dial_rule(_rule_at(place))
            case ["surprise"]:
                self._pick(rule_map.surprise(density, self._picked))
            case ["more_like_this"]:
                self._pick(rule_map.more_like(bench.rule or 0, density, self._picked))
            case ["draw", [_, *_] as cells]:
                bench.draw([_square(cell, WIDTH, HEIGHT) for cell in cells])
                self._withdraw_offer()
            case ["clear"]:
                bench.start_from(EMPTY_WORLD)
                self._withdraw_offer()
            case ["restore"]:
                if bench.sketch.kept:
                    bench.start_from(bench.sketch.kept)
            case ["load", str(name), str(content)]:
                await self._load(name, base64.b64decode(content))
            case ["accept"]:
                if self._offered_rule is not None:
                    bench.dial_rule(self._offered_rule, bench.sketch.kept)
            case ["save", kind] if kind in exports.KINDS:
                self._to_save.add(kind)
            case _:
                raise ValueError("the simulator does not know that request: reload the page")

    async def _tick(self) -> None:
        await self._send(self._view.news(self._bench.tick()))
        self._start_jobs()

    def _start_jobs(self) -> None:
        """Slow work goes on beside the show, one piece of each kind at a time."""
        run, frames = self._bench.run, self._bench.timeline.frames
        if not (run and frames):
            return
        if run.fate and run is not self._counted and _is_free(self._counting):
            self._counted = run
            self._counting = self._jobs.create_task(self._count(run, frames[-1].world))
        if self._to_save and _is_free(self._saving):
            self._saving = self._jobs.create_task(self._save(self._to_save.pop()))

    async def _count(self, run: Run, world: bytes) -> None:
        entries = await asyncio.to_thread(census, world, run.rule)
        if run is self._bench.run:
            self._view.census = [view.census_line(entry) for entry in entries]

    async def _save(self, kind: str) -> None:
        run, frame = self._bench.run, self._bench.timeline.on_show
        if run and frame:
            name, content = await exports.export(self._bench, kind, run, frame)
            await self._send(f"{name}\n".encode() + content)
        else:  # a new run has begun, and is behind its caption
            self._to_save.add(kind)

    async def _load(self, name: str, content: bytes) -> None:
        try:
            if len(content) > MAX_UPLOAD_BYTES:
                raise ValueError(_TOO_LARGE)
            pattern = await asyncio.to_thread(pattern_files.read, content)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from error
        bench, title = self._bench, pattern.name or name
        bench.start_from(pattern.world)
        note = rules.mismatch(pattern.rule, bench.rule or 0)
        if note:
            self._notify(f"{title}: {note}.", pattern.rule)
        else:
            self._notify(f"{title} is on the panel.")

    def _pick(self, rule: int) -> None:
        bench = self._bench
        self._picked.extend((bench.rule or 0, rule))
        bench.set_wheel(6, view.map_density(bench.dial))
        bench.dial_rule(rule)

    def _notify(self, text: str, rule: int | None = None) -> None:
        self._offered_rule = rule
        offer = "" if rule is None else f"Dial {rules.octal(rule)}"
        self._replies["notice"] = {"text": text, "offer": offer}

    def _withdraw_offer(self) -> None:
        if self._offered_rule is not None:
            self._notify("")

    async def _send(self, message: view.Topics | bytes) -> None:
        with suppress(ConnectionError):  # the tab has just closed, as `serve` is about to find
            if isinstance(message, bytes):
                await self._socket.send_bytes(message)
            else:
                await self._socket.send_json(message)


def _is_free(job: asyncio.Task[None] | None) -> bool:
    return job is None or job.done()


def _square(place: Any, columns: int, rows: int) -> tuple[int, int]:
    match place:
        case [int(x), int(y)] if x in range(columns) and y in range(rows):
            return int(x), int(y)
    raise ValueError(f"a place is a column below {columns} and a row below {rows}")


def _rule_at(place: Any) -> int:
    return rule_map.rule_at(*_square(place, rule_map.SIDE, rule_map.SIDE))
