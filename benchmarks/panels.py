"""Times each core on every size of panel, on a real interpreter. See docs/panels.md."""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import interpreters

SIZES = [(64, 32), (32, 16), (32, 32), (64, 64), (128, 32), (128, 64)]


def main() -> None:
    interpreter = interpreters.NAMES[-1]
    print(interpreters.describe(interpreter))
    print("A generation: its time for each cell, as a share of that on 64x32.")
    files = {"timing.py": Path(__file__).with_name("timing.py").read_bytes()}
    for core, has_ulab in (("S3", True), ("M4", False)):
        program = f"import timing\ndef main(): return timing.sizes({has_ulab}, {SIZES})"
        shares = defaultdict(list)
        for line in interpreters.run(interpreter, program, files=files).splitlines():
            times = [float(each) for each in line.split()]
            for size, time in zip(SIZES, times):
                shares[size].append(time / times[0])
        print(f"{core:8}", *(f" {w}x{h} {median(shares[w, h]):.2f}" for w, h in SIZES))


if __name__ == "__main__":
    main()
