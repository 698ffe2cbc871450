import pytest

import palette


def as_shown(color):
    """A colour's three channels, after the panel's colour depth."""
    return tuple((color >> shift & 0xFF) >> (8 - palette.BIT_DEPTH) for shift in (16, 8, 0))


@pytest.mark.parametrize("percent", range(101))
def test_the_colours_stay_black_blue_purple_and_green_at_every_brightness(percent):
    empty, newborn, ghost, survivor = map(
        as_shown, palette.dim_apart(palette.DEFAULT_COLORS, percent)
    )
    assert empty == (0, 0, 0)
    assert newborn[0] == 0 and newborn[2] > newborn[1]
    assert ghost[1] == 0 and ghost[2] >= ghost[0] > ghost[2] / 2
    assert survivor[0] == survivor[2] == 0 < survivor[1]


def test_dimming_stops_short_of_merging_the_owners_colours():
    red_orange_and_dark_red = [0x000000, 0xFF0000, 0xFF4400, 0x880000]
    for percent in range(101):
        shown = {as_shown(color) for color in palette.dim_apart(red_orange_and_dark_red, percent)}
        assert len(shown) == 4


def test_full_brightness_changes_nothing_and_half_halves():
    assert palette.dim_apart(palette.DEFAULT_COLORS, 100) == list(palette.DEFAULT_COLORS)
    assert as_shown(palette.dim(0x00CC44, 50)) == (0, 6, 2)


def test_ghosts_can_be_turned_off():
    assert palette.dim_apart([0, 0xFFFFFF, 0, 0xFFFFFF], 20) == [0, 0x333333, 0, 0x333333]
