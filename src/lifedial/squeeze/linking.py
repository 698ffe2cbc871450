"""Joins modules that are always loaded together into one, their *host*.

On the M4 a module costs about 350 bytes before it holds anything, and a search of the drive to
load. The host's own names stay. Those of the others become `_0`, `_1` and so on, in every host.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, NoReturn

from lifedial.squeeze.text import text_of
from lifedial.squeeze.tree import Module, bound_by

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MOST_IMPORTED = 8  # by one statement, since each takes a place on the board's small stack


class LinkError(Exception):
    """For source that would mean something else if it were linked."""


class Origin(NamedTuple):
    module: str
    name: str = ""  # none for the module itself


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
        self._imports = {
            Origin(module.name, name): origin
            for module in modules
            for statement in module.tree.body
            for name, origin in self.imported_by(module, statement)
        }
        self.variables = {  # those that a function may set
            Origin(module.name, name) for module in modules for name in _declared(module.nodes)
        }
        self.defined = {
            Origin(module.name, name) for module in modules for name in _bound_in(module.tree.body)
        } - self._imports.keys() | self.variables
        self._names: dict[str, dict[Origin, str]] = {}  # by host

    def texts(self) -> dict[str, bytes | None]:
        """The new source at each path. None if it has joined another."""
        return {
            module.path: self._text_of(name) if self.host_of(name) == name else None
            for name, module in self._modules.items()
        }

    def _text_of(self, host: str) -> bytes:
        members = {name for name in self._modules if self.host_of(name) == host}
        links = {(at.module, to.module) for at, to in self._imports.items() if to.module in members}
        needs = {name: sorted(to for at, to in links if at == name) for name in sorted(members)}
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            raise LinkError(f"{' and '.join(error.args[1][1:])} import each other") from None
        header: dict[str, None] = {}
        body: list[ast.stmt] = []
        for name in order:
            body += _Renamer(self, self._modules[name], header).statements()
        return text_of(_merged(ast.parse("\n".join(header)).body) + body)

    def host_of(self, module: str) -> str:
        return self._hosts.get(module, module)

    def imported_by(self, module: Module, statement: ast.AST) -> Iterator[tuple[str, Origin]]:
        if isinstance(statement, ast.Import):
            for alias in statement.names:
                yield bound_by(alias), Origin(alias.name)
        elif isinstance(statement, ast.ImportFrom):
            source = module.source_of(statement)
            for alias in statement.names:
                whole = f"{source}.{alias.name}"
                origin = Origin(whole) if whole in self._modules else Origin(source, alias.name)
                yield bound_by(alias), origin

    def moves(self, origin: Origin) -> bool:
        """Is it a linked module's, or imported from one?"""
        if origin.module in self._hosts:
            return True
        return origin in self._imports and self.moves(self._imports[origin])

    def follow(self, origin: Origin) -> Origin:
        """To where a name is defined, through the imports that linking takes away."""
        while origin in self._imports and self.moves(origin):
            origin = self._imports[origin]
        return origin

    def module_at(self, origin: Origin) -> str | None:
        """The module that a name stands for, if it is one."""
        while origin in self._imports:
            origin = self._imports[origin]
        return None if origin.name else origin.module

    def name_in(self, host: str, origin: Origin) -> str:
        if origin.module == host:
            return origin.name
        names = self._names.setdefault(host, {})
        if origin.name.endswith("Error") and origin in self.defined and self.moves(origin):
            namesakes = [each for each in self.defined if each.name == origin.name]
            if len(namesakes) == 1:
                return origin.name  # which is shown on the panel
        return names.setdefault(origin, f"_{len(names)}")


