"""The shipped atlas, and the commands that ask it."""

import json
import runpy
from functools import cache
from itertools import combinations, cycle, islice

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from explorer.model.soup import random_world
from explorer.notation.dial_text import parse_dial
from explorer.tables import atlas as drive
from in_process import lifedial_in_process  # noqa: F401 (a fixture)
from lifedial import atlas
from lifedial.atlas import contact_sheet, findings
from lifedial.atlas.best_start import world_of
from lifedial.atlas.search import Find, look_up
from lifedial.commands.atlas import command
from lifedial.engines.torus import life_like_run
from lifedial.firmware import ROOT
from lifedial.sim import links
from lifedial.worlds import unpack
from reference import evolve

LIFE = 0o014010


def ask(*words):
    outcome = CliRunner().invoke(command, [*map(str, words), "--json"])
    assert outcome.exit_code == 0, outcome.output
    return json.loads(outcome.stdout)


@cache
def shown(rule):
    """Several tests ask about the same rules, and one that is not lively must be played."""
    return ask("show", rule)


def rules_of(finds):
    return [int(find["octal"], 8) for find in finds]


def test_the_drive_s_table_holds_the_atlas_s_lively_rules(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert (ROOT / drive.PATH).read_bytes() == atlas.load().drive_table()
    assert (ROOT / drive.PATH).stat().st_size <= 512 * 1024
    table = drive.Atlas()
    for density in atlas.DENSITIES:
        lively, best = (
            atlas.load().classes[density - 1] == atlas.LIVELY,
            [*table.best(density)],
        )
        assert len(set(best)) == drive.RANKED and lively[best].all()
        lively[best] = False
        for survival, row in enumerate(lively.reshape(512, 512)):
            births = np.flatnonzero(row).tolist()
            assert int.from_bytes(table.row(density, survival), "little") == sum(
                1 << n for n in births
            )


@pytest.fixture(scope="module")
def judge():
    return runpy.run_path(str(ROOT / "benchmarks" / "atlas_quality.py"))["judge_tour"]


@pytest.mark.parametrize("density", [3, 5])
def test_a_tour_is_worth_watching_and_varied_where_blind_draws_are_not(judge, density):
    guided, blind = judge(density, 100, guided=True), judge(density, 30, guided=False)
    assert guided["both"] >= 0.8
    assert guided["both, and dark"] >= 0.55 and guided["soon after a near rule"] == 0
    assert guided["different rules"] == 100
    assert guided["unrelated in the first 100"] >= 50
    assert blind["both"] <= 0.2


@pytest.mark.parametrize("name", ["Conway", "HighLife", "Day & Night"])
def test_show_calls_the_classics_lively(name):
    about = ask("show", *name.split())
    densities = about["densities"]
    assert list(densities) == list("123456789")
    assert densities["5"]["class"] == about["class"] == "lively"
    assert about["dial"].replace(" ", "") == f"{about['octal']}{about['density']}50"
    assert about["score"] == max(each["score"] for each in densities.values()) > 0
    assert {find["class"] for find in about["nearest"]} == {"lively"}
    assert about["octal"] not in [find["octal"] for find in about["nearest"]]


def test_show_as_text(lifedial):
    about, text = ask("show", "b3s23"), lifedial("atlas", "show", "life").stdout
    lines = [line.split() for line in text.splitlines()]
    for density, each in about["densities"].items():
        assert [density, each["class"], str(each["score"])] in [line[:3] for line in lines]
    assert f"Best dial: {about['dial']}" in text


@pytest.mark.parametrize(
    ("rule", "dial"),
    [
        *(("703703", "703 703 350 from snowflake"), ("720720", "720 720 840")),
        *(("Maze", "076 010 340 from blob"), ("Replicator", "252 252 330 from cell for 30 at 4/s")),
        *(("000000", None), ("777777", None)),
    ],
)
def test_a_rule_that_is_nowhere_lively_gets_a_dial_that_shows_it_or_none(rule, dial):
    about = shown(rule)
    assert about["dial"] == dial and (about["score"] > 0) == bool(dial)
    if dial:
        assert about["starts"][about["start"]] == {"dial": dial, "score": about["score"]}
        assert about["score"] == max(each["score"] for each in about["starts"].values())


@pytest.mark.parametrize("rule", ["Maze", "720720", "703703", "Replicator"])
def test_such_a_dial_is_still_at_work_after_20_generations_from_other_seeds(rule):
    about = shown(rule)
    dial = parse_dial(about["dial"])
    starts = (world_of(dial.options.start, seed, dial.density) for seed in range(100, 110))
    pairs = (islice(life_like_run(start, dial.rule), 20, 22) for start in starts)
    assert sum((was != now).any() for was, now in pairs) >= 8


def test_find_lists_one_rule_as_show_has_it(tmp_path):
    [found] = ask("find", "703703", "--sheet", tmp_path / "x.png")["rules"]
    assert found.items() < shown("703703").items()
    cells = contact_sheet.cells(Find(0o703703, 3, "noise", 1, parse_dial(found["dial"])))
    assert np.array_equal(cells, cells[::-1, ::-1]) and len(np.unique(cells)) == 4


def test_show_says_when_the_torus_ends_a_rule(lifedial):
    text = lifedial("atlas", "show", "Replicator").stdout
    assert (
        "Best dial: 252 252 330 from cell" in text
        and "torus, a random start dies at generation 32" in text
    )
    assert "repeats itself at generation 32" in ask("show", "Fredkin")["note"]
    assert [shown(rule)["note"] for rule in ("Life", "Maze", "000000")] == [None] * 3


def test_find_lists_the_best_lively_rules_first():
    shipped, found = atlas.load(), ask("find")
    scores = np.where(shipped.classes == atlas.LIVELY, shipped.scores, 0).max(axis=0)
    assert [find["score"] for find in found["rules"]] == sorted(scores, reverse=True)[:20]
    assert found["matches"] == (shipped.classes == atlas.LIVELY).any(axis=0).sum()


@pytest.mark.parametrize(
    ("kind", "filters"),
    list(
        zip(range(5), cycle([("990 918", "--density", 7), ("990-919-740",), ("990", "919", "700")]))
    ),
)
def test_find_gives_every_match_and_no_other(kind, filters):
    classes = atlas.load().classes[6]
    of_kind = np.flatnonzero(classes == kind)
    expected = of_kind[of_kind & 0o007070 == 0o000010].tolist()
    found = ask("find", *filters, "--class", atlas.CLASS_NAMES[kind], "--limit", 5000)["rules"]
    assert sorted(rules_of(found)) == expected
    assert {(find["class"], find["density"]) for find in found} == {(atlas.CLASS_NAMES[kind], 7)}


def test_six_digits_leave_the_density_open():
    assert [find["density"] for find in ask("find", "730710")["rules"]] == [
        atlas.load().best_density(0o730710)
    ]
    assert ask("find", "730710340") == {"matches": 0, "rules": []}


def test_find_like_life_gives_its_known_relatives():
    found = ask("find", "--like", "life", "--density", 3)["rules"]
    assert {"HighLife", "Pedestrian Life", "EightLife"} <= {find["name"] for find in found}
    assert LIFE not in rules_of(found)


def test_varied_finds_are_not_near_rules():
    def closest(*options):
        rules = rules_of(ask("find", *options)["rules"])
        assert len(rules) == 20
        return min((one ^ other).bit_count() for one, other in combinations(rules, 2))

    assert closest() <= 2 < closest("--varied")


def test_varied_finds_have_one_field_of_pockets_and_not_five():
    fields = {0o741606, 0o740605, 0o742603, 0o745603, 0o752604}
    assert fields.intersection(rules_of(ask("find", "--varied")["rules"])) == {0o741606}


def test_no_two_varied_panels_are_nearly_the_same_picture():
    finds = ask("find", "--varied")["rules"]
    panels = [
        contact_sheet.cells(look_up(atlas.load(), int(f["octal"], 8), f["density"])) for f in finds
    ]
    pairs = np.corrcoef([panel.ravel() & 1 for panel in panels])
    assert np.triu(pairs, 1).max() < 0.7


def test_a_printed_dial_stands_for_its_rule_and_gives_like_its_density():
    assert ask("show", 354, 760, 350) == ask("show", "354760")
    at_5 = ask("find", "--like", "life", "--density", 5)
    assert at_5 == ask("find", "--like", "014010550") == ask("find", "--like", "life 550")
    assert at_5 == ask("find", "--like", "014 010 350", "--density", 5)
    assert at_5 != ask("find", "--like", "014010050") == ask("find", "--like", "life")


def test_a_name_s_own_density_is_for_playing_and_does_not_narrow_a_search():
    assert ask("find", "--like", "Vote") == ask("find", "--like", "760740")
    assert ask("find", "Vote", "--density", 2) == ask("find", "760740", "--density", 2)
    typed = [links.read_typed(name, parse_dial("014010760"))[0] for name in ("Vote", "HighLife")]
    assert [dial.digits for dial in typed] == ["760740560", "014110760"]


def test_no_match_suggests_the_other_classes(lifedial):
    assert "try --class any" in lifedial("atlas", "find", "703709").stderr
    assert "try" not in lifedial("atlas", "find", "703709", "--class", "any").stderr


def test_a_sheet_has_a_true_panel_for_each_find(tmp_path):
    ask("find", "--limit", 7, "--sheet", tmp_path / "x.png")
    assert Image.open(tmp_path / "x.png").size == (5 * 330 + 10, 2 * 192 + 10)
    worlds = evolve(LIFE, random_world(contact_sheet.SEED, 4))
    was, now = map(unpack, islice(worlds, contact_sheet.GENERATION - 2, contact_sheet.GENERATION))
    assert np.array_equal(contact_sheet.cells(look_up(atlas.load(), LIFE, 4)), 2 * was + now)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("atlases")
    found = np.zeros_like(atlas.load().findings)
    part = findings.Atlas(found, "014999", findings.SEED)
    found[..., part.rules] = atlas.load().findings[..., part.rules]
    with open(folder / "part.npz", "wb") as file:
        part.save(file)
    whole = (folder / "part.npz").read_bytes()
    (folder / "cut.npz").write_bytes(whole[: len(whole) // 2])
    (folder / "rotten.npz").write_bytes(whole[:2000] + b"rot" + whole[2003:])
    np.savez(folder / "foreign.npz", x=1)
    np.savez(folder / "newer.npz", lifedial_atlas_version=2)
    return folder


def test_a_partial_atlas_speaks_only_of_its_own_rules(files):
    part = ("--atlas", files / "part.npz")
    assert ask("find", "--class", "any", *part)["matches"] == 512
    assert {rule >> 9 for rule in rules_of(ask("show", "life", *part)["nearest"])} == {0o014}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("show hihglife", "Did you mean 'HighLife'?"),
        ("show 999999", "not one rule"),
        ("find --like 014018350", "is a tour"),
        ("show seeds --atlas {}/part.npz", "covers only 014999"),
        ("find 915999 --atlas {}/part.npz", "covers only 014999"),
        ("show life --atlas {}/none.npz", "No such file"),
        ("show life --atlas {}/cut.npz", "damaged"),
        ("show life --atlas {}/rotten.npz", "damaged"),
        ("show life --atlas {}/foreign.npz", "not an atlas"),
        ("show life --atlas {}/newer.npz", "has format 2"),
        ("find 999999040", "densities 1 to 9"),
        ("find --density 10", "densities 1 to 9"),
        ("find 999999340 --density 5", "the dial has density 3"),
        ("find --limit 201 --sheet x.png", "at most 200 panels"),
        ("find --limit 201 --playlist x.txt", "at most 200 lines"),
        ("find --playlist x.rtf", "must end in .txt"),
        ("find --sheet x.gif", "must end in .png"),
        ("build --rules 014999340", "six rule digits"),
        ("build --out nowhere/x.npz", "no folder"),
    ],
)
def test_bad_input_gets_one_line(lifedial, files, tmp_path, words, cause):
    done = lifedial("atlas", *(word.format(files) for word in words.split()))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert not list(tmp_path.iterdir())
