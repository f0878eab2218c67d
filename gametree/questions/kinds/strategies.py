"""Questions about MAX's strategies."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import prod

from gametree.model.editing import with_players_swapped
from gametree.model.game import MAX, MIN
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.questions.answers import read_numeric_answer, spelt
from gametree.questions.kinds.backing_up import BACK_UP, by_level
from gametree.questions.leaf_question import LeafQuestion, Leaves
from gametree.questions.marking import Fault, credit, step_at
from gametree.questions.slips import Where, inner_nodes, moved_by, value_slips
from gametree.questions.summary import slipped
from gametree.questions.tree_question import Mistakes, TreeQuestion
from gametree.replay.steps import Look, Looks
from gametree.search.strategies import (
    best_strategy,
    check_strategy,
    count_strategies,
    optimal_strategies,
    strategies,
    strategy_looks,
    touched,
)

RULE = (
    "A strategy for MAX holds the root, exactly one child of each MAX node in it, and "
    "every child of each MIN node in it."
)
RIVALS = 2_000  # optimal strategies to try when giving partial credit


def flaw(tree: Tree, leaves: Leaves) -> str:
    """The mistake, if any, that keeps these leaves from being MAX's strategy."""
    check = check_strategy(tree, leaves)
    if check.node is None:
        return ""
    if len(leaves) == 1:
        return "a path for a strategy"
    if check_strategy(tree, leaves, MIN):
        return "players swapped"
    if tree[check.node].player is MIN:
        return "a MIN reply uncovered"
    return "two moves at a MAX node"


def reached(tree: Tree, picks: dict[str, str], branches: Where) -> Leaves:
    """The leaves met by taking every child where it `branches`, and else the pick."""

    def walk(name: str) -> Leaves:
        node = tree[name]
        if not node.children:
            return frozenset([name])
        children: Sequence[str] = node.children if branches(node) else [picks[name]]
        return frozenset().union(*map(walk, children))

    return walk(tree.initial)


def spoilt(tree: Tree, picks: dict[str, str]) -> list[Leaves]:
    """What the common mistakes make of the strategy that takes these children."""

    def slip_at(name: str) -> Leaves:
        return reached(tree, picks, lambda n: (n.player is MIN) != (n.name == name))

    inside = touched(tree, slip_at(""))
    return [
        reached(tree, picks, lambda node: False),
        reached(tree, picks, moved_by(MAX)),
        *(slip_at(name) for name in tree if name in inside and tree[name].children),
    ]


class BestStrategy(LeafQuestion):
    kind, title, example = "best-strategy", "Best strategy", "A,B,E"
    topics = ("Strategies",)

    def task(self) -> str:
        return "List the leaves of a best strategy for MAX."

    def conventions(self) -> str:
        return "Any strategy that guarantees the minimax value is right."

    def solve(self) -> Leaves:
        return frozenset(best_strategy(self.tree).leaves)

    def nearest_key(self, given: Leaves) -> Leaves:
        if check_strategy(self.tree, given).value == self.values[self.tree.initial]:
            return given
        rivals = islice(optimal_strategies(self.tree), RIVALS)
        keys = [self.key, *(frozenset(strategy.leaves) for strategy in rivals)]
        return max(keys, key=lambda key: credit(given, key, self.everything - key))

    def remark(self, given: Leaves) -> str:
        said = f"It guarantees {numeral(self.values[self.tree.initial])}."
        if given != self.key:
            said += (
                f" An exam key would list {self.answer}, which takes the leftmost best "
                "child at every MAX node; yours is optimal too."
            )
        return said

    @cached_property
    def picks(self) -> dict[str, str]:
        """The leftmost best child of each inner node."""
        return {
            name: child
            for name, node in self.tree.nodes.items()
            for child in reversed(node.children)
            if self.values[child] == self.values[name]
        }

    def swapped(self) -> Leaves:
        return frozenset(best_strategy(with_players_swapped(self.tree)).leaves)

    def mistakes(self) -> Mistakes:
        tree = self.tree
        path, for_min, *others = spoilt(tree, self.picks)
        yield "a path for a strategy", path
        yield "MIN's strategy for MAX's", for_min
        yield "players swapped", self.swapped()
        for leaves in others:
            lacks = leaves < self.key
            yield (
                "a MIN reply uncovered" if lacks else "two moves at a MAX node",
                leaves,
            )
        only_first = reached(tree, self.picks, lambda node: node.parent is not None)
        yield "two moves at a MAX node", only_first
        for name, slip in value_slips(tree):
            if name != "players swapped":
                search = slipped(tree, self.rules, slip, prunes=False)
                picks = {n.name: search.choice(n.name) for n in inner_nodes(tree)}
                yield name, reached(tree, picks, moved_by(MIN))

    def guesses(self, given: Leaves) -> float:
        if check_strategy(self.tree, given):
            return count_strategies(self.tree)
        return super().guesses(given)

    def near_misses(self) -> list[Leaves]:
        some = [frozenset(s.leaves) for s in islice(strategies(self.tree), 200)]
        return [*some, *spoilt(self.tree, self.picks)]

    def fault(self, given: Leaves) -> Fault:
        check, top = check_strategy(self.tree, given), self.values[self.tree.initial]
        if check.value is None:
            step = step_at(self.run, check.node or self.tree.initial, "enter")
            return Fault(check.reason, check.node, step)
        worst = min(check.leaves, key=self.values.__getitem__)
        slip = next(name for name in self.tree.path(worst) if self.values[name] < top)
        node = str(self.tree[slip].parent)
        said = (
            f"It is a strategy, but guarantees only {numeral(check.value)}, at "
            f"{worst}: at {node} it moves to {slip}, worth "
            f"{numeral(self.values[slip])}, where MAX could get "
            f"{numeral(self.values[node])}."
        )
        return Fault(said, node, step_at(self.run, node, "back_up"))

    def shown(self, given: Leaves) -> Looks:
        return strategy_looks(check_strategy(self.tree, given))

    def figure(self) -> Looks:
        looks = self.shown(self.key)
        return {
            name: replace(looks.get(name, Look()), text=numeral(value))
            for name, value in self.values.items()
        }

    def ladder(self) -> list[str]:
        return [
            RULE,
            f"{BACK_UP} Then go down, keeping a best child at each MAX node.",
            f"The root is worth {numeral(self.values[self.tree.initial])}, so no leaf "
            "of a best strategy is worth less.",
        ]

    def working(self) -> list[str]:
        inside = touched(self.tree, self.key)
        moves = [
            f"{self.picks[name]} at {name}"
            for name, node in self.tree.nodes.items()
            if name in inside and node.player is MAX
        ]
        also = self.also_right()
        plan = f"Take {listed(moves, most=128)}, and keep" if moves else "Keep"
        return [
            "Back up the values, as in the figure.",
            f"{plan} every reply by MIN.",
            f"That gives {self.named(self.key)}, of which the least is "
            f"{numeral(self.values[self.tree.initial])}.",
            *([f"Also optimal, and so also right: {also}."] if also else []),
        ]

    def also_right(self) -> str:
        some = [frozenset(s.leaves) for s in islice(optimal_strategies(self.tree), 7)]
        others = [self.write(leaves) for leaves in some if leaves != self.key]
        return "; ".join([*others[:5], "and more"] if others[5:] else others)


