"""Squeezed source has fewer names, and does what the source does."""

import ast
import re
import subprocess
import sys
import textwrap

import pytest

import interpreters
from fake_drive import put
from lifedial.squeeze import squeeze
from lifedial.squeeze.linking import LinkError


@pytest.fixture
def squeezed(tmp_path):
    """Gives the modules' new text, once `main` has printed the same with it as with the old."""

    def printed(folder, files):
        put(folder, files)
        command = [sys.executable, "-S", "-c", "import sys; sys.path += ['lib']; import main"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.stdout and not done.stderr
        return done.stdout

    def check(main, package="explorer", groups=None, **modules):
        texts = {f"lib/{package}/{name}.py": text for name, text in modules.items()}
        files = {p: textwrap.dedent(t).encode() for p, t in (texts | {"main.py": main}).items()}
        new = squeeze(files, texts, groups or {})
        drive = {path: data for path, data in (files | new).items() if data is not None}
        assert printed(tmp_path / "new", drive) == printed(tmp_path / "old", files)
        return b"\n".join(filter(None, new.values())).decode()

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


def test_long_names_are_shortened_in_every_file_unless_others_know_them(squeezed):
    text = squeezed(
        "from explorer import a; print(a.seen_by_main())",
        two_words="""
        from os import cpu_count
        A_LONG_LIST, in_a_string = [1], 2
        class LongOne:
            long_size, two_words, by_keyword, cpu_count = 3, 4, 5, 6
            def long_method(self, by_keyword=0):
                self.long_sum, self.of_setting = self.long_size + by_keyword, 7
                return self.long_sum, getattr(self, "LIFE_OF_SETTING"[5:].lower())
        def long_call(): return LongOne().long_method(by_keyword=8), cpu_count() > 0
        """,
        a="""
        from explorer import two_words
        from explorer.two_words import A_LONG_LIST as some, long_call
        def seen_by_main():
            bit_length = (9).bit_length()
            return some, long_call(), getattr(two_words, "in_a_string"), bit_length
        """,
    )
    assert "long" not in text.lower()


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


@pytest.mark.parametrize(
    ("statement", "is_split"),
    [
        ("a, b = c + 1, c - 1", True),
        ("a, b = b, c", True),
        ("a, box.x = 7, c", True),
        ("box.x, row[0] = a, b", True),
        ("a, row[a] = 0, 9", True),
        ("a, b = b, a", False),
        ("a, b, c = b, c, a + b", False),
        ("a, b = 7, peek()", False),
        ("row[0], row[1] = row[1], row[0]", False),
        ("box.x, a = 7, same.x", False),
        ("row[0], a = 7, row + []", False),
        ("row[0], a = 7, 7 in row", False),
        ("a, b = 7, box.twice", False),
        ("a, *b = 7, 8", False),
        ("a, b = *row[:1], 7", False),
        ("(a, b), c = row, a", False),
        ("a, b = row = 7, 8", False),
    ],
)
def test_an_assignment_is_split_only_if_that_is_the_same(squeezed, statement, is_split):
    text = squeezed(
        "from explorer import m; print(m.a, m.b, m.c, m.row, m.box.x)",
        m=f"""
        class Box:
            x = 4
            twice = property(lambda self: 2 * a)
        def peek(): return a
        a = 1; b = 2; c = 3; row = [5, 6]; box = same = Box()
        {statement}
        """,
    )
    assert isinstance(ast.parse(text).body[-1].targets[0], ast.Tuple) != is_split


@pytest.mark.parametrize(("first_line", "is_split"), [("pass", True), ("global a", False)])
def test_a_functions_own_variables_are_split_from_attributes(squeezed, first_line, is_split):
    text = squeezed(
        "from explorer import m; print(m.f(m.Box()))",
        m=f"""
        class Box: twice = property(lambda self: 2 * a)
        a = 1
        def f(box):
            {first_line}
            a, b = 7, box.twice
            return [a] + [b]
        """,
    )
    assert ("a, b" not in text) == is_split


GROUPS = {"explorer.host": ["explorer.guest", "explorer.other"]}
MAIN = "from explorer import host; print(host.tell())"
HOST = "from explorer.guest import f\nsize = 'host'\ndef tell(): return f(), size"
OTHER = """
size, word = 'other', 'word'
count = 0
def bump():
    global count
    count += 1
    return count
class OddError(Exception): pass
"""
GUESTS = {
    "namesakes": "size = 'guest'\ndef f(): return size",
    "a parameter": "size = 1\ndef f(size=2): return size, g()\ndef g(): return size",
    "defaults": "size = 1\ndef f(a=size, *, size=size): return a, size",
    "a variable": "size = 1\ndef f():\n size = 2\n return size, (lambda: size)()",
    "a lambda": "size = 1\ndef f(): return (lambda size, *rest: size)(2), size",
    "a decorator": "def size(g): return g\n@size\ndef f(size=2): return size",
    "a catch": "size = 1\ndef f():\n try: 1 / 0\n except Exception as size: return str(size)",
    "one at the top": "try: 1 / 0\nexcept Exception as e: said = str(e)\ndef f(): return said",
    "class attributes": """
        size = 1
        class Box:
            size = 2
            def f(self): return size, self.size, Box.size
        def f(): return Box().f()
        """,
    "a comprehension": "size = [1]\ndef f(): return [size for size in size], size",
    "one in a class": """
        size = 1
        class Box:
            size = 2
            sizes = [size for _ in "ab"]
        def f(): return Box.sizes
        """,
    "module.attr": "from explorer import other\ndef f(): return other.bump(), other.count",
    "a hidden module": "from explorer import other\ndef f(other=1j): return other.imag",
    "another name": "from .other import size as word, word as size\ndef f(): return size, word",
    "a built-in module": "import math\nfrom math import e\ndef f(): return math.pi, e",
    "a tried import": "try: from math import e\nexcept ImportError: e = 0\ndef f(): return e",
    "an import inside": "def f():\n from explorer.other import size\n return size",
    "one of the host": "def f():\n from explorer.host import size\n return size",
    "global": """
        from explorer.other import bump
        count = 10
        def f():
            global count, made_here
            count, made_here = count + bump(), bump()
            return count, made_here, bump()
        """,
    "global inside": """
        count = 10
        def f(count=1):
            def inner():
                global count
                return count
            return count, inner()
        """,
    "an error": "from explorer.other import OddError\ndef f(): return OddError.__name__",
    "two errors": """
        from explorer import other
        class OddError(Exception): pass
        def f(): return OddError is other.OddError
        """,
}


@pytest.mark.parametrize("guest", GUESTS.values(), ids=GUESTS)
def test_linked_modules_keep_their_names_apart(squeezed, tmp_path, guest):
    squeezed(MAIN, groups=GROUPS, host=HOST, guest=guest, other=OTHER)
    assert [path.name for path in tmp_path.glob("new/lib/explorer/*.py")] == ["host.py"]


@pytest.mark.parametrize(
    "outsider",
    [
        "from explorer.other import word\ndef f(): return word",
        "from explorer import other, host\ndef f(): return other.size, host.size",
        "from explorer.guest import word\ndef f(): return word",
        "from explorer.middle import word, own\ndef f(): return word, own",
        "from explorer import middle\ndef f(): return middle.word, middle.own",
        "def f():\n from explorer.middle import word, own\n return word, own",
        "def f():\n from explorer.host import f as g\n return g()",
    ],
)
def test_other_modules_reach_linked_names_through_any_that_import_them(squeezed, outsider):
    squeezed(
        "from explorer import outsider; print(outsider.f())",
        groups=GROUPS,
        host=HOST,
        guest="from explorer.other import word\ndef f(): return 5",
        other=OTHER,
        middle="from explorer.guest import word\nown = 'own'",
        outsider=outsider,
    )


def test_names_from_one_module_are_imported_a_few_at_a_time(squeezed):
    names = "sin, cos, tan, exp, log, pi, e, tau, inf, sqrt"
    guest = f"from math import {names}\ndef f(): return {names}"
    assert squeezed(MAIN, groups=GROUPS, host=HOST, guest=guest).count("from math") == 2


def test_an_import_in_a_function_loads_its_group_no_sooner(squeezed):
    squeezed(
        "from explorer import outsider; print('before'); print(outsider.f())",
        groups=GROUPS,
        host="",
        guest="print('loaded')\nword = 'word'",
        outsider="def f():\n from explorer.guest import word\n return word",
    )


@pytest.mark.parametrize(
    ("module", "text", "cause"),
    [
        ("guest", "def f(): return open", "hide the built-in open"),
        ("guest", "size = 1\nclass Box: size = size", "both a class's and the module's"),
        ("guest", "from explorer.host import size as s\ndef f(): size = s", "would hide"),
        ("guest", "from explorer.other import *", "must say which names"),
        ("guest", "import os.path", "must say which names"),
        ("guest", "from explorer import other\nprint(other)", "must take names"),
        ("other", "from explorer.guest import f", "import each other"),
        ("outsider", "def f():\n from explorer import other", "must take names"),
        ("outsider", "from explorer import other\nother.word = 1", "other.word changes"),
        ("outsider", "from explorer import other\nprint(other.count)", "other.count changes"),
    ],
)
def test_what_linking_would_change_is_refused(module, text, cause):
    texts = {"host": "size = open = 1", "guest": "from .other import word", "other": OTHER}
    files = {f"lib/explorer/{n}.py": t.encode() for n, t in (texts | {module: text}).items()}
    with pytest.raises(LinkError, match=cause):
        squeeze(files, files, GROUPS)


@pytest.mark.parametrize("interpreter", interpreters.NAMES)
def test_a_real_interpreter_loads_a_compiled_module_and_names_it_in_a_traceback(needs, interpreter):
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
    assert re.search('File "explorer.trial"(, line 1)?, in fail', printed)
    assert printed.endswith("lib/explorer/trial.mpy\n")
