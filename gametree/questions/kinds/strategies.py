"""A player's best strategy, and how many strategies it has."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import prod
from typing import Any

from gametree.model.editing import with_players_swapped
from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, Mover, Player, players_of
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.notation.atoms import mover_in
from gametree.questions.answers.numbers import Number
from gametree.questions.answers.sets import Names
from gametree.questions.kinds.values import BACK_UP
from gametree.questions.marks import Fault, step_at
from gametree.questions.slips.habits import Where, inner_nodes, moved_by
from gametree.questions.slips.summary import Summary, with_every_slip
from gametree.questions.tree_question import (
    Kind,
    Mistakes,
    TreeQuestion,
    leaf_set,
    ragged,
)
from gametree.replay.steps import Look, Looks
from gametree.replay.trace import trace
from gametree.search.best_strategy import best_strategy
from gametree.search.strategies import count_strategies, optimal_strategies, strategies
from gametree.search.strategy_check import (
    Strategy,
    StrategyCheck,
    check_strategy,
    strategy_looks,
    touched,
)

RIVALS = 2_000  # optimal strategies to try when giving partial credit


def whose(q: TreeQuestion) -> Any:
    """The player whom it asks about. MAX and MIN may be called 1 and 2."""
    players, given = players_of(q.tree), q.rules.particulars.get("player", 1)
    named = mover_in(given)
    if named in players:
        return named
    if isinstance(named, int) and named <= len(players):
        return players[named - 1]
    offer = listed(map(str, players), "or")
    raise GameTreeError(f"In this tree, player must be {offer}, not {given!r}.")


def the_definition(q: TreeQuestion) -> str:
    own = whose(q)
    return (
        f"A strategy for {own} holds the root, exactly one child of each {own} node in "
        f"it, and every child of each {own.opponent} node in it."
    )


def flaw(tree: Tree, leaves: Names, own: Player) -> str:
    """The mistake, if any, that keeps these leaves from being its strategy."""
    check = check_strategy(tree, leaves, own)
    if check.node is None:
        return ""
    if len(leaves) == 1:
        return "a path for a strategy"
    if check_strategy(tree, leaves, own.opponent):
        return "players swapped"
    return breach(own, lacks=tree[check.node].player is not own)


def breach(own: Player, lacks: bool) -> str:
    return (
        f"a {own.opponent} reply uncovered" if lacks else f"two moves at a {own} node"
    )


def reached(tree: Tree, picks: dict[str, str], branches: Where) -> Names:
    """The leaves met by taking every child where it `branches`, and else the pick."""

    def walk(name: str) -> Names:
        node = tree[name]
        if not node.children:
            return frozenset([name])
        children: Sequence[str] = node.children if branches(node) else [picks[name]]
        return frozenset().union(*map(walk, children))

    return walk(tree.initial)


def spoilt(tree: Tree, picks: dict[str, str], own: Player) -> list[Names]:
    """What the common mistakes make of the strategy that takes these children."""

    def slip_at(name: str) -> Names:
        return reached(tree, picks, lambda n: (n.player is own) == (n.name == name))

    inside = touched(tree, slip_at(""))
    return [
        reached(tree, picks, lambda node: False),
        reached(tree, picks, moved_by(own)),
        *(slip_at(name) for name in tree if name in inside and tree[name].children),
    ]


def first_few(some: Iterable[Strategy], count: int) -> list[Names]:
    return [frozenset(strategy.leaves) for strategy in islice(some, count)]


def picks_in(search: Summary) -> dict[str, str]:
    return {node.name: search.choice(node.name) for node in inner_nodes(search.tree)}


def slips(q: TreeQuestion) -> Mistakes:
    tree, picks, own = q.tree, picks_in(q.search), whose(q)
    path, for_other, *others = spoilt(tree, picks, own)
    yield "a path for a strategy", path
    yield f"{own.opponent}'s strategy for {own}'s", for_other
    yield "players swapped", best_strategy(with_players_swapped(tree), own).leaves
    for leaves in [*others, reached(tree, picks, lambda node: node.parent is not None)]:
        yield breach(own, lacks=leaves < q.key), leaves
    for name, search in with_every_slip(tree, q.rules, False):
        if name != "players swapped":
            yield name, reached(tree, picks_in(search), moved_by(own.opponent))


def checked(q: TreeQuestion, leaves: Names) -> StrategyCheck:
    return check_strategy(q.tree, leaves, whose(q))


def stepped_check(tree: Tree, leaves: Iterable[str], player: Player = MAX) -> Fault:
    """The check's reason and its run, at the node that fails or else at the start."""
    run = trace(check_strategy, tree, leaves=leaves, player=player)
    node = run.result.node
    step = 0 if node is None else step_at(run, node, "break")
    return Fault(run.result.reason, node, step, run)


