"""Makes modules share names, but for those that an added pack may use.

MicroPython never forgets a name. The 1,261st needs 9 KB in one piece, and a game leaves less.
"""

import ast
import builtins
from collections.abc import Iterator, Mapping
from itertools import chain, count

from sonnette_tools.shrink.pruning import OFFERED_WHOLE, WORD

# The firmware's own.
_KEPT = {"_machine", "const", "self", *dir(builtins)}
_NAMING_FIELDS = ("id", "attr", "name", "asname", "arg")


def rename(trees: Mapping[str, ast.Module], wanted: set[str]) -> None:
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    plain = {name for node in nodes for name in _names(node) if not isinstance(node, ast.Attribute)}
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    private = {n for n in plain | attributes if n.startswith("_") and not n.endswith("_")} - _KEPT
    internal = plain - attributes - wanted - _KEPT - set(_pinned(trees))
    internal = {name for name in internal if not name.startswith("_")}
    parents = {ast.unparse(base) for n in nodes if isinstance(n, ast.ClassDef) for base in n.bases}
    crossing = {name for tree in trees.values() for name in _crossing(tree, parents)}
    everywhere = {name: f"Y{n}" for n, name in enumerate(sorted(crossing & private))}
    # What is only ever an attribute can lend its name to a module's function or constant.
    spare = [everywhere.get(n, n) for n in sorted(attributes - plain - (private - crossing))]
    lent = chain((n for n in spare if n not in _KEPT and n[0] != "_"), (f"X{n}" for n in count()))
    everywhere |= zip(sorted(crossing & internal), lent, strict=False)
    for tree in trees.values():
        _rename(tree, private | internal, dict(everywhere))


def _names(node: ast.AST) -> Iterator[str]:
    return (n for field in _NAMING_FIELDS if isinstance(n := getattr(node, field, None), str))


def _pinned(trees: Mapping[str, ast.Module]) -> Iterator[str]:
    """Public names that something may ask for as they are written."""
    sdk = set(WORD.findall(ast.unparse(trees["sonnette/sdk.py"])))
    yield from sdk
    for path, tree in trees.items():
        folder, _, module = path.removesuffix(".py").rpartition("/")
        yield from (*folder.split("/"), module)
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            match node:
                case _ if path.endswith(OFFERED_WHOLE):
                    yield from _names(node)
                case ast.keyword() | ast.arg() if isinstance(node, ast.keyword) or module in sdk:
                    yield from _names(node)
                case ast.Constant(str() as text) if node not in docstrings and " " not in text:
                    yield from WORD.findall(text)
                case ast.Import(names) | ast.ImportFrom(names=names) if _is_foreign(node):
                    yield from (name for alias in names for name in _names(alias))
                case ast.ClassDef(body=members):
                    for member in members:
                        parts = (
                            [member] if isinstance(member, ast.FunctionDef) else ast.walk(member)
                        )
                        yield from (name for part in parts for name in _names(part))


def _is_foreign(node: ast.Import | ast.ImportFrom) -> bool:
    return isinstance(node, ast.Import) or not (
        node.level or f"{node.module}".startswith("sonnette")
    )


def _crossing(tree: ast.Module, parents: set[str]) -> Iterator[str]:
    """The names that may mean the same thing in another module."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    inherits = any(node.bases or node.name in parents for node in classes)
    for node in ast.walk(tree):
        if isinstance(node, ast.alias) or (
            isinstance(node, ast.Attribute) and (inherits or ast.unparse(node.value) != "self")
        ):
            yield from _names(node)
    for member in (member for node in classes for member in node.body if inherits):
        yield from _names(member)


def _rename(tree: ast.Module, free: set[str], table: dict[str, str]) -> None:
    """Variables take no name on a board, so they keep theirs."""
    numbers = count()
    kinds = (ast.arg, ast.FunctionDef, ast.ClassDef, ast.alias, ast.Attribute)
    stored = {name for node in ast.walk(tree) if isinstance(node, kinds) for name in _names(node)}
    outer = (s for s in tree.body if not isinstance(s, ast.FunctionDef | ast.ClassDef))
    stored |= {name for statement in outer for node in ast.walk(statement) for name in _names(node)}
    free = free & stored

    def short(name: str) -> str:
        if name in free and name not in table:
            table[name] = f"Z{next(numbers)}"
        return table.get(name, name)

    for node in ast.walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = list(map(short, node.names))
        for field in _NAMING_FIELDS:
            if isinstance(name := getattr(node, field, None), str):
                setattr(node, field, short(name))
