"""The patterns/ folder, when it holds more than a board should keep."""

import gzip

import pytest

import interpreters
import rules
from explorer.device import loader
from explorer.device.abilities import M4, Abilities
from explorer.files import pattern_folder
from explorer.files.settings import Settings
from explorer.model.grid import STANDARD, Grid
from explorer.model.soup import random_world
from explorer.notation.rule_text import parse_rule
from fake_drive import put
from lifedial.pattern_files import to_rle

FULL, SMALL = to_rle(random_world(1, 5), 0o014010).encode(), b"bo$2bo$3o!"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, count, board, grid=STANDARD):
        put(tmp_path, {f"patterns/{n:02}.rle": content for n in range(count)})
        settings = Settings(board())
        settings.grid, settings.room = grid, settings.abilities.file_bytes(grid)
        settings.packed_patterns = pattern_folder.read(settings, bytearray())
        return list(settings.patterns()), [in_full for _, in_full in settings.problems]

    return read


def test_an_m4_keeps_the_full_patterns_that_it_has_room_for_and_says_so(read):
    starts, [problem] = read(FULL, 50, M4)
    assert 20 <= len(starts) <= 30 and f"Only the first {len(starts)} files" in problem


@pytest.mark.parametrize(("content", "board"), [(SMALL, M4), (FULL, Abilities)], ids=["M4", "S3"])
def test_fifty_fit_if_they_are_small_or_the_board_is_large(read, content, board):
    starts, problems = read(content, 50, board)
    assert (len(starts), problems) == (50, [])


def test_a_note_goes_to_the_console_and_is_no_problem(read, capsys):
    starts, problems = read(b"o39$o!", 1, M4)
    assert (len(starts), problems) == (1, [])
    assert capsys.readouterr().out == "patterns/00.rle: turned on its side to fit 64 x 32\n"


@pytest.mark.parametrize("content", [b"36o!", b"x = 1, y = 1, rule = B2/S34H\n24o!"])
def test_a_pattern_that_a_small_panel_has_no_room_for_is_no_bad_file(read, capsys, content):
    assert read(content, 1, M4, Grid(32, 32)) == ([], [])
    assert capsys.readouterr().out.startswith("Skipping patterns/00.rle: ")
    assert "no live cells" in read(b"x = 1, y = 1\n!", 1, M4, Grid(32, 32))[1][0]
    assert "wider than 64" in read(b"65o!", 1, M4)[1][0]


@pytest.mark.parametrize(
    "content",
    [gzip.compress(SMALL, mtime=0), b"[M2] (golly 3.3)\n.*$..*$***$", b"#MCell 4.20\n#L 3A"],
)
def test_a_board_says_what_to_do_with_a_file_that_only_the_desktop_reads(read, content):
    starts, [problem] = read(content, 1, Abilities)
    assert not starts and problem.endswith("save it as RLE from the simulator or Golly")


@pytest.mark.parametrize("rule", ["Snowflakes", "B2-a/S12/C4", "R5,C2,S33-57,B34-45"])
def test_a_file_of_a_rule_space_is_kept_by_an_s3_and_refused_by_an_m4(read, rule, monkeypatch):
    content = f"x = 3, y = 1, rule = {rule}\n3o!".encode()
    [(_, kept, _, _)], problems = read(content, 1, Abilities)
    assert (kept, problems) == (parse_rule(rule), [])
    monkeypatch.setattr(loader, "has_spaces", lambda: False)
    starts, [problem] = read(content, 1, M4)
    assert not starts and problem.endswith(" rule, which needs a Matrix Portal S3")


def test_fading_cells_run_past_the_first_plane(read):
    [(_, rule, offset, cells)], _ = read(b"x = 1, y = 1, rule = /2/3\nB!", 1, M4)
    assert (rules.bs(rule), offset, cells) == ("B2/S/C3", 256 + 16 * 8 + 4, b"\x80")


@pytest.mark.parametrize("interpreter", interpreters.NAMES)
def test_a_real_interpreter_keeps_the_same_cells(read, interpreter, needs):
    needs("node")
    program = """
from explorer.device.abilities import M4, Abilities
from explorer.files import pattern_folder
from explorer.files.settings import Settings
settings = Settings(M4())
settings.packed_patterns = pattern_folder.read(settings, bytearray())
for name, rule, offset, cells in settings.patterns():
    print(name, rule, offset, sum(cells))
"""
    starts, _ = read(FULL, 3, M4)
    expected = [f"{name} {rule} {offset} {sum(cells)}" for name, rule, offset, cells in starts]
    files = {f"patterns/{n:02}.rle": FULL for n in range(3)}
    assert interpreters.run(interpreter, program, 140, files).splitlines()[:3] == expected
