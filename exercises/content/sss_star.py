"""Exercises for lesson 6, SSS*."""

import gametree as gt
from gametree.model.words import listed
from gametree.study.tree_trials import on_trees
from gametree.study.written import choice, exercise, number, things

TREE = [
    [[[30, 44], [18, 71]], [[52, 26], [35, 80]]],
    [[[64, 58], [22, 90]], [[47, 69], [13, 55]]],
]


@exercise
def initial_clusters():
    left = [[[30, 44], [18, 71], [9, 62]], [[52, 26], 35]]
    right = [[64, [22, 90, 41]], [47, 13]]
    return gt.question("initial-clusters", tree=[left, right])


@exercise
def cluster_size():
    tree = gt.tree([[[8, 3], [5, 9, 2], [7, 4]], [[6, 1], [10, 12]]])
    every = list(gt.strategies(tree))
    inside = [str(each) for each in every if "A" in each.leaves]
    return number(
        "An initial cluster is the set of all MAX's strategies that hold one "
        "particular leaf. How many strategies are in the cluster of leaf A?",
        len(inside),
        {len(every): "That is every strategy in the tree. Count those that hold A."},
        picture=tree,
        hints=[
            "Holding A fixes MAX's choices on the path to A. Which are still open?",
            "MIN has two other replies at N1. Multiply MAX's choices after each.",
        ],
        why=f"They are {'; '.join(inside)}. None can be worth more than A, which is "
        f"{tree.leaves['A']}.",
    )


@exercise
def refine_first():
    tree = gt.tree([[14, 40, 31], [27, 9, 50], [22, 25, 36]])
    bounds = {leaf: tree.leaves[leaf] for leaf in gt.initial_clusters(tree)}
    best, run = max(bounds, key=bounds.get), gt.trace(gt.sss_star, tree)
    key = run.read[len(bounds)]

    def reason(leaf):
        first = tree[tree[leaf].parent].children[0]
        if first != best:
            return f"Its cluster's bound is {bounds[first]}, below {bounds[best]}."
        if leaf != key:
            return f"That is the right cluster, but {key} comes before {leaf}."
        return (
            f"{best}'s cluster has the best bound, {bounds[best]}, and {key} is next."
        )

    return choice(
        f"SSS* has read {listed(bounds)}, one leaf for each initial cluster. Which "
        "leaf does it read next?",
        {leaf: reason(leaf) for leaf in tree.leaves if leaf not in bounds},
        key,
        picture=tree,
        hints=[
            "Each leaf read so far is an upper bound on its cluster.",
            "SSS* refines the cluster with the greatest bound, from left to right.",
        ],
        run=run,
    )


@exercise
def merit():
    tree = gt.tree([[20, 35, 12], [8, 50, 40]])
    a, b = tree.leaves["A"], tree.leaves["B"]
    return number(
        f"SSS* takes (B, LIVE, {a}) from its queue and reads leaf B. With what merit "
        "does B go back into the queue, SOLVED?",
        min(a, b),
        {b: f"A merit never rises: A already holds this cluster to {a}."},
        picture=tree,
        hints=[
            "A merit is an upper bound on a cluster, not the value of a node.",
            "A strategy is worth its least leaf, and these strategies hold A too.",
        ],
        why=f"The new merit is min({a}, {b}) = {min(a, b)}.",
        run=gt.trace(gt.sss_star, tree),
    )


@exercise
def solved_leaves():
    return gt.question("sss-solved", tree=TREE)


@exercise
def against_alpha_beta():
    tree = gt.tree([[11, 15, 8], [19, 24, 13], [30, 27, 21]])
    sss, alphabeta = gt.trace(gt.sss_star, tree), gt.trace(gt.alphabeta, tree)

    def reason(leaf):
        if leaf in sss.read:
            return f"SSS* reads {leaf}: its order is {', '.join(sss.read)}."
        if leaf in alphabeta.pruned:
            return f"Alpha-beta prunes {leaf} too."
        return f"Alpha-beta reads {leaf}, but its cluster never has the best bound."

    return things(
        "Which leaves does alpha-beta read that SSS* never does? Alpha-beta goes from "
        "left to right and cuts when α ≥ β; SSS* gives ties to the leftmost node.",
        [leaf for leaf in alphabeta.read if leaf not in sss.read],
        tree.leaves,
        reason,
        picture=tree,
        hints=[
            "Run each search on its own, and list the leaves that it reads.",
            "SSS* reads the first leaf under each MIN node, then keeps to the best "
            "bound until another is better.",
        ],
        why="The best move is last, so alpha-beta works through the others first. "
        f"SSS* sees from {listed(gt.initial_clusters(tree))} where to look.",
        run=[alphabeta, sss],
    )


@exercise
def tie_rule():
    tree = [[6, 6, 8], [6, 9, 7], [4, 10, 3]]
    return gt.question("sss-solved", tree=tree, ties="deepest")


@exercise
def write_clusters():
    def clusters(game, state):
        if game.is_terminal(state):
            return [state]
        actions = list(game.actions(state))
        if game.player(state) == gt.MIN:
            actions = actions[:1]
        return [leaf for a in actions for leaf in clusters(game, game.result(state, a))]

    return on_trees(
        "Write clusters(game, state): a list of the leaves that stand for the initial "
        "clusters, from left to right. A leaf's state is its name. Ask "
        "game.player(state) who moves.",
        clusters,
        bugs=[("gt.MIN", "gt.MAX"), ("[:1]", "[-1:]"), ("[:1]", "")],
        hints=[
            "At a leaf, return a list of just that leaf.",
            "Join the lists of every child at a MAX node, but take only the first "
            "child's at a MIN node.",
        ],
        why="Every strategy for MAX holds exactly one of these leaves.",
    )
