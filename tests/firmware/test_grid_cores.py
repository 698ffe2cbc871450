"""The other grids' cores, on both boards, against their geometry."""

import random
import subprocess
from itertools import islice

import numpy as np
import pytest

import geometry
import light
import palette
from explorer.commands import PLAY
from explorer.cores.circuit import Circuit
from explorer.model import family
from explorer.model.dial import Dial
from explorer.model.grid import Grid
from explorer.model.soup import random_world
from explorer.model.tiling import Tiling
from explorer.notation.dial_text import parse_dial
from explorer.notation.rule_text import parse_rule
from lifedial import worlds
from lifedial.engines.torus import torus_of
from lifedial.pattern_files import load_cells, to_rle
from lifedial.virtual.probe import PlayingBoard

FAMILIES = [
    *family.choices()[1:],
    *(family.make(kind, 7) for kind in range(family.VON_NEUMANN, family.CUBIC)),
]


def dial_of(rule, run="450"):
    return Dial("000000" + run).with_rule(rule)


@pytest.mark.parametrize("model", ["s3", "m4"])
@pytest.mark.parametrize("of", FAMILIES, ids=family.title)
def test_a_run_follows_the_geometry(model, of):
    rule, panel = geometry.random_rule(random.Random(f"{model} {of}"), of), Grid(32, 16)
    tiling = Tiling(rule, panel)
    state = geometry.state_of(worlds.states_of(random_world(3, 4, tiling), tiling))
    with PlayingBoard(dial_of(rule), model, seed=3, grid=panel) as player:
        for frame in islice(player.frames(), family.states(rule) + 2):
            assert geometry.state_of(frame.states) == state
            state = geometry.step(state, rule, worlds.shape_of(tiling)[::-1])


@pytest.mark.parametrize("panel", [(64, 32), (16, 32), (96, 16), (128, 64)])
def test_random_rules_on_every_grid_and_panel(panel):
    """The arrays are quicker than the geometry, and test_tilings.py holds them to it."""
    draw = random.Random(str(panel))
    with PlayingBoard("014010450", grid=Grid(*panel)) as player:
        next(player.frames())
        for of in FAMILIES * 2:
            rule, density = geometry.random_rule(draw, of), draw.randrange(1, 10)
            player.show.obey((PLAY, dial_of(rule, f"{density}50"), 5))
            frames = (frame for frame in islice(player.frames(), 20) if frame.rule == rule)
            before, *later = islice(frames, 4)
            for frame in later:
                counts = torus_of(frame.tiling).counts(before.states)
                assert np.array_equal(frame.states, worlds.next_states(rule)[before.states, counts])
                if frame.tiling.depth == 1:
                    shown = frame.states.ravel()[worlds.cell_at_led(frame.tiling)]
                    assert np.array_equal(np.isin(frame.cells, (1, 3)), shown == 1)
                before = frame


