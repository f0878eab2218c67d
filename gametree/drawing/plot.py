"""`plot`: a small chart in the course's colours, as a scene like any other picture."""

import math
from collections.abc import Collection, Iterable, Mapping
from itertools import cycle, groupby
from typing import Any, NamedTuple

from gametree.drawing.palette import LIGHT
from gametree.drawing.picture import Picture
from gametree.drawing.scene import (
    Box,
    Element,
    Line,
    Part,
    Point,
    Scene,
    Text,
    text_width,
)
from gametree.model.errors import GameTreeError, is_number
from gametree.model.words import listed

PLOT_WIDTH, PLOT_HEIGHT = 560, 270  # of the area that holds the lines
MOST_GAPS = 7  # between the ticks of an axis
TICK_SIZE, KEY_ROW = 14, 26
# A series differs from the next in its marker and its dashes, as well as its colour.
PENS = [("path", "circle", False), ("bad", "square", True), ("good", "triangle", False)]
PENS += [("ink", "diamond", True), ("line", "wedge", False)]
CORNERS = {
    "triangle": ((0, -6), (5.5, 4), (-5.5, 4)),
    "diamond": ((0, -6), (6, 0), (0, 6), (-6, 0)),
    "wedge": ((0, 6), (5.5, -4), (-5.5, -4)),
}


class Axis(NamedTuple):
    """On a log scale its numbers are logarithms, and for names they are indices."""

    ticks: dict[float, str]
    low: float
    high: float

    def share(self, number: float) -> float:
        """How far along it is, with a margin at each end."""
        span = self.high - self.low
        return 0.03 + 0.94 * (number - self.low) / span if span else 0.5


def plot(
    series: Mapping[str, Mapping[Any, float]],
    x: str = "",
    y: str = "",
    log: bool = False,
) -> Picture:
    """A line for each series, given as {name: {x: y}}. `x` and `y` name the axes."""
    if not (isinstance(series, Mapping) and series) or not all(
        isinstance(points, Mapping) and all(map(is_number, points.values()))
        for points in series.values()
    ):
        raise GameTreeError("plot takes {name: {x: y, ...}, ...}, where y is a number.")
    places, across = _x_axis([key for points in series.values() for key in points])
    lines = [
        [(places[key], _height(value, log)) for key, value in points.items()]
        for points in series.values()
    ]
    heights = [point[1] for line in lines for point in line if _is_drawn(point)]
    up = _log_axis(heights) if log else _even_axis(heights)

    elements = _frame(across, up, str(x), str(y))
    for row, (name, line, pen) in enumerate(zip(series, lines, cycle(PENS))):
        for drawn, stretch in groupby(line, _is_drawn):
            if drawn:
                points = [_place(point, across, up) for point in stretch]
                elements += _stroke(points, points, *pen)
        left, top = PLOT_WIDTH + 24, 10 + KEY_ROW * row
        elements += _stroke([(left, top), (left + 44, top)], [(left + 22, top)], *pen)
        elements.append(Text(left + 52, top, str(name), anchor="start"))

    margin = 20 + max(text_width(tick, TICK_SIZE) for tick in up.ticks.values())
    key_width = 88 + max(text_width(str(name), 15) for name in series)
    height = max(PLOT_HEIGHT + 56, KEY_ROW * len(series))
    scale = ", on a log scale" if log else ""
    alt = f"A plot of {y} against {x}{scale}: {listed(map(str, series))}."
    parts = {"plot": Part(margin, 36, tuple(elements))}
    scene = Scene(margin + PLOT_WIDTH + key_width, 36 + height, parts, alt)
    return Picture(scene, LIGHT)


def _height(value: float, log: bool) -> float:
    if not log:
        return float(value)
    return math.log10(value) if value > 0 else -math.inf


def _is_drawn(point: Point) -> bool:
    return all(map(math.isfinite, point))


