"""The program that a classic ESP32 gets. `make esp32` runs it on that chip's firmware."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from host_tests.install.conftest import sonnette
from sonnette.heap import CODE_FILE
from sonnette.sdk import ON_DEMAND
from sonnette_tools import bundle, gallery
from sonnette_tools.shrink import shrink

TOURS = """
import json, zlib
from sonnette_tools import gallery
print(json.dumps({t: [zlib.crc32(s.tobytes()) for s, _ in gallery.visit(t, "fr")] for t in %r}))
"""


def test_shrunk_it_draws_the_same_screens(tmp_path):
    """Here it keeps the names that the tools ask for too, so that they can drive it."""
    device = shutil.copytree(bundle.DEVICE, tmp_path / "sonnette")
    files = {f.relative_to(tmp_path).as_posix(): f for f in device.rglob("*.py")}
    shrinking = {p for p in files if p in bundle._shrunk_sources() and "/boards/" not in p}
    others = [
        *Path(gallery.__file__).parent.rglob("*.py"),
        *(files[p] for p in files.keys() - shrinking),
    ]
    sources = {path: files[path].read_text("utf-8") for path in shrinking}
    for path, source in shrink(sources, " ".join(f.read_text("utf-8") for f in others)).items():
        files[path].write_text(source, "utf-8")
    assert "_draw_person" not in (device / "scenes" / "ready.py").read_text("utf-8")
    command = [
        sys.executable,
        "-c",
        TOURS % ["menus", "practice", "family", "knock", "quiz", "drill"],
    ]
    shrunk, whole = (
        json.loads(subprocess.check_output(command, env=os.environ | extra))
        for extra in ({"PYTHONPATH": str(tmp_path)}, {})
    )
    assert shrunk == whole


def test_what_the_sdk_offers_keeps_its_name():
    sources = bundle._shrunk_sources()
    for module, names in ON_DEMAND.items():
        source = sources[module.replace(".", "/") + ".py"]
        assert [name for name in names.split() if name not in source] == []
    assert "def text(self, words, x, y, size=" in sources["sonnette/ui/page.py"]


def test_only_a_classic_esp32_gets_it():
    sizes = {}
    for board in ("esp32", "esp32-s3"):
        Path("c.toml").write_text(f'board = "{board}"')
        sonnette("flash", "--config", "c.toml", "--folder", board)
        sizes[board] = Path(board, CODE_FILE).stat().st_size
    assert sizes["esp32"] < 0.75 * sizes["esp32-s3"]
