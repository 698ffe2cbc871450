"""What the nine digits mean: a rule, a density, and a pace, which is a length and a delay."""

from __future__ import annotations

import rules

COUNTER = "8"
WILDCARD = "9"

_RUN_LENGTHS = (2, 6, 20, 63, 200, 632, 2000, 6324, 20000, 63245)  # 2 * 10 ** (N / 2)


class Dial:
    def __init__(self, digits: str) -> None:
        self.digits = digits
        self.rule_digits = digits[:6]
        self.density = int(digits[6])
        self.length = _RUN_LENGTHS[int(digits[7])]
        self.delay_ms = 1000 * int(digits[8])

    @property
    def is_tour(self) -> bool:
        return COUNTER in self.rule_digits or WILDCARD in self.rule_digits

    @property
    def rule(self) -> int:
        """Only a dial that is no tour has one."""
        return int(self.rule_digits, 8)

    def with_rule(self, rule: int) -> Dial:
        return Dial(rules.octal(rule) + self.digits[6:])

    def with_density(self, density: int) -> Dial:
        return Dial(self.rule_digits + str(density) + self.digits[7:])

    def with_pace_of(self, other: Dial) -> Dial:
        return Dial(self.digits[:7] + other.digits[7:])

    def __str__(self) -> str:
        return f"{self.digits[:3]} {self.digits[3:6]} {self.digits[6:]}"
