"""Exercises for lesson 3, Minimax."""

from math import inf

import gametree as gt
from gametree.model.words import listed
from gametree.search.minimax import node_values
from gametree.study.tree_trials import on_trees
from gametree.study.written import exercise, number, things


@exercise
def back_up():
    return gt.question("value", tree=[[7, 4, 9], [6, 11, 5], [13, 2, 8]])


@exercise
def best_move():
    tree = [[[3, 17], [2, 12]], [[15, 6], [25, 14]], [[30, 5], [8, 11]]]
    return gt.question("best-move", tree=tree)


@exercise
def min_moves_first():
    tree = gt.tree([[4, [-2, 7]], [[6, -5], -3, [1, 9]], 5], root="min")
    return gt.question("value", tree=tree)


@exercise
def tied_moves():
    tree = gt.tree([[6, 4, 9], [12, 3], [4, 5], [8, 15, 1]])
    values, moves = node_values(tree), tree[tree.initial].children
    best = [moves[action] for action in gt.best_moves(tree)]
    top = values[tree.initial]
    return things(
        "More than one move can be best. Click every child of the root that MAX can "
        "move to without losing anything against best play.",
        best,
        moves,
        lambda name: f"{name} is worth {values[name]}, and the root {top}.",
        picture=tree,
        hints=[
            "Find the value of each MIN node: the least of its leaves.",
            "A move is best when its value equals the root's. Big leaves that MIN "
            "would avoid do not break a tie.",
        ],
        why=f"{listed(best)} are worth {top} each, and no move is worth more.",
        figure=gt.draw(tree, filled=True),
    )


@exercise
def line_of_play():
    tree = gt.random_tree("2x2x2x2", seed=3)
    run, values = gt.trace(gt.minimax, tree), node_values(tree)
    line = run.line_nodes

    def reason(name):
        fork = [node for node in tree.path(name)[:-1] if node in line][-1]
        taken = line[line.index(fork) + 1]
        return f"At {fork}, {tree[fork].player} goes to {taken}, worth {values[taken]}."

    return things(
        "Both players play their best. Click every node that the game passes through "
        "after the root, down to the leaf where it ends.",
        line[1:],
        list(tree)[1:],
        reason,
        picture=tree,
        hints=[
            "Back the values up to the root first. Only then walk down.",
            "Every node on the line of best play has the same value as the root.",
        ],
        why=f"The root is worth {run.value}, and that value came up from {line[-1]}.",
        figure=run,
        run=run,
    )


@exercise
def two_moves_running():
    leaves = [[[2, 9], [6, 5]], [[8, 3], [4, 7]]]
    tree = gt.tree(leaves, players=["max", "max", "min"])
    run = gt.trace(gt.minimax, tree)
    return number(
        "In this game MAX moves twice running, and then MIN once. What is the root "
        "worth?",
        run.value,
        {
            gt.minimax(gt.tree(leaves)).value: "That is the value if turns alternate. "
            "Go by each node's shape: a square is MAX's, a circle MIN's."
        },
        picture=tree,
        hints=[
            "Each node is backed up by its own player, whatever its depth.",
            "Take the least of each pair of leaves, then the greatest, twice.",
        ],
        why="Two MAX levels act as one choice among the four MIN nodes, and the best "
        f"of those is worth {run.value}.",
        figure=run,
        run=run,
    )


def minimax(game, state):
    if game.is_terminal(state):
        return game.utility(state, gt.MAX)
    values = [minimax(game, game.result(state, a)) for a in game.actions(state)]
    return max(values) if game.player(state) == gt.MAX else min(values)


@exercise
def write_minimax():
    return on_trees(
        "Write minimax(game, state), which returns the state's value for MAX and "
        "reads every leaf. Use game.is_terminal(state), game.utility(state, gt.MAX), "
        "game.actions(state) and game.result(state, action). Ask game.player(state) "
        "who moves, since turns need not alternate.",
        minimax,
        reads=True,
        search=gt.minimax,
        bugs=[
            ("== gt.MAX", "== gt.MIN"),
            ("(state, gt.MAX)", "(state, game.player(state))"),
            ("max(values)", "max(0, *values)"),
            ("game.result(state, a)", "state"),
        ],
        hints=[
            "At a leaf, return its utility for MAX, whoever moved last.",
            "Otherwise make a list of the values of the children.",
            "Return the list's max if game.player(state) is gt.MAX, and else its min.",
        ],
        why="Every value is from MAX's point of view, so nothing is ever negated.",
    )


def _looping():
    def minimax(game, state):
        if game.is_terminal(state):
            return game.utility(state, gt.MAX)
        sign = 1 if game.player(state) == gt.MAX else -1
        best = -sign * inf
        for action in game.actions(state):
            value = minimax(game, game.result(state, action))
            if sign * value > sign * best:
                best = value
        return best

    return minimax


@exercise
def hunt_odd_values():
    return on_trees(
        "This minimax(game, state) often returns a value that is at no leaf of the "
        "tree. Mend it.",
        _looping(),
        planted=("best = value", "best = action"),
        reads=True,
        search=gt.minimax,
        called="odd_minimax",
        hints=[
            "On a tree the actions are 0, 1, 2… Compare them with what it returns.",
            "What kind of thing is kept in best, and what is it compared with?",
        ],
        why="It kept the best move where the best value belongs, and then compared "
        "moves with values. To return a move too, keep it in a variable of its own.",
    )


@exercise
def hunt_too_many_draws():
    return on_trees(
        "This minimax(game, state) finds far more draws than there are. Mend it.",
        _looping(),
        planted=("-sign * inf", "0"),
        bugs=[("-sign * inf", "-sign * 99")],
        reads=True,
        search=gt.minimax,
        called="drawish_minimax",
        hints=[
            "What does it return for a MAX node whose leaves are all negative?",
            "The first child must always beat the starting value of best.",
        ],
        why="Starting from 0 gives each player a draw that the game does not offer. "
        "MAX must start from −∞ and MIN from +∞.",
    )
