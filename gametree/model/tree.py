"""A game tree that is written out in full."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from os import PathLike
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from gametree.model.drafts import (
    Draft,
    Position,
    count_players,
    flattened,
    give_names,
    give_probabilities,
    leaf_value,
)
from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import (
    CHANCE,
    MAX,
    MIN,
    Game,
    Mover,
    Value,
    as_player,
    next_player,
    players_of,
)
from gametree.model.words import counted, listed

if TYPE_CHECKING:
    import graphviz
    import networkx


class Node(NamedTuple):
    name: str
    player: Mover | None  # None at a leaf
    value: Value | None  # None at an inner node, and at a position left unexplored
    children: tuple[str, ...]
    parent: str | None
    depth: int
    position: Position | None
    probability: Fraction | None  # None unless the parent is a chance node
    move: str  # the name of the edge from the parent, if it has one

    @property
    def own_move(self) -> str:
        """The move's name, unless the position gives it already."""
        return "" if self.position and self.position.move == self.move else self.move


class Origin(NamedTuple):
    """How a tree was read. An edited tree has none, and equality ignores it."""

    notation: str = ""
    passed_over: tuple[str, ...] = ()  # words of the source that are not in the tree
    remark: str = ""
    search: str = ""  # the one that the source asks for, and its rule for cuts
    cut: str = ""


