"""Strategies as game theory asks: full strategies, and the two kinds of equilibrium."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gametree.drawing.scene import Scene
from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, Mover, called, players_of
from gametree.model.tree import Tree
from gametree.model.words import counted, listed, reckoned
from gametree.notation.reading import tree as read_tree
from gametree.questions.answers.numbers import Number
from gametree.questions.answers.profiles import Moves, Profiles
from gametree.questions.answers.sets import Names
from gametree.questions.kinds.strategies import counts, picks_in, run_of_counts, whose
from gametree.questions.kinds.values import the_rule
from gametree.questions.lookalikes import SHUFFLES, with_values_shuffled
from gametree.questions.marks import Fault, joined, step_at
from gametree.questions.tree_question import (
    Kind,
    Mistakes,
    TreeQuestion,
    first_line,
    ragged,
    telling_steps,
)
from gametree.replay.steps import Look, Looks
from gametree.search.values import value_looks
from gametree.topics.more_players.form_stage import FormStage, verdict_on
from gametree.topics.more_players.profiles import (
    Profile,
    choice_nodes,
    count_full,
    in_play,
    nodes_of,
    outcomes,
    regrets,
)
from gametree.topics.more_players.strategic_form import (
    StrategicForm,
    count_profiles,
    full,
    size_of,
    strategic_form,
)

FULL = (
    "A full strategy has a move at every node of its player, even at those that its "
    "own earlier moves rule out."
)
SMALL_TREES = {  # of 8, 16 and 32 profiles
    "easy": "[[0, 0], [0, 0]]",
    "medium": "[[0, 0], [0, [0, 0]]]",
    "hard": "[[[0, 0], 0], [0, [0, 0]]]",
}
MOST_CELLS, MOST_FOUND = 128, 6  # in a table; and equilibria, in a generated one
MOST_TRIED = 200  # equilibria to try when giving partial credit

in_strategic_form = partial(
    Kind, topics=("Strategic form",), takes=("chance", "payoffs")
)


# How many


def product_of_moves(q: TreeQuestion) -> str:
    player = whose(q)
    if not (nodes := nodes_of(q.tree, player)):
        return f"{called(player)} never moves, so its one strategy is to do nothing."
    factors = " × ".join(str(len(node.children)) for node in nodes)
    names = listed((node.name for node in nodes), most=128)
    return f"{called(player)} moves at {names}. Multiply the choices there: {factors}."


def reduced(tree: Tree, player: Mover) -> int:
    return counts(tree, player)[tree.initial]


def told_from_reduced(q: TreeQuestion) -> str:
    fewer = reduced(q.tree, whose(q))
    return (
        "Its reduced strategies, which choose only where they can reach, number "
        f"{'the same here' if fewer == q.key else fewer}."
    )


def miscounts(q: TreeQuestion) -> Mistakes:
    tree, player = q.tree, whose(q)
    yield "reduced strategies counted", reduced(tree, player)
    yield "leaves counted", len(tree.leaves)
    yield "choices added up", sum(len(n.children) for n in nodes_of(tree, player))
    yield "profiles counted", count_profiles(tree)
    for other in players_of(tree):
        yield "another player's strategies", count_full(tree, other)


FULL_STRATEGIES: Kind = in_strategic_form(
    name="full-strategies",
    title="Count the full strategies",
    task=lambda q: f"How many full strategies does {called(whose(q))} have?",
    conventions=FULL,
    form=lambda q: Number(example="a whole number"),
    key=lambda q: count_full(q.tree, whose(q)),
    hints=(
        "Find every node where that player moves, whether play can come there or not.",
        "The move at each is chosen freely of the others, so the numbers multiply.",
        product_of_moves,
    ),
    working=lambda q: [
        product_of_moves(q),
        f"That makes {full(q.key)}.",
        told_from_reduced(q),
    ],
    takes=("chance", "payoffs", "player"),
    check=whose,
    why=lambda q, given: Fault(product_of_moves(q)),
    slips=miscounts,
    run=None,
    figure=lambda q: {
        node.name: Look(str(len(node.children)), "done")
        for node in nodes_of(q.tree, whose(q))
    },
    shape=ragged,
    varies="shape",
    lookalikes=run_of_counts,
)


# What the two kinds of equilibrium share


def check_somebody_chooses(q: TreeQuestion) -> None:
    if count_profiles(q.tree) < 2:
        raise GameTreeError(
            f"No player has a choice in this tree, so it makes no {q.kind} question."
        )


def how_to_write_one(q: TreeQuestion) -> str:
    nodes = choice_nodes(q.tree)
    is_named = all(q.tree[child].move for node in nodes for child in node.children)
    return (
        "A profile has a full strategy for each player: a move at every node, even "
        "where play never comes. It is written as its moves at "
        f"{listed((node.name for node in nodes), most=128)}, in that order, each by "
        f"{'its name' if is_named else 'the node that it leads to'}."
    )


on_a_small_tree = partial(
    in_strategic_form,
    players="1, 2",
    shape=lambda level, deep, equal_leaves: read_tree(SMALL_TREES[level]),
    marks=4,
)


# Nash equilibria


def check_table_is_small(q: TreeQuestion) -> None:
    check_somebody_chooses(q)
    if count_profiles(q.tree) > MOST_CELLS:
        raise GameTreeError(
            f"{size_of(q.tree)} A nash question has at most {MOST_CELLS}. Use a "
            "smaller tree, or ask subgame-perfect."
        )


def table_of(q: TreeQuestion) -> StrategicForm:
    table: StrategicForm = q.form.table
    return table


def how_to_read_the_table(q: TreeQuestion) -> str:
    players = listed(map(called, players_of(q.tree)))
    said = f"A cell of the table has the payoffs of {players}"
    if CHANCE in q.tree.movers:
        said += ", on average"
    said += ": work them out." if q.level == "hard" else "."
    return joined(said, how_to_write_one(q))


def tree_and_table(q: TreeQuestion, looks: Looks) -> Scene:
    """At the hard level a cell is blank, unless its look has text."""
    stage = FormStage(table_of(q), shapes=q.shapes)
    drawn = dict(looks)
    for cell in stage.cells if q.level == "hard" else ():
        look = looks.get(cell, Look())
        drawn[cell] = replace(look, text=look.text or "")
    return stage.scene(drawn)


def profile_told(q: TreeQuestion, name: str) -> Fault:
    said, _ = verdict_on(table_of(q), q.form.profiles[name])
    return Fault(f"{name} is {'an' if name in q.key else 'no'} equilibrium. {said}")


def disputed_profile(q: TreeQuestion, given: Names) -> Looks:
    """The cells that were given; and on the tree, the first that is disputed."""
    looks = dict(q.form.shown(given, q.key))
    for name in q.form.disputed(given, q.key)[:1]:
        cell = q.form.cells[name]
        looks |= verdict_on(table_of(q), q.form.profiles[name])[1]
        looks[cell] = replace(looks.get(cell, Look()), ring="current")
    return looks


def equilibria_told(q: TreeQuestion) -> list[str]:
    table = table_of(q)
    lines = [
        "Against each choice by the others, star a player's best payoff, with any that "
        "tie. A cell in which every payoff has a star is an equilibrium."
    ]
    for profile in table.nash:
        status = "is also subgame perfect"
        if threats := regrets(q.tree, profile):
            status = f"is not subgame perfect. {threats[0].words}"
        paid = reckoned(table.payoffs(profile))
        lines.append(f"{q.form.name_of(profile)} pays {paid}, and {status}.")
    return lines


def nash_slips(q: TreeQuestion) -> Mistakes:
    table = table_of(q)
    every, most = table.profiles, max(sum(table.payoffs(p)) for p in table.profiles)
    yield "only the subgame perfect", table.subgame_perfect
    for player in table.players:
        yield (
            "one player's best replies",
            [p for p in every if player in table.content(p)],
        )
    if q.tree.numbered_players:
        yield "the greatest total", [p for p in every if sum(table.payoffs(p)) == most]


def has_an_empty_threat(q: TreeQuestion) -> bool:
    """With payoffs, one that changes the outcome. And most cells must be wrong."""
    table = table_of(q)
    results = {table.payoffs(profile) for profile in table.nash}
    is_telling = len(results) > 1 or not q.tree.numbered_players
    return is_telling and 1 < len(table.nash) <= min(
        len(table.profiles) / 2, MOST_FOUND
    )


NASH: Kind = on_a_small_tree(
    name="nash",
    title="Nash equilibria",
    task="Give every pure Nash equilibrium of this game.",
    conventions=how_to_read_the_table,
    form=lambda q: Profiles(strategic_form(q.tree)),
    key=lambda q: table_of(q).nash,
    hints=(
        "A profile is a Nash equilibrium if no player gains by changing its own "
        "strategy while the others keep theirs.",
        first_line,
        lambda q: (
            f"The answer has {counted(len(q.key), 'profile')}. One is "
            f"{q.form.name_of(table_of(q).subgame_perfect[0])}."
        ),
    ),
    explain=profile_told,
    working=equilibria_told,
    lines=2,
    slips=nash_slips,
    run=None,
    picture=tree_and_table,
    figure=lambda q: table_of(q).marks,
    shown=disputed_profile,
    check=check_table_is_small,
    worthwhile=has_an_empty_threat,
)


# A subgame-perfect equilibrium


def perfect(tree: Tree, most: int) -> list[Profile]:
    return [profile for profile, _ in outcomes(tree, perfect=True, most=most)]


def unplanned(q: TreeQuestion, given: Names) -> list[str]:
    """The nodes with no move. One with a single child needs none."""
    planned = q.form.as_profile(given)
    nodes = (node for node in choice_nodes(q.tree) if node.children[1:])
    return [node.name for node in nodes if node.name not in planned]


def regrets_in(q: TreeQuestion, given: Names) -> list[Fault]:
    forced = {n.name: n.children[0] for n in choice_nodes(q.tree) if not n.children[1:]}
    profile, faults = forced | q.form.as_profile(given), []
    for node, _, words in regrets(q.tree, profile):
        aside = "Your play never comes there, but the move must be best even so."
        is_aside = node not in in_play(q.tree, profile) and not unplanned(q, given)
        said = joined(f"{words}.", aside * is_aside)
        faults.append(Fault(said, node, step_at(q.run, node, "back_up")))
    return faults


def where_it_is_imperfect(q: TreeQuestion, given: Names) -> Fault:
    if faults := regrets_in(q, given):
        return faults[0]
    gaps = unplanned(q, given)
    said = f"There is no move at {listed(gaps, 'or')}, and every node needs one."
    return Fault(said, gaps[0], step_at(q.run, gaps[0], "back_up"))


def only_the_play(q: TreeQuestion) -> Mistakes:
    profile = q.form.as_profile(q.key)
    yield (
        "only the play",
        [profile[n] for n in in_play(q.tree, profile) if n in profile],
    )


def with_its_moves(q: TreeQuestion) -> Looks:
    return {
        name: replace(look, edge="chosen" if name in q.key else "plain")
        for name, look in value_looks(q.tree).items()
    }


def of_like_trees(q: TreeQuestion, dice: random.Random) -> Iterator[Names]:
    for _ in range(SHUFFLES):
        yield q.form.held(perfect(with_values_shuffled(q.tree, dice), 1)[0])


SUBGAME_PERFECT: Kind = on_a_small_tree(
    name="subgame-perfect",
    title="Subgame-perfect equilibrium",
    task="Give a subgame-perfect equilibrium of this game.",
    conventions=lambda q: f"{how_to_write_one(q)} If there are several, any is right.",
    form=lambda q: Moves(q.tree),
    key=lambda q: perfect(q.tree, 1)[0],
    others=lambda q: map(q.form.held, perfect(q.tree, MOST_TRIED)),
    accepts=lambda q, given: not unplanned(q, given) and not regrets_in(q, given),
    reading=lambda q, search: set(picks_in(search).values()) & set(q.form.among),
    hints=(
        the_rule,
        "Keep the move that is taken at every node, whether play comes there or not.",
        lambda q: telling_steps(q)[0],
    ),
    why=where_it_is_imperfect,
    slips=only_the_play,
    figure=with_its_moves,
    check=check_somebody_chooses,
    lookalikes=of_like_trees,
    near_misses=lambda q: [
        q.key - {*node.children} | {child}
        for node in choice_nodes(q.tree)
        for child in node.children
    ],
)
