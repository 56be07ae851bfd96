"""A whole screen drawn from nothing, with none of the painter's planning."""

import numpy as np

from sonnette.ui.canvas import Canvas
from sonnette.ui.page import PICTURE
from sonnette_tools.drawn import named
from sonnette_tools.table import VirtualTable


def bare_table(seats):
    table = VirtualTable({"seats": seats}, start=lambda hardware: None)
    table.power_on()
    table.hardware.screens.backlight(100)
    return table, Canvas(table.hardware.screens, table.hardware.files)


def redrawn(items):
    table, canvas = bare_table(2)
    list(canvas.area(0, (0, 0, 320, 240), [item for item in items if named(item).kind != PICTURE]))
    for picture in (item for item in items if named(item).kind == PICTURE):
        x, y, w, h = picture[:4]
        left, top, right, bottom = max(x, 0), max(y, 0), min(x + w, 320), min(y + h, 240)
        list(canvas.picture(0, picture, (left, top, right - left, bottom - top)))
    return table.parts.screens[0].image()


def assert_show(screens, pages):
    for seat, (screen, items) in enumerate(zip(screens, pages, strict=True)):
        wrong = (np.asarray(screen.image()) != np.asarray(redrawn(items))).any(axis=2)
        assert not wrong.any(), f"screen {seat + 1} is wrong at {np.argwhere(wrong)[0]}: {items}"
