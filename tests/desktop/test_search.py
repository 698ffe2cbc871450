"""The search and its command. Nearly all is in this process, so that Numba compiles once."""

import errno
import json
import signal
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import geometry
import golly
import hunted
from explorer.notation.rule_text import parse_rule
from hunted import R_PENTOMINO_ASH, drawn
from lifedial import pattern_files, symmetric
from lifedial.census import identify, object_files
from lifedial.census.unbounded import census_on_plane
from lifedial.commands import search as search_command
from lifedial.engines.plane import STATE, cells_of
from lifedial.search import Search, results, settling, tally
from lifedial.search.soups import soups
from lifedial.search.tally import Tally
from pattern_samples import BARE_GUN

LIFE = parse_rule("Life")
GLIDER = drawn(".O. ..O OOO")  # on its way down and to the right


def counts(entries):
    return Counter({entry.object: entry.count for entry in entries})


def settled(cells, rule=LIFE):
    """The fate and the objects of one pattern, as if it were a soup."""
    soup, stop = np.ones((1, len(cells)), np.uint8), np.zeros(1, bool)
    ash = settling.settle_soups(settling.new_workspace(rule), cells & ~STATE, soup, stop)
    found = Tally(rule, lambda number: cells)
    found.add(ash)
    return ash.fates[0], Counter({each.title: count for each, count in found.objects().items()})


def cells_in(rle):
    return pattern_files.read_cells(rle.encode()).states


def run(*words):
    return CliRunner().invoke(search_command.command, list(map(str, words)))


def test_the_r_pentomino():
    assert settled(cells_of(drawn(".OO OO. .O."))) == (settling.SETTLED, R_PENTOMINO_ASH)


def test_a_glider_is_followed_to_what_it_hits_however_far_while_others_escape():
    def scene(distance):
        states = np.zeros((distance + 210, distance + 210), np.uint8)
        states[200:203, 200:203] = GLIDER
        states[200 + distance :, 200 + distance :][:2, :2] = 1
        for corner in range(0, 200, 10):  # so many that the tiles they leave must be freed
            states[corner : corner + 3, 190 - corner : 193 - corner] = GLIDER[::-1, ::-1]
        return cells_of(states)

    fate, objects = settled(scene(3000))
    assert (fate, objects) == settled(scene(8)) and objects != {"glider": 21, "block": 1}
    assert fate == settling.SETTLED and objects["glider"] >= 20


@pytest.mark.parametrize(
    ("typed", "side"),
    [
        ("Life", 16),
        ("2x2", 12),
        ("B01245/S0125", 8),
        ("B2/S34H", 12),
        ("B3/S23/C4", 16),
        ("3D5..7/6", 12),
        ("tlife", 12),
        ("Just Friends", 12),
        ("B2-a/S12/C20", 8),
        ("Balloons", 10),
    ],
)
def test_the_search_agrees_with_the_census_of_each_soup(typed, side):
    search, expected = Search(rule := parse_rule(typed), side), Counter()
    for soup in soups(2, range(8), search.soup_shape):
        outcome = census_on_plane(soup.reshape(search.soup_shape), rule)
        assert not outcome.trouble
        expected += counts(outcome.entries)
    assert expected and counts(search.run(8, seed=2).entries) == expected


@pytest.mark.parametrize(
    ("typed", "count", "period"),
    [
        ("B346/S23P", 3000, 48),
        ("B46/S456L", 100, 3),
        ("B3/S27L", 100, 18),
        ("3D4,5/5", 500, 4),
        ("3D5..7/6", 1000, 4),
        ("Life", 200, 4),
    ],
)
def test_soups_give_each_grids_glider_and_every_object_is_as_the_geometry_says(
    typed, count, period
):
    entries = Search(parse_rule(typed)).run(count, seed=1).entries
    assert [entry.period for entry in entries if entry.name == "glider"] == [period]
    for entry in entries:
        if entry.object.kind != "growth":
            hunted.check(entry.object)


@pytest.mark.parametrize(
    ("typed", "count", "known"),
    [
        # The T that flies, the glider, and the common oscillator of period 160.
        ("tlife", 160, {(4, 5, "c/5 orthogonal"), (5, 4, "c/4 diagonal"), (6, 160, None)}),
        ("Just Friends", 40, {(2, 1, None), (3, 6, "c/6 diagonal")}),
        # The oscillator that the rule is named after.
        ("Bosco", 6, {(57, 166, None)}),
    ],
)
def test_the_rule_spaces_give_what_they_are_known_for_and_golly_agrees(typed, count, known, needs):
    found = [entry.object for entry in Search(parse_rule(typed), 16).run(count, seed=1).entries]
    assert known <= {(each.cells, each.period, each.speed) for each in found}
    for each in filter(lambda each: each.apgcode, found):
        text, start = each.as_json()["rule"], np.pad(each.states, 30)
        assert np.array_equal(golly.after(needs("bgolly"), text, start, each.period), each.states)


