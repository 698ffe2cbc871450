"""The show's table: the survey that makes it, what it holds, and how it plays."""

import re
from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest
from click.testing import CliRunner

import interpreters
import rules
from explorer.commands import NEXT
from explorer.model import family, options
from explorer.model.dial import Favourite
from explorer.model.grid import Grid
from explorer.model.options import Options
from explorer.model.soup import random_world
from explorer.model.tiling import Tiling
from explorer.notation.dial_text import parse_replay
from explorer.starts.shapes import shaped_world
from explorer.tables.show import PATH, ShowTable
from explorer.tables.show_s3 import S3Show, density_for
from lifedial import worlds
from lifedial.atlas.findings import SEED
from lifedial.commands.atlas import command
from lifedial.engines.torus import torus_of
from lifedial.firmware import ROOT
from lifedial.surveys.show import best_seeds, breeding, famous, runs, s3_trials, trials
from lifedial.surveys.show.choice import OWN_WORTHS, choose
from lifedial.surveys.show.kinds import Kind
from lifedial.surveys.show.looks import Look, shares
from lifedial.surveys.show.recording import Recording, faults, recordings
from lifedial.surveys.show.scoring import SYMMETRIC
from lifedial.virtual import VirtualBoard

HOUR = 3600


def read(path):
    table = ShowTable(str(path))
    with table:
        entries = [table.entry(index) for index in range(table.count)]
    return entries, table.famous


ENTRIES, FAMOUS = read(ROOT / PATH)
with (_table := ShowTable(str(ROOT / PATH))):
    S3_SHOW = S3Show(_table)
S3_ENTRIES = [S3_SHOW.entry(index) for index in range(S3_SHOW.count)]
OWN_ENTRIES = [entry for entry in S3_ENTRIES if entry not in ENTRIES]
KINDS = {rule: look >> 4 for rule, _, _, look, *_ in ENTRIES + OWN_ENTRIES}


def test_the_table_has_each_rule_once_and_begins_with_the_famous():
    assert len(KINDS) == len(ENTRIES + OWN_ENTRIES) and len(set(S3_ENTRIES)) == len(S3_ENTRIES)
    assert (ROOT / PATH).stat().st_size < 40_000
    known = {rule: quality for rule, _, quality, *_ in ENTRIES[:FAMOUS]}
    assert set(known.values()) == {255} and set(rules.WHITES_FAVOURITES) <= set(known)
    names = {rules.name(rule) for rule in known}
    assert {"Conway", "HighLife", "Day & Night", "Coral", "Brian's Brain", "Star Wars"} <= names


def test_the_table_is_a_mixture_at_rates_that_an_m4_can_keep():
    draws = Counter()
    for rule, bits, quality, look, *_ in ENTRIES:
        draws[Kind(look >> 4)] += quality + 1
        assert 2 <= Favourite.unpack(rule, bits).options.rate <= (10 if rule > rules.WHEELS else 15)
    assert set(draws) == set(Kind) - {Kind.BUGS, Kind.SCROLLS, Kind.MIRRORED_SCROLLS}
    assert max(draws.values()) < 0.2 * draws.total()
    assert sum(each[2] + 1 for each in ENTRIES if each[0] > rules.WHEELS) < 0.41 * draws.total()
    assert {family.kind(rule) for rule in KINDS} == set(family.KINDS)


def test_the_s3s_show_is_a_mixture_of_its_own_rules_and_the_m4s():
    kinds = Counter(Kind(entry[3] >> 4) for entry in S3_ENTRIES)
    assert max(kinds.values()) < 0.25 * kinds.total() and kinds[Kind.FLEETS] < 0.02 * kinds.total()
    assert 0.5 < len(OWN_ENTRIES) / len(S3_ENTRIES) < 0.7
    assert {family.space(entry[0]) for entry in OWN_ENTRIES} >= {family.ISOTROPIC, family.LARGER}
    assert all(4 < Favourite.unpack(*entry[:2]).options.rate <= 10 for entry in OWN_ENTRIES)
    assert set(rules.WHITES_FAVOURITES) <= {entry[0] for entry in S3_ENTRIES}
    assert all(parse_replay(rules.bs(rule))[0].rule == rule for rule, *_ in OWN_ENTRIES)
    assert [each[0] for each in S3_ENTRIES[: S3_SHOW.famous]] == [rules.LIFE]
    assert "Bosco" in {rules.name(each[0]) for each in OWN_ENTRIES}


