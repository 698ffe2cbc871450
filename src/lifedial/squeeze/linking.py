"""Joins modules that are always loaded together into one, their *host*.

On the M4 a module costs about 350 bytes before it holds anything, and a search of the drive to
load. The host's own names stay. Those of the others become `_0`, `_1` and so on, in every host.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter

from lifedial.squeeze.text import text_of
from lifedial.squeeze.tree import Module, bound_by

Origin = tuple[str, str]  # a module and a name in it, or "" for the module itself

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Linker:
    def __init__(self, modules: list[Module], groups: Mapping[str, Sequence[str]]) -> None:
        """`groups` has, for each host, the modules that join it."""
        self._modules = {each.name: each for each in modules}
        self._hosts = {
            name: host
            for host in groups.keys() & self._modules.keys()
            for name in (host, *groups[host])
            if name in self._modules
        }
        self._imports = {each.name: self._take_imports(each) for each in modules}
        self._names: dict[str, dict[Origin, str]] = {}  # by host

    def texts(self) -> dict[str, bytes | None]:
        """The new source at each path. None if it has joined another."""
        texts: dict[str, bytes | None] = {}
        for name, module in self._modules.items():
            is_guest = self._host_of(name) != name
            texts[module.path] = None if is_guest else self._text_of(name)
        return texts

    def _text_of(self, host: str) -> bytes:
        members = {name for name in self._modules if self._host_of(name) == host}
        needs = {
            name: sorted({origin[0] for origin in self._imports[name].values()} & members)
            for name in sorted(members)
        }
        header: dict[str, None] = {}
        body: list[ast.stmt] = []
        for name in TopologicalSorter(needs).static_order():
            module = self._modules[name]
            _Renamer(self, module, header).visit(module.tree)
            body += module.tree.body
        return text_of(ast.parse("\n".join(header)).body + body)

    def _host_of(self, module: str) -> str:
        return self._hosts.get(module, module)

    def _take_imports(self, module: Module) -> dict[str, Origin]:
        """Those at its top level that linking may change."""
        found: dict[str, Origin] = {}
        for statement in list(module.tree.body):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                origins = dict(self.origins(module, statement))
                if module.name in self._hosts or any(
                    origin[0] in self._hosts for origin in origins.values()
                ):
                    module.tree.body.remove(statement)
                    found |= origins
        return found

    def origins(
        self, module: Module, statement: ast.Import | ast.ImportFrom
    ) -> Iterator[tuple[str, Origin]]:
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                yield bound_by(alias), (alias.name, "")
            elif f"{(source := module.source_of(statement))}.{alias.name}" in self._hosts:
                yield bound_by(alias), (f"{source}.{alias.name}", "")
            else:
                yield bound_by(alias), (source, alias.name)

    def follow(self, origin: Origin) -> Origin:
        """To where a name is defined, through any linked modules that only import it."""
        while origin[0] in self._hosts and origin[1] in self._imports[origin[0]]:
            origin = self._imports[origin[0]][origin[1]]
        return origin

    def name_in(self, module: str, origin: Origin) -> str:
        """What this module's host calls it."""
        host = self._host_of(module)
        if origin[0] == host or (origin[1].endswith("Error") and origin[0] in self._hosts):
            return origin[1]  # an error's name is shown on the panel
        names = self._names.setdefault(host, {})
        return names.setdefault(origin, f"_{len(names)}")

    def statement(self, module: str, origin: Origin, name: str) -> str:
        """One that gives the name this meaning, in this module."""
        source, host = origin[0], self._host_of(origin[0])
        if not origin[1]:
            if host != source:
                raise ValueError(f"{module} must take names from {source}, which is linked")
            package, _, last = source.rpartition(".")
            return f"from {package} " * bool(package) + f"import {last} as {name}"
        there = self.name_in(source, origin) if source in self._hosts else origin[1]
        if host == self._host_of(module):
            return f"{name} = {there}"
        return f"from {host} import {there} as {name}"

    def is_linked(self, module: str) -> bool:
        return module in self._hosts

    def are_joined(self, module: str, other: str) -> bool:
        return self._host_of(module) == self._host_of(other)

    def imports_of(self, module: str) -> dict[str, Origin]:
        return self._imports[module]


class _Renamer(ast.NodeTransformer):
    def __init__(self, linker: Linker, module: Module, header: dict[str, None]) -> None:
        self._linker, self._module, self._header = linker, module, header
        self._globals = {name: (module.name, name) for name in _bound_in(module.tree.body)}
        self._globals |= linker.imports_of(module.name)
        self._hidden: set[str] = set()  # by the variables of the scopes that it is in
        self._in_class: set[str] = set()

    def visit(self, node: ast.AST) -> ast.AST:
        outer = self._hidden, self._in_class
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.name = self._new(node.name)
        if isinstance(node, ast.ClassDef):
            self._in_class = _bound_in(node.body)
        elif isinstance(node, _FUNCTIONS):
            node.args.defaults = [self.visit(each) for each in node.args.defaults]  # type: ignore[misc]
            own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
            own |= _bound_in(node.body if isinstance(node.body, list) else [node.body])
            self._hidden, self._in_class = self._hidden | own, set()
        elif isinstance(node, _COMPREHENSIONS):
            self._hidden = self._hidden | _bound_in([each.target for each in node.generators])
        new: ast.AST = super().visit(node)
        self._hidden, self._in_class = outer
        return new

    def visit_arguments(self, node: ast.arguments) -> ast.AST:
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and node.id in self._in_class & self._globals.keys():
            raise ValueError(f"{self._module.path}: {node.id} is both a class's and the module's")
        node.id = self._new(node.id)
        return node

    def visit_Global(self, node: ast.Global) -> ast.AST:
        node.names = [self._new(name) for name in node.names]
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        origin = self._origin(node.value.id) if isinstance(node.value, ast.Name) else None
        if origin and not origin[1] and self._linker.is_linked(origin[0]):
            return ast.Name(self._name_of((origin[0], node.attr)), node.ctx)
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        """One in a function stays where it is, since it says when to load."""
        linker, origins = self._linker, dict(self._linker.origins(self._module, node))
        if not any(linker.is_linked(origin[0]) for origin in origins.values()):
            return node
        lines = [linker.statement(self._module.name, linker.follow(origins[n]), n) for n in origins]
        return ast.parse("\n".join(lines)).body

    def _origin(self, name: str) -> Origin | None:
        return None if name in self._hidden | self._in_class else self._globals.get(name)

    def _new(self, name: str) -> str:
        origin = self._origin(name)
        return self._name_of(origin) if origin else name

    def _name_of(self, origin: Origin) -> str:
        linker, here = self._linker, self._module.name
        origin = linker.follow(origin)
        name = linker.name_in(here, origin)
        if not linker.are_joined(here, origin[0]):
            self._header[linker.statement(here, origin, name)] = None
        return name


def _bound_in(nodes: Sequence[ast.AST]) -> set[str]:
    """The variables of the scope that has these statements."""
    names: set[str] = set()
    shared: set[str] = set()
    waiting = list(nodes)
    for node in waiting:
        match node:
            case ast.Name(name, ast.Store()) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.alias():
                names.add(bound_by(node))
            case ast.Global(declared):
                shared.update(declared)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
        if not isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)):
            waiting += ast.iter_child_nodes(node)
    return names - shared
