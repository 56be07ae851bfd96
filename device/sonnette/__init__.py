"""Everything that runs on the board."""

import sys

__version__ = "1.1.0"

if sys.platform in ("rp2", "esp32"):
    # Otherwise every import of one of these first searches the flash, for 8 ms.
    _path = sys.path[:]
    sys.path.clear()
    for _name in ("array", "binascii", "io", "json", "machine", "os", "struct", "time"):
        sys.modules[_name] = __import__(_name)
    sys.path.extend(_path)

# Each tells `import` where to find the modules that are not files of their own.
__import__("sonnette.finder" if sys.implementation.name == "micropython" else "sonnette.moved")
