"""A plot, read back as a person would: by the ticks on its axes."""

import math
import random

import pytest

import gametree as gt
from gametree.drawing.plot import PLOT_HEIGHT, PLOT_WIDTH
from gametree.drawing.scene import Box, Text, text_width


def number(text):
    plain = text.replace(",", "").replace("−", "-")
    if power := plain.lstrip("-.0123456789e+"):
        return 10 ** int(power.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))
    return float(plain)


def read_off(ticks, at, scale=float):
    (start, low), *_, (end, high) = [(p, scale(number(text))) for p, text in ticks]
    for place, text in ticks:  # every tick is where its number belongs
        share = (scale(number(text)) - low) / (high - low)
        assert place == pytest.approx(start + share * (end - start))
    return low + (high - low) * (at - start) / (end - start)


def markers(picture):
    elements = picture.scene.parts["plot"].elements
    return [e for e in elements if isinstance(e, Box) and e.x <= PLOT_WIDTH]


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_each_point_is_where_the_ticks_say(seed, log):
    rng = random.Random(seed)
    size = 10 ** rng.randint(-4, 7)
    points = {
        rng.uniform(-size, size): 10 ** rng.uniform(-3, seed / 2)
        if log
        else rng.uniform(-size, 3 * size)
        for _ in range(6)
    }
    picture = gt.plot({"": points}, log=log)
    texts = [e for e in picture.scene.parts["plot"].elements if isinstance(e, Text)]
    across = [(t.x, t.text) for t in texts if t.text and t.y > PLOT_HEIGHT]
    up = [(t.y, t.text) for t in texts if t.anchor == "end"]
    scale = math.log10 if log else float
    for (x, y), marker in zip(points.items(), markers(picture), strict=True):
        assert read_off(across, marker.x) == pytest.approx(x)
        assert read_off(up, marker.y, scale) == pytest.approx(scale(y))
        assert 0 < marker.x < PLOT_WIDTH and 0 < marker.y < PLOT_HEIGHT
    gap = across[1][0] - across[0][0]
    assert max(text_width(text, 14) for _, text in across) < gap


@pytest.mark.parametrize(
    ("points", "log", "drawn"),
    [
        ({}, False, 0),
        ({}, True, 0),
        ({3: 5}, False, 1),
        ({1: 1, 2: 1}, True, 2),
        ({1: 0, 2: 10, 3: -1}, True, 1),
        ({1: math.inf, 2: 0.5, math.inf: 1}, False, 1),
        ({"easy": 1, "<hard>": 2}, False, 2),
        ({1: 10**400, 2: 1}, True, 2),
    ],
)
def test_awkward_series(points, log, drawn):
    picture = gt.plot({"a & b": points}, log=log)
    assert len(markers(picture)) == drawn
    assert b"a &amp; b" in picture.render(".svg")
    assert picture.render(".png").startswith(b"\x89PNG")
