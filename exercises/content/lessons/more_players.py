"""The questions in lesson 15, More players."""

import gametree as gt
from gametree.model.words import numeral
from gametree.study.ask import guess, tree_task, verdict
from gametree.study.written import exercise

PRICES = (
    "[high -> [high -> (3, 3), low -> (0, 4)], low -> [high -> (4, 0), low -> (1, 1)]]"
)


def _where_it_ends(prompt, tree, why):
    run = gt.trace(gt.maxn, tree)
    end = run.line_nodes[-1]
    return guess(prompt, tree.leaves, end, picture=tree, figure=run, run=run, why=why)


@exercise
def not_an_enemy():
    return _where_it_ends(
        "Each player wants the most for itself. At which leaf does this game end?",
        gt.tree([[(5, 4), (0, 1)], [(2, 3), (3, 0)]], payoffs=True),
        "Minimax would fear the 0 on the left, and go right for a sure 2. But player 2 "
        "is not an enemy. At N1 it takes the 4 at A, which pays player 1 a 5.",
    )


@exercise
def two_firms():
    return _where_it_ends(
        "At which leaf does this end?",
        gt.tree(PRICES, payoffs=True),
        "Both would rather have (3, 3) than (1, 1), and neither has made a mistake. "
        "After a high price, player 2 would undercut; player 1 knows that, and goes "
        "low first. Player 2 would gladly promise not to undercut, but nothing in the "
        "tree holds it to a promise. In a zero-sum game this cannot happen, since no "
        "outcome is better for both.",
    )


@exercise
def a_welcome_fine():
    start = gt.tree(PRICES, payoffs=True)
    before = gt.maxn(start).value[1]

    def check(tree):
        run = gt.trace(gt.maxn, tree)
        for leaf, (first, second) in start.leaves.items():
            if tree.leaves[leaf][0] != first or tree.leaves[leaf][1] > second:
                said = f"At {leaf}, keep player 1's {first}, and give player 2 no more "
                return verdict(False, f"{said}than {second}.", run)
        gets = run.value[1]
        said = (
            f"Play ends at {run.line_nodes[-1]}, where player 2 gets {numeral(gets)}."
        )
        return verdict(gets > before, said, run)

    return tree_task(
        "Fine player 2: lower its payoff at a leaf, so that it ends up better off. "
        "Type both payoffs, with a comma between.",
        start,
        start.with_leaves({"B": (0, 2)}),
        check,
        "With a fine for undercutting, player 2 would answer a high price with a high "
        "one. Player 1 can now trust it, and both get 3.",
    )
