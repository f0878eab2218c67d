"""Counting and listing strategies: one move at each turn, and every reply to it."""

from collections.abc import Callable, Iterator, Sequence
from math import prod

from gametree.model.game import MAX, Game, Player, as_player
from gametree.model.tree import Node, Tree
from gametree.model.unfold import as_tree
from gametree.search.minimax import node_values
from gametree.search.strategy_check import Strategy


def count_strategies(game: Game, player: Player | str = MAX) -> int:
    """1 at a leaf, the sum at the player's nodes, the product at the opponent's."""
    tree, player = as_tree(game), as_player(player)
    counts: dict[str, int] = {}
    for node in tree.bottom_up():
        below = [counts.pop(child) for child in node.children]
        counts[node.name] = sum(below) if node.player is player else prod(below)
    return counts[tree.initial]


def strategies(game: Game, player: Player | str = MAX) -> Iterator[Strategy]:
    """Every strategy, leftmost choices first. Each is made only when asked for."""
    return _choose(as_tree(game), as_player(player), lambda node: node.children)


def optimal_strategies(game: Game, player: Player | str = MAX) -> Iterator[Strategy]:
    """Every strategy that guarantees the minimax value, lazily."""
    tree, player = as_tree(game), as_player(player)
    gain = {name: player.sign * value for name, value in node_values(tree).items()}

    def good_enough(node: Node) -> list[str]:
        return [c for c in node.children if gain[c] >= gain[tree.initial]]

    return _choose(tree, player, good_enough)


def initial_clusters(game: Game, player: Player | str = MAX) -> tuple[str, ...]:
    """The leaves reached by all the player's moves and each leftmost reply."""
    tree, player = as_tree(game), as_player(player)
    return _leaves(tree, lambda n: n.children if n.player is player else n.children[:1])


def _leaves(tree: Tree, follow: Callable[[Node], Sequence[str]]) -> tuple[str, ...]:
    leaves, stack = [], [tree.initial]
    while stack:
        node = tree[stack.pop()]
        if node.children:
            stack += reversed(follow(node))
        else:
            leaves.append(node.name)
    return tuple(leaves)


def _choose(
    tree: Tree, player: Player, options: Callable[[Node], Sequence[str]]
) -> Iterator[Strategy]:
    """Count through the choices like an odometer, the rightmost turning fastest."""
    picks: list[int] = []  # the option taken at each choice, in the order met
    sizes: list[int] = []

    def follow(node: Node) -> Sequence[str]:
        if node.player is not player:
            return node.children
        allowed = options(node)
        sizes.append(len(allowed))
        if len(picks) < len(sizes):
            picks.append(0)
        return [allowed[picks[len(sizes) - 1]]]

    while True:
        sizes.clear()
        yield Strategy.of(tree, _leaves(tree, follow), player)
        while picks and picks[-1] + 1 == sizes[len(picks) - 1]:
            picks.pop()
        if not picks:
            return
        picks[-1] += 1
