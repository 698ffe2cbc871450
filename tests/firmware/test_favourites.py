import random

import pytest
from explorer.show.favourites import MOST, Favourites

from explorer.model import family

# Conway at density 3 and Day & Night at 5, as format 1 stores them. Every release must read this.
FORMAT_1 = bytes.fromhex("4c6966656469616c01020180833b1c853f2f38db")
# The same and 3D4,5/5,26 at density 2, with the hexagonal grid chosen. Likewise.
FORMAT_2 = bytes.fromhex("4c6966656469616c02060102030800000003018083033b1c85064000014602028abb5d60")
CUBES = family.make(family.CUBIC, 2, [5, 26], [4, 5])
CHOICES = [family.make(family.HEXAGONAL), 0]


def dials(nvm):
    kept = Favourites(nvm).read()
    return [f"{rule >> 9:03o} {rule & 511:03o} {density}40" for rule, density in kept]


@pytest.fixture
def nvm():
    return bytearray(b"\xff" * 8192)


def test_format_1_is_read_untouched_and_migrates_whole_at_the_next_write(nvm):
    nvm[: len(FORMAT_1)] = FORMAT_1
    assert dials(nvm) == ["014 010 340", "730 710 540"]
    assert Favourites(nvm).choices() == [] and nvm.startswith(FORMAT_1)
    Favourites(nvm).write(Favourites(nvm).read(), CHOICES)
    Favourites(nvm).toggle(CUBES, 2)
    assert nvm.startswith(FORMAT_2)


def test_format_2_is_read(nvm):
    favourites = Favourites(bytearray(FORMAT_2) + nvm)
    assert favourites.read() == [(0o014010, 3), (0o730710, 5), (CUBES, 2)]
    assert favourites.choices() == CHOICES


def test_a_full_list_of_the_longest_rules_is_kept(nvm):
    longest = family.make(family.CUBIC, 2, range(27), range(27))
    kept = [(longest - number, 9) for number in range(MOST)]
    Favourites(nvm).write(kept, [longest, longest])
    assert Favourites(nvm).read() == kept


def test_the_same_rule_and_density_again_drops_it(nvm):
    favourites = Favourites(nvm)
    kept = [favourites.toggle(0o014010, density) for density in (3, 4, 3)]
    assert kept == [True, True, False]
    assert dials(nvm) == ["014 010 440"]


def test_a_full_list_says_so_and_drops_nothing(nvm):
    favourites = Favourites(nvm)
    for rule in range(MOST):
        favourites.toggle(rule << 11, 3)
    before = bytes(nvm)
    with pytest.raises(ValueError, match="list full"):
        favourites.toggle(0o777777, 3)
    assert nvm == before and len(dials(nvm)) == MOST
    assert set(nvm[512:]) == {0xFF}, "the record must fit the first flash page"
    assert favourites.toggle(0, 3) is False


def test_other_bytes_are_never_read_as_favourites():
    chance = random.Random(3)
    for start in (b"", b"Lifedial", b"Lifedial\x01", b"Lifedial\x01\x02", b"Lifedial\x02\x03"):
        for fill in (bytes(8192), b"\xff" * 8192, chance.randbytes(8192)):
            assert dials(bytearray(start + fill)) == []


@pytest.mark.parametrize("record", [FORMAT_1, FORMAT_2])
def test_any_damage_to_the_record_is_noticed(nvm, record):
    for bit in range(8 * len(record)):
        damaged = bytearray(record) + nvm
        damaged[bit // 8] ^= 1 << bit % 8
        assert dials(damaged) == []


def test_a_later_format_is_not_overwritten(nvm):
    nvm[:10] = b"Lifedial\x03\x05"
    with pytest.raises(ValueError, match="later version"):
        Favourites(nvm).toggle(0o014010, 3)
    assert nvm.startswith(b"Lifedial\x03\x05\xff")
