"""A question turned into multiple choice.

The wrong options are the keys of similar trees. Common mistakes would not do: they all
resemble the key, and so point to it.
"""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any

from gametree.drawing.scene import Scene
from gametree.model.errors import GameTreeError
from gametree.notation.random_tree import shuffled
from gametree.questions.answers import read_options
from gametree.questions.base import Options
from gametree.questions.marking import Mark, Solution
from gametree.questions.tree_question import TreeQuestion
from gametree.replay.steps import Looks

MOST_OPTIONS = 4
OFFERED_ENTRIES = (
    "leaves",
    "number",
    "inequality",
)  # the others are choices already, or tables


class MultipleChoice(TreeQuestion):
    entry, example = "choice", "an option's label"

    def __init__(self, inner: TreeQuestion, rivals: Sequence[Any] = ()) -> None:
        """`rivals` are wrong answers, to be offered before any others."""
        super().__init__(inner.tree, inner.rules, inner.seed, inner.level)
        self.inner, self.kind, self.title = inner, inner.kind, inner.title
        self.shares_tree, self.rules = inner.shares_tree, inner.rules
        self.rivals = rivals

    @cached_property
    def answers(self) -> dict[str, Any]:
        inner, dice = self.inner, self.dice()
        wrong = self.lookalikes_offered(dice)
        if len(wrong) < MOST_OPTIONS - 1:
            misses = shuffled(inner.near_misses(), dice)
            wrong += [answer for answer in misses if inner.score(answer) < 1]
        chosen = shuffled([inner.key, *dict.fromkeys(wrong)][:MOST_OPTIONS], dice)
        # A label must not look like an answer.
        labels = "1234" if inner.entry == "leaves" else "abcd"
        return dict(zip(labels, chosen, strict=False))

    def lookalikes_offered(self, dice: random.Random) -> list[Any]:
        wrong: list[Any] = []
        for answer in chain(self.rivals, self.inner.lookalikes(dice)):
            if answer not in wrong and self.inner.score(answer) < 1:
                wrong.append(answer)
            if len(wrong) == MOST_OPTIONS - 1:
                break
        return wrong

    @cached_property
    def options(self) -> Options:
        return tuple(
            (k, self.inner.write(answer)) for k, answer in self.answers.items()
        )

    def drawn(self) -> dict[str, Any]:
        return self.inner.drawn()

    def task(self) -> str:
        return f"{self.inner.task()} Choose one option."

    def conventions(self) -> str:
        return self.inner.conventions()

    def solve(self) -> str:
        return next(k for k, answer in self.answers.items() if answer == self.inner.key)

    def read(self, typed: object) -> str:
        try:
            labels = read_options(typed, self.options)
        except GameTreeError:
            labels = self.written_out(typed)
            if not labels:
                raise
        if len(labels) != 1:
            raise GameTreeError("Choose exactly one option.")
        return min(labels)

    def written_out(self, typed: object) -> frozenset[str]:
        """The option that this is, in any form that the open question takes."""
        with suppress(GameTreeError):
            given = self.inner.read(typed)
            return frozenset(k for k, each in self.answers.items() if each == given)
        return frozenset()

    def judge(self, given: str, diagnosed: bool = True) -> Mark:
        # With so few options, a guess could well match a slip.
        mark = self.inner.judge(self.answers[given], diagnosed=False)
        return mark if mark.score == 1 else replace(mark, status="wrong", score=0.0)

    def in_print(self, answer: str) -> str:
        return self.inner.in_print(answer)

    def ladder(self) -> list[str]:
        return self.inner.ladder()

    @property
    def looks(self) -> Looks:
        return self.inner.looks

    def scene(self, looks: Looks | None = None) -> Scene:
        return self.inner.scene(looks)

    @cached_property
    def solution(self) -> Solution:
        return self.inner.solution
