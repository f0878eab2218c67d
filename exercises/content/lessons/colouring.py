"""The questions in lesson 2, Colouring."""

import gametree as gt
from gametree import games
from gametree.model.words import counted
from gametree.study.ask import guess, tree_task, verdict
from gametree.study.written import exercise, things


def _losing_piles(n, misere=False, most=20):
    piles = {m: games.TakeAway(m, n, misere) for m in range(1, most + 1)}
    return [m for m, game in piles.items() if gt.colour(game).winner is gt.MIN]


def _table(misere):
    rows = (
        {"n": n, "the first player loses at m =": _losing_piles(n, misere)}
        for n in (3, 4, 5)
    )
    return repr(gt.table(rows))


@exercise
def first_or_second():
    run = gt.trace(gt.colour, games.TakeAway(6, 3))
    winner = run.result.winner
    return guess(
        "Now G(6, 3). Colour it in your head, or on paper. Would you rather go first, "
        "as MAX, or second?",
        ["first", "second"],
        "first" if winner is gt.MAX else "second",
        picture=run.tree,
        figure=run,
        run=run,
        why=f"Both of the root's children have {winner}'s colour, so the root has too.",
    )


@exercise
def fewest_wins():
    start = gt.tree([[[-1, -1], [-1, -1]], [[-1, -1], [-1, -1]]])
    fewest = min(len(strategy.leaves) for strategy in gt.strategies(start))

    def check(tree):
        run = gt.trace(gt.colour, tree)
        won = sum(value > 0 for value in tree.leaves.values())
        said = f"{run.result.winner} wins, with {counted(won, 'leaf', 'leaves')} blue."
        if run.result.winner is gt.MAX and won > fewest:
            said += " Fewer will do."
        return verdict(run.result.winner is gt.MAX and won == fewest, said, run)

    return tree_task(
        "Every leaf here is a win for MIN. Change as few as you can to 1, so that MAX "
        "wins.",
        start,
        start.with_leaves({"A": 1, "C": 1}),
        check,
        "MAX needs one child of the root. MIN moves there, so both of its children "
        "must be MAX's, and one leaf is enough for each.",
    )


@exercise
def the_pattern():
    rules = {
        "m is even": lambda m, n: m % 2 == 0,
        "m is a multiple of n − 1": lambda m, n: m % (n - 1) == 0,
        "m is a multiple of n": lambda m, n: m % n == 0,
        "m is at least n": lambda m, n: m >= n,
    }

    def fits(rule):
        return all(
            _losing_piles(n) == [m for m in range(1, 21) if rule(m, n)]
            for n in (3, 4, 5)
        )

    (key,) = (words for words, rule in rules.items() if fits(rule))
    return guess(
        "Exactly when does the first player lose G(m, n)?",
        rules,
        key,
        why="The second player answers a move of x with n − x, and so always leaves a "
        "multiple of n. From any other pile, the first player can leave one.",
        working=_table(misere=False),
    )


@exercise
def last_counter_loses():
    return things(
        "In misère G(m, 3), for which m from 1 to 8 does the first player lose?",
        _losing_piles(3, misere=True, most=8),
        range(1, 9),
        why="It is when m is one more than a multiple of n, which here is 3. So the "
        "new rule does not simply swap the winner: the first player wins G(5, 3) under "
        "both.",
        working=_table(misere=True),
    )