def where_it_fails(q: TreeQuestion, given: Names) -> Fault:
    check, values, own = checked(q, given), q.values, whose(q)
    if check.value is None:
        return stepped_check(q.tree, given, own)
    gain = {name: own.sign * value for name, value in values.items()}
    worst = min(check.leaves, key=gain.__getitem__)
    poor = next(n for n in q.tree.path(worst) if gain[n] < gain[q.tree.initial])
    node = str(q.tree[poor].parent)
    said = (
        f"It is a strategy, but guarantees only {numeral(check.value)}, at {worst}: at "
        f"{node} it moves to {poor}, worth {numeral(values[poor])}, where {own} could "
        f"get {numeral(values[node])}."
    )
    kind = "keep" if node in touched(q.tree, q.key) else "back_up"
    return Fault(said, node, step_at(q.run, node, kind))


def with_values(q: TreeQuestion) -> Looks:
    looks = strategy_looks(checked(q, q.key))
    return {
        name: replace(looks.get(name, Look()), text=numeral(value))
        for name, value in q.values.items()
    }


def how_to_grow_it(q: TreeQuestion) -> list[str]:
    inside, also = touched(q.tree, q.key), q.also_right()
    own = whose(q)
    moves = [
        f"{child} at {name}"
        for name, child in picks_in(q.search).items()
        if name in inside and q.tree[name].player is own
    ]
    plan = f"Take {listed(moves, most=128)}, and keep" if moves else "Keep"
    return [
        "Back up the values, as in the figure.",
        f"{plan} every reply by {own.opponent}.",
        f"That gives {q.form.in_words(q.key)}, of which the "
        f"{'least' if own is MAX else 'greatest'} is {numeral(q.run.value)}.",
        *([f"Also optimal, and so also right: {also}."] if also else []),
    ]


BEST_STRATEGY: Kind = Kind(
    name="best-strategy",
    title="Best strategy",
    topics=("Strategies",),
    task=lambda q: f"List the leaves of a best strategy for {whose(q)}.",
    conventions="Any strategy that guarantees the minimax value is right.",
    form=leaf_set,
    key=lambda q: best_strategy(q.tree, whose(q)).leaves,
    others=lambda q: first_few(optimal_strategies(q.tree, whose(q)), RIVALS),
    accepts=lambda q, given: checked(q, given).value == q.values[q.tree.initial],
    hints=(
        the_definition,
        lambda q: (
            f"{BACK_UP} Then go down, keeping a best child at each {whose(q)} node."
        ),
        lambda q: (
            f"The root is worth {numeral(q.run.value)}, so no leaf of a best strategy "
            f"is worth {'less' if whose(q) is MAX else 'more'}."
        ),
    ),
    working=how_to_grow_it,
    marks=3,
    takes=("player",),
    check=whose,
    why=where_it_fails,
    slips=slips,
    guesses=lambda q, given: (
        count_strategies(q.tree, whose(q))
        if checked(q, given)
        else q.form.guesses(given)
    ),
    run=lambda q: trace(best_strategy, q.tree, player=whose(q)),
    figure=with_values,
    shown=lambda q, given: strategy_looks(checked(q, given)),
    near_misses=lambda q: [
        *first_few(strategies(q.tree, whose(q)), 200),
        *spoilt(q.tree, picks_in(q.search), whose(q)),
    ],
)


