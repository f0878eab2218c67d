"""What the quiz, practice and papers may ask of any question."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from gametree.drawing.scene import Scene
from gametree.model.errors import GameTreeError
from gametree.questions.advice import Advice
from gametree.questions.answers.answer_type import AnswerType, Fields, Labelled
from gametree.questions.marks import Mark, Solution, joined, scene_of
from gametree.replay.steps import Looks


class Question:
    """It is generated from a tree, written for the course, or a teacher's own."""

    picture: object  # what it is about: anything that `draw` takes, or None
    title = ""
    kind = "own"  # unless it is generated
    shapes = "squares"
    shares_tree = False  # with the other questions of a paper
    code = ""  # that is printed with it
    lines = 1  # on paper, for the answer
    advice = Advice()  # from an exam file

    @cached_property
    def form(self) -> AnswerType:
        raise NotImplementedError

    @cached_property
    def answer(self) -> Any:
        """A right answer, as it would be given."""
        raise NotImplementedError

    @cached_property
    def stem(self) -> str:
        """The prompt, without its options."""
        raise NotImplementedError

    @cached_property
    def solution(self) -> Solution:
        raise NotImplementedError

    @cached_property
    def hints(self) -> Sequence[str]:
        """From gentle to strong."""
        return self.advice.hints

    @cached_property
    def legend(self) -> str:
        """How to read the picture."""
        return ""

    @property
    def entry(self) -> str:
        return self.form.entry

    @property
    def options(self) -> Labelled:
        return self.form.options

    @property
    def pickable(self) -> Sequence[str]:
        return self.form.pickable

    @property
    def fields(self) -> Fields:
        return self.form.fields

    def task(self) -> str:
        """The stem, without the conventions and the legend."""
        return self.stem

    def conventions(self) -> str:
        return ""

    def also_right(self) -> str:
        """The right answers besides `answer`, if there are any."""
        return ""

    def table(self) -> dict[str, list[str]]:
        """The key as it is printed, if it is a table."""
        return {}

    def scene(self, looks: Looks | None = None) -> Scene | None:
        """The question's picture, with these looks laid over its own."""
        return scene_of(self.picture, looks, self.shapes)

    def read(self, typed: object) -> Any:
        return self.form.read(typed)

    def assess(self, given: Any) -> Mark:
        """Of an answer that has been read. It may still raise GameTreeError."""
        raise NotImplementedError

    def mark(self, answer: object) -> Mark:
        try:
            if _is_blank(answer) or (given := self.read(answer)) is None:
                return Mark("unanswered", 0.0, "Give an answer, then check it.")
            mark = self.assess(given)
        except GameTreeError as error:
            return Mark("malformed", 0.0, str(error))
        said = self.foreseen(given) if mark.score < 1 else ""
        return replace(mark, feedback=joined(mark.feedback, said)) if said else mark

    def foreseen(self, given: Any) -> str:
        """The teacher's feedback on this answer, however either of them wrote it."""
        for wrong, said in self.advice.feedback.items():
            with suppress(GameTreeError):  # it may suit only other variants
                if self.form.is_same(given, self.read(wrong)):
                    return said
        return ""

    def _repr_mimebundle_(self, **options: object) -> object:
        from gametree.study.quiz import Quiz

        return Quiz(self)._repr_mimebundle_()


def _is_blank(answer: object) -> bool:
    empty = isinstance(answer, Mapping) and not answer
    return empty or answer is None or answer is ... or not str(answer).strip()
