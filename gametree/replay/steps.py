"""Steps: how each node looks, and what is said, as a search goes on.

Nothing here is a colour or a coordinate; `drawing/` decides those.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Tone = Literal[
    "plain", "unread", "done", "pruned", "MAX", "MIN", "chosen", "wrong", "hidden"
]
Ring = Literal["", "path", "current", "cause"]
EdgeStyle = Literal["plain", "path", "best", "pruned", "chosen", "wrong", "trial"]


@dataclass(frozen=True)
class Look:
    text: str | None = None  # in the node; None is a leaf's value, or blank
    tone: Tone = "plain"
    ring: Ring = ""
    edge: EdgeStyle = "plain"  # the edge from the parent
    badge: str = ""  # on that edge
    tag: str = ""  # above the node; at most one on each level at a time
    note: str = ""  # in the same place, with room kept for one on every node


PLAIN = Look()
Looks = Mapping[Any, Look]


class Prediction(NamedTuple):
    """What predict mode asks before it shows a step."""

    about: Hashable  # the node to ring meanwhile; None if that would tell the answer
    prompt: str
    options: tuple[str, ...]
    answer: str
    reason: str = ""  # needed only if the step's sentence does not give it


class Journey(NamedTuple):
    """Something that is seen to pass along an edge, such as a value going up."""

    text: str
    source: Hashable
    target: Hashable


class Panel(NamedTuple):
    """A small table beside the picture, such as a queue."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    marked: tuple[int, ...] = ()  # rows that are new


@dataclass(frozen=True)
class Step:
    kind: str  # "start", "enter", "read", "cut", "finish", …
    node: Hashable
    sentence: str
    changes: Looks  # only the nodes that differ from the step before
    status: str = ""
    line: int = 0  # of the search's source file, which the listing lights
    ask: Prediction | None = None
    panel: Panel | None = None
    blind_panel: Panel | None = None  # for predict mode, if `panel` would tell
    journeys: tuple[Journey, ...] = ()


def looks_at(steps: Iterable[Step]) -> dict[Any, Look]:
    """How every node looks after these steps."""
    return {node: look for step in steps for node, look in step.changes.items()}
