"""The fast engine for two states on the square grid: the plane in tiles, of which few are awake.

A tile and a margin of its neighbours fill a block of 32 × 32. The block's edges spoil one more
ring of the margin in each generation, so the tile itself is right for as many generations as the
margin is wide. That is a *stride*. A tile sleeps if one leaves it, and its margin, as they were.

A block has every fourth row in turn: 0, 4 ... 28, and then those from 2, from 1 and from 3. So the
rows above those in one vector register are mostly in another, in the same places, and need no
shuffling.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model import family
from lifedial.engines.blocks import (
    ROWS,
    Block,
    Words,
    add_blocks,
    align_stack,
    block_at,
    bytes_in_use,
    ones_in,
    put_block,
    shuffler,
    without,
    words_in_use,
    zeros,
)
from lifedial.engines.compiling import inlined, inner, trailing_zeros
from lifedial.engines.lookups import Numbers, row_for
from lifedial.engines.plane import FIELD, MIDDLE, X, Y, Z, tables_of
from lifedial.engines.rule_bits import polynomial
from lifedial.engines.square import outcomes, total
from rules import LIFE

MARGIN = 4
SIDE = ROWS - 2 * MARGIN
MOST_TILES = 8192

Rows = NDArray[np.uint32]
Small = NDArray[np.uint32]  # unsigned, so that no index is checked for being negative

_BITS = MOST_TILES.bit_length()
# Tile 0 stands for every tile that was never needed. `facts` has each of these for all tiles.
LEFT, TOP, POPULATION, _ROW = range(4)
# And of `totals`.
TILES, AWAKE, CELLS = range(3)

_WAYS = 9  # to the tiles around one and itself, row by row
_INSIDE = (1 << SIDE) - 1 << MARGIN
_OFFSET = (MARGIN - MIDDLE) % SIDE  # so that a soup starts in the middle of a tile
_ROW_OF_WORD = np.add.outer((0, 2, 1, 3), range(0, ROWS, 4)).ravel()
_WORD_OF_ROW = np.argsort(_ROW_OF_WORD)
# By which of a row's four bytes have changed: the first is its west edge, and the last its east.
_SIDES = np.array([some & 1 | (some > 0) << 1 | some >> 3 << 2 for some in range(16)])


def _patched(rows: range, shift: int = 0) -> Block:
    """A function that gives one block, but with these rows from so far down in another."""
    return shuffler(
        [
            ROWS + int(_WORD_OF_ROW[(row + shift) % ROWS]) if row in rows else word
            for word, row in enumerate(_ROW_OF_WORD)
        ]
    )


_above, _below = _patched(range(ROWS), -1), _patched(range(ROWS), 1)
_with_top, _with_bottom = _patched(range(MARGIN), SIDE), _patched(range(ROWS - MARGIN, ROWS), -SIDE)
_with_middle = _patched(range(MARGIN, ROWS - MARGIN))


class Tiles(NamedTuple):
    rows: Rows
    later_rows: Rows  # of those that are awake
    facts: Small
    links: Small  # by tile, and then by way
    directory: Numbers  # a tile's key, and its number
    awake: Small  # a list
    is_woken: Small  # by tile: not 0 if it is to be in that list
    totals: Numbers
    terms: Words  # by the generation's parity, and then for `stir`
    generations: int  # MARGIN: loops over a constant would be unrolled, and slow to compile
    is_life: bool


def new_tiles(rule: int) -> Tiles:
    tables = tables_of(rule)
    turns = [family.make(family.SQUARE, 2, *map(np.flatnonzero, tables[at])) for at in (0, -1)]
    fewest = np.flatnonzero(tables[0][0] | tables[-1][0]).min(initial=9)
    crowded = family.make(family.SQUARE, 2, range(fewest, 9), range(9))
    return Tiles(
        rows=zeros(MOST_TILES, word=np.uint32),
        later_rows=zeros(MOST_TILES, word=np.uint32),
        facts=np.zeros(4 * MOST_TILES, np.uint32),
        links=np.zeros(MOST_TILES * _WAYS, np.uint32),
        directory=np.zeros((1 << _BITS, 2), np.int64),
        awake=np.zeros(MOST_TILES, np.uint32),
        is_woken=zeros(MOST_TILES // ROWS, word=np.uint32).ravel(),
        totals=np.zeros(3, np.int64),
        terms=polynomial(np.array([*turns, crowded])),
        generations=MARGIN,
        is_life=rule == LIFE,
    )


@inlined
def fact(tiles: Tiles, tile: int, which: int) -> int:
    return int(np.int64(tiles.facts[np.uint64(which * MOST_TILES + tile)]))


@inlined
def _note(tiles: Tiles, tile: int, which: int, value: int) -> None:
    tiles.facts[np.uint64(which * MOST_TILES + tile)] = value


@inlined
def _link(tiles: Tiles, tile: int, way: int) -> int:
    return int(tiles.links[np.uint64(np.int64(tile) * _WAYS + way)])


@inner
def load(tiles: Tiles, cells: Numbers) -> bool:
    """Start afresh with these cells. False if they are too scattered."""
    totals = tiles.totals
    for tile in range(1, totals[TILES]):
        tiles.directory[fact(tiles, tile, _ROW), 0] = 0
    totals[TILES], totals[AWAKE], totals[CELLS] = 1, 0, 0
    return put(tiles, cells)


@inner
def put(tiles: Tiles, cells: Numbers) -> bool:
    """Add cells where there are none. False if the tiles run out."""
    for tile in tiles.awake[: tiles.totals[AWAKE]]:
        tiles.is_woken[tile] = 1
    tile = left = top = 0
    for cell in cells:
        x, y = (cell >> X & FIELD) - left, (cell >> Y & FIELD) - top
        if not (0 <= x < SIDE and 0 <= y < SIDE):
            if tiles.totals[TILES] > MOST_TILES - 2 * _WAYS:
                _list_woken(tiles)  # which clears their marks
                return False
            x, y = (x + left + _OFFSET) % SIDE, (y + top + _OFFSET) % SIDE
            left, top = (cell >> X & FIELD) - x, (cell >> Y & FIELD) - y
            tile = _tile_at(tiles, left, top)
        tiles.rows[tile, _WORD_OF_ROW[MARGIN + y]] |= np.uint32(1 << MARGIN + x)
        _note(tiles, tile, POPULATION, fact(tiles, tile, POPULATION) + 1)
        tiles.totals[CELLS] += 1
        changes = 1 << (MARGIN + y) // 4 * 4 + (MARGIN + x) // 8
        _wake_around(tiles, tile, changes)
    _list_woken(tiles)
    return True


@inner
def clear(tiles: Tiles, tile: int) -> None:
    """Of one that is far from any other cells."""
    put_block(tiles.rows, tile, block_at(tiles.rows, 0))
    tiles.totals[CELLS] -= fact(tiles, tile, POPULATION)
    _note(tiles, tile, POPULATION, 0)


@inner
def unload(tiles: Tiles, cells: Numbers) -> int:
    """List the cells, for which there must be room, and count them."""
    count = 0
    for tile in range(1, tiles.totals[TILES]):
        if fact(tiles, tile, POPULATION):
            count += list_tile(tiles, tile, tiles.rows[tile], cells[count:])
    return count


@inner
def list_tile(tiles: Tiles, tile: int, rows: Rows, cells: Numbers) -> int:
    """List the cells of `rows`, as if they were this tile's, and count them."""
    corner = fact(tiles, tile, LEFT) - MARGIN << X | fact(tiles, tile, TOP) - MARGIN << Y
    corner += (MIDDLE << Z) + 1
    count, words = 0, words_in_use(block_at(rows, 0))
    while words:
        word = trailing_zeros(words)
        words &= words - 1
        bits, start = np.int64(rows[word]), corner + (_ROW_OF_WORD[word] << Y)
        while bits:
            cells[count] = start + (trailing_zeros(bits) << X)
            count += 1
            bits &= bits - 1
    return count


