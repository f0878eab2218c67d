"""A search tree that is kept in memory, and grown one leaf at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from gametree.model.errors import check_count
from gametree.model.game import MAX, Action, Evaluator, Game, Player, State
from gametree.model.tree import MAX_LEVELS
from gametree.model.watcher import MAX_VISITS, Watcher
from gametree.search.limits import checked_evaluator
from gametree.search.result import Result

BUDGET = 1000  # nodes


@dataclass(frozen=True)
class Grown(Result):
    depth: int  # of the deepest leaf
    settled: bool  # False if the budget ran out first


@dataclass(eq=False, slots=True, repr=False)
class GrowingNode:
    state: State
    value: float  # an estimate at a leaf, and backed up elsewhere
    over: bool  # a finished game: its value cannot change
    parent: "GrowingNode | None"
    action: Action  # from the parent
    depth: int
    player: Player = MAX  # known once it is expanded
    children: list["GrowingNode"] = field(default_factory=list)

    def best_first(self) -> list["GrowingNode"]:
        """The children as the mover ranks them. Of equals, a win at once leads."""
        sign = self.player.sign
        return sorted(
            self.children,
            key=lambda c: (-sign * c.value, not (c.over and sign * c.value > 0)),
        )

    def up(self) -> Iterator["GrowingNode"]:
        """This node, its parent, and so on to the root."""
        node: GrowingNode | None = self
        while node:
            yield node
            node = node.parent


class _OutOfNodes(Exception):
    pass


class GrowingTree:
    def __init__(
        self, game: Game, evaluate: Evaluator | None, budget: int, watch: Watcher | None
    ) -> None:
        self.game, self.evaluate = game, checked_evaluator(game, evaluate)
        check_count("budget", budget, 1)
        self.budget, self.watch = budget, watch or Watcher()
        self.size = self.depth = self.widest = 0
        self.settled = False

    @contextmanager
    def growing(self) -> Iterator[None]:
        """Runs its block to the end, or until the budget is spent."""
        limit = 2 * self.budget + MAX_VISITS  # the budget is what stops this search
        with self.watch.over(self.game, limit), suppress(_OutOfNodes):
            self.root = self._node(self.game.initial, None, None)
            yield
            self.settled = True

    def expand(self, leaf: GrowingNode) -> None:
        """Give a leaf its children, and back their values up to the root."""
        no_room = self.size + self.widest > self.budget or leaf.depth == MAX_LEVELS
        if no_room and leaf.parent:  # the root must be expanded, to have a move
            raise _OutOfNodes
        game, state = self.game, leaf.state
        leaf.player, actions = game.player(state), list(game.actions(state))
        self.watch.enter(state, leaf.player, actions)
        leaf.children = [self._node(game.result(state, a), leaf, a) for a in actions]
        self.widest = max(self.widest, len(actions))
        for node in leaf.up():
            pick = max if node.player is MAX else min
            node.value = pick(child.value for child in node.children)
        values = [node.value for node in leaf.up()]
        self.watch.fact("expanded", state, values=values)

    def result(self, chosen: GrowingNode | None = None) -> Grown:
        """What was found. The move is to `chosen`, or else to the first best child."""
        node, moves = self.root, []
        while node.children:
            child = (chosen if node is self.root else None) or node.best_first()[0]
            self.watch.leave(node.state, node.value, child.action)
            moves.append(child.action)
            node = child
        move = moves[0] if moves else None
        return Grown(self.root.value, move, self.size, self.depth, self.settled)

    def _node(
        self, state: State, parent: GrowingNode | None, action: Action
    ) -> GrowingNode:
        over = self.game.is_terminal(state)
        value = self.game.utility(state, MAX) if over else self.evaluate(state)
        self.watch.read(state, value)
        depth = parent.depth + 1 if parent else 0
        self.size, self.depth = self.size + 1, max(self.depth, depth)
        return GrowingNode(state, value, over, parent, action, depth)
