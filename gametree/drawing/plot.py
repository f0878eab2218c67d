"""`plot`: a small chart in the course's colours."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from gametree.drawing.bundle import Bundle, png_bundle
from gametree.drawing.palette import LIGHT
from gametree.drawing.picture import Saveable
from gametree.model.errors import GameTreeError, is_number
from gametree.model.words import listed

PLOT_WIDTH, PLOT_HEIGHT = 680, 360
PENS = [("path", "o-"), ("bad", "s--"), ("good", "^-."), ("ink", "D:"), ("line", "v-")]


@dataclass(frozen=True)
class Plot(Saveable):
    FORMATS = (".svg", ".png", ".pdf")

    series: Mapping[str, Mapping[Any, float]]
    x: str
    y: str
    log: bool

    def render(self, suffix: str) -> bytes:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
        from matplotlib.ticker import MaxNLocator

        with rc_context({"font.size": 13, "text.parse_math": False}):
            figure = Figure(
                (PLOT_WIDTH / 72, PLOT_HEIGHT / 72), 144, layout="constrained"
            )
            axes = figure.add_subplot(xlabel=self.x, ylabel=self.y)
            for (name, points), (job, pen) in zip(self.series.items(), cycle(PENS)):
                heights = [float(height) for height in points.values()]
                axes.plot(
                    list(points), heights, pen, color=LIGHT[job], label=name, lw=2
                )
            if all(type(x) is int for points in self.series.values() for x in points):
                axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            if self.log:
                axes.set_yscale("log")
                huge = axes.get_ylim()[1] >= 1e7
                axes.yaxis.set_major_formatter(lambda y, _: _tick(y, huge))
                axes.yaxis.set_minor_formatter(lambda y, _: "")
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(color=LIGHT["faint"], lw=1.2)
            axes.legend(handlelength=3)
            file = io.BytesIO()
            figure.savefig(file, format=suffix[1:], dpi=144, facecolor=LIGHT["paper"])
        return file.getvalue()

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        scale = ", on a log scale" if self.log else ""
        alt = f"A plot of {self.y} against {self.x}{scale}: {listed(self.series)}."
        return png_bundle(self.render(".png"), PLOT_WIDTH, alt, repr(self))


def _tick(value: float, as_power: bool) -> str:
    if value < 100 or not as_power:
        return f"{value:,.10g}"
    power = f"{value:e}".partition("e+")[2].lstrip("0")
    return "10" + power.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def plot(
    series: Mapping[str, Mapping[Any, float]],
    x: str = "",
    y: str = "",
    log: bool = False,
) -> Plot:
    """A line for each series, given as {name: {x: y}}. `x` and `y` name the axes."""
    if not (isinstance(series, Mapping) and series) or not all(
        isinstance(points, Mapping) and all(map(is_number, points.values()))
        for points in series.values()
    ):
        raise GameTreeError("plot takes {name: {x: y, ...}, ...}, where y is a number.")
    return Plot(series, x, y, log)
