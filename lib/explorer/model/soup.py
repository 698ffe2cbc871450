"""Random starts that are the same on every board and on the desktop.

The built-in generators differ from one Python to the next, but long-integer arithmetic does not.
Each step of x -> x * x + c, modulo a prime just under 10 ** 64, gives a digit to each of 64 cells.
A cell is alive if its digit is below the density, which makes its chance exactly 10 % x density.

People keep seeds, so these worlds must never change.
"""

from explorer.model.grid import STANDARD, Grid

MAX_SEED = 999_999_999

_PRIME = 10**64 - 51
_OFFSET = 3141592653589793238462643383279502884197169399375105820974944592  # digits of pi


def random_world(seed: int, density: int, grid: Grid = STANDARD) -> bytes:
    # Two steps are thrown away, since their digits still show how close two seeds are.
    state = _next(_next(_OFFSET + seed))
    # A row's digits are compared all at once: below the density, a byte keeps its high bit.
    ones = int.from_bytes(b"\1" * 64, "big")
    limits, zeros = ones * (0x7F + ord("0") + density), ones * ord("0")
    rows = []
    for _ in range(grid.world_bytes // 8):
        state = _next(state)
        digits = int.from_bytes(f"{state:064d}".encode(), "big")
        bits = zeros + (limits - digits >> 7 & ones)
        rows.append(int(bits.to_bytes(64, "big"), 2).to_bytes(8, "big"))
    return b"".join(rows)


def _next(state: int) -> int:
    return (state * state + _OFFSET) % _PRIME
