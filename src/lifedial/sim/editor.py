"""Puts a world on a simulation's panel: drawn, opened, or kept by the browser."""

import asyncio

import rules
from explorer.model import family
from explorer.model import start as starts
from explorer.model.tiling import Tiling
from lifedial import pattern_files
from lifedial.sim import drawing, links
from lifedial.sim.simulation import Simulation
from lifedial.sim.view import Topics

MAX_UPLOAD_BYTES = 1_000_000
TOO_LARGE = "the file is larger than 1 MB, the most that the simulator takes"


class Editor:
    """Each method gives what the page is to be told."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._panel = simulation.status.grid

    def draw(self, stroke: list[tuple[int, int]], depth: int) -> Topics:
        tiling = Tiling(self._simulation.arrive(), self._panel)
        if depth not in range(tiling.depth):
            raise ValueError("this grid has no such slice")
        return self._edit(drawing.with_stroke(self._simulation.world, stroke, tiling, depth))

    def clear(self) -> Topics:
        return self._edit(drawing.blank(self._simulation.arrive(), self._panel))

    async def load(self, name: str, content: bytes) -> Topics:
        """A file of another grid, or of other states, brings its own rule."""
        rule = self._simulation.arrive()
        try:
            if len(content) > MAX_UPLOAD_BYTES:
                raise ValueError(TOO_LARGE)
            pattern = await asyncio.to_thread(pattern_files.read, content, self._panel, rule)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from error
        own, notes = pattern.rule, list(pattern.notes)
        if own is not None and family.without_counts(own) != family.without_counts(rule):
            replies = self._edit(pattern.world, own)
            notes.append(f"now playing its own rule, {rules.bs(own)}")
            rule = own
        else:
            replies = self._edit(pattern.world)
        mismatch = starts.mismatch(own, rule)
        title, said = pattern.name or name, "; ".join(filter(None, [*notes, mismatch]))
        notice: Topics = {"text": f"{title}: {said}." if said else f"{title} is on the panel."}
        if mismatch and own is not None:
            offer = {"offer": f"Dial {links.key(own)}", "request": ["dial", rules.bs(own)]}
            notice |= offer | {"rule": links.key(rule)}
        return replies | {"notice": notice}

    def restore(self, text: str) -> Topics:
        """Under the rule that plays, unless its cells are those of another grid."""
        simulation, rule = self._simulation, self._simulation.arrive()
        if text == drawing.BLANK:
            simulation.start_from(drawing.blank(rule, self._panel))
            return {}
        pattern = drawing.from_text(text, self._panel)
        if not rules.share_cells(pattern.family, rule):
            simulation.play_rule(pattern.rule or rules.LIFE)
        simulation.start_from(pattern.world)
        return _notes_on_drawing(pattern.notes)

    def kept(self, text: str, rule: int) -> tuple[bytes | None, Topics]:
        """The drawing's world, if this rule can play it."""
        if text == drawing.BLANK:
            return drawing.blank(rule, self._panel), {}
        try:
            pattern = drawing.from_text(text, self._panel)
        except ValueError as error:
            return None, {"problem": str(error)}
        if not rules.share_cells(pattern.family, rule):
            return None, {}
        return pattern.world, _notes_on_drawing(pattern.notes)

    def _edit(self, world: bytes, own_rule: int | None = None) -> Topics:
        """The page keeps the drawing's past, so it is told what was drawn over and what is left."""
        simulation, frame = self._simulation, self._simulation.timeline.on_show
        over = None
        if simulation.run and not (simulation.status.own_world or simulation.run.start.is_given):
            over = {
                "link": links.query(simulation.run),
                "generation": frame.generation if frame else 0,
            }
        if own_rule is not None:
            simulation.play_rule(own_rule)
        text = drawing.as_text(world, simulation.rule, self._panel)
        simulation.start_from(world)
        return {"edited": {"over": over, "world": text}}


def _notes_on_drawing(notes: list[str]) -> Topics:
    """There are some if it was drawn on a panel of another size."""
    return {"notice": {"text": f"Your drawing: {'; '.join(notes)}."}} if notes else {}
