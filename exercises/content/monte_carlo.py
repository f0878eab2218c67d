"""Exercises for lesson 16, Monte Carlo tree search."""

from collections import Counter
from math import log, log10, sqrt

import gametree as gt  # noqa: F401  for a planted bug
from gametree import games
from gametree.study.coding import coding
from gametree.study.written import choice, exercise, number
from gametree.topics.monte_carlo.search_tree import ucb

FORMULA = "w/n + c √(ln N / n)"


def _told(children):
    return ", ".join(f"{name} has {w}/{n}" for name, (w, n) in children.items())


@exercise
def one_score():
    w, n, total, c = 3, 4, 20, 2
    key = round(ucb(w, n, total, c), 2)
    return number(
        f"A child has {w} wins from {n} visits, and its parent has {total} visits. "
        f"With c = {c}, what is its UCB score, to two decimal places?",
        key,
        {
            round(w / n + c * sqrt(log10(total) / n), 2): "That has log to "
            "base 10. The formula has ln, the natural logarithm.",
            round(w / n + c * log(total) / n, 2): "Take the square root of ln N / n.",
            w / n: "That is only the mean. Add the bonus for being little tried.",
        },
        tolerance=0.011,
        hints=[f"The score is {FORMULA}.", f"ln {total} is {log(total):.3f}."],
        why=f"{w}/{n} + {c} × √(ln {total} / {n}) = {key}.",
    )


def _by_score(children, c):
    total = sum(n for _, n in children.values())
    return {name: ucb(w, n, total, c) for name, (w, n) in children.items()}


@exercise
def which_child():
    children, c = {"A": (14, 20), "B": (5, 8), "C": (0, 2)}, 0.9
    scores = _by_score(children, c)
    return choice(
        f"The root has 30 visits, and {_told(children)}. With c = {c}, which child "
        "does the next iteration select?",
        {
            name: f"It scores {score:.3f}. The greatest score is "
            f"{max(scores.values()):.3f}."
            for name, score in scores.items()
        },
        max(scores, key=scores.get),
        hints=[
            f"Work out {FORMULA} for each. ln 30 is {log(30):.3f}.",
            "Neither the best mean nor the fewest visits need win.",
        ],
    )


@exercise
def back_up():
    tallies = {"N1": (3, 5), "N4": (1, 2)}
    rewards = {"N1": 0, "N4": 1}  # MAX moved into N1, and MIN into N4

    def after(gains):
        return " and ".join(f"{w + gains[k]}/{n + 1}" for k, (w, n) in tallies.items())

    return choice(
        f"MAX moves from the root to N1, and MIN from N1 to N4. {_told(tallies)}. An "
        "iteration goes through both, and MIN wins its roll-out. What do N1 and N4 "
        "become?",
        {
            after({"N1": 0, "N4": 0}): "That scores both for MAX, so MIN would pick "
            "the children where MAX does best.",
            after(rewards): "Each gains a visit. Only N4 gains a win, as MIN moved "
            "into it.",
            after({"N1": 1, "N4": 0}): "A node's wins are for the player who moved "
            "into it, and not for the one who moves next.",
            after({"N1": 1, "N4": 1}): "Only one player won.",
        },
        after(rewards),
        hints=[
            "Every node on the path gains a visit.",
            "Who will look at N4's score, when choosing? Its wins are that player's.",
        ],
    )


@exercise
def a_draw():
    wins, visits, results = 2, 3, [0.5, 1, 0.5, 0.5, 0]
    key = wins + sum(results)
    return number(
        f"MAX moved into a node that has {wins}/{visits}. The next five roll-outs "
        "through it are a draw, a win for MAX, two more draws, and a win for MIN. What "
        "is its w then?",
        key,
        {
            wins + results.count(1): "A draw is worth something: it is half a win.",
            wins: "Rewards run from 0 to 1, so a loss takes nothing away.",
        },
        hints=["Rewards are scaled to run from 0 to 1.", "So a draw is ½."],
        why=f"It gains 1 for the win and ½ for each draw, and has {key}/{visits + 5}.",
    )


@exercise
def the_move_to_play():
    children = {"A": (1, 1), "B": (52, 80), "C": (13, 19)}
    scores = _by_score(children, sqrt(2))
    key = max(children, key=lambda name: children[name][1])
    reasons = {
        name: f"Its mean is {w / n:.2f} and its score {scores[name]:.2f}, but it has "
        f"only {n} of the visits."
        for name, (w, n) in children.items()
    }
    reasons[key] = "It is the most visited, so its mean is the one to be trusted."
    return choice(
        f"Time is up, and {_told(children)}. Which move does the search play?",
        reasons,
        key,
        hints=[
            "The bonus in a UCB score says what is worth trying, not what is good.",
            "A mean from few roll-outs may be luck.",
        ],
    )


