"""Builds a circuit of `&`, `|` and `^`, and turns it into a Python function.

A *wire* carries a word (see words.py), so the function works on 16 cells at once. A gate that is
asked for twice is built once, and one that leads to no output is left out.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

NONE, ALL = 0, 1  # the wires of no cells, and of all
_LONGEST = 48  # characters in an expression, since the board's parser needs room for each bracket


class Circuit:
    def __init__(self) -> None:
        # By wire: an operator and the two wires that it joins, or Python for an input.
        self._gates: list[tuple[str, int, int] | str] = ["0", "-1"]

    def input(self, python: str) -> int:
        return self._wire(python)

    def both(self, one: int, other: int) -> int:
        if min(one, other) <= ALL:
            return max(one, other) if min(one, other) == ALL else NONE
        return self._wire(("&", one, other))

    def either(self, one: int, other: int) -> int:
        return self._wire(("|", one, other)) if one and other else one or other

    def differ(self, one: int, other: int) -> int:
        return self._wire(("^", one, other)) if one and other else one or other

    def but_not(self, one: int, other: int) -> int:
        return self.both(one, self.differ(other, ALL))

    def masked(self, wire: int, mask: int) -> int:
        return self.both(wire, self.input(str(mask)))

    def shifted(self, wire: int, right: int) -> int:
        if not right:
            return wire
        return self._wire((">>" if right > 0 else "<<", wire, self.input(str(abs(right)))))

    def total(self, columns: list[list[int]]) -> list[int]:
        """The binary digits of a sum, lowest first. The wires in column n count 2 ** n each."""
        digits: list[int] = []
        carries: list[int] = []
        while columns or carries:
            column, carries, columns = carries + (columns[0] if columns else []), [], columns[1:]
            while len(column) > 1:
                one, other = column.pop(), column.pop()
                third = column.pop() if column else NONE
                odd = self.differ(one, other)
                carries.append(self.either(self.both(one, other), self.both(odd, third)))
                column.append(self.differ(odd, third))
            digits.append(column[0] if column else NONE)
        return digits

    def look_up(self, outcomes: Sequence[int | None], digits: list[int]) -> int:
        """From 0 or 1 for each value of these binary digits, or None if it never occurs."""
        wires = list(outcomes) + [None] * ((1 << len(digits)) - len(outcomes))
        for digit in reversed(digits):
            half = len(wires) // 2
            wires = [self._choice(digit, wires[at], wires[half + at]) for at in range(half)]
        return wires[0] or NONE

    def function(self, parameters: str, outputs: list[tuple[str, int]]) -> Callable[..., int]:
        """Each output is the beginning of a statement, such as `return`, and its wire."""
        gates, uses = self._gates, [0] * len(self._gates)
        for _, wire in outputs:
            uses[wire] += 1
        for wire in range(len(gates) - 1, ALL, -1):
            gate = gates[wire]
            if uses[wire] and not isinstance(gate, str):
                uses[gate[1]] += 1
                uses[gate[2]] += 1
        lines: list[str] = []
        texts: list[str] = []
        for wire, gate in enumerate(gates):
            if isinstance(gate, str):
                text, is_named = gate, "[" in gate  # so that it is read before any is written
            else:
                text = f"({texts[gate[1]]}{gate[0]}{texts[gate[2]]})" if uses[wire] else ""
                is_named = uses[wire] > 1 or len(text) > _LONGEST
            if is_named and uses[wire]:
                variable = "{" + str(len(lines)) + "}"
                lines.append(f"{variable}={text}")
                text = variable
            texts.append(text)
        variables = len(lines)
        lines += [f"{words} {texts[wire]}" for words, wire in outputs]
        source = f"def f({parameters}):\n " + "\n ".join(lines).format(*_names(lines, variables))
        for each in (gates, uses, lines, texts):
            each.clear()
        names: dict[str, Callable[..., int]] = {}
        exec(source, names)
        return names["f"]

    def _choice(self, digit: int, unset: int | None, other: int | None) -> int | None:
        if unset is None or other is None or unset == other:
            return other if unset is None else unset
        if unset == NONE:
            return self.both(other, digit)
        if other == NONE:
            return self.but_not(unset, digit)
        if other == ALL:
            return self.either(unset, digit)
        return self.differ(unset, self.both(self.differ(unset, other), digit))

    def _wire(self, gate: tuple[str, int, int] | str) -> int:
        if gate not in self._gates:
            self._gates.append(gate)
        return self._gates.index(gate)


def _names(lines: list[str], count: int) -> list[str]:
    """For the variables that the first lines set. Few are quicker, so a spent one's is reused."""
    names: list[str] = []
    taken_until: list[int] = []  # the last line that reads each name
    for variable in range(count):
        mark, last = "{" + str(variable) + "}", len(lines) - 1
        while mark not in lines[last]:
            last -= 1
        if min(taken_until + [len(lines)]) > variable:
            taken_until.append(0)
        name = taken_until.index(min(taken_until))
        taken_until[name] = last
        names.append(f"v{name}")
    return names
