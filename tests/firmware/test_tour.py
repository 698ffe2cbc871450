import random
import re
from collections import Counter
from contextlib import ExitStack

import numpy as np
import pytest

import rules
from explorer.model.dial import Dial
from explorer.show.positions import TourPosition
from explorer.show.tour import draw
from explorer.tables import atlas

DENSITY = 3


def played(rule_digits, count, seed=1, table=None, after=-1):
    dial, position = Dial(f"{rule_digits}{DENSITY}40"), TourPosition(seed, after)
    return [rules.octal(draw(dial, position, table)) for _ in range(count)]


@pytest.fixture
def drive_table(tmp_path):
    """Writes the drive's table with these rules lively at DENSITY, and opens it.

    Those that are `ranked` are lively too. Without them it has format 1, as release 0.1.0 wrote it.
    """
    path, opened = tmp_path / "atlas.bin", ExitStack()

    def write(lively, ranked=None):
        planes = np.ones((9, 1 << 18), bool)
        planes[DENSITY - 1] = False
        planes[DENSITY - 1, [int(digits, 8) for digits in lively]] = True
        header, lists = b"Lifedial atlas\0\1", b""
        if ranked is not None:
            own = b"".join(int(digits, 8).to_bytes(3, "little") for digits in ranked)
            header, size = b"Lifedial atlas\0\2", 3 * atlas.RANKED
            lists = (b"\xff" * size * (DENSITY - 1) + own).ljust(9 * size, b"\xff")
        path.write_bytes(header + np.packbits(planes, bitorder="little").tobytes() + lists)
        return opened.push(atlas.Atlas(path))

    with opened:
        yield write


def test_a_plain_dial_plays_its_rule_every_time():
    assert played("014010", 3) == ["014010"] * 3


def test_the_eights_form_one_octal_counter():
    counted = played("814018", 65)
    assert counted[:2] + counted[7:9] == ["014010", "014011", "014017", "114010"]
    assert counted[63:] == ["714017", "014010"]


def test_the_counter_goes_on_from_a_rule_and_comes_round():
    assert played("814018", 3, after=0o714016) == ["714017", "014010", "014011"]


def test_six_eights_visit_every_rule_in_turn():
    assert played("888888", 600) == [rules.octal(rule) for rule in range(600)]


def test_blind_draws_use_up_the_matches_and_then_shuffle_again():
    draws = played("091090", 128)
    matches = {f"0{a}10{b}0" for a in range(8) for b in range(8)}
    assert set(draws[:64]) == set(draws[64:]) == matches
    assert draws[:64] != draws[64:]


def test_the_seed_decides_the_draws_and_favours_no_digit():
    assert played("999999", 5, seed=7) == played("999999", 5, seed=7)
    firsts = [played("999999", 1, seed)[0] for seed in range(1600)]
    for wheel in range(6):
        tally = Counter(first[wheel] for first in firsts)
        assert len(tally) == 8 and max(tally.values()) < 260


@pytest.mark.parametrize("has_ranks", [False, True])
@pytest.mark.parametrize("digits", ["999999", "919099", "999010", "014999", "994919"])
def test_draws_use_up_the_lively_matches_before_any_repeats(drive_table, digits, has_ranks):
    chance = random.Random(2)
    lively = {rules.octal(rule) for rule in chance.sample(range(1 << 18), 300)}
    for fill in "01367":
        lively.add(digits.replace("9", fill))
    matches = {rule for rule in lively if re.fullmatch(digits.replace("9", "."), rule)}
    ranked = sorted(lively)[::2] if has_ranks else None
    table = drive_table(lively - set(ranked or ()), ranked)
    draws = played(digits, 2 * len(matches), table=table)
    assert set(draws[: len(matches)]) == set(draws[len(matches) :]) == matches


def test_each_deal_has_the_best_first_and_the_unranked_last(drive_table):
    lively = []
    for rule in random.Random(3).sample(range(1 << 18), 400):
        if all((rule ^ int(other, 8)).bit_count() > 3 for other in lively):
            lively.append(rules.octal(rule))
    table = drive_table(lively[30:60], ranked=lively[:30])
    draws = played("999999", 120, table=table)
    for deal in (draws[:60], draws[60:]):
        assert set(deal[:6]) < set(lively[:10])  # a deal's first may follow itself, and be put off
        assert set(deal[14:30]) < set(lively[10:30])
        assert set(deal[30:]) == set(lively[30:60])
    assert draws[:10] != played("999999", 10, seed=2, table=table)


@pytest.mark.parametrize("seed", range(5))
def test_near_rules_are_kept_apart_while_there_are_others(drive_table, seed):
    others = [rules.octal(rule) for rule in random.Random(4).sample(range(1 << 18), 90)]
    near = [rules.octal(rules.LIFE ^ 1 << bit) for bit in range(10)]
    draws = played("999999", 70, seed, drive_table(others + near))
    places = [at for at, rule in enumerate(draws) if rule in near]
    assert len(places) > 3 and min(np.diff(places)) > 4


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: whole[:-1], "is cut off"),
        (lambda whole: whole[: -27 * atlas.RANKED], "is cut off"),
        (lambda whole: whole.replace(b"\0\2", b"\0\1", 1), "is too long"),
        (lambda whole: whole.replace(b"\0\2", b"\0\3", 1), "is not a table"),
    ],
)
def test_a_table_must_have_the_size_of_its_format(drive_table, damage, cause):
    path = drive_table([], ranked=[]).path
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ValueError, match=cause):
        atlas.Atlas(path)


def test_with_no_lively_match_the_draw_is_among_all_matches(drive_table):
    draws = played("014019", 8, table=drive_table(["777777"]))
    assert sorted(draws) == [f"01401{digit}" for digit in range(8)]


def test_a_counter_and_a_wildcard_work_together(drive_table):
    draws = played("914018", 16, table=drive_table(["314010", "614011"], ranked=["514010"]))
    assert [rule[-1] for rule in draws] == list("01234567" * 2)
    assert [draws[0], draws[8]] == ["514010", "314010"]
    assert draws[1] == draws[9] == "614011"


def test_the_rarest_match_is_found_and_the_table_is_counted_only_once(drive_table, monkeypatch):
    table, reads = drive_table(["777776"]), []
    read = table.row
    monkeypatch.setattr(table, "row", lambda *row: reads.append(row) or read(*row))
    assert played("999999", 3, table=table) == ["777776"] * 3
    assert len(reads) == 512 + 3 * 16
