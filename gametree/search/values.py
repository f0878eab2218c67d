"""The value of every node, in a tree of any kind."""

import re
from collections.abc import Callable

import gametree as gt
from gametree.model.game import CHANCE, Value
from gametree.model.tree import Tree
from gametree.model.watcher import Result
from gametree.model.words import numeral, reckoned
from gametree.replay.steps import Look
from gametree.replay.trace import trace
from gametree.search.minimax import node_values

# The public searches that the workbench and `gametree draw` offer, and their labels.
TREE_SEARCHES = {
    "alphabeta": "Alpha-beta",
    "minimax": "Minimax",
    "colour": "Colouring",
    "sss_star": "SSS*",
    "expectiminimax": "Expectiminimax",
    "star1": "Star1",
    "maxn": "Max-n",
}
SEARCH_MENU = TREE_SEARCHES | {"best_strategy": "Best strategy"}
SEARCH_MENU |= {"check_strategy": "Strategy check"}


def by_the_menu(message: str) -> str:
    """A search that it names as a function is named as it is in the menu."""
    labels = {f"gt.{name}": f"Search ▸ {label}" for name, label in SEARCH_MENU.items()}
    return re.sub(r"gt\.\w+", lambda name: labels.get(name[0], name[0]), message)


def search_for(tree: Tree) -> Callable[..., Result]:
    """The usual search for this kind of tree."""
    if tree.is_two_player:
        return gt.alphabeta
    return gt.maxn if tree.numbered_players else gt.expectiminimax


def search_asked_for(tree: Tree) -> Callable[..., Result]:
    """The one that its source names, as a Pacman test does, or else the usual one."""
    return getattr(gt, tree.origin.search) if tree.origin.search else search_for(tree)


def exact_values(tree: Tree) -> dict[str, Value]:
    if tree.is_two_player:
        return node_values(tree)
    events = trace(search_for(tree), tree).events
    return {e.node: e.facts["value"] for e in events if e.kind in ("read", "leave")}


def best_children(tree: Tree, name: str, values: dict[str, Value]) -> list[str]:
    """All that tie for the mover. Chance prefers none."""
    node = tree[name]
    if node.player is CHANCE:
        return []
    if isinstance(node.player, int):
        own = node.player - 1
        return [c for c in node.children if values[c][own] == values[name][own]]
    return [child for child in node.children if values[child] == values[name]]


def value_looks(tree: Tree) -> dict[str, Look]:
    """Every node with its value, and every best move marked."""
    values, written = exact_values(tree), numeral if tree.is_two_player else reckoned
    best = {child for name in tree for child in best_children(tree, name, values)}
    return {
        name: Look(
            text=written(values[name]) if node.children else numeral(node.value or 0),
            tone="done" if node.children else "plain",
            edge="best" if name in best else "plain",
        )
        for name, node in tree.nodes.items()
    }