@inner
def stir(tiles: Tiles, places: Numbers, later: Numbers) -> tuple[int, int]:
    """List each place that has a cell in the next stride, or enough neighbours for a birth.

    List the cells after that stride too. Gives both numbers, or -1 if there may be no room.
    """
    count = population = 0
    for tile in range(1, tiles.totals[TILES]):
        block = stirred = _with_margin(tiles, tile)
        if not bytes_in_use(block):
            continue
        if count + SIDE * SIDE > len(places):
            return -1, -1
        for generation in range(tiles.generations):
            stirred = stirred | _next(block, tiles.terms[2])
            block = _next(block, tiles.terms[generation & 1])
        put_block(tiles.later_rows, 0, _without_margin(stirred))
        put_block(tiles.later_rows, 1, _without_margin(block))
        count += list_tile(tiles, tile, tiles.later_rows[0], places[count:])
        population += list_tile(tiles, tile, tiles.later_rows[1], later[population:])
    return count, population


@inner
def run(tiles: Tiles, populations: Numbers, spare: Numbers) -> int:
    """A stride for each population, which it fills in. `spare` is room for the cells.

    Gives how many tiles it stepped, or -1 if they have run out.
    """
    align_stack()
    totals, stepped = tiles.totals, 0
    for at in range(len(populations)):
        # Loading the cells again frees the tiles that they have left behind.
        if not _has_room(tiles) and not (
            totals[CELLS] <= len(spare)
            and load(tiles, spare[: unload(tiles, spare)])
            and _has_room(tiles)
        ):
            return -1
        stepped += totals[AWAKE]
        _stride(tiles)
        populations[at] = totals[CELLS]
    return stepped


@inlined
def _has_room(tiles: Tiles) -> bool:
    """For one more stride."""
    return bool(tiles.totals[TILES] + 8 * tiles.totals[AWAKE] < MOST_TILES)


