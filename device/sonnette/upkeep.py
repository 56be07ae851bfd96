"""The once-a-second chores: battery, faults, dimming and sleep."""

from __future__ import annotations

from sonnette.hardware import BELL, CHARGED, EMPTY, LOW
from sonnette.scenes.console import Console

DIM_MS = 60_000
SLEEP_MS = 300_000
_EMPTY_SHOWN_MS = 5000
_DIM_PERCENT = 8
_REDRAW_MS = 100
# The expander recovers by itself from a glitch; only a lasting silence is worth a message.
_SILENT_CHECKS = 3


class Upkeep:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._hardware = console.hardware
        self.asleep = False
        self.due = 0
        self._dimmed = False
        self._warned_low = self._warned_unsaved = False
        self._silent_checks = 0
        self._empty_since: int | None = None
        self._battery_shown = -1

    def touched(self, now: int) -> None:
        self._console.active_at = now
        if self._dimmed:
            self._dimmed = False
            self._console.preferences.apply_settings()

    def tick(self, now: int) -> None:
        self.due = now + 1000
        console, battery = self._console, self._hardware.battery
        battery.measure()
        if console.navigator.scene.settling():
            return
        if battery.state == EMPTY:
            self._stop(now)
            return
        if self._empty_since is not None:
            self._empty_since = None
            console.navigator.scene.dismiss()
        shown = battery.state * 100 + battery.percent // 10
        if shown != self._battery_shown:
            self._battery_shown = shown
            console.outputs.painter.refresh()
        self._report_faults(now)
        idle = now - console.active_at
        if idle >= SLEEP_MS:
            self._sleep()
        elif idle >= DIM_MS and not self._dimmed:
            self._dimmed = True
            console.outputs.set_brightness(_DIM_PERCENT)

    def doze(self, now: int) -> None:
        """The ring that wakes the console does nothing else."""
        hardware = self._hardware
        if not any(press[3] == BELL for press in hardware.buttons.presses(now)):
            hardware.battery.measure()
            hardware.sleep()
            return
        self.asleep = False
        hardware.standby(False)
        self._dimmed = True
        self.touched(now)
        if self._empty_since is not None:
            self._empty_since = now

    def _report_faults(self, now: int) -> None:
        console, state = self._console, self._hardware.battery.state
        self._silent_checks = 0 if self._hardware.buttons.answering else self._silent_checks + 1
        if self._silent_checks == _SILENT_CHECKS:
            self._interrupt("NO_EXPANDER")
        elif state == CHARGED and self._hardware.battery.percent > 50:
            self._warned_low = False
        if not console.navigator.scene.at_rest(now):
            return
        if state == LOW and not self._warned_low:
            self._warned_low = True
            self._interrupt("BATTERY_LOW")
        elif console.store.save_failed and not self._warned_unsaved:
            self._warned_unsaved = True
            self._interrupt("CANNOT_SAVE")

    def _interrupt(self, message: str) -> None:
        notices = self._console.navigator.notices()
        notices.interrupt(self._console, getattr(notices, message))

    def _stop(self, now: int) -> None:
        if self._empty_since is None:
            self._empty_since = now
            self._interrupt("BATTERY_EMPTY")
        elif now - self._empty_since >= _EMPTY_SHOWN_MS:
            self._sleep()

    def _sleep(self) -> None:
        self._console.navigator.scene.suspend()
        if not self._console.outputs.painter.idle:  # Or it would wake showing a secret hand.
            self.due = self._console.now + _REDRAW_MS
            return
        self._hardware.standby(True)
        self.asleep = True
