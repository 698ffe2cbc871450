"""A parsed file, and the ways in which it can spell a name."""

import ast
import re
from collections.abc import Iterable, Iterator

_NAME_FIELDS: dict[type, str] = {
    ast.Name: "id",
    ast.Attribute: "attr",
    ast.arg: "arg",
    ast.alias: "asname",
    ast.FunctionDef: "name",
    ast.AsyncFunctionDef: "name",
    ast.ClassDef: "name",
    ast.ExceptHandler: "name",
}


class Module:
    def __init__(self, path: str, tree: ast.Module, may_change: bool) -> None:
        self.path, self.tree, self.may_change = path, tree, may_change
        self.name = path.removeprefix("lib/").removesuffix(".py").replace("/", ".")
        self.package = self.name.rpartition(".")[0]
        self.name = self.name.removesuffix(".__init__")
        # An owner's own programs may use a library, so all that it offers them must stay.
        self.is_ours = may_change and path.startswith("lib/explorer/")
        self.nodes = list(ast.walk(tree))

    def source_of(self, node: ast.ImportFrom) -> str:
        package = self.package.rsplit(".", node.level - 1)[0] if node.level else ""
        return f"{package}.{node.module or ''}".strip(".")


def names_in(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.alias):
            yield bound_by(node)
        elif type(node) in _NAME_FIELDS:
            yield getattr(node, _NAME_FIELDS[type(node)]) or ""
        elif isinstance(node, ast.Global | ast.Nonlocal):
            yield from node.names


def rename(nodes: Iterable[ast.AST], new: dict[str, str]) -> None:
    for node in nodes:
        field = _NAME_FIELDS.get(type(node))
        if field and getattr(node, field) in new:
            setattr(node, field, new[getattr(node, field)])
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def strings_in(modules: Iterable[Module]) -> set[str]:
    return {
        node.value
        for module in modules
        for node in module.nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }


def words_in_strings(modules: Iterable[Module]) -> set[str]:
    """Any of these might be looked up by `getattr`."""
    return set(re.findall(r"\w+", " ".join(strings_in(modules))))
