import random

import pytest

from explorer.show.favourites import MOST, Favourites

# Conway at density 3 and Day & Night at 5, as format 1 stores them. Every release must read this.
FORMAT_1 = bytes.fromhex("4c6966656469616c01020180833b1c853f2f38db")


def dials(nvm):
    kept = Favourites(nvm).read()
    return [f"{rule >> 9:03o} {rule & 511:03o} {density}40" for rule, density in kept]


@pytest.fixture
def nvm():
    return bytearray(b"\xff" * 8192)


def test_format_1_is_read_and_written(nvm):
    assert dials(bytearray(FORMAT_1) + nvm) == ["014 010 340", "730 710 540"]
    Favourites(nvm).toggle(0o014010, 3)
    Favourites(nvm).toggle(0o730710, 5)
    assert nvm.startswith(FORMAT_1)


def test_the_same_rule_and_density_again_drops_it(nvm):
    favourites = Favourites(nvm)
    kept = [favourites.toggle(0o014010, density) for density in (3, 4, 3)]
    assert kept == [True, True, False]
    assert dials(nvm) == ["014 010 440"]


def test_a_full_list_says_so_and_drops_nothing(nvm):
    favourites = Favourites(nvm)
    for rule in range(MOST):
        favourites.toggle(rule, 3)
    before = bytes(nvm)
    with pytest.raises(ValueError, match="list full"):
        favourites.toggle(0o777777, 3)
    assert nvm == before and len(dials(nvm)) == MOST
    assert set(nvm[512:]) == {0xFF}, "the record must fit the first flash page"
    assert favourites.toggle(0, 3) is False


def test_other_bytes_are_never_read_as_favourites():
    chance = random.Random(3)
    for start in (b"", b"Lifedial", b"Lifedial\x01", b"Lifedial\x01\x02"):
        for fill in (bytes(8192), b"\xff" * 8192, chance.randbytes(8192)):
            assert dials(bytearray(start + fill)) == []


def test_any_damage_to_the_record_is_noticed(nvm):
    for bit in range(8 * len(FORMAT_1)):
        damaged = bytearray(FORMAT_1) + nvm
        damaged[bit // 8] ^= 1 << bit % 8
        assert dials(damaged) == []


def test_a_later_format_is_not_overwritten(nvm):
    nvm[:10] = b"Lifedial\x02\x05"
    with pytest.raises(ValueError, match="later version"):
        Favourites(nvm).toggle(0o014010, 3)
    assert nvm.startswith(b"Lifedial\x02\x05\xff")
