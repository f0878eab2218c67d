"""What the leaves read so far prove, and so why each alpha-beta cut was safe."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf

from gametree.model.game import MAX
from gametree.model.tree import Node, Tree
from gametree.model.words import numeral
from gametree.replay.recording import Cut, Event

IN_WORDS = {"": "exactly", "≤ ": "at most", "≥ ": "at least"}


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
    tree: Tree, events: Iterable[Event], window: tuple[float, float] = (-inf, inf)
) -> Iterator[tuple[Event, list[OpenCall]]]:
    """Each event of alpha-beta, with the calls that are open once it has happened."""
    path: list[OpenCall] = []
    last = (-inf, inf)
    for event in events:
        if event.kind == "enter":
            alpha, beta = (path[-1].alpha, path[-1].beta) if path else window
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


def explain_cut(cut: Cut) -> str:
    """Why the cut is safe, in this tree's numbers."""
    limit, rival = ("at most", "MAX") if cut.kind == "alpha" else ("at least", "MIN")
    if cut.cause is None and abs(cut.bound) != inf:
        letter = "α" if cut.kind == "alpha" else "β"
        return (
            f"{cut.node} is worth {limit} {numeral(cut.value)}, and the search was "
            f"given {letter} = {numeral(cut.bound)}"
        )
    if cut.cause is None:
        return f"{cut.node} is worth {numeral(cut.value)}, which nothing can improve on"
    return (
        f"{cut.node} is worth {limit} {numeral(cut.value)}, and {rival} already has "
        f"{numeral(cut.bound)} at {cut.cause}"
    )


def claim(call: OpenCall) -> tuple[str, float] | None:
    """What a node may show: a sign ("" if exact) and a number."""
    low, high = call.proven
    if low == high:
        return "", low
    if low == -inf and high == inf:
        return None
    # Of two finite ends, the one that the node returns is the one that matters.
    upper = low == -inf or (high != inf and high <= call.floor)
    return ("≤ ", high) if upper else ("≥ ", low)
