"""Reorder the children so that alpha-beta prunes as much as it can."""

from collections.abc import Sequence
from functools import cache
from math import inf

from gametree.model.editing import reordered
from gametree.model.game import MAX
from gametree.model.tree import Tree
from gametree.model.words import counted, listed, numeral
from gametree.questions.answers.nodes import Order
from gametree.questions.kinds.pruning import how_it_prunes, needs_five_leaves
from gametree.questions.marks import Fault, step_at
from gametree.questions.slips.by_hand import narrowed
from gametree.questions.slips.summary import summarise, traced
from gametree.questions.tree_question import Kind, TreeQuestion, telling_steps
from gametree.search.alphabeta import CUT_RULES
from gametree.search.cuts import follow
from gametree.search.minimax import node_values


class Orders:
    """The fewest leaves that alpha-beta can read below a node, and the order for it.

    Best child first is not enough in a ragged tree, where a worse child may give the
    same cut more cheaply. So each child that is best, or cuts, is tried first.
    """

    def __init__(self, tree: Tree, cut: str) -> None:
        self.tree, self.crossed, self.values = tree, CUT_RULES[cut], node_values(tree)
        self.cheapest = cache(self._cheapest)

    def ranked(self, name: str) -> list[str]:
        at_max = self.tree[name].player is MAX
        return sorted(
            self.tree[name].children, key=self.values.__getitem__, reverse=at_max
        )

    def best_first(self, name: str) -> list[str]:
        below = [x for child in self.ranked(name) for x in self.best_first(child)]
        return below or [name]

    def _cheapest(self, name: str, alpha: float, beta: float) -> tuple[int, list[str]]:
        node, ranked, plans = self.tree[name], self.ranked(name), []
        for first in ranked:
            window = narrowed(node, (alpha, beta), self.values[first])
            cuts = self.crossed(*window)
            if cuts or self.values[first] == self.values[name]:
                parts = [self.cheapest(first, alpha, beta)] + [
                    (0, self.best_first(other))
                    if cuts
                    else self.cheapest(other, *window)
                    for other in ranked
                    if other != first
                ]
                order = [leaf for _, leaves in parts for leaf in leaves]
                plans.append((sum(reads for reads, _ in parts), order))
        return min(plans, key=lambda plan: plan[0], default=(1, [name]))


def torn(tree: Tree, order: Sequence[str]) -> str | None:
    """A node whose leaves this order does not keep together."""
    for name in reversed(list(tree)):
        places = [order.index(leaf) for leaf in tree.leaves_below(name)]
        if max(places) - min(places) >= len(places):
            return name
    return None


def prunes_most(q: TreeQuestion, order: Sequence[str]) -> bool:
    if torn(q.tree, order):
        return False
    return len(summarise(reordered(q.tree, order), q.rules).lost) == len(q.run.pruned)


def the_most(q: TreeQuestion) -> str:
    return counted(len(q.run.pruned), "leaf", "leaves")


def first_waste(q: TreeQuestion, given: Sequence[str]) -> Fault:
    if split := torn(q.tree, given):
        said = (
            f"Reordering moves whole subtrees, so the leaves under {split} "
            f"({listed(q.tree.leaves_below(split))}) must stay together."
        )
        return Fault(said, split, step_at(q.run, split, "enter"))
    run, orders = traced(reordered(q.tree, given), q.rules), Orders(q.tree, q.rules.cut)
    windows = {}
    # The first node to finish after reading more than it had to is at fault.
    for (kind, name, _, _), path in follow(run.tree, run.events):
        if kind == "enter":
            windows[name] = path[-1].alpha, path[-1].beta
        elif kind == "leave":
            reads = len(set(run.read) & set(q.tree.leaves_below(name)))
            fewest, order = orders.cheapest(name, *windows[name])
            if reads > fewest:
                break
    tried, better = run.tree[name].children[0], q.tree.path(order[0])[len(path)]
    said = (
        f"Your order prunes {counted(len(run.pruned), 'leaf', 'leaves')}, and the "
        f"best prunes {len(q.run.pruned)}. At {name} you start with {tried}, worth "
        f"{numeral(q.values[tried])}, and read {reads} leaves; starting with {better}, "
        f"worth {numeral(q.values[better])}, can cut that to {fewest}."
    )
    return Fault(said, name, step_at(run, name, "enter"), run)


def worst_first(q: TreeQuestion) -> list[str]:
    return Orders(q.tree, q.rules.cut).best_first(q.tree.initial)[::-1]


REORDER: Kind = Kind(
    name="reorder",
    title="Reorder for most pruning",
    topics=("Alpha-beta",),
    task="Reorder the children of any nodes so that alpha-beta prunes as many "
    "leaves as possible. List all the leaves in their new order, from the left.",
    conventions=lambda q: (
        f"{how_it_prunes(q)} Any order that prunes the most is right."
    ),
    form=lambda q: Order(q.tree),
    key=lambda q: Orders(q.tree, q.rules.cut).cheapest(q.tree.initial, -inf, inf)[1],
    accepts=prunes_most,
    any_answer=lambda q: f"any order that prunes {the_most(q)}",
    prunes=True,
    hints=(
        "Find the minimax value of every node. A cut comes soonest when each player's "
        "best move is tried first.",
        "Put high values first under MAX and low values first under MIN. Where several "
        "children would cause a cut, start with the smallest subtree.",
        lambda q: (
            f"A best order prunes {the_most(q)}, and can start with "
            f"{q.tree.path(q.key[0])[1]}."
        ),
    ),
    working=lambda q: [
        "At each node, start with a best child, or with whichever child causes a cut "
        "from the fewest leaves. The figure shows the new order.",
        *telling_steps(q),
        f"That prunes {the_most(q)}, against {len(q.search.lost)} before. Any order "
        "that prunes as many is right.",
    ],
    marks=4,
    why=first_waste,
    slips=lambda q: [("worst child first", worst_first(q))],
    run=lambda q: traced(reordered(q.tree, q.key), q.rules),
    worthwhile=lambda q: len(q.search.lost) < len(q.run.pruned),
    objection=needs_five_leaves,
)
