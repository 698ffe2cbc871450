"""Bitmaps, layers and the panel, through Adafruit's own libraries."""

import string

import numpy as np
import pytest

from lifedial.virtual import Refusal

pytest_plugins = ["virtual_programs"]

SCENE = """
import displayio, terminalio
from adafruit_matrixportal.matrix import Matrix
display = Matrix({options}).display
display.auto_refresh = False
bitmap = displayio.Bitmap(64, 32, 4)
colors = displayio.Palette(4)
colors[1], colors[2], colors[3] = 0xFF8030, 0x00003F, 0xFFFFFF
grid = displayio.TileGrid(bitmap, pixel_shader=colors)
display.root_group = group = displayio.Group()
group.append(grid)
display.refresh()
"""
LETTERING = """
from explorer.crash_screen import set_plainly
text = displayio.Group()
(colors,) = set_plainly(text, ["b3/s"], 64, 32)
colors[1] = 0xFFFFFF
group.append(text)
"""


@pytest.fixture
def scene(board_with):
    def run(lines, options="bit_depth=4"):
        code = "from adafruit_display_text.label import Label" + SCENE.format(options=options)
        board = board_with(code + lines)
        board.run(1)
        return board

    return run


def lit(board):
    return {(x, y) for y, x in np.argwhere(board.panel.pixels().any(axis=2)).tolist()}


def test_rows_are_padded_and_the_leftmost_pixel_is_in_the_high_bits(printed):
    code = """
        from displayio import Bitmap
        bitmap = Bitmap(5, 2, 4)
        bitmap[0, 0], bitmap[3, 0], bitmap[4, 1] = 2, 1, 3
        print(bytes(memoryview(bitmap)).hex())
    """
    assert printed(code) == ["8100000000c00000"]


@pytest.mark.parametrize(
    ("marking", "shown"),
    [("pass", set()), ("bitmap.dirty()", {(0, 0), (3, 1)}), ("bitmap.dirty(0, 1, 8, 2)", {(3, 1)})],
)
def test_a_write_through_a_view_shows_only_where_it_is_marked_dirty(scene, marking, shown):
    board = scene(f"v = memoryview(bitmap); v[0] = 0x40; v[16] = 1; {marking}; display.refresh()")
    assert lit(board) == shown


@pytest.mark.parametrize(("marking", "shown"), [("bitmap.dirty()", {(0, 0)}), ("pass", set())])
def test_one_layers_dirty_area_is_redrawn_in_the_layers_over_it(scene, marking, shown):
    board = scene(
        "over = displayio.Bitmap(64, 32, 4); "
        "group.append(displayio.TileGrid(over, pixel_shader=colors)); "
        f"display.refresh(); memoryview(over)[0] = 0x40; {marking}; display.refresh()"
    )
    assert lit(board) == shown


def test_nothing_shows_before_a_refresh(scene):
    board = scene("bitmap[1, 2] = 3; display.refresh(); bitmap.fill(1); colors[3] = 0")
    assert lit(board) == {(1, 2)}
    assert board.panel.seen(board.globals["bitmap"]).sum() == 3


def test_an_automatic_refresh_comes_while_the_program_sleeps(scene):
    board = scene("import time; display.auto_refresh = True; bitmap[5] = 1; time.sleep(9)")
    assert lit(board) == {(5, 0)}


@pytest.mark.parametrize("layer", ["grid", "group"])
def test_a_hidden_bitmap_is_not_seen(scene, layer):
    board = scene(f"bitmap.fill(3); {layer}.hidden = True; display.refresh()")
    assert (board.panel.seen(board.globals["bitmap"]), lit(board)) == (None, set())


@pytest.mark.parametrize(
    ("depth", "leds"), [(2, [[255, 170, 0], [0, 0, 0]]), (4, [[255, 136, 51], [0, 0, 51]])]
)
def test_colour_depth_drops_the_low_bits(scene, depth, leds):
    board = scene("bitmap[0] = 1; bitmap[1] = 2; display.refresh()", f"bit_depth={depth}")
    assert board.panel.pixels()[0, :2].tolist() == leds


