"""Non-totalistic rules, Larger than Life and long fades: their notation, and their core."""

import json
import random
import re
from itertools import islice

import numpy as np
import pytest

import golly
import interpreters
import rules
from explorer.commands import PLAY
from explorer.model import family, isotropic, larger
from explorer.model.dial import Dial
from explorer.model.grid import STANDARD, Grid
from explorer.model.soup import random_world
from explorer.model.tiling import Tiling
from explorer.notation.dial_text import parse_dial, parse_replay
from explorer.notation.rule_text import parse_rule
from lifedial import worlds
from lifedial.virtual import VirtualBoard
from lifedial.virtual.frame import Frame
from lifedial.virtual.probe import PlayingBoard

BOSCO, TLIFE = "R5,C0,M1,S34..58,B34..45,NM", "B3/S2-i34q"
LABELS = [label for label, _ in isotropic.LABELS]
EACH_LETTER = [f"B{label}/S{LABELS[-at]}" for at, label in enumerate(LABELS[1:], 1)] + ["B2a/S0"]


def random_text(draw):
    """As typed, so that Golly is not handed our own reading of it."""
    states = draw.choice([2, 2, draw.randrange(3, 33)])
    if draw.random() < 0.5:
        halves = [
            "".join(
                str(count)
                + draw.choice(["", "-"] if letters else [""])
                + "".join(draw.sample(letters, draw.randint(bool(letters), len(letters))))
                for count in range(first, 9)
                if (letters := [each[1] for each in LABELS if each[:-1] == str(count)]) or first
            )
            for first in (1, 0)
        ]
        return f"B{halves[0]}/S{halves[1]}" + f"/C{states}" * (states > 2)
    reach, middle = draw.randint(2, 7), draw.randint(0, 1)
    cells = (2 * reach + 1) ** 2
    spans = [f"{draw.randint(1, cells // 2)}..{draw.randint(cells // 2, cells - 1)}" for _ in "sb"]
    return f"R{reach},C{states * (states > 2)},M{middle},S{spans[0]},B{spans[1]},NM"


def sample(seed, count):
    draw = random.Random(seed)
    return [random_text(draw) for _ in range(count)]


def soup(grid=STANDARD):
    return worlds.states_of(random_world(5, 5, grid), Tiling(0, grid))


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("b3s2-i34q", TLIFE),
        ("B3_S2-I34Q", TLIFE),
        ("B3 / S2–i34q", TLIFE),
        ("B3 S2-i34q", TLIFE),
        ("S4q32-i/B3", TLIFE),
        ("2-i34q/3", TLIFE),
        ("B3/S2aeckn34q", TLIFE),
        ("tlife (B3/S2-i34q)", TLIFE),
        ("rule = B3/S2-i34q:T64,32", TLIFE),
        ("https://catagolue.hatsya.com/census/b3s2-i34q/C1", TLIFE),
        ("TLife", TLIFE),
        ("B3_S23-a", "B3/S23-a"),
        ("B3/S23c4", "B3/S23c4"),
        ("B3y/S4z", "B3y/S4z"),
        ("B3/S2aceikn3", "B3/S23"),
        ("B2-a/S12/C4", "B2-a/S12/C4"),
        ("12/2-a/4", "B2-a/S12/C4"),
        ("g4b2-as12", "B2-a/S12/C4"),
        ("B2-a/S12 generations 32", "B2-a/S12/C32"),
        ("B2/S345C4", "B2/S345/C4"),
        ("B4y/S23 triangular", "B4Y/S23L"),
        ("Bombers", "B24/S345/C25"),
        ("Bosco", BOSCO),
        ("Bosco's rule", BOSCO),
        ("R5, C2, M1, S34..58, B34..45, NM", BOSCO),
        ("R5,C0,M0,S33..57,B34..45,NM", BOSCO),
        ("R5,C2,S33-57,B34-45", BOSCO),
        ("R5,C0,M1,S34…58,B34…45,NM:T64,32", BOSCO),
        ("r5b34t45s34t58", BOSCO),
        ("5,34,45,34,58", BOSCO),
        ("g5r5b34t45s34t58", BOSCO.replace("C0", "C5")),
        ("R1,C0,M0,S2..3,B3..3,NM", "B3/S23"),
        ("Majority", "B45678/S5678"),
    ],
)
def test_a_rule_is_read_as_people_write_it(typed, text):
    assert rules.bs(parse_rule(typed)) == text
    assert rules.bs(parse_dial(f"{typed} 550 for 9").rule) == text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("B2z/S23", "the letters of 2 are aceikn"),
        ("B3/S8c", "the letters of 8 are none"),
        ("B2a2c/S23", "count 2 twice"),
        ("B2a/B23", "a birth half and a survival half"),
        ("B2a/S23/C33", "2 to 32"),
        ("B2S23C4", "write slashes"),
        ("B2-a/S12 hexagonal", "neither|non-totalistic"),
        ("B2o/S2m34H", "non-totalistic hexagonal"),
        ("Bugsmovie", "range of 10"),
        ("R5,C0,M1,S34..58,B34..45,NN", "not the square"),
        ("R2,C2,S6-9,11,B7-8", "one span"),
        ("R2,C0,M1,S6..26,B7..8,NM", "at most 25"),
        ("R2,C0,M1,S9..6,B7..8,NM", "at most 25"),
        ("R2,C0,M1,S6..9", "as in R5"),
        ("R2,C40,M1,S6..9,B7..8,NM", "2 to 32"),
    ],
)
def test_a_rule_that_does_not_play_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_rule(typed)