def test_a_glider_that_was_taken_off_the_tiles_is_put_back_for_a_ship_that_overtakes_it():
    states = np.zeros((200, 300), np.uint8)
    states[:3, 200:203], states[192:196, :5] = GLIDER, drawn("O..O. ....O O...O .OOOO")
    expected = Counter({each.name: each.count for each in census_on_plane(states, LIFE).entries})
    assert settled(cells_of(states)) == (settling.SETTLED, expected)
    assert expected != {"glider": 1, "lightweight spaceship": 1}


@pytest.mark.parametrize("aside", [0, 12, 14, 16, 30])
def test_gliders_that_stay_on_the_tiles_are_followed_until_they_have_met_or_passed(aside):
    states = np.zeros((90, 130), np.uint8)
    states[:3, :3] = states[:3, 8:11] = GLIDER
    states[-3:, 87 + aside :][:, :3] = states[-3:, 95 + aside :][:, :3] = GLIDER[::-1, ::-1]
    expected = Counter({each.name: each.count for each in census_on_plane(states, LIFE).entries})
    assert settled(cells_of(states)) == (settling.SETTLED, expected)


@pytest.mark.parametrize(
    ("name", "shape", "images"),
    [
        ("C1", (16, 16), 1),
        ("C2_1", (31, 31), 2),
        ("C2_2", (32, 31), 2),
        ("C2_4", (32, 32), 2),
        ("C4_1", (31, 31), 4),
        ("C4_4", (32, 32), 4),
        ("D2_+1", (31, 16), 2),
        ("D2_+2", (32, 16), 2),
        ("D2_x", (16, 16), 2),
        ("D4_+1", (31, 31), 4),
        ("D4_+2", (32, 31), 4),
        ("D4_+4", (32, 32), 4),
        ("D4_x1", (31, 31), 4),
        ("D4_x4", (32, 32), 4),
        ("D8_1", (31, 31), 8),
        ("D8_4", (32, 32), 8),
    ],
)
def test_a_soup_has_just_the_symmetry_of_its_name(name, shape, images):
    soup = soups(1, range(1), (16, 16), name).reshape(shape)
    ways = {"C": [np.rot90(soup, turns) for turns in range(4)]}
    ways |= {"+": [soup[::-1], soup[:, ::-1]], "x": [soup.T, soup[::-1, ::-1].T]}
    same = {key: sum(np.array_equal(each, soup) for each in ways[key]) for key in ways}
    assert sum(same.values()) == images and name in symmetric.NAMES
    assert (bool(same["+"]), bool(same["x"])) == tuple(key in name or "8" in name for key in "+x")


def test_each_find_is_left_by_its_soup():
    done = run("life", "--soups", 12, "--seed", 3, "--symmetry", "d4_+1", "--json")
    found = json.loads(done.stdout)
    assert (found["symmetry"], found["soup_size"]) == ("D4_+1", [31, 31])
    left = cache(lambda soup: census_on_plane(cells_in(soup), LIFE).entries)
    for each in found["objects"][-3:]:
        assert each["apgcode"] in [entry.object.apgcode for entry in left(each["soup"])]


def test_a_search_of_highlife_keeps_its_replicators(tmp_path):
    done = run("HighLife", "--soups", 300, "--seed", 1, "--out", tmp_path, "--json")
    found = json.loads(done.stdout)
    [copier] = [each for each in found["objects"] if each["name"] == "replicator"]
    assert (copier["kind"], copier["period"]) == ("growth", 12)
    assert copier["soup"] in found["unsettled"]
    saved = {path.read_text().split("\n", 1)[1] for path in (tmp_path / "unsettled").iterdir()}
    assert saved == set(found["unsettled"])


def test_objects_on_a_strobing_background_recur_in_the_real_rule():
    entries = Search(rule := parse_rule("B01245/S0125"), 6).run(30, seed=1).entries
    small = [entry.object for entry in entries if entry.period <= 4 and not entry.speed][:4]
    assert small
    for found in small:
        start = state = hunted.moved(geometry.state_of(found.states), (5, 5))
        for _ in range(found.period):
            state = geometry.step(state, rule, (20, 20))
        assert state == start


def test_the_seed_alone_decides_the_result():
    search = Search(LIFE)
    first = search.run(200, seed=5, threads=1)
    assert first.soups == 200
    assert search.run(200, seed=5, threads=3) == first
    assert counts(search.run(200, seed=6).entries) != counts(first.entries)


def test_a_stopped_search_is_a_shorter_one():
    search = Search(LIFE)
    stopped = search.run(10**9, seed=1, threads=2, advance=lambda soups: search.stop())
    assert 0 < stopped.soups < 1000
    assert counts(stopped.entries) == counts(search.run(stopped.soups, seed=1).entries)


