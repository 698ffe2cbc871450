"""Gliding and dissolving, filmed on the LEDs, with the flash guard and the current limit."""

from itertools import pairwise

import numpy as np
import pytest

import light
from explorer import commands
from explorer.model import theme as themes
from explorer.notation.dial_text import parse_replay

pytest_plugins = ["bench"]

BRIGHT = "LIFE_BRIGHTNESS = 100\nLIFE_CAPTIONS = false\n"
STROBES = "000777950 at 8/s", "777002150 from cell at 14/s", "B1357/S1357 550 at 5/s"
WORST = ["white / white white white", "white black black black / white black white", "black white"]


def film(bench, seconds):
    camera = light.Camera(bench.board)
    frames = bench.run(seconds)
    return camera, frames


@pytest.mark.parametrize("line", ["Life 350 at 3/s in ember", "Life 350 at 12/s", "Life 351"])
def test_a_slow_world_glides_and_each_led_goes_one_way_in_a_generation(power_up, line):
    bench = power_up(settings=BRIGHT + "LIFE_MAX_AMPS = 50", usb=False)
    bench.first_after(line + " seed 3")
    bench.run(3)
    camera, frames = film(bench, 3)
    times, pictures = np.array(camera.times), np.array(camera.pictures, int)
    for one, other in pairwise(frames):
        is_own = (one.time <= times) & (times < other.time)
        changes = np.diff(pictures[is_own], axis=0)
        assert len(changes) >= 1 and np.diff(times[is_own]).max() <= 0.05
        assert not ((changes > 0).any(axis=0) & (changes < 0).any(axis=0)).any()
        assert pictures[is_own][-1][one.cells & 1 == 1].any(axis=-1).all()


@pytest.mark.parametrize(
    ("settings", "line"), [("LIFE_SMOOTH = false", "Life 350 at 6/s in ember"), ("", "Life 390")]
)
def test_otherwise_a_generation_is_one_picture(power_up, settings, line):
    bench = power_up(settings=BRIGHT + settings)
    bench.first_after(line)
    bench.run(2)
    camera, frames = film(bench, 2)
    assert len(camera.times) == len(frames) > 10


def test_a_paused_world_is_exact_and_goes_on_without_a_jump_back(power_up):
    bench = power_up(settings=BRIGHT + "LIFE_MAX_AMPS = 50", usb=False)
    bench.first_after("Life 351")
    frame = bench.run(2.1)[-1]
    bench.tap("DOWN")
    paused = bench.board.panel.pixels()
    assert len(np.unique(paused.reshape(-1, 3), axis=0)) == 4
    assert (paused.argmax(axis=-1)[frame.cells == 3] == 1).all()
    assert (paused.any(axis=-1) == (frame.cells > 0)).all()
    bench.tap("DOWN")
    assert (bench.board.panel.pixels() == paused).all()


@pytest.mark.parametrize("settings", ["", "LIFE_SMOOTH = false\nLIFE_THEME = classic"])
def test_one_run_dissolves_into_the_next_with_no_black_between(power_up, settings):
    lines = b"Life 350 for 9 at 6/s\nStar Wars 450 for 9 at 9/s\nB2/S34H 350 for 1 at 30/s"
    settings = BRIGHT + "LIFE_DIAL = playlist\n" + settings
    bench = power_up(None, settings, {"playlist.txt": lines}, usb=False)
    bench.play()
    bench.run(1)
    camera, frames = film(bench, 9)
    pictures, times = np.array(camera.pictures, int), np.array(camera.times)
    starts = [frame for frame in frames if not frame.generation]
    assert len(starts) >= 3 and pictures.any(axis=-1).mean(axis=(1, 2)).min() > 0.05
    for frame in starts[:3]:
        own = pictures[(frame.time <= times) & (times < frame.time + 1)]
        assert len(own) >= 20 and np.abs(np.diff(own, axis=0)).max() < 64
        assert (own[-1].any(axis=-1) == (frame.cells > 0)).all()


@pytest.mark.parametrize("power_up", ["m4"], indirect=True)
def test_a_dissolve_on_the_dimmest_leds_shows_at_once(power_up):
    bench = power_up(settings='LIFE_BRIGHTNESS = "5%"')
    bench.first_after("Life 350 at 1/s in ice seed 1")
    bench.run(0.8)
    before = bench.board.panel.pixels().copy()
    bench.first_after("Life 350 at 1/s in ice seed 2")
    bench.run(0.1)
    assert (bench.board.panel.pixels() != before).any()


def test_the_label_waits_for_the_dissolve_is_small_and_soon_goes(power_up):
    bench = power_up()
    bench.first_after("HighLife 350 for 900 at 6/s in ocean")
    labels = []
    for _ in range(10):
        bench.run(0.45)
        labels.append(list(bench.show.panel.lines_over_world))
    assert labels[0] == [] and labels[3:8] == [["HighLife"]] * 5 and labels[-1] == []


@pytest.mark.parametrize("power_up", ["s3"], indirect=True)
@pytest.mark.parametrize("theme", themes.names()[1:] + WORST)
def test_no_theme_flashes_or_draws_too_much(power_up, theme):
    most = 0.4 if len(theme) % 2 else 2.5
    bench = power_up(settings=BRIGHT + f'LIFE_THEME = "{theme}"', usb=most < 1)
    bench.run(0.3)
    camera = light.Camera(bench.board)
    for line in STROBES:
        bench.type(line)
        bench.run(2.3)
    amps = np.array(camera.pictures).sum(axis=(1, 2, 3)) / 255 / 3 * 7.68 / 2048
    assert 0.5 * most < amps.max() <= most
    assert camera.most_swings() <= light.MOST_IN_A_SECOND


@pytest.mark.parametrize("guard", ["true", "false"])
@pytest.mark.parametrize("rate", [8, 12])
def test_it_is_the_guard_that_holds_a_glide(power_up, guard, rate):
    settings = f'LIFE_THEME = "white / black"\nLIFE_MAX_AMPS = 50\nLIFE_FLASH_GUARD = {guard}'
    bench = power_up("000777990", BRIGHT + f"LIFE_MAX_RATE = {rate}\n" + settings, usb=False)
    bench.play()
    camera, frames = film(bench, 4)
    assert (camera.most_swings() <= light.MOST_IN_A_SECOND) == (guard == "true")
    assert set(np.diff([each.generation for each in frames])) == {1}


@pytest.mark.parametrize("power_up", ["m4"], indirect=True)
@pytest.mark.parametrize("line", ["Star Wars 450", "B2/S34H 350", "3D4..6/5 350", "HighLife 350"])
def test_a_run_that_is_late_shows_half_dissolved_at_once_and_is_otherwise_the_same(power_up, line):
    films = []
    for late_ms in (0, 800):
        bench = power_up(settings=BRIGHT + "LIFE_MAX_AMPS = 50", usb=False)
        bench.first_after("Life 350 at 6/s in ice seed 1")
        bench.run(2)
        bench.show.obey((commands.PLAY, *parse_replay(line + " at 6/s in ember seed 2")))
        camera = light.Camera(bench.board)
        bench.show.step(bench.show.panel.clock() - late_ms)
        assert len(camera.pictures) == (late_ms > 0)
        frames = bench.run(2)
        films.append([frame.cells for frame in frames[:5]])
    assert np.array_equal(*films) and len(np.unique(camera.pictures[0].reshape(-1, 3), axis=0)) > 4
