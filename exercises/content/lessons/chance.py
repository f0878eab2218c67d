"""The questions in lesson 14, Chance."""

from fractions import Fraction

import gametree as gt
from gametree.model.words import listed
from gametree.study.ask import guess, tree_task, verdict
from gametree.study.written import exercise, number

WHEEL = "max(take -> 3, spin -> chance(1/4: 10, 3/4: 2))"


@exercise
def take_or_spin():
    tree = gt.tree(WHEEL)
    run = gt.trace(gt.expectiminimax, tree)
    return guess(
        "Which is better on average?",
        ["take", "spin"],
        tree.show_action("Root", run.move),
        picture=tree,
        figure=run,
        why="Minimax would treat the wheel as an enemy, and expect the 2. But in four "
        f"spins you can expect one 10 and three 2s, which is {run.value} a spin.",
    )


@exercise
def odds_of_the_wheel():
    sure, high, low = gt.tree(WHEEL).leaves.values()
    p = Fraction(sure - low, high - low)
    return number(
        "Let p be the probability of the 10. At which p are taking and spinning "
        "equally good? Give a fraction or a decimal.",
        float(p),
        tolerance=0.005,
        why=f"A spin is worth {high}p + {low}(1 − p), and that is {sure} when p = {p}.",
        example="a fraction or a decimal",
    )


@exercise
def prune_two():
    start = gt.tree([[3, 12, 9], [2, 4, 6], [15, 6, 0]], players=["max", "chance"])

    def check(tree):
        if not all(0 <= value <= 15 for value in tree.leaves.values()):
            return verdict(False, "Keep every leaf between 0 and 15.")
        run = gt.trace(gt.star1, tree, bounds=(0, 15))
        said = f"Star1 prunes {listed(run.pruned) if run.pruned else 'nothing'}."
        return verdict(run.pruned == ("F", "I"), said, run)

    return tree_task(
        "Keeping every leaf between 0 and 15, get Star1 to prune F and I, and no "
        "other.",
        start,
        start.with_leaves({"G": 3}),
        check,
        "N1 gives α = 8, so N3 is cut once its three leaves cannot sum to more than "
        "24. I may be 15, so G and H must sum to 9 or less.",
    )
