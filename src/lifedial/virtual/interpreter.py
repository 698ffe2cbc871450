"""A module table and builtins of the board's own, so that nothing is shared with the host."""

import functools
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from lifedial.virtual import language
from lifedial.virtual.console import Console
from lifedial.virtual.drive import Drive
from lifedial.virtual.processor import refuse

_PATH = ("", "lib/")


class BuiltIn(ModuleType):
    """A module of CircuitPython's own, which has only the names that it is given."""

    def __init__(self, name: str, /, **members: object) -> None:
        super().__init__(name)
        vars(self).update(members)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        refuse(f"the virtual board has no {self.__name__}.{name}")


class Interpreter:
    def __init__(
        self,
        drive: Drive,
        console: Console,
        built_ins: Mapping[str, ModuleType | None],
        on_lap: Callable[[], None],
        is_source: bool = False,
    ) -> None:
        """`built_ins` has None for a module that the real board has and this one does not.

        Unless `is_source`, a .py in lib stands for the .mpy that an install makes of it.
        """
        self._is_source = is_source
        self.modules: dict[str, ModuleType] = {}
        self._drive = drive
        self._built_ins = built_ins
        vars(built_ins["sys"])["modules"] = self.modules
        self._builtins = language.BUILTINS | {
            "__import__": self._import,
            "open": drive.open,
            "print": functools.partial(print, file=console),
            language.LAP: on_lap,
        }

    def execute(self, path: str, namespace: dict[str, Any]) -> None:
        """Run this file, if the drive has it."""
        source = self._drive.read(path)
        if source is not None:
            namespace.setdefault("__name__", "__main__")
            stands_in = path.startswith("lib/") and path.endswith(".py") and not self._is_source
            file = path.removesuffix(".py") + ".mpy" if stands_in else path
            namespace.update(__builtins__=self._builtins, __file__=file)
            if path.endswith(".mpy"):
                version = self._built_ins["sys"].implementation.version  # type: ignore[union-attr]
                source = language.read_mpy(path, source, version[0])
                path = path.removesuffix(".mpy") + ".py"  # a traceback names the source
            exec(language.compile_file(path, source), namespace)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = None,
        level: int = 0,
    ) -> ModuleType:
        if level and globals:
            package = globals["__package__"].rsplit(".", level - 1)[0]
            name = f"{package}.{name}".rstrip(".")
        module = self._load(name)
        if not fromlist:
            return self._load(name.partition(".")[0])
        for member in fromlist:
            if member == "*" or member in vars(module):
                continue
            if "__path__" in vars(module):
                self._load(f"{name}.{member}")
            elif not hasattr(module, member):
                # Left to itself, CPython would go on to look among the host's modules.
                raise ImportError(f"can't import name {member}")
        return module

    def _load(self, name: str) -> ModuleType:
        if name in self.modules:
            return self.modules[name]
        if name in self._built_ins:
            return self._built_ins[name] or refuse(f"the virtual board does not model {name}")
        package, _, last = name.rpartition(".")
        parent = self._load(package) if package else None
        if name in self.modules:  # its package has just imported it
            return self.modules[name]
        if parent is None:
            folders: Sequence[str] = _PATH
        else:
            folders = [parent.__path__[0] + "/"] if "__path__" in vars(parent) else []
        module, path = self._find(name, [folder + last for folder in folders])
        self.modules[name] = module
        try:
            self.execute(path, vars(module))
        except Exception:
            del self.modules[name]
            raise
        if parent:
            setattr(parent, last, module)
        return module

    def _find(self, name: str, stems: list[str]) -> tuple[ModuleType, str]:
        module = ModuleType(name)
        for stem in stems:
            if self._drive.is_folder(stem):
                module.__package__, module.__path__ = name, [stem]
                return module, self._file_of(f"{stem}/__init__")
            if path := self._file_of(stem):
                module.__package__ = name.rpartition(".")[0]
                return module, path
        raise ImportError(f"no module named '{name}'")

    def _file_of(self, stem: str) -> str:
        paths = (f"{stem}.py", f"{stem}.mpy")
        return next((path for path in paths if self._drive.read(path) is not None), "")
