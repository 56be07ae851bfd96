"""The one loop. Each turn looks at the bells, then does one short piece of work."""

from __future__ import annotations

import sys

from sonnette import heap
from sonnette.hardware import A, B
from sonnette.heap import FULL, ROOMY, pressure
from sonnette.scenes.console import Console
from sonnette.ui.gestures import BELL_RELEASED, Gestures
from sonnette.upkeep import Upkeep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

    from sonnette.hardware import Hardware, Press
    from sonnette.scenes.scene import Scene

# After this many pieces of work the heap is overdue for tidying: it would soon fill up.
_MOST_UNTIDY = 30
# A 60 ms tap must be seen, though erasing flash stops everything for 45 and tidying for 30.
_WHILE_SAVING_MS = 4
_WHILE_LOADING_MS = 8
_WHILE_BUSY_MS = 16


class App:
    def __init__(self, hardware: Hardware, canvas: Any = None) -> None:
        self.hardware = hardware
        self.console = console = Console(hardware, canvas)
        self._navigator, self._chores = console.navigator, console.chores
        self._set_timer = getattr(hardware, "listen", lambda every_ms: None)
        self._listening_ms = 0
        self._painter, self._lights = console.outputs.painter, console.outputs.lights
        self._sounds = console.outputs.sounds
        self._gestures = Gestures(hardware.buttons, self._gesture)
        self.upkeep = Upkeep(console)
        self.tidy: Callable[[bool], None] = lambda forget: None
        """Collects garbage, on a real board. Done when the scene allows, so never in mid-card."""
        self._untidy = 0
        self._buttons, self._ringing = hardware.buttons, hardware.buttons.ringing
        hardware.buttons.one_at_a_time = True  # type: ignore[attr-defined]
        self._answering = False
        self._navigator.go("start.first_scene")

    # What runs on every turn is kept to small functions: MicroPython puts the frame of one with
    # more than 11 slots on the heap.
    def tick(self) -> None:
        now = self.console.now = self.hardware.now()
        if self.upkeep.asleep:
            self.upkeep.doze(now)
            return
        self._chores.put_off = True
        presses = self._buttons.presses(now)
        if presses:
            self._hear(presses, now)
            if getattr(self._buttons, "behind", False):
                # Later rings are still unread, so time has got no further than this one.
                self._navigator.scene.tick(presses[0][0])
                self._end_turn()
                return
        if self._gestures.watched:
            self._gestures.tick(now)
            self._load()
        self._navigator.scene.tick(now)
        if self._sounds.playing:
            self._sounds.tick(now)
        if self._chores.loading:
            self._load()
        elif self._painter.urgent and not self._painter.composing():
            self._painter.rush(self._ringing)  # A card on its way to a screen comes first.
        else:
            self._work(self._navigator.scene, now)
        if self._answering and (self.upkeep.asleep or self._painter.idle):
            self._answering = False
        if self._chores.saving and not self._answering:
            self._save()
        self._end_turn()

    def recover(self, error: Exception) -> bool:
        """`tick` raised this. If an added pack may be the cause, carry on without that one."""
        name = self._navigator.suspect()
        self._chores.loading, self._chores.put_off = None, False
        if name:
            self.console.give_up(name)
            notices = self._navigator.notices()
            notices.interrupt(self.console, notices.BROKEN_GAME)
            heap.load("sonnette.crash")
            sys.modules["sonnette.crash"].log(self.hardware.files, error)
        return bool(name)

    def _end_turn(self) -> None:
        self._chores.put_off = False
        if self._listening_ms:
            self.listen(0)

    def listen(self, every_ms: int) -> None:
        """What follows may be long: have the small buttons read for the rest of this turn."""
        if every_ms != self._listening_ms:
            self._listening_ms = every_ms
            self._set_timer(every_ms)

    def _work(self, scene: Scene, now: int) -> None:
        """One of these, in order of urgency."""
        painter = self._painter
        awaited = bool(painter.urgent or painter.leading)
        if not awaited and self._lights.due is not None and now >= self._lights.due:
            self._lights.tick(now)
        elif self._untidy and self._must_tidy(scene, now, awaited):
            self._tidy()
        elif not awaited and now >= self.upkeep.due:
            self.upkeep.tick(now)
            self._untidy += pressure()  # In case even idling has made garbage.
        elif painter.composing():
            if self._may_compose(scene):
                painter.compose()
        elif not awaited and scene.work(now):
            self._untidy += 1
        elif not painter.idle:
            painter.rush(self._ringing)
        elif self._navigator.expecting and not (self._gestures.watched or self._sounds.playing):
            self._untidy += 1
            self.listen(_WHILE_LOADING_MS)
            self._navigator.load_ahead()
        elif self._untidy and scene.may_dawdle(now, False):
            self._tidy()
        else:
            self.hardware.nap()

    def _may_compose(self, scene: Scene) -> bool:
        self._untidy += 1
        if scene.racing:
            return not self._ringing()
        self.listen(_WHILE_BUSY_MS)
        return True

    def _load(self) -> None:
        chore, self._chores.loading = self._chores.loading, None
        if chore:
            self._untidy += 1
            self.listen(_WHILE_LOADING_MS)
            chore()

    def _save(self) -> None:
        self.listen(_WHILE_SAVING_MS)
        if pressure():  # A save makes more garbage than any other turn.
            self.tidy(False)
        self._untidy += 1
        self._chores.save_all()

    def _must_tidy(self, scene: Scene, now: int, awaited: bool) -> bool:
        level = pressure()
        if level == FULL or awaited:
            return level == FULL
        return (level != ROOMY or self._untidy > _MOST_UNTIDY) and scene.may_dawdle(now, True)

    def _hear(self, presses: Sequence[Press], now: int) -> None:
        self.upkeep.touched(now)
        self._untidy += 1
        for at, ns, seat, button in presses:
            if button != A:
                self._gestures.watch(seat, button, at)
            if self._chores.loading:
                self._load()
            if button != B:
                self._press(seat, button, at, ns)
            if self._chores.loading:
                self._load()

    def _tidy(self) -> None:
        self._untidy = 0
        self.listen(_WHILE_BUSY_MS)
        self.tidy(False)

    def _gesture(self, seat: int, gesture: int) -> None:
        self._press(seat, gesture, self.console.now, 0)

    def _press(self, seat: int, button: int, at: int, ns: int) -> None:
        if button > A or not self._navigator.scene.racing:
            self.listen(_WHILE_BUSY_MS)
        if button != BELL_RELEASED:
            self._painter.lead(seat)
            self._answering = True
        self._navigator.scene.timed_press(seat, button, at, ns)
