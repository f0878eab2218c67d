"""The questions in lesson 4, Alpha-beta."""

from math import inf

import gametree as gt
from gametree.model.editing import reversed_at
from gametree.model.words import listed
from gametree.questions.marks import scene_of
from gametree.replay.steps import Look, looks_at
from gametree.study.ask import guess, tree_task, verdict
from gametree.study.written import exercise


@exercise
def under_your_thumb():
    tree, depends = gt.tree([[3, 5], [2, 9]]), "It depends on D"
    low, high = (gt.minimax(tree.with_leaves({"D": d})).value for d in (-inf, inf))
    smudged = {"D": Look("?", "unread")}
    shown = looks_at(gt.trace(gt.alphabeta, tree).steps)
    known = {name: shown[name].text for name in ("Root", "N1", "N2")}
    return guess(
        "What is this game worth?",
        ["2", "3", "5", depends],
        str(low) if low == high else depends,
        picture=tree,
        looks=smudged,
        figure=scene_of(tree, smudged | {n: Look(text) for n, text in known.items()}),
        why="Going left gets MAX 3. On the right, MIN can choose C, so N2 is worth at "
        "most 2, whatever D is. MAX will not go there.",
    )


@exercise
def prune_just_one():
    start = gt.tree([[[4, 6], [3, 5]], [[7, 8], [1, 2]]])

    def check(tree):
        run = gt.trace(gt.alphabeta, tree)
        said = f"Alpha-beta prunes {listed(run.pruned) if run.pruned else 'nothing'}."
        return verdict(run.pruned == ("H",), said, run)

    return tree_task(
        "Change some leaves, so that alpha-beta prunes H and no other.",
        start,
        start.with_leaves({"G": 9}),
        check,
        "H is pruned by a beta cut at N6, so G must be at least N5's value, which is "
        "the β there. N5 must stay above N1, or G would be pruned too.",
    )


@exercise
def down_to_five():
    start = gt.tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    model = reversed_at(start, "N3")
    fewest = len(gt.trace(gt.alphabeta, model).read)

    def check(tree):
        run = gt.trace(gt.alphabeta, tree)
        said = f"Alpha-beta reads {len(run.read)} of the {len(tree.leaves)} leaves."
        return verdict(len(run.read) <= fewest, said, run)

    return tree_task(
        f"Reorder this tree, so that alpha-beta reads only {fewest} leaves.",
        start,
        model,
        check,
        "Every leaf under the best move must be read. Under each other move, one leaf "
        "is enough, if it comes first and is no better than that.",
        edits=("order",),
    )
