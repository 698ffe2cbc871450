"""What the page says of a rule, a dial and a census, for someone who has met none of them."""

import rules
from explorer.dial import COUNTER, WILDCARD, Dial
from lifedial.census import Entry
from lifedial.census.life_objects import LIFE

_SPARE_DIGITS = {WILDCARD: "9 = any digit", COUNTER: "8 = each in turn"}


def title(rule: int) -> str:
    return "Conway's Life" if rule == LIFE else rules.name(rule) or rules.bs(rule)


def sums(rule: int) -> str:
    survival, birth = _halves(rules.octal(rule))
    survives, born = _counts(rules.survivals(rule)), _counts(rules.births(rule))
    return f"So {survival} means {survives}, and {birth} means {born}."


def readouts(dial: Dial, rule: int, is_drawn: bool) -> dict[str, str]:
    """The words beside each row of wheels."""
    survival, birth = zip(_halves(dial.rule_digits), _halves(rules.octal(rule)))
    seeded = f"{10 * dial.density}% alive" if dial.density else "Famous patterns"
    start = "Your drawing" if is_drawn else seeded
    pace = f"{dial.delay_ms // 1000} s apart" if dial.delay_ms else "Full speed"
    return {
        "survival": _readout(*survival, rules.survivals(rule)),
        "birth": _readout(*birth, rules.births(rule)),
        "run": f"{start}\n{dial.length:,} generations\n{pace}",
    }


def census_line(entry: Entry) -> str:
    facts = [f"period {entry.period}"] if entry.period and entry.period > 1 else []
    facts += [entry.speed] if entry.speed else []
    return ", ".join([f"{entry.count} × {entry.name}", *facts])


def _halves(digits: str) -> tuple[str, str]:
    return digits[:3], digits[3:]


def _counts(counts: list[int]) -> str:
    *others, last = [str(count) for count in counts] or ["no count"]
    return f"{', '.join(others)} or {last}" if others else last


def _readout(dialled: str, playing: str, counts: list[int]) -> str:
    if spare := [words for digit, words in _SPARE_DIGITS.items() if digit in dialled]:
        return f"Tour: {', '.join(spare)}\nNow playing {playing}"
    return f"on {_counts(counts)} neighbour{'' if counts == [1] else 's'}" if counts else "never"
