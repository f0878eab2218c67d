"""The leaves that cannot matter."""

from itertools import pairwise

from gametree.model.game import MAX, MIN, Player
from gametree.model.words import listed, numeral
from gametree.questions.kinds.pruning import any_of, needs_five_leaves
from gametree.questions.kinds.sss_star import sss_reads
from gametree.questions.kinds.values import BACK_UP
from gametree.questions.marks import Fault, step_at
from gametree.questions.slips.summary import summarise
from gametree.questions.tree_question import (
    Kind,
    Mistakes,
    TreeQuestion,
    first_leaf_hint,
    leaf_set,
    some_but_not_all,
)
from gametree.replay.steps import Look
from gametree.search.values import value_looks
from gametree.topics.relevance.irrelevant_leaves import irrelevant_leaves, reach


def passed_up(q: TreeQuestion, end: str, player: Player) -> list[tuple[float, str]]:
    """The best that a player gives up on the way to a node, and where; if any."""
    others = [
        (q.values[other], name)
        for name, child in pairwise(q.tree.path(end))
        for other in q.tree[name].children
        if other != child and q.tree[name].player is player
    ]
    return sorted(others, key=lambda other: -player.sign * other[0])[:1]


def reason(q: TreeQuestion, leaf: str) -> str:
    ranges, root = reach(q.tree), q.run.value
    if leaf in q.key:
        top = next(name for name in q.tree.path(leaf) if len(set(ranges[name])) == 1)
        wants = [
            f"{side} {numeral(value)} (which {player} has at {name})"
            for player, side in ((MAX, "above"), (MIN, "below"))
            for value, name in passed_up(q, top, player)
        ]
        return f"a value would have to be {' and '.join(wants)} to count"
    low, high = ranges[leaf]
    way, end = ("lowering", low) if low < root else ("raising", high)
    return f"{way} it alone can take the root from {numeral(root)} to {numeral(end)}"


def explain(q: TreeQuestion, leaf: str) -> Fault:
    verdict = "is irrelevant" if leaf in q.key else "matters"
    step = step_at(q.run, str(q.tree[leaf].parent), "back_up")
    return Fault(f"{leaf} {verdict}: {reason(q, leaf)}.", leaf, step)


def working(q: TreeQuestion) -> list[str]:
    alike: dict[str, list[str]] = {}
    for leaf in sorted(q.tree.leaves, key=q.key.__contains__):
        alike.setdefault(reason(q, leaf), []).append(leaf)
    lines = []
    for why, leaves in alike.items():
        verdict = "irrelevant" if leaves[0] in q.key else "relevant"
        if leaves[1:]:
            why = why.replace(" it alone", " just one")
        verb = "are" if leaves[1:] else "is"
        lines.append(f"{listed(leaves, most=128)} {verb} {verdict}: {why}.")
    return lines


def slips(q: TreeQuestion) -> Mistakes:
    leaves = q.tree.leaves.keys()
    yield "pruned given for irrelevant", summarise(q.tree, q.rules).lost
    yield "unread given for irrelevant", leaves - sss_reads(q.tree, q.rules.ties)
    yield "relevant given for irrelevant", leaves - q.key


IRRELEVANT: Kind = Kind(
    name="irrelevant",
    title="Irrelevant leaves",
    topics=("Irrelevant leaves",),
    task="Which leaves are irrelevant to the minimax value of the root?",
    conventions=(
        "A leaf is irrelevant if no change to it alone changes the root's value."
    ),
    form=leaf_set,
    key=lambda q: irrelevant_leaves(q.tree),
    explain=explain,
    hints=(
        f"First find the value of every node. {BACK_UP}",
        lambda q: (
            f"The root is worth {numeral(q.run.value)}. Set one leaf to +∞, then to "
            "−∞, and see whether that changes."
        ),
        first_leaf_hint,
    ),
    working=working,
    marks=4,
    slips=slips,
    beside_the_point=lambda q: any_of(q, "relevant"),
    figure=lambda q: (
        value_looks(q.tree) | dict.fromkeys(q.key, Look(tone="pruned", edge="pruned"))
    ),
    # Listing the pruned leaves instead must not give the answer.
    worthwhile=lambda q: (
        some_but_not_all(q) and q.key != summarise(q.tree, q.rules).lost.keys()
    ),
    objection=needs_five_leaves,
)
