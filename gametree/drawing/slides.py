"""A film's steps as pictures that stand alone, with title, table and sentence."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from gametree.drawing.film import Film
from gametree.drawing.nodes import SMALL
from gametree.drawing.scene import (
    Box,
    Element,
    Part,
    Scene,
    Text,
    moved,
    scaled,
    text_width,
)
from gametree.model.errors import GameTreeError
from gametree.replay.steps import Panel

WIDTH, HEIGHT = 960, 540  # of a slide, in points
MARGIN, ROW = 16, 22
BOLD = 1.15  # how much wider such text is
MOST_ZOOM = 1.6  # or a small tree would dwarf its sentence
LONGEST_TITLE = 120


def chosen_steps(film: Film, steps: str | Iterable[int] | None) -> list[int]:
    """All of them, the "cuts", those like "10-20", or those of these numbers."""
    if steps is None:
        return list(range(len(film.steps)))
    if steps == "cuts":
        cuts = [index for index, step in enumerate(film.steps) if step.kind == "cut"]
        if not cuts:
            raise GameTreeError("No step of this run is a cut. Ask for all its steps.")
        return cuts
    if isinstance(steps, str) and (ends := re.fullmatch(r"(\d+)(?:[-–](\d+))?", steps)):
        steps = range(int(ends[1]), int(ends[2] or ends[1]) + 1)
    if isinstance(steps, str) or not isinstance(steps, Iterable):
        raise GameTreeError(
            f"The steps are cuts, or a range like 10-20, not {steps!r}."
        )
    if not (chosen := list(map(film.index, steps))):
        raise GameTreeError("That range holds no step. Put the earlier end first.")
    return chosen


def slides(film: Film, indices: Sequence[int], title: str = "") -> Iterator[Scene]:
    """For a projector: 16:9, with the picture scaled to fill what is left."""
    return _captioned(film, indices, title, WIDTH, HEIGHT)


def still(film: Film, index: int) -> Scene:
    """One step for a page or a notebook: the picture keeps its own size."""
    width, _ = _body_size(film, [index])
    return next(_captioned(film, [index], "", max(640, width + 2 * MARGIN), None))


def _captioned(
    film: Film, indices: Sequence[int], title: str, width: float, height: float | None
) -> Iterator[Scene]:
    size = max(16, width / (50 if height else 70))
    small, room = 0.82 * size, width - 2 * MARGIN
    heading, top = [], 0.3 * size
    for line in _wrapped(title, room / BOLD, 1.3 * size):
        heading.append(Text(MARGIN, top + size, line, 1.3 * size, "ink", True, "start"))
        top += 1.6 * size
    top += 1.9 * size
    said = [_wrapped(film.steps[index].sentence, room, size) for index in indices]
    bottom = size * (1.3 * max(map(len, said)) + 2.2)
    body_width, body_height = _body_size(film, indices)
    height = height or top + body_height + bottom
    free = max(height - top - bottom, 100)
    zoom = min(room / body_width, free / body_height, MOST_ZOOM)
    corner = (width - zoom * body_width) / 2, top + (free - zoom * body_height) / 2

    for index, lines in zip(indices, said, strict=True):
        step, scene = film.steps[index], film.scene_at(index)
        body = dict(scene.parts)
        if step.panel:
            body["panel"] = Part(scene.width + MARGIN, 12, _table(step.panel))
        count = f"Step {index} of {len(film.steps) - 1}"
        status, *rest = _wrapped(step.status, room - small, small) or [""]
        status += "…" if rest else ""
        words = [
            *heading,
            Text(MARGIN, top - size, film.title, small, "ink", not title, "start"),
            Text(width - MARGIN, top - size, count, small, "muted", anchor="end"),
            Text(MARGIN, height - size, status, small, "muted", anchor="start"),
        ]
        for row, line in enumerate(lines):
            y = top + free + size * (0.9 + 1.3 * row)
            words.append(Text(MARGIN, y, line, size, anchor="start"))
        parts = moved(scaled(body, zoom), *corner) | {"words": Part(0, 0, tuple(words))}
        yield Scene(width, height, parts, scene.alt)


def _wrapped(text: str, room: float, size: float) -> list[str]:
    for letters in range(int(room / size / 0.5), 0, -3):
        lines = textwrap.wrap(text, letters)
        if all(text_width(line, size) <= room for line in lines):
            break
    return lines


def _body_size(film: Film, indices: Sequence[int]) -> tuple[float, float]:
    """Of the picture, with the largest table that these steps have beside it."""
    panels = [panel for index in indices if (panel := film.steps[index].panel)]
    widths = [max(sum(_columns(p)), 1.1 * text_width(p.title, SMALL)) for p in panels]
    heights = [ROW * (len(panel.rows) + 2.5) for panel in panels]
    side = MARGIN + max(widths) if panels else 0
    return film.scene.width + side, max([film.scene.height, *heights])


def _columns(panel: Panel) -> list[float]:
    columns = zip(panel.header, *panel.rows, strict=True)
    return [max(text_width(cell, SMALL) for cell in cells) + 10 for cells in columns]


def _table(panel: Panel) -> tuple[Element, ...]:
    widths = _columns(panel)
    elements: list[Element] = [Text(0, 0, panel.title, SMALL, "ink", True, "start")]
    for row, cells in enumerate([panel.header, *panel.rows]):
        y, ink = ROW * (row + 1), "ink" if row else "muted"
        if row - 1 in panel.marked:
            elements.append(Box(sum(widths) / 2 - 4, y, sum(widths), 20, 3, "tag"))
        for column, cell in enumerate(cells):
            x = sum(widths[:column])
            elements.append(Text(x, y, cell, SMALL, ink, anchor="start"))
    return tuple(elements)