@pytest.mark.parametrize("name", interpreters.NAMES)
def test_a_real_interpreter_reads_the_s3s_show(name):
    program = """
from explorer.tables.show import ShowTable
from explorer.tables.show_s3 import S3Show
show = S3Show(ShowTable())
for index in range(0, show.count, 7):
    print(show.entry(index))
"""
    assert interpreters.run(name, program).splitlines() == list(map(str, S3_ENTRIES[::7]))


def first_runs(dial, count, model="s3", **more):
    files = {"settings.toml": f'LIFE_DIAL = "{dial}"'.encode()}
    with VirtualBoard(model, files=files, usb=False, **more) as board:
        board.run(0.2)
        return [board.globals["show"].player.next_run(False) for _ in range(count)]


@pytest.mark.parametrize(
    ("dial", "model", "has_own"),
    [
        ("show", "m4", False),
        ("show from mirror", "s3", True),
        ("show square", "s3", False),
        ("show from ships", "s3", False),
    ],
)
def test_only_an_s3s_wide_show_has_its_own_rules(dial, model, has_own):
    played = first_runs(dial, 20, model)
    assert len({run.rule for run in played}) == 20
    assert any(family.space(run.rule) for run in played) == has_own
    assert all(run.dial.options.start_words in dial for run in played) == ("from" in dial)


@pytest.mark.parametrize(("panel", "starts"), [("32x16", set()), ("128x32", {"soup"})])
def test_its_own_rules_play_only_where_they_live_long_enough(panel, starts):
    own = [run for run in first_runs("show", 30, panel=panel) if family.space(run.rule)]
    assert {run.dial.options.start_words for run in own} == starts


def test_density_0_finds_an_entry_that_the_s3_passes_over_and_one_of_its_own():
    passed_over = next(entry for entry in ENTRIES if entry not in S3_ENTRIES and entry[4])
    for rule, bits, _, _, seeds, *_ in (passed_over, OWN_ENTRIES[-1]):
        (run,) = first_runs(f"{rules.bs(rule)} 050", 1)
        assert run.favourite.pack() == (rule, bits) and seeds >> run.seed & 1


@pytest.mark.parametrize(("name", "density"), [("Majority R4", 5), ("Majorly", 5), ("Waffle", 8)])
def test_a_large_range_has_a_density_that_does_not_kill_it_at_once(name, density):
    assert density_for(parse_replay(name)[0].rule) == density


def chosen(board, hours):
    """The show's runs, without playing them, and their seconds."""
    board.run(1)
    player, played, seconds = board.globals["show"].player, [], []
    player.queue.rewind()
    while sum(seconds) < hours * HOUR:
        played.append(run := player.next_run(False))
        seconds.append(run.dial.length / run.dial.options.rate)
    return played, seconds


@pytest.mark.parametrize("entropy", range(3))
def test_twenty_hours_have_no_rule_twice_and_no_neighbours_of_one_kind(entropy):
    with VirtualBoard(usb=False, entropy=entropy) as board:
        seen, _ = chosen(board, 20.5)  # with some to spare, since a few dull runs are cut short
    played = [run.rule for run in seen if run.start.name != "gosper-gun.rle"]
    assert len(set(played)) == len(played) == len(seen) - (len(seen) + 2) // 128
    assert all(KINDS[one] != KINDS[other] for one, other in pairwise(played))
    assert np.mean([KINDS[one] == KINDS[other] for one, other in zip(played, played[2:])]) < 0.01
    plain = [at for at, run in enumerate(seen) if run.dial.options.start not in SYMMETRIC]
    assert np.diff(plain).max() <= 8


@pytest.mark.parametrize(("model", "panel"), [("s3", "64x32"), ("s3", "64x64"), ("m4", "64x64")])
def test_mirror_images_take_about_half_of_the_time(model, panel):
    with VirtualBoard(model, panel=panel, usb=False) as board:
        played, seconds = chosen(board, 4)
    is_mirrored = [run.dial.options.start in SYMMETRIC for run in played]
    assert 0.45 < np.average(is_mirrored, weights=seconds) <= 0.6


