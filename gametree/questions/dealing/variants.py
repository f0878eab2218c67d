"""Variants of a paper: alike in the cuts that they need, and unlike in their answers.

Each is the best of a stock of trees, which is bred as it is used: the best trees are
kept, each gives another with two leaves swapped, and new ones are drawn beside them.
"""

import random
from collections import Counter
from collections.abc import Iterator

from gametree.model.tree import Tree
from gametree.notation.random_tree import shuffled
from gametree.notation.reading import tree as read_tree
from gametree.questions.dealing.recipe import Asked, Recipe
from gametree.questions.lookalikes import demands_of, rearranged
from gametree.questions.slips.summary import summarise
from gametree.questions.tree_question import TreeQuestion

# Leaves stand beside subtrees, so the order of the children moves every cut to other
# leaves. Of a hundred such shapes, these paid a guess least; some paid it 45%.
UNEVEN = {
    "easy": "[[0,0,[0,0,0]], [0,[0,0,0],[0,0]], [0,[0,0]]]",
    "medium": "[[0,0,[0,[0,0]]], [0,[0,0,0]], [0,[0,[0,0]],[0,[0,0]]]]",
    "hard": "[[0,[0,0]], [0,[0,[0,0,0]],[0,[0,0]]], [0,[0,[0,0],[0,0]]]]",
}
SPREAD = 1  # how far the number of pruned leaves may stray from the usual
SAMPLE, KEPT, PARENTS = 60, 150, 15  # trees drawn at first; in stock; bred from
RENUMBERINGS, RESEEDINGS = 60, 20  # tried before an answer may repeat
SUBSET_ENTRIES = ("leaves", "profiles", "things")  # any subset of some names

Answer = tuple[str, str]  # a kind, and its answer


def gains_in(question: TreeQuestion) -> dict[str, float]:
    """What naming each leaf, or the like, earns by the rule for partial credit."""
    key, names = question.key, question.form.among
    others = len(names) - len(key)
    return {name: 1 / len(key) if name in key else -1 / others for name in names}


def _pruned(asked: Asked) -> int:
    return len(summarise(asked[0].tree, asked[0].rules).lost)


def _answers_to(asked: Asked, varies: str) -> list[Answer]:
    return [(q.kind, q.answer) for q in asked if q.asking.varies == varies]


