from itertools import product

import numpy as np
import pytest

import geometry
import hunted
from explorer.model import family
from explorer.model.tiling import Tiling
from hunted import drawn
from lifedial.census import census, identify
from lifedial.census.speeds import speed_of
from lifedial.census.splitting import lineages
from lifedial.census.symmetries import images
from lifedial.engines.plane import cells_of, plane_of, points_of, tables_of
from lifedial.firmware import ROOT
from lifedial.pattern_files import load_cells, read_cells
from lifedial.worlds import shape_of, world_of

LIFE, HIGHLIFE = 0o014010, 0o014110
GLIDER = drawn(".O. ..O OOO")


def state_of(cells, kind):
    places = points_of(cells)[:, : 3 if kind == family.CUBIC else 2].tolist()
    return dict(zip(map(tuple, places), (cells & 15).tolist()))


def soup(kind, seed, states=2):
    shape = (4, 4, 4) if kind == family.CUBIC else (6, 8)
    return np.random.default_rng(seed).integers(states, size=shape, dtype=np.uint8)


@pytest.mark.parametrize(("kind", "states"), list(product(family.KINDS, (2, 5))))
def test_the_plane_steps_as_the_geometry_does(kind, states):
    rule = family.make(kind, states, (2, 5), (1, 3, 4))
    cells = cells_of(start := soup(kind, 1, states))
    state = geometry.state_of(start)
    for _ in range(3):
        cells, state = plane_of(kind).step(cells, *tables_of(rule)), geometry.step(state, rule)
        assert state and state_of(cells, kind) == state


@pytest.mark.parametrize(("kind", "count"), list(zip(family.KINDS, (8, 8, 12, 8, 12, 48))))
def test_each_tiling_has_all_its_symmetries_and_they_keep_neighbours_together(kind, count):
    plane, cells = plane_of(kind), cells_of(soup(kind, 2))
    [table] = tables_of(family.make(kind, 2, (2, 5), (1, 3, 4)))
    forms = {plane.form(plane.step(image, table)) for image in images(cells, plane)}
    assert len(forms) == count
    assert forms == set(map(plane.form, images(plane.step(cells, table), plane)))


def test_a_glider_is_one_object_however_it_lies():
    state, found = geometry.state_of(GLIDER), set()
    for turns in range(4):
        state = geometry.step(state, LIFE)
        found |= {identify(np.rot90(hunted.array_of(state), turns), LIFE)}
    [glider] = found
    hunted.check(glider)
    assert identify(read_cells(glider.rle.encode()).states, LIFE) == glider
    assert (
        glider.as_json(7).items()
        >= {
            "rule": "B3/S23",
            "name": "glider",
            "kind": "spaceship",
            "count": 7,
            "period": 4,
            "speed": "c/4 diagonal",
            "cells": 5,
            "width": 3,
            "height": 3,
            "apgcode": "xq4_153",
        }.items()
    )


def test_a_name_is_kept_only_with_the_same_phases():
    assert identify(GLIDER, HIGHLIFE).name == "glider"
    assert identify(drawn("OO OO"), family.make(family.SQUARE, 3, [3], [2, 3])).name == "block"
    still_row = identify(drawn("OOO"), family.make(family.SQUARE, 2, [], [1, 2]))
    assert (still_row.name, still_row.title, still_row.apgcode) == (
        None,
        "3-cell still life",
        "xs3_7",
    )


def test_fading_cells_belong_to_the_object():
    ship = identify(drawn("OO 22"), family.make(family.SQUARE, 3, [2]))
    hunted.check(ship)
    assert (ship.cells, ship.speed, ship.apgcode) == (4, "c orthogonal", "xq1_03_3")
    assert identify(read_cells(b"xq1_03_3", ship.rule).states, ship.rule) == ship
    with pytest.raises(ValueError, match="give its own rule"):
        read_cells(b"xq1_03_3")


@pytest.mark.parametrize("picture", [".", "OO", "OO O.", ".OO OO. .O."])
def test_what_dies_or_changes_is_no_object(picture):
    assert identify(drawn(picture), LIFE, most_period=50) is None


def test_a_rule_that_fills_the_plane_points_to_its_negative():
    with pytest.raises(ValueError, match="B3/S23 "):
        identify(GLIDER, family.make(0, 2, [0, 1, 2, 3, 4, 7, 8], [0, 1, 2, 3, 4, 6, 7, 8]))


@pytest.mark.parametrize(
    ("kind", "move", "period", "words"),
    [
        (family.SQUARE, (0, -2), 5, "2c/5 orthogonal"),
        (family.SQUARE, (1, -2), 6, "(2,1)c/6 oblique"),
        (family.HEXAGONAL, (1, 1), 4, "c/4 orthogonal"),
        (family.HEXAGONAL, (1, -1), 5, "2c/5 diagonal"),
        (family.TRIANGULAR, (-1, 1), 3, "c/3 orthogonal"),
        (family.TRIANGULAR, (2, 0), 3, "c/3 orthogonal"),
        (family.TRIANGULAR, (3, 1), 3, "2c/3 diagonal"),
        (family.PENTAGONAL, (2, 1), 48, "c/48 diagonal"),
        (family.CUBIC, (1, 0, -1), 4, "c/4 diagonal"),
        (family.CUBIC, (1, 1, -1), 4, "c/4 corner to corner"),
    ],
)
def test_speeds(kind, move, period, words):
    assert speed_of(move, period, kind) == words


@pytest.mark.parametrize(
    ("file", "rule", "period"),
    [
        ("pentagonal.rle", "B346/S23P", 48),
        ("triangular.rle", "B46/S456L", 3),
        ("triangular-27-3.rle", "B3/S27L", 18),
        ("life-4555.rle3", "3D4,5/5", 4),
        ("life-5766.rle3", "3D5..7/6", 4),
    ],
)
def test_the_gliders_of_other_grids_are_named_on_the_plane_and_across_the_panels_corner(
    file, rule, period
):
    shape = load_cells(ROOT / "docs/gliders" / file)
    glider = identify(shape.states, shape.rule)
    hunted.check(glider)
    assert (glider.name, glider.period, family.text(glider.rule)) == ("glider", period, rule)
    tiling = Tiling(shape.rule)
    world = np.zeros(shape_of(tiling), np.uint8)
    move = (-3, -1) if tiling.kind == family.TRIANGULAR else (-2, -1, -1)[: world.ndim]
    for place in hunted.moved(geometry.state_of(shape.states), move):
        world[place[::-1]] = 1
    [entry] = census(world_of(world), shape.rule)
    assert (entry.object, entry.speed) == (glider, glider.speed)


def test_resting_ash_joins_the_lineage_of_what_runs_into_it():
    states = np.zeros((70, 140), np.uint8)
    states[:3, :3] = drawn(".O. ..O OOO")
    states[60:62, 63:65] = states[:2, 130:132] = states[66, 100:103] = 1
    plane, start = plane_of(family.SQUARE), cells_of(states)
    [*others, (met, left)] = sorted(
        lineages(start, plane, tables_of(LIFE), 298), key=lambda part: len(part[0])
    )
    later = start
    for _ in range(298):
        later = plane.step(later, tables_of(LIFE)[0])
    assert len(met) == 9 and [len(first) for first, _ in others] == [3, 4]
    assert sorted(np.concatenate([left, *(last for _, last in others)])) == list(later)
