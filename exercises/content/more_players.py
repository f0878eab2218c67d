"""Exercises for lesson 15, More players."""

from itertools import product

import gametree as gt
from gametree.model.words import listed, reckoned
from gametree.replay.steps import Look
from gametree.search.values import exact_values
from gametree.study.tree_trials import on_trees
from gametree.study.written import choice, exercise, number, things

THREE = [
    [[(4, 1, 3), (2, 6, 5)], [(7, 3, 2), (1, 8, 0)]],
    [[(3, 5, 4), (8, 2, 1)], [(6, 4, 6), (0, 9, 3)]],
]


def _where_play_ends(prompt, tree, **rest):
    run, values = gt.trace(gt.maxn, tree), exact_values(tree)
    reasons = {}
    for leaf in tree.leaves:
        path = tree.path(leaf)
        stray = next((name for name in path if name not in run.line_nodes), None)
        reasons[leaf] = f"Best play runs {' → '.join(run.line_nodes)}."
        if stray:
            node = tree[tree[stray].parent]
            own = node.player - 1
            reasons[leaf] = (
                f"At {node.name}, player {node.player} would get {values[stray][own]} "
                f"by way of {stray}, and can get {values[node.name][own]}."
            )
    key = run.line_nodes[-1]
    return choice(prompt, reasons, key, picture=tree, figure=run, run=run, **rest)


@exercise
def one_choice():
    return _where_play_ends(
        "Player 2 moves here. Each leaf lists the payoffs of players 1, 2 and 3. Which "
        "leaf does it take?",
        gt.tree([(9, 2, 4), (0, 5, 1), (6, 3, 8)], payoffs=True, players=[2]),
        hints=[
            "A player cares nothing for what the others get, good or bad.",
            "Look only at the second number of each leaf.",
        ],
    )


@exercise
def three_players():
    return _where_play_ends(
        "Players 1, 2 and 3 move in turn. At which leaf does best play end?",
        gt.tree(THREE, payoffs=True),
        hints=[
            "Start at the bottom, where player 3 compares third numbers.",
            "Carry all three payoffs up. Player 2 then compares second numbers.",
        ],
    )


@exercise
def both_regret():
    tree = gt.tree([[(5, 4), (1, 6), (3, 3)], [(2, 2), (6, 1), (4, 0)]], payoffs=True)
    run = gt.trace(gt.maxn, tree)
    better = [
        leaf
        for leaf, (one, two) in tree.leaves.items()
        if one > run.value[0] and two > run.value[1]
    ]
    return things(
        "Find where best play ends. Which leaves would both players rather have?",
        better,
        tree.leaves,
        lambda leaf: f"{leaf} pays {tree.leaves[leaf]}, and best play {run.value}.",
        picture=tree,
        hints=[
            "What would player 2 take at N1, and at N2? Player 1 knows that.",
            f"Best play pays {run.value}. Where are both numbers higher?",
        ],
        why=f"Best play pays {run.value}. Both prefer {listed(better)}, but at N1 "
        "player 2 would take B, so player 1 dare not go there.",
        figure=run,
        run=run,
    )


@exercise
def a_tie():
    tree = gt.tree([[(7, 4), (1, 4), (9, 2)], [(3, 6), (8, 5)]], payoffs=True)
    left, right = gt.maxn(tree).value, gt.maxn(tree.mirrored()).value
    return number(
        "Suppose that a player who is indifferent takes the last of its best moves, "
        "and that everyone knows this. What does player 1 get?",
        right[0],
        {
            left[
                0
            ]: "That is with ties going to the first move. Here B is taken at N1.",
            tree.leaves["B"][0]: "Player 1 sees that coming, and has another move.",
        },
        picture=tree,
        hints=[
            "At N1, two leaves are equally good for player 2. Which is the last?",
            "Back that leaf up, and compare its first number with N2's.",
        ],
        why=f"N1 is then worth {tree.leaves['B']}, so player 1 goes to N2 and the "
        f"payoffs are {right}. With ties to the first move they would be {left}.",
    )


@exercise
def with_a_coin():
    text = "player1(chance(1/4: (8, 0), 3/4: player2((0, 4), (12, 2))), (1, 7))"
    tree = gt.tree(text, payoffs=True)
    run = gt.trace(gt.maxn, tree)
    return number(
        "Player 1 can stop, or spin a wheel. What does player 2 get on average, "
        "if each does the best for itself?",
        run.value[1],
        {tree.leaves["D"][1]: "That is if player 1 stops. Would it?"},
        picture=tree,
        hints=[
            "First find what player 2 takes at N2.",
            "A chance node averages each player's payoff separately.",
        ],
        why=f"N1 is worth {reckoned(run.value)}, which player 1 prefers to stopping.",
        figure=run,
        run=run,
    )


