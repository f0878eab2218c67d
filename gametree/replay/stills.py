"""Looks for pictures that are not a step of a search."""

from gametree.analysis.strategies import Strategy, StrategyCheck, touched
from gametree.analysis.values import node_values
from gametree.model.tree import Tree
from gametree.model.words import numeral
from gametree.replay.frames import Look


def value_looks(tree: Tree) -> dict[str, Look]:
    """Every node with its minimax value, and every best move marked."""
    values = node_values(tree)
    return {
        name: Look(
            text=numeral(values[name]),
            tone="done" if node.children else "plain",
            edge="best" if values.get(node.parent or "") == values[name] else "plain",
        )
        for name, node in tree.nodes.items()
    }


def strategy_looks(strategy: Strategy | StrategyCheck) -> dict[str, Look]:
    """The subtree that some leaves span and, if it is no strategy, the fault."""
    tree = strategy.tree
    inside = touched(tree, strategy.leaves)
    looks = {name: Look(tone="chosen", edge="chosen") for name in inside}
    if isinstance(strategy, StrategyCheck) and strategy.node is not None:
        looks[strategy.node] = Look(text="!", tone="wrong", edge="chosen")
        for child in strategy.children:
            if child in inside:
                looks[child] = Look(tone="chosen", edge="wrong")
            else:
                looks[child] = Look(tone="wrong", edge="wrong", badge="open")
    return looks