def select(children, parent_visits, c):
    scores = [w / n + c * sqrt(log(parent_visits) / n) for w, n in children]
    return scores.index(max(scores))


SELECTIONS = [
    ([(1, 1), (0, 1)], 2, 1),
    ([(1, 2), (1, 2)], 4, 1),
    ([(6, 8), (0, 2)], 10, 0),
    ([(6, 8), (0, 2)], 10, 1.6),
    *(([(60, 79), (1, 10), (2, 11)], 100, c) for c in (0.5, 1.4, 1.5, 3)),
]
SELECT = (
    "children is a list of (w, n) pairs, each tried at least once. It returns the "
    "index of the child with the greatest UCB score, and of the first if several tie."
)


@exercise
def write_select():
    return coding(
        f"Write select(children, parent_visits, c). {SELECT}",
        select,
        SELECTIONS,
        bugs=[("sqrt(", "("), ("w / n + ", ""), ("max(scores)", "min(scores)")],
        hints=[
            f"Make a list of scores, each {FORMULA}. math.log is ln.",
            "A list's index method finds the first place of a value.",
        ],
        why="A child is chosen for doing well, or for being little tried.",
    )


def uct(game, iterations, roll_out):
    wins, visits = Counter(), Counter()

    def score(line):
        if visits[line] == 0:
            return float("inf")
        bonus = sqrt(2) * sqrt(log(visits[line[:-1]]) / visits[line])
        return wins[line] / visits[line] + bonus

    for _ in range(iterations):
        state, line, movers = game.initial, (), {}
        while not game.is_terminal(state) and (line == () or visits[line] > 0):
            line = max(((*line, a) for a in game.actions(state)), key=score)
            movers[line] = game.player(state)
            state = game.result(state, line[-1])
        end = roll_out(game, state)
        visits[()] += 1
        for line, mover in movers.items():
            visits[line] += 1
            wins[line] += (game.utility(end, mover) + 1) / 2
    return [visits[(action,)] for action in game.actions(game.initial)]


class LastMoves:
    """A roll-out with no luck in it, so that every right answer is the same."""

    def __call__(self, game, state):
        while not game.is_terminal(state):
            state = game.result(state, list(game.actions(state))[-1])
        return state

    def __repr__(self):
        return "roll_out"


SEARCHES = [
    (game, iterations, LastMoves())
    for iterations in (2, 5, 12, 40)
    for game in (
        games.TakeAway(4, 3),
        games.TakeAway(7, 4),
        games.TicTacToe("X...O...X"),
    )
]
UCT = (
    "uct(game, iterations, roll_out) searches from game.initial with c = √2, and "
    "returns a list with the visits of each first move, or 0 if it is untried. The "
    "game has no chance, and pays 1, 0 or −1. roll_out(game, state) plays on, and "
    "returns the last state."
)
ALL_FOR_MAX = ("game.utility(end, mover)", "game.utility(end, gt.MAX)")


@exercise
def write_uct():
    return coding(
        f"Write the whole search. {UCT} Expand untried children from the left, and "
        "give a tie to the first.",
        uct,
        SEARCHES,
        bugs=[ALL_FOR_MAX, ("+ 1) / 2", ")"), ("log(", "log10(")],
        hints=[
            "Name a node by the tuple of moves that lead to it. Keep two Counters: "
            "wins and visits.",
            "If an unvisited child scores infinity, one max both selects and expands. "
            "Stop going down at such a child, or at the end of the game.",
            "Note who moved into each node. Its reward is (utility for them + 1) / 2.",
        ],
        why="Select, expand, simulate and back up: that is all there is.",
    )


@exercise
def hunt_timid():
    return coding(
        f"This select(children, parent_visits, c) explores less than it should. Mend "
        f"it. {SELECT}",
        select,
        SELECTIONS,
        planted=("log(", "log10("),
        called="timid_select",
        hints=[
            f"Compare it with {FORMULA}, symbol by symbol.",
            "On a calculator, log and ln are different keys.",
        ],
        why="It took the logarithm to base 10. The formula has ln, which is math.log.",
    )


@exercise
def hunt_helpful_opponent():
    return coding(
        f"This search hopes for blunders, however long it runs. Mend it. {UCT}",
        uct,
        SEARCHES,
        planted=ALL_FOR_MAX,
        called="hopeful_uct",
        hints=[
            "At a MIN node it selects the child with the greatest score. Whose score?",
            "It notes who moved into each node. Does it use that?",
        ],
        why="Every node was scored for MAX, so MIN chose the moves that help MAX. A "
        "node's wins are for the player who moved into it.",
    )
