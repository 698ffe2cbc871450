"""The simulator's own logic, on the board's clock."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from explorer.dial import Dial
from explorer.world.soup import random_world
from lifedial import atlas
from lifedial.render import pictures
from lifedial.sim import exports, links, rule_map, timeline
from lifedial.sim.bench import Bench
from lifedial.sim.sketch import EMPTY_WORLD
from lifedial.sim.view import View

LIFE = 0o014010
CORAL = 0o760010
BLINKER = bytes(41) + b"\x38" + bytes(214)
STROBE = "000777150"


@pytest.fixture
def bench_at():
    benches = []

    def power_up(digits, generation=0):
        benches.append(Bench(Dial(digits), 42, paused=False))
        play_until(benches[-1], generation)
        return benches[-1]

    yield power_up
    for bench in benches:
        bench.close()


def generation_on_show(bench):
    return bench.timeline.on_show and bench.timeline.on_show.generation


def play_until(bench, generation):
    for _ in range(1000):
        bench.tick()
        if generation_on_show(bench) == generation:
            return
    pytest.fail(f"generation {generation} never shows")


def wait(bench, seconds):
    end = bench.board.time + seconds
    while bench.board.time < end:
        bench.tick()


def test_the_page_is_sent_every_generation_at_the_boards_own_pace(bench_at):
    bench = bench_at("014010350")
    view = View(bench)
    messages = [view.news(bench.tick()) for _ in range(120)]
    assert [message["count"]["generation"] for message in messages] == list(range(1, 121))
    assert all("pixels" in message for message in messages)
    assert sum(message["wait"] for message in messages) == pytest.approx(2, abs=0.02)


def test_a_paused_board_sends_no_pictures(bench_at):
    bench = bench_at("014010350")
    bench.pause(True)
    view = View(bench)
    view.news(bench.tick())
    assert [list(view.news(bench.tick())) for _ in range(20)] == [["wait"]] * 20


def test_the_past_looks_as_it_did_and_plays_on_into_the_present(bench_at):
    bench = bench_at("014010350", generation=8)
    then = bench.pixels().copy()
    play_until(bench, 11)
    for _ in range(3):
        bench.step_back()
    wait(bench, 0.2)
    assert generation_on_show(bench) == 8
    assert np.array_equal(bench.pixels(), then)
    bench.pause(False)
    shown = []
    for _ in range(20):
        bench.tick()
        shown.append(generation_on_show(bench))
    assert list(dict.fromkeys(shown))[:6] == [9, 10, 11, 12, 13, 14]
    assert not bench.is_paused


def test_stepping_back_stops_at_the_oldest_generation_kept(bench_at, monkeypatch):
    monkeypatch.setattr(timeline, "KEPT_GENERATIONS", 5)
    bench = bench_at("014010350", generation=12)
    for _ in range(30):
        bench.step_back()
        bench.tick()
    assert generation_on_show(bench) == 7
    bench.move_button("UP", True)
    bench.move_button("UP", False)
    wait(bench, 0.2)
    assert generation_on_show(bench) == 8


def test_a_held_step_back_flashes_no_faster_than_the_guard_allows(bench_at):
    bench = bench_at(STROBE, generation=12)
    times = {}
    while generation_on_show(bench):
        bench.step_back()
        bench.tick()
        times.setdefault(generation_on_show(bench), bench.board.time)
    assert min(later - earlier for earlier, later in pairwise(times.values())) >= 0.2


def test_a_stroke_changes_the_generation_on_show(bench_at):
    bench = bench_at("014010350", generation=5)
    bench.step_back()
    wait(bench, 0.1)
    expected = bench.timeline.on_show.cells & 1
    (y, x), (dead_y, dead_x) = np.argwhere(expected)[0], np.argwhere(expected == 0)[-1]
    bench.draw([(x, y), (dead_x, dead_y)])
    bench.tick()
    bench.draw([(dead_x, dead_y)])
    wait(bench, 0.3)
    expected[y, x], expected[dead_y, dead_x] = 0, 1
    assert np.array_equal(bench.timeline.on_show.cells, expected)


def test_quick_strokes_all_land_on_a_cleared_world(bench_at):
    bench = bench_at("014010350")
    bench.pause(True)
    bench.start_from(EMPTY_WORLD)
    for x in range(8):
        bench.draw([(x, 0)])
        bench.tick()
    wait(bench, 0.5)
    assert bench.timeline.on_show.world == b"\xff" + bytes(255)


@pytest.fixture
def drawn(bench_at):
    bench = bench_at("014010350")
    bench.pause(True)
    bench.start_from(BLINKER)
    wait(bench, 0.5)
    return bench


@pytest.mark.parametrize(
    "change",
    [
        lambda bench: bench.dial_rule(CORAL),
        lambda bench: bench.dial_rule(LIFE),
        lambda bench: bench.turn(3, 1),
        lambda bench: bench.set_wheel(0, 8),
        lambda bench: bench.type_line("Coral"),
        lambda bench: (bench.turn(3, 1), wait(bench, 1), bench.dial_rule(CORAL)),
    ],
    ids=["name", "same rule", "wheel", "tour", "console", "twice"],
)
def test_a_drawing_is_carried_to_a_new_rule(drawn, change):
    before = drawn.run
    change(drawn)
    end = drawn.board.time + 2.5
    while drawn.board.time < end:
        assert all(frame.world == BLINKER for frame in drawn.tick())
        assert "seed" not in links.query(drawn.run)
    assert drawn.run is not before
    assert drawn.run.dial.digits == drawn.show.status.dial.digits
    assert np.array_equal(drawn.pixels(), pictures.leds(drawn.timeline.on_show.cells))


@pytest.mark.parametrize(
    "change",
    [
        lambda bench: bench.turn(6, 1),
        lambda bench: bench.dial_up(Dial("760010350"), bench.run.seed + 1),
        lambda bench: bench.type_line("Coral seed 7"),
        lambda bench: (bench.turn(3, 1), wait(bench, 1), bench.dial_up(Dial("760010350"), 7)),
    ],
    ids=["density", "seed", "console seed", "seed during a caption"],
)
def test_a_density_or_a_seed_puts_the_drawing_aside(drawn, change):
    change(drawn)
    wait(drawn, 2.5)
    assert drawn.timeline.on_show.world == random_world(drawn.run.seed, drawn.run.dial.density)
    assert drawn.sketch.kept == BLINKER


def test_a_drawing_that_waits_behind_the_wheel_test_plays_after_it(drawn):
    drawn.hold_both()
    wait(drawn, 1.5)
    drawn.dial_rule(LIFE)
    before = drawn.run
    for _ in range(20):
        if drawn.show.status.test_page:
            for down in (True, False):
                drawn.move_button("UP", down)
                wait(drawn, 0.2)
    wait(drawn, 0.5)
    assert drawn.run is drawn.show.run is not before
    assert drawn.timeline.on_show.world == BLINKER


def test_a_cleared_world_has_no_epitaph_until_it_plays(drawn):
    drawn.start_from(EMPTY_WORLD)
    wait(drawn, 0.5)
    assert not drawn.pixels().any()
    assert View(drawn).news([])["fate"] is None
    assert drawn.sketch.kept == BLINKER
    drawn.pause(False)
    assert drawn.pixels().any()
    drawn.dial_rule(CORAL)
    wait(drawn, 2.5)
    assert drawn.timeline.frames[0].world == random_world(drawn.run.seed, 3)


@pytest.mark.parametrize("digits", ["014010350", "014010550", "014010360", "014110350"])
def test_a_seed_is_replayed_whichever_wheels_turn(bench_at, digits):
    bench = bench_at("014010350", generation=3)
    bench.dial_up(Dial(digits), 7)
    wait(bench, 2.5)
    assert links.query(bench.run) == f"?dial={digits}&seed=7"
    assert bench.timeline.frames[0].world == random_world(7, int(digits[6]))
    assert [frame.generation for frame in bench.timeline.frames][:3] == [0, 1, 2]


def test_holding_both_buttons_starts_the_wheel_test(bench_at):
    bench = bench_at("014010350")
    bench.hold_both()
    wait(bench, 1.5)
    assert bench.show.status.test_page
    assert not bench.held


def test_a_gif_ends_at_the_generation_on_show_and_keeps_the_delay(bench_at, monkeypatch):
    monkeypatch.setattr(exports, "GIF_GENERATIONS", 4)
    bench = bench_at("014010350", generation=10)
    bench.set_wheel(8, 2)
    bench.pause(True)
    wait(bench, 1.5)
    export = exports.export(bench, "gif", bench.run, bench.timeline.on_show)
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        name, content = thread.submit(asyncio.run, export).result()
    expected = io.BytesIO()
    last_five = list(bench.timeline.frames)[6:]
    pictures.write_gif(expected, [(pictures.leds(frame.cells), 2) for frame in last_five])
    assert (name, content) == ("lifedial-014010352-seed42-gen6.gif", expected.getvalue())


@pytest.mark.parametrize(
    ("typed", "digits", "seed"),
    [
        ("highlife", "014110761", None),
        ("B1357/S02468", "525252761", None),
        ("999 999", "999999761", None),
        ("014-110-340", "014110340", None),
        ("B3/S23 450", "014010450", None),
        ("HighLife 340", "014110340", None),
        ("HighLife seed 5", "014110340", 5),
        ("dial 888888120, rule 000003 B01/S, seed 9, period 2, 5.0 gen/s", "000003120", 9),
    ],
)
def test_a_typed_rule_leaves_the_run_wheels_alone(typed, digits, seed):
    dial, read_seed = links.read_typed(typed, Dial("014010761"))
    assert (dial.digits, read_seed) == (digits, seed)


def test_a_run_from_a_pattern_is_never_replayed_from_its_seed():
    line = "dial 014010340, rule 014010 B3/S23, seed 9, from a pattern, period 2, 60.0 gen/s"
    assert not links.replays_a_run(line)
    with pytest.raises(ValueError, match="began from a pattern"):
        links.read_typed(line, links.FIRST_DIAL)


def test_each_pixel_of_the_map_has_the_class_of_the_rule_that_it_dials():
    classes = np.array(Image.open(io.BytesIO(rule_map.png(5))))
    for x, y in np.random.default_rng(1).integers(512, size=(500, 2)).tolist():
        rule = rule_map.rule_at(x, y)
        assert rule_map.place_of(rule) == [x, y]
        assert classes[y, x] == atlas.load().classes[4, rule]


@pytest.mark.parametrize("density", atlas.DENSITIES)
def test_surprises_are_lively_and_do_not_repeat(density):
    seen = []
    for _ in range(10):
        seen.append(rule_map.surprise(density, seen))
    assert len(set(seen)) == 10
    assert set(atlas.load().classes[density - 1, seen]) == {atlas.LIVELY}


def test_more_like_this_wanders_on():
    first, second = atlas.load().nearest(LIFE, 3, 2)
    assert rule_map.more_like(LIFE, 3, []) == first
    assert rule_map.more_like(LIFE, 3, [first]) == second
