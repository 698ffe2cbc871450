import pytest

from explorer.files.settings import Settings


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, name="settings.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Settings()

    return read


def values(settings):
    found = {name: value for name, value in vars(settings).items() if name != "problems"}
    return {**found, "dial": settings.dial.digits}


def test_the_defaults(read):
    settings = read("nothing", name="another.file")
    assert (settings.dial.digits, settings.max_rate, settings.brightness) == ("999999350", 60, 50)
    assert settings.flash_guard and not settings.problems


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("dial", ['"014010340"', "014010340", "'014 010 340'", "B3/S23", '"Life"'], "014010340"),
        ("max_rate", ["30", '"30"', "30.0", "30 # slower", "30;"], 30),
        ("max_rate", ["0"], 0),
        ("brightness", ["0.3", ".3", '"0.3"', "0,3", "30%", '"30 %"', "30"], 30),
        ("brightness", ["1", "1.0", "100", "100%"], 100),
        ("brightness", ["1%", "0.01"], 1),
        ("color_order", ["RBG", '"rbg"', "“RBG”"], "RBG"),
        ("rotation", ["180", '"180"', "180°"], 180),
        ("expander_address", ["0x27", '"0X27"', "39"], 0x27),
        ("complement_wheels", ["true", "True", '"TRUE"', "1", "yes", "on"], True),
        ("move_on_early", ["true"], True),
        ("flash_guard", ["false", '"False"', "0", "no", "off"], False),
    ],
)
def test_values_as_people_type_them(read, name, typed, expected):
    for value in typed:
        settings = read(f"LIFE_{name.upper()} = {value}\n")
        assert (values(settings)[name], settings.problems) == (expected, []), value


@pytest.mark.parametrize(
    "typed", ["#00ff00", '"#00FF00"', "0x00ff00", "00ff00", "#0f0", '"#00ff00" # green', "#0f0 # x"]
)
def test_colours_as_people_type_them(read, typed):
    settings = read(f"LIFE_NEWBORN_COLOR={typed}\nlife_ghost_colour = {typed}")
    assert settings.colors[1:3] == [0x00FF00, 0x00FF00] and not settings.problems


CLEAN = """LIFE_DIAL = "014010340"
CIRCUITPY_WIFI_SSID = "café"
# LIFE_MAX_RATE = 5
LIFE_ROTATION = 180
"""


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace(" = ", "\t=\N{NO-BREAK SPACE}").rstrip(),
        "[lifedial]\n  " + CLEAN,
        f'CERTIFICATE = "{"x" * 5000}"\n{CLEAN}{CLEAN}',
    ],
    ids=["bom", "utf-16", "old-mac", "odd-spaces", "section", "long-line-and-repeats"],
)
def test_files_as_editors_save_them(read, content):
    settings = read(content)
    assert (settings.dial.digits, settings.rotation, settings.max_rate) == ("014010340", 180, 60)
    assert not settings.problems


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("LIFE_DIAL = 14010340", "not 8"),
        ("LIFE_DIAL = B2/S34H", "hexagonal"),
        ("LIFE_DIAL =", "no rule"),
        ("LIFE_MAX_RATE = -1", "whole number"),
        ("LIFE_MAX_RATE = 0.5", "whole number"),
        ("LIFE_MAX_RATE = 1,000", "whole number"),
        ("LIFE_MAX_RATE = nan", "whole number"),
        ("LIFE_BRIGHTNESS = 1.5", "0 to 1"),
        ("LIFE_BRIGHTNESS = 255", "0 to 1"),
        ("LIFE_BRIGHTNESS = -0.5", "0 to 1"),
        ("LIFE_GHOST_COLOR = #00ff0", "such as #00ff00"),
        ("LIFE_GHOST_COLOR = 255", "such as #00ff00"),
        ("LIFE_COLOR_ORDER = RGG", "one of RGB"),
        ("LIFE_ROTATION = 90", "one of 0 180"),
        ("LIFE_EXPANDER_ADDRESS = 0x19", "0x20 to 0x27"),
        ("LIFE_FLASH_GUARD = flase", "true false"),
        ("LIFE_ROTATION = 180\nLIFE_ROTATION = 0", "set twice"),
        ("LIFE_BRIGTNESS = 0.1", "not a setting"),
    ],
)
def test_a_bad_value_is_named_and_its_default_used(read, line, cause):
    defaults = values(read(""))
    settings = read(line)
    [(brief, in_full)] = settings.problems
    key = line.split()[0]
    assert key in in_full and cause in in_full
    assert key.removeprefix("LIFE_").replace("_", " ") in brief
    assert values(settings) == defaults


def test_a_file_that_notepad_misnamed_is_pointed_out(read):
    [(_, in_full)] = read(CLEAN, name="settings.toml.txt").problems
    assert "settings.toml.txt" in in_full
