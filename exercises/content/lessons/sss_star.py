"""The questions in lesson 6, SSS*."""

import gametree as gt
from gametree.model.editing import reversed_at
from gametree.model.words import listed
from gametree.study.ask import tree_task, verdict
from gametree.study.written import exercise, things


@exercise
def where_it_starts():
    tree = gt.tree([[[5, 2], [7, 4]], [[6, [1, 8], 3], 9]])
    clusters = gt.initial_clusters(tree)
    return things(
        "Trace the same rule on this tree. Click the leaves that stand for its initial "
        "clusters.",
        clusters,
        tree.leaves,
        picture=tree,
        why="Take both children of the root, and only the leftmost of N1 and of N2. "
        "Below those take every child of MAX, and at N6, where MIN moves, only F.",
    )


@exercise
def catch_up():
    start = gt.tree([[2, 9], [4, 7], [8, 6]])
    fewest = len(gt.trace(gt.sss_star, start).read)

    def check(tree):
        run = gt.trace(gt.alphabeta, tree)
        said = f"Alpha-beta reads {len(run.read)} leaves: {listed(run.read)}."
        return verdict(len(run.read) <= fewest, said, run)

    return tree_task(
        f"SSS* reads {fewest} leaves of this tree. Reorder it, so that alpha-beta "
        "reads no more.",
        start,
        reversed_at(start, "Root"),
        check,
        "Put the best move first. Under each other move, put first a leaf that refutes "
        "it. SSS* needed no such help.",
        edits=("order",),
    )
