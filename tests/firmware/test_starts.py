"""The starts, and the options that name them."""

import numpy as np
import pytest

from explorer.model import options
from explorer.model.soup import random_world
from explorer.model.tiling import Tiling
from explorer.notation.dial_text import parse_dial, parse_replay
from explorer.starts.shapes import shaped_world

pytest_plugins = ["bench"]

GRIDS = ["B3/S1234", "B13/S012V", "B24/S35H", "B346/S234P", "B45/S3456L", "B2/S345/C4", "3D4..6/5"]


def cells_of(start, seed=3, density=5):
    world = shaped_world(start, seed, density, Tiling(0))
    return np.unpackbits(np.frombuffer(world, np.uint8)).reshape(32, 64)


def mirrors(picture, axis):
    """Whether it has a mirror near the middle. A hexagon's or a triangle's lies a little off it."""
    flipped = np.flip(picture, axis)
    return any((np.roll(flipped, shift, axis) == picture).all() for shift in range(-3, 4))


def test_a_blob_is_the_middle_of_the_seeds_soup():
    soup = np.unpackbits(np.frombuffer(random_world(3, 5), np.uint8)).reshape(32, 64)
    y, x = np.mgrid[:32, :64]
    assert (cells_of(options.BLOB) == soup * (np.hypot(x - 31.5, y - 15.5) <= 8)).all()


def test_a_cell_is_alone_in_the_middle():
    assert np.argwhere(cells_of(options.CELL)).tolist() == [[16, 32]]


def test_a_mirrored_soup_repeats_its_top_left_quarter():
    soup = np.unpackbits(np.frombuffer(random_world(3, 5), np.uint8)).reshape(32, 64)
    top = np.hstack([soup[:16, :32], soup[:16, 31::-1]])
    assert (cells_of(options.MIRROR) == np.vstack([top, top[::-1]])).all()


def test_a_snowflake_has_diagonal_mirrors_too():
    middle = cells_of(options.SNOWFLAKE)[:, 16:48]
    assert 60 < middle.sum() == cells_of(options.SNOWFLAKE).sum()
    assert (middle == middle.T).all() and (middle == middle[::-1]).all()


@pytest.mark.parametrize("rule", GRIDS)
@pytest.mark.parametrize("start", ["mirror", "snowflake"])
def test_a_symmetric_start_stays_symmetric_on_every_grid(power_up, rule, start):
    bench = power_up()
    bench.first_after(f"{rule} {2 if '3D' in rule else 4}40 from {start} seed 5")
    picture = next(frame for frame in bench.frames() if frame.generation == 4).cells
    assert picture.any() and mirrors(picture, 0) and mirrors(picture, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("014010340 from blob", "014 010 340 from blob"),
        ("B3/S23 450 start Mirrored", "014 010 450 from mirror"),
        ("Life, from a single cell", "014 010 340 from cell"),
        ("Life --start=snowflake", "014 010 340 from snowflake"),
        ("Life start from blob 70%", "014 010 740 from blob"),
        (
            "Life from its ships for 480 generations at 8 gen/s",
            "014 010 340 from ships for 480 at 8/s",
        ),
        ("B2/S34H at 5/s", "030 004 340 hexagonal at 5/s"),
        ("The Show", "999 999 050"),
        ("show hexagonal", "999 999 050 hexagonal"),
    ],
)
def test_a_style_is_read_as_typed_and_as_printed(typed, meant):
    assert str(parse_dial(typed)) == str(parse_dial(meant)) == meant


@pytest.mark.parametrize("text", ["Life from blob seed 7", "Life seed 7 from blob"])
def test_the_seed_may_stand_on_either_side(text):
    dial, seed = parse_replay(text)
    assert (str(dial), seed) == ("014 010 340 from blob", 7)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("from blub", "they are soup, blob"),
        ("from", "name a start"),
        ("from blob 35%", "10%, 20%"),
        ("at 61/s", "from 1 to 60"),
        ("at 0/s", "from 1 to 60"),
        ("for ever", "from 1 to 63245"),
    ],
)
def test_a_bad_style_is_refused_with_its_cure(words, cause):
    with pytest.raises(ValueError, match=cause):
        parse_dial("014010340 " + words)


def test_the_console_chooses_a_start_until_the_next_dial(power_up):
    bench = power_up("016012340")
    bench.play()
    assert bench.first_after("start cell").cells.sum() == 1
    assert bench.play().cells.sum() == 1 and bench.said(", from cell, ") == 1
    bench.board.wheels.set_dial("016012440")
    bench.run(1)
    assert bench.play().cells.sum() > 700


def test_life_flies_its_ships_if_asked(power_up):
    bench = power_up()
    first = bench.first_after("Life from ships")
    later = next(frame for frame in bench.frames() if frame.generation == 120)
    assert 10 <= (first.cells & 1).sum() == (later.cells & 1).sum()


def test_a_line_from_a_shipped_pattern_replays_under_any_rule(power_up):
    bench = power_up()
    bench.first_after("dial 014110050, rule 014110 B36/S23, seed 3, from pulsar.rle, period 3")
    assert bench.show.run.start.name == "pulsar.rle"
