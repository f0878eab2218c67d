"""Conspiracy numbers (McAllester, 1988): how many leaves must change."""

from collections.abc import Mapping
from math import inf

from gametree.model.errors import GameTreeError, is_number
from gametree.model.game import MAX, Game
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.replay.listing import shows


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


@shows(_conspiracy_number)
def conspiracy_number(tree: Game, x: float, node: str | None = None) -> float:
    """The fewest leaves that must change for the root, or `node`, to be worth x.

    A leaf where a real game is over cannot change, so the answer may be infinite.
    """
    tree = as_tree(tree)
    name = tree.initial if node is None else tree[node].name
    return conspiracy_numbers(tree, x)[0][name]