class Variants:
    def __init__(self, recipe: Recipe, dice: random.Random) -> None:
        self.recipe, self.dice = recipe, dice
        self.skeleton = self.first_skeleton()
        # Only answers that hang on the order of the leaves need a wide choice.
        self.wide = any(kind.varies == "order" for kind in recipe.kinds)
        sample = [self.fresh() for _ in range(SAMPLE if self.wide else 9)]
        self.take_measure(sample)
        self.stock = list(filter(self.is_usual, sample))
        self.used: Counter[Answer] = Counter()
        self.last: set[Answer] = set()
        self.earned: dict[str, Counter[str]] = {}  # by kind: each leaf's gains so far

    def __iter__(self) -> Iterator[Asked]:
        while True:
            self.add(self.fresh())
            if not self.stock:
                continue
            if self.wide and self.used:
                self.breed()
            ranks = list(map(self.rank, self.stock))
            best = self.stock.pop(ranks.index(min(ranks)))
            asked = [self.reseeded(question) for question in self.revalued(best)]
            self.note(asked)
            yield asked

    def first_skeleton(self) -> Tree:
        recipe = self.recipe
        if recipe.name != "ragged" or recipe.is_wider:
            return recipe.draw(self.dice, self.new_seed())[0].tree
        too_shallow = recipe.deep and recipe.level == "easy"
        return read_tree(UNEVEN["medium" if too_shallow else recipe.level])

    def next_skeleton(self) -> Tree:
        if self.recipe.name != "ragged":
            return self.skeleton
        return rearranged(self.skeleton, self.dice)

    def take_measure(self, sample: list[Asked]) -> None:
        """Both kinds of cut if they can be had, and a deep one only if it must be."""
        each = [demands_of(asked[0].tree, asked[0].rules) for asked in sample]
        self.demands = max(
            each, key=lambda d: (len(d.cutters), not d.deep, each.count(d))
        )
        pairs = zip(sample, each, strict=True)
        counts = [_pruned(a) for a, demands in pairs if demands == self.demands]
        third = len(self.skeleton.leaves) // 3
        self.usual_pruned = min(counts, key=lambda count: abs(count - third))

    def is_usual(self, asked: Asked) -> bool:
        is_near = abs(_pruned(asked) - self.usual_pruned) <= SPREAD
        return is_near and demands_of(asked[0].tree, asked[0].rules) == self.demands

    def new_seed(self) -> int:
        return int(self.dice.random() * 10**9)

    def fresh(self) -> Asked:
        return self.recipe.draw(self.dice, self.new_seed(), self.next_skeleton)

    def add(self, asked: Asked) -> None:
        if asked and self.is_usual(asked):
            self.stock.append(asked)

    def breed(self) -> None:
        self.stock = sorted(self.stock, key=self.rank)[:KEPT]
        for parent in self.stock[:PARENTS]:
            self.add(self.with_two_swapped(parent[0].tree))
            tree = self.recipe.fill(self.next_skeleton(), self.dice)
            self.add(self.recipe.ask(tree, self.new_seed()))

    def with_two_swapped(self, tree: Tree) -> Asked:
        (one, first), (other, second) = shuffled(tree.leaves.items(), self.dice)[:2]
        return self.recipe.ask(
            tree.with_leaves({one: second, other: first}), self.new_seed()
        )

    def rank(self, asked: Asked) -> float:
        """Low if the leaves that have paid best now pay less, and answers are new."""
        paying = sum(
            max(0, self.earned[q.kind][leaf] + gain) ** 2
            for q in asked
            if q.kind in self.earned
            for leaf, gain in gains_in(q).items()
        )
        repeats = sum(self.used[answer] for answer in _answers_to(asked, "order"))
        # Python's sums of floats differ in their last digits between releases.
        return round(paying + repeats, 6)

    def note(self, asked: Asked) -> None:
        self.last = {(q.kind, q.answer) for q in asked}
        self.used.update(self.last)
        for q in asked:
            if q.entry in SUBSET_ENTRIES:
                self.earned.setdefault(q.kind, Counter()).update(gains_in(q))

    def repeats(self, asked: Asked, varies: str) -> tuple[int, int, int]:
        """Answers that repeat; those of the variant before; and all earlier uses."""
        given = _answers_to(asked, varies)
        uses = [self.used[answer] for answer in given]
        return sum(map(bool, uses)), len(self.last.intersection(given)), sum(uses)

    def renumbered(self, asked: Asked) -> Asked:
        """The same questions, on new numbers that come in the same order."""
        tree = asked[0].tree
        if self.recipe.is_wider or self.recipe.rules.particulars.keys() - {"player"}:
            return asked  # here more than their order matters
        old = sorted(set(tree.leaves.values()))
        new = sorted(self.recipe.numbers(len(old), self.dice))
        leaves = {leaf: new[old.index(value)] for leaf, value in tree.leaves.items()}
        return self.recipe.ask(tree.with_leaves(leaves), asked[0].seed) or asked

    def revalued(self, asked: Asked) -> Asked:
        """Renumber until no answer that is a number repeats."""
        if asked[0].shares_tree:  # a bred tree still has its parent's numbers
            asked = self.renumbered(asked)
        for _ in range(RENUMBERINGS):
            if not self.repeats(asked, "values")[0]:
                break
            other = self.renumbered(asked)
            asked = min(asked, other, key=lambda a: self.repeats(a, "values"))
        return asked

    def reseeded(self, asked: TreeQuestion) -> TreeQuestion:
        for _ in range(RESEEDINGS):
            if not self.repeats([asked], "seed")[0]:
                break
            other = asked.like(asked.tree, self.new_seed())
            asked = min(asked, other, key=lambda q: self.repeats([q], "seed"))
        return asked
