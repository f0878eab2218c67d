"""What the leaves read so far prove, and so why each alpha-beta cut was safe."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from gametree.model.game import MAX
from gametree.model.tree import Node, Tree
from gametree.replay.recorder import Event


class Cut(NamedTuple):
    node: str
    kind: str  # "alpha" at a MIN node, "beta" at a MAX node
    value: float  # the node is worth at most (alpha) or at least (beta) this
    bound: float  # the α or β that it could not beat
    cause: str | None  # the nearest ancestor that has that bound; None if still unset
    deep: bool  # whether that ancestor is above the parent
    children: tuple[str, ...]  # skipped
    leaves: tuple[str, ...]  # lost with them


@dataclass
class OpenCall:
    """One call of alpha-beta, and what its children have shown."""

    node: Node
    alpha: float
    beta: float
    floor: float  # α on entry
    returned: list[float] = field(default_factory=list)
    seen: tuple[float, float] | None = None  # the range of the best child so far
    recalled: bool = False

    @property
    def waiting(self) -> tuple[str, ...]:
        return self.node.children[len(self.returned) :]

    @property
    def finished(self) -> bool:
        return self.recalled or len(self.returned) == len(self.node.children)

    @property
    def proven(self) -> tuple[float, float]:
        """The least and the most that the node can be worth."""
        low, high = self.seen or (-inf, inf)
        if self.finished:
            return low, high
        return (low, inf) if self.node.player is MAX else (-inf, high)


def follow(
    tree: Tree, events: Iterable[Event]
) -> Iterator[tuple[Event, list[OpenCall]]]:
    """Each event of alpha-beta, with the calls that are open once it has happened."""
    path: list[OpenCall] = []
    last = (-inf, inf)
    for event in events:
        if event.kind == "enter":
            alpha, beta = (path[-1].alpha, path[-1].beta) if path else (-inf, inf)
            path.append(OpenCall(tree[event.node], alpha, beta, alpha))
        elif event.kind == "read":
            last = (event.facts["value"], event.facts["value"])
        elif event.kind == "back_up":
            call = path[-1]
            pick, seen = max if call.node.player is MAX else min, call.seen or last
            call.seen = (pick(seen[0], last[0]), pick(seen[1], last[1]))
            call.alpha, call.beta = event.facts["alpha"], event.facts["beta"]
            call.returned.append(event.facts["value"])
        elif event.kind == "recall":  # `solve` found the position in its table
            path[-1].seen, path[-1].recalled = event.facts["bounds"], True
        yield event, path
        if event.kind == "leave":
            last = path.pop().proven


def cut_at(tree: Tree, path: list[OpenCall]) -> Cut:
    call = path[-1]
    at_max = call.node.player is MAX
    bound = call.beta if at_max else call.alpha
    holders = (
        above.node.name
        for above in reversed(path[:-1])
        if above.node.player is not call.node.player
        and above.proven[at_max] == bound
        and bound != (inf if at_max else -inf)
    )
    cause = next(holders, None)
    return Cut(
        node=call.node.name,
        kind="beta" if at_max else "alpha",
        value=call.proven[not at_max],
        bound=bound,
        cause=cause,
        deep=cause is not None and cause != call.node.parent,
        children=call.waiting,
        leaves=tuple(leaf for c in call.waiting for leaf in tree.leaves_below(c)),
    )


def find_cuts(tree: Tree, events: tuple[Event, ...]) -> list[Cut]:
    if not any(event.kind == "cut" for event in events):
        return []
    return [
        cut_at(tree, path)
        for event, path in follow(tree, events)
        if event.kind == "cut" and path[-1].waiting
    ]
