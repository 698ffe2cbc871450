"""What every command needs in order to write: whole files, safe text and progress bars."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

import click


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    target = path.resolve()
    draft = target.with_name(f".lifedial-{secrets.token_hex(4)}.part")
    try:
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def refusing(about: str = "") -> Iterator[None]:
    """Within the block, a ValueError is bad input, and is told in one line."""
    try:
        yield
    except ValueError as error:
        raise click.UsageError(f"{about}: {error}" if about else str(error)) from error


def abandon(stream: IO[str]) -> None:
    """Drop unwritten output, which Python would try to flush to a closed or full pipe at exit."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def tell(message: str) -> None:
    """A line on standard error. That nobody is left to read it is no reason to lose a file."""
    _write_line(message, sys.stderr)


def report(message: str) -> None:
    """A line on standard output about work that must be finished, whether or not it is read."""
    _write_line(message, sys.stdout)


def _write_line(message: str, stream: IO[str]) -> None:
    try:
        print(printable(message), file=stream, flush=True)
    except OSError:
        abandon(stream)


def printable(text: str) -> str:
    """One line of text, in which nothing that a user typed or saved can steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Gives a function that advances it."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda steps=1: bar.advance(task, steps)
