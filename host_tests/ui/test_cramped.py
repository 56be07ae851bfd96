"""What a classic ESP32 does without must not show on its screens."""

import numpy as np
import pytest

from host_tests.ui.redraw import bare_table, redrawn
from sonnette import heap
from sonnette.ui.page import Page
from sonnette.ui.theme import DIGITS


@pytest.mark.parametrize("y", [-60, -1, 0, 47, 96, 200])
def test_masks_too_large_for_its_buffer_are_drawn_alike(y, monkeypatch):
    page = Page(bare_table(2)[1].art, "en")
    page.icon("tick", 5, y, 96)
    page.text("089", 210, y + 48, DIGITS)
    roomy = redrawn(page.items)
    monkeypatch.setattr(heap, "cramped", True)
    assert len(bare_table(2)[1]._mask) < 96 * 96 // 2
    assert roomy.min() < roomy.max() // 3, "no ink on the page"
    assert np.array_equal(redrawn(page.items), roomy)


def test_the_widest_pictures_and_glyphs_fit_its_buffer(monkeypatch):
    art = bare_table(2)[1].art
    page = Page(art, "en")
    for x, name in ((80, "banana"), (230, "robot")):
        page.picture(name, x, 80)
    digits = art.fonts[DIGITS].advances
    page.text(chr(digits.index(max(digits))), 160, 190, DIGITS)
    roomy = redrawn(page.items)
    monkeypatch.setattr(heap, "cramped", True)
    assert np.array_equal(redrawn(page.items), roomy)


@pytest.mark.parametrize("cramped", [False, True])
def test_parts_of_pages_are_kept_only_if_there_is_room(cramped, monkeypatch):
    monkeypatch.setattr(heap, "cramped", cramped)
    page, parts = Page(bare_table(2)[1].art, "en"), {}
    assert not page.reuse(parts, "title", 1)
    page.text("Ding", 160, 20)
    page.keep()
    assert page.reuse(parts, "title", 1) != cramped
