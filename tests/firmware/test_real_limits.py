"""The stack and the heap, which only CircuitPython's own build limits as a board does."""

import pytest
from explorer.show.favourites import MOST, Favourites

import interpreters

M4_KB, S3_KB = 140, 2048  # the M4's 134, and room for this program and the stand-ins
DEEPEST = b"Star Wars (345/2/4)"

# code.py runs from a generator, so that little lies beneath it on the stack.
PROGRAM = """
import bare_board
from bare_board import board
def sleep(seconds):
    board.now += 1 + int(1000 * seconds)
    if board.now % 8000 < 40:
        board.now += 40
        if not typed:
            raise SystemExit
        bare_board.type_in(typed.pop(0))
def main():
    bare_board.install(False, lambda: board.now)
    board.now, board.sleep, board.nvm = 40, sleep, nvm
    board.I2CDevice = lambda *args: bare_board.fail(ValueError())
    try:
        with open("code.py") as file:
            exec(file.read(), {})
    except SystemExit:
        yield
"""


@pytest.fixture(params=interpreters.NAMES)
def play(request):
    def run(heap_kb, typed, files, nvm=bytes(320)):
        program = f"typed, nvm = {typed!r}, bytearray({bytes(nvm)!r})" + PROGRAM
        return interpreters.run(request.param, program, heap_kb, files)

    return run


@pytest.mark.parametrize("dial", [DEEPEST, b"playlist"])
def test_the_deepest_rule_is_read_at_power_up(play, dial):
    files = {"settings.toml": b"LIFE_DIAL = " + dial, "playlist.txt": DEEPEST}
    assert "rule 070004 B2/S345/C4" in play(S3_KB, [b"playing\r"], files)


@pytest.mark.parametrize("heap_kb", [M4_KB, S3_KB])
def test_a_full_list_of_another_grid_is_listed_and_written(play, heap_kb):
    nvm = bytearray(2000)
    Favourites(nvm).write([(2 << 18 | rule % 8, 3 + 16 * 1024 * rule) for rule in range(MOST)])
    files = {"settings.toml": b"LIFE_DIAL = 014010399"}
    output = play(heap_kb, [b"favourites\r", b"rate 9\r", b"play favourites\r"], files, nvm)
    assert output.count("hexagonal") == MOST and "Playing the favourites" in output


@pytest.mark.parametrize("interpreter", interpreters.NAMES)
def test_squares_come_back_after_another_grid_while_memory_is_held_back(interpreter):
    program = """
import bare_board
show, lap = bare_board.boot(False)
from explorer.device import heap
for _ in range(30):
    lap()
show.player._load_core(2 << 18)
show.player.free_core()
heap.unplug(heap.ALL_ROOM)
room = bytes(4000)
try:
    while not heap.is_roomy:
        heap._plugs = (heap._plugs, bytes(100))
except MemoryError:
    del room
print(show.player._load_core(0))
"""
    assert interpreters.run(interpreter, program, M4_KB + 50).endswith("True\n")
