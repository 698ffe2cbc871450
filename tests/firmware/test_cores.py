"""The cores against the plain reference and against Golly."""

import random
import subprocess
from itertools import islice

import pytest

import reference
import sweep
from explorer.files.patterns import read
from explorer.model.soup import random_world
from lifedial.pattern_files import to_rle
from lifedial.virtual.probe import PlayingBoard

MODELS = ["s3", "m4"]


def test_the_sweeps_world_holds_all_18_cases():
    assert set(reference.tallies(sweep.WORLD)) == set(range(19)) - {9}


def test_the_reference_moves_a_glider_round_the_torus():
    glider = reference.world_of(int(cell in (1, 66, 128, 129, 130)) for cell in range(2048))
    moved = reference.world_of(int(cell in (66, 131, 193, 194, 195)) for cell in range(2048))
    worlds = list(islice(reference.evolve(0o014010, glider), 256))
    assert worlds[3] == moved
    assert worlds.index(glider) == 255


@pytest.mark.parametrize("model", MODELS)
def test_a_sample_of_all_rules_matches_the_reference(model):
    one_bit = [1 << bit for bit in range(18)]
    sample = [0, 0o777777, *one_bit, *random.Random(model).sample(range(1 << 18), 1500)]
    assert sweep.mismatches(model, sample) == []


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("digits", ["014010", "703703", "016012", "000001", "525252"])
def test_colours_follow_the_reference(model, digits):
    before, world = bytes(256), random_world(7, 4)
    later = reference.evolve(int(digits, 8), world)
    with PlayingBoard(digits + "440", model, seed=7) as player:
        for frame in islice(player.frames(), 25):
            assert frame.cells.tobytes() == reference.colours(before, world)
            before, world = world, next(later)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("digits", ["014010", "256020", "034120", "016012", "414610", "730710"])
def test_a_long_run_matches_golly(model, digits, needs, tmp_path):
    start, end = tmp_path / "start.rle", tmp_path / "end.rle"
    start.write_text(to_rle(random_world(11, 5), int(digits, 8)))
    subprocess.run([needs("bgolly"), "-q", "-q", "-m", "2000", "-o", end, start], check=True)
    with PlayingBoard(digits + "560", model, seed=11) as player:
        (last,) = islice(player.frames(), 2000, 2001)
    with end.open("rb") as file:
        theirs = read(file).world
    assert last.generation == 2000 and any(theirs)
    # Golly does not save where the cells are, so ours are read back without their place too.
    start.write_text(to_rle(last.world, int(digits, 8)).replace("#CXRLE", "#C"))
    with start.open("rb") as file:
        assert read(file).world == theirs
