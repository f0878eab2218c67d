"""A run as pictures: one scene, and the parts that each step changes."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Protocol

from gametree.drawing.palette import Palette
from gametree.drawing.scene import Part, Scene, Text, moved, text_width
from gametree.drawing.tree_stage import TreeStage, check_drawable
from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.replay.listing import Listing
from gametree.replay.steps import PLAIN, Look, Looks, Step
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


class Stage(Protocol):
    """Something laid out once, to be shown with many looks."""

    def scene(self, looks: Looks) -> Scene: ...

    def parts(self, node: Any, look: Look, /) -> dict[str, Part]: ...

    def dot(self, looks: Looks, palette: Palette) -> str: ...


def stage_for(
    subject: object, looks: Iterable[tuple[Any, Look]] = (), **style: Any
) -> Stage:
    """`looks` are all that any node will have, so that there is room for each."""
    if isinstance(subject, Tree):
        return TreeStage(subject, looks, **style)
    if hasattr(subject, "successors"):  # networkx is slow to import
        from gametree.topics.winning_positions.graph_stage import GraphStage

        return GraphStage(subject, looks, **style)
    if hasattr(subject, "subgame_perfect"):
        from gametree.topics.more_players.form_stage import FormStage

        return FormStage(subject, looks, **style)  # type: ignore[arg-type]
    raise GameTreeError(
        f"Cannot draw this {type(subject).__name__}. Give a tree from gt.tree(...), a "
        "strategy, a run, a position graph, a strategic form or a game."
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
    looks = [each for r in several for step in r.steps for each in step.changes.items()]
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
