"""Lists the packs in this folder, on a computer. A board learns of them from its art file."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any

from sonnette.ui.words import game_tr


def folders() -> list[Path]:
    """In the lobby's order."""
    found = [manifest.parent for manifest in Path(__file__).parent.glob("*/pack.toml")]
    return sorted(found, key=lambda folder: (_manifest(folder).get("place", 99), folder.name))


def entries() -> list[tuple[Any, ...]]:
    manifests = {folder.name: _manifest(folder) for folder in folders()}
    return [
        (name, about["picture"], game_tr(about["title"]), game_tr(about["tagline"]))
        for name, about in manifests.items()
    ]


def _manifest(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "pack.toml").read_text(encoding="utf-8"))
