"""Times each core beside the per-cell loop, on a real interpreter. See docs/speed.md."""

import json
import sys
from pathlib import Path
from statistics import median

import click

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import interpreters

RULES = ["014010", "256020", "034120", "703703", "016012", "414610", "720720"]
CORES = {"ulab": True, "longint": False}  # the S3's and the M4's, by their keys in the JSON
# The guard would make some of the rules wait. m4.py measures a frame with it.
SETTINGS = b"LIFE_MAX_RATE = 0\nLIFE_FLASH_GUARD = false\n"

Rounds = list[dict[str, float]]


def measure(interpreter: str, setting: str, has_ulab: bool) -> dict[str, Rounds]:
    """Microseconds for each part of each round, by rule."""
    timing = Path(__file__).with_name("timing.py").read_bytes()
    files = {"timing.py": timing, "settings.toml": SETTINGS}
    program = f"import timing\ndef main(): return timing.{setting}({has_ulab}, {RULES})"
    output = interpreters.run(interpreter, program, files=files)
    rounds: dict[str, Rounds] = {rule: [] for rule in RULES}
    for line in output.splitlines():
        if line.startswith("times "):
            _, rule, *words = line.split()
            rounds[rule].append(dict(zip(words[::2], map(float, words[1::2]))))
    return rounds


def ratio(rounds: Rounds, part: str, to: str) -> float:
    return median(times[part] / times[to] for times in rounds)


def speed_ups(results: dict[str, dict[str, Rounds]]) -> dict[str, dict[str, float]]:
    return {
        core: {rule: round(ratio(rounds, "per_cell", "core"), 1) for rule, rounds in rules.items()}
        for core, rules in results.items()
    }


@click.command(help=__doc__)
@click.option("--json", "as_json", is_flag=True, help="Print only the speed-ups, as JSON.")
def main(as_json: bool) -> None:
    interpreter = interpreters.NAMES[-1]
    described = interpreters.describe(interpreter)
    alone, loaded = (
        {core: measure(interpreter, setting, has_ulab) for core, has_ulab in CORES.items()}
        for setting in ("alone", "loaded")
    )
    if as_json:
        figures = {**speed_ups(alone), "with_firmware_loaded": speed_ups(loaded)}
        print(json.dumps({"interpreter": described, **figures}))
        return
    print(described)
    print(f"{'':16}{'the core alone':^23}  {'with the firmware loaded':^42}")
    print("core     rule    per-cell µs  speed-up  speed-up  frame ÷ core  start ÷ per-cell")
    for core in CORES:
        for rule in RULES:
            bare, whole = alone[core][rule], loaded[core][rule]
            print(
                f"{core:8} {rule}  {median(times['per_cell'] for times in bare):11.0f}"
                f"  {ratio(bare, 'per_cell', 'core'):7.1f}×"
                f"  {ratio(whole, 'per_cell', 'core'):7.1f}×"
                f"  {ratio(whole, 'frame', 'core'):12.2f}"
                f"  {ratio(whole, 'start', 'per_cell'):16.2f}"
            )


if __name__ == "__main__":
    main()