def test_a_rule_comes_back_from_its_text_its_dial_and_its_row():
    for text in sample(1, 200) + EACH_LETTER:
        dial = parse_dial(text + " 450 from mirror")
        assert parse_rule(rules.bs(dial.rule)) == dial.rule
        assert parse_dial(str(dial)).rule == Dial.from_row(dial.as_row(7))[0].rule == dial.rule


def test_each_name_is_written_as_it_is_shown():
    for line in family.names(family.ISOTROPIC).splitlines():
        text, name = line.split(" ", 1)
        assert rules.name(parse_rule(name)) == name and rules.bs(parse_rule(name)) == text


def test_the_stored_numbers_never_move():
    assert parse_rule(TLIFE) == 0o010010 | 1 << 62 | (0b110111 << 3 | 1 << 26) << 51 << 66
    assert parse_rule(BOSCO) == 2 << 62 | 0x3A222D2205 << 66
    assert parse_rule("B2/S/C32") == 1 << 61 | 14 << 21 | 4


@pytest.mark.parametrize("size", [(64, 32), (16, 32), (96, 16)])
def test_the_virtual_s3_agrees_with_golly(size, needs):
    grid = Grid(*size)
    with PlayingBoard("014010550", grid=grid) as player:
        next(player.frames())
        for text in [*sample(size[0], 8), "B2/S13/C21", "B12/S1/C18V"]:
            rule = parse_rule(text)
            player.show.obey((PLAY, Dial("000000550").with_rule(rule), 5))
            frames = (frame for frame in islice(player.frames(), 20) if frame.rule == rule)
            before, last = islice(frames, 3, 5)
            theirs = golly.after(needs("bgolly"), text, soup(grid), 4)
            assert np.array_equal(golly.box(last.states), theirs), text
            colors = np.where(last.states == 1, 1 + 2 * (before.states == 1), 0)
            assert np.array_equal(last.cells * (last.states == 1), colors)
            is_ghost = last.states > 1 if family.states(rule) > 2 else before.states > last.states
            assert np.array_equal(
                (last.cells > 0) & (last.cells % 2 == 0) | (last.cells > 3), is_ghost
            )


ON_INTERPRETER = """
import bare_board
from explorer.cores.choice import core_for
from explorer.model import family
from explorer.model.grid import STANDARD
from explorer.model.soup import random_world
from explorer.notation.rule_text import parse_rule
def main():
    for text, generations in RUNS:
        rule = parse_rule(text)
        bitmap = bare_board.Bitmap(64, 32, 7 if family.states(rule) > 2 else 4)
        core = core_for(family.of_core(rule), STANDARD, bitmap, HAS_ULAB)
        core.start(rule, random_world(5, 5))
        for _ in range(generations):
            core.step()
            yield
        core.paint()
        print("state", [list(core.state()), list(memoryview(bitmap))])
"""


def on_interpreter(interpreter, runs, has_ulab):
    program = ON_INTERPRETER.replace("RUNS", str(runs)).replace("HAS_ULAB", str(has_ulab))
    printed = re.findall("^state (.*)", interpreters.run(interpreter, program), re.MULTILINE)
    assert len(printed) == len(runs)
    return list(map(json.loads, printed))


