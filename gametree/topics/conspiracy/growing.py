"""A search tree that is kept in memory, and grown one leaf at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from gametree.model.checks import checked_evaluator
from gametree.model.drafts import MAX_LEVELS
from gametree.model.errors import check_count
from gametree.model.game import MAX, Action, Evaluator, Game, Player, State
from gametree.model.watcher import MAX_VISITS, Result, Watcher
from gametree.model.words import counted, listed, numeral
from gametree.replay.recording import Event
from gametree.replay.story import Story, prediction, value_options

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
        leaf.player = game.player(state)
        actions = self.watch.enter(state, leaf.player, game.actions(state))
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
            self.watch.choose(node.state, child.action)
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


class GrowingStory(Story):
    """For the searches that grow a tree. A node is hidden until it is read."""

    shows_unmet_nodes = False

    def why_stopped(self) -> str:
        raise NotImplementedError

    def begin(self) -> None:
        self.root = self.tree.initial
        self.values: dict[str, float] = {}
        for name in self.tree:
            self.set(name, tone="hidden")

    def reveal(self, name: str, value: float) -> None:
        self.values[name] = value
        tone = "done" if self.over(name) else "plain"
        self.set(name, text=numeral(value), tone=tone)
        self.status = f"Nodes: {len(self.values):,}"

    def over(self, name: str) -> bool:
        node = self.tree[name]
        at = node.position
        return not node.children and (not at or at.over)

    def on_read(self, event: Event) -> None:
        self.reveal(event.node, event.facts["value"])

    def on_expanded(self, event: Event) -> None:
        name, backed_up = event.node, event.facts["values"]
        node, changes = self.tree[name], []
        for above, value in zip(self.tree.path(name)[::-1], backed_up, strict=True):
            if value != self.values[above]:
                changes.append(above)
            self.reveal(above, value)
        below = [self.values[child] for child in node.children]
        said = f"{name} is expanded, and {node.player} takes {numeral(backed_up[0])}"
        if len(below) > 1:
            said += f" from {listed(map(numeral, below))}"
        if changes[1:]:
            said += f"; that changes {listed(changes[1:])} too"
        elif not changes:
            said += ", which changes nothing"
        if ended := [child for child in node.children if self.over(child)]:
            said += f". The game is over at {listed(ended)}"
        prompt = (
            f"{node.player} moves at {name}, whose children are worth "
            f"{listed(map(numeral, below), most=len(below))}. What is {name} worth now?"
        )
        self.send(numeral(backed_up[0]), node.children[below.index(backed_up[0])], name)
        ask = prediction(name, prompt, value_options(below), numeral(backed_up[0]))
        self.step("read", name, said + ".", ask)

    def end(self) -> None:
        """Show the line of best play, and say why the search has stopped."""
        nodes, value = self.run.line_nodes, numeral(self.run.value)
        for name in self.values:
            self.set(name, ring="", edge="plain")
        for name in nodes:
            self.set(name, edge="chosen", tone="chosen")
        said = f"The game is over before it starts, so it is worth {value}."
        if len(nodes) > 1:
            move = self.tree.show_action(
                self.root, self.tree[self.root].children.index(nodes[1])
            )
            size = counted(len(self.values), "node")
            said = (
                f"{self.why_stopped()} The move is {move}, worth {value}, from {size}."
            )
        self.step("finish", None, said)
