"""A game tree that is written out in full."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, product
from os import PathLike
from string import ascii_uppercase
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from gametree.catalogue import specialist
from gametree.model.errors import GameTreeError, Misread, is_number
from gametree.model.game import MAX, MIN, Game, Player, State, as_player
from gametree.model.words import counted, listed

if TYPE_CHECKING:
    import graphviz
    import networkx

MAX_NODES = 1_000_000
MAX_LEVELS = 1_000  # below the root


class Position(NamedTuple):
    """What a node shows of the real game that it was unfolded from."""

    text: str
    board: tuple[str, ...] | None = None
    move: str = ""  # the move that led here
    over: bool = False  # if not, a leaf's value is an estimate, or there is none


def position_of(game: Game, state: State, move: str, over: bool) -> Position:
    rows = game.board(state) or ()
    board = tuple([r if isinstance(r, str) else "".join(map(str, r)) for r in rows])
    return Position(str(game.show(state)), board or None, move, over)


class Node(NamedTuple):
    name: str
    player: Player | None  # None at a leaf
    value: float | None  # None at an inner node, and at a position left unexplored
    children: tuple[str, ...]
    parent: str | None
    depth: int
    position: Position | None


@dataclass(eq=False, slots=True, repr=False)
class Draft:
    """A node that can still be changed. `Tree` checks it and fills in the gaps."""

    value: Any = None
    children: list["Draft"] = field(default_factory=list)
    name: str | None = None
    player: Player | None = None
    position: Position | None = None
    at: int | None = None  # where it stands in the text that it was read from


class Tree(Game):
    """A game whose states are node names and whose actions are child indices.

    Make one with `gt.tree`, `gt.load` or `gt.unfold`. It never changes.
    """

    initial: str

    def __init__(self, root: Draft, players: Sequence[Player] = (MAX, MIN)) -> None:
        """Nodes with no player take one from `players`, by depth. Names the drafts."""
        if not isinstance(root, Draft):
            raise GameTreeError("Make a tree with gt.tree(...), with a small t.")
        walked = _flattened(root)
        _name(walked)
        nodes: dict[str, Node] = {}
        for draft, parent, depth in walked:
            name, above = str(draft.name), parent.name if parent else None
            children = tuple([str(child.name) for child in draft.children])
            player = draft.player or players[depth % len(players)]
            if children:
                node = Node(name, player, None, children, above, depth, draft.position)
            else:
                node = Node(name, None, _value(draft), (), above, depth, draft.position)
            nodes[name] = node
        self._nodes = nodes
        self.initial = str(root.name)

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
    def movers(self) -> dict[Player, str]:
        """Everyone who moves in this tree, and the first node where they do."""
        return {node.player: node.name for node in self.bottom_up() if node.player}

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

    def player(self, state: str) -> Player:
        node = self[state]
        if node.player is None and node.parent is not None:
            return self.player(node.parent).opponent
        return node.player or MAX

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

    def utility(self, state: str, player: Player) -> float:
        node = self[state]
        if node.children:
            raise GameTreeError(f"{state} is not a leaf, so it has no utility.")
        if node.value is None:
            raise GameTreeError(
                f"{state} has no value: the game is not over there. "
                "Unfold it further, or with evaluate=."
            )
        return node.value if as_player(player) is MAX else -node.value

    def show_action(self, state: str, action: int) -> str:
        child = self[self.result(state, action)]
        return child.position.move if child.position else f"to {child.name}"

    def board(self, state: str) -> tuple[str, ...] | None:
        position = self[state].position
        return position.board if position else None

    def drafts(self) -> dict[str, Draft]:
        """A copy to edit. `Tree(drafts[tree.initial])` makes it a tree again."""
        drafts: dict[str, Draft] = {}
        for n in self.bottom_up():
            children = [drafts[child] for child in n.children]
            drafts[n.name] = Draft(n.value, children, n.name, n.player, n.position)
        return drafts

    def with_leaves(self, values: Mapping[str, float]) -> "Tree":
        """The same tree with other values at some leaves."""
        if not isinstance(values, Mapping):
            raise GameTreeError("Give the new values by name: with_leaves({'A': 7}).")
        drafts = self.drafts()
        for name, value in values.items():
            if self[name].children:
                raise GameTreeError(f"{name} is not a leaf, so it takes no value.")
            drafts[name].value = value
        return Tree(drafts[self.initial])

    def to_nested(self) -> Any:
        """The leaf values as nested lists, without names or players."""
        nested: dict[str, Any] = {}
        for node in self.bottom_up():
            nested[node.name] = [nested.pop(c) for c in node.children] or node.value
        return nested[self.initial]

    def to_networkx(self) -> "networkx.DiGraph":
        """Node names, each with its `player` or `value`. `gt.tree` takes it back."""
        import networkx  # slow to load, and most trees never need it

        graph = networkx.DiGraph()
        for node in self._nodes.values():
            facts = {key: getattr(node, key) for key in ("player", "value", "position")}
            graph.add_node(
                node.name, **{k: v for k, v in facts.items() if v is not None}
            )
            if node.parent is not None:
                graph.add_edge(node.parent, node.name)
        return graph

    def to_graphviz(self) -> "graphviz.Digraph":
        """A `graphviz.Digraph`, which shows itself even with no `dot` installed."""
        return specialist("to_graphviz", self)(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the tree as JSON, for `gt.load`."""
        specialist("save", self)(self, path)

    def _repr_mimebundle_(self, **options: object) -> object:
        return specialist("show", self)(self)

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


