"""Exercises for lesson 4, Alpha-beta."""

from math import inf

import gametree as gt
from gametree.model.words import listed
from gametree.study.tree_trials import on_trees
from gametree.study.written import choice, exercise

RULES = "Go from left to right, and stop searching a node once α ≥ β."


@exercise
def first_cut():
    return gt.question("pruned", tree=[[6, 9, 8], [4, 11, 2], [7, 5, 12]])


@exercise
def what_a_cut_proves():
    tree = gt.tree([[5, 8], [3, 1]])
    run = gt.trace(gt.alphabeta, tree)
    (cut,) = run.cuts
    return choice(
        f"Alpha-beta reads {listed(run.read)}, and prunes {cut.leaves[0]}. From the "
        f"leaves that it has read, what does it know about the value of {cut.node}?",
        {
            f"exactly {cut.value}": "A leaf that was not read could be lower.",
            f"at least {cut.value}": f"MIN can already hold MAX to {cut.value}.",
            f"at most {cut.value}": f"MIN can have {cut.value}, and perhaps less. That "
            f"is enough to know, since MAX already has {cut.bound}.",
            f"exactly {gt.minimax(gt.tree(tree.to_nested()[1], root='min')).value}": (
                "That is its value, but only the pruned leaf shows it."
            ),
        },
        f"at most {cut.value}",
        picture=tree,
        hints=[
            "Cover the pruned leaf. It could be any number.",
            "Can another leaf ever raise the value of a MIN node?",
        ],
        figure=run,
        run=run,
    )


@exercise
def alpha_cuts():
    tree = [[[8, 5], [9, 2]], [[3, 6], [12, 1]], [[10, 4], [14, 7]]]
    return gt.question("alpha-cuts", tree=tree)


@exercise
def beta_cuts():
    tree = [[[3, 7], [11, 4]], [[9, 12], [15, 6]], [[10, 2], [14, 8]]]
    return gt.question("beta-cuts", tree=tree)


@exercise
def strict_cuts():
    return gt.question("inspected", tree=[[5, 7, 6], [5, 9, 4], [8, 3, 5]], cut=">")


@exercise
def fill_in_the_nodes():
    return gt.question("node-values", tree=[[[5, 2], [8, 3]], [[4, 1], [9, 7]]])


@exercise
def deep_cut():
    left = [[[40, 52], [31, 60]], [[45, 70], [18, 66]]]
    right = [[[25, 90], [58, 47]], [[33, 81], [12, 75]]]
    return gt.question("pruned", tree=[left, right])


@exercise
def best_order():
    return gt.question("reorder", tree=[[9, 2, 7], [12, 10, 4], [11, 6, 8]])


@exercise
def unknown_leaf():
    tree = [[[13, 44], [6, 96]], [[40, 92], [70, 98]], [[3, 71], [62, 72]]]
    return gt.question("unknown-leaf", tree=tree, leaf="H", branch="N9")


def alphabeta(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state, gt.MAX)
    maximising = game.player(state) == gt.MAX
    best = -inf if maximising else inf
    for action in game.actions(state):
        value = alphabeta(game, game.result(state, action), alpha, beta)
        if maximising:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


REVERSED = ("alpha >= beta", "beta > alpha")
NOT_DEEP = (
    "value = alphabeta(game, game.result(state, action), alpha, beta)",
    "window = (best, inf) if maximising else (-inf, best)\n"
    "        value = alphabeta(game, game.result(state, action), *window)",
)


@exercise
def write_alphabeta():
    return on_trees(
        f"Write alphabeta(game, state, alpha, beta), which returns the value for MAX. "
        f"{RULES} It must read the right leaves, as well as return the right value. "
        "Ask game.player(state) who moves, since turns need not alternate. At the "
        "root, alpha is −∞ and beta is +∞.",
        alphabeta,
        reads=True,
        search=gt.alphabeta,
        bugs=[
            REVERSED,
            NOT_DEEP,
            (">=", ">"),
            ("break", "pass"),
            ("action), alpha, beta", "action)"),
            ("game.actions(state)", "game.actions(state)[::-1]"),
        ],
        hints=[
            "Start from minimax, written as a loop that keeps the best value so far.",
            "Hand alpha and beta to each child. After each child, a MAX node may "
            "raise alpha and a MIN node may lower beta.",
            "Then, still inside the loop, break if alpha >= beta.",
        ],
        why="α and β go down as arguments, and only a value comes back up.",
    )