@pytest.mark.parametrize("interpreter", interpreters.NAMES)
def test_every_letter_and_a_sample_agree_with_golly_on_real_interpreters(interpreter, needs):
    needs("node")
    runs = [(text, 1) for text in EACH_LETTER] + [(text, 35) for text in [*sample(2, 24), BOSCO]]
    for (text, generations), (words, _) in zip(runs, on_interpreter(interpreter, runs, True)):
        world = np.array(words, ">u2").tobytes()
        theirs = golly.after(needs("bgolly"), text, soup(), generations)
        assert np.array_equal(golly.box(worlds.states_of(world, Tiling(0))), theirs), text


@pytest.mark.parametrize("interpreter", interpreters.NAMES)
def test_both_boards_fade_and_paint_alike_to_32_states(interpreter, needs):
    needs("node")
    runs = [(f"B2/S13/C{states}", 40) for states in (3, 4, 9, 10, 17, 18, 25, 32)]
    others = [("B13/S012V", 3), *((f"B23/S134/C{n}{g}", 20) for n in (3, 32) for g in "VHPL")]
    found = on_interpreter(interpreter, runs + others, True)
    assert found == on_interpreter(interpreter, runs + others, False)
    for (text, generations), (words, _) in zip(runs, found):
        frame = Frame(0, parse_rule(text), 5, 40, np.zeros((32, 64), np.uint8), words)
        theirs = golly.after(needs("bgolly"), text, soup(), generations)
        assert np.array_equal(golly.box(frame.states), theirs), text


@pytest.mark.parametrize(
    "rule", [isotropic.make({"0", "2a"}, set()), larger.make(2, (0, 3), (9, 9))]
)
def test_birth_on_0_fills_an_empty_world(rule):
    with PlayingBoard(Dial("000000550").with_rule(rule), world=bytes(1)) as player:
        _, second = islice(player.frames(), 2)
        assert second.states.all() and not player.current_run.has_died


@pytest.mark.parametrize("typed", ["Bosco", "tlife 050", "B2-a/S12/C20 350 from mirror"])
def test_a_runs_line_plays_it_again(typed):
    with VirtualBoard("s3", dial="014010350") as board:
        board.run(3)
        for line in (typed, "Life"):
            board.console.type(line + "\n")
            board.run(3)
        dial, _ = parse_replay(board.console.lines[-1])
    assert dial.rule == parse_dial(typed).rule


@pytest.mark.parametrize(
    "typed",
    ["Bosco", "Conway--", "B2-a/S12/C4 350", "r5b34t45s34t58", "23-a/3", "/2c/3", "B3/S23c4"],
)
def test_an_m4_refuses_by_name_and_plays_on(typed):
    files = {
        "playlist.txt": f"{typed}\nHighLife\n".encode(),
        "settings.toml": b"LIFE_DIAL=playlist",
    }
    with VirtualBoard("m4", files=files) as board:
        board.run(6)
        board.console.type(typed + "\n")
        board.run(1)
        refusals = [line for line in board.console.lines if "needs a Matrix Portal S3" in line]
        assert len(refusals) == 2 and all(typed.split()[0] in line for line in refusals)
        assert rules.name(board.globals["show"].run.rule) == "HighLife"
        assert "explorer.model.spaces" not in board.modules


def test_an_m4_skips_any_number_of_lines_that_need_an_s3():
    files = {
        "playlist.txt": b"tlife\n" * 12 + b"HighLife\n",
        "settings.toml": b"LIFE_DIAL=playlist",
    }
    with VirtualBoard("m4", files=files) as board:
        board.run(6)
        assert rules.name(board.globals["show"].run.rule) == "HighLife"


@pytest.mark.parametrize(("grid", "text"), [("square", BOSCO), ("hexagonal", "B24/S34H")])
def test_a_grid_that_is_chosen_next_does_not_play_the_digits_of_such_a_rule(grid, text):
    with VirtualBoard("s3", dial="030024350") as board:
        board.run(1)
        for line in ("Bosco", f"grid {grid}"):
            board.console.type(line + "\n")
            board.run(0.3)
        assert rules.bs(board.globals["show"].run.rule) == text
