"""The compiled drive's memory and stack, on real interpreters. See interpreters.py.

Only CircuitPython's own build limits them as a board does. The WebAssembly build has 32 bits too,
so what is in use there is close to what is on the M4.
"""

import random
import re

import pytest

import interpreters
from explorer.files.storage import MOST
from explorer.model import family
from explorer.model.dial import Favourite
from lifedial.firmware import drive_files
from stored import stored

M4_KB = 134  # with its display open
# The stand-ins take 6 KB. With the names that an M4 has built in, they need a further table of 8.
STAND_INS_KB = 14
# With the stand-ins, and no part: for any Life-like rule, and for the dearest of the other grids.
MOST_IN_USE, MOST_WITH_GRIDS = 115_000, 124_000
LOADER = "lib/explorer/device/loader.py"
DEEPEST = b"Star Wars (345/2/4)"

# Each line of typed.txt is typed in turn, and then a few seconds pass.
PROGRAM = """
import gc, sys, bare_board
# The further table of names is taken while there is a gap for it, as an M4 does for mine.py.
for name in range(1260 * (sys.implementation.name == "circuitpython")):
    before = gc.mem_alloc()
    hasattr(gc, "%c%c" % (65 + name // 26, 97 + name % 26))
    if gc.mem_alloc() - before > 6000:
        break
def main():
    is_s3, nvm, ms = eval(open("given.txt").read())
    show, lap = bare_board.boot(is_s3, nvm=nvm, has_wheels=False)
    from explorer.device.loader import drop_part
    with open("typed.txt", "rb") as file:
        for line in file:
            bare_board.type_in(line)
            until = bare_board.board.now + ms
            while bare_board.board.now < until:
                lap()
                yield
            drop_part()
            yield
            print("in use", gc.mem_alloc())
"""

EVENING = [
    "HighLife 350", "keep playlist", "Brian's Brain", "Life 050", "Life 4555", "Maze from blob",
    "B13468Y/S0259X/C16L", "999999350 triangular", "playlist", "help", "brightness 20",
    "show", "play favourites", "B2/S34H 550 from snowflake", "014 010 599",
]  # fmt: skip
FILES = {
    "settings.toml": b'LIFE_BRIGHTNESS = "40%"\n',
    "playlist.txt": b"Life 360 at 15/s\nStar Wars 450 from mirror\nshow\n",
    "patterns/ship.rle": b"x = 5, y = 4, rule = B3/S23\nbo2bo$o$o3bo$4o!\n",
}


@pytest.fixture(params=interpreters.NAMES)
def play(request, needs):
    needs("node")

    def run(typed, files=FILES, nvm=b"", ms=2500, is_s3=False):
        """What is printed, and the bytes in use after each line."""
        # Not in the program, so that one compiled drive serves them all.
        files = {**files, "given.txt": repr((is_s3, bytes(nvm), ms)).encode()}
        files = {**files, "typed.txt": "".join(line + "\n" for line in typed).encode()}
        files[LOADER] = files.get(LOADER, drive_files()[LOADER]) + b"def drop_part(): bring(' ')"
        heap_kb = 2048 if is_s3 else M4_KB + STAND_INS_KB
        output = interpreters.run(request.param, PROGRAM, heap_kb, files, compiled=True)
        return output, [int(size) for size in re.findall(r"in use (\d+)", output)]

    return run


def test_an_evening_stays_under_the_ceiling_and_loses_nothing(play):
    output, in_use = play(EVENING * 4)
    assert (
        len(re.findall("^dial ", output, re.MULTILINE)) > 2 * len(EVENING) and "Not d" not in output
    )
    assert max(in_use) < MOST_WITH_GRIDS
    second, _, fourth = in_use[2 * len(EVENING) - 1 :: len(EVENING)]
    assert fourth - second < 300


def test_a_large_part_that_stays_loaded_is_found_out(play):
    loader = drive_files()[LOADER].replace(
        b"_drop_all(_loaded, part)",
        b"_drop_all(_loaded, part + ' ' + NOTATION)",
    )
    assert loader != drive_files()[LOADER]
    try:
        _, in_use = play(EVENING, {**FILES, LOADER: loader})
    except RuntimeError as error:  # where the heap is limited
        assert "MemoryError" in str(error)
    else:
        assert max(in_use) > MOST_WITH_GRIDS


def test_a_thousand_changes_of_rule_lose_nothing(play):
    draw, lines = random.Random(0), []
    for change in range(1000):
        rule = f"{draw.randrange(1 << 18):06o}" if change % 11 else "999999"
        density = change % 10 or int(rule == "999999")  # which at 0 is the show, of every grid
        lines.append(f"{rule}{density}30" if change % 100 < 99 else "014010599")
    output, in_use = play(lines, ms=100)
    marks = in_use[99::100]  # of one rule, since another's bits may pass for pointers to garbage
    assert "Not d" not in output and len(marks) == 10 and max(marks) < MOST_IN_USE
    assert min(marks[-3:]) - min(marks[1:4]) < 300


@pytest.mark.parametrize("interpreter", interpreters.NAMES)
@pytest.mark.parametrize("line", ["030030590", "B2/S345/C4 590", "B2/S34H 590", "3D4..7/5,6 290"])
def test_a_frame_takes_no_memory(interpreter, needs, line):
    needs("node")
    program = """
import gc, bare_board
show, lap = bare_board.boot(False, has_wheels=False)
def play(generations):
    last = show.run.generation + generations
    while show.run.generation < last:
        lap()
def main():
    bare_board.type_in(open("typed.txt", "rb").read())
    for _ in range(200):
        lap()
    yield
    gc.disable()
    before = gc.mem_alloc()
    play(100)
    print("taken", gc.mem_alloc() - before)
"""
    output = interpreters.run(
        interpreter, program, files={"typed.txt": f"{line}\r".encode()}, compiled=True
    )
    most = 300  # bytes: for the stand-ins, and for WebAssembly's floats
    assert int(re.search(r"taken (\d+)", output)[1]) < 100 * most


@pytest.mark.parametrize("dial", [DEEPEST, b"playlist"])
@pytest.mark.parametrize("is_s3", [False, True])
def test_the_deepest_rule_is_read_at_power_up(play, dial, is_s3):
    files = {"settings.toml": b"LIFE_DIAL = " + dial, "playlist.txt": DEEPEST}
    assert "rule 070004 B2/S345/C4" in play(["", "playing"], files, is_s3=is_s3)[0]


@pytest.mark.parametrize("is_s3", [False, True])
def test_a_full_list_of_another_grid_is_listed_and_written(play, is_s3):
    hexagons = family.make(family.HEXAGONAL)
    nvm = stored(*(Favourite(hexagons | rule % 64, 3 + rule // 64) for rule in range(MOST)))
    output, _ = play(["favourites", "rate 9", "play favourites", ""], nvm=nvm, is_s3=is_s3)
    assert output.count("hexagonal") == MOST and "Playing the favourites" in output
