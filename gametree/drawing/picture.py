"""`draw`: a tree, a strategy or one step, as a picture to show or to save."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, overload

from gametree.drawing.board import board_scene
from gametree.drawing.bundle import Bundle, scene_bundle
from gametree.drawing.film import film, stage_for
from gametree.drawing.palette import GREY, LIGHT, Palette
from gametree.drawing.scene import Scene
from gametree.drawing.slides import still
from gametree.drawing.svg import to_svg
from gametree.drawing.tikz import to_tikz
from gametree.model.errors import GameTreeError
from gametree.model.files import as_path, write_atomically
from gametree.model.game import Game
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.replay.steps import Looks, looks_at
from gametree.replay.trace import Trace
from gametree.search.strategy_check import Strategy, StrategyCheck, strategy_looks
from gametree.search.values import value_looks

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Saveable:
    """Something that `render`s itself in each of its `FORMATS`."""

    FORMATS: tuple[str, ...]

    def render(self, suffix: str) -> bytes:
        raise NotImplementedError

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file, in the format that its name ends with."""
        suffix = as_path(path).suffix.lower()
        if suffix not in self.FORMATS:
            raise GameTreeError(
                f"Cannot tell a format from the name {path}. "
                f"End it with {listed(self.FORMATS, 'or')}."
            )
        write_atomically(path, self.render(suffix))


@dataclass(frozen=True, repr=False)
class Picture(Saveable):
    FORMATS = (".svg", ".png", ".pdf", ".tex", ".dot")

    scene: Scene
    palette: Palette
    dot: Callable[[], str] | None = None

    def render(self, suffix: str) -> bytes:
        if suffix == ".svg":
            return to_svg(self.scene, self.palette).encode()
        if suffix == ".tex":
            return to_tikz(self.scene, self.palette).encode()
        if suffix == ".dot":
            if self.dot is None:
                raise GameTreeError("Only a tree or a graph can be saved as DOT.")
            return self.dot().encode()
        from gametree.drawing.native import to_pdf, to_png

        if suffix == ".pdf":
            return to_pdf([self.scene], self.palette)
        return to_png(self.scene, self.palette)

    def __repr__(self) -> str:
        return self.scene.alt

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        return scene_bundle(self.scene, self.palette)


@overload
def draw(
    subject: object,
    step: int | None = ...,
    *,
    filled: bool | None = ...,
    grey: bool = ...,
    layout: str = ...,
    shapes: str = ...,
    ax: None = ...,
) -> Picture: ...


@overload
def draw(
    subject: object,
    step: int | None = ...,
    *,
    filled: bool | None = ...,
    grey: bool = ...,
    layout: str = ...,
    shapes: str = ...,
    ax: "Axes",
) -> "Axes": ...


def draw(
    subject: object,
    step: int | None = None,
    *,
    filled: bool | None = None,
    grey: bool = False,
    layout: str = "tidy",
    shapes: str = "squares",
    ax: "Axes | None" = None,
) -> "Picture | Axes":
    """A picture of a tree, a strategy, a run, a graph, a strategic form or a board.

    A run is drawn as it ends, or at `step` with that step's sentence. `filled=True`
    adds every node's value to a tree; `filled=False` leaves anything blank. With
    `ax`, it is drawn on those matplotlib Axes, and they are returned.
    """
    palette = GREY if grey else LIGHT
    picture = _picture(subject, step, filled, palette, layout=layout, shapes=shapes)
    if ax is None:
        return picture
    from gametree.drawing.mpl import onto_axes

    return onto_axes(picture.scene, palette, ax)


def _picture(
    subject: object,
    step: int | None,
    filled: bool | None,
    palette: Palette,
    **style: str,
) -> Picture:
    looks: Looks = {}
    slide = None
    if isinstance(subject, Trace):
        if filled is not False and step is None:
            looks = looks_at(subject.steps)
        elif filled is not False:
            whole = film(subject, **style)
            index = whole.index(step)
            looks = looks_at(subject.steps[: index + 1])
            slide = still(whole, index)
        subject = subject.tree
    elif step is not None:
        raise GameTreeError("step= needs a run: gt.trace(gt.alphabeta, tree).")
    elif isinstance(subject, Strategy | StrategyCheck):
        looks = {} if filled is False else strategy_looks(subject)
        subject = subject.tree
    elif isinstance(subject, Tree):
        looks = value_looks(subject) if filled else {}
    elif hasattr(subject, "subgame_perfect") and filled is not False:
        looks = subject.marks  # type: ignore[attr-defined]
    elif isinstance(subject, Game):
        return Picture(board_scene(subject, subject.initial), palette)
    # A slide has been laid out already, and needs a stage only to be saved as DOT.
    stage = cache(lambda: stage_for(subject, looks.items(), **style))
    scene = slide or stage().scene(looks)
    return Picture(scene, palette, lambda: stage().dot(looks, palette))
