"""A run as pictures: one scene, and the parts that each step changes."""

import textwrap
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Protocol

from gametree.drawing.palette import Palette
from gametree.drawing.scene import Box, Element, Part, Scene, Text, moved, text_width
from gametree.drawing.tree_stage import TreeStage, check_drawable
from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.replay.listing import Listing
from gametree.replay.steps import PLAIN, Look, Looks, Panel, Step
from gametree.replay.trace import Trace

Runs = Trace | Sequence[Trace]


@dataclass(frozen=True)
class Film:
    title: str
    scene: Scene  # at the first step
    steps: Sequence[Step]
    changes: Sequence[Mapping[str, Part]]  # for each step
    listing: Listing | None = None
    # By step: the parts that move the ring to the node that its prediction is about.
    while_asking: Mapping[int, Mapping[str, Part]] = field(default_factory=dict)

    def scene_at(self, index: int) -> Scene:
        changes = self.changes[: index + 1]
        scene = self.scene.changed(
            {k: p for parts in changes for k, p in parts.items()}
        )
        return replace(scene, alt=f"{self.steps[index].sentence} {scene.alt}")

    def index(self, step: object) -> int:
        """Checks a step number. Negative ones count from the end."""
        count = len(self.steps)
        if type(step) is not int or not -count <= step < count:
            raise GameTreeError(f"This run has steps 0 to {count - 1}, not {step!r}.")
        return step % count

    def slides(self, indices: Sequence[int]) -> Iterator[Scene]:
        """These steps, all of one size, each with its title, table and sentence."""
        steps = [self.steps[index] for index in indices]
        panels = [step.panel for step in steps if step.panel]
        side = max((sum(_columns(panel)) + 20 for panel in panels), default=0)
        width = max(640, self.scene.width + side)
        height = max([self.scene.height, *(60 + 22 * len(p.rows) for p in panels)])
        size = max(16, width / 70)
        wrapped = [
            textwrap.wrap(s.sentence, int((width - 24) / size / 0.6)) for s in steps
        ]
        top = 2.2 * size
        total = top + height + size * (1.4 * max(map(len, wrapped)) + 2.6)
        left = (width - side - self.scene.width) / 2
        for index, step, lines in zip(indices, steps, wrapped, strict=True):
            scene, small = self.scene_at(index), 0.85 * size
            count = f"Step {index} of {len(self.steps) - 1}"
            words = [
                Text(12, 1.2 * size, self.title, small, "ink", True, "start"),
                Text(width - 12, 1.2 * size, count, small, "muted", anchor="end"),
                Text(12, total - size, step.status, small, "muted", anchor="start"),
            ]
            for row, line in enumerate(lines):
                y = top + height + size * (0.9 + 1.4 * row)
                words.append(Text(12, y, line, size, anchor="start"))
            parts = moved(scene.parts, left, top)
            parts["words"] = Part(0, 0, tuple(words))
            if step.panel:
                parts["panel"] = Part(width - side, top + 12, _table(step.panel))
            yield Scene(width, total, parts, scene.alt)


class Stage(Protocol):
    """Something laid out once, to be shown with many looks."""

    def scene(self, looks: Looks) -> Scene: ...

    def parts(self, node: Any, look: Look, /) -> dict[str, Part]: ...

    def dot(self, looks: Looks, palette: Palette) -> str: ...


def stage_for(subject: object, looks: Iterable[Look] = (), **style: Any) -> Stage:
    """`looks` are all those that will be shown, so that there is room for each."""
    if isinstance(subject, Tree):
        return TreeStage(subject, looks, **style)
    if hasattr(subject, "successors"):  # networkx is slow to import
        from gametree.topics.winning_positions.graph_stage import GraphStage

        return GraphStage(subject, looks, **style)
    raise GameTreeError(
        f"Cannot draw this {type(subject).__name__}. Give a tree from gt.tree(...), a "
        "strategy, a run, a position graph or a game."
    )