@inlined
def _stride(tiles: Tiles) -> None:
    rows, later_rows, _, _, _, awake, _, totals, terms, generations, is_life = tiles
    count = totals[AWAKE]
    # Life has a loop of its own, with two tiles at a time to keep the processor busy.
    awake[count] = 0
    for number in range(0, count if is_life else 0, 2):
        one, other = _with_margin(tiles, awake[number]), _with_margin(tiles, awake[number + 1])
        for _ in range(generations):
            one, other = _next_in_life(one), _next_in_life(other)
        put_block(later_rows, number, _without_margin(one))
        put_block(later_rows, number + 1, _without_margin(other))
    for number in range(0 if is_life else count):
        block = _with_margin(tiles, awake[number])
        for generation in range(generations):
            block = _next(block, terms[generation & 1])
        put_block(later_rows, number, _without_margin(block))
    gained = 0
    for number in range(count):
        tile, block = awake[number], block_at(later_rows, number)
        changes, population = bytes_in_use(block ^ block_at(rows, tile)), ones_in(block)
        put_block(rows, tile, block)
        gained += population - fact(tiles, tile, POPULATION)
        _note(tiles, tile, POPULATION, population)
        _wake_around(tiles, tile, changes)
    totals[CELLS] += gained
    _list_woken(tiles)


@inlined
def _three_rows(alive: Block) -> tuple[tuple[Block, Block, Block], tuple[Block, Block, Block]]:
    """The low and high bits of a cell's neighbours above it, below it and in its row."""
    west, east = alive << 1, alive >> 1
    ones, twos = add_blocks((west, east, alive))
    return (
        (_above(ones, ones), _below(ones, ones), west ^ east),
        (_above(twos, twos), _below(twos, twos), west & east),
    )


@inlined
def _next(alive: Block, terms: Words) -> Block:
    low_bits, high_bits = _three_rows(alive)
    return outcomes(terms, alive, total(low_bits, high_bits))


@inlined
def _next_in_life(alive: Block) -> Block:
    """In half the work."""
    low_bits, high_bits = _three_rows(alive)
    (ones, carry), (pairs, quads) = add_blocks(low_bits), add_blocks(high_bits)
    return without((ones | alive) & (pairs ^ carry), quads)


@inlined
def _with_margin(tiles: Tiles, tile: int) -> Block:
    beside = _column(tiles, tile, 0) >> SIDE | _column(tiles, tile, 2) << SIDE
    return beside | _column(tiles, tile, 1)


@inlined
def _without_margin(block: Block) -> Block:
    return _with_middle(block & 0, block) & _INSIDE


@inlined
def _column(tiles: Tiles, tile: int, way: int) -> Block:
    """A tile, with the margins that those above and below it give."""
    over, under = _link(tiles, tile, way), _link(tiles, tile, way + 6)
    block = _with_top(block_at(tiles.rows, _link(tiles, tile, way + 3)), block_at(tiles.rows, over))
    return _with_bottom(block, block_at(tiles.rows, under))


@inlined
def _wake_around(tiles: Tiles, tile: int, changes: int) -> None:
    """`changes` has four bits for each four rows, as `bytes_in_use`."""
    anywhere = changes | changes >> 16
    anywhere |= anywhere >> 8
    ways = _SIDES[changes >> 4 & 15] | _SIDES[changes >> 24 & 15] << 6
    ways |= _SIDES[(anywhere | anywhere >> 4) & 15] << 3
    for way in range(_WAYS):  # all of them, since a branch would often be mispredicted
        tiles.is_woken[np.uint64(_link(tiles, tile, way))] |= ways & 1 << way
    while tiles.is_woken[0]:
        way = trailing_zeros(np.int64(tiles.is_woken[0]))
        tiles.is_woken[0] ^= 1 << way
        left, top = fact(tiles, tile, LEFT), fact(tiles, tile, TOP)
        other = _tile_at(tiles, left + (way % 3 - 1) * SIDE, top + (way // 3 - 1) * SIDE)
        tiles.is_woken[other] = 1


@inlined
def _list_woken(tiles: Tiles) -> None:
    count = 0
    for first in range(0, tiles.totals[TILES], ROWS):
        flags = block_at(tiles.is_woken, first // ROWS)
        put_block(tiles.is_woken, first // ROWS, flags & 0)
        woken = words_in_use(flags)
        while woken:
            tiles.awake[np.uint32(count)] = first + trailing_zeros(woken)
            count += 1
            woken &= woken - 1
    tiles.totals[AWAKE] = count


@inner
def _tile_at(tiles: Tiles, left: int, top: int) -> int:
    """It is made if need be, and linked both ways with those around it."""
    directory, key = tiles.directory, left << X | top << Y
    row = row_for(directory, _BITS, key)
    if not directory[row, 0]:
        tile = tiles.totals[TILES]
        tiles.totals[TILES] += 1
        directory[row, 0], directory[row, 1] = key, tile
        for which, value in enumerate((left, top, 0, row)):
            _note(tiles, tile, which, value)
        put_block(tiles.rows, tile, block_at(tiles.rows, 0))
        for way in range(_WAYS):
            near = row_for(
                directory, _BITS, key + SIDE * ((way % 3 - 1 << X) + (way // 3 - 1 << Y))
            )
            other = directory[near, 1] if directory[near, 0] else 0
            tiles.links[tile * _WAYS + way] = other
            tiles.links[other * _WAYS + _WAYS - 1 - way] = tile
    return int(directory[row, 1])
