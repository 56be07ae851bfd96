"""Checks one value of a file that has been read."""

import difflib
import math
import re
from collections.abc import Collection
from typing import Any

from sonnette_tools.userfiles.refusals import refuse, shown

_NUMBER = re.compile(r"[+-]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def table(
    value: object, place: str, keys: Collection[str], required: Collection[str] = ()
) -> dict[str, Any]:
    """The table with its keys spelt as in `keys`. The top level's place is ""."""
    if not isinstance(value, dict):
        refuse(place, f"expected keys with values, not {shown(value)}")
    known = {_folded(key): key for key in keys}
    found: dict[str, Any] = {}
    for written, item in value.items():
        key = known.get(_folded(written))
        if key is None:
            advice = suggestion(written, keys) or f"the keys are {', '.join(keys)}"
            refuse(place, f"unknown key {shown(written)}; {advice}")
        if key in found:
            refuse(place, f"{shown(key)} is given twice; keep one")
        found[key] = item
    for key in required:
        if key not in found:
            refuse(place, f"{shown(key)} is missing")
    return found


def choice(value: object, place: str, choices: Collection[str]) -> str:
    """One of `choices`, written in any letter case."""
    known = {_folded(candidate): candidate for candidate in choices}
    if not isinstance(value, str) or _folded(value) not in known:
        advice = suggestion(value, choices) if isinstance(value, str) else None
        listed = ", ".join(map(shown, choices))
        refuse(place, f"{shown(value)} is not one of {listed}" + (f"; {advice}" if advice else ""))
    return known[_folded(value)]


def number(value: object, place: str, low: float, high: float) -> float:
    """A finite number from `low` to `high`, quoted or not."""
    found = _as_number(value)
    if found is None or not low <= found <= high:
        refuse(place, f"expected a number from {low:.15g} to {high:.15g}, not {shown(value)}")
    return float(found)


def integer(value: object, place: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`: 4, 4.0 or "4"."""
    found = _as_number(value)
    if found is None or not low <= found <= high or found != int(found):
        wanted = str(low) if low == high else f"a whole number from {low} to {high}"
        refuse(place, f"expected {wanted}, not {shown(value)}")
    return int(found)


def flag(value: object, place: str) -> bool:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str) or _folded(value) not in _FLAGS:
        refuse(place, f"expected true or false, not {shown(value)}")
    return _FLAGS[_folded(value)]


def text(value: object, place: str) -> str:
    if not isinstance(value, str):
        refuse(place, f"expected text in quotes, not {shown(value)}")
    return value


def sequence(value: object, place: str, fewest: int = 0, most: int | None = None) -> list[Any]:
    """A list, with `fewest` to `most` items."""
    if not isinstance(value, list):
        refuse(place, f"expected a list in [ ], not {shown(value)}")
    if len(value) < fewest or (most is not None and len(value) > most):
        wanted = {None: f"at least {fewest}", fewest: str(fewest)}.get(most, f"{fewest} to {most}")
        refuse(place, f"expected {wanted} in the list, not {len(value)}")
    return value


def suggestion(written: str, candidates: Collection[str]) -> str | None:
    """The question to ask, if one of the candidates is close."""
    known = {_folded(candidate): candidate for candidate in candidates}
    close = difflib.get_close_matches(_folded(written)[:40], known, n=1)
    return f"did you mean {shown(known[close[0]])}?" if close else None


def _as_number(value: object) -> float | None:
    if isinstance(value, str) and len(value) < 40 and _NUMBER.fullmatch(value.strip()):
        value = int(value) if value.strip().isdigit() else float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if isinstance(value, int) or math.isfinite(value) else None


def _folded(word: str) -> str:
    return re.sub(r"[-\s]", "_", word.strip().casefold())
