"""Drawing trees at random until one makes a good question.

A seed must give the same question for ever. So only `random()` is called, and any
change to what is drawn or accepted, here or in a kind, needs a new version.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil, floor, inf, prod

from gametree.model.drafts import Draft
from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, Mover, Value
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.notation.random_tree import shuffled
from gametree.notation.reading import tree as read_tree
from gametree.notation.shapes import read_shape
from gametree.questions.kinds.index import KINDS, kinds_taking
from gametree.questions.rules import WIDE_OPEN, Rules
from gametree.questions.slips.habits import PARENT_ONLY
from gametree.questions.slips.summary import slipped, summarise
from gametree.questions.tree_question import Kind, TreeQuestion

VALUES = {"easy": (1, 20), "medium": (1, 99), "hard": (-50, 50)}
RAGGED = {  # plies, the fewest leaves and the most
    "easy": (3, 6, 9),
    "medium": (3, 10, 13),
    "hard": (4, 12, 16),
}
MOST_LEAVES = 81
ATTEMPTS = 5_000

Asked = list[TreeQuestion]  # the questions on one tree


def check_takes(kind: Kind, chance: bool, payoffs: bool) -> None:
    for name, has in {"chance": chance, "payoffs": payoffs}.items():
        if has and name not in kind.takes:
            raise GameTreeError(
                f"This {kind.name} question is for a tree of MAX and MIN alone. The "
                f"kinds that take {name} are {kinds_taking(name)}."
            )


@dataclass(frozen=True)
class Recipe:
    """What is wanted of a tree that these kinds of question will share."""

    kinds: tuple[Kind, ...]
    level: str
    shape: object
    rules: Rules
    deep: bool = False
    equal_leaves: bool = False
    both_cuts: bool = False  # alpha and beta; that rules some answers out
    players: tuple[Mover, ...] = ()  # by depth, if not MAX and MIN in turn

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
        if self.is_wider and (self.deep or self.equal_leaves):
            raise GameTreeError(
                "deep= and equal_leaves= are for trees of MAX and MIN alone."
            )
        for kind in self.kinds:
            check_takes(kind, CHANCE in self.players, bool(self.numbered))
            if objection := kind.objection(self.plies, leaves):
                self.refuse(objection)
        needs = [kind.moves_for_a_tie for kind in self.kinds if kind.turns_on_tie]
        if self.equal_leaves and not needs:
            tying = [name for name in KINDS if KINDS[name].turns_on_tie]
            raise GameTreeError(
                f"Equal leaves decide nothing in {self.kind_names}. They do in "
                f"{listed(tying)}."
            )
        if self.equal_leaves and sizes[0] < min(needs):
            self.refuse("has two first moves, so a tie leaves no wrong one", "3x3")

    @property
    def numbered(self) -> int:
        """How many players have payoffs."""
        numbers = [player for player in self.players if isinstance(player, int)]
        return max(2, *numbers) if numbers else 0

    @property
    def is_wider(self) -> bool:
        return CHANCE in self.players or bool(self.numbered)

    @property
    def kind_names(self) -> str:
        return listed([kind.name for kind in self.kinds])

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

    def numbers(self, count: int, dice: random.Random) -> list[int]:
        """Distinct values in a random order."""
        low, high = VALUES[self.level]
        pool: Sequence[int] = range(low, max(high + 1, low + count))
        if self.is_wider:  # small numbers are easier to average, and to draw in threes
            pool = range(max(20, count))
        if self.rules.window != WIDE_OPEN:
            pool = self.within_reach(pool, count)
        return shuffled(pool, dice)[:count]

    def within_reach(self, usual: Sequence[int], count: int) -> list[int]:
        """Values within the bounds, or on both sides of the window. Some may repeat."""
        (low, high), span = self.rules.window, len(usual)
        if low == -inf:
            low = high - span
        high = min(high, low + 10 * span if high < inf else low + span)
        margin = 0 if "bounds" in self.rules.particulars else max(high - low, count) / 2
        pool = list(range(ceil(low - margin), floor(high + margin) + 1))
        if len(pool) < 2:
            raise GameTreeError("Generated leaves are whole numbers. Widen the bounds.")
        return pool * ceil(count / len(pool))

    def fill(self, skeleton: Tree, dice: random.Random) -> Tree:
        count = len(skeleton.leaves)
        values: list[Value]
        if self.numbered:
            each = [self.numbers(count, dice) for _ in range(self.numbered)]
            values = list(zip(*each, strict=True))
        elif self.kinds[0].wins_only:
            values = [1 if dice.random() < 0.5 else -1 for _ in range(count)]
        elif self.equal_leaves:
            values = shuffled(2 * self.numbers(count // 2 + 1, dice), dice)[:count]
        else:
            values = self.numbers(count, dice)
        leaves = dict(zip(skeleton.leaves, values, strict=True))
        if self.players:
            return _seated(skeleton, leaves, self.players, dice)
        return skeleton.with_leaves(leaves)

    def fits_level(self, tree: Tree) -> bool:
        if self.is_wider:
            return True
        # Two values allow few cuts, or none, under the strict rule.
        rules = Rules() if self.kinds[0].wins_only else self.rules
        summary = summarise(tree, rules)
        both = self.both_cuts and self.plies > 2
        if len(set(summary.lost.values())) < (2 if both else 1):
            return False
        if self.deep or (self.level == "hard" and self.plies > 3):
            # A cut that the parent's bound would have made as well does not count.
            return slipped(tree, rules, PARENT_ONLY).read != summary.read
        return True

    def ask(self, tree: Tree, seed: int | str) -> Asked:
        """The questions on this tree, or none if it is not good enough."""
        if not self.fits_level(tree):
            return []
        asked = [
            TreeQuestion(k, tree, self.rules, seed, self.level) for k in self.kinds
        ]
        for question in asked:
            question.check()
        ties = (q.asking.turns_on_tie and q.asking.turns_on_tie(q) for q in asked)
        if self.equal_leaves and not any(ties):
            return []
        return asked if all(q.asking.worthwhile(q) for q in asked) else []

    def draw(
        self,
        dice: random.Random,
        seed: int | str,
        next_skeleton: Callable[[], Tree] | None = None,
    ) -> Asked:
        for _ in range(ATTEMPTS):
            skeleton = next_skeleton() if next_skeleton else self.skeleton(dice)
            if asked := self.ask(self.fill(skeleton, dice), seed):
                return asked
        raise GameTreeError(
            f"No {self.name} tree in {ATTEMPTS:,} made a good {self.level} question of "
            f"{self.kind_names}. Try a bigger shape."
        )


def _seated(
    skeleton: Tree,
    leaves: dict[str, Value],
    players: Sequence[Mover],
    dice: random.Random,
) -> Tree:
    """Chance nodes get probabilities in tenths, if they have few enough children."""
    drafts = skeleton.drafts()
    for name, node in skeleton.nodes.items():
        draft = drafts[name]
        draft.value = leaves.get(name)
        draft.player = players[node.depth % len(players)] if node.children else None
        parts = max(10, len(node.children))
        marks = sorted(shuffled(range(1, parts), dice)[: len(node.children) - 1])
        shares = pairwise([0, *marks, parts])
        for child, (start, end) in zip(draft.children, shares, strict=False):
            by_chance = draft.player is CHANCE
            child.probability = Fraction(end - start, parts) if by_chance else None
    return Tree(drafts[skeleton.initial])
