"""Squeezed source has fewer names, and does what the source does."""

import ast
import re
import subprocess
import sys
import textwrap

import pytest

import interpreters
from fake_drive import put
from lifedial.firmware import drive_files
from lifedial.squeeze import squeeze


@pytest.fixture
def squeezed(tmp_path):
    """Gives the modules' new text, once `main` has printed the same with it as with the old."""

    def printed(folder, files):
        put(folder, files)
        command = [sys.executable, "-S", "-c", "import sys; sys.path += ['lib']; import main"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.stdout and not done.stderr
        return done.stdout

    def check(main, package="explorer", **modules):
        texts = {f"lib/{package}/{name}.py": text for name, text in modules.items()}
        files = {p: textwrap.dedent(t).encode() for p, t in (texts | {"main.py": main}).items()}
        new = squeeze(files, texts)
        assert printed(tmp_path / "new", files | new) == printed(tmp_path / "old", files)
        return b"".join(new.values()).decode()

    return check


def test_what_is_for_tools_goes(squeezed):
    text = squeezed(
        "from explorer import a; print(a.shout(5))",
        a='''
        """Words."""
        from __future__ import annotations
        __version__ = "1"
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from nowhere import Words
        else:
            mark = "!"
        try:
            from typing import Any
        except ImportError:
            pass
        class Empty:
            """Words."""
            size: Words
        def shout(n: Words) -> Words:
            return f"{{{n:>{n}}}} {mark!r} {f'{n:02}'}"
        ''',
    )
    assert not re.search("Words|__|TYPE|typing", text)


def test_constants_are_folded_across_files_unless_source_uses_them(squeezed):
    text = squeezed(
        "from explorer import a, verbs; print(a.values(), verbs.KEPT)",
        verbs="GO, STOP, WAIT = range(1, 4)\nKEPT = STOP << 4\nLOW = -GO - 1",
        middle="from explorer.verbs import LOW\nlower = LOW - 1",
        a="""
        from explorer import verbs
        from .middle import LOW as LEAST
        _TWICE, _HALF = verbs.KEPT * 2, verbs.KEPT // 2
        def values():
            from explorer.verbs import WAIT
            return verbs.GO, WAIT, LEAST ** 2, _TWICE, _HALF.bit_length()
        """,
    )
    assert set(re.findall("[A-Z]{2,}|import", text)) == {"KEPT"}


@pytest.mark.parametrize(
    "module",
    [
        "N = 1\ndef f(N=2): return N",
        "N = 1\ndef f():\n global N\n N += 1\n return N",
        "N = 1\nif N: N = 2\ndef f(): return N",
        "N = 1\ndef f(): return [N for N in (2, 3)]",
        "N = 1\ndef f(): return globals()['N']",
        "N = 1\ndef f():\n from explorer import a\n a.N = 2\n return N",
        "N = True\ndef f(): return N",
        "N = 1 << 40\ndef f(): return N is N",
        "from explorer.noisy import N\ndef f(): return N",
        "from explorer.quiet import *\ndef f(): return M",
        "from explorer import quiet\ndef f(quiet=type('', (), dict(M=7))): return quiet.M",
    ],
)
def test_what_only_looks_constant_is_left(squeezed, module):
    main = "from explorer import a; print(a.f())"
    squeezed(main, a=module, noisy="N = 1\nprint('loaded')", quiet="M = 1")


def test_private_names_are_shortened_and_agree_between_heirs(squeezed):
    text = squeezed(
        "from explorer.child import Child; c = Child(); print(c.tell(), c._seen_by_main)",
        base="""
        def _shared(): return 5
        class Base:
            def __init__(self): self._long_one, self._seen_by_main, self._in_string = 1, 2, 3
            def tell(self): return self._long_hook(), self._long_one, getattr(self, "_in_string")
        """,
        peek="def peek(self): return self._peeked",
        child="""
        from explorer.base import Base as Parent, _shared
        from explorer.peek import peek
        class _OddError(Exception): pass
        class Child(Parent):
            def __init__(self):
                super().__init__()
                self._long_extra, self._long_more, self._peeked, self._a = 6, 7, 8, 9
            def _long_hook(self):
                return self._long_extra, _shared(), peek(self), self._a, _OddError.__name__
        """,
    )
    assert "long" not in text


def test_a_class_whose_parent_is_not_plain_to_see_keeps_its_names(squeezed):
    squeezed(
        "from explorer import a, b; print(b.extend(a.Base)().tell())",
        a="class Base:\n _also = 1\n def tell(self): return self._hook, self._also",
        b="def extend(parent):\n class Child(parent): _hook = 2\n return Child",
    )


def test_parameters_are_shortened_unless_they_may_be_passed_by_name(squeezed):
    text = squeezed(
        "from explorer import a; print(a.f(1, named=2, **{'keyed': 3})(4), a.g(), a.h(1))",
        a="""
        _first = size = 10
        def f(long_one, named, keyed):
            def inner(long_two):
                nonlocal long_one
                long_one += long_two
                return long_one, named, keyed, _first, (lambda long_one=long_one: long_one)()
            return inner
        def g(size=size, real=2): return size, real.real
        def h(value):
            class Box: value = 3
            return Box.value, value
        """,
    )
    assert "long" not in text


def test_a_library_keeps_what_the_owners_programs_may_use(squeezed):
    text = squeezed(
        "from library.a import Part; print(Part().read(1))",
        "library",
        a="""
        PUBLIC, _gone = 1, 2
        _FOLDED = 3
        class Part:
            def read(self, register):
                self._device = register + PUBLIC + _gone + _FOLDED
                return self._device
            def _hook(self): pass
        """,
    )
    kept = re.findall("PUBLIC|_gone|_FOLDED|register|_device|_hook", text)
    assert set(kept) == {"PUBLIC", "register", "_device", "_hook"}


def test_every_statement_of_the_firmware_stays_on_its_line():
    def lines(source):
        kinds = (ast.Return, ast.Raise, ast.For, ast.While, ast.FunctionDef, ast.AugAssign)
        return {(type(n), n.lineno) for n in ast.walk(ast.parse(source)) if isinstance(n, kinds)}

    files = {path: data for path, data in drive_files().items() if path.endswith(".py")}
    new = squeeze(files, files)
    assert new.keys() == files.keys()
    assert [path for path in files if not lines(new[path]) <= lines(files[path])] == []


@pytest.mark.parametrize("interpreter", interpreters.NAMES)
def test_a_real_interpreter_loads_a_compiled_module_and_names_the_line(needs, interpreter):
    needs("node")
    module = b'"""Words."""\n\n_N = 0\n\n\ndef fail():\n    # Why.\n    return 1 // _N\n'
    program = """
from explorer import trial
try:
    trial.fail()
except ZeroDivisionError as error:
    import sys
    if hasattr(sys, "print_exception"):
        sys.print_exception(error)
    else:
        __import__("traceback").print_exception(error, error, error.__traceback__, file=sys.stdout)
print(trial.__file__)
"""
    files = {"lib/explorer/trial.py": module}
    printed = interpreters.run(interpreter, program, files=files, compiled=True)
    assert 'File "trial.py", line 8, in fail' in printed
    assert printed.endswith("lib/explorer/trial.mpy\n")
