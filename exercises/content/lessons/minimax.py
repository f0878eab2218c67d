"""The questions in lesson 3, Minimax."""

import gametree as gt
from gametree.model.words import counted, listed, numeral
from gametree.search.minimax import node_values
from gametree.study.ask import guess, tree_task, verdict
from gametree.study.written import exercise


@exercise
def the_biggest_prize():
    tree = gt.tree([[4, 7], [5, 6], [1, 20]])
    values, moves = node_values(tree), tree["Root"].children
    left = listed(f"{values[move]} at {move}" for move in moves)
    return guess(
        "You are MAX, at the root, and MIN moves next. Where do you go?",
        moves,
        moves[gt.minimax(tree).move],
        picture=tree,
        figure=gt.draw(tree, filled=True),
        why=f"MIN will never hand you the 20. It leaves you {left}.",
    )


@exercise
def change_its_mind():
    start = gt.tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])

    def check(tree):
        changed = sum(tree.leaves[leaf] != v for leaf, v in start.leaves.items())
        best = [tree["Root"].children[move] for move in gt.best_moves(tree)]
        run = gt.trace(gt.minimax, tree)
        said = (
            f"With {counted(changed, 'leaf', 'leaves')} changed, the value is "
            f"{numeral(run.value)}, by way of {listed(best, 'or')}."
        )
        return verdict(best == ["N3"] and changed == 1, said, run)

    return tree_task(
        "Change just one leaf, so that MAX's only best move is to N3.",
        start,
        start.with_leaves({"I": 4}),
        check,
        "N3 is worth its least leaf, so that is the one to raise, to above N1's 3. "
        "Lowering N1 is not enough: N2 and N3 would then tie.",
    )
