"""What a question hands back: a mark, and a worked solution."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gametree.drawing.film import Runs, stage_for
from gametree.drawing.picture import Picture, draw
from gametree.drawing.scene import Scene
from gametree.model.tree import Tree
from gametree.replay.steps import Looks
from gametree.replay.trace import Trace

Status = Literal["right", "partial", "wrong", "malformed", "unanswered"]


@dataclass(frozen=True)
class Mark:
    status: Status
    score: float  # from 0 to 1
    feedback: str
    node: str | None = None  # where the answer goes wrong
    run: Runs | None = field(default=None, repr=False, compare=False)
    step: int | None = None  # the step of `run` that shows why
    looks: Looks = field(default_factory=dict, repr=False, compare=False)
    # A picture of its own, such as the case that a function failed on.
    figure: Scene | None = field(default=None, repr=False, compare=False)
    mistakes: tuple[str, ...] = ()  # every slip that the feedback names

    @property
    def mistake(self) -> str:
        """The slip that the feedback names, if it names just one."""
        return self.mistakes[0] if len(self.mistakes) == 1 else ""


class Fault(NamedTuple):
    """The first place where an answer goes wrong."""

    reason: str
    node: str | None = None
    step: int | None = None
    run: Trace | None = None  # if it is not the question's own


@dataclass(frozen=True, repr=False)
class Solution:
    lines: tuple[str, ...]
    looks: Looks
    run: Runs | None
    picture: object  # anything that `scene_of` takes
    source: str = ""  # of the model solution, if that is code
    shapes: str = "squares"

    @property
    def tree(self) -> Tree | None:
        return self.picture if isinstance(self.picture, Tree) else None

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def scene(self) -> Scene | None:
        return scene_of(self.picture, self.looks, self.shapes)

    def __repr__(self) -> str:
        return self.text


def scene_of(
    subject: object, looks: Looks | None = None, shapes: str = "squares"
) -> Scene | None:
    """A scene of anything that `draw` takes or gives. Only nodes have `looks`."""
    if subject is None or isinstance(subject, Scene):
        return subject
    if isinstance(subject, Tree):
        looks = looks or {}
        return stage_for(subject, looks.items(), shapes=shapes).scene(looks)
    if looks and hasattr(subject, "successors"):
        return stage_for(subject, looks.items()).scene(looks)
    return (subject if isinstance(subject, Picture) else draw(subject)).scene


def step_at(run: Trace, node: str, *kinds: str) -> int:
    """The first step of one of these kinds at a node, or else the last of the run."""
    steps = enumerate(run.steps)
    return next(
        (i for i, s in steps if s.node == node and s.kind in kinds), len(run) - 1
    )


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
