"""The questions in lesson 9, Conspiracy numbers."""

import gametree as gt
from gametree.model.words import listed, numeral
from gametree.study.ask import tree_task, verdict
from gametree.study.written import exercise, number
from gametree.topics.conspiracy.conspiracy_number import conspiracy_numbers


@exercise
def sink_the_root():
    tree, x = gt.tree([[7, 5], [1, 8], [6, 4]]), 3
    smallest = conspiracy_numbers(tree, x)[1]
    return number(
        f"What is cn(Root, {x})?",
        gt.conspiracy_number(tree, x),
        picture=tree,
        figure=gt.draw(tree.with_leaves(dict.fromkeys(smallest, x)), filled=True),
        why=f"N1 and N3 must both fall, and one leaf does it for each, such as "
        f"{listed(smallest)}. A common mistake is to sum over every child. N2 is below "
        f"{x} already and need not change, although its own cn is not 0.",
    )


@exercise
def hard_to_raise():
    def check(tree):
        run = gt.trace(gt.minimax, tree)
        up, down = (gt.conspiracy_number(tree, x) for x in (8, 3))
        said = (
            f"The root is worth {numeral(run.value)}, cn(Root, 8) is {up}, and "
            f"cn(Root, 3) is {down}."
        )
        return verdict((run.value, up, down) == (5, 3, 1), said, run)

    return tree_task(
        "Keep the root at 5, but make it hard to raise and easy to lower: cn(Root, 8) "
        "must be 3, and cn(Root, 3) must be 1.",
        gt.tree([[5, 9, 6], [4, 7, 6]]),
        gt.tree([[5, 7, 6], [2, 7, 6]]),
        check,
        "With every leaf below 8, all three under a MIN node must rise. With only one "
        "child above 3, one leaf can bring the root down.",
    )
