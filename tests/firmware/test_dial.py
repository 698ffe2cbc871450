import math

import pytest

from explorer import dial
from explorer.notation.dial_text import parse_dial, parse_replay


@pytest.mark.parametrize(
    "text", ["014010340", "014 010 340", "014-010-340", "014–010–340", "014010", "b3/s23", "Life"]
)
def test_every_way_of_typing_a_dial(text):
    assert parse_dial(text).digits == "014010340"


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("B3/S23 450", "014010450"),
        ("23/3  640", "014010640"),
        ("B2/S 340", "000004340"),
        ("Seeds 123", "000004123"),
        ("0o14010 567", "014010567"),
        ("B36/S23\xa0450", "014110450"),
        ("B36/S23\t450", "014110450"),
        ("HighLife (B36/S23) 450", "014110450"),
        ("rule = B36/S23:T64,32 450", "014110450"),
        ("Replicator 2 450", "525252450"),
        ("０１４　１１０　４５０", "014110450"),
        ("dial 014,110,450", "014110450"),
        *((f"B36/S23{unseen}450", "014110450") for unseen in "\u200b\u2060\ufeff\u200e\xad\n"),
        *(("B36/S23 450.", "014110450"), ("B36/S23, 450", "014110450")),
        *(("B3/S1-5 450", "076010450"), ("B3/S23/C2 456", "014010456")),
        *(("B3 / S2 3 4", "034010340"), ("B3/S2, 3, 4", "034010340"), ("B3/S23,4", "034010340")),
        *(("B 3 6 / S 1 2 3 4 5", "076110340"), ("B3/S 3 2", "014010340")),
        *(("B3/S2 3 450", "014010450"), ("B3/S2\u200b3", "014010340")),
        *(("B36/S1, 2, 3, 4", "036110340"), ("B3/S1-3, 5", "056010340")),
        ("B3/S 234", "034010340"),
        ("B 368 / S 245", "064510340"),
    ],
)
def test_three_digits_after_a_rule_are_the_run_unless_they_complete_the_rule(text, digits):
    assert parse_dial(text).digits == digits


@pytest.mark.parametrize(
    "text",
    [
        *("B3/S23 456", "B36/S23 4 5 0", "23/3 1 5 0", "B3/S23 45", "B3/S23 4", "B3/S23 4 50"),
        *("B3/S23\u200b456", "B3/S23,450", "B3/S23, 456", "B3/S2,3 4 5 6", "B3/S2,3,4,5,0"),
        *("B2/S 3 4 0", "B3/S2 3 4 5 0", "23/3 4 5 6", "B3/S23 4501", "B3/S23 014 010"),
    ],
)
def test_digits_that_could_be_either_are_refused(text):
    with pytest.raises(ValueError, match="could be counts or the run"):
        parse_dial(text)


def test_the_last_row_is_density_length_and_delay():
    parsed = parse_dial("014 010 729")
    assert (parsed.density, parsed.length, parsed.delay_ms) == (7, 20, 9000)


def test_run_lengths_follow_the_formula():
    lengths = [dial.Dial(f"0140103{n}0").length for n in range(10)]
    assert lengths == [math.isqrt(4 * 10**n) for n in range(10)]


def test_only_a_rule_wheel_makes_a_tour():
    tours = [parse_dial(text).is_tour for text in ("014018", "914010", "014010999")]
    assert tours == [True, True, False]


@pytest.mark.parametrize("text", ["01401", "0140103", "0140103400"])
def test_a_wrong_number_of_digits_is_refused(text):
    with pytest.raises(ValueError, match=f"not {len(text)}"):
        parse_dial(text)


@pytest.mark.parametrize(
    ("text", "digits", "seed"),
    [
        ("014 010 350", "014010350", None),
        ("014 010 350 seed 12", "014010350", 12),
        *(
            (f"014010340{seed}", "014010340", 42)
            for seed in [" seed=42", " seed: 42", ", Seed = 42", ",seed42", " --seed 42"]
        ),
        *(("rule Seeds", "000004340", None), ("rule Seeds 450 seed:7", "000004450", 7)),
        ("Seeds, SEED 0", "000004340", 0),
        ("dial 999999351, rule 014110 B36/S23, seed 77, period 2, 1.0 gen/s", "014110351", 77),
    ],
)
def test_a_replay_is_a_dial_and_perhaps_a_seed(text, digits, seed):
    parsed, parsed_seed = parse_replay(text)
    assert (parsed.digits, parsed_seed) == (digits, seed)


@pytest.mark.parametrize("seed", ["", "-1", "1000000000", "1.5", "1,000", "12 34"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(ValueError, match="a seed is a whole number"):
        parse_replay(f"014010340 seed {seed}")