def counts(tree: Tree, own: Mover, also_adding_on: int | None = None) -> dict[str, int]:
    """The strategies under each node. It is a slip to add on the opponent's level."""
    found: dict[str, int] = {}
    for node in tree.bottom_up():
        below = [found[child] for child in node.children] or [1]
        adds = node.player == own or node.depth == also_adding_on
        found[node.name] = sum(below) if adds else prod(below)
    return found


def count_at(q: TreeQuestion, name: str) -> str:
    node, under = q.tree[name], counts(q.tree, whose(q))
    sign = " + " if node.player is whose(q) else " × "
    parts = sign.join(str(under[child]) for child in node.children)
    return f"{name} has {f'{parts} = ' if node.children[1:] else ''}{under[name]}"


def how_to_count(q: TreeQuestion) -> str:
    own = whose(q)
    return (
        f"A leaf counts 1; add at a {own} node, and multiply at a {own.opponent} node."
    )


def worked_at(q: TreeQuestion, name: str) -> Fault:
    return Fault(f"{how_to_count(q)} So {count_at(q, name)}.", name)


def where_to_count_again(q: TreeQuestion, given: float) -> Fault:
    inner, under = inner_nodes(q.tree), counts(q.tree, whose(q))
    for node in inner:
        if under[node.name] == given:
            said = f"That counts only the strategies under {node.name}: "
            return Fault(f"{said}{count_at(q, str(node.parent))}.", node.parent)
    # The opponent's node where a sum and a product differ is the likeliest to be wrong.
    for node in reversed(inner):
        below = [under[child] for child in node.children]
        if node.player is not whose(q) and sum(below) != prod(below) > 1:
            return worked_at(q, node.name)
    return worked_at(q, inner[:2][-1].name)


def miscounts(q: TreeQuestion) -> Mistakes:
    tree, own = q.tree, whose(q)
    choices = [len(node.children) for node in inner_nodes(tree) if node.player is own]
    yield "players swapped", count_strategies(tree, own.opponent)
    yield "paths counted", len(tree.leaves)
    yield "unreached nodes counted", prod(choices)
    yield "choices added up", sum(choices)
    for depth in range(tree.height):
        if (count := counts(tree, own, depth)[tree.initial]) != len(tree.leaves):
            yield "sum for product", count


def run_of_counts(q: TreeQuestion, dice: random.Random) -> Iterator[int]:
    """Four, among which the key is as likely to have any place."""
    step, below = max(1, q.key // 4), min(int(dice.random() * 4), q.key - 1)
    return (q.key + step * (place - below) for place in range(4))


COUNT_STRATEGIES: Kind = Kind(
    name="count-strategies",
    title="Count the strategies",
    topics=("Strategies",),
    task=lambda q: f"How many strategies does {whose(q)} have?",
    conventions=lambda q: (
        f"Count reduced strategies: each chooses a move only at the {whose(q)} nodes "
        "that it can reach."
    ),
    form=lambda q: Number(example="a whole number"),
    key=lambda q: count_strategies(q.tree, whose(q)),
    hints=(
        the_definition,
        lambda q: (
            f"Count upwards. {whose(q)} picks one child, so its counts add; every "
            f"reply by {whose(q).opponent} needs a plan of its own, so those multiply."
        ),
        lambda q: worked_at(q, inner_nodes(q.tree)[:2][-1].name).reason,
    ),
    working=lambda q: [
        how_to_count(q),
        *(f"{count_at(q, n.name)}." for n in q.tree.bottom_up() if n.children),
    ],
    takes=("player",),
    check=whose,
    why=where_to_count_again,
    slips=miscounts,
    guesses=lambda q, given: 3 * max(len(q.tree.leaves), q.key),
    run=None,
    figure=lambda q: {
        n: Look(str(k), "done") for n, k in counts(q.tree, whose(q)).items()
    },
    shape=ragged,
    varies="shape",
    lookalikes=run_of_counts,
)
