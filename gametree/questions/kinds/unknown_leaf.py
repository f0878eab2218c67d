"""For which values of one leaf is a branch cut?

The question's tree holds a stand-in at that leaf, which nothing may show.
"""

import random
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import inf

from gametree.model.errors import GameTreeError, check_option
from gametree.model.tree import Tree
from gametree.model.words import numeral
from gametree.notation.random_tree import shuffled
from gametree.questions.answers.numbers import Inequality, Interval, Number
from gametree.questions.kinds.pruning import WINDOW, how_it_prunes, why_read_or_pruned
from gametree.questions.marks import Fault
from gametree.questions.rules import Rules
from gametree.questions.slips.summary import summarise, traced
from gametree.questions.tree_question import Kind, Mistakes, TreeQuestion
from gametree.replay.steps import Look, Looks, looks_at
from gametree.replay.trace import Trace


def probes(values: Iterable[float]) -> list[float]:
    """Each finite value, at the odd places, and a number in every gap around them."""
    ends = sorted({value for value in values if abs(value) != inf}) or [0]
    points = [ends[0] - 1 - abs(ends[0]) // 1000]
    for low, high in pairwise([*ends, ends[-1] + 2 + abs(ends[-1]) // 1000]):
        points += [low, low + 1 if low < low + 1 < high else (low + high) / 2]
    return points


@lru_cache(maxsize=8)
def probed(tree: Tree, rules: Rules, leaf: str) -> dict[float, Collection[str]]:
    """With each of the `probes` at this leaf, the nodes that the search meets."""
    xs = probes(value for name, value in tree.leaves.items() if name != leaf)
    return {x: summarise(tree.with_leaves({leaf: x}), rules).values for x in xs}


def rays(tree: Tree, rules: Rules, leaf: str) -> dict[str, Interval]:
    """The branches that are cut just when this leaf is to one side of a bound."""
    xs, met = zip(*probed(tree, rules, leaf).items(), strict=True)
    found = {}
    for name, node in tree.nodes.items():
        cut = [name not in nodes for nodes in met]
        turns = [i for i in range(1, len(xs)) if cut[i] != cut[i - 1]]
        # With the parent always entered, "cut" can mean only one thing. Of a branch
        # that the teacher has chosen, the prompt says what it means.
        clear = all(node.parent in nodes for nodes in met)
        if len(turns) == 1 and (clear or name == rules.particulars.get("branch")):
            at = turns[0] if turns[0] % 2 else turns[0] - 1
            below = Interval(high=xs[at], high_closed=cut[at])
            found[name] = below if cut[0] else Interval(xs[at], low_closed=cut[at])
    return found


def leaf_and_branch(q: TreeQuestion) -> dict[str, str]:
    """An easy x lies under the node that is cut. A hard one acts through α or β."""
    tree, wanted, dice, spare = q.tree, q.rules.particulars, q.dice(), dict[str, str]()
    if "leaf" in wanted:
        check_option("leaf", wanted["leaf"], tree.leaves)
    if "branch" in wanted:  # which is named by the node that it leads to
        check_option("branch", wanted["branch"], list(tree)[1:])
    for leaf in shuffled(tree.leaves, dice):
        if leaf not in q.search.read or wanted.get("leaf", leaf) != leaf:
            continue
        for branch in shuffled(rays(tree, q.rules, leaf), dice):
            if wanted.get("branch", branch) != branch:
                continue
            near = tree[branch].parent in tree.path(leaf)
            if q.level == "medium" or near == (q.level == "easy"):
                return {"leaf": leaf, "branch": branch}
            spare = spare or {"leaf": leaf, "branch": branch}
    return spare


def when_it_is_cut(q: TreeQuestion) -> Interval:
    if q.drawn:
        return rays(q.tree, q.rules, q.drawn["leaf"])[q.drawn["branch"]]
    wanted, advice = q.rules.particulars, "Try a bigger tree."
    cut = f"{wanted['branch']} is not" if "branch" in wanted else "no branch is"
    free = TreeQuestion(q.asking, q.tree, q.rules.with_only(()), q.seed, q.level)
    if free.drawn:
        advice = "Try leaf={leaf!r} and branch={branch!r}.".format(**free.drawn)
    raise GameTreeError(
        f"In this tree {cut} cut just when {wanted.get('leaf', 'one leaf')} is above "
        f"or below some bound, so it makes no unknown-leaf question. {advice}"
    )


def bound(q: TreeQuestion) -> float:
    key: Interval = q.key
    return key.high if key.low == -inf else key.low


def ray(q: TreeQuestion, end: float, turned: bool = False) -> Interval:
    closed = q.key.holds(bound(q))
    if (q.key.low == -inf) != turned:
        return Interval(high=end, high_closed=closed)
    return Interval(end, low_closed=closed)


def fork(q: TreeQuestion) -> str:
    return str(q.tree[q.drawn["branch"]].parent)


def conventions(q: TreeQuestion) -> str:
    said = f"{how_it_prunes(q)} The value x may be any real number."
    if not all(
        fork(q) in met for met in probed(q.tree, q.rules, q.drawn["leaf"]).values()
    ):
        said += " A branch counts as cut whenever the search does not go down it."
    return said


def run_with(q: TreeQuestion, x: float) -> Trace:
    return traced(q.tree.with_leaves({q.drawn["leaf"]: x}), q.rules)


def beside_bound(q: TreeQuestion, cut: bool) -> float:
    """The probe nearest to the bound for which the branch is cut, or is not."""
    xs = list(probed(q.tree, q.rules, q.drawn["leaf"]))
    at = xs.index(bound(q))
    return next(xs[i] for i in (at, at - 1, at + 1) if q.key.holds(xs[i]) == cut)


def trial(q: TreeQuestion, x: float) -> Fault:
    fault = why_read_or_pruned(run_with(q, x), q.drawn["branch"])
    return fault._replace(reason=f"With x = {numeral(x)}, {fault.reason}")


def counterexample(q: TreeQuestion, given: Interval) -> Fault:
    xs = probes([bound(q), given.low, given.high])
    return trial(q, next(x for x in xs if given.holds(x) != q.key.holds(x)))


def working(q: TreeQuestion) -> list[str]:
    cut, kept = beside_bound(q, cut=True), beside_bound(q, cut=False)
    return [
        trial(q, cut).reason,
        trial(q, kept).reason,
        f"The outcome changes only at {numeral(bound(q))}, so the branch is cut "
        f"exactly when {q.form.in_print(q.answer)}. The figure takes "
        f"x = {numeral(cut)}.",
    ]


def figure(q: TreeQuestion) -> Looks:
    looks, leaf = looks_at(q.run.steps), q.drawn["leaf"]
    return {**looks, leaf: replace(looks[leaf], ring="current")}


def slips(q: TreeQuestion) -> Mistakes:
    others = rays(q.tree, q.rules.other_cut(), q.drawn["leaf"])
    if q.drawn["branch"] in others:
        yield "the other cut rule", others[q.drawn["branch"]]
    ends = ray(q, bound(q), turned=True)[:2]
    yield "inequality reversed", Interval(*ends)
    yield "inequality reversed", Interval.between(*ends)


def lookalikes(q: TreeQuestion, dice: random.Random) -> Iterator[Interval]:
    """Both ways from the key's bound, and from another value that goes up."""
    yield ray(q, bound(q), turned=True)
    hidden = q.tree[q.drawn["leaf"]].value
    inner = [q.values[name] for name in q.tree if q.tree[name].children]
    for value in shuffled(inner, dice) + shuffled(q.tree.leaves.values(), dice):
        if value not in (bound(q), hidden, inf, -inf):
            yield ray(q, value)
            yield ray(q, value, turned=True)


def known_leaves(q: TreeQuestion) -> list[float]:
    others = (v for name, v in q.tree.leaves.items() if name != q.drawn["leaf"])
    return [value for value in others if abs(value) != inf]


UNKNOWN_LEAF: Kind = Kind(
    name="unknown-leaf",
    title="An unknown leaf",
    topics=("Alpha-beta",),
    task=lambda q: (
        f"Leaf {q.drawn['leaf']} has an unknown value x. For which x does "
        f"alpha-beta cut the branch from {fork(q)} to {q.drawn['branch']}?"
    ),
    conventions=conventions,
    form=lambda q: Inequality(Number(lambda: [bound(q), *known_leaves(q)])),
    key=when_it_is_cut,
    prunes=True,
    hints=(
        WINDOW,
        lambda q: (
            f"Run the search with x as a letter, up to {q.drawn['branch']}. What are "
            f"α and β at {fork(q)} by then?"
        ),
        lambda q: f"Try x just below {numeral(bound(q))}, equal to it, and just above.",
    ),
    working=working,
    marks=3,
    takes=("leaf", "branch"),
    why=counterexample,
    slips=slips,
    guesses=lambda q, given: 4 * len(q.tree.leaves),  # any sign, and any leaf's value
    run=lambda q: run_with(q, beside_bound(q, cut=True)),
    figure=figure,
    posed=lambda q: {
        q.drawn["leaf"]: Look("x", ring="current"),
        q.drawn["branch"]: Look(badge="cut?"),
    },
    draw=leaf_and_branch,
    worthwhile=lambda q: bool(q.drawn),
    varies="values",
    shares_tree=False,
    lookalikes=lookalikes,
    near_misses=lambda q: [ray(q, value) for value in known_leaves(q)],
)
