"""Reads the files that people write, and checks their values.

Every refusal is a one-line UserError. The readers name the file themselves. The checkers name the
`place` they are given, such as "pins.sda"; run them inside `with naming(path)` to add the file.
"""

import difflib
import io
import json
import logging
import math
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import tomli
from bs4 import UnicodeDammit

from sonnette_tools.errors import UserError

MAX_JSON_BYTES = 4 * 1024 * 1024
MAX_TOML_BYTES = 64 * 1024
MAX_NESTING = 16

# What people type and no parser takes: True, FALSE and no-break spaces. Comments and strings match
# first, to be left alone. An unclosed string matches too, which keeps the scan linear.
_SLIP = re.compile(r"""(#.*|'[^'\n]*+'?|"(?:[^"\\\n]|\\.)*+"?)|\u00a0|\b(?i:true|false)\b""")
_NUMBER = re.compile(r"[+-]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

# It warns of undecodable characters in an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_json(path: Path) -> Any:
    return _read(path, MAX_JSON_BYTES, _parse_json)


def read_toml(path: Path) -> dict[str, Any]:
    """TOML 1.1."""
    return dict(_read(path, MAX_TOML_BYTES, tomli.loads))


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Start any UserError raised inside with the name of the file."""
    try:
        yield
    except UserError as error:
        raise UserError(printable(f"{path}: {error.message}")) from None


def refuse(place: str, cause: str) -> NoReturn:
    raise UserError(f"{place}: {cause}" if place else cause)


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
    if isinstance(value, str):
        for candidate in choices:
            if _folded(candidate) == _folded(value):
                return candidate
    advice = suggestion(value, choices) if isinstance(value, str) else None
    listed = ", ".join(map(shown, choices))
    refuse(place, f"{shown(value)} is not one of {listed}" + (f"; {advice}" if advice else ""))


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
    if isinstance(value, str) and _folded(value) in _FLAGS:
        return _FLAGS[_folded(value)]
    refuse(place, f"expected true or false, not {shown(value)}")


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


def shown(value: object) -> str:
    """A value as it can be quoted in a message: short, and on one line."""
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    written = json.dumps(value, ensure_ascii=False, default=str)
    return printable(written if len(written) <= 40 else written[:37] + "...")


def printable(line: str) -> str:
    """The line with escapes for whatever a terminal would act on, hide or fail to encode."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def _read(path: Path, most_bytes: int, parse: Callable[[str], Any]) -> Any:
    with naming(path):
        source = read_text(path, most_bytes)
        source = _SLIP.sub(lambda found: found[1] or found[0].lower().strip() or " ", source)
        try:
            document = parse(source)
            _check_depth(document, MAX_NESTING)
        except (json.JSONDecodeError, tomli.TOMLDecodeError) as error:
            raise _syntax_error(error) from None
        except RecursionError:
            raise UserError(f"nested more than {MAX_NESTING} deep") from None
        except ValueError:
            raise UserError("a number has thousands of digits") from None
        return document


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"cannot be read: {error.strerror}") from None
    if len(data) > most_bytes:
        raise UserError(f"larger than the limit of {most_bytes // 1024} KiB")
    # The first that fits. Statistical detectors misread files as short as these.
    encodings = [json.detect_encoding(data), "cp1252", "latin-1"]
    source = UnicodeDammit(data, user_encodings=encodings).unicode_markup
    if source is None or "\0" in source:
        raise UserError("not plain text; save it as UTF-8")
    return io.StringIO(source, newline=None).read()


def _parse_json(source: str) -> Any:
    if not source.strip():
        raise UserError("the file is empty")
    return json.loads(source, object_pairs_hook=_once_each, parse_constant=_not_a_number)


def _check_depth(value: object, allowed: int) -> None:
    if isinstance(value, dict | list):
        if not allowed:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, allowed - 1)


def _syntax_error(error: json.JSONDecodeError | tomli.TOMLDecodeError) -> UserError:
    before, rest = error.doc[: error.pos], error.doc[error.pos :]
    cause = error.msg[:1].lower() + error.msg[1:80].removesuffix(" at").removesuffix(" starting")
    if rest.startswith(tuple("“”‘’«»")):
        cause = 'use straight quotes, "like this"'
    elif rest.startswith(("]", "}")) and before.rstrip().endswith(","):
        cause = "remove the comma before this bracket"
    elif cause == "invalid value" and (word := re.match(r"[A-Za-z][\w-]{0,30}", rest)):
        cause = f'put the word in quotes: "{word[0]}"'
    elif cause.startswith("cannot overwrite"):
        cause = "this key is given twice; keep one"
    near = (before.rpartition("\n")[2][-40:] + rest[:20].partition("\n")[0]).strip()
    place = f"line {error.lineno}, column {error.colno}"
    return UserError(f"{place}: {cause}" + (f", in: {near}" if near else ""))


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise UserError(
                f"{shown(key)} is given twice, as {shown(found[key])} and {shown(value)}"
            )
        found[key] = value
    return found


def _not_a_number(word: str) -> NoReturn:
    raise UserError(f"{word} is not a number that can be used")


def _as_number(value: object) -> float | None:
    if isinstance(value, str) and len(value) < 40 and _NUMBER.fullmatch(value.strip()):
        value = int(value) if value.strip().isdigit() else float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if isinstance(value, int) or math.isfinite(value) else None


def _folded(word: str) -> str:
    return re.sub(r"[-\s]", "_", word.strip().casefold())
