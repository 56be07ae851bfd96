"""MicroPython's own WebAssembly build, from its makers' npm package."""

import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import platformdirs

from sonnette_tools.errors import UserError

PACKAGE = "@micropython/micropython-webassembly-pyscript@1.27.0"
ARCHIVE = "micropython-micropython-webassembly-pyscript-1.27.0.tgz"
SHA256 = "303919763c8ebfe5923b9da66226c20dce44ad72b604b225fb39338ea15367af"
# In the package, and on the site: some hosts do not know that .mjs is JavaScript.
_NAMES = {
    "package/micropython.mjs": "micropython.js",
    "package/micropython.wasm": "micropython.wasm",
}
_PATIENCE_S = 120


def cache_folder() -> Path:
    return Path(platformdirs.user_cache_dir("sonnette")) / "web"


def runtime() -> dict[str, bytes]:
    """Its files, by their names on the site. It is fetched once, and checked every time."""
    path = cache_folder() / ARCHIVE
    if not path.exists():
        _fetch(path)
    packed = path.read_bytes()
    if hashlib.sha256(packed).hexdigest() != SHA256:
        raise UserError(f"{path} is not {PACKAGE} as published: delete it and run this again.")
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        return {
            _NAMES[member.name]: file.read()
            for member in archive
            if member.name in _NAMES and (file := archive.extractfile(member))
        }


def _fetch(path: Path) -> None:
    command = [shutil.which("npm") or "npm", "pack", "--ignore-scripts", PACKAGE]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            subprocess.run(
                command, cwd=folder, capture_output=True, check=True, timeout=_PATIENCE_S
            )
            Path(folder, ARCHIVE).replace(path)
    except (OSError, subprocess.SubprocessError):
        raise UserError(
            "npm could not fetch MicroPython for the browser: install Node.js and go online, or "
            f"run `npm pack {PACKAGE}` elsewhere and put the file in {path.parent}."
        ) from None