def check_limits(nodes: int, depth: int = 0, at: int | None = None) -> None:
    if nodes > MAX_NODES:
        raise Misread(at, f"A tree may have at most {MAX_NODES:,} nodes.")
    if depth > MAX_LEVELS:
        raise Misread(at, f"A tree may be at most {MAX_LEVELS:,} levels deep.")


def distinct_names(drafts: Iterable[Draft]) -> set[str]:
    """The names that these drafts have so far. None may come twice."""
    names: set[str] = set()
    for draft in drafts:
        if draft.name in names:
            cause = f"Two nodes are called {draft.name}. Give each its own name."
            raise Misread(draft.at, cause)
        if draft.name is not None:
            names.add(draft.name)
    return names


def letters() -> Iterator[str]:
    """A, B, … Z, AA, AB, …"""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


Walked = list[tuple[Draft, Draft | None, int]]  # each node, its parent and its depth


def _flattened(root: Draft) -> Walked:
    walked: Walked = []
    stack: Walked = [(root, None, 0)]
    while stack:
        walked.append(stack.pop())
        draft, _, depth = walked[-1]
        check_limits(len(walked), depth, draft.at)
        if draft.children:
            stack += [(child, draft, depth + 1) for child in reversed(draft.children)]
    return walked


def _name(walked: Walked) -> None:
    """Letter the leaves from the left, and number inner nodes level by level."""
    taken = distinct_names(draft for draft, _, _ in walked)
    root = walked[0][0]
    if root.name is None and root.children and "Root" not in taken:
        root.name = "Root"
    unnamed = [entry for entry in walked if entry[0].name is None]
    free_letters = (name for name in letters() if name not in taken)
    for draft, _, _ in unnamed:
        if not draft.children:
            draft.name = next(free_letters)
    free_numbers = (f"N{i}" for i in count(1) if f"N{i}" not in taken)
    for draft, _, _ in sorted(unnamed, key=lambda entry: entry[2]):
        if draft.children:
            draft.name = next(free_numbers)


def _value(leaf: Draft) -> Any:
    unexplored = leaf.value is None and leaf.position and not leaf.position.over
    if not unexplored and not is_number(leaf.value):
        raise GameTreeError(
            f"Leaf {leaf.name} is {leaf.value!r}, which is not a number. "
            "Every leaf needs one; +∞ and −∞ are allowed."
        )
    return int(leaf.value) if isinstance(leaf.value, bool) else leaf.value
