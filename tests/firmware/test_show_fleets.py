"""What plays at density 0: the patterns, and each rule's own spaceships."""

import pytest

from explorer.model.grid import STANDARD
from explorer.model.start import FLEET
from explorer.notation.rule_text import parse_rule
from explorer.starts.fleet import fleet
from explorer.tables.ships import PATH
from lifedial.firmware import ROOT, drive_files

pytest_plugins = ["bench"]

SHIPPED = sorted(path.name for path in (ROOT / "patterns").iterdir())


def starts(bench, typed, count=1):
    bench.play()
    bench.first_after(f"{typed} 000 seed 0")
    first = bench.show.run.start.name
    return [first] + [bench.play() and bench.show.run.start.name for _ in range(count - 1)]


@pytest.mark.parametrize("typed", ["HighLife", "B2/S", "B46/S456L", "Life 5766", "Star Wars"])
def test_a_rules_own_ships_fly_and_their_line_replays(power_up, monkeypatch, typed):
    bench = power_up()
    bench.play()
    first = bench.first_after(f"{typed} 010 seed 7")
    bench.play()
    line = next(line for line in bench.lines if f"seed 7, from {FLEET}," in line)
    assert bench.first_after(line).world == first.world
    monkeypatch.chdir(ROOT)
    ships = fleet(parse_rule(typed), 7, STANDARD)
    assert any(ships) and first.world.rstrip(b"\0") == ships.rstrip(b"\0")


@pytest.mark.parametrize("typed", ["Life", "B1/S1"])
def test_life_and_a_rule_with_no_ships_play_the_shipped_patterns(power_up, typed):
    assert starts(power_up(), typed, 5) == SHIPPED


def test_an_owners_pattern_keeps_its_turn_under_every_rule(power_up):
    bench = power_up(files={"patterns/gun.rle": (ROOT / "patterns/gosper-gun.rle").read_bytes()})
    assert starts(bench, "HighLife", 6) == [FLEET] * 3 + ["gun.rle"] + [FLEET] * 2


def test_with_no_patterns_life_has_its_ships_and_a_rule_with_none_is_empty(power_up):
    bench = power_up(files={f"patterns/{name}": None for name in SHIPPED})
    assert starts(bench, "Life") == [FLEET]
    assert starts(bench, "B1/S1") == [""] and not any(bench.show.run.start.world)
    assert bench.said("no pattern or spaceship here")


def test_a_damaged_table_is_named_once_and_the_patterns_play(power_up):
    bench = power_up("014110000", files={PATH: drive_files()[PATH][:-1]})
    assert "NO SHIPS" in bench.captions(3)
    bench.runs(3)
    assert bench.said("ships.bin is cut off") == 1 and bench.show.run.start.name in SHIPPED
