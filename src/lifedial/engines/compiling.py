"""How functions become machine code. The decorators keep a function's type.

Only a `compiled` one may make an array: the others do without reference counts, which are slow.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import boolean, njit
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., object])

_PACKAGE = Path(__file__).parent.parent
_CACHED_SOURCES = ("engines/*.py", "search/*.py", "census/*.py", "surveys/ships/*.py")


def _jit(function: Function, **options: Any) -> Function:
    # Each wrapper left out shortens the compiling.
    options |= {"error_model": "numpy", "no_cfunc_wrapper": True}
    return cast(Function, njit(**options)(function))


def compiled(function: Function) -> Function:
    """For calls from Python too. It runs without the GIL."""
    return _jit(function, nogil=True)


def cached(function: Function) -> Function:
    """The same, and saved for the next run if there is anywhere to."""
    # Numba checks only the function's own file for changes, but names what it saves by this.
    paths = sorted(path for pattern in _CACHED_SOURCES for path in _PACKAGE.glob(pattern))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
    function.__qualname__ += f"_{digest[:12]}"
    function = _jit(function, nogil=True, _nrt=False)
    with suppress(RuntimeError):
        cast(Any, function).enable_caching()
    return function


def inner(function: Function) -> Function:
    """For calls from machine code only."""
    return _jit(function, _nrt=False, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """The same, but always written out in its caller, whose loop can then be vectorised."""
    return _jit(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)


def expanded(function: Function) -> Function:
    """Compiled only as a part of its one caller, which saves time if it is large."""
    return _jit(function, _nrt=False, inline="always")


def _instruction(name: str, *flags: bool) -> Any:
    """One of LLVM's, which Numba has no function for."""

    def typed(_: Any, bits: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            constants = [context.get_constant(boolean, flag) for flag in flags]
            return getattr(builder, name)(*arguments, *constants)

        return bits(bits), emit

    return intrinsic(typed)


population = _instruction("ctpop")
trailing_zeros = _instruction("cttz", False)
leading_zeros = _instruction("ctlz", False)
