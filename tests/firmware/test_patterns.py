import io
import random
import re

import click
import pytest

import interpreters
import rules
from explorer.files import patterns
from lifedial.firmware import ROOT
from lifedial.pattern_files import load, to_rle
from pattern_samples import (
    CENTRED,
    FORMATS,
    PICTURE,
    REFUSED,
    RLE,
    RUNS,
    SAME,
    as_bytes,
    drawn,
    live_cells,
    placed,
    points,
    read,
)

LIFE, HIGHLIFE = 0o014010, 0o014110


@pytest.mark.parametrize("kind", SAME)
def test_every_way_of_saving_gives_the_same_world(kind):
    assert read(SAME[kind]).world == CENTRED


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(kind, tmp_path):
    content, cause = REFUSED[kind]
    (tmp_path / "bad.rle").write_bytes(as_bytes(content))
    with pytest.raises(click.ClickException, match=r"bad\.rle: .*" + re.escape(cause)) as refusal:
        load(tmp_path / "bad.rle")
    assert refusal.value.message.isprintable()


@pytest.mark.parametrize("line_end", ["\r\n", "\r\r\n", "\xa0\r", "\u200b\r\n"])
def test_a_line_end_counts_once_wherever_the_file_is_cut_into_pieces(line_end):
    for length in range(220):
        text = "!" + "c" * length + "\n" + PICTURE.replace("\n", "." * length + line_end)
        assert read(text).world == CENTRED


@pytest.mark.parametrize(
    ("start", "rule"),
    [
        ("x = 1, y = 1", None),
        ("x = 1, y = 1, rule = b36/s23", HIGHLIFE),
        ("x = 1, y = 1, rule = 2,3/3,6", HIGHLIFE),
        ("rule = Day & Night, x = 1, y = 1", 0o730710),
        ("x = 1, y = 1, rule = B36/S23:P30,30", HIGHLIFE),
        ("x = 1, y = 1, rule = B2", 0o000004),
        ("#r 23/36\nx = 1, y = 1", HIGHLIFE),
        ("#R -22 -57\nx = 1, y = 1", None),
        ("#Life 1.05\n#R 23/36", HIGHLIFE),
        ("#Life 1.05\n#N", LIFE),
    ],
)
def test_the_files_rule(start, rule):
    assert read(start + "\no").rule == rule


def test_the_note_gives_the_digits_for_another_rule():
    assert "dial 014010" in rules.mismatch(read(RLE).rule, HIGHLIFE)
    assert rules.mismatch(read(RLE).rule, LIFE) is None
    assert rules.mismatch(read(RUNS).rule, HIGHLIFE) is None


def test_names():
    assert [read(text).name for text in FORMATS.values()] == ["Sample", "Sample", "", ""]
    assert read(f"#N Käfer 倍\n{RUNS}").name == "Käfer 倍"
    assert read(f"#N Käfer\n{RUNS}".encode("latin-1")).name == "K\ufffdfer"


def test_any_shape_that_fits_is_centred_whole():
    chance = random.Random(1)
    for width, height in [(64, 32), (1, 1), (63, 31), (64, 1), (2, 32), (7, 4)]:
        cells = {(chance.randrange(width), chance.randrange(height)) for _ in range(200)}
        cells |= {(0, 0), (width - 1, height - 1)}
        text = points(cells, chance.randint(-999, 999), chance.randint(-999, 999))
        assert read(text).world == placed(cells, 32 - width // 2, 16 - height // 2)


@pytest.mark.parametrize(
    ("start", "repeated", "cause", "bytes_read"),
    [
        (b"x = 1, y = 1\n", b"9", "past", 400),
        (b"", b"O", "wider", 400),
        (b"#", b"C", "1 MB", 2**21),
    ],
)
def test_reading_stops_at_the_first_limit(start, repeated, cause, bytes_read):
    stream = io.BytesIO(start + repeated * 2**22)
    with pytest.raises(ValueError, match=cause):
        patterns.read(stream)
    assert stream.tell() < bytes_read


@pytest.mark.parametrize(
    ("content", "cause"),
    [(("." * 63 + "x\n") * 32, "no live cells"), ("#" * 2**22, "1 MB")],
    ids=["ghosts", "vast"],
)
def test_the_desktop_refuses_a_panel_of_ghosts_and_a_vast_file(content, cause, tmp_path):
    (tmp_path / "bad").write_text(content)
    with pytest.raises(click.ClickException, match=cause):
        load(tmp_path / "bad")


def test_damaged_files_give_cells_or_a_message():
    chance = random.Random(2)
    refusals = 0
    for _ in range(3000):
        content = bytearray(as_bytes(chance.choice(list(FORMATS.values()))))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(content))
            content[at : at + chance.randrange(4)] = chance.choices(b"#!$=,: \n-09xoP\xff\0", k=2)
        try:
            assert any(read(content).world)
        except ValueError as error:
            assert re.fullmatch(r"(line \d+: |this is |the file )[ -~]+", str(error))
            refusals += 1
    assert 300 < refusals < 2900


def test_a_saved_world_reads_back_in_its_place():
    chance = random.Random(3)
    lone_cells = [placed({corner}) for corner in [(0, 0), (63, 0), (0, 31), (63, 31), (5, 9)]]
    soups = [chance.randbytes(256) for _ in range(10)]
    for world in [bytes(256), b"\xff" * 256, placed(drawn(PICTURE), 60, 30), *lone_cells, *soups]:
        rule = chance.randrange(1 << 18)
        saved = to_rle(world, rule)
        assert (read(saved).world, read(saved).rule) == (world, rule)
        assert max(map(len, saved.splitlines())) <= 70


def test_the_shipped_classics():
    shipped = {path.stem: load(path) for path in (ROOT / "patterns").iterdir()}
    populations = {name: len(live_cells(pattern.world)) for name, pattern in shipped.items()}
    assert populations == {
        "acorn": 7,
        "glider": 5,
        "gosper-gun": 36,
        "pulsar": 48,
        "r-pentomino": 5,
    }
    assert {rules.name(pattern.rule) for pattern in shipped.values()} == {"Conway"}


READ_ALL = """
from explorer.files import patterns
for number in range(COUNT):
    try:
        with open("sample%d" % number, "rb") as file:
            pattern = patterns.read(file)
        print(int.from_bytes(pattern.world, "big"), pattern.rule)
    except ValueError as error:
        print(error)
"""


@pytest.mark.parametrize("interpreter", interpreters.NAMES)
def test_a_real_interpreter_reads_the_same_in_a_small_heap(interpreter, needs):
    needs("node")
    samples = [*SAME.values(), *(content for content, _ in REFUSED.values())]
    samples += [to_rle(random.Random(4).randbytes(256), LIFE), "#C " + "long " * 20000 + f"\n{RLE}"]
    expected = []
    for sample in samples:
        try:
            expected.append(f"{int.from_bytes(read(sample).world)} {read(sample).rule}")
        except ValueError as error:
            expected.append(str(error))
    files = {f"sample{number}": as_bytes(sample) for number, sample in enumerate(samples)}
    program = READ_ALL.replace("COUNT", str(len(samples)))
    assert interpreters.run(interpreter, program, heap_kb=48, files=files).splitlines() == expected