def _hunt(symptom, model, planted, **rest):
    prompt = f"This alphabeta(game, state) {symptom} Mend it. {RULES}"
    return on_trees(
        prompt, model, planted=planted, reads=True, search=gt.alphabeta, **rest
    )


@exercise
def hunt_hasty():
    return _hunt(
        "is very quick, and often wrong.",
        alphabeta,
        REVERSED,
        called="hasty_search",
        hints=[
            "How many children of each node does it look at?",
            "While a node is still worth searching, which is larger, α or β?",
        ],
        why="The cut test was reversed. β > α means that the window is still open; "
        "a node is left when α ≥ β.",
    )


def _halves():
    def alphabeta(game, state):
        def max_value(state, alpha, beta):
            if game.is_terminal(state):
                return game.utility(state, gt.MAX)
            for action in game.actions(state):
                alpha = max(alpha, min_value(game.result(state, action), alpha, beta))
                if alpha >= beta:
                    break
            return alpha

        def min_value(state, alpha, beta):
            if game.is_terminal(state):
                return game.utility(state, gt.MAX)
            for action in game.actions(state):
                beta = min(beta, max_value(game.result(state, action), alpha, beta))
                if alpha >= beta:
                    break
            return beta

        first = max_value if game.player(state) == gt.MAX else min_value
        return first(state, -inf, inf)

    return alphabeta


@exercise
def hunt_two_halves():
    head = "def min_value(state, alpha, beta):\n"
    test = "        if game.is_terminal(state):\n"
    test += "            return game.utility(state, gt.MAX)\n"
    return _hunt(
        "is for games whose turns alternate. It works on a 3×3 tree with MAX at the "
        "root, but not on a 2×2×2 one.",
        _halves(),
        (head + test, head),
        alternate=True,
        called="halved_search",
        hints=[
            "Compare the two halves line by line.",
            "What happens when the game ends on one of MAX's moves?",
        ],
        why="min_value had no terminal test, so it took a leaf for a node with no "
        "moves. A game can end on either player's move.",
    )


def _shared():
    def alphabeta(game, state):
        alpha, beta = -inf, inf

        def search(state):
            nonlocal alpha, beta
            if game.is_terminal(state):
                return game.utility(state, gt.MAX)
            maximising = game.player(state) == gt.MAX
            best = -inf if maximising else inf
            for action in game.actions(state):
                value = search(game.result(state, action))
                if maximising:
                    best = max(best, value)
                    alpha = max(alpha, best)
                else:
                    best = min(best, value)
                    beta = min(beta, best)
                if alpha >= beta:
                    break
            return best

        return search(state)

    return alphabeta


@exercise
def hunt_overpruning():
    return _hunt(
        "starts well, and then prunes leaves that matter.",
        alphabeta,
        _shared(),
        called="eager_search",
        hints=[
            "β is what MIN is sure of on the path from the root. Is it still true "
            "once the search has left that MIN node?",
            "Each call needs its own α and β, which start as its parent's.",
        ],
        why="One α and one β were shared by all the calls, as globals would be, so a "
        "bound outlived the node that it came from. Pass them down as arguments.",
    )


@exercise
def hunt_underpruning():
    return _hunt(
        "always finds the right value, but reads too many leaves of deep trees.",
        alphabeta,
        NOT_DEEP,
        called="wary_search",
        hints=[
            "It is right on every alternating tree of up to three plies. Which kind "
            "of cut needs four?",
            "What does a child learn of the bounds from above its parent?",
        ],
        why="Each child was given only its parent's best value, so there were no deep "
        "cuts. Hand down both α and β.",
    )
