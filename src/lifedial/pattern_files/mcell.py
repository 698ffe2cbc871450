"""Mirek Wojtowicz's MCell format, as his pages describe it. Each *game* has its own notation."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

import rules
from explorer.model import family, isotropic
from explorer.notation.grid_text import checked
from explorer.notation.rule_text import parse_rule
from lifedial.pattern_files.rle import TAGS

_WEIGHTS = "nn", "ne", "ee", "se", "ss", "sw", "ww", "nw"  # by a ring's bit
_RINGS = range(256)


def to_rle(lines: Iterable[tuple[int, str]]) -> str:
    """From the numbered lines that follow #MCell."""
    fields: defaultdict[str, str] = defaultdict(str)
    runs = []
    for number, text in lines:
        key, *words = text.split()
        if key == "#L":
            runs.append("".join(words))
            if stray := re.search(r"[^0-9A-Xa-j.$]", runs[-1]):
                raise ValueError(f"line {number}: {stray[0]!a} is not a cell")
        elif key in ("#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"):
            fields[key] += " ".join(words)  # a long rule takes several lines
        elif runs and re.fullmatch(r"([0-9.$]|[a-j]?[A-X])+", text):  # a line that mail has wrapped
            runs.append(text)
    rule = _rule(fields["#GAME"] or "Life", fields["#RULE"] or "23/3", fields["#GOLLY"])
    header = f"x = 0, y = 0, rule = {rules.bs(rule)}"
    if board := re.fullmatch(r"([0-9]+) ?x ?([0-9]+)", fields["#BOARD"]):
        header += f":{'T' if fields['#WRAP'] == '1' else 'P'}{board[1]},{board[2]}"

    def tag(cell: re.Match[str]) -> str:
        """A state that the rule lacks is only a live cell's colour."""
        state = 24 * " abcdefghij".index(cell[1] or " ") + TAGS.index(cell[2])
        return TAGS[state if state < family.states(rule) else 1]

    if (cells := "".join(runs))[-1:].isdigit():
        raise ValueError("the file is cut off in the middle of a run")
    return f"{header}\n{re.sub('([a-j]?)([A-X])', tag, cells)}!"


def _rule(game: str, text: str, in_golly: str) -> int:
    if in_golly:
        return parse_rule(in_golly)
    if game.lower() in ("life", "generations", "larger than life"):
        return parse_rule(text)
    if game.lower() not in _READERS:
        raise ValueError(f"it is for MCell's game {game!a}, which Lifedial does not play")
    try:
        return _READERS[game.lower()](text.lower().replace(" ", ""))
    except ValueError as error:
        raise ValueError(f"its {game} rule {error}") from error


def _vote(text: str) -> int:
    """A cell lives on these counts, in which it is included."""
    totals = list(map(int, _whole("[0-9]+", text)[0]))
    born, survive = ([n for n in range(9) if n + alive in totals] for alive in (0, 1))
    return family.make(family.SQUARE, 2, born, survive)


def _weighted(text: str) -> int:
    """Such as NW1,NN2,...,ME0,HI0,RS3,RB4: weights, states, and sums to survive and be born on."""
    given: defaultdict[str, list[int]] = defaultdict(list)
    for part in filter(None, text.split(",")):
        found = _whole(f"({'|'.join(_WEIGHTS)}|me|hi|rs|rb)(-?[0-9]{{1,9}})", part)
        given[found[1]].append(int(found[2]))
    weights = [sum(given[key]) for key in _WEIGHTS]
    sums = [sum(weight for at, weight in enumerate(weights) if ring >> at & 1) for ring in _RINGS]
    born, survive = set(given["rb"]), {total - sum(given["me"]) for total in given["rs"]}
    halves = [[total in half for total in sums] for half in (born, survive)]
    return _from_rings(halves, sum(given["hi"]))


def _general_binary(text: str) -> int:
    """Such as C0,NM,Sb255a,B3ab252a: runs of no (a) and yes (b), with one for each ring."""
    runs = "((?:[0-9]{0,3}[ab]){0,256})"
    states, around, survive, born = _whole(
        f"c([0-9]{{1,3}}),n([mn]),s{runs},b{runs}", text
    ).groups()
    at_edges = [sum((ring >> 2 * bit & 1) << bit for bit in range(4)) for ring in _RINGS]
    halves = []
    for half in (born, survive):
        spelt = re.sub("([0-9]+)(.)", lambda run: run[2] * int(run[1]), half).ljust(256, "a")
        halves.append([spelt[at] == "b" for at in (_RINGS if around == "m" else at_edges)])
    return _from_rings(halves, int(states))


def _from_rings(halves: list[list[bool]], states: int) -> int:
    """From whether a cell is born on each ring, and whether it survives."""
    if (rule := isotropic.from_outcomes([*halves[0], *halves[1]])) is None:
        raise ValueError("is not the same in every direction, which Lifedial does not play")
    return rule | checked(family.SQUARE, max(2, states))


def _whole(pattern: str, text: str) -> re.Match[str]:
    if not (found := re.fullmatch(pattern, text)):
        raise ValueError("is not written as MCell writes it")
    return found


_READERS: dict[str, Callable[[str], int]] = {
    "vote for life": _vote,
    "weighted life": _weighted,
    "general binary": _general_binary,
}