@pytest.mark.parametrize("text", ["B13/S012V", "B245/S3H", "/2/3", "345/2/4", "1456/2356/16"])
def test_a_long_run_matches_golly(text, needs, tmp_path):
    rule = parse_rule(text)
    with PlayingBoard(dial_of(rule, "350"), "m4", seed=11) as player:
        first, last = islice(player.frames(), 0, 301, 300)
    (tmp_path / "start.rle").write_text(to_rle(first.world, rule))
    engine = "Generations" if family.states(rule) > 2 else "QuickLife"
    command = [needs("bgolly"), "-a", engine, "-m", "300", "-o", "end.rle", "start.rle"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    ys, xs = last.states.nonzero()  # Golly saves only the box round the cells
    ours = last.states[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    assert np.array_equal(load_cells(tmp_path / "end.rle").states, ours)


def test_any_table_is_looked_up():
    draw = random.Random(1)
    for size in range(1, 65):
        outcomes = [draw.random() < size % 5 / 4 for _ in range(size)]
        digits = [sum((n >> bit & 1) << n for n in range(size)) for bit in range(6)]
        circuit = Circuit()
        wire = circuit.look_up(list(map(int, outcomes)), [circuit.input(n) for n in "abcdef"])
        found = circuit.function("a,b,c,d,e,f", [("return", wire)])(*digits)
        assert [bool(found >> n & 1) for n in range(size)] == outcomes


@pytest.mark.parametrize("kind", range(family.VON_NEUMANN, family.CUBIC))
def test_every_led_of_a_cell_has_its_colour(kind):
    with PlayingBoard(dial_of(family.make(kind, 2, (2, 4), (3, 4))), seed=1) as player:
        before, frame = islice(player.frames(), 2, 4)
    colors = (2 * before.states + frame.states).ravel()
    assert np.array_equal(frame.cells, colors[worlds.cell_at_led(frame.tiling)])
    assert set(colors) == {0, 1, 2, 3}


def test_a_fading_cell_is_a_ghost_that_dims():
    rule, cell = family.make(family.SQUARE, 6), bytes([0x80]) + bytes(255)
    with PlayingBoard(dial_of(rule), "m4", world=cell) as player:
        seen = [player.board.panel.pixels()[0, 0] for _ in islice(player.frames(), 6)]
    assert int.from_bytes(seen[1].tobytes()) == palette.DEFAULT_COLORS[palette.GHOST]
    blues = [int(pixel[2]) for pixel in seen[1:]]
    assert blues == sorted(set(blues), reverse=True) and blues[-1] == 0


@pytest.mark.parametrize("states", [2, 3, 6, 16])
def test_a_start_keeps_the_fading_cells_that_its_rule_can_have(states):
    given = np.random.default_rng(2).integers(16, size=(32, 64), dtype=np.uint8)
    rule = family.make(family.SQUARE, states, [2])
    with PlayingBoard(dial_of(rule), world=worlds.world_of(given)) as player:
        frame = next(player.frames())
    assert np.array_equal(frame.states, given * (given < states))
    assert np.array_equal(frame.cells > 0, frame.states > 0)


@pytest.mark.parametrize(("z", "is_dim"), [(0, False), (2, False), (3, True), (5, True)])
def test_a_cube_is_four_leds_and_dim_in_the_far_half(z, is_dim):
    cubes = np.zeros((6, 16, 32), np.uint8)
    cubes[z, 5, 9] = 1
    with PlayingBoard(
        dial_of(family.make(family.CUBIC, 2, [], [0])), world=worlds.world_of(cubes)
    ) as player:
        first, second, _ = islice(player.frames(), 3)
        assert str(player.current_run.fate) == "still at 0"
    for frame, color in ((first, palette.NEWBORN), (second, palette.SURVIVOR)):
        assert np.argwhere(frame.cells).tolist() == [[10, 18], [10, 19], [11, 18], [11, 19]]
        assert frame.cells[10, 18] == color + 3 * is_dim


@pytest.mark.parametrize("of", FAMILIES[:7], ids=family.title)
def test_a_strobe_is_slowed_on_every_grid(of):
    rule = of | 1
    with PlayingBoard(dial_of(rule), world=bytes(1)) as player:
        camera = light.Camera(player.board)
        frames = player.run(6)
    assert 3 <= camera.most_swings() <= light.MOST_IN_A_SECOND
    assert 10 < len(frames) < 120


@pytest.mark.parametrize(
    ("typed", "shades"),
    [
        ("Swirl 350", 3),
        ("Xtasy 150", 3),
        ("/2/3 150", 0),
        ("345/2/4 050 from ships", 1),
        ("3D2,4/5 250", 3),
    ],
)
def test_the_guard_measures_the_shades_as_the_leds_show_them(typed, shades):
    colors = set()
    with PlayingBoard(parse_dial(typed), seed=1) as player:
        for frame in islice(player.frames(), 18):
            pixels = player.board.panel.pixels()
            seen = [light.windows(light.luminance(pixels, srgb)) for srgb in (False, True)]
            measured = np.array(player.show.panel.meter.lights) / (32 * 16 << 16)
            assert np.allclose(measured, np.transpose(seen).ravel(), atol=1e-4)
            colors.update(frame.cells.flat)
    assert sum(color > palette.SURVIVOR for color in colors) == shades
