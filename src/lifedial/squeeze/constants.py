"""Puts the values of UPPER_CASE integers where they are used, and drops their names."""

import ast
import operator
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from lifedial.squeeze.tree import Module, bound_by, names_in, strings_in

_SMALL = range(-(2**30), 2**30)  # a larger one is an object, and each use would be another
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}
_ONLY_DEFINES = (ast.Assign, ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)


def fold_constants(modules: list[Module]) -> None:
    # Any of these might be changed from outside its file, or be looked up there.
    unsafe = strings_in(modules) | {
        node.attr
        for module in modules
        for node in module.nodes
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
    }
    folders: dict[str, _Folder] = {}
    folders.update({m.name: _Folder(m, folders, unsafe) for m in modules if m.may_change})
    for folder in folders.values():
        folder.visit(folder.module.tree)
        folder.module.nodes = list(ast.walk(folder.module.tree))
    # An import that goes may have been the last use of a definition, or of another import.
    while True:
        wanted = {use for module in modules for use in _uses(module)}
        if not sum(folder.drop_unused(wanted) for folder in folders.values()):
            break


def _uses(module: Module) -> Iterator[tuple[str, str]]:
    """Pairs of a module and a name in it. "" is any module, and "*" is every name."""
    for node in module.nodes:
        if isinstance(node, ast.Attribute):
            yield "", node.attr
        elif isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Store):
                yield module.name, node.id
        elif isinstance(node, ast.ImportFrom):
            yield from ((module.source_of(node), alias.name) for alias in node.names)


class _Folder(ast.NodeTransformer):
    def __init__(self, module: Module, others: dict[str, "_Folder"], unsafe: set[str]) -> None:
        self.module, self._others = module, others
        # Only then can an import of it be left out.
        self._shares = module.is_ours and all(
            isinstance(s, _ONLY_DEFINES) for s in module.tree.body
        )
        self._folded: set[str] = set()
        bindings = Counter(names_in(filter(_may_bind, module.nodes)))
        self._definitions = {
            name: value
            for statement in module.tree.body
            for name, value in _assignments(statement)
            if name.isupper() and bindings[name] == 1 and name not in unsafe
        }
        imports = Counter(
            (bound_by(alias), module.source_of(node), alias.name)
            for node in module.nodes
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        )
        self._imports = {
            name: (source, original)
            for (name, source, original), count in imports.items()
            if bindings[name] == count and not (name.isupper() and name in unsafe)
        }

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._fold(node, node.id) or node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        folded = isinstance(node.value, ast.Name) and self._fold(node, node.value.id)
        return folded or self.generic_visit(node)

    def _fold(self, node: ast.Name | ast.Attribute, name: str) -> ast.expr | None:
        value = self._value(node) if isinstance(node.ctx, ast.Load) else None
        if value is None or value not in _SMALL:
            return None
        self._folded.add(name)
        return ast.Constant(value) if value >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-value))

    def _value(self, node: ast.expr) -> int | None:
        match node:
            case ast.Constant(int(value)) if not isinstance(value, bool):
                return value
            case ast.Name(name) if name in self._definitions:
                return self._value(self._definitions[name])
            case ast.Name(name) if name in self._imports:
                return self._shared(*self._imports[name])
            case ast.Attribute(ast.Name(module), name) if module in self._imports:
                return self._shared(".".join(self._imports[module]), name)
            case ast.Call(ast.Name("const"), [argument]):
                return self._value(argument)
            case ast.UnaryOp(ast.USub(), operand):
                return self._value(ast.BinOp(ast.Constant(0), ast.Sub(), operand))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                first, second = self._value(left), self._value(right)
                if first is not None and second is not None:
                    with suppress(ArithmeticError, ValueError):
                        return _OPERATORS[type(sign)](first, second)
        return None

    def _shared(self, module: str, name: str) -> int | None:
        other = self._others.get(module)
        if other and other._shares and self.module.is_ours and name.isupper():
            return other._value(ast.Name(name, ast.Load()))
        return None

    def drop_unused(self, wanted: set[tuple[str, str]]) -> bool:
        """Drop definitions and imports that folding has left without a use. True if any went."""
        module, has_changed = self.module, False

        def is_unused(name: str) -> bool:
            is_offered = not module.is_ours and not name.startswith("_")
            uses = {(module.name, name), (module.name, "*"), ("", name)}
            return not is_offered and wanted.isdisjoint(uses)

        def is_spent(name: str) -> bool:
            return (
                name in self._definitions
                and self._value(self._definitions[name]) is not None
                and is_unused(name)
            )

        def is_needed(statement: ast.AST) -> bool:
            nonlocal has_changed
            if isinstance(statement, ast.ImportFrom):
                names = [
                    alias
                    for alias in statement.names
                    if not (bound_by(alias) in self._folded and is_unused(bound_by(alias)))
                ]
                has_changed |= names != statement.names
                statement.names = names
                return bool(names)
            defined = [name for name, _ in _assignments(statement)]
            if defined and all(map(is_spent, defined)):
                has_changed = True
                return False
            return True

        for node in module.nodes:
            if isinstance(node, ast.Module | ast.stmt | ast.ExceptHandler):
                for field in ("body", "orelse", "finalbody"):
                    if block := getattr(node, field, None):
                        block[:] = filter(is_needed, block)
        if has_changed:
            module.nodes = list(ast.walk(module.tree))
        return has_changed


def _may_bind(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return not isinstance(node.ctx, ast.Load)
    return not isinstance(node, ast.Attribute)


def _assignments(statement: ast.AST) -> list[tuple[str, ast.expr]]:
    """Each name that it sets and its value, or nothing if the statement does any more than that."""
    values: list[ast.expr]
    match statement:
        case ast.Assign([ast.Name(name)], value):
            return [(name, value)]
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            pass
        case ast.Assign([ast.Tuple(targets)], ast.Call(ast.Name("range"), limits)) if all(
            isinstance(limit, ast.Constant) for limit in limits
        ):
            values = [ast.Constant(n) for n in range(*map(ast.literal_eval, limits))]
        case _:
            return []
    pairs = [(t.id, value) for t, value in zip(targets, values) if isinstance(t, ast.Name)]
    return pairs if len(pairs) == len(targets) == len(values) else []
