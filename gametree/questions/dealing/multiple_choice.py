"""A question turned into multiple choice, in which no option is likelier than another.

The wrong options are the keys of similar trees. Common mistakes would not do: they all
resemble the key, and so point to it.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.notation.random_tree import shuffled
from gametree.questions.answers.answer_type import Labelled
from gametree.questions.answers.sets import Choice, Names, NameSet
from gametree.questions.dealing.recipe import Asked, Recipe
from gametree.questions.lookalikes import (
    SHUFFLES,
    lookalike_trees,
    rearranged,
    with_values_shuffled,
)
from gametree.questions.marks import Mark, Solution
from gametree.questions.tree_question import TreeQuestion

MOST_OPTIONS = 4
# The rest are choices already, or tables.
OFFERED_ENTRIES = ("leaves", "number", "inequality", "profile", "move")


class MultipleChoice(TreeQuestion):
    """All but its answer is the `inner` question's."""

    def __init__(self, inner: TreeQuestion, options: Labelled) -> None:
        # An old record may spell the key in another way.
        right = [label for label, text in options if text == inner.answer] or [
            label for label, text in options if inner.mark(text).score == 1
        ]
        asking = replace(
            inner.asking,
            task=f"{inner.task()} Choose one option.",
            conventions=lambda q: inner.conventions(),
            form=lambda q: Choice(options, inner.form),
            key=lambda q: right[:1],
            reading=None,
            slips=lambda q: (),
            others=lambda q: (),
            accepts=lambda q, given: False,
            posed=lambda q: inner.looks,
            draw=lambda q: inner.drawn,
        )
        super().__init__(asking, inner.tree, inner.rules, inner.seed, inner.level)
        self.inner = inner

    @cached_property
    def hints(self) -> Sequence[str]:
        return (*self.advice.hints, *self.inner.hints)

    @cached_property
    def solution(self) -> Solution:
        return self.inner.solution

    def assess(self, given: Names, in_full: bool = False) -> Mark:
        """With so few options, a guess could well match a slip."""
        inner = self.inner
        if given == self.key:
            return inner.assess(inner.key)
        chosen = inner.read(dict(self.options)[min(given)])
        if inner.score(chosen) == 1:  # it reads as the key, rounded
            return Mark("wrong", 0.0, "It is close, but another option is exact.")
        return inner.assess(chosen, in_full)


def as_choice(asked: TreeQuestion, rivals: Sequence[Any] = ()) -> TreeQuestion:
    """`rivals` are wrong answers, to be offered before any others."""
    if asked.entry not in OFFERED_ENTRIES:
        return asked
    dice, wrong = asked.dice(), list[Any]()
    for answer in chain(rivals, (asked.asking.lookalikes or _lookalikes)(asked, dice)):
        if answer not in wrong and asked.score(answer) < 1:
            wrong.append(answer)
        if len(wrong) == MOST_OPTIONS - 1:
            break
    else:
        misses = shuffled(asked.asking.near_misses(asked), dice)
        wrong += [answer for answer in misses if asked.score(answer) < 1]
    if not wrong:
        raise GameTreeError(
            f"On this tree a {asked.kind} question has no wrong answer to offer. Leave "
            "out multiple_choice=, or use a tree with more values."
        )
    texts = dict.fromkeys(map(asked.form.write, [asked.key, *wrong]))
    chosen = shuffled(list(texts)[:MOST_OPTIONS], dice)
    labels = "1234" if isinstance(asked.form, NameSet) else "abcd"  # unlike any answer
    return MultipleChoice(asked, tuple(zip(labels, chosen, strict=False)))


def _lookalikes(q: TreeQuestion, dice: random.Random) -> Iterator[Any]:
    """Sets have as many leaves as the key. If too few have, others are made to fit."""
    keys = (q.like(tree, q.seed).key for tree in lookalike_trees(q.tree, q.rules, dice))
    if not q.asking.asks_for_leaves:
        yield from keys
        return
    size, seen = len(q.key), []
    for leaves in keys:
        seen.append(leaves)
        if len(leaves) == size:
            yield leaves
    ever = frozenset().union(*seen)
    for leaves in sorted(seen, key=lambda leaves: abs(len(leaves) - size)):
        own, spare = (q.form.in_order(part) for part in (leaves, ever - leaves))
        yield frozenset((shuffled(own, dice) + shuffled(spare, dice))[:size])
    yield from seen


def dealt(
    recipe: Recipe, asked: Asked, fits: Callable[[Asked], bool] = lambda asked: True
) -> Asked:
    """These questions or their like, the one on leaves being multiple choice.

    Some sets of leaves are the answer far more often than others, and would stand out.
    So four trees are found with different answers, and only then is one picked.
    """
    at = next((at for at, q in enumerate(asked) if q.entry == "leaves"), None)
    if at is None:
        return asked
    first, hand = asked[at], [asked]
    dice = random.Random(f"deal {first.kind} {first.seed}")
    for tree in _alike(recipe, first.tree, dice):
        other = recipe.ask(tree, first.seed)
        rivals = other and all(_are_rivals(other[at], each[at]) for each in hand)
        if rivals and fits(other):
            hand.append(other)
        if len(hand) == MOST_OPTIONS:
            break
    chosen, *rest = shuffled(hand, dice)
    choice = as_choice(chosen[at], [each[at].key for each in rest])
    return [*chosen[:at], choice, *chosen[at + 1 :]]


def _alike(recipe: Recipe, tree: Tree, dice: random.Random) -> Iterator[Tree]:
    """The same shape comes first, so that a glance at it rules out no option."""
    for _ in range(SHUFFLES):
        yield with_values_shuffled(tree, dice)
    for _ in range(4 * SHUFFLES if recipe.name == "ragged" else 0):
        yield with_values_shuffled(rearranged(tree, dice), dice)


def _are_rivals(one: TreeQuestion, other: TreeQuestion) -> bool:
    is_wrong = one.score(other.key) < 1 and other.score(one.key) < 1
    return is_wrong and len(one.key) == len(other.key)
