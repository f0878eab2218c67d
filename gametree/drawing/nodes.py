"""The elements for a look: outlines, edges and the little labels on them."""

import re
from typing import NamedTuple

from gametree.drawing.scene import BASELINE, Box, Element, Line, Text, text_width
from gametree.model.game import CHANCE
from gametree.model.lottery import lottery_at
from gametree.model.tree import Tree
from gametree.replay.steps import Look

SMALL = 15  # the size of the smallest text in a tree


class Pen(NamedTuple):
    stroke: str
    weight: float
    dashed: bool = False


# Each tone differs from the rest in outline or lightness, never in hue alone.
TONES = {  # fill, text, outline
    "plain": ("paper", "ink", Pen("ink", 1.5)),
    "unread": ("paper", "muted", Pen("line", 1)),
    "done": ("done", "ink", Pen("ink", 2)),
    "pruned": ("faint", "muted", Pen("line", 1, dashed=True)),
    "MAX": ("MAX", "on_MAX", Pen("ink", 1.5)),
    "MIN": ("MIN", "on_MIN", Pen("ink", 1.5)),
    "chosen": ("good_fill", "ink", Pen("good", 3.5)),
    "wrong": ("bad_fill", "ink", Pen("bad", 3.5, dashed=True)),
}
EDGES = {
    "plain": Pen("line", 1.3),
    "path": Pen("path", 4),
    "best": Pen("ink", 2.6),
    "pruned": Pen("line", 1.2, dashed=True),
    "trial": Pen("path", 3, dashed=True),
    "chosen": Pen("good", 5),
    "wrong": Pen("bad", 3.5, dashed=True),
}


def outline(shape: str, width: float, height: float, look: Look) -> list[Element]:
    """A "square", "circle", "diamond", "leaf", "up" or "down" whose top is at 0, 0."""

    def grown(by: float, fill: str, pen: Pen) -> Element:
        if shape in ("up", "down"):
            half, tip, base = width / 2 + 1.7 * by, -2 * by, height + by
            if shape == "down":
                tip, base = height - tip, height - base
            return Line(((0, tip), (half, base), (-half, base)), fill, *pen)
        if shape == "diamond":
            half, middle = width / 2 + 1.7 * by, height / 2
            top, bottom = -1.3 * by, height + 1.3 * by
            corners = (0, top), (half, middle), (0, bottom), (-half, middle)
            return Line(corners, fill, *pen)
        radius = {"square": by, "leaf": 8 + by, "circle": height}[shape]
        return Box(0, height / 2, width + 2 * by, height + 2 * by, radius, fill, *pen)

    fill, _, pen = TONES[look.tone]
    if look.ring in ("path", "current") and look.tone in ("plain", "unread", "done"):
        pen = Pen("path", 3)
    rings = {
        "current": [grown(5, "current", Pen("", 0))],
        "cause": [grown(4.5, "tag", Pen("bad", 2, dashed=True))],
    }
    return [*rings.get(look.ring, []), grown(0, fill, pen)]


def fitted(
    text: str, shape: str, width: float, height: float, y: float, ink: str
) -> list[Element]:
    """Lines centred on 0, y, as large as they can be and keep clear of the outline."""
    lines = text.split("\n")
    size = 17.0 if len(lines) == 1 else SMALL
    reach = size * (len(lines) - 1) / 2 + BASELINE * size  # above y, and below it
    if "[" in text:  # an interval's brackets hang lower than its digits
        reach += 3
    room = {
        "diamond": width * (1 - 2 * reach / height),
        "up": width * (y - reach) / height,
        "down": width * (height - y - reach) / height,
    }.get(shape, width)
    widest = max(text_width(line, size) for line in lines)
    size = round(min(size, size * (room - 7) / widest), 1)
    top = y - (len(lines) - 1) * size / 2
    return [Text(0, top + i * size, line, size, ink) for i, line in enumerate(lines)]


def pill_width(text: str, size: float) -> float:
    return max((text_width(line, size) for line in text.split("\n")), default=0) + 8


def pill(
    y: float, text: str, size: float, fill: str, ink: str, stroke: str = "line"
) -> list[Element]:
    """Text on a small plate of its own, centred on 0, y."""
    lines = text.split("\n")
    height = len(lines) * size + 5
    top = y - (len(lines) - 1) * size / 2
    return [
        Box(0, y, pill_width(text, size), height, 5, fill, stroke, 1),
        *(Text(0, top + i * size, line, size, ink) for i, line in enumerate(lines)),
    ]


def edge_labels(tree: Tree) -> dict[str, str]:
    """What the edge down to each node says: its move, and below it its probability."""
    labels = {name: node.move for name, node in tree.nodes.items()}
    for name, node in tree.nodes.items():
        if node.player is CHANCE:
            texts = lottery_at(tree, name).texts
            for child, text in zip(node.children, texts, strict=True):
                labels[child] = f"{labels[child]}\n{text}" if labels[child] else text
    return labels


def shortened(text: str) -> str:
    """A long tuple loses its punctuation first, so that positions still differ."""
    if len(text) > 22 and text[0] == "(":
        text = re.sub(r"[()' ]", "", text.replace("None", ".").replace("), (", "/"))
    return text if len(text) <= 22 else text[:21] + "…"
