"""What the page is told about a bench: a dict of topics, each sent only when it changes."""

import base64
from functools import lru_cache
from typing import Any

import rules
from explorer.dial import COUNTER, WILDCARD, Dial
from explorer.show.run import Run
from lifedial.census import Entry
from lifedial.render import explain, pictures
from lifedial.sim import links, rule_map
from lifedial.sim.bench import Bench
from lifedial.sim.sketch import is_own
from lifedial.virtual.player import Frame

Topics = dict[str, Any]

CATALOGUE = {
    "Brian White's favourites": [
        (rules.bs(rule), rules.octal(rule)) for rule in rules.WHITES_FAVOURITES
    ],
    "Named rules": [(name, rules.octal(rule)) for name, rule in rules.named()],
}
_MOST_CONSOLE_LINES = 100


class View:
    def __init__(self, bench: Bench) -> None:
        self.census: list[str] = []
        self._bench = bench
        self._told: Topics = {}
        self._run: Run | None = None
        self._shown_at = bench.shown_at

    def news(self, frames: list[Frame]) -> Topics:
        """The message for one tick. The page shows it `wait` seconds after the one before."""
        bench = self._bench
        news: Topics = {"wait": bench.shown_at - self._shown_at}
        self._shown_at = bench.shown_at
        if bench.run is not self._run:
            self._run, self.census = bench.run, []
            news["new_run"] = True
        if frames:
            news["populations"] = [_count(frame) for frame in frames]
        if lines := bench.board.console.lines:
            news["console"] = [
                {"text": line, "replays": links.replays_a_run(line)}
                for line in lines[-_MOST_CONSOLE_LINES:]
            ]
            lines.clear()
        for topic, value in {**_state(bench), "census": self.census}.items():
            if topic not in self._told or value != self._told[topic]:
                news[topic] = self._told[topic] = value
        return news


def map_density(dial: Dial) -> int:
    """The atlas starts at density 1."""
    return max(1, dial.density)


def census_line(entry: Entry) -> str:
    facts = [f"period {entry.period}"] if entry.period and entry.period > 1 else []
    facts += [entry.speed] if entry.speed else []
    return ", ".join([f"{entry.count} × {entry.name}", *facts])


def _state(bench: Bench) -> Topics:
    run, rule, frame = bench.run, bench.rule, bench.timeline.on_show
    state: Topics = {
        "pixels": base64.b64encode(pictures.on_screen(bench.pixels()).tobytes()).decode(),
        "held": sorted(bench.held),
        "paused": bench.is_paused,
        "can_step_back": bench.timeline.can_step_back,
        "can_restore": bool(bench.sketch.kept),
        "count": _count(frame) if frame else None,
        **_about_wheels(bench.dial.digits),
    }
    if rule is not None:
        state |= _about_rule(rule, map_density(bench.dial))
    if run:
        state["run"] = {
            "seed": None if is_own(run) else run.seed,
            "link": links.query(run),
            "length": run.dial.length,
        }
        state["fate"] = str(run.fate) if run.fate and not bench.is_blank else None
    return state


def _count(frame: Frame) -> dict[str, int]:
    return {"generation": frame.generation, "population": int((frame.cells & 1).sum())}


@lru_cache
def _about_rule(rule: int, density: int) -> Topics:
    landmark = {"place": rule_map.place_of(rule), "label": rule_map.label(rule, density)}
    return {"rule": explain.describe(rule), "landmark": landmark}


@lru_cache
def _about_wheels(digits: str) -> Topics:
    dial = Dial(digits)
    start = f"{10 * dial.density}% alive" if dial.density else "The drive's patterns"
    pace = f"{dial.delay_ms // 1000} s apart" if dial.delay_ms else "Full speed"
    readouts = {
        "survival": _read_out("Survives", digits[:3]),
        "birth": _read_out("Born", digits[3:6]),
        "run": f"{start}\n{dial.length:,} generations\n{pace}",
    }
    density = map_density(dial)
    return {
        "wheels": {"digits": list(map(int, digits)), "readouts": readouts},
        "map": {"density": density, "key": rule_map.key(density)},
    }


def _read_out(verb: str, digits: str) -> str:
    meanings = {COUNTER: "8 counts up each run", WILDCARD: "9 is drawn each run"}
    if exploring := [meaning for digit, meaning in meanings.items() if digit in digits]:
        return "\n".join(exploring)
    counts = rules.births(int(digits, 8))
    return f"{verb} on\n{' '.join(map(str, counts)) or 'nothing'}"
