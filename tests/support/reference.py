"""The plain statement of what the cores compute, by the classic method.

Each cell keeps its live neighbours + 10 * alive, which indexes the rule's table. Only the cells
whose neighbourhood changed are looked at again.
"""

import rules
from explorer.model.grid import STANDARD

WIDTH, HEIGHT = STANDARD.width, STANDARD.height
CELLS = WIDTH * HEIGHT
STEPS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
NEIGHBOURS = [
    [(y + dy) % HEIGHT * WIDTH + (x + dx) % WIDTH for dx, dy in STEPS]
    for y in range(HEIGHT)
    for x in range(WIDTH)
]


def cells_of(world):
    return [world[cell >> 3] >> 7 - (cell & 7) & 1 for cell in range(CELLS)]


def world_of(cells):
    return int("".join(map(str, cells)), 2).to_bytes(CELLS // 8, "big")


def tallies(world):
    alive = cells_of(world)
    return [sum(alive[n] for n in NEIGHBOURS[cell]) + 10 * alive[cell] for cell in range(CELLS)]


def evolve(rule, world):
    """Yields the worlds of generations 1, 2, 3..."""
    table, tally = rules.table(rule), tallies(world)
    stirred = range(CELLS)
    while True:
        flipping = [cell for cell in stirred if table[tally[cell]] != tally[cell] // 10]
        stirred = set(flipping)
        for cell in flipping:
            change = -1 if tally[cell] >= 10 else 1
            tally[cell] += 10 * change
            for neighbour in NEIGHBOURS[cell]:
                tally[neighbour] += change
            stirred.update(NEIGHBOURS[cell])
        yield world_of(count // 10 for count in tally)


def colours(before, after):
    """Each cell's colour index, row by row."""
    return bytes(2 * was + now for was, now in zip(cells_of(before), cells_of(after)))
