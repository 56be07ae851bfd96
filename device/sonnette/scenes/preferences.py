"""The settings: stored, and put into effect."""

from __future__ import annotations

from sonnette.chores import Chores
from sonnette.scenes.option import BRIGHTNESS, LANGUAGE, VOLUME, Option
from sonnette.store import Store
from sonnette.ui.outputs import Outputs


class Preferences:
    def __init__(self, store: Store, outputs: Outputs, chores: Chores) -> None:
        self._store = store
        self._outputs = outputs
        self._chores = chores
        choices = tuple((code, (name, name)) for code, name in outputs.art.languages)
        self.language = Option(LANGUAGE.key, LANGUAGE.icon, LANGUAGE.label, choices)
        self.settings = store.load("settings")
        self.apply_settings()

    def apply_settings(self) -> None:
        outputs = self._outputs
        outputs.language = self.language.chosen(self.settings)[0]
        outputs.sounds.volume = VOLUME.chosen(self.settings)[0]
        outputs.set_brightness(BRIGHTNESS.chosen(self.settings)[0])

    def save_settings(self) -> None:
        self.apply_settings()
        self._chores.save("settings", lambda: self._store.save("settings", self.settings))