@pytest.mark.parametrize(
    ("setting", "panel", "led"),
    [
        ("RBG", "RGB", [255, 51, 136]),
        ("RGB", "RBG", [255, 51, 136]),
        ("GBR", "RGB", [136, 51, 255]),
        *((order, order, [255, 136, 51]) for order in ("RBG", "GRB", "GBR", "BRG", "BGR")),
    ],
)
def test_colours_are_right_when_the_setting_matches_the_panel(scene, setting, panel, led):
    board = scene("bitmap[0] = 1; display.refresh()", f"bit_depth=4, color_order={setting!r}")
    board.panel.color_order = panel
    assert board.panel.pixels()[0, 0].tolist() == led


@pytest.mark.parametrize(
    ("rotation", "place"), [(0, (2, 1)), (90, (62, 2)), (180, (61, 30)), (270, (1, 29))]
)
def test_rotation_is_clockwise(scene, rotation, place):
    assert lit(scene("bitmap[2, 1] = 3; display.refresh()", f"rotation={rotation}")) == {place}


def test_groups_move_scale_and_clip(scene):
    lines = "bitmap[1, 0] = bitmap[40, 0] = 3; grid.y = 2; group.x = -3; group.scale = 2"
    assert lit(scene(lines + "; display.refresh()")) == {(0, 4), (0, 5)}


def test_a_label_has_the_real_fonts_measurements_and_a_clear_background(scene):
    board = scene(
        "bitmap.fill(2); group.append(Label(terminalio.FONT, text='HH', x=4, y=16))\n"
        "display.refresh()"
    )
    pixels = board.panel.pixels()
    rows, columns = np.nonzero(pixels[..., 0])
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (12, 19, 4, 14)
    assert pixels[..., 2].all()


def test_a_row_of_tiles_looks_as_a_label_does(scene):
    label = scene(
        "group.append(Label(terminalio.FONT, text='B3/S', x=20, y=16))\ndisplay.refresh()"
    )
    tiles = scene(f"{LETTERING}display.refresh()")
    assert lit(tiles) == lit(label) != set()


@pytest.mark.parametrize("place_and_tile", ["[4] = 0", "[0] = 95"])
def test_a_tile_outside_the_grid_or_its_bitmap_is_refused(scene, place_and_tile):
    with pytest.raises(Refusal):
        scene(f"{LETTERING}text[0]{place_and_tile}")


def test_every_character_is_distinct_and_capitals_are_eight_rows_high(scene):
    board = scene("label = Label(terminalio.FONT, y=6); group.append(label)")
    shapes = {}
    for code in range(32, 127):
        board.globals["label"].text = chr(code)
        board.globals["display"].refresh()
        shapes[chr(code)] = frozenset(lit(board))
    assert len(set(shapes.values())) == 95
    for char in string.ascii_uppercase + string.digits:
        assert {y for _, y in shapes[char]} == set(range(2, 10))


def test_an_error_in_a_refresh_callback_reaches_the_host(board_with):
    board = board_with(
        SCENE.format(options="") + "try: display.refresh()\nexcept Exception: print('swallowed')"
    )
    calls = [1]
    board.panel.on_refresh.append(calls.pop)
    with pytest.raises(IndexError):
        board.run(1)
    assert board.console.lines == []


@pytest.mark.parametrize(
    "line",
    [
        "bitmap[0] = 4",
        "bitmap.fill(4)",
        "bitmap[64, 0] = 1",
        "bitmap[:2] = b'ab'",
        "len(bitmap)",
        "bitmap.append(0)",
        "colors[0] = 0x1000000",
        "group.append(grid)",
        "display.refresh(target_frames_per_second=60)",
        "Matrix(height=128)",
    ],
)
def test_misuse_is_refused(scene, line):
    with pytest.raises(Refusal):
        scene(line)