def _place(point: Point, across: Axis, up: Axis) -> Point:
    return PLOT_WIDTH * across.share(point[0]), PLOT_HEIGHT * (1 - up.share(point[1]))


def _x_axis(keys: Collection[Any]) -> tuple[dict[Any, float], Axis]:
    """Where each key goes. Any but numbers are evenly spaced, in the order given."""
    if all(map(is_number, keys)):
        places = {key: float(key) for key in keys}
        return places, _even_axis(list(filter(math.isfinite, places.values())))
    places = {key: index for index, key in enumerate(dict.fromkeys(keys))}
    widest = max(text_width(str(key), TICK_SIZE) for key in places)
    named = list(places)[:: math.ceil(len(places) * (widest + 8) / PLOT_WIDTH)]
    ticks = {places[key]: str(key) for key in named}
    return places, Axis(ticks, -0.5, len(places) - 0.5)


def _round_numbers(numbers: Collection[float], whole: bool) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, which reach past all the numbers."""
    low, high = min(numbers, default=0), max(numbers, default=0)
    if math.isclose(low, high, abs_tol=1e-300):
        return [round(low) if whole else low]
    least = max((high - low) / MOST_GAPS, 1 if whole else 0)
    power = 10.0 ** math.floor(math.log10(least))
    gap = next(n * power for n in (1, 2, 5, 10) if n * power >= least)
    return [n * gap for n in range(math.floor(low / gap), math.ceil(high / gap) + 1)]


def _even_axis(numbers: Collection[float]) -> Axis:
    ticks = _round_numbers(numbers, whole=all(number % 1 == 0 for number in numbers))
    return Axis({tick: _in_full(tick) for tick in ticks}, ticks[0], ticks[-1])


def _log_axis(logs: Collection[float]) -> Axis:
    ends = [rounded(log) for log in logs for rounded in (math.floor, math.ceil)]
    powers = [round(power) for power in _round_numbers(ends, whole=True)]
    raised = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
    ticks: dict[float, str] = {
        power: f"10{str(power).translate(raised)}"
        if powers[-1] >= 7 and power >= 2
        else _in_full(10.0**power)
        for power in powers
    }
    return Axis(ticks, powers[0], powers[-1])


def _in_full(number: float) -> str:
    return f"{number:,.12g}".replace("-", "−")


def _frame(across: Axis, up: Axis, x: str, y: str) -> list[Element]:
    """The grid, the axes, and the words on them."""
    elements: list[Element] = []
    for tick, text in across.ticks.items():
        at = PLOT_WIDTH * across.share(tick)
        elements.append(Line(((at, 0), (at, PLOT_HEIGHT)), stroke="faint"))
        elements.append(Text(at, PLOT_HEIGHT + 15, text, TICK_SIZE))
    for tick, text in up.ticks.items():
        at = PLOT_HEIGHT * (1 - up.share(tick))
        elements.append(Line(((0, at), (PLOT_WIDTH, at)), stroke="faint"))
        elements.append(Text(-8, at, text, TICK_SIZE, anchor="end"))
    return [
        *elements,
        Line(((0, 0), (0, PLOT_HEIGHT), (PLOT_WIDTH, PLOT_HEIGHT))),
        Text(PLOT_WIDTH / 2, PLOT_HEIGHT + 40, x),
        Text(-20, -20, y, anchor="start"),
    ]


def _stroke(
    points: Iterable[Point],
    marked: Iterable[Point],
    colour: str,
    marker: str,
    dashed: bool,
) -> list[Element]:
    elements: list[Element] = [Line(tuple(points), "", colour, 2, dashed)]
    for x, y in marked:
        if marker in CORNERS:
            corners = tuple((x + right, y + down) for right, down in CORNERS[marker])
            elements.append(Line(corners, colour, stroke=""))
        else:
            elements.append(Box(x, y, 9, 9, 5 if marker == "circle" else 0, colour))
    return elements
