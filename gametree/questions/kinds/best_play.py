"""The best first move, and the whole line of best play."""

from itertools import pairwise

from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, called
from gametree.model.words import listed
from gametree.questions.answers.nodes import FirstMove, Line
from gametree.questions.answers.numbers import spelt
from gametree.questions.kinds.values import (
    backing_up,
    how_they_play,
    the_rule,
    worth,
)
from gametree.questions.marks import Fault, joined, step_at
from gametree.questions.slips.summary import Summary
from gametree.questions.tree_question import Kind, TreeQuestion, backed_up, usual_shape
from gametree.replay.steps import looks_at
from gametree.search.values import best_children


def check_somebody_starts(q: TreeQuestion) -> None:
    if q.tree[q.tree.initial].player is CHANCE:
        raise GameTreeError(
            f"Chance moves first in this tree, so it makes no {q.kind} question."
        )


def perfect_play(q: TreeQuestion, about_ties: str) -> str:
    perfect = "Both sides play perfectly." if q.tree.is_two_player else ""
    return joined(perfect, how_they_play(q), about_ties)


def poor_move(q: TreeQuestion, child: str) -> Fault:
    parent = str(q.tree[child].parent)
    mover, best = called(q.tree.player(parent)), spelt(q.values[parent])
    said = f"{worth(q, [child])}, and {mover} can get {best} by another move."
    if child in best_children(q.tree, parent, q.values):
        said = f"{mover} does as well at {child}, but takes the leftmost of a tie."
    return Fault(said, child, step_at(q.run, child, "back_up", "read"))


def best_moves(q: TreeQuestion) -> list[str]:
    return best_children(q.tree, q.tree.initial, q.values)


def shape_for_a_move(level: str, deep: bool, equal_leaves: bool) -> str:
    if equal_leaves and (deep or level == "hard"):
        return "3x2x2x2"
    return usual_shape(level, deep, equal_leaves)


# It has no slips: there are so few moves that none could be told from a guess.
BEST_MOVE: Kind = backing_up(
    name="best-move",
    title="Best move",
    task=lambda q: (
        f"Which is {called(q.tree.player(q.tree.initial))}'s best first "
        f"move: {listed(map(q.form.labelled, q.moves), 'or', 128)}?"
    ),
    conventions=lambda q: perfect_play(
        q,
        f"If {'first ' if q.tree.numbered_players else ''}moves tie for best, give any "
        "one of them.",
    ),
    form=lambda q: FirstMove(q.tree),
    key=lambda q: best_moves(q)[0],
    others=best_moves,
    why=poor_move,
    check=check_somebody_starts,
    shape=shape_for_a_move,
    turns_on_tie=lambda q: 1 < len(best_moves(q)) < len(q.moves),
    moves_for_a_tie=3,  # two tie, and a third must be wrong
)


def end_of_line(q: TreeQuestion, search: Summary) -> str:
    name = q.tree.initial
    while q.form.goes_on(name):
        name = search.choice(name)
    return name


def strays(q: TreeQuestion, end: str) -> list[str]:
    """The nodes on the way that best play would not go to from their parents."""
    return [
        child
        for parent, child in pairwise(q.tree.path(end))
        if not q.form.goes_on(parent) or q.values[child] != q.values[parent]
    ]


def where_it_strays(q: TreeQuestion, end: str) -> Fault:
    if not (wrong := strays(q, end)):
        said = f"So far so good, but play goes on from {end}."
        return backed_up(q, end)._replace(reason=said)
    parent = str(q.tree[wrong[0]].parent)
    if not q.form.goes_on(parent):
        said = f"The line ends at {parent}: there chance moves, and nobody chooses."
        return backed_up(q, parent)._replace(reason=said)
    return poor_move(q, wrong[0])


LINE: Kind = backing_up(
    name="line",
    title="Line of best play",
    topics=("Minimax", "More players"),
    task=lambda q: (
        "Give the line of best play: the nodes from the root down to a leaf"
        f"{', or the first chance node' if CHANCE in q.tree.movers else ''}."
    ),
    conventions=lambda q: perfect_play(
        q,
        ""
        if q.tree.numbered_players
        else "Where moves tie for best, take any one of them.",
    ),
    form=lambda q: Line(q.tree),
    reading=end_of_line,
    others=lambda q: (end for end in q.form.ends if not strays(q, end)),
    hints=(
        the_rule,
        "Then go down from the root, each time to a child with the same value.",
        lambda q: f"{worth(q, [q.tree.initial])}, and so is every node of the line.",
    ),
    marks=3,
    why=where_it_strays,
    figure=lambda q: looks_at(q.run.steps),
    check=check_somebody_starts,
)
