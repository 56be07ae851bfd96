"""Words in the table's language. They are looked up when drawn, in tables that stay on flash."""

from __future__ import annotations

from sonnette import heap
from sonnette.hashed import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sonnette.ui.art import Art

    # The English, whose translations to use, and any values for its {}s. Or English and French.
    Words = tuple[Any, ...]

# Whose translations, unless it is a `Pack`'s.
CONSOLES = 0
GAMES = 1
_KEPT = 28
_KEPT_IF_CRAMPED = 6


def tr(english: str, *values: object) -> Words:
    """The console's own words."""
    return (english, CONSOLES, values) if values else (english, CONSOLES)


def game_tr(english: str, *values: object) -> Words:
    """Words for the pack's lang/ to translate. Each {} takes a number, a string or more words."""
    return (english, GAMES, values) if values else (english, GAMES)


class Phrasebook:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._language = ""
        self._said: dict[Words, str] = {}

    def said_in(self, language: str) -> dict[Words, str]:
        """What `say` has said lately."""
        if language != self._language:
            self._language, self._said = language, {}
        return self._said

    def forget(self) -> None:
        self._said.clear()

    def say(self, words: Words, language: str) -> str:
        text: str = words[0]
        owner, read = words[1], self._art.read
        if isinstance(owner, str):
            return owner if language == "fr" else text
        for table, slots in self._art.tables(owner) if owner or language != "en" else ():
            at, length = find(read, table, slots, language + ":" + text)
            if at:
                text = str(read(table + at, length), "utf-8")
                break
        if len(words) > 2:
            values = []
            for value in words[2]:
                values.append(self.say(value, language) if isinstance(value, tuple) else value)
            text = text.format(*values)
        said = self.said_in(language)
        if len(said) > (_KEPT_IF_CRAMPED if heap.cramped else _KEPT):
            said.clear()
        said[words] = text
        return text
