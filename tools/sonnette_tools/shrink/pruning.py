"""Drops what nothing uses, and writes whole numbers where they are used.

A game's lessons are imported only when they are wanted.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from importlib import import_module

WORD = re.compile(r"\w+")
# Added packs may use anything in these.
OFFERED_WHOLE = ("/sdk.py", "/ui/sounds.py", "/__init__.py")
# Importing these needs a board.
_NOT_HERE = ("sonnette.boards", "sonnette.drivers", "sonnette.arm", "sonnette.finder")


def prune(trees: Mapping[str, ast.Module], wanted: set[str]) -> None:
    for path, tree in trees.items():
        _drop_annotations(tree)
        if not path.endswith(OFFERED_WHOLE):
            _drop_imports(tree)
        _defer_lessons(tree)
    used = {"", *wanted, *(word for tree in trees.values() for word in mentioned(tree))}
    for path, tree in trees.items():
        if not path.endswith(OFFERED_WHOLE):
            tree.body = [statement for statement in tree.body if _defined(statement) in used]


def _drop_annotations(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.AnnAssign):
            node.annotation = ast.Constant(0)


def _drop_imports(tree: ast.Module) -> None:
    """`import x as x` is there for others, and stays."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    rebound = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    used = {"*"} | {node.id for node in names}
    numbers: dict[str, int] = {}
    for statement in tree.body[:]:
        if not (isinstance(statement, ast.ImportFrom) and statement.module):
            continue
        for alias in [alias for alias in statement.names if alias.asname != alias.name]:
            number = _number(statement, alias.name)
            if number is not None and not alias.asname and alias.name not in rebound:
                numbers[alias.name] = number
            if alias.name in numbers or (alias.asname or alias.name) not in used:
                statement.names.remove(alias)
        if not statement.names:
            tree.body.remove(statement)
    _Inliner(numbers).visit(tree)


def _defer_lessons(tree: ast.Module) -> None:
    for statement in tree.body[:]:
        if isinstance(statement, ast.ImportFrom) and (statement.level, statement.module) == (
            1,
            "lessons",
        ):
            tree.body.remove(statement)
            names = {alias.name for alias in statement.names}
            for node in ast.walk(tree):
                if isinstance(node, ast.FunctionDef) and names & set(mentioned(node)):
                    node.body.insert(0, statement)


def mentioned(tree: ast.AST) -> Iterator[str]:
    """Also in strings, by which scenes and the SDK's names are found."""
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()) | ast.Attribute(attr=name) | ast.alias(name):
                yield name
            case ast.Constant(str() as text) if node not in docstrings:
                yield from WORD.findall(text)


def _defined(statement: ast.stmt) -> str:
    """The one name that it defines, if that is all it does."""
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)], ast.Constant() | ast.Tuple() | ast.List()):
            return name
    return ""


def _number(statement: ast.ImportFrom, name: str) -> int | None:
    module = statement.module or ""
    ours = not statement.level and module.startswith("sonnette.")
    if not (ours and name.isupper()) or module.startswith(_NOT_HERE):
        return None
    value = getattr(import_module(module), name)
    return value if type(value) is int else None


class _Inliner(ast.NodeTransformer):
    def __init__(self, numbers: Mapping[str, int]) -> None:
        self._numbers = numbers

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._numbers:
            return node
        return ast.parse(str(self._numbers[node.id]), mode="eval").body
