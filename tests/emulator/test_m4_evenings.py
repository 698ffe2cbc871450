"""One short evening of the benchmark's, and proof that it can find a fault."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
from evenings import Evening


def test_a_short_evening_has_no_fault():
    evening = Evening(seed=1)
    report = evening.spend(lambda: evening.at_random(minutes=1))
    assert report["faults"] == []
    assert report["runs"] > 5


def test_a_board_that_is_short_of_memory_is_found_out():
    evening = Evening(seed=1, ballast=120)
    evening.wait(lambda: any("MemoryError" in each for each in evening.faults), "nothing is found")
