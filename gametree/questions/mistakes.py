"""Common mistakes, run as real variants of the searches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from gametree.model.editing import with_players_swapped
from gametree.model.errors import check_option
from gametree.model.game import MAX
from gametree.model.tree import Node, Tree
from gametree.replay.recording import Recorder
from gametree.search.alphabeta import CUT_RULES, alphabeta, check_rules
from gametree.search.sss_star import TIE_RULES

# Each ends the sentence "That is the answer you get if you …".
MISTAKES = {
    "the other cut rule": "use the other cut rule: the two differ when α = β",
    "no deep cuts": "miss the deep cuts, by comparing a node only with its parent: "
    "α and β come down from every ancestor",
    "α not carried across siblings": "do not carry α across siblings: what one child "
    "has secured is handed to the next",
    "players swapped": "swap the players, taking MAX for MIN and MIN for MAX",
    "right to left": "search from right to left",
    "read given for pruned": "list the leaves that are read, not those pruned",
    "pruned given for read": "list the leaves that are pruned, not those read",
    "alpha and beta swapped": "swap the names: an alpha cut happens at a MIN node, "
    "and a beta cut at a MAX node",
    "both kinds of cut": "list every pruned leaf, whichever kind of cut lost it",
    "the other fail rule": "mix up fail-soft, which returns the best value seen, and "
    "fail-hard, which clamps it to α and β",
    "a path for a strategy": "give one path: a strategy must meet every reply by MIN",
    "a MIN reply uncovered": "leave a MIN reply uncovered",
    "two moves at a MAX node": "keep more than one move at a MAX node",
    "opponent ignored": "head for the mover's best leaf, as if the opponent would help",
    "paths counted": "count paths: a strategy must meet every reply by MIN",
    "unreached nodes counted": "also count choices at MAX nodes that the strategy "
    "never reaches",
    "the other tie rule": "break ties in the queue by the other rule",
    "alpha-beta given for SSS*": "run alpha-beta in place of SSS*",
    "initial clusters only": "stop at the initial clusters",
    "best strategy only": "list only the leaves of the best strategy",
    "every leaf that SSS* reads": "go on past the initial clusters, to the end of SSS*",
    "pruned given for irrelevant": "list the leaves that alpha-beta prunes: a leaf "
    "can be read and still be irrelevant",
    "unread given for irrelevant": "list the leaves that SSS* never reads: a leaf can "
    "be read and still be irrelevant",
    "relevant given for irrelevant": "list the leaves that do matter",
    "inequality reversed": "turn the inequality round, and so say when it is searched",
    "worst child first": "put each player's worst move first, not the best",
}


@dataclass(frozen=True)
class Rules:
    """The conventions on which courses differ."""

    cut: str = ">="
    fail: str = "soft"
    ties: str = "leftmost"

    def __post_init__(self) -> None:
        check_rules(self.cut, self.fail)
        check_option("ties", self.ties, TIE_RULES)

    def other_cut(self) -> "Rules":
        return replace(self, cut=">" if self.cut == ">=" else ">=", fail="soft")


class Summary(NamedTuple):
    """What one alpha-beta search did, be it sound or faulty."""

    read: frozenset[str]
    rows: dict[str, tuple[float, float, float]]  # value, α and β on leaving a node
    lost: dict[str, str]  # each pruned leaf, and "alpha" or "beta"


Window = tuple[float, float]
# What a faulty node hands down, given the window it received and its best value.
HandDown = Callable[[Node, Window, float], Window]


def summarise(tree: Tree, rules: Rules, slip: HandDown | None = None) -> Summary:
    watch = Recorder()
    if slip is None:
        alphabeta(tree, cut=rules.cut, fail=rules.fail, watch=watch)
    else:
        with watch.over(tree):
            _slipping(tree, tree[tree.initial], (-inf, inf), rules, slip, watch)
    read: set[str] = set()
    windows: dict[str, Window] = {}
    rows: dict[str, tuple[float, float, float]] = {}
    lost: dict[str, str] = {}
    for kind, name, facts, _ in watch.events:
        if kind == "read":
            read.add(name)
        elif kind == "back_up":
            windows[name] = facts["alpha"], facts["beta"]
        elif kind == "leave":
            rows[name] = facts["value"], *windows[name]
            cut = "beta" if tree[name].player is MAX else "alpha"
            for child in tree[name].children:
                if child not in read and child not in rows:
                    lost |= dict.fromkeys(tree.leaves_below(child), cut)
    return Summary(frozenset(read), rows, lost)


def _slipping(
    tree: Tree,
    node: Node,
    window: Window,
    rules: Rules,
    slip: HandDown,
    watch: Recorder,
) -> float:
    """Alpha-beta that hands its children the wrong window."""
    if not node.children:
        value: float = tree.utility(node.name, MAX)
        return watch.read(node.name, value)
    pick, best = (max, -inf) if node.player is MAX else (min, inf)
    for child in node.children:
        value = _slipping(
            tree, tree[child], slip(node, window, best), rules, slip, watch
        )
        best = pick(best, value)
        alpha, beta = narrowed(node, window, best)
        watch.back_up(node.name, child, value, alpha, beta)
        if CUT_RULES[rules.cut](alpha, beta):
            break
    if rules.fail == "hard":
        best = min(max(best, window[0]), window[1])
    return watch.leave(node.name, best)


def narrowed(node: Node, window: Window, best: float) -> Window:
    alpha, beta = window
    return (max(alpha, best), beta) if node.player is MAX else (alpha, min(beta, best))


def parent_only(node: Node, window: Window, best: float) -> Window:
    return narrowed(node, (-inf, inf), best)


def _root_forgets(node: Node, window: Window, best: float) -> Window:
    forgets = node.parent is None and node.player is MAX
    return window if forgets else narrowed(node, window, best)


def _max_forgets(node: Node, window: Window, best: float) -> Window:
    return window if node.player is MAX else narrowed(node, window, best)


# Those of `faulty_searches` that generator version 1 offers as options. Frozen.
OFFERED_FAULTS = (
    "the other cut rule",
    "no deep cuts",
    "α not carried across siblings",
    "α not carried across siblings",
    "players swapped",
    "right to left",
)


def faulty_searches(tree: Tree, rules: Rules) -> Iterator[tuple[str, Summary]]:
    yield "the other cut rule", summarise(tree, rules.other_cut())
    yield "no deep cuts", summarise(tree, rules, parent_only)
    yield "α not carried across siblings", summarise(tree, rules, _root_forgets)
    yield "α not carried across siblings", summarise(tree, rules, _max_forgets)
    yield "players swapped", summarise(with_players_swapped(tree), rules)
    yield "right to left", summarise(tree.mirrored(), rules)
