"""What else some grids need: the shapes of cells, and circuits for fading and the cubes' view."""

from __future__ import annotations

from explorer.cores.circuit import ALL, NONE, Circuit
from explorer.model import geometry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from explorer.cores.words import Words
    from explorer.model.tiling import Tiling


def shapes(tiling: Tiling, tables: tuple[Words, Words]) -> None:
    """Fills the tables of shapes.py."""
    for y in range(2):
        for cell in range(16):
            first, bit = 64 * y + cell // 4 * 16, 8 >> cell % 4
            for led_x, led_y in geometry.leds(tiling, cell + 1 - tiling.pitch, y):
                for four in range(bit, 16) if 0 <= led_x < 16 else ():
                    if four & bit:
                        tables[led_y & 1][first + four] |= 0x8000 >> led_x


def ageing(
    oldest: int, digits: int, size: int, kind: type[Circuit] = Circuit
) -> Callable[..., int]:
    """Once the living have stepped, it bars births among the fading, and counts the ages up."""
    circuit = kind()
    fading, expiring = NONE, ALL
    ages = _planes(circuit, "old", 1 + digits, size)[1:]
    for at, digit in enumerate(ages):
        fading = circuit.either(fading, digit)
        if oldest >> at & 1:  # no lesser age has all of these digits
            expiring = circuit.both(expiring, digit)
    alive = circuit.but_not(circuit.input("new[at]"), fading)
    carry = circuit.either(fading, circuit.but_not(circuit.input("old[at]"), alive))
    outputs = [("new[at]=", alive)]
    for at, digit in enumerate(ages, 1):
        older = circuit.but_not(circuit.differ(digit, carry), expiring)
        outputs.append((f"new[at+{at * size}]=", older))
        carry = circuit.both(carry, digit)
    return circuit.function("old,new,at", outputs)


def shading(
    oldest: int, digits: int, size: int, kind: type[Circuit] = Circuit
) -> Callable[..., int]:
    """It fills a word of each binary digit of the colour index: see screen/shades.py."""
    circuit = kind()
    alive, *ages = _planes(circuit, "new", 1 + digits, size)
    colors = [0, 2]
    for age in range(2, oldest + 1):  # a long fade goes by the highest digit, which takes few gates
        is_long = oldest > 7
        colors.append(
            4 + (min(2, age >> digits - 2) if is_long else (6 * age - 9) // (2 * oldest - 2))
        )
    bits = [circuit.look_up([color >> bit & 1 for color in colors], ages) for bit in range(3)]
    survivors = circuit.both(alive, circuit.input("old[at]"))
    ones, twos = circuit.either(bits[0], alive), circuit.either(bits[1], survivors)
    return _coloring(circuit, ones, twos, bits[2])


def view(depth: int, size: int) -> Callable[..., int]:
    """The same for cubes. A line of sight is green if any cube in its half has survived."""
    circuit, ghosts = Circuit(), NONE
    alive, green = [NONE, NONE], [NONE, NONE]  # in the near half, and in the far one
    slices = zip(_planes(circuit, "old", depth, size), _planes(circuit, "new", depth, size))
    for z, (was, now) in enumerate(slices):
        half = 2 * z // depth
        alive[half] = circuit.either(alive[half], now)
        green[half] = circuit.either(green[half], circuit.both(was, now))
        ghosts = circuit.either(ghosts, was)
    far = circuit.but_not(alive[1], alive[0])
    ghosts = circuit.but_not(ghosts, circuit.either(alive[0], alive[1]))  # they lie behind all
    twos = circuit.either(green[0], circuit.both(far, green[1]))
    return _coloring(circuit, circuit.either(alive[0], ghosts), twos, circuit.either(far, ghosts))


def _planes(circuit: Circuit, name: str, count: int, size: int) -> list[int]:
    return [circuit.input(f"{name}[at+{n * size}]" if n else name + "[at]") for n in range(count)]


def _coloring(circuit: Circuit, ones: int, twos: int, fours: int) -> Callable[..., int]:
    outputs = [("ones[at]=", ones), ("twos[at]=", twos), ("fours[at]=", fours)]
    return circuit.function("old,new,ones,twos,fours,at", outputs)