@pytest.mark.parametrize("panel", ["32x16", "32x32"])
def test_few_runs_die_young_on_a_small_panel(panel):
    files = {"settings.toml": b"LIFE_SMOOTH = false\n"}
    with VirtualBoard(panel=panel, files=files, usb=False) as board:
        board.run(0.5)
        show, brief = board.globals["show"], 0
        for _ in range(60):
            show.obey((NEXT,))
            board.run(0.1)
            run = show.run
            board.run(6)
            brief += show.run is not run
    assert brief < 3


def test_twenty_minutes_are_seldom_still_frantic_or_solid():
    seconds = []
    with VirtualBoard(usb=False) as board:
        for run in recordings(board):
            seconds.extend(faults(run))
            if len(seconds) >= 20 * 60:
                break
    assert np.mean(seconds[: 20 * 60], axis=0).max() < 0.08


def test_only_turns_of_the_light_are_frantic():
    def is_frantic(levels):
        frames = [np.full((2, 2, 3), level, np.uint8) for level in levels]
        return faults(Recording(None, list(np.arange(len(levels)) / len(levels)), frames, 1))[0, 1]

    assert not is_frantic(range(30))
    assert not is_frantic([0, 1, 2, 2, 1] * 4 + [0, 1])  # eight turns
    assert is_frantic([0, 1, 2, 2, 1] * 5)


def test_each_fault_is_seen():
    dark, green = np.zeros((2, 4, 4, 3), np.uint8)
    green[..., 1] = 200
    half = np.concatenate([dark[:2], green[2:]])
    times = [0, 0.5, *(2 + np.arange(20) / 20), 3]
    frames = [dark, half, *[half[::-1], half] * 10, green]
    assert faults(Recording(None, times, frames, 4)).tolist() == [
        [False, False, False],
        [True, False, False],
        [False, True, False],
        [False, False, True],
    ]


@pytest.mark.parametrize("line", ["B36/S125 350", "B2/S345/C4 350", "B24/S025/C6H 550"])
def test_the_survey_sees_the_leds_that_the_rule_lights(line):
    dial, _ = parse_replay(line)
    looks = runs.play(np.array([dial.rule]), options.MIRROR, dial.density, range(7, 9), 2)
    panels = runs.STANDARD, runs.TALL if dial.rule >> 18 & 7 else runs.STANDARD
    for seed, panel, lit in zip((7, 8), panels, shares(looks).lit[0, :, 1]):
        tiling = Tiling(dial.rule, panel)
        now = worlds.states_of(shaped_world(options.MIRROR, seed, dial.density, tiling), tiling)
        for _ in range(24):
            was, now = now, torus_of(tiling).step(now, worlds.next_states(dial.rule))
        assert 0 < lit == ((was == 1) | (now > 0)).mean()


@pytest.mark.parametrize("line", ["B36/S125 350", "B2/S345/C4 350", "B23/S124/C4V 350"])
def test_two_halves_play_as_one_tall_world(line):
    dial, _ = parse_replay(line)
    looks = runs.play_on(runs.TALL, np.array([dial.rule]), options.SOUP, 3, range(7, 8), 3)
    tiling = Tiling(dial.rule, runs.TALL)
    now = worlds.states_of(random_world(7, 3, tiling), tiling)
    for _ in range(36):
        was, now = now, torus_of(tiling).step(now, worlds.next_states(dial.rule))
    assert 0 < looks[0, 0, 2, 0] == ((was == 1) | (now > 0)).sum() // 2


@pytest.mark.parametrize(
    ("text", "panel"),
    [
        ("R2,C7,M1,S8..14,B6..17,NM", Grid(32, 16)),
        ("R7,C3,M1,S81..167,B29..52,NM", Grid(64, 64)),
        ("B2-a/S12/C4", Grid(64, 64)),
        ("B23/S234/C28", Grid(64, 32)),
    ],
)
def test_the_survey_plays_the_s3s_rules_as_the_plain_engine_does(text, panel):
    rule = parse_replay(text)[0].rule
    looks = runs.play_any(panel, rule, [(options.SOUP, 2, range(6, 8))], 2)
    tiling, table = Tiling(rule, panel), worlds.next_states(rule)
    now = worlds.states_of(random_world(7, 2, tiling), tiling)
    for _ in range(24):
        was, now = now, torus_of(tiling).step(now, table)
    seen = Look(*looks[1, 1])
    assert 0 < seen.lit == int(2048 * ((was == 1) | (now > 0)).mean())
    assert seen.alive == int(2048 * (now == 1).mean())


