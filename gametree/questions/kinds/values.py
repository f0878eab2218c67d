"""Backing up: who wins, the value of the root, and the value of every node."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from gametree.model.game import CHANCE, MAX, MIN, Value
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.questions.answers.answer_type import AnswerType
from gametree.questions.answers.numbers import Number, Payoffs, spelt
from gametree.questions.answers.sets import Choice, Winner
from gametree.questions.answers.tables import Table
from gametree.questions.kinds.pruning import WINDOW, how_it_prunes, returning
from gametree.questions.marks import Fault, joined
from gametree.questions.slips.habits import inner_nodes
from gametree.questions.slips.summary import with_every_slip
from gametree.questions.tree_question import (
    Kind,
    TreeQuestion,
    backed_up,
    first_line,
    telling_steps,
)
from gametree.replay.steps import looks_at
from gametree.replay.trace import trace
from gametree.search.colour import colour
from gametree.search.cuts import IN_WORDS
from gametree.search.values import value_looks

BACK_UP = (
    "Work upwards from the leaves: a MAX node takes its greatest child, and a MIN "
    "node its least."
)
PASS_UP = (
    "Work upwards from the leaves: a player takes the child with the most for itself, "
    "and all the payoffs of that child go up."
)
AVERAGE = "A chance node takes the mean, weighted by the probabilities."


def value_of(q: TreeQuestion, name: str) -> AnswerType:
    """A node's value or payoffs. It may be rounded from its own, or a slip's."""

    def near() -> Iterator[Value]:
        yield from [q.search.values.get(name, q.values[name]), *q.values.values()]
        searches = with_every_slip(q.tree, q.rules, q.asking.prunes)
        yield from (s.values[name] for _, s in searches if name in s.values)

    def payoff(place: int) -> Number:
        return Number(lambda: (each[place] for each in near()))

    if q.tree.numbered_players:
        return Payoffs(list(map(payoff, range(q.tree.numbered_players))))
    return Number(near, all(isinstance(v, int) for v in q.values.values()))


def rows_by_level(tree: Tree, *columns: str) -> dict[str, tuple[str, ...]]:
    return {n.name: columns for n in sorted(inner_nodes(tree), key=lambda n: n.depth)}


def noun(tree: Tree) -> str:
    if tree.numbered_players:
        return "payoffs"
    return "minimax value" if tree.is_two_player else "expected value"


def how_they_play(q: TreeQuestion) -> str:
    said = (
        ""
        if q.tree.is_two_player
        else "The players do the best that they can on average."
    )
    if q.tree.numbered_players:
        said = (
            "Each player does the best for itself, and takes the leftmost of moves "
            "that it values equally."
        )
    return joined(q.rules.in_words(), said)


def worth(q: TreeQuestion, names: Iterable[str]) -> str:
    return listed(f"{n} is worth {spelt(q.values[n])}" for n in names)


def the_rule(q: TreeQuestion) -> str:
    said = PASS_UP if q.tree.numbered_players else BACK_UP
    return f"{said} {AVERAGE}" if CHANCE in q.tree.movers else said


def all_but_the_last(q: TreeQuestion) -> str:
    *known, last = q.moves
    then = f"Now find the value of {last}."
    if q.tree.is_terminal(last):
        then = "Now back up the root."
    return joined(f"{worth(q, known)}." if known else "", then)


backing_up = partial(
    Kind,
    topics=("Minimax", "Chance", "More players"),
    takes=("chance", "payoffs", "bounds"),
    conventions=how_they_play,
    hints=(the_rule, first_line, all_but_the_last),
    figure=lambda q: value_looks(q.tree),
)


def how_far_up(q: TreeQuestion, given: Value) -> Fault:
    tree, written = q.tree, q.form.write(given)
    holders = [name for name in tree if spelt(q.values[name]) == written]
    if holders:
        top = min(holders, key=lambda name: tree[name].depth)
        fault = backed_up(q, str(tree[top].parent))
        said = f"{written} goes up only as far as {top}: {fault.reason}"
        return fault._replace(reason=said)
    if CHANCE in tree.movers:
        first = next(node for node in tree.bottom_up() if node.player is CHANCE)
        fault = backed_up(q, first.name)
        return fault._replace(reason=f"Check each mean. {fault.reason}")
    said = f"No leaf is worth {written}, and only what is at a leaf can go up."
    return Fault(said, None, 0)


def values_in_sight(q: TreeQuestion, given: Value) -> float:
    in_sight = {spelt(value) for value in q.values.values()}
    return len(in_sight) if q.form.write(given) in in_sight else 100


def another_node(q: TreeQuestion) -> str:
    names = [re.escape(node.name) for node in inner_nodes(q.tree) if node.parent]
    return rf"^(?:{'|'.join(names)})(?: ?[=:]| is )" if names else ""


VALUE: Kind = backing_up(
    name="value",
    title="Minimax value",
    task=lambda q: (
        f"What {'are' if q.tree.numbered_players else 'is'} the "
        f"{noun(q.tree)} of the root?"
    ),
    form=lambda q: value_of(q, q.tree.initial),
    reading=lambda q, search: search.values[q.tree.initial],
    takes=("chance", "payoffs", "bounds", "window"),
    why=how_far_up,
    guesses=values_in_sight,
    beside_the_point=another_node,
    varies="values",
    near_misses=lambda q: list(q.values.values()),
)


def what_it_returns(q: TreeQuestion) -> str:
    sign = getattr(q.run.result, "sign", "")
    known = f"{IN_WORDS[sign and sign + ' ']} {q.answer}"
    return f"The root returns {q.answer}, and its minimax value is {known}."


VALUE_RETURNED: Kind = replace(
    VALUE,
    title="The value returned",
    task="Which value does alpha-beta return at the root?",
    conventions=lambda q: joined(how_it_prunes(q), returning(q)),
    prunes=True,
    hints=(
        WINDOW,
        "A result that is not strictly inside the window is only a bound.",
        first_line,
    ),
    working=lambda q: [*telling_steps(q), what_it_returns(q)],
    why=lambda q, given: Fault(
        joined(returning(q), what_it_returns(q)), q.tree.initial, len(q.run) - 1
    ),
    figure=lambda q: looks_at(q.run.steps),
)

MINIMAX_VALUES: Kind = backing_up(
    name="minimax-values",
    title="The value at every node",
    task=lambda q: f"Give the {noun(q.tree)} of every inner node.",
    form=lambda q: Table(
        rows_by_level(q.tree, "value"),
        partial(value_of, q),
        "Root: 3; N1: 3; N2: 2",
        unasked=q.tree.leaves,
    ),
    reading=lambda q, search: {name: [v] for name, v in search.values.items()},
    marks=4,
    varies="values",
)


def what_wins(q: TreeQuestion) -> str:
    typed = q.tree[q.tree.initial].position is None  # in a game, 0 is a draw
    if typed and set(q.tree.leaves.values()) <= {0, 1}:
        return "A leaf marked 1 is a win for MAX, and one marked 0 a win for MIN."
    return "A positive leaf is a win for MAX, and a negative one a win for MIN."


def all_colours_but_the_last(q: TreeQuestion) -> str:
    (*known, last), looks = q.moves, looks_at(q.run.steps)
    wins = [f"{name} is a win for {looks[name].tone}" for name in known]
    return joined(
        f"{listed(wins)}." if wins else "", f"Now colour {last}, and then the root."
    )


def has_the_winner_drawn(q: TreeQuestion) -> bool:
    """The seed picks the winner, so that guessing pays no more on any shape."""
    winner = MAX if q.dice().random() < 0.5 else MIN
    return q.run.result.winner is winner and len(set(q.tree.leaves.values())) > 1


WINNER: Kind = Kind(
    name="winner",
    title="Who wins",
    topics=("Colouring",),
    task="Which player can force a win?",
    conventions=what_wins,
    form=lambda q: Choice([("MAX", "MAX"), ("MIN", "MIN")], Winner()),
    key=lambda q: [q.run.result.winner],
    hints=(
        "Colour each leaf for its winner. A node takes the mover's colour if some "
        "child has it, and otherwise the opponent's.",
        first_line,
        all_colours_but_the_last,
    ),
    why=lambda q, given: backed_up(q, q.tree.initial),
    run=lambda q: trace(colour, q.tree),
    worthwhile=has_the_winner_drawn,
    shares_tree=False,
    wins_only=True,
)
