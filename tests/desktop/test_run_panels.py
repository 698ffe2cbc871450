"""`--panel`: what is printed and saved has the panel's size."""

import pytest
from click.testing import CliRunner
from PIL import Image

from explorer.model.grid import Grid
from explorer.notation.panel_text import parse_panel
from lifedial import pattern_files
from lifedial.census import Entry, census
from lifedial.commands.run import command


@pytest.mark.parametrize(
    ("rule", "size"),
    [
        *((f"B36/S23:T{size.replace('x', ',')}", size) for size in ("32x16", "32x64", "128x64")),
        ("B2/S34/C4H", "32x64"),
        ("B346/S23P", "32x16"),
        ("B46/S456XL", "32x32"),
        ("3D0,3..6/6", "96x32"),
    ],
)
def test_a_run_is_replayed_and_goes_on_from_its_file(monkeypatch, tmp_path, rule, size):
    def run(*arguments):
        done = CliRunner().invoke(command, ["--panel", size, *map(str, arguments)])
        assert done.exit_code == 0, done.output
        return done.stdout.split(), done.stderr.splitlines()[0]

    monkeypatch.chdir(tmp_path)
    width, height = parse_panel(size)
    whole, line = run(rule, "--seed", 4, "--generations", 6, "--out", "all.gif")
    run(line, "--generations", 3, "--out", "half.rle")
    assert (len(whole[0]), len(whole)) == (width, height) and "+" in "".join(whole)
    assert run(rule, "--pattern", "half.rle", "--generations", 3)[0] == whole
    assert Image.open("all.gif").size == (8 * width, 8 * height)


@pytest.mark.parametrize("size", [(32, 16), (16, 32), (128, 64)])
def test_the_census_names_a_glider_on_any_panel(size):
    world = pattern_files.read(b"bo$2bo$3o!", Grid(*size)).world
    assert census(world, 0o014010, Grid(*size)) == [Entry("glider", 1, 4, "c/4 diagonal")]
