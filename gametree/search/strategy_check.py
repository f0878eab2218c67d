"""What a strategy is, and checking whether some leaves are those of one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from gametree.model.game import MAX, Game, Player, as_player
from gametree.model.tree import Node, Tree
from gametree.model.unfold import as_tree
from gametree.model.watcher import Watcher
from gametree.model.words import listed, numeral
from gametree.notation.names import read_leaves
from gametree.replay.listing import shows
from gametree.replay.recording import Event
from gametree.replay.steps import Look, Prediction
from gametree.replay.story import Story, numerals, prediction, tells, value_options


@dataclass(frozen=True)
class Strategy:
    leaves: tuple[str, ...]  # from left to right
    value: float  # what it guarantees, from MAX's point of view
    player: Player
    tree: Tree = field(repr=False, compare=False)

    @classmethod
    def of(cls, tree: Tree, leaves: Sequence[str], player: Player) -> "Strategy":
        value = _guarantee(tree, leaves, player, Watcher())
        return cls(tuple(leaves), value, player, tree)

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


def _touched(tree: Tree, leaves: Iterable[str], watch: Watcher) -> set[str]:
    inside = set(leaves)
    for node in tree.bottom_up():
        if node.name in inside and node.parent:
            inside.add(node.parent)
            watch.fact("touch", node.parent)
    return inside


def _first_fault(
    tree: Tree, inside: set[str], player: Player, watch: Watcher
) -> Node | None:
    # From the root down
    for node in tree.nodes.values():
        if node.name in inside and node.children:
            kept = [c for c in node.children if c in inside]
            if node.player is player:
                # Exactly one move
                holds = len(kept) == 1
                watch.fact("enter", node.name, kept=kept, holds=holds)
            else:
                # Every reply
                holds = len(kept) == len(node.children)
                watch.fact("enter", node.name, kept=kept, holds=holds)
            if not holds:
                return node
    return None


def _guarantee(
    tree: Tree, leaves: Iterable[str], player: Player, watch: Watcher
) -> float:
    values: list[float] = []
    for leaf in leaves:
        values.append(tree.utility(leaf, MAX))
        watch.fact("read", leaf, value=values[-1])
    return watch.leave(tree.initial, min(values) if player is MAX else max(values))


@shows(_touched, _first_fault, _guarantee)
def check_strategy(
    game: Game,
    leaves: str | Iterable[str] | Strategy,
    player: Player | str = MAX,
    *,
    watch: Watcher | None = None,
) -> StrategyCheck:
    """Whether these leaves are those of one strategy, and why or why not."""
    tree, player, watch = as_tree(game), as_player(player), watch or Watcher()
    names = read_leaves(tree, leaves.leaves if isinstance(leaves, Strategy) else leaves)
    if not names:
        reason = "No leaf is chosen, and a strategy has at least one."
        return StrategyCheck(False, None, reason, names, player, tree)
    inside = _touched(tree, names, watch)
    if node := _first_fault(tree, inside, player, watch):
        reason, blamed = _what_breaks(node, inside, player)
        return StrategyCheck(
            False, None, reason, names, player, tree, node.name, blamed
        )
    value = _guarantee(tree, names, player, watch)
    worst = next(name for name in names if tree[name].value == value)
    reason = (
        f"It makes one choice at each {player} node it reaches and meets every "
        f"{player.opponent} reply; its worst leaf for {player} is "
        f"{worst} = {numeral(value)}."
    )
    return StrategyCheck(True, value, reason, names, player, tree)


def _what_breaks(
    node: Node, inside: set[str], player: Player
) -> tuple[str, tuple[str, ...]]:
    """In words; and the rival choices, or else the uncovered replies."""
    if node.player is player:
        kept = tuple(child for child in node.children if child in inside)
        said = (
            f"At {node.name} these leaves take {listed(kept)}, but {player} moves "
            "there and a strategy must choose exactly one."
        )
        return said, kept
    rest = tuple(child for child in node.children if child not in inside)
    verb = "open with" if node.parent is None else "reply"
    said = (
        f"At {node.name}, {player.opponent} may {verb} {listed(rest, 'or')}, which "
        "these leaves do not cover; a strategy must meet every reply."
    )
    return said, rest


def touched(tree: Tree, leaves: Iterable[str]) -> set[str]:
    """The nodes that have one of these leaves under them, and the leaves."""
    return _touched(tree, leaves, Watcher())


def strategy_looks(strategy: Strategy | StrategyCheck) -> dict[str, Look]:
    """The subtree that some leaves span and, if it is no strategy, the fault."""
    inside = touched(strategy.tree, strategy.leaves)
    looks = {name: Look(tone="chosen", edge="chosen") for name in inside}
    if isinstance(strategy, StrategyCheck) and strategy.node is not None:
        looks[strategy.node] = Look(text="!", tone="wrong", edge="chosen")
        for child in strategy.children:
            looks[child] = Look(
                tone="chosen" if child in inside else "wrong", edge="wrong"
            )
        if (first := strategy.children[0]) not in inside:
            looks[first] = Look(tone="wrong", edge="wrong", badge="open")
    return looks


def how_it_guarantees(strategy: Strategy) -> str:
    values = [strategy.tree.utility(leaf, MAX) for leaf in strategy.leaves]
    extreme = "least" if strategy.player is MAX else "greatest"
    said = f"{strategy.player.opponent} steers to the {extreme} of {numerals(values)}"
    if len(values) == 1:
        said = f"Play can end only at {strategy.leaves[0]}"
    return f"{said}, so the strategy guarantees {numeral(strategy.value)}"


@tells(check_strategy)
class CheckStory(Story):
    """Touched nodes are blue, and turn green as the rule is seen to hold."""

    @classmethod
    def prepare(cls, game: Game, options: dict[str, Any]) -> Game:
        return as_tree(game)

    def title(self) -> str:
        return f"Is it a strategy for {self.run.result.player}?"

    def begin(self) -> None:
        self.check: StrategyCheck = self.run.result
        leaves, player = self.check.leaves, self.check.player
        self.status = f"Leaves: {listed(leaves, most=16)}"
        for leaf in self.tree.leaves:
            self.set(leaf, tone="done" if leaf in leaves else "unread")
        said = (
            f"A strategy for {player} takes exactly one child at each {player} node "
            f"that it reaches, and every child at each {player.opponent} node."
        )
        self.step("start", None, said)

    def on_touch(self, event: Event) -> None:
        """One step shows them all. The root is the last to be touched."""
        if event.node == self.tree.initial and len(self.steps) == 1:
            for name in touched(self.tree, self.check.leaves):
                self.set(name, tone="done", edge="path")
            said = (
                "A node is touched if it is one of these leaves, or has one under it. "
                "Each touched inner node is now checked, from the root down."
            )
            self.step("touch", None, said)

    def on_enter(self, event: Event) -> None:
        node = self.tree[event.node]
        kept, holds = event.facts["kept"], event.facts["holds"]
        prompt = f"{node.player} moves at {node.name}. Does the rule hold there?"
        answer = "It holds" if holds else "It breaks"
        ask = Prediction(node.name, prompt, ("It holds", "It breaks"), answer)
        if not holds:
            looks = strategy_looks(self.check)
            self.set(node.name, text="!", tone="wrong")
            for child in self.check.children:
                self.set(child, edge="wrong", badge=looks[child].badge)
                if child not in kept:
                    self.set(child, tone="wrong")
            self.step("break", node.name, self.check.reason, ask)
            return
        self.set(node.name, text="✓", tone="chosen")
        for child in kept:
            self.set(child, edge="chosen")
        rule = "exactly one move" if node.player is self.check.player else "every reply"
        said = (
            f"{node.player} moves at {node.name}, where a strategy must have {rule}. "
            f"These leaves touch {listed(kept)}, so the rule holds."
        )
        self.step("enter", node.name, said, ask)

    def on_read(self, event: Event) -> None:
        self.set(event.node, tone="chosen")

    def end(self) -> None:
        check = self.check
        if check.value is None:
            why = f"The rule breaks at {check.node}." if check.node else check.reason
            said = f"{why} So this is no strategy, and it guarantees nothing."
            self.step("finish", None, said)
            return
        values = {leaf: self.tree.utility(leaf, MAX) for leaf in check.leaves}
        worst = next(leaf for leaf in values if values[leaf] == check.value)
        prompt = f"This is a strategy for {check.player}. What does it guarantee?"
        options = value_options(values.values())
        ask = prediction(None, prompt, options, numeral(check.value))
        how = how_it_guarantees(Strategy.of(self.tree, check.leaves, check.player))
        said = f"The rule holds throughout: this is a strategy for {check.player}."
        self.step("finish", worst, f"{said} {how}.", ask)
