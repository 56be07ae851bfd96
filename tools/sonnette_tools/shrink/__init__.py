"""Shrinks the program for a classic ESP32, whose heap holds all its code and every name in it."""

import ast
from collections.abc import Mapping

from sonnette_tools.shrink.pruning import WORD, prune
from sonnette_tools.shrink.renaming import rename


def shrink(sources: Mapping[str, str], others: str) -> dict[str, str]:
    """By path. Line numbers are lost. `others` is more code that may use theirs."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    wanted = set(WORD.findall(others))
    prune(trees, wanted)
    rename(trees, wanted)
    return {path: ast.unparse(ast.fix_missing_locations(tree)) for path, tree in trees.items()}
