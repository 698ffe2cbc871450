"""Times a generation of each family of rules on the S3's cores, in generations of Life."""

import sys
from pathlib import Path
from statistics import median

import click

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import interpreters
from explorer.notation.rule_text import parse_rule

# Of 200 rules with half of their letters drawn by lot, this has the most gates.
_BY_LOT = "B1c2ac3-ekq4-jkt5ijny6cei78/S01c2-an3iknqr4einrty5ainq6-cn8"
RULES = (
    *("tlife", "Snowflakes", _BY_LOT, "B2-a/S12/C4", _BY_LOT + "/C32"),
    *("Bosco", "R7,C0,M1,S90..180,B75..170,NM", "R7,C32,M1,S10..80,B20..60,NM"),
    *("Star Wars", "B2/S13/C32", "B2/S13/C32V", "B2/S12/C32H"),
    # Among the longest circuits of their grids. With birth on 0, no empty stretch is skipped.
    *("B0124/S0245/C32H", "B0127/S235/C32P", "B02359/S035679Z/C32L"),
)


@click.command(help=__doc__)
def main() -> None:
    interpreter = interpreters.NAMES[-1]
    files = {"timing.py": Path(__file__).with_name("timing.py").read_bytes()}
    program = f"import timing\ndef main(): return timing.families({list(map(parse_rule, RULES))})"
    lines = interpreters.run(interpreter, program, files=files).splitlines()
    print(interpreters.describe(interpreter))
    for text, line in zip(RULES, lines):
        print(f"{median(map(float, line.split())):5.1f}  {text}")


if __name__ == "__main__":
    main()
