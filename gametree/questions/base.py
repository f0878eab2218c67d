"""What the quiz, practice and papers may ask of any question."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gametree.catalogue import specialist
from gametree.drawing.scene import Scene
from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.notation.names import NameReader, NodeReader
from gametree.questions.marking import Mark, Solution, is_blank
from gametree.replay.steps import Looks

Options = Sequence[tuple[str, str]]  # each label, and its text
Fields = Sequence[tuple[str, Sequence[str]]]  # each row of a table, and its columns
Spot = tuple[float, float, float]  # the centre of a box, and its width


class Question:
    """A `TreeQuestion` is generated from a tree, and a `Written` one is by hand."""

    picture: object  # what it is about: anything that `draw` takes, or None
    entry: str  # the form of an answer, such as "leaves" or "number"
    example: str  # of that form
    title = ""
    shapes = "squares"
    typing = ""  # how to type what is not on a keyboard
    if_blank = "Not answered yet."
    kind = "own"  # unless it is generated
    shares_tree = False  # with the other questions of a paper
    credit_rule = ""  # how an answer that is partly right is scored, if it can be
    code = ""  # that is printed with it
    lines = 1  # on paper, for the answer

    @cached_property
    def stem(self) -> str:
        """The prompt without its options."""
        raise NotImplementedError

    @cached_property
    def answer(self) -> Any:
        """A right answer, as it would be given."""
        raise NotImplementedError

    @cached_property
    def hints(self) -> Sequence[str]:
        """From gentle to strong."""
        raise NotImplementedError

    @cached_property
    def solution(self) -> Solution:
        raise NotImplementedError

    @cached_property
    def options(self) -> Options:
        return ()

    @cached_property
    def pickable(self) -> Sequence[str]:
        """The nodes that may be clicked."""
        return ()

    @cached_property
    def fields(self) -> Fields:
        return ()

    @cached_property
    def legend(self) -> str:
        """How to read the picture."""
        return ""

    @property
    def looks(self) -> Looks | None:
        """How its picture is marked."""
        return None

    def task(self) -> str:
        """The stem, without the conventions and the legend."""
        return self.stem

    def conventions(self) -> str:
        return ""

    def drawn(self) -> dict[str, Any]:
        """All that its seed picks besides the tree, as options that would fix it."""
        return {}

    def in_print(self, answer: str) -> str:
        return answer

    def table(self) -> dict[str, list[str]]:
        """The key for each of the `fields`, as it is printed."""
        return {}

    def possible_answers(self) -> list[str]:
        """Right and wrong, if it has no options but they are few enough to list."""
        return []

    def also_right(self) -> str:
        """The right answers besides `answer`, if there are any."""
        return ""

    def scene(self, looks: Looks | None = None) -> Scene | None:
        """The question's picture, with these looks laid over its own."""
        raise NotImplementedError

    def written_in(self, answer: object, mark: Mark) -> Looks:
        """The mark's looks, with the answer's entries: for a page that has no boxes."""
        return mark.looks

    def with_boxes(self, looks: Looks) -> tuple[Scene | None, list[Spot | None]]:
        """A picture to type the `fields` on, and where on it each cell goes, if any."""
        return None, []

    def assess(self, answer: object) -> Mark:
        """Raises GameTreeError if the answer cannot be read."""
        raise NotImplementedError

    def mark(self, answer: object) -> Mark:
        if is_blank(answer):
            return Mark("unanswered", 0.0, self.if_blank)
        try:
            return self.assess(answer)
        except GameTreeError as error:
            return Mark("malformed", 0.0, str(error))

    def picked(self, text: str) -> list[str]:
        """The pickable nodes that an answer names so far, however it is typed."""
        tree = self.picture
        reader = (
            NodeReader(tree) if isinstance(tree, Tree) else NameReader(self.pickable)
        )
        return [name for name in reader.read_so_far(text) if name in self.pickable]

    def after_pick(self, picked: list[str], name: str) -> str:
        """The answer, once a node has been clicked on or off."""
        picked = [n for n in [*picked, name] if (n == name) != (n in picked)]
        if self.entry == "node":
            picked = picked[-1:]
        elif self.entry != "order":
            picked.sort(key=self.pickable.index)
        return ",".join(picked)

    def _repr_mimebundle_(self, **options: object) -> object:
        return specialist("show", self)(self)
