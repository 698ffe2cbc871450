"""Flies a pattern for one period, to learn whether it is one spaceship, and in which rules."""

import numpy as np
from numpy.typing import NDArray

from lifedial.engines.compiling import compiled
from lifedial.engines.lookups import root_of
from lifedial.engines.rule_bits import ALIVE, EVERY_CASE, NEVER_IN_SHIPS
from lifedial.spaceships.ship import Phase, Sighting, berthed
from lifedial.worlds import States

LONGEST_PERIOD = 255  # that the table can hold

_FIELD = 64
# A phase's place on the plane and its size, by column of `boxes`.
_LEFT, _TOP, _WIDTH, _HEIGHT = range(4)

Boxes = NDArray[np.int64]


@compiled
def _fly(cells: States, rule: int) -> tuple[States, Boxes, int]:
    """Each phase with a margin of two, and the first again; their boxes; and the cases they meet.

    There are no phases if the pattern does not come back.
    """
    phases = np.empty((LONGEST_PERIOD + 1, _FIELD + 4, _FIELD + 4), np.uint8)
    boxes = np.zeros((LONGEST_PERIOD + 1, 4), np.int64)
    after = np.zeros((_FIELD + 4, _FIELD + 4), np.uint8)
    height, width = cells.shape
    for y in range(height):
        for x in range(width):
            after[y, x] = cells[y, x]
    cases = origin_x = origin_y = 0
    for age in range(LONGEST_PERIOD + 1):
        left, top, right, bottom = width, height, -1, -1
        for y in range(height):
            for x in range(width):
                if after[y, x]:
                    left, top, right, bottom = min(left, x), min(top, y), max(right, x), y
        width, height = right - left + 1, bottom - top + 1
        if right < 0 or max(width, height) > _FIELD:
            break
        origin_x, origin_y = origin_x + left, origin_y + top
        boxes[age, _LEFT], boxes[age, _TOP] = origin_x, origin_y
        boxes[age, _WIDTH], boxes[age, _HEIGHT] = width, height
        phase = phases[age]
        is_back = age > 0 and width == boxes[0, _WIDTH] and height == boxes[0, _HEIGHT]
        for y in range(height + 4):
            for x in range(width + 4):
                is_inside = 2 <= y < height + 2 and 2 <= x < width + 2
                phase[y, x] = after[top + y - 2, left + x - 2] if is_inside else 0
                is_back = is_back and phase[y, x] == phases[0, y, x]
        if is_back:
            return phases[: age + 1], boxes[: age + 1], cases
        origin_x, origin_y, width, height = origin_x - 1, origin_y - 1, width + 2, height + 2
        for y in range(height):
            for x in range(width):
                case = ALIVE - 1 if phase[y + 1, x + 1] else 0
                for near in range(9):
                    case += phase[y + near // 3, x + near % 3]
                cases |= 1 << case
                after[y, x] = rule >> case & 1
    return phases[:0], boxes[:0], cases


@compiled
def _parts(phases: States, boxes: Boxes, rule: int, cases: int) -> NDArray[np.int64]:
    """For each cell of the first phase, a number that inseparable cells share, or 0 if it is dead.

    Suppose that the pattern were two that ignore each other. Only some ways of dealing a
    neighbourhood's cells between the two give the right next state. Cells that are together in
    every such deal are joined, until nothing changes. So cells that are joined cannot be parted,
    in any rule that agrees with this one on `cases`.
    """
    period = len(phases) - 1
    may_be = ~rule | ~cases, (rule | ~cases) & ~NEVER_IN_SHIPS  # dead, and alive, by case
    numbers = np.zeros((period, boxes[:, _HEIGHT].max() + 4, boxes[:, _WIDTH].max() + 4), np.int64)
    total = 0
    for age in range(period):
        for y in range(boxes[age, _HEIGHT] + 4):
            for x in range(boxes[age, _WIDTH] + 4):
                if phases[age, y, x]:
                    total += 1
                    numbers[age, y, x] = total
    groups = np.arange(total + 1)
    present, weights, apart = np.zeros(10, np.int64), np.zeros(10, np.int64), np.zeros(10, np.int64)
    left, left_before = total, 0
    while 1 < left != left_before:
        left_before = left
        for age in range(period):
            across = boxes[age, _LEFT] - boxes[age + 1, _LEFT] + 1
            down = boxes[age, _TOP] - boxes[age + 1, _TOP] + 1
            for y in range(boxes[age, _HEIGHT] + 2):
                for x in range(boxes[age, _WIDTH] + 2):
                    count = case = 0
                    for near in range(9):
                        cell = numbers[age, y + near // 3, x + near % 3]
                        if cell:
                            present[count], weights[count], at = root_of(groups, cell), 0, 0
                            while present[at] != present[count]:
                                at += 1
                            weights[at] += ALIVE if near == 4 else 1
                            case += ALIVE if near == 4 else 1
                            count += at == count
                    lives = rule >> case & 1
                    if lives:
                        present[count] = numbers[(age + 1) % period, y + down, x + across]
                    if count + lives < 2:
                        continue
                    for at in range(count + 1):
                        apart[at] = 0
                    for deal in range(1 << count - 1):
                        share = 0
                        for at in range(count):
                            share += weights[at] * (deal >> at & 1)
                        for own in range(lives + 1):
                            if may_be[own] >> share & may_be[lives - own] >> case - share & 1:
                                sides = deal | own << count
                                for at in range(count + lives):
                                    apart[at] |= sides ^ -(sides >> at & 1)
                    for at in range(count + lives):
                        for other in range(at):
                            one = root_of(groups, present[at])
                            two = root_of(groups, present[other])
                            if one != two and not apart[at] >> other & 1:
                                groups[one] = two
                                left -= 1
    first: NDArray[np.int64] = numbers[0]
    for y in range(first.shape[0]):
        for x in range(first.shape[1]):
            first[y, x] = root_of(groups, first[y, x])
    return first


def ships_in(cells: States, rule: int) -> list[Sighting]:
    """The ship that a pattern is a phase of, or those of a flotilla. It is at most 64 each way."""
    phases, boxes, met = _fly(np.ascontiguousarray(cells), rule)
    if not len(phases) or (boxes[0] == boxes[-1]).all():
        return []
    # Its parts may be held together by a case that only they would meet, if they were alone.
    for cases in (met, EVERY_CASE):
        parts = _parts(phases, boxes, rule, cases)
        numbers = set(parts.ravel().tolist()) - {0}
        if len(numbers) == 1:
            break
    else:
        pieces = [(parts == number)[2:-2, 2:-2].astype(np.uint8) for number in sorted(numbers)]
        return [ship for piece in pieces for ship in ships_in(piece, rule)]
    flight = [
        (phase[2 : 2 + height, 2 : 2 + width], left, top)
        for phase, (left, top, width, height) in zip(phases, boxes.tolist())
    ]
    return [Sighting(berthed(_in_standard_form(flight)), cases, rule & cases)]


def _in_standard_form(flight: list[Phase]) -> list[Phase]:
    """Heading between east and south-east, from its smallest phase, however it was found."""
    dx, dy = flight[-1][1] - flight[0][1], flight[-1][2] - flight[0][2]
    if dx < 0:
        flight = _turned(_flipped(_turned(flight)))
    if dy < 0:
        flight = _flipped(flight)
    if abs(dy) > abs(dx):
        flight = _turned(flight)
    dy, dx = sorted((abs(dx), abs(dy)))
    forms = [flight] + [_flipped(flight)] * (dy == 0) + [_turned(flight)] * (dx == dy)
    *_, age, form = min(
        (np.count_nonzero(cells), cells.size, cells.shape, cells.tobytes(), age, form)
        for form, phases in enumerate(forms)
        for age, (cells, _, _) in enumerate(phases[:-1])
    )
    next_lap = [(cells, x + dx, y + dy) for cells, x, y in forms[form][1 : age + 1]]
    return forms[form][age:] + next_lap


def _flipped(flight: list[Phase]) -> list[Phase]:
    return [(cells[::-1], x, -y - len(cells)) for cells, x, y in flight]


def _turned(flight: list[Phase]) -> list[Phase]:
    return [(cells.T, y, x) for cells, x, y in flight]
