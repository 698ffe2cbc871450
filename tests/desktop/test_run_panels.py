"""`--panel`: what is printed and saved has the panel's size."""

import pytest
from PIL import Image

from explorer.notation.panel_text import parse_panel
from explorer.world.grid import Grid
from lifedial import pattern_files
from lifedial.census import Entry, census


@pytest.mark.parametrize("size", ["32x16", "32x64", "128x64"])
def test_a_saved_world_goes_on_where_it_stopped_on_that_panel(lifedial, tmp_path, size):
    def run(*arguments):
        done = lifedial("run", "B36/S23:T" + size.replace("x", ","), "--panel", size, *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    width, height = parse_panel(size)
    whole = run("--seed", 4, "--generations", 12, "--out", "all.gif")
    run("--seed", 4, "--generations", 6, "--out", "half.rle")
    assert (len(whole[0]), len(whole)) == (width, height)
    assert run("--pattern", "half.rle", "--generations", 6) == whole
    assert Image.open(tmp_path / "all.gif").size == (8 * width, 8 * height)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "Life", "--panel", "64x63"], "--panel 64x63: expected a size like"),
        (["sim", "--panel", "large"], "--panel large: expected a size like"),
        (["run", "Life", "--panel", "128x64", "--board", "m4"], "the M4 has no memory"),
    ],
)
def test_a_size_that_cannot_be_played_is_refused_with_its_cure(lifedial, arguments, cause):
    done = lifedial(*arguments)
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.parametrize("size", [(32, 16), (16, 32), (128, 64)])
def test_the_census_names_a_glider_on_any_panel(size):
    world = pattern_files.read(b"bo$2bo$3o!", Grid(*size)).world
    assert census(world, 0o014010, Grid(*size)) == [Entry("glider", 1, 4, "c/4 diagonal")]
