"""A setting with a few values, stepped through on the console."""

from __future__ import annotations

from sonnette.ui.words import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sonnette.ui.page import Words

OFF_ON = ((False, tr("no")), (True, tr("yes")))


class Option:
    """`choices` are (value, name) pairs; the first is the default.

    A pack's option is stored under the pack's name, unless it is `shared` between games.
    One that is `at_ready` is shown and chosen on the Ready screen, instead of in Settings.
    """

    def __init__(
        self,
        key: str,
        icon: str,
        label: Words,
        choices: tuple[tuple[Any, Words | str], ...],
        shared: bool = False,
        at_ready: bool = False,
    ) -> None:
        self.key = key
        self.icon = icon
        self.label = label
        self.choices = choices
        self.shared = shared
        self.at_ready = at_ready

    def of_pack(self, name: str) -> Option:
        """As the settings store it."""
        key = self.key if self.shared else name + "." + self.key
        return Option(key, self.icon, self.label, self.choices, at_ready=self.at_ready)

    def chosen(self, settings: dict[str, Any]) -> tuple[Any, Words | str]:
        return self.choices[self._index(settings)]

    def step(self, settings: dict[str, Any]) -> None:
        settings[self.key] = self.choices[(self._index(settings) + 1) % len(self.choices)][0]

    def _index(self, settings: dict[str, Any]) -> int:
        for index, choice in enumerate(self.choices):
            if choice[0] == settings.get(self.key):
                return index
        return 0


# With the two languages of a pair of words. A console's own is `Preferences.language`.
LANGUAGE = Option(
    "language",
    "globe",
    tr("Language"),
    (("en", ("English", "English")), ("fr", ("Français", "Français"))),
)
VOLUME = Option(
    "volume",
    "speaker",
    tr("Volume"),
    (
        (2, tr("medium")),
        (3, tr("loud")),
        (0, tr("off")),
        (1, tr("soft")),
    ),
)
BRIGHTNESS = Option(
    "brightness",
    "sun",
    tr("Brightness"),
    ((70, tr("standard")), (100, tr("high")), (35, tr("low"))),
)