class _Renamer(ast.NodeTransformer):
    def __init__(self, linker: Linker, module: Module, header: dict[str, None]) -> None:
        """The imports that the module needs are added to the `header`."""
        self._linker, self._module, self._header = linker, module, header
        self._host = linker.host_of(module.name)
        self._globals = _bound_in(module.tree.body) | _declared(module.nodes)
        self._hidden: set[str] = set()  # by the variables of the functions that it is in
        self._in_class: set[str] = set()

    def statements(self) -> list[ast.stmt]:
        """Without the imports at the top that have moved, since each use asks for its own."""
        body = self._module.tree.body
        for statement in list(body):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                moved = [a for a in statement.names if self._moves(bound_by(a))]
                self._check_plain(moved)
                statement.names = [alias for alias in statement.names if alias not in moved]
                if not statement.names:
                    body.remove(statement)
        self.visit(self._module.tree)
        return body

    def visit(self, node: ast.AST) -> ast.AST:
        """What a definition works out before it has a scope of its own is visited first."""
        outer = self._hidden, self._in_class
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            node.name = self._new(node.name)
        if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            body, node.body = node.body, []
            self.generic_visit(node)
            inside = ast.Module(body, []) if isinstance(body, list) else ast.Expression(body)
            if isinstance(node, ast.ClassDef):
                self._in_class = _bound_in([inside])
            else:
                own = {
                    each.arg for each in ast.iter_child_nodes(node.args) if type(each) is ast.arg
                }
                own |= self._hidden | _bound_in([inside])
                self._hidden, self._in_class = own - _declared(_scope([inside])), set()
            node.body = self.generic_visit(inside).body  # type: ignore[attr-defined]
        elif isinstance(node, _COMPREHENSIONS):
            first = node.generators[0]
            source, first.iter = self.visit(first.iter), ast.Constant(None)
            targets = _bound_in([each.target for each in node.generators])
            self._hidden, self._in_class = self._hidden | targets, set()
            self.generic_visit(node)
            first.iter = source  # type: ignore[assignment]
        else:
            node = super().visit(node)
        self._hidden, self._in_class = outer
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and node.id in self._in_class and self._moves(node.id):
            self._refuse(f"{node.id} is both a class's and the module's")
        node.id = self._new(node.id)
        return node

    def visit_Global(self, node: ast.Global) -> ast.AST:
        node.names = [self._new(name) for name in node.names]
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        linker = self._linker
        if isinstance(node.value, ast.Name) and not self._is_local(node.value.id):
            module = linker.module_at(Origin(self._module.name, node.value.id))
            if module and linker.moves(origin := Origin(module, node.attr)):
                is_copied = linker.host_of(module) != self._host
                if not isinstance(node.ctx, ast.Load) or (is_copied and origin in linker.variables):
                    self._refuse(f"{ast.unparse(node)} changes, so it needs a function")
                return ast.Name(self._name_of(origin), node.ctx)
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        """One in a function or a block stays where it is, since it says when to load."""
        linker, lines = self._linker, []
        origins = dict(linker.imported_by(self._module, node))
        if not any(linker.moves(origins[name]) or self._new(name) != name for name in origins):
            return node
        self._check_plain(node.names)
        for name, origin in origins.items():
            origin, name = linker.follow(origin), self._new(name)
            if linker.host_of(origin.module) != self._host or not origin.name:
                lines.append(self._import_line(origin, name))
            elif name != linker.name_in(self._host, origin):
                lines.append(f"{name} = {self._name_of(origin)}")
        return _merged(ast.parse("\n".join(lines)).body)

    visit_ImportFrom = visit_Import

    def _is_local(self, name: str) -> bool:
        return name in self._hidden or name in self._in_class

    def _moves(self, name: str) -> bool:
        return name in self._globals and self._linker.moves(Origin(self._module.name, name))

    def _new(self, name: str) -> str:
        if self._is_local(name):
            return name
        if name in self._globals:
            return self._name_of(Origin(self._module.name, name))
        if Origin(self._host, name) in self._linker.defined:
            self._refuse(f"{self._host} would hide the built-in {name}")
        return name

    def _name_of(self, origin: Origin) -> str:
        origin = self._linker.follow(origin)
        name = self._linker.name_in(self._host, origin)
        if self._is_local(name):
            self._refuse(f"a variable would hide {origin.module}.{name}")
        if self._linker.host_of(origin.module) != self._host or not origin.name:
            self._header[self._import_line(origin, name)] = None
        return name

    def _import_line(self, origin: Origin, name: str) -> str:
        linker, host = self._linker, self._linker.host_of(origin.module)
        if origin.name:
            return f"from {host} import {linker.name_in(host, origin)} as {name}"
        if host != origin.module or host == self._host:
            self._refuse(f"it must take names from {origin.module}, which is linked")
        package, _, last = host.rpartition(".")
        return f"from {package} " * bool(package) + f"import {last} as {name}"

    def _check_plain(self, aliases: list[ast.alias]) -> None:
        for alias in aliases:
            if alias.name == "*" or ("." in alias.name and not alias.asname):
                self._refuse(f"`import {alias.name}` must say which names it takes")

    def _refuse(self, cause: str) -> NoReturn:
        raise LinkError(f"{self._module.path} cannot be linked: {cause}")


def _merged(imports: list[ast.stmt]) -> list[ast.stmt]:
    """A board looks up each part of a module's name among all its names, for each statement."""
    merged: list[ast.stmt] = []
    latest: dict[str | None, ast.ImportFrom] = {}
    for each in imports:
        if isinstance(each, ast.ImportFrom):
            if each.module in latest and len(latest[each.module].names) < _MOST_IMPORTED:
                latest[each.module].names += each.names
                continue
            latest[each.module] = each
        merged.append(each)
    return merged


def _scope(nodes: Sequence[ast.AST]) -> list[ast.AST]:
    """These, and all that is in them but not in a scope of its own."""
    found = list(nodes)
    for node in found:
        if not isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)):
            found += ast.iter_child_nodes(node)
    return found


def _declared(nodes: Sequence[ast.AST]) -> set[str]:
    return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def _bound_in(nodes: Sequence[ast.AST]) -> set[str]:
    names = set()
    for node in _scope(nodes):
        match node:
            case ast.Name(name, ast.Store()) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.alias():
                names.add(bound_by(node))
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
    return names
