"""Plays runs on the grids' engine, and takes a *look* at each when the dull-run detector would."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model.grid import Grid
from explorer.show.dull_runs import LOOK_EVERY
from lifedial.engines.compiling import compiled, inner
from lifedial.engines.grids import FRAMES, JOINED, Engine, advance, begin, join, new_engine
from lifedial.engines.rule_bits import Rules, polynomial
from lifedial.engines.square import ROWS, Words, add, copy_rows, rotated
from lifedial.surveys.measures import (
    CELLS,
    bits_set,
    correlation,
    difference,
    lit_in,
    recent_swing,
)

Looks = NDArray[np.int16]  # the last axis has the fields of a Look
Shares = NDArray[np.floating[Any]]

_DRIFT_LOOKS = 4
_LIT, _GREEN, _STIRRED, _SPREAD, _NEAR = range(5)  # planes of scratch
_OUTLINES = 5  # the first of a ring of planes
_LEAST_NEWS, _LEAST_SPACE = 8, CELLS // 40
_PATIENCE = 3  # hopeless looks in a row


class Look(NamedTuple):
    """Each is a share of the LEDs, but for the last two, which are correlations."""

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
    shape = len(starts), count, FIELDS
    scratch = np.zeros((2, _OUTLINES + _DRIFT_LOOKS, ROWS), np.uint64)
    if engine.twist != JOINED:
        looks = np.empty((len(rules), *shape), np.int16)
        _watch(polynomial(rules), starts, engine, scratch[0], looks)
        return looks
    halves = engine, new_engine(int(rules[0]), panel)
    by_half = np.empty((len(rules), 2, *shape), np.int16)
    for terms, own in zip(polynomial(rules), by_half):
        _watch_tall(terms, starts, halves, scratch, own)
    return np.asarray(by_half.sum(axis=1) // 2, np.int16)


@compiled
def _watch_tall(
    terms: Words, starts: Words, halves: tuple[Engine, Engine], scratch: Words, looks: Looks
) -> None:
    for start in range(len(starts)):
        for half in range(2):
            begin(halves[half], starts[start, half * ROWS :][:ROWS])
        for now in range(1, LOOK_EVERY * looks.shape[2] + 1):
            join(halves[0].workspace, halves[1].workspace)
            for half in range(2):
                advance(halves[half], terms, now - 1, now)
                if now % LOOK_EVERY == 0:
                    seen = _look(halves[half], now, scratch[half])
                    for field in range(FIELDS):
                        looks[half, start, now // LOOK_EVERY - 1, field] = seen[field]


@compiled
def _watch(polynomials: Words, starts: Words, engine: Engine, scratch: Words, looks: Looks) -> None:
    for index, terms in enumerate(polynomials):
        for start in range(len(starts)):
            begin(engine, starts[start])
            _run(engine, scratch, terms, looks[index, start])


@inner
def _run(engine: Engine, scratch: Words, terms: Words, looks: Looks) -> None:
    hopeless = 0
    for at in range(len(looks)):
        if hopeless == _PATIENCE:
            for field in range(FIELDS):
                looks[at, field] = looks[at - 1, field]
            continue
        now = LOOK_EVERY * (at + 1)
        advance(engine, terms, now - LOOK_EVERY, now)
        seen = _look(engine, now, scratch)
        for field in range(FIELDS):
            looks[at, field] = seen[field]
        news, space = seen[4], seen[5]
        hopeless = hopeless + 1 if news < _LEAST_NEWS or space < _LEAST_SPACE else 0


@inner
def _look(engine: Engine, now: int, scratch: Words) -> tuple[int, ...]:
    history, states = engine.history, engine.states
    last, second = history[now % FRAMES], history[(now - 1) % FRAMES]
    third, fourth = history[(now - 2) % FRAMES], history[(now - 3) % FRAMES]
    fifth = history[(now - 4) % FRAMES]
    lit, green, stirred = scratch[_LIT], scratch[_GREEN], scratch[_STIRRED]
    shades = min(max(states - 3, 0), 3)  # a cell that fades goes through so many more
    changes = blinking = 0
    for y in range(ROWS):
        flips, earlier = last[y] ^ second[y], second[y] ^ third[y]
        older, oldest = third[y] ^ fourth[y], fourth[y] ^ fifth[y]
        lit[y], green[y] = last[y] | second[y], last[y] & second[y]
        stirred[y] = flips | earlier | older | oldest
        changes += bits_set(flips | earlier) + bits_set(flips & second[y]) * shades
        blinking += bits_set(flips & earlier & older & oldest)
    for age in range(2, states - 1):
        for y in range(ROWS):
            lit[y] |= history[(now - age) % FRAMES, y]
    news = CELLS
    for lag in range(10, min(now, 18) + 1, 2):
        news = min(news, difference(last, history[(now - lag) % FRAMES]))
    space, drift = _space(scratch, now // LOOK_EVERY - 1)
    dust, solid = _textures(lit, green, stirred)
    swing = recent_swing(history, now, LOOK_EVERY)
    shining, moving = lit_in(lit), lit_in(stirred)
    form = correlation(lit, shining, 1) + correlation(lit, shining, 3)
    gathering = correlation(stirred, moving, 1) + correlation(stirred, moving, 3)
    counts = shining, lit_in(green), changes, blinking, news, space, drift, dust, solid
    return (*counts, 4 * swing, form * CELLS // 200, gathering * CELLS // 200)


@inner
def _space(scratch: Words, at: int) -> tuple[int, int]:
    """The space and the drift. Until the ring of outlines is full, drift is from the first."""
    lit, spread, near = scratch[_LIT], scratch[_SPREAD], scratch[_NEAR]
    for y in range(ROWS):
        spread[y] = lit[y] | rotated(lit[y], 1) | rotated(lit[y], 63)
    for y in range(ROWS):
        near[y] = spread[(y - 1) % ROWS] | spread[y] | spread[(y + 1) % ROWS]
    drift = difference(near, scratch[_OUTLINES + at % _DRIFT_LOOKS * (at >= _DRIFT_LOOKS)])
    copy_rows(near, scratch[_OUTLINES + at % _DRIFT_LOOKS])
    return CELLS - lit_in(near), drift if at else lit_in(near)


@inner
def _textures(lit: Words, green: Words, stirred: Words) -> tuple[int, int]:
    dust = solid = 0
    for y in range(ROWS):
        above, below = (y - 1) % ROWS, (y + 1) % ROWS
        one, two = add(lit[above], lit[below], rotated(lit[y], 1))
        dust += bits_set(lit[y] & ~(stirred[y] | two | one & rotated(lit[y], 63)))
        beside = rotated(green[y], 1) & rotated(green[y], 63)
        solid += bits_set(green[y] & beside & green[above] & green[below])
    return dust, solid