def test_the_s3s_own_entries_are_what_the_survey_finds_today():
    for rule, bits, _, look, *seeds in OWN_ENTRIES[1::150]:
        played = Favourite.unpack(rule, bits)
        trial = s3_trials.tried(rule, played.options.start, played.density)
        assert (trial.bits, trial.look) == (bits, look)
        best = s3_trials.seeds_of(played)
        assert seeds[:2] == [1 << two // 16 | 1 << two % 16 for two in best[:2]]


def test_a_brood_gives_rules_of_the_show():
    bred = breeding.best_of(breeding.Brood(2, 6, options.MIRROR), SEED)
    assert len({each.rule for each in bred} & set(KINDS)) > 20


def test_the_shipped_table_is_what_the_survey_finds_today():
    picked = {parse_replay(line)[0].rule for line in famous.GALLERY.splitlines()}
    surveyed = (each for each in ENTRIES[FAMOUS:] if each[3] >> 4 != Kind.FLEETS)
    for rule, bits, _, look, *seeds in islice(surveyed, 0, None, 100):
        if rule not in picked:
            found = best_seeds.with_best_seeds(trials.try_rules(np.array([rule]), SEED))
            if look >> 4 in OWN_WORTHS:
                found = best_seeds.reseeded(found, OWN_WORTHS[look >> 4])
            ways = found[["density", "start", "rate", "length"]].tolist()
            tried = [Favourite(rule, density, Options(*rest)) for density, *rest in ways]
            own = found[tried.index(Favourite.unpack(rule, bits))]
            assert seeds == [*own["seeds"], *best_seeds.small_seeds(own)]


def test_a_crowd_of_near_rules_gives_way_to_a_lesser_stranger():
    found = np.zeros(11, trials.CANDIDATE)
    found["rule"] = [*(rules.LIFE ^ 1 << bit for bit in range(10)), 0o777000]
    found["start"], found["seed_score"] = options.SHIPS, [0.9] * 10 + [0.6]
    chosen = choose(found[:0], found[:0], found).candidates["rule"]
    assert len(chosen) == 9 and 0o777000 in chosen


def build(*words):
    return CliRunner().invoke(command, ["build", "--show", *map(str, words)])


def test_a_part_of_the_survey_gives_the_same_bytes_on_any_threads(tmp_path):
    one, other = tmp_path / "one.bin", tmp_path / "other.bin"
    assert build("--rules", "014290", "--threads", 1, "--table", one).exit_code == 0
    assert build("--rules", "014290", "--threads", 2, "--table", other).exit_code == 0
    assert one.read_bytes() == other.read_bytes()
    entries, known = read(one)
    assert 0 < known < len(entries)
    assert all(re.fullmatch("0142.0", rules.octal(each[0])) for each in entries)
    assert sorted(tmp_path.iterdir()) == [one, other]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--grids", "one at a time"),
        ("--out atlas.npz", "name it with --table"),
        ("--rules 000000", "good enough"),
    ],
)
def test_a_build_that_can_give_no_table_says_why(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = build(*words.split())
    assert outcome.exit_code and cause in outcome.stderr
    assert not list(tmp_path.iterdir())


def test_the_gallery_has_a_picture_for_each_line_and_each_is_a_run_of_the_show():
    page = (ROOT / "docs" / "gallery.md").read_text("utf-8")
    shown = dict(re.findall(r"gallery/(\S+\.gif)\)<br>[^`]*`([^`]+)`", page))
    assert sorted(shown) == sorted(path.name for path in (ROOT / "docs" / "gallery").glob("*.gif"))
    dials = [dial for dial, _ in map(parse_replay, shown.values())]
    ways = {Favourite(dial.rule, dial.density, dial.with_theme(0).options).pack() for dial in dials}
    assert len(ways) == 18 and ways <= {entry[:2] for entry in ENTRIES + OWN_ENTRIES}
