"""mpremote's transport, for a board whose old program may print, loop, restart or not listen."""

import struct
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

# A read that times out in mid-paste surfaces as struct.error.
LOST = (TransportError, OSError, struct.error)

RAW_REPL, FRIENDLY_REPL, INTERRUPT, RUN = b"\r\x01", b"\r\x02", b"\r\x03", b"\x04"
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
REBOOTED = b"soft reboot\r\n"
# See rescue.py.
RESCUE_REBOOTED = b"SOS: " + REBOOTED

# These run among whatever the old program left, on any version, so they are small and forgiving.
# With no path, no file called os.py or machine.py can stand in for the real one.
_BUILT_INS = """import sys
p=sys.path[:]
sys.path.clear()
for n in'binascii','io','machine','os','time':
 try:sys.modules.pop(n,0);sys.modules[n]=__import__(n)
 except:pass
sys.path.extend(p)
"""
# The old program's watchdog may be about to bite.
_LONG_WATCHDOG = """try:import machine;machine.WDT(timeout=8000).feed()
except:pass
"""
# Before MicroPython 1.27, a soft reset gives DMA channels back without stopping them.
_STOP_DMA = """c=[]
try:
 import _rp2
 while 1:c.append(_rp2.DMA());c[-1].ctrl=0
except:
 for d in c:d.active(0);d.close()
"""
_RENAME = """import os
try:os.stat({1!r})
except:os.rename({0!r},{1!r})
"""
# A soft reset always runs boot.py, so for that moment it has another name.
_BOOT_NAMES = ("/boot.py", "/boot.py.paused")
_HIDE_BOOT = _RENAME.format(*_BOOT_NAMES)
_RESTORE_BOOT = _RENAME.format(*reversed(_BOOT_NAMES))
# A boot.py that put a card or a RAM disk in place of the flash cannot be seen, and has run again.
_FLASH_AS_ROOT = """import os,sys,vfs
try:os.stat('/boot.py')
except:
 m=sys.modules
 f=vfs.VfsLfs2(m['rp2'].Flash(),progsize=256)if'rp2'in m else vfs.VfsLfs2(m['flashbdev'].bdev)
 try:vfs.umount('/')
 except:pass
 vfs.mount(f,'/')
"""


class Repl(SerialTransport):  # type: ignore[misc]
    """No wait lasts longer than `patience` seconds, however much the board prints."""

    def __init__(self, port: str, patience: float) -> None:
        super().__init__(port, timeout=patience)
        self.serial.write_timeout = self._patience = patience
        self.on_rescue_firmware = False

    def read_until(
        self, _: int, ending: bytes, timeout: float | None = None, **unused: Any
    ) -> bytes:
        """mpremote's own gives up only after a silence."""
        return self.listen([ending], self._patience)

    def listen(self, endings: Sequence[bytes], seconds: float, heard: bytes = b"") -> bytes:
        """Add to `heard` until it ends in one of `endings`, or the time is up."""
        deadline, data, wanted = time.monotonic() + seconds, bytearray(heard), tuple(endings)
        while not data.endswith(wanted) and time.monotonic() < deadline:
            if self.serial.in_waiting:
                data += self.serial.read(1)
            else:
                time.sleep(0.005)
        return bytes(data)

    def stop(self) -> bool:
        """Reach a raw REPL with nothing of any program left: no timer, thread, DMA or folder."""
        with suppress(*LOST):
            if self._interrupt():
                return self._start_afresh()
        return False

    def boot_py_ends(self, seconds: float) -> bool:
        """From the raw REPL, where a soft reset runs boot.py and not main.py."""
        self._send(_LONG_WATCHDOG)
        return bool(self._reboot()) and self.listen([RAW_BANNER], seconds).endswith(RAW_BANNER)

    def start_program(self, endings: Sequence[bytes], seconds: float) -> bytes:
        """From the raw REPL, run boot.py and main.py as at power-on, and return what they say."""
        self._send(_LONG_WATCHDOG)
        self.serial.write(FRIENDLY_REPL)
        return self.listen(endings, seconds) if self._reboot() else b""

    def _interrupt(self) -> bool:
        """Quickly and often: a program that catches one Ctrl-C may not catch the next."""
        deadline, heard = time.monotonic() + self._patience, b""
        while time.monotonic() < deadline:
            try:
                if not self.serial.is_open:
                    self.serial.open()
                for keys in (INTERRUPT, INTERRUPT, RAW_REPL):
                    self.serial.write(keys)
                    time.sleep(0.02)
                heard = self.listen([RAW_BANNER], 0.1, heard[-len(RAW_BANNER) :])
            except OSError:  # Some programs answer Ctrl-C by restarting, which takes USB away.
                self.serial.close()
                time.sleep(0.05)
            if heard.endswith(RAW_BANNER):
                return True
        return False

    def _start_afresh(self) -> bool:
        self._send(_BUILT_INS + _LONG_WATCHDOG + _HIDE_BOOT)
        try:
            self.on_rescue_firmware = self._reboot().endswith(RESCUE_REBOOTED)
            # If boot.py could not be renamed, it is running again.
            stopped = self.listen([RAW_BANNER], 2).endswith(RAW_BANNER) or self._interrupt()
        finally:
            self._send(_BUILT_INS + _RESTORE_BOOT)
        self._send(_STOP_DMA + _FLASH_AS_ROOT)
        # Past any banners still on their way, to just before the prompt, where mpremote begins.
        self._send("print(6*'=',end='')")
        ready = b"======\x04\x04"
        return stopped and self.listen([ready], self._patience).endswith(ready)

    def _send(self, code: str) -> None:
        """Run code without raw-paste's handshake, which any stray output breaks."""
        data = RAW_REPL + code.encode() + RUN
        for start in range(0, len(data), 128):  # An ESP32's UART has no flow control.
            self.serial.write(data[start : start + 128])
            time.sleep(0.02)

    def _reboot(self) -> bytes:
        """What was heard up to the soft reset; nothing if there was none."""
        self.serial.write(RUN)
        heard = self.listen([REBOOTED], self._patience)
        return heard if heard.endswith(REBOOTED) else b""