def test_a_search_ends_when_it_has_as_many_shapes_as_it_keeps(monkeypatch):
    monkeypatch.setattr(results, "MOST_SHAPES", 5)
    done = run("life", "--soups", 10**9)
    assert done.exit_code == 0 and "stopped early" in done.stderr and "block" in done.stdout


def test_a_rule_that_explodes_gets_smaller_soups_and_keeps_only_so_many(monkeypatch):
    monkeypatch.setattr(tally, "MOST_UNSETTLED", 5)
    done = run("Seeds", "--soups", 60, "--seed", 1, "--json")
    found = json.loads(done.stdout)
    assert found["soup_size"][0] < 8 and len(found["unsettled"]) == 5 < found["exploded"] < 60
    assert {"spaceship", "growth"} <= {each["kind"] for each in found["objects"]}
    assert f"{found['exploded']} grew without end" in done.stderr


def test_a_gun_and_a_puffer_are_named():
    assert settled(cells_of(cells_in(BARE_GUN))) == (settling.STEADY, {"glider gun": 1})
    # The front of this one comes back in 192 generations, but the whole does not.
    engine = cells_of(Search(LIFE).soup(1, 949))
    assert settled(engine) == (settling.STEADY, {"block-laying switch engine": 1})


def test_a_pattern_that_never_settles_is_given_up():
    far_off = np.zeros((40_000, 8), np.uint8)  # a ship that would need 80,000 generations to arrive
    far_off[:5, :4], far_off[-2:, :2] = drawn(".O.O O... O... O..O OOO."), 1
    assert settled(cells_of(far_off)) == (settling.RESTLESS, {})


@pytest.mark.parametrize("typed", ["HighLife", "B3/S27L", "3D4,5/5", "B3/S23/C4"])
def test_each_kind_is_saved_and_reads_back(tmp_path, typed):
    done = run(typed, "--soups", 60, "--seed", 1, "--out", tmp_path / "new/finds", "--json")
    objects = json.loads(done.stdout)["objects"]
    assert len(objects) == len(list((tmp_path / "new/finds").glob("*.rle*"))) > 1
    assert [each["count"] for each in objects] == sorted(
        (each["count"] for each in objects), reverse=True
    )
    for each in objects:
        shape = pattern_files.load_cells(each["file"])
        if each["kind"] != "growth":
            assert identify(shape.states, shape.rule).as_json().items() <= each.items()
        assert Path(each["soup_file"]).read_text().endswith(each["soup"])
        assert pattern_files.load(each["file"]).rule == parse_rule(typed)


def test_saving_leaves_the_owners_files_alone_and_does_not_repeat_itself(tmp_path):
    (tmp_path / "block.rle").write_text("mine")
    run("life", "--soups", 5, "--seed", 1, "--out", tmp_path)
    files = set(tmp_path.rglob("*"))
    assert (tmp_path / "block.rle").read_text() == "mine" and tmp_path / "block-2.rle" in files
    run("life", "--soups", 5, "--seed", 1, "--out", tmp_path)
    assert set(tmp_path.rglob("*")) == files


def test_a_full_disk_does_not_lose_the_results(tmp_path, monkeypatch):
    def fail(found, folder):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(object_files, "save", fail)
    done = run("life", "--soups", 5, "--seed", 1, "--out", tmp_path, "--json")
    assert done.exit_code and "No space" in done.stderr and json.loads(done.stdout)["objects"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["AntiLife"], "B3/S23 do: try that rule"),
        (["B02/S/C3"], "birth on 0"),
        (["999999"], "a tour"),
        (["B2/S34H", "--symmetry", "D8_1"], "needs square cells"),
        (["life", "--symmetry", "D3"], "is not one of"),
        (["life", "--size", "17"], "0 to 16"),
        (["life", "--out", __file__], "not a folder"),
    ],
)
def test_bad_input_is_refused(words, cause):
    done = run(*words)
    assert done.exit_code == 2 and cause in done.stderr and not done.stdout


def test_ctrl_c_gives_what_it_has(monkeypatch):
    add = Tally.add
    monkeypatch.setattr(
        Tally, "add", lambda *both: (add(*both), signal.raise_signal(signal.SIGINT))
    )
    done = run("life", "--soups", 10**9, "--json")
    found = json.loads(done.stdout)
    assert done.exit_code == 130 and found["interrupted"] and found["objects"]
    assert f"--soups {found['soups']} --seed {found['seed']}" in done.stderr


@pytest.mark.parametrize(("words", "status"), [("search life", 2), ("census xq4_153", 0)])
def test_only_the_search_needs_numba(words, status):
    script = "import sys, lifedial.cli; sys.modules['numba'] = None; sys.exit(lifedial.cli.main())"
    done = subprocess.run(
        [sys.executable, "-Pc", script, *words.split()], capture_output=True, text=True
    )
    assert done.returncode == status and ("needs Numba" in done.stderr) == bool(status)