class CountStrategies(TreeQuestion):
    kind, title, entry = "count-strategies", "Count the strategies", "number"
    example, varies, topics = "a whole number", "shape", ("Strategies",)

    def task(self) -> str:
        return "How many strategies does MAX have?"

    def conventions(self) -> str:
        return "A strategy chooses a move only at the MAX nodes that it can reach."

    @cached_property
    def counts(self) -> dict[str, int]:
        drafts = self.tree.drafts()
        return {name: count_strategies(Tree(drafts[name])) for name in self.tree}

    def record(self) -> None:
        return None

    def solve(self) -> str:
        return spelt(count_strategies(self.tree))

    def read(self, typed: object) -> str:
        return spelt(read_numeric_answer(typed))

    def mistakes(self) -> Mistakes:
        choices = [len(n.children) for n in self.tree.nodes.values() if n.player is MAX]
        yield "players swapped", spelt(count_strategies(self.tree, MIN))
        yield "paths counted", spelt(len(self.tree.leaves))
        yield "unreached nodes counted", spelt(prod(choices))
        yield "choices added up", spelt(sum(choices))
        for depth in range(self.tree.height):
            if (count := self.adding_on(depth)) != len(self.tree.leaves):
                yield "sum for product", spelt(count)

    def adding_on(self, depth: int) -> int:
        """The count, if it is added up on this level whoever moves there."""
        counts: dict[str, int] = {}
        for node in self.tree.bottom_up():
            below = [counts[child] for child in node.children] or [1]
            adds = node.player is MAX or node.depth == depth
            counts[node.name] = sum(below) if adds else prod(below)
        return counts[self.tree.initial]

    def guesses(self, given: str) -> float:
        return 3 * max(len(self.tree.leaves), self.counts[self.tree.initial])

    def near_misses(self) -> list[str]:
        count = self.counts[self.tree.initial]
        return [spelt(n) for n in (2 * count, count + 1, count + 2, 3 * count)]

    def lookalikes(self, dice: random.Random) -> Iterator[str]:
        """A run of four counts, in which the key is as likely to have any place."""
        count = self.counts[self.tree.initial]
        step = max(1, count // 4)
        below = min(int(dice.random() * 4), count - 1)
        return (spelt(count + step * (place - below)) for place in range(4))

    def sum_at(self, name: str) -> str:
        node = self.tree[name]
        sign = " + " if node.player is MAX else " × "
        parts = sign.join(str(self.counts[child]) for child in node.children)
        return (
            f"{name} has {f'{parts} = ' * (len(node.children) > 1)}{self.counts[name]}"
        )

    def worked_at(self, name: str) -> Fault:
        said = "A leaf counts 1; add at a MAX node, and multiply at a MIN node."
        return Fault(f"{said} So {self.sum_at(name)}.", name)

    def fault(self, given: str) -> Fault:
        inner = inner_nodes(self.tree)
        for node in inner:
            if spelt(self.counts[node.name]) == given:
                said = f"That counts only the strategies under {node.name}: "
                return Fault(f"{said}{self.sum_at(str(node.parent))}.", node.parent)
        # A MIN node where a sum and a product differ is the likeliest to be wrong.
        for node in reversed(inner):
            below = [self.counts[child] for child in node.children]
            if node.player is MIN and sum(below) != prod(below) > 1:
                return self.worked_at(node.name)
        return self.worked_at(inner[:2][-1].name)

    def figure(self) -> Looks:
        return {name: Look(str(count), "done") for name, count in self.counts.items()}

    def ladder(self) -> list[str]:
        return [
            RULE,
            "Count upwards. MAX picks one child, so its counts add; every reply by MIN "
            "needs a plan of its own, so those multiply.",
            self.worked_at(inner_nodes(self.tree)[:2][-1].name).reason,
        ]

    def working(self) -> list[str]:
        return [
            "A leaf counts 1. Counts add at MAX nodes, and multiply at MIN nodes.",
            *by_level(self.tree, {name: self.sum_at(name) for name in self.tree}),
        ]
