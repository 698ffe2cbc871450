"""Knows a setting's name however it is spelt, and a mistyped one from another program's line."""

from __future__ import annotations

PREFIX = "LIFE_"
PREFIXES = ("LIFEDIAL", "LIFE")

# Words that people put beside a setting's name, and that name no other program. Longer ones first.
_HARDWARE = "LIFEDIAL LIFE CONWAY GOL LEDS LED RGB HUB75 MATRIX PORTAL PANEL DISPLAY SCREEN DEFAULT"
# What makes LIFESPEED ours, when LIFETIME is not.
_TOPICS = (
    "SPEED FPS RATE DELAY RULE DIAL SEED DENSITY LENGTH PATTERN COLOR BRIGHT ROTAT FLASH WHEEL"
)
# Parts of the keys that guides tell people to add at the end of the file, under whatever section.
_OTHERS = (
    "CIRCUITPY ADAFRUIT AIO WIFI SSID PASS TOKEN KEY SECRET USER API URL MQTT TIMEZONE LOCATION"
)


def is_near(typed: str, word: str) -> bool:
    """The same, but for one letter that is wrong, missing or extra, or two that are swapped."""
    while typed and typed[0] == word[:1]:
        typed, word = typed[1:], word[1:]
    while typed and typed[-1] == word[-1:]:
        typed, word = typed[:-1], word[:-1]
    return max(len(typed), len(word)) < 2 or (len(typed) == 2 and typed[1] + typed[0] == word)


def words_of(key: str) -> list[str]:
    return (
        "".join(char if char.isalpha() or char.isdigit() else " " for char in key).upper().split()
    )


def letters_of(key: str) -> str:
    return "".join(words_of(key)).replace("COLOUR", "COLOR")


def faults_of(
    key: str, is_pair: bool, names: dict[str, str], section: str
) -> list[tuple[str, str]]:
    """Of a key that is no setting: none, or one if it looks meant for Lifedial.

    `names` has the settings' names, by their letters.
    """
    words, letters = words_of(key), letters_of(key)
    if name := meant(key, names, section):
        return [(key, f"is not a setting: write {PREFIX}{name}")]
    if (
        "".join(words[:1]) in PREFIXES
        or any(letters.startswith("LIFE" + word) for word in _TOPICS.split())
        or (
            section in PREFIXES and is_pair and not any(word in letters for word in _OTHERS.split())
        )
    ):
        known = ", ".join(PREFIX + name for name in sorted(names.values()))
        return [(first_words(key), f"is not a setting: they are {known}")]
    return []


def meant(key: str, names: dict[str, str], section: str) -> str | None:
    """The setting, if the key is its name with a typo, or with other words for our prefix."""
    words = words_of(key)
    if words[:1] == ["CIRCUITPY"] or letters_of(key) in _OTHERS.split():
        return None
    bare = _bare(letters_of(key))
    for at in range(len(words)):
        prefix, rest = "".join(words[:at]), letters_of("".join(words[at:]))
        is_ours = any(is_near(prefix, ours) or ours in words[:at] for ours in PREFIXES)
        is_ours = is_ours or (not at and section in PREFIXES)
        if is_ours or not at:
            for letters, name in [("RULE", "DIAL")] + sorted(names.items()):
                is_part = is_ours and len(rest) > 3 and rest in letters and rest != "COLOR"
                may_differ = is_ours or len(letters) > 6
                if is_part or rest == letters or (may_differ and is_near(rest, letters)):
                    return name
                if is_near(rest, letters_of(PREFIX) + letters):
                    return name
                if bare == letters or (len(letters) > 6 and is_near(bare, letters)):
                    return name
    return None


def first_words(key: str) -> str:
    """Enough to know a key by, and none of a value that may have run into it."""
    words = key.split(" ")
    return " ".join(words[: 1 + (words[0].upper() in PREFIXES)])


def _bare(letters: str) -> str:
    """Without the words for the hardware at either end, unless that is all there is."""
    for word in _HARDWARE.split() * 2:  # twice, as they come in any order
        if letters != word and letters.startswith(word):
            letters = letters[len(word) :]
        if letters != word and letters.endswith(word):
            letters = letters[: -len(word)]
    return letters
