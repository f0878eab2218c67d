"""Pick the strategies from among sets that look much like them."""

import random
from collections.abc import Callable, Iterator
from itertools import chain, islice, product

from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.notation.random_tree import shuffled
from gametree.questions.answers.nodes import LeafSet
from gametree.questions.answers.sets import Choices, Names
from gametree.questions.kinds.strategies import (
    checked,
    first_few,
    flaw,
    spoilt,
    stepped_check,
    the_definition,
    whose,
)
from gametree.questions.lookalikes import with_children_shuffled
from gametree.questions.marks import Fault
from gametree.questions.tree_question import Kind, Mistakes, TreeQuestion, ragged
from gametree.replay.steps import Looks
from gametree.replay.trace import trace
from gametree.search.strategies import strategies
from gametree.search.strategy_check import check_strategy, strategy_looks

Candidates = tuple[list[Names], list[Names]]  # strategies, and sets that are none
MOST_SETS = 9  # so that a label is one figure


def moved_along(tree: Tree, sets: list[Names]) -> Iterator[Names]:
    """Each with its first or last leaves moved along the row, by a few places."""
    row = list(tree.leaves)
    for leaves, by in product(sets, [-3, -2, -1, 1, 2, 3]):
        places = sorted(map(row.index, leaves))
        for split in range(len(places) + 1):
            first, last = places[:split], places[split:]
            for kept, moved in [(first, last), (last, first)]:
                new = [*kept, *(place + by for place in moved)]
                yield frozenset(row[at] for at in new if 0 <= at < len(row))


def spoilt_sets(q: TreeQuestion, dice: random.Random) -> list[Names]:
    """Strategies that a common mistake has spoilt."""
    tree, own = q.tree, whose(q)
    by_flaw: dict[str, list[Names]] = {}
    for _ in range(3):
        picks = {n: shuffled(tree[n].children or [n], dice)[0] for n in tree}
        for leaves in shuffled(spoilt(tree, picks, own), dice):
            by_flaw.setdefault(flaw(tree, leaves, own), []).append(leaves)
    by_flaw.pop("", None)
    # One of each mistake comes before a second of any.
    groups = shuffled(by_flaw.values(), dice)
    return list(chain([group[0] for group in groups], *groups))


def of_one_size(q: TreeQuestion, right: list[Names], dice: random.Random) -> Candidates:
    """Strategies of one size, and sets as big that could be one elsewhere."""
    tree, own, size = q.tree, whose(q), len(right[0])
    right = [leaves for leaves in right if len(leaves) == size]
    others = [with_children_shuffled(tree, dice) for _ in range(12)]
    sets = [
        leaves for other in others for leaves in first_few(strategies(other, own), 20)
    ]
    sets = shuffled(sets, dice) + shuffled(moved_along(tree, right[:20]), dice)
    wrong = (s for s in sets if len(s) == size and not checked(q, s))
    return right, [*islice(wrong, 60), *spoilt_sets(q, dice)]


def given_sets(q: TreeQuestion, given: object) -> list[Names]:
    if not isinstance(given, list | tuple) or not 0 < len(given) <= MOST_SETS:
        raise GameTreeError(
            f"sets must list up to {MOST_SETS} sets of leaves, like ['A,B', 'C']."
        )
    sets = list(map(LeafSet(q.tree).read, given))
    if len(set(sets)) < len(sets):
        raise GameTreeError("sets has the same set twice.")
    if not any(checked(q, leaves) for leaves in sets):
        raise GameTreeError(f"None of the sets is a strategy for {whose(q)}. Add one.")
    return sets


def draw_sets(
    q: TreeQuestion,
    candidates: Callable[
        [TreeQuestion, list[Names], random.Random], Candidates
    ] = of_one_size,
) -> dict[str, list[list[str]]]:
    if "sets" in q.rules.particulars:
        sets = given_sets(q, q.rules.particulars["sets"])
    else:
        dice, size = q.dice(), {"easy": 4, "medium": 5, "hard": 6}[q.level]
        some = shuffled(first_few(strategies(q.tree, whose(q)), 200), dice)
        most = 1 + int(dice.random() * (size // 2))
        right, wrong = candidates(q, some, dice)
        sets = shuffled([*right[:most], *dict.fromkeys(wrong)][:size], dice)
    return {"sets": list(map(LeafSet(q.tree).in_order, sets))}


def sets_in(q: TreeQuestion) -> dict[str, Names]:
    return {str(k): frozenset(leaves) for k, leaves in enumerate(q.drawn["sets"], 1)}


def offered(q: TreeQuestion) -> Choices:
    leaves = LeafSet(q.tree)
    return Choices([(k, leaves.write(each)) for k, each in sets_in(q).items()], leaves)


def verdict(q: TreeQuestion, label: str) -> Fault:
    check = checked(q, sets_in(q)[label])
    said = f"({label}) is {'a' if check else 'no'} strategy. {check.reason}"
    return Fault(said, check.node)


def first_disputed(q: TreeQuestion, given: Names) -> str:
    """Or, if none is, the first strategy."""
    return str([*q.form.disputed(given, q.key), min(q.key)][0])


def looks_of(q: TreeQuestion, given: Names) -> Looks:
    return strategy_looks(checked(q, sets_in(q)[first_disputed(q, given)]))


def where_it_fails(q: TreeQuestion, given: Names) -> Fault:
    label = first_disputed(q, given)
    fault = stepped_check(q.tree, sets_in(q)[label], whose(q))
    return fault._replace(reason=verdict(q, label).reason)


def slips(q: TreeQuestion) -> Mistakes:
    """Each lets through every set that it would make."""
    flaws = {
        label: flaw(q.tree, leaves, whose(q)) for label, leaves in sets_in(q).items()
    }
    for name in dict.fromkeys(filter(None, flaws.values())):
        yield name, q.key | {label for label in flaws if flaws[label] == name}


IS_STRATEGY: Kind = Kind(
    name="is-strategy",
    title="Spot the strategies",
    topics=("Strategies",),
    task=lambda q: (
        f"Which of these sets are strategies for {whose(q)}? Give every one that is."
    ),
    conventions="A (reduced) strategy is written as the set of its leaves.",
    form=offered,
    key=lambda q: [k for k, each in sets_in(q).items() if checked(q, each)],
    explain=verdict,
    hints=(
        the_definition,
        "For each set, mark the paths from its leaves up to the root. Then check every "
        "marked node against the rule.",
        lambda q: verdict(q, min(sets_in(q).keys() - q.key or q.key)).reason,
    ),
    working=lambda q: [
        *(verdict(q, label).reason for label in sets_in(q)),
        f"The figure shows ({min(q.key)}).",
    ],
    takes=("sets", "player"),
    slips=slips,
    why=where_it_fails,
    run=lambda q: trace(
        check_strategy, q.tree, leaves=sets_in(q)[min(q.key)], player=whose(q)
    ),
    figure=lambda q: looks_of(q, q.key),
    shown=looks_of,
    draw=draw_sets,
    shape=ragged,
    varies="seed",
)
