"""As many patterns, tours and lines as an M4 takes, and then the dearest things to play."""

from random import Random

import pytest

from lifedial.emulator import EmulatedBoard

DEAREST = "B13468Y/S0259X/C16L"
LINES = [
    f"{DEAREST} 350 at 5/s", "B2-a/S12", "Life 4555 050", "Star Wars (345/2/4) 050",
    f"{DEAREST} 350 from mirror", "Day & Night from snowflake", "B/S 350", "HighLif", "favourites",
    DEAREST.replace("16", "15"), "memory",
]  # fmt: skip
TOURS = ["show", "999999350", "014999050", "999888450", "099999050", "999999550", "909999050"]


@pytest.mark.parametrize("tours", [0, 7])
@pytest.mark.parametrize("height", [32, 64])
def test_whatever_it_takes_it_plays(height, tours):
    draw, files = Random(1), {}
    for number in range(30):
        rows = ["".join(draw.choices(".O", k=64)) for _ in range(height)]
        files[f"patterns/own-{number}.cells"] = "\n".join(rows).encode()
    lines = TOURS[:tours] + ["016 012 550 for 300 at 8/s"] * (25 * tours + 1)
    files["playlist.txt"] = "\n".join(lines).encode()
    board = EmulatedBoard(panel=f"64x{height}", dial="014010350", files=files)
    board.run_until_printed("^Lifedial: ", timeout=60)
    board.run(7)
    board.console.type("playlist\r")
    for _ in range(tours + 1):
        board.run(1.8)
        board.press("UP")
        board.run(0.1)
        board.release("UP")
    for line in LINES:
        board.run(3)
        board.console.type(line + "\r")
    board.run_until_printed("^Memory: ")
    assert any("there is no room for more" in line for line in board.console.lines)
    assert board.faults == [] and not any("Traceback" in line for line in board.console.lines)


@pytest.mark.parametrize("size", ["64x32", "64x64"])
def test_from_source_it_plays_the_wheels_and_names_a_panel_that_is_too_large(size):
    board = EmulatedBoard(panel=size, dial="014010500", source=True)
    board.run_until_printed("^dial 014010500", timeout=40)
    assert any("No memory for 64x64" in line for line in board.console.lines) == (size == "64x64")
    assert board.faults == [] and not any("Traceback" in line for line in board.console.lines)
