"""The leaves that SSS* starts from, and those that it reads."""

from dataclasses import replace
from itertools import islice, pairwise

from gametree.model.editing import with_players_swapped
from gametree.model.game import MIN
from gametree.model.tree import Tree
from gametree.model.words import counted, listed, numeral
from gametree.questions.answers.sets import Names
from gametree.questions.kinds.pruning import INSPECTED
from gametree.questions.marks import Fault, step_at
from gametree.questions.slips.summary import summarise
from gametree.questions.tree_question import (
    Kind,
    Mistakes,
    TreeQuestion,
    first_leaf_hint,
    leaf_set,
    one_leaf_off,
    ragged,
    some_but_not_all,
)
from gametree.replay.steps import Look, Looks, looks_at
from gametree.replay.trace import trace
from gametree.search.best_strategy import best_strategy
from gametree.search.sss_star import sss_star
from gametree.search.strategies import initial_clusters, strategies
from gametree.search.strategy_check import touched

CLUSTERS = "every child at a MAX node, and only the leftmost at a MIN node"


def sss_reads(tree: Tree, ties: str) -> Names:
    return frozenset(trace(sss_star, tree, ties=ties).read)


def starts_a_cluster(q: TreeQuestion, leaf: str) -> Fault:
    for name, child in pairwise(q.tree.path(leaf)):
        first = q.tree[name].children[0]
        if q.tree[name].player is MIN and child != first:
            said = (
                f"{leaf} starts no cluster: at the MIN node {name} only the leftmost "
                f"child, {first}, is taken."
            )
            return Fault(said, leaf, step_at(q.run, name, "enter"))
    said = (
        f"{leaf} starts a cluster: the path {' → '.join(q.tree.path(leaf))} takes the "
        "leftmost child at every MIN node."
    )
    return Fault(said, leaf, step_at(q.run, leaf, "read"))


def other_clusters(q: TreeQuestion) -> list[Names]:
    """With other children taken at MIN nodes, so the key does not stand out."""
    some = [frozenset(s.leaves) for s in islice(strategies(q.tree, MIN), 200)]
    return some if some[3:] else some + one_leaf_off(q)


INITIAL_CLUSTERS: Kind = Kind(
    name="initial-clusters",
    title="Initial clusters",
    topics=("SSS*",),
    task="Which leaves form the initial clusters of SSS*?",
    conventions="Where SSS* needs one child of a node, it takes the leftmost.",
    form=leaf_set,
    key=lambda q: initial_clusters(q.tree),
    explain=starts_a_cluster,
    hints=(
        "Every strategy for MAX holds exactly one of these leaves. Their values play "
        "no part.",
        f"Go down from the root, taking {CLUSTERS}.",
        first_leaf_hint,
    ),
    working=lambda q: [
        f"From the root, take {CLUSTERS}. That reaches {q.form.in_words(q.key)}."
    ],
    slips=lambda q: [
        ("players swapped", initial_clusters(q.tree, MIN)),
        ("right to left", initial_clusters(q.tree.mirrored())),
        ("every leaf that SSS* reads", q.run.read),
    ],
    run=lambda q: trace(sss_star, q.tree, ties=q.rules.ties),
    figure=lambda q: dict.fromkeys(
        touched(q.tree, q.key), Look(tone="chosen", edge="chosen")
    ),
    shape=ragged,
    varies="shape",
    near_misses=other_clusters,
)


def how_it_queues(q: TreeQuestion) -> str:
    deepest = "deepest node, and then the " if q.rules.ties == "deepest" else ""
    return (
        "SSS* takes the children of a MIN node from left to right. Of entries with "
        f"equal merit, it takes the {deepest}leftmost in the tree."
    )


def under_other_rule(q: TreeQuestion) -> Names:
    return sss_reads(q.tree, "leftmost" if q.rules.ties == "deepest" else "deepest")


def merits(q: TreeQuestion) -> dict[str, float]:
    """The merit with which each leaf was taken to be read."""
    taken = (e for e in q.run.events if e.kind == "take" and e.node in q.key)
    return {e.node: e.facts["merit"] for e in taken if e.facts["status"] == "LIVE"}


def is_solved(q: TreeQuestion, leaf: str) -> Fault:
    if leaf in q.key:
        merit = numeral(merits(q)[leaf])
        said = f"{leaf} is read: it heads the queue, LIVE, with merit {merit}."
        return Fault(said, leaf, step_at(q.run, leaf, "read"))
    index, step = next(
        (index, step)
        for index, step in enumerate(q.run.steps)
        if step.changes.get(leaf, Look()).tone == "pruned"
    )
    return Fault(f"{leaf} is never read. {step.sentence}", leaf, index)


def working(q: TreeQuestion) -> list[str]:
    values, start = q.tree.leaves, initial_clusters(q.tree)
    first = [f"{x} = {numeral(values[x])}" for x in start if x in q.key]
    later = [
        f"{leaf} heads the queue with merit {numeral(h)} and is read: its merit "
        f"becomes min({numeral(h)}, {numeral(values[leaf])}) = "
        f"{numeral(min(h, values[leaf]))}."
        for leaf, h in merits(q).items()
        if leaf not in start
    ]
    return [
        f"The initial clusters give {listed(first, most=128)}.",
        *later,
        f"The root is then SOLVED with merit {numeral(q.run.value)}. The figure "
        "numbers the leaves in the order of reading.",
    ]


def in_order_of_reading(q: TreeQuestion) -> Looks:
    looks = dict(looks_at(q.run.steps))
    for place, leaf in enumerate(q.run.read, 1):
        looks[leaf] = replace(looks[leaf], note=f"#{place}")
    return looks


def slips(q: TreeQuestion) -> Mistakes:
    yield "the other tie rule", under_other_rule(q)
    yield "alpha-beta given for SSS*", summarise(q.tree, q.rules).read
    yield "pruned given for read", q.tree.leaves.keys() - q.key
    yield "initial clusters only", initial_clusters(q.tree)
    yield "best strategy only", best_strategy(q.tree).leaves
    yield "players swapped", sss_reads(with_players_swapped(q.tree), q.rules.ties)
    yield "right to left", sss_reads(q.tree.mirrored(), q.rules.ties)


def needs_sss_star(q: TreeQuestion) -> bool:
    """In a hard question, running alpha-beta instead must not give the answer."""
    if q.level == "hard" and q.tree.height > 3:
        return bool(q.key != summarise(q.tree, q.rules).read)
    return some_but_not_all(q)


SSS_SOLVED: Kind = Kind(
    name="sss-solved",
    title="Leaves SOLVED by SSS*",
    topics=("SSS*",),
    task="Which leaves does SSS* read, and so mark SOLVED?",
    conventions=how_it_queues,
    form=leaf_set,
    key=lambda q: q.run.read,
    explain=is_solved,
    hints=(
        "Keep a queue, and always take the entry with the greatest merit. A leaf's "
        "merit is the lesser of its value and the merit handed to it.",
        lambda q: (
            f"The clusters start at {listed(initial_clusters(q.tree), most=128)}. "
            "Refine the one with the best bound."
        ),
        lambda q: (
            f"SSS* reads {counted(len(q.key), 'leaf', 'leaves')}, ending with "
            f"{q.run.read[-1]}."
        ),
    ),
    working=working,
    marks=4,
    slips=slips,
    beside_the_point=INSPECTED.beside_the_point,
    run=INITIAL_CLUSTERS.run,
    figure=in_order_of_reading,
    worthwhile=needs_sss_star,
    turns_on_tie=lambda q: under_other_rule(q) != q.key,
)
