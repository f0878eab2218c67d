"""The one description of a picture, which every writer turns into its own format.

Lengths are pixels, y grows downwards, and a colour is a name in a palette.
"""

import math
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle centred on x, y. Round its corners enough and it is a circle."""

    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    fill: str = ""
    stroke: str = ""
    weight: float = 1.5
    dashed: bool = False


class Line(NamedTuple):
    """Straight pieces through some points. With a fill it is a closed polygon."""

    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = "line"
    weight: float = 1.5
    dashed: bool = False


class Text(NamedTuple):
    """One line of text, with y at the middle of its capitals."""

    x: float
    y: float
    text: str
    size: float = 15
    fill: str = "ink"
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"


Element = Box | Line | Text


class Part(NamedTuple):
    """Elements that change together, measured from x, y."""

    x: float
    y: float
    elements: tuple[Element, ...]
    pick: str = ""  # what a click on it reports, where a picker allows that
    label: str = ""  # for screen readers


class Branch(NamedTuple):
    """What the viewer needs to know of a node to fold it and close the gap."""

    name: str
    parent: str | None
    left: float  # the room that the node itself takes, from its centre
    right: float
    lean: float  # how far up the edge to it a label stands


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    parts: Mapping[str, Part]  # from back to front
    alt: str  # the picture in words
    branches: tuple[Branch, ...] = ()

    def changed(self, parts: Mapping[str, Part]) -> "Scene":
        return replace(self, parts={**self.parts, **parts})

    def elements(self) -> Iterator[tuple[float, float, Element]]:
        for part in self.parts.values():
            yield from ((part.x, part.y, element) for element in part.elements)


def moved(
    parts: Mapping[str, Part], x: float, y: float, prefix: str = ""
) -> dict[str, Part]:
    """The same parts, further right and down, with a prefix to their keys."""
    return {prefix + key: p._replace(x=p.x + x, y=p.y + y) for key, p in parts.items()}


def scaled(parts: Mapping[str, Part], by: float) -> dict[str, Part]:
    """The same parts, this many times as big and as far from 0, 0."""

    def grown(element: Element) -> Element:
        if isinstance(element, Line):
            points = tuple((x * by, y * by) for x, y in element.points)
            return element._replace(points=points, weight=element.weight * by)
        x, y = element.x * by, element.y * by
        if isinstance(element, Text):
            return element._replace(x=x, y=y, size=element.size * by)
        return element._replace(
            x=x,
            y=y,
            width=element.width * by,
            height=element.height * by,
            radius=element.radius * by,
            weight=element.weight * by,
        )

    return {
        key: p._replace(x=p.x * by, y=p.y * by, elements=tuple(map(grown, p.elements)))
        for key, p in parts.items()
    }


BASELINE = 0.36  # from the middle of the capitals down to the baseline, in ems


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """A generous estimate, so that layout depends on no font."""
    # Quarters of a pixel add up exactly, so every Python gives the same picture.
    return math.ceil(4 * size * math.fsum(map(_ems, text))) / 4


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%…":
        return 1
    if character in " .,:;'|!iljI()/":
        return 0.33
    if character in "≤≥−+=∞<>→&":
        return 0.84
    return 0.72 if character.isupper() else 0.64


def printable(text: str) -> str:
    """Text on one line, less the control codes that SVG and TeX cannot hold."""
    if text.isprintable():
        return text
    kept = ("Cf", "Cn", "Co")  # joiners shape some scripts; new letters are letters
    return "".join(
        c
        if c.isprintable()
        or (unicodedata.category(c) in kept and c not in "\ufffe\uffff")
        else " "
        for c in text
    )
