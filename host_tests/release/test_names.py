"""Every public name, argument, command and flag of release 1.0.0 is still there."""

import ast
import dis
import inspect
import json
import re
from importlib import import_module
from importlib.util import find_spec
from unittest.mock import MagicMock

import click
import pytest

from host_tests.conftest import lacking
from host_tests.release.conftest import run_in
from sonnette_tools.cli import main
from sonnette_tools.table.loader import Loader

# Importing these would run them.
NOT_IMPORTED = re.compile(r"__main__|\.rootfs\.")


def public(name):
    return not name.startswith("_") or name == "__init__"


def assigned(node):
    """The names that a statement assigns to."""
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    walks = (ast.walk(target) for target in targets if target and not isinstance(node, ast.For))
    return [
        n.id
        for walk in walks
        for n in walk
        if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    ]


def assigned_on_self(function):
    stored = (n for n in ast.walk(function) if isinstance(getattr(n, "ctx", None), ast.Store))
    return [
        n.attr for n in stored if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "self"
    ]


def missing_arguments(definition, function):
    """The release's calls must still bind: by place, by name, and with the fewest arguments."""
    given = definition.args
    places = [argument.arg for argument in given.posonlyargs + given.args]
    names = {argument.arg: None for argument in given.kwonlyargs}
    needed = {
        a.arg: None for a, d in zip(given.kwonlyargs, given.kw_defaults, strict=True) if not d
    }
    first = len(given.posonlyargs) or int(places[:1] in (["self"], ["cls"]))
    signature = inspect.signature(function)
    calls = (
        (places, names),
        (places[:first], dict.fromkeys(places[first:]) | names),
        (places[: len(places) - len(given.defaults)], needed),
    )
    for positional, keywords in calls:
        try:
            signature.bind(*positional, **keywords)
        except TypeError as error:
            return str(error)
    return None if list(signature.parameters)[first : len(places)] == places[first:] else "order"


def attributes_of(kind):
    """Those that its instances are given, as well as its own."""
    found = set(dir(kind))
    for parent in kind.__mro__:
        found |= set(vars(parent).get("__annotations__", ()))
        for method in filter(inspect.isfunction, vars(parent).values()):
            found |= {i.argval for i in dis.get_instructions(method) if i.opname == "STORE_ATTR"}
    return found


def lost_from(owner, body, where):
    has = attributes_of(owner) if inspect.isclass(owner) else set(dir(owner))
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
            if inspect.isclass(owner):
                names += assigned_on_self(node)
        else:
            names = assigned(node)
        for name in names:
            if (
                public(name)
                and name.isidentifier()
                and name not in has
                and not hasattr(owner, name)
            ):
                yield f"{where}.{name}"
        if not (names and public(names[0]) and hasattr(owner, names[0])):
            continue
        now = getattr(owner, names[0])
        if "classmethod" in map(ast.unparse, getattr(node, "decorator_list", ())):
            now = now.__func__
        now = getattr(now, "callback", now)
        if isinstance(node, ast.ClassDef):
            yield from lost_from(now, node.body, f"{where}.{node.name}")
        elif isinstance(node, ast.FunctionDef) and inspect.isroutine(now):
            wrapped = any("contextmanager" in ast.unparse(d) for d in node.decorator_list)
            if cause := missing_arguments(node, inspect.unwrap(now) if wrapped else now):
                yield f"{where}.{node.name}(): {cause}"


def imported(name):
    if not re.match(r"sonnette\.(boards|drivers|service)\.", name):
        return import_module(name)
    fakes = {
        module: MagicMock()
        for module in ("machine", "rp2", "esp32", "time", "sys", "uctypes", "os", "gc")
    }
    fakes["uctypes"].addressof.return_value = 0
    same = MagicMock(const=lambda value: value)
    return Loader(fakes | {"micropython": same, "sonnette.boards": MagicMock()}, open).load(name)


def lost_names(folder):
    for file in sorted(folder.rglob("*.py")):
        name = ".".join(file.relative_to(folder.parent).with_suffix("").parts)
        name = name.removesuffix(".__init__")
        if not NOT_IMPORTED.search(name):
            body = [
                n for n in ast.parse(file.read_bytes()).body if "TYPE_CHECKING" not in assigned(n)
            ]
            yield from lost_from(imported(name), body, name)


@pytest.mark.parametrize(
    "folder", ["device/sonnette", "tools/sonnette_tools", "enclosure/sonnette_enclosure"]
)
def test_every_public_name_imports_and_takes_its_arguments(release, folder):
    if "enclosure" in folder and not find_spec("build123d"):
        lacking("cad", "make test EXTRAS=dev,enclosure")
    assert list(lost_names(release / folder)) == []


def test_the_check_notices_a_lost_name_or_argument(tmp_path):
    (tmp_path / "sonnette").mkdir()
    (tmp_path / "sonnette" / "store.py").write_text(
        "GONE = 1\nclass Store:\n def load(self, title): self.lost = 1\n def save(self): pass"
    )
    assert [line.split("(")[0] for line in lost_names(tmp_path / "sonnette")] == [
        f"sonnette.store.{name}" for name in ("GONE", "Store.lost", "Store.load", "Store.save")
    ]


def test_every_command_takes_its_flags(release):
    code = """
import click, json
from sonnette_tools.cli import main
context = click.Context(main)
commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
flags = lambda command: [o for p in command.params for o in p.opts + p.secondary_opts]
print(json.dumps({name: flags(command) for name, command in commands.items()}))
"""
    released = json.loads(run_in(release, code))
    assert len(released) > 7
    for name, flags in released.items():
        command = main.get_command(click.Context(main), name)
        assert set(flags) <= {o for p in command.params for o in p.opts + p.secondary_opts}, name
