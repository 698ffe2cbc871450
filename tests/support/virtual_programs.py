"""Boards that run a few lines in place of the firmware."""

from importlib import metadata
from textwrap import dedent

import pytest

from lifedial.virtual import VirtualBoard


def library(name):
    """The files of one of Adafruit's libraries that the firmware does not use."""
    wheel = metadata.distribution(f"adafruit-circuitpython-{name}")
    return {f"lib/{file}": file.read_binary() for file in wheel.files if file.suffix == ".py"}


LIBRARIES = library("display-text") | library("mcp230xx")


@pytest.fixture
def board_with():
    """`board_with(code, model, ...)` gives a board with that as its code.py, and closes it."""
    boards = []

    def make(code, model="s3", files=None, **options):
        files = {"code.py": dedent(code).encode(), **LIBRARIES, **(files or {})}
        boards.append(VirtualBoard(model, files=files, **options))
        return boards[-1]

    yield make
    for board in boards:
        board.close()


@pytest.fixture
def printed(board_with):
    """The lines that a program prints in its first second."""

    def run(*arguments, **options):
        board = board_with(*arguments, **options)
        board.run(1)
        return board.console.lines

    return run
