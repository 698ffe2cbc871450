"""From source to a tree of only what runs on a board, and back to source."""

import ast

from lifedial.squeeze.tree import names_in

_FOR_TOOLS = {"TYPE_CHECKING", "__version__", "__repo__"}


class Trimmer(ast.NodeTransformer):
    """Drops docstrings, annotations, and what is there for type checkers and package tools."""

    def __init__(self) -> None:
        self._private: set[str] = set()  # the variables of the function that it is in

    def visit_Module(self, module: ast.Module) -> ast.AST:
        self.generic_visit(module)
        body = module.body
        for statement in list(body):
            match statement:
                case ast.Assign([ast.Name(name) as target], ast.Constant()) if name in _FOR_TOOLS:
                    uses = (n for n in ast.walk(module) if isinstance(n, ast.Name) and n.id == name)
                    if list(uses) == [target]:
                        body.remove(statement)
        return module

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        is_for_types = isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"
        return node.orelse if is_for_types else node

    def visit_Try(self, node: ast.Try) -> ast.AST | None:
        match node:
            case ast.Try(
                [ast.ImportFrom("typing"), *_], [ast.ExceptHandler(body=[ast.Pass()])], [], []
            ):
                return None  # a board has no `typing`, so it never gets past that line
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        outer, nodes = self._private, list(ast.walk(node))
        shared = names_in(n for n in nodes if isinstance(n, ast.Global | ast.Nonlocal))
        self._private = set(names_in(nodes)) - set(shared)
        self.generic_visit(node)
        self._private = outer
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        return self.generic_visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        """For `a, b = c, d` a board makes a tuple, so they go one by one if that is the same."""
        self.generic_visit(node)
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                if _are_apart(targets, values, self._private):
                    return [ast.Assign([target], value) for target, value in zip(targets, values)]
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """The board's compiler does the same, and cannot read every f-string that Python writes."""
        values: list[ast.expr] = []
        template = ast.Constant(self._template(node, values))
        return ast.Call(ast.Attribute(template, "format", ast.Load()), values, [])

    def _template(self, node: ast.JoinedStr, values: list[ast.expr]) -> str:
        text = ""
        for part in node.values:
            if isinstance(part, ast.Constant):
                text += str(part.value).replace("{", "{{").replace("}", "}}")
            elif isinstance(part, ast.FormattedValue):
                values.append(self.visit(part.value))
                text += "{" if part.conversion < 0 else "{!" + chr(part.conversion)
                if isinstance(part.format_spec, ast.JoinedStr):
                    text += ":" + self._template(part.format_spec, values)
                text += "}"
        return text


def _are_apart(targets: list[ast.expr], values: list[ast.expr], private: set[str]) -> bool:
    """Can no value be changed by an assignment before it?

    A property may read anything but the `private` variables, and a call even those.
    """
    if len(targets) != len(values) or any(isinstance(n, ast.Starred) for n in targets + values):
        return False
    for at, target in enumerate(targets):
        changed = target
        while isinstance(changed, ast.Attribute | ast.Subscript):
            changed = changed.value
        if not isinstance(changed, ast.Name):
            return False
        is_private = changed is target and changed.id in private
        readers = ast.Call if is_private else ast.Call | ast.Attribute | ast.Subscript
        later = [node for value in values[at + 1 :] for node in ast.walk(value)]
        if any(isinstance(n, readers) or getattr(n, "id", "") == changed.id for n in later):
            return False
    return True


def text_of(statements: list[ast.stmt]) -> bytes:
    tree = ast.Module(statements, [])
    for node in ast.walk(tree):
        if node is not tree and getattr(node, "body", None) == []:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody = [ast.Pass()]
    return ast.unparse(ast.fix_missing_locations(tree)).encode()
