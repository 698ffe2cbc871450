"""Plays runs on the grids' engine, and takes a *look* at each when the dull-run detector would."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model.grid import Grid
from explorer.show.dull_runs import LOOK_EVERY
from lifedial.engines import spaces
from lifedial.engines.blocks import (
    Block,
    Words,
    above,
    below,
    block_at,
    ones_in,
    put_block,
    rotated,
    window,
    without,
    zeros,
)
from lifedial.engines.compiling import compiled, inlined, inner, population
from lifedial.engines.grids import FRAMES, Engine, advance, begin, new_engine, picture_at
from lifedial.engines.rule_bits import Rules, polynomial
from lifedial.engines.square import add
from lifedial.surveys.measures import CELLS, correlation, recent_swing

Looks = NDArray[np.int16]  # the last axis has the fields of a Look
Shares = NDArray[np.floating[Any]]

_DRIFT_LOOKS = 4
_LEAST_NEWS, _LEAST_SPACE = 8, CELLS // 40
_PATIENCE = 3  # hopeless looks in a row


class Look(NamedTuple):
    """Each is a share of the LEDs, but for the last three, which are correlations."""

    lit: Shares
    green: Shares  # survivors
    changes: Shares  # of colour, from the generation before
    blinking: Shares  # on and off by turns
    news: Shares  # unlike the most alike of several recent generations
    space: Shares  # dark, and so are all eight around
    drift: Shares  # have become space, or ceased to be, in the last few looks
    dust: Shares  # lit and still, with at most one of the four beside it lit
    solid: Shares  # green, and so are those four
    swing: Shares  # the greatest jump since the last look in a quarter's live cells
    alive: Shares
    ebb: Shares  # the fewest alive since the last look
    frozen: Shares  # alive ever since then
    rim: Shares  # alive in the top row, or in the bottom one if that has fewer
    glow: Shares  # lit in a theme, in which every cell leaves a trail
    cover: Shares  # the same, with the very end of a long trail
    bends: Shares  # unlike the picture moved along a line, so straight bands have none
    smoothness: Shares  # how far a live cell's neighbour is alive too
    form: Shares  # how far the lit cells make shapes
    gathering: Shares  # how far the change is in some places and not in others


FIELDS = len(Look._fields)


def shares(looks: Looks) -> Look:
    return Look(*np.ascontiguousarray(np.moveaxis(looks, -1, 0), np.float32) / np.float32(CELLS))


def watch(rules: Rules, starts: Words, panel: Grid, count: int) -> Looks:
    """Each rule from each start: an array (rules, starts, looks, fields).

    A run that is dead or choked is given up, and its last look stands for the rest. In a world of
    64 rows none is, and a look is the mean of the two halves'.
    """
    engine = new_engine(int(rules[0]), panel)
    halves = len(engine.histories)
    looks = np.zeros((len(rules), len(starts), count, FIELDS), np.int16)
    _watch(polynomial(rules), starts, engine, zeros(halves, _DRIFT_LOOKS), looks)
    return looks // halves


def watch_any(rule: int, starts: Words, panel: Grid, count: int) -> Looks:
    """The same for one rule of any space: an array (starts, looks, fields)."""
    engine = spaces.new_space_engine(rule, panel)
    halves = len(engine.histories)
    looks = np.zeros((len(starts), count, FIELDS), np.int16)
    _watch_any(starts, engine, zeros(halves, _DRIFT_LOOKS), looks)
    return looks // halves


@compiled
def _watch(
    polynomials: Words, starts: Words, engine: Engine, outlines: Words, looks: Looks
) -> None:
    for index, terms in enumerate(polynomials):
        for start in range(len(starts)):
            begin(engine, starts[start])
            own = looks[index, start]
            for at in range(len(own)):
                advance(engine, terms, LOOK_EVERY * at, LOOK_EVERY * (at + 1))
                if not _goes_on(engine.histories, engine.states, outlines, own, at):
                    break


@compiled
def _watch_any(starts: Words, engine: spaces.SpaceEngine, outlines: Words, looks: Looks) -> None:
    for start, own in enumerate(looks):
        spaces.begin(engine, starts[start])
        for at in range(len(own)):
            spaces.advance(engine, LOOK_EVERY * at, LOOK_EVERY * (at + 1))
            if not _goes_on(engine.histories, engine.states, outlines, own, at):
                break


@inner
def _goes_on(histories: Words, states: int, outlines: Words, looks: Looks, at: int) -> bool:
    """Take a look. If the run is hopeless, that stands for all the rest."""
    for half, history in enumerate(histories):
        seen = _look(history, LOOK_EVERY * (at + 1), states, outlines[half])
        for field in range(FIELDS):
            looks[at, field] += seen[field]
    if len(histories) > 1 or at + 1 < _PATIENCE:
        return True
    for look in looks[at + 1 - _PATIENCE : at + 1]:
        news, space = look[4], look[5]
        if news >= _LEAST_NEWS and space >= _LEAST_SPACE:
            return True
    for later in range(at + 1, len(looks)):
        for field in range(FIELDS):
            looks[later, field] = looks[at, field]
    return False


@inner
def _look(history: Words, now: int, states: int, outlines: Words) -> tuple[int, ...]:
    last, second = picture_at(history, now), picture_at(history, now - 1)
    third, fourth = picture_at(history, now - 2), picture_at(history, now - 3)
    flips, earlier = last ^ second, second ^ third
    older, oldest = third ^ fourth, fourth ^ picture_at(history, now - 4)
    lit, green, stirred = last | second, last & second, flips | earlier | older | oldest
    for age in range(2, states - 1):
        lit = lit | picture_at(history, now - age)
    shades = min(max(states - 3, 0), 3)  # a cell that fades goes through so many more
    changes = ones_in(flips | earlier) + ones_in(flips & second) * shades
    blinking = ones_in(flips & earlier & older & oldest)
    news = CELLS
    for lag in range(10, min(now, 18) + 1, 2):
        news = min(news, ones_in(last ^ picture_at(history, now - lag)))
    space, drift = _space(lit, outlines, now // LOOK_EVERY - 1)
    dust, solid = _textures(lit, green, stirred)
    swing = recent_swing(history, now, LOOK_EVERY)
    form = correlation(lit, 1) + correlation(lit, 3)
    gathering = correlation(stirred, 1) + correlation(stirred, 3)
    counts = ones_in(lit), ones_in(green), changes, blinking, news, space, drift, dust, solid
    glow = lit | third | fourth | picture_at(history, now - 4)
    ebb, frozen = CELLS, last
    for age in range(LOOK_EVERY):
        then = picture_at(history, now - age)
        ebb, frozen = min(ebb, ones_in(then)), frozen & then
    cover = glow | picture_at(history, now - states) | picture_at(history, now - states + 1)
    rows = history[now % FRAMES]
    rim = np.int64(min(population(rows[0]), population(rows[-1]))).item()
    themed = ones_in(glow), ones_in(cover), _bends(glow)
    more = 4 * swing, ones_in(last), ebb, ones_in(frozen), rim, *themed
    smoothness = correlation(last, 1) * CELLS // 100
    return (*counts, *more, smoothness, form * CELLS // 200, gathering * CELLS // 200)


@inlined
def _bends(lit: Block) -> int:
    lower = window(lit, lit, 8)
    least = ones_in(lit ^ rotated(lit, 8))
    for across in range(-16, 17, 8):
        least = min(least, ones_in(lit ^ rotated(lower, across)))
    return int(least)


@inlined
def _space(lit: Block, outlines: Words, at: int) -> tuple[int, int]:
    """The space and the drift. Until the ring of outlines is full, drift is from the first."""
    spread = lit | rotated(lit, 1) | rotated(lit, -1)
    near = above(spread, spread) | spread | below(spread, spread)
    drift = ones_in(near ^ block_at(outlines, at % _DRIFT_LOOKS * (at >= _DRIFT_LOOKS)))
    put_block(outlines, at % _DRIFT_LOOKS, near)
    return CELLS - ones_in(near), drift if at else ones_in(near)


@inlined
def _textures(lit: Block, green: Block, stirred: Block) -> tuple[int, int]:
    one, two = add(above(lit, lit), below(lit, lit), rotated(lit, 1))
    dust = without(lit, stirred | two | one & rotated(lit, -1))
    beside = rotated(green, 1) & rotated(green, -1)
    return ones_in(dust), ones_in(green & beside & above(green, green) & below(green, green))
