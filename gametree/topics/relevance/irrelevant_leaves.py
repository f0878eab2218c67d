"""Which leaves can move the value of the root."""

from math import inf

from gametree.model.game import MAX, Game
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.search.minimax import node_values


def reach(tree: Tree) -> dict[str, tuple[float, float]]:
    """For each node, the least and the most that changing it alone makes the root.

    Set a node to x, and the root is worth x clamped to that range.
    """
    values = node_values(tree)
    ranges = {tree.initial: (-inf, inf)}
    for node in tree.nodes.values():
        low, high = ranges[node.name]
        maximise = node.player is MAX
        ranked = sorted(node.children, key=values.__getitem__, reverse=maximise)
        for child in node.children:
            ranges[child] = low, high
            rivals = [other for other in ranked[:2] if other != child]
            if rivals:
                rival = min(max(values[rivals[0]], low), high)
                ranges[child] = (rival, high) if maximise else (low, rival)
    return ranges


def irrelevant_leaves(game: Game) -> tuple[str, ...]:
    """The leaves that cannot change the root's value alone, from left to right."""
    tree = as_tree(game)
    ranges = reach(tree)
    return tuple(leaf for leaf in tree.leaves if ranges[leaf][0] == ranges[leaf][1])
