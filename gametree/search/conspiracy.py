"""Conspiracy numbers (McAllester, 1988), and the search that makes them large."""

from collections.abc import Mapping
from math import inf
from typing import Any

from gametree.model.checks import is_number
from gametree.model.errors import GameTreeError, check_count
from gametree.model.game import MAX, Evaluator, Game
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.model.watcher import Watcher
from gametree.search.growing import BUDGET, GrowingNode, GrowingTree, Grown
from gametree.search.limits import utility_range


def _conspiracy_number(
    tree: Tree, x: float
) -> tuple[dict[str, float], dict[str, float]]:
    cn: dict[str, float] = {}
    value: dict[str, float] = {}
    for name in reversed(list(tree)):  # children first
        node = tree[name]
        if not node.children:
            value[name] = tree.utility(name, MAX)
            fixed = node.position and node.position.over
            cn[name] = 0 if value[name] == x else inf if fixed else 1
            continue
        pick = max if node.player is MAX else min
        value[name] = pick(value[child] for child in node.children)
        if pick(value[name], x) == x:  # the mover likes x: one child will do
            cn[name] = min(cn[child] for child in node.children)
        else:  # every child that the mover likes better must change
            better = [c for c in node.children if pick(value[c], x) != x]
            cn[name] = sum(cn[child] for child in better)
    return cn, value


def conspiracy_numbers(tree: Tree, x: float) -> tuple[Mapping[str, float], list[str]]:
    """Every node's conspiracy number for x, and a smallest conspiracy for the root."""
    if not is_number(x):
        raise GameTreeError(f"The value to reach must be a number, not {x!r}.")
    cn, value = _conspiracy_number(tree, x)
    leaves, stack = [], [tree.initial] if 0 < cn[tree.initial] < inf else []
    while stack:
        node = tree[stack.pop()]
        pick = max if node.player is MAX else min
        if not node.children:
            leaves.append(node.name)
        elif better := [c for c in node.children if pick(value[c], x) != x]:
            stack += reversed(better)
        else:
            stack.append(min(node.children, key=cn.__getitem__))
    return cn, leaves


def conspiracy_number(tree: Game, x: float, node: str | None = None) -> float:
    """The fewest leaves that must change for the root, or `node`, to be worth x.

    A leaf where a real game is over cannot change, so the answer may be infinite.
    """
    tree = as_tree(tree)
    name = tree.initial if node is None else tree[node].name
    return conspiracy_numbers(tree, x)[0][name]


class ConspiracyTree(GrowingTree):
    """Keeps every node's conspiracy numbers up to date, as far as the threshold.

    `reach[node]` is two lists, whose entries k are the least and the most that the
    node can be made worth by changing k leaves.
    """

    def __init__(self, threshold: int, *growing: Any) -> None:
        super().__init__(*growing)
        # No conspiracy is bigger than the tree, so a higher threshold adds only work.
        self.threshold = min(threshold, self.budget + 1000)
        self.pays = utility_range(self.game)
        self.reach: dict[GrowingNode, tuple[list[float], list[float]]] = {}

    def likely_values(self) -> tuple[float, float]:
        """The ends of the interval of values that are under the threshold."""
        lows, highs = self._reach(self.root)
        return lows[-1], highs[-1]

    def cn(self, node: GrowingNode, x: float) -> int:
        lows, highs = self._reach(node)
        return sum(low > x for low in lows) + sum(high < x for high in highs)

    def surest(self) -> GrowingNode | None:
        """Of the root's best children, the one that the most leaves must spoil."""
        sign, against = self.root.player.sign, 0 if self.root.player is MAX else 1
        return max(
            self.root.best_first(),
            key=lambda child: [sign * v for v in self._reach(child)[against]],
            default=None,
        )

    def expand(self, leaf: GrowingNode) -> None:
        super().expand(leaf)
        for node in leaf.up():
            lows, highs = zip(*map(self._reach, node.children), strict=True)
            # One child is enough to move a node its mover's way. Against its mover,
            # each change deals with the best value that is still standing.
            if node.player is MAX:
                low = sorted((v for each in lows for v in each), reverse=True)
                high = [max(values) for values in zip(*highs, strict=True)]
            else:
                low = [min(values) for values in zip(*lows, strict=True)]
                high = sorted(v for each in highs for v in each)
            self.reach[node] = low[: self.threshold], high[: self.threshold]

    def _reach(self, node: GrowingNode) -> tuple[list[float], list[float]]:
        if node not in self.reach:
            value, more = node.value, self.threshold - 1
            ends = [value] if node.over else [value, *self.pays]
            self.reach[node] = (
                [value, *[min(ends)] * more],
                [value, *[max(ends)] * more],
            )
        return self.reach[node]


def _conspiracy_search(tree: ConspiracyTree, watch: Watcher) -> None:
    while True:
        node = tree.root
        low, high = tree.likely_values()
        watch.fact("range", node.state, low=low, high=high)
        if low == high:
            return
        v = node.value  # attack the end further from it
        lower = high == v or v - low > high - v
        x = low if lower else high
        watch.fact("attack", node.state, x=x, lower=lower)
        while below := node.children:
            cn = [tree.cn(c, x) for c in below]
            if (node.player is MAX) != lower:  # any one
                node = below[cn.index(min(cn))]
            elif lower:  # all those above x must fall
                node = next(c for c in below if c.value > x)
            else:  # all those below x must rise
                node = next(c for c in below if c.value < x)
            watch.fact("descend", node.state, cn=cn)
        tree.expand(node)


def conspiracy_search(
    game: Game,
    evaluate: Evaluator | None = None,
    *,
    threshold: int = 2,
    budget: int = BUDGET,
    watch: Watcher | None = None,
) -> Grown:
    """Grow a tree until it would take `threshold` leaves to change the root's value.

    It stops early when `budget` nodes leave no room for another set of children.
    """
    check_count("threshold", threshold, 2)
    tree = ConspiracyTree(threshold, game, evaluate, budget, watch)
    with tree.growing():
        _conspiracy_search(tree, tree.watch)
    # A child may tie for best on an estimate, while another has settled the value.
    return tree.result(tree.surest() if tree.settled else None)