def film(runs: Runs, **style: str) -> Film:
    """The film of one run, or of several side by side."""
    several: list[Any] = (
        list(runs) if isinstance(runs, list | tuple) and runs else [runs]
    )
    for run in several:
        if not isinstance(run, Trace):
            raise GameTreeError(
                f"Expected a run, not a {type(run).__name__}. Record one first: "
                "gt.trace(gt.alphabeta, tree)."
            )
        if isinstance(run.tree, Tree):
            check_drawable(run.tree)  # before the steps are worked out
    # All get room for the same labels, so that their levels line up.
    looks = [
        look for r in several for step in r.steps for look in step.changes.values()
    ]
    films = [_film(run, stage_for(run.tree, looks, **style)) for run in several]
    return films[0] if isinstance(runs, Trace) else _side_by_side(films)


def _film(run: Trace, stage: Stage) -> Film:
    steps = run.steps
    scene = stage.scene(steps[0].changes)
    shown, changes = dict(scene.parts), [dict[str, Part]()]
    looks, while_asking = dict(steps[0].changes), {}

    def differing(new: Looks) -> dict[str, Part]:
        parts = (stage.parts(*change).items() for change in new.items())
        return {key: p for each in parts for key, p in each if p != shown[key]}

    for index, (before, step) in enumerate(pairwise(steps), 1):
        if step.ask:
            while_asking[index] = differing(_ring_moved(before, step.ask.about, looks))
        changes.append(differing(step.changes))
        shown |= changes[-1]
        looks |= step.changes
    return Film(run.title, scene, steps, changes, run.listing, while_asking)


def _ring_moved(step: Step, node: Hashable, looks: Looks) -> Looks:
    """The looks that take a step's own rings away, and put one on this node."""
    changed = {
        name: replace(look, ring="")
        for name, look in step.changes.items()
        if look.ring in ("current", "cause")
    }
    if node is not None:
        changed[node] = replace(looks.get(node, PLAIN), ring="current")
    return changed


def _side_by_side(films: list[Film]) -> Film:
    """Each step takes every search on to its next leaf."""
    stops = [
        [i for i, s in enumerate(f.steps) if s.kind in ("start", "read", "finish")]
        for f in films
    ]
    width = 30 + max(max(f.scene.width, text_width(f.title, 17)) for f in films)
    steps, changes = [], []
    for turn in range(max(map(len, stops))):
        parts: dict[str, Part] = {}
        said = []
        for i, (one, at) in enumerate(zip(films, stops, strict=True)):
            name, middle = one.title.partition(" (")[0], width * (i + 0.5)
            if turn >= len(at):
                said.append(f"{name} has finished")
                continue
            step = one.steps[at[turn]]
            between = one.changes[at[turn - 1] + 1 : at[turn] + 1] if turn else []
            for changed in between if turn else [one.scene.parts]:
                parts |= moved(changed, middle - one.scene.width / 2, 48, f"{i}/")
            status = step.status.partition(" (")[0]
            heading = (Text(0, 14, one.title, 17, bold=True), Text(0, 36, status, 16))
            parts[f"{i}/title"] = Part(middle, 0, heading)
            done = {
                "read": f"reads {step.node}",
                "finish": "finishes",
                "start": "starts",
            }
            said.append(f"{name} {done[step.kind]}")
        steps.append(Step("read", None, ". ".join(said) + ".", {}))
        changes.append(parts)
    height = 48 + max(f.scene.height for f in films)
    scene = Scene(
        width * len(films), height, changes[0], f"Side by side. {films[0].scene.alt}"
    )
    return Film("Side by side, a leaf at a time", scene, steps, [{}, *changes[1:]])


def _columns(panel: Panel) -> list[float]:
    columns = zip(panel.header, *panel.rows, strict=True)
    return [
        max(70, *(text_width(cell, 14) + 12 for cell in cells)) for cells in columns
    ]


def _table(panel: Panel) -> tuple[Element, ...]:
    widths = _columns(panel)
    elements: list[Element] = [Text(0, 0, panel.title, 14, "ink", True, "start")]
    for row, cells in enumerate([panel.header, *panel.rows]):
        y, ink = 24 + 22 * row, "ink" if row else "muted"
        if row - 1 in panel.marked:
            elements.append(Box(sum(widths) / 2 - 4, y, sum(widths), 20, 3, "tag"))
        for column, cell in enumerate(cells):
            elements.append(
                Text(sum(widths[:column]), y, cell, 14, ink, anchor="start")
            )
    return tuple(elements)
