"""Strategies: one move at each of a player's nodes, and every reply to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import prod

from gametree.model.game import MAX, Game, Player, as_player
from gametree.model.tree import Node, Tree
from gametree.model.unfold import as_tree
from gametree.model.words import listed, numeral
from gametree.notation.names import read_leaves
from gametree.replay.steps import Look
from gametree.search.minimax import node_values


@dataclass(frozen=True)
class Strategy:
    leaves: tuple[str, ...]  # from left to right
    value: float  # what it guarantees, from MAX's point of view
    player: Player
    tree: Tree = field(repr=False, compare=False)

    def __str__(self) -> str:
        return ",".join(self.leaves)

    def _repr_mimebundle_(self, **options: object) -> object:
        from gametree.widgets.display import show_picture

        return show_picture(self)


@dataclass(frozen=True)
class StrategyCheck:
    valid: bool
    value: float | None  # None if the leaves are no strategy
    reason: str
    leaves: tuple[str, ...]
    player: Player
    tree: Tree = field(repr=False, compare=False)
    node: str | None = None  # the first node that breaks the rule,
    children: tuple[str, ...] = ()  # and its rival choices or uncovered replies

    def __bool__(self) -> bool:
        return self.valid


def touched(tree: Tree, leaves: Iterable[str]) -> set[str]:
    """The nodes that have one of these leaves under them, and the leaves."""
    names = set(leaves)
    for node in tree.bottom_up():
        if node.name in names and node.parent is not None:
            names.add(node.parent)
    return names


def check_strategy(
    game: Game, leaves: str | Iterable[str] | Strategy, player: Player | str = MAX
) -> StrategyCheck:
    """Whether these leaves are those of one strategy, and why or why not."""
    tree, player = as_tree(game), as_player(player)
    names = read_leaves(tree, leaves.leaves if isinstance(leaves, Strategy) else leaves)
    if not names:
        reason = "No leaf is chosen, and a strategy has at least one."
        return StrategyCheck(False, None, reason, names, player, tree)
    inside = touched(tree, names)
    for name, node in tree.nodes.items():
        if name not in inside:
            continue
        kept = tuple(child for child in node.children if child in inside)
        if node.player is player and len(kept) > 1:
            reason = (
                f"At {name} these leaves take {listed(kept)}, but {player} moves "
                "there and a strategy must choose exactly one."
            )
            return StrategyCheck(False, None, reason, names, player, tree, name, kept)
        if node.player is player.opponent and kept != node.children:
            rest = tuple(child for child in node.children if child not in inside)
            verb = "open with" if node.parent is None else "reply"
            reason = (
                f"At {name}, {player.opponent} may {verb} {listed(rest, 'or')}, which "
                "these leaves do not cover; a strategy must meet every reply."
            )
            return StrategyCheck(False, None, reason, names, player, tree, name, rest)
    value = _strategy(tree, names, player).value
    worst = next(name for name in names if tree[name].value == value)
    reason = (
        f"It makes one choice at each {player} node it reaches and meets every "
        f"{player.opponent} reply; its worst leaf for {player} is "
        f"{worst} = {numeral(value)}."
    )
    return StrategyCheck(True, value, reason, names, player, tree)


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


def best_strategy(game: Game, player: Player | str = MAX) -> Strategy:
    """The strategy that exam keys list: the leftmost best child at every choice."""
    tree, player = as_tree(game), as_player(player)
    values = node_values(tree)

    def best(node: Node) -> list[str]:
        return [c for c in node.children if values[c] == values[node.name]]

    return next(_choose(tree, player, best))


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
        yield _strategy(tree, _leaves(tree, follow), player)
        while picks and picks[-1] + 1 == sizes[len(picks) - 1]:
            picks.pop()
        if not picks:
            return
        picks[-1] += 1


def _strategy(tree: Tree, leaves: tuple[str, ...], player: Player) -> Strategy:
    worst = min if player is MAX else max
    value = worst(tree.utility(leaf, MAX) for leaf in leaves)
    return Strategy(leaves, value, player, tree)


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