@exercise
def last_leaf():
    tree = gt.tree([[(6, 5), (2, 1)], [(1, 3), (4, 2)]], payoffs=True)
    before = gt.maxn(tree).value
    reasons, changing = {}, []
    for payoffs in [(9, 2), (2, 9), (7, 4), (5, 5)]:
        after = gt.maxn(tree.with_leaves({"D": payoffs})).value
        taken = exact_values(tree.with_leaves({"D": payoffs}))["N2"]
        words = f"D pays {payoffs[0]} and {payoffs[1]}"
        reasons[words] = f"Then N2 is worth {taken}, and the root {after}."
        changing += [words] if after != before else []
    (key,) = changing
    return choice(
        f"After A, B and C, player 1 has {before[0]} from N1, and C pays it only 1. "
        "Alpha-beta would prune D. Which payoffs at D would show that to be a mistake?",
        reasons,
        key,
        picture=tree,
        looks={"D": Look("?", "unread")},
        hints=[
            "D matters only if player 2 prefers it to C.",
            "And then only if player 1 prefers it to N1.",
        ],
    )


BARGAIN = (
    "[share -> [accept -> (5, 5), refuse -> (0, 0)], "
    "grab -> [accept -> (8, 2), refuse -> (0, 0)]]"
)


@exercise
def full_strategies():
    tree = [[(4, 1), [(2, 6), (7, 3), (1, 8)]], [[(3, 5), (8, 2)], (6, 4)]]
    return gt.question("full-strategies", tree=tree, payoffs=True)


@exercise
def subgame_perfect():
    tree = [[(3, 6), [(7, 2), (4, 8)]], [[(1, 9), (5, 4)], (6, 3)]]
    return gt.question("subgame-perfect", tree=tree, payoffs=True)


@exercise
def every_equilibrium():
    return gt.question("nash", tree=BARGAIN, payoffs=True)


def maxn(game, state):
    if game.is_terminal(state):
        return tuple(game.utility(state, player) for player in (1, 2, 3))
    own = game.player(state) - 1
    results = [maxn(game, game.result(state, a)) for a in game.actions(state)]
    return max(results, key=lambda payoffs: payoffs[own])


BEST = "max(results, key=lambda payoffs: payoffs[own])"
BEST_OF_EACH = (BEST, "tuple(max(each) for each in zip(*results, strict=True))")
SPITE = (BEST, "(min if own else max)(results, key=lambda payoffs: payoffs[0])")
PAYOFFS = {"values": list(product(range(4), repeat=3)), "trees": 200, "search": gt.maxn}
TIES = "Of equal moves, a player takes the first."


@exercise
def write_maxn():
    return on_trees(
        "Write maxn(game, state) for three players. It returns a tuple of their three "
        "payoffs. game.player(state) is 1, 2 or 3, and game.utility(state, player) is "
        f"what a leaf pays that player. {TIES}",
        maxn,
        bugs=[
            BEST_OF_EACH,
            SPITE,
            ("[own]", "[0]"),
            ("max(results", "max(results[::-1]"),
        ],
        hints=[
            "At a leaf, ask for the utility three times.",
            "Python's max takes a key=, and keeps the first of equals. Player 1's "
            "payoff is at index 0.",
        ],
        why="One payoff decides, and all three go up.",
        **PAYOFFS,
    )


@exercise
def hunt_too_good():
    return on_trees(
        f"This maxn(game, state) promises payoffs that no leaf holds. Mend it. {TIES}",
        maxn,
        planted=BEST_OF_EACH,
        called="rosy_maxn",
        hints=[
            "It finds out whose turn it is. Does it use that?",
            "The mover picks one child, and everyone gets what that child pays.",
        ],
        why="It gave every player its own best child. Only the mover chooses, and the "
        "whole tuple goes up.",
        **PAYOFFS,
    )


@exercise
def hunt_enemies():
    return on_trees(
        "This maxn(game, state) was made from minimax, and player 1 does badly in it. "
        f"Mend it. {TIES}",
        maxn,
        planted=SPITE,
        called="hostile_maxn",
        hints=[
            "Whose payoff do players 2 and 3 look at?",
            "They do not want player 1 to lose. They want to do well themselves.",
        ],
        why="The others were made to minimise player 1's payoff, as MIN would. Each "
        "player maximises its own.",
        **PAYOFFS,
    )