class Tree(Game):
    """A game whose states are node names and whose actions are child indices.

    Make one with `gt.tree`, `gt.load` or `gt.unfold`. It never changes.
    """

    initial: str
    origin = Origin()

    def __init__(self, root: Draft, players: Sequence[Mover] = (MAX, MIN)) -> None:
        """Nodes with no player take one from `players`, by depth. Names the drafts."""
        if not isinstance(root, Draft):
            raise GameTreeError("Make a tree with gt.tree(...), with a small t.")
        walked = flattened(root)
        give_names(walked)
        give_probabilities(walked)
        self.numbered_players = count_players(walked)
        self.initial = str(root.name)
        self._nodes: dict[str, Node] = {}
        for draft, parent, depth in walked:
            children = tuple([str(child.name) for child in draft.children])
            player = players[depth % len(players)]
            self._nodes[str(draft.name)] = Node(
                str(draft.name),
                (draft.player or player) if children else None,
                None if children else leaf_value(draft),
                children,
                parent.name if parent else None,
                depth,
                draft.position,
                draft.probability,
                draft.move or (draft.position.move if draft.position else ""),
            )

    @property
    def nodes(self) -> Mapping[str, Node]:
        """Every node by name: parents before children, and left before right."""
        return MappingProxyType(self._nodes)

    @property
    def leaves(self) -> dict[str, Any]:
        """The value of each leaf by name, from left to right."""
        return {n.name: n.value for n in self._nodes.values() if not n.children}

    @cached_property
    def height(self) -> int:
        return max(node.depth for node in self._nodes.values())

    @cached_property
    def movers(self) -> dict[Mover, str]:
        """Everyone who moves in this tree, and the first node where they do."""
        return {node.player: node.name for node in self.bottom_up() if node.player}

    @property
    def is_two_player(self) -> bool:
        """Whether it is a game of MAX and MIN, with no chance."""
        return not self.numbered_players and CHANCE not in self.movers

    def __getitem__(self, name: str) -> Node:
        try:
            return self._nodes[name]
        except (KeyError, TypeError):
            raise GameTreeError(
                f"This tree has no node called {name!r}. "
                f"Its leaves are {listed(self.leaves, most=26)}."
            ) from None

    def bottom_up(self) -> Iterator[Node]:
        """Every node, each after all its children."""
        return reversed(self._nodes.values())

    def below(self, name: str) -> Iterator[Node]:
        """A node and everything under it, in the order of `nodes`."""
        stack = [name]
        while stack:
            node = self[stack.pop()]
            yield node
            stack.extend(reversed(node.children))

    def leaves_below(self, name: str) -> list[str]:
        return [node.name for node in self.below(name) if not node.children]

    def path(self, name: str) -> list[str]:
        """The names from the root down to this node."""
        names = [name]
        while (parent := self[names[-1]].parent) is not None:
            names.append(parent)
        return names[::-1]

    def player(self, state: str) -> Mover:
        """At a leaf, whose turn it would be if the game went on."""
        if player := self[state].player:
            return player
        for name in reversed(self.path(state)[:-1]):
            if (before := self.player(name)) is not CHANCE:
                return next_player(before, self.numbered_players)
        return players_of(self)[0]

    def actions(self, state: str) -> range:
        return range(len(self[state].children))

    def result(self, state: str, action: int) -> str:
        children = self[state].children
        if action not in range(len(children)):
            raise GameTreeError(
                f"{state} has {counted(len(children), 'child', 'children')}, "
                f"numbered from 0, so {action!r} is not a move there."
            )
        return children[int(action)]

    def is_terminal(self, state: str) -> bool:
        return not self[state].children

    def utility(self, state: str, player: Mover) -> Value:
        node = self[state]
        if node.children:
            raise GameTreeError(f"{state} is not a leaf, so it has no utility.")
        if node.value is None:
            raise GameTreeError(
                f"{state} has no value: the game is not over there. "
                "Unfold it further, or with evaluate=."
            )
        if self.numbered_players:
            check_option("In this tree, a player", player, players_of(self))
            return node.value[int(player) - 1]
        return node.value if as_player(player) is MAX else -node.value

    def probability(self, state: str, action: int) -> Fraction:
        probability = self[self.result(state, action)].probability
        if probability is None:
            raise GameTreeError(
                f"{state} is not a chance node, so its moves have no probability."
            )
        return probability

    def show_action(self, state: str, action: int) -> str:
        child = self[self.result(state, action)]
        return child.move or f"to {child.name}"

    def board(self, state: str) -> tuple[str, ...] | None:
        position = self[state].position
        return position.board if position else None

    def drafts(self, kind: type[Draft] = Draft) -> dict[str, Any]:
        """A copy to edit. `Tree(drafts[tree.initial])` makes it a tree again."""
        drafts: dict[str, Draft] = {}
        for n in self.bottom_up():
            children = [drafts[child] for child in n.children]
            drafts[n.name] = kind(
                n.value, children, n.name, n.player, n.position, n.probability, n.move
            )
        return drafts

    def mirrored(self) -> "Tree":
        """The same tree from right to left. Every node keeps its name."""
        drafts = self.drafts()
        for draft in drafts.values():
            draft.children.reverse()
        return Tree(drafts[self.initial])

    def with_leaves(self, values: Mapping[str, Value]) -> "Tree":
        """The same tree with other values at some leaves."""
        if not isinstance(values, Mapping):
            raise GameTreeError("Give the new values by name: with_leaves({'A': 7}).")
        drafts = self.drafts()
        for name, value in values.items():
            if self[name].children:
                raise GameTreeError(f"{name} is not a leaf, so it takes no value.")
            drafts[name].value = tuple(value) if isinstance(value, list) else value
        return Tree(drafts[self.initial])

    def to_nested(self) -> Any:
        """The leaf values as nested lists, without names or players."""
        nested: dict[str, Any] = {}
        for node in self.bottom_up():
            nested[node.name] = [nested.pop(c) for c in node.children] or node.value
        return nested[self.initial]

    def to_networkx(self) -> "networkx.DiGraph":
        """Node names, each with its `player` or `value`. `gt.tree` takes it back.

        An edge has its `probability` and its `move`, if there are such.
        """
        import networkx  # slow to load, and most trees never need it

        graph = networkx.DiGraph()
        for node in self._nodes.values():
            facts = {key: getattr(node, key) for key in ("player", "value", "position")}
            graph.add_node(
                node.name, **{k: v for k, v in facts.items() if v is not None}
            )
            if node.parent is not None:
                said = {"probability": node.probability, "move": node.own_move}
                graph.add_edge(
                    node.parent, node.name, **{k: v for k, v in said.items() if v}
                )
        return graph

    def to_graphviz(self) -> "graphviz.Digraph":
        """A `graphviz.Digraph`, which shows itself even with no `dot` installed."""
        from gametree.drawing.dot import tree_diagram

        return tree_diagram(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the tree as JSON, for `gt.load`."""
        from gametree.notation.storage import save

        save(self, path)

    def _repr_mimebundle_(self, **options: object) -> object:
        from gametree.widgets.display import show_picture

        return show_picture(self)

    def __len__(self) -> int:
        return len(self._nodes)

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._nodes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._nodes == other._nodes

    def __hash__(self) -> int:
        return hash(tuple(self._nodes))

    def __repr__(self) -> str:
        leaves = counted(len(self.leaves), "leaf", "leaves")
        return f"<Tree: {counted(len(self), 'node')}, {leaves}>"


def cut_rule_for(game: object, given: str | None) -> str:
    """Unless one is given, the one that came with the tree, as a Pacman test's does."""
    if given is not None:
        return given
    if isinstance(game, Tree) and game.origin.cut and game.is_two_player:
        return game.origin.cut
    return ">="
