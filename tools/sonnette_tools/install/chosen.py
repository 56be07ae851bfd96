"""Which games and languages a board was given before, and which packs are to leave it."""

import json
from collections.abc import Sequence

from sonnette.boards.build import BUILD_FILE
from sonnette_tools.errors import UserError
from sonnette_tools.install.link import Link
from sonnette_tools.install.update import MOST_MANIFEST_BYTES, survey
from sonnette_tools.packs.folder import name_from
from sonnette_tools.packs.selection import Selection
from sonnette_tools.userfiles import printable


def as_installed(link: Link, selection: Selection) -> Selection:
    """With no sonnette.toml to say otherwise, a board keeps its choice of games and languages."""
    build = _stored_choices(link)
    games, codes = build.get("games"), build.get("languages")
    known = {language.code: language for language in selection.languages}
    for code in set(codes or ()) - set(known):
        raise UserError(
            f"The board speaks {printable(code)}, from a .po file: give --config the sonnette.toml "
            "that lists it."
        )
    for pack in selection.added if games is not None else ():
        if pack.based_on and pack.based_on not in [
            *(games or ()),
            *(p.name for p in selection.added),
        ]:
            raise UserError(f"{pack.name} is based on {pack.based_on}, which the board leaves out.")
    return Selection(
        tuple(pack for pack in selection.built_in if games is None or pack.name in games),
        selection.added,
        tuple(known[code] for code in codes or known),
    )


def removals(link: Link, names: Sequence[str], selection: Selection) -> list[str]:
    wanted = [name_from(name) for name in names]
    installed = survey(link, [BUILD_FILE]).packs() if wanted else {}
    for name in wanted:
        if name in selection.names():
            raise UserError(f"To be rid of {name}, leave it out of `games`, `packs` and --pack.")
        if name not in installed:
            listed = printable(", ".join(installed)) or "none"
            raise UserError(f"The board has no added pack called {name}. It has: {listed}.")
    return [*wanted, *selection.declined]


def _stored_choices(link: Link) -> dict[str, list[str]]:
    """A damaged file has none."""
    if link.call("checksums", [BUILD_FILE]) == [None]:
        return {}
    try:
        build = json.loads(link.call("tail", BUILD_FILE, MOST_MANIFEST_BYTES))
        return {key: [*map(str, build[key])] for key in ("games", "languages") if key in build}
    except (ValueError, TypeError):
        return {}
