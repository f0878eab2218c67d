"""The questions in lesson 7, Leaves that matter."""

import gametree as gt
from gametree.model.words import listed, numeral
from gametree.search.values import value_looks
from gametree.study.ask import tree_task, verdict
from gametree.study.written import exercise, things
from gametree.topics.relevance.irrelevant_leaves import reach


def _irrelevant(prompt, tree, among):
    ranges = reach(tree)
    key = [leaf for leaf in among if leaf in gt.irrelevant_leaves(tree)]
    moved = [
        f"{leaf} can move it between {listed(map(numeral, ranges[leaf]))}"
        for leaf in among
        if leaf not in key
    ]
    return things(
        prompt,
        key,
        among,
        picture=tree,
        looks=value_looks(tree),
        why=f"The root is worth {gt.minimax(tree).value}. {'; '.join(moved)}.",
    )


@exercise
def copied_wrongly():
    tree = gt.tree([[2, 4], [8, 6], [9, 1]])
    prompt = "Click each leaf at which the mistake could not affect the root's value."
    return _irrelevant(prompt, tree, tree.leaves)


@exercise
def floors_and_ceilings():
    tree = gt.tree([[[7, 3], [5, 9]], [[4, 2], [6, 1]]])
    prompt = "Use floors and ceilings on B, D, E and G. Which of them are irrelevant?"
    return _irrelevant(prompt, tree, "BDEG")


@exercise
def nothing_matters():
    start = gt.tree([[3, 5], [1, 2]])

    def check(tree):
        matter = [x for x in tree.leaves if x not in gt.irrelevant_leaves(tree)]
        said = "No one leaf can move the root."
        if matter:
            said = f"Changing {listed(matter, 'or')} could still move the root."
        return verdict(not matter, said, gt.trace(gt.minimax, tree))

    return tree_task(
        "Change the leaves until every one of them is irrelevant.",
        start,
        gt.tree([[3, 3], [3, 3]]),
        check,
        "Make them all equal. If one rises, MIN takes its sibling; if it falls, MAX "
        "goes the other way.",
    )
