"""What one search did, be it the real one or one with a slip."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any

from gametree.model.game import MAX, Value
from gametree.model.tree import Tree
from gametree.questions.rules import Rules, Window
from gametree.questions.slips.by_hand import Slip, by_hand
from gametree.questions.slips.habits import pruning_slips, value_slips
from gametree.replay.recording import Event, Recorder
from gametree.replay.trace import Trace, trace
from gametree.search.alphabeta import alphabeta
from gametree.search.minimax import minimax
from gametree.topics.chance.expectiminimax import expectiminimax
from gametree.topics.chance.star1 import star1
from gametree.topics.more_players.maxn import maxn


class Summary:
    def __init__(self, tree: Tree, rules: Rules, events: Sequence[Event]) -> None:
        self.tree, self.events = tree, events
        self.values: dict[str, Value] = {}  # what each node that it met handed up
        self.entered: dict[str, Window] = {}  # α and β on entry to each inner node
        self.left: dict[str, Window] = {}  # and on leaving, in the order of leaving
        self.before: dict[str, Window] = {}  # and before its last child changed them
        latest: dict[str | None, Window] = {None: rules.window}
        for kind, name, facts, _ in events:
            if kind == "enter":
                self.entered[name] = latest[name] = latest[tree[name].parent]
            elif kind in ("window", "back_up"):
                self.before[name] = latest[name]
                latest[name] = facts["alpha"], facts["beta"]
            elif kind in ("read", "leave"):
                self.values[name] = facts["value"]
            if kind == "leave":
                self.left[name] = latest[name]

    @cached_property
    def read(self) -> frozenset[str]:
        return frozenset(self.values.keys() - self.entered.keys())

    @cached_property
    def skipped(self) -> dict[str, list[str]]:
        """The children that each cut skipped, by the node where it was made."""
        unmet = {
            name: [c for c in self.tree[name].children if c not in self.values]
            for name in self.left
        }
        return {name: children for name, children in unmet.items() if children}

    @cached_property
    def lost(self) -> dict[str, str]:
        """Each pruned leaf, and "alpha" or "beta"."""
        return {leaf: kind for kind, _, leaves in self._cuts() for leaf in leaves}

    def _cuts(self) -> Iterator[tuple[str, str, list[str]]]:
        """The kind of each cut, the last leaf read before it, and the leaves lost."""
        for name, children in self.skipped.items():
            below = self.tree.leaves_below(name)
            yield (
                "beta" if self.tree[name].player is MAX else "alpha",
                [leaf for leaf in below if leaf in self.read][-1],
                [leaf for child in children for leaf in self.tree.leaves_below(child)],
            )

    def miscounted(self) -> Iterator[tuple[str, "Summary"]]:
        """As it is taken by those who search rightly, and count wrongly."""
        causes = {cause: kind for kind, cause, _ in self._cuts()}
        direct = {x: causes[x] for x in causes if self.tree[x].parent in self.skipped}
        firsts = {leaves[0]: kind for kind, _, leaves in self._cuts()}
        for name, lost in [
            ("the cause counted as pruned", causes | self.lost),
            ("the cause counted as pruned", direct | self.lost),
            ("only the first leaf of a cut", firsts),
        ]:
            other = copy(self)
            other.lost = lost
            yield name, other

    def choice(self, name: str) -> str:
        """The first child whose value went up, or else the least."""
        values, children = self.values, self.tree[name].children
        return min(children, key=lambda c: (values[c] != values[name], values[c]))


def _search(
    tree: Tree, rules: Rules, prunes: bool
) -> tuple[Callable[..., object], dict[str, Any]]:
    """The real search for this kind of tree, and its options."""
    if tree.numbered_players:
        return maxn, {}
    if not prunes:
        return minimax if tree.is_two_player else expectiminimax, {}
    if tree.is_two_player:
        return alphabeta, {"cut": rules.cut, "fail": rules.fail, "window": rules.window}
    return star1, {"bounds": rules.bounds}


def traced(tree: Tree, rules: Rules, prunes: bool = True) -> Trace:
    search, options = _search(tree, rules, prunes)
    return trace(search, tree, **options)


def summarise(tree: Tree, rules: Rules, prunes: bool = True) -> Summary:
    watch, (search, options) = Recorder(), _search(tree, rules, prunes)
    search(tree, **options, watch=watch)
    return Summary(tree, rules, watch.events)


def slipped(tree: Tree, rules: Rules, slip: Slip, prunes: bool = True) -> Summary:
    tree, rules = slip.tree(tree), slip.rules(rules)
    return Summary(tree, rules, by_hand(tree, rules, slip, prunes))


@lru_cache(maxsize=8)  # they are slow and bulky, and questions on one tree share them
def with_every_slip(
    tree: Tree, rules: Rules, prunes: bool
) -> Sequence[tuple[str, Summary]]:
    slips = pruning_slips(tree) if prunes else value_slips(tree)
    searches = [(name, slipped(tree, rules, slip, prunes)) for name, slip in slips]
    return [*summarise(tree, rules).miscounted(), *searches] if prunes else searches
