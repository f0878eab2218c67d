"""Drawing trees at random until one makes a good question.

A seed must give the same question for ever. So only `random()` is called, and any
change to what is drawn or accepted, here or in a kind, needs a new version.
"""

import random
from dataclasses import dataclass
from functools import cached_property
from math import prod

from gametree.catalogue import KINDS, fetch
from gametree.model.drafts import Draft
from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.notation.random_tree import shuffled
from gametree.notation.reading import tree as read_tree
from gametree.notation.rows import read_shape
from gametree.questions.mistakes import Rules, parent_only, summarise
from gametree.questions.tree_question import TreeQuestion

VERSIONS = (1,)
LEVELS = ("easy", "medium", "hard")
VALUES = {"easy": (1, 20), "medium": (1, 99), "hard": (-50, 50)}
RAGGED = {  # plies, the fewest leaves and the most
    "easy": (3, 6, 9),
    "medium": (3, 10, 13),
    "hard": (4, 12, 16),
}
MOST_LEAVES = 81
ATTEMPTS = 5_000


def kind_called(name: str) -> type[TreeQuestion]:
    kind: type[TreeQuestion] = fetch(KINDS[name])
    return kind


@dataclass(frozen=True)
class Recipe:
    """What is wanted of a tree that these kinds of question will share."""

    kinds: tuple[type[TreeQuestion], ...]
    level: str
    shape: object
    rules: Rules
    deep: bool = False
    equal_leaves: bool = False
    both_cuts: bool = False  # alpha and beta; that rules some answers out

    @cached_property
    def branching(self) -> tuple[int, ...] | None:
        ragged = isinstance(self.shape, str) and self.shape.strip().lower() == "ragged"
        own = isinstance(self.shape, Tree)  # its shape, for new leaves
        return None if ragged or own else read_shape(self.shape)

    @property
    def name(self) -> str:
        if isinstance(self.shape, Tree):
            return f"ragged {len(self.shape.leaves)}-leaf"
        return "x".join(map(str, self.branching)) if self.branching else "ragged"

    @property
    def plies(self) -> int:
        if isinstance(self.shape, Tree):
            return self.shape.height
        if self.branching:
            return len(self.branching)
        return 4 if self.deep else RAGGED[self.level][0]

    def __post_init__(self) -> None:
        """Refuse what the shape cannot give."""
        sizes = self.branching or (3, 3)
        leaves = len(self.shape.leaves) if isinstance(self.shape, Tree) else prod(sizes)
        if self.plies < 2 or min(sizes) < 2 or leaves < 3:
            self.refuse(
                "is too thin: it needs two plies, and two children at each node"
            )
        if leaves > MOST_LEAVES:
            self.refuse(f"has {leaves:,} leaves, and the limit is {MOST_LEAVES}")
        if self.deep and self.plies < 4:
            self.refuse("has no deep cut: that needs four plies")
        for kind in self.kinds:
            if objection := kind.objection(self.plies, leaves):
                self.refuse(objection)
        needs = [kind.moves_for_a_tie for kind in self.kinds if kind.moves_for_a_tie]
        if self.equal_leaves and not needs:
            tying = [name for name in KINDS if kind_called(name).moves_for_a_tie]
            raise GameTreeError(
                f"Equal leaves decide nothing in {self.kind_names}. They do in "
                f"{listed(tying)}."
            )
        if self.equal_leaves and sizes[0] < min(needs):
            self.refuse("has two first moves, so a tie leaves no wrong one", "3x3")

    @property
    def kind_names(self) -> str:
        return listed([kind.kind for kind in self.kinds])

    def refuse(self, reason: str, better: str = "2x2x2x2") -> None:
        raise GameTreeError(f"A {self.name} tree {reason}. Try the shape {better}.")

    def skeleton(self, dice: random.Random) -> Tree:
        if isinstance(self.shape, Tree):
            return self.shape
        if self.branching:
            return self._uniform
        _, fewest, most = RAGGED["hard" if self.plies == 4 else self.level]

        def grow(depth: int) -> Draft:
            if depth == self.plies or (depth and dice.random() < 0.12 + 0.1 * depth):
                return Draft(0)
            return Draft(
                children=[grow(depth + 1) for _ in range(2 + (dice.random() < 0.4))]
            )

        while True:
            tree = Tree(grow(0))
            depths = [tree[leaf].depth for leaf in tree.leaves]
            ragged = min(depths) < max(depths) == self.plies
            forks = len(tree[tree.initial].children) - depths.count(1)
            if ragged and forks > 1 and fewest <= len(depths) <= most:
                return tree

    @cached_property
    def _uniform(self) -> Tree:
        return read_tree([0] * prod(self.branching or ()), shape=self.branching)

    def numbers(self, count: int, dice: random.Random, extra: int = 0) -> list[int]:
        """Distinct values in a random order. `extra` widens their range."""
        low, high = VALUES[self.level]
        high = max(high, low + count + 3) + extra
        return shuffled(range(low, high + 1), dice)[:count]

    def fill(self, skeleton: Tree, dice: random.Random) -> Tree:
        count = len(skeleton.leaves)
        if self.kinds[0].wins_only:
            values = [1 if dice.random() < 0.5 else -1 for _ in range(count)]
        elif self.equal_leaves:
            values = shuffled(2 * self.numbers(count // 2 + 1, dice), dice)[:count]
        else:
            values = self.numbers(count, dice)
        return skeleton.with_leaves(dict(zip(skeleton.leaves, values, strict=True)))

    def fits_level(self, tree: Tree) -> bool:
        # Two values allow few cuts, or none, under the strict rule.
        rules = Rules() if self.kinds[0].wins_only else self.rules
        summary = summarise(tree, rules)
        both = self.both_cuts and self.plies > 2
        if len(set(summary.lost.values())) < (2 if both else 1):
            return False
        if self.deep or (self.level == "hard" and self.plies > 3):
            # A cut that the parent's bound would have made as well does not count.
            return summarise(tree, rules, parent_only).read != summary.read
        return True

    def ask(self, tree: Tree, seed: int | str) -> list[TreeQuestion]:
        """The questions on this tree, or none if it is not good enough."""
        if not self.fits_level(tree):
            return []
        asked = [kind(tree, self.rules, seed, self.level) for kind in self.kinds]
        if self.equal_leaves and not any(q.turns_on_tie() for q in asked):
            return []
        return asked if all(question.worthwhile() for question in asked) else []

    def draw(
        self, dice: random.Random, seed: int | str, skeleton: Tree | None = None
    ) -> list[TreeQuestion]:
        for _ in range(ATTEMPTS):
            if asked := self.ask(
                self.fill(skeleton or self.skeleton(dice), dice), seed
            ):
                return asked
        raise GameTreeError(
            f"No {self.name} tree in {ATTEMPTS:,} made a good {self.level} question of "
            f"{self.kind_names}. Try a bigger shape."
        )
