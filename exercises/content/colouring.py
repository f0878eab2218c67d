"""Exercises for lesson 2, Colouring."""

import gametree as gt
from gametree import games
from gametree.model.words import listed
from gametree.search.minimax import node_values
from gametree.study.tree_trials import on_trees
from gametree.study.written import choice, exercise, number, things

LEAVES = "A leaf of 1 is a win for MAX, and a leaf of −1 a win for MIN."
RULE = "A node takes the mover's colour if some child has it, and else the opponent's."


@exercise
def who_wins():
    return gt.question("winner", tree=[[1, -1, 1], [1, 1], [-1, -1]])


@exercise
def colour_the_nodes():
    tree = gt.tree([[[1, -1], [-1, -1]], [[-1, 1], [1, 1]], [[-1, -1], [1, -1]]])
    values = node_values(tree)
    inner = [name for name in tree if tree[name].children]
    inner.sort(key=lambda name: -tree[name].depth)  # so feedback finds the first slip

    def reason(name):
        mover = tree[name].player
        own = [child for child in tree[name].children if values[child] == mover.sign]
        if own:
            return f"{mover} moves at {name}, and wins by going to {own[0]}."
        return f"{mover} moves at {name}, but {mover.opponent} wins every child."

    return things(
        f"{LEAVES} Which inner nodes take MAX's colour? Click or type them.",
        [name for name in inner if values[name] > 0],
        inner,
        reason,
        picture=tree,
        hints=["Start with the nodes just above the leaves, and work up.", RULE],
        why="A MAX node needs one child of MAX's colour; a MIN node needs them all. "
        + reason(tree.initial),
        figure=gt.trace(gt.colour, tree),
        run=gt.trace(gt.colour, tree),
    )


@exercise
def other_wording():
    key = "exactly when all of its children have that colour"
    return choice(
        "Some books label each level with the player who has just moved, not the one "
        "who moves next. Then a node has the colour of the player on its label…",
        {
            "exactly when some child has that colour": "That is the rule for the "
            "player about to move. The one who has just moved does not pick the child.",
            key: "The opponent picks the child, and takes any of its own colour. So "
            "this is the same rule, seen from the other side.",
            "exactly when most of its children have that colour": "Numbers do not "
            "count: one good child is all that the opponent needs.",
        },
        key,
        hints=[
            "Who chooses the next move at such a node?",
            "The opponent does, and needs only one way to win.",
        ],
    )


def _piles(n, misere):
    """The piles from 1 to 20 that lose for the mover, and the reason for any pile."""
    piles = range(1, 21)
    game = {m: games.TakeAway(m, n, misere=misere) for m in piles}
    lost = [m for m in piles if gt.colour(game[m]).winner is gt.MIN]

    def reason(m):
        if m in lost:
            return f"Every move from {m} leaves the opponent a win."
        take = gt.colour(game[m]).move
        rest = f"leaves the opponent {m - take}, a lost pile"
        return f"From {m}, taking {take} {rest if take < m else 'wins at once'}."

    return lost, piles, reason


@exercise
def losing_piles():
    return things(
        "In G(m, 6) a move takes 1 to 5 counters, and whoever takes the last one "
        "wins. For which m from 1 to 20 does the player to move lose against best "
        "play?",
        *_piles(6, misere=False),
        hints=[
            "Work upwards from m = 1. A pile is won if some move leaves a lost pile.",
            "Piles of 1 to 5 are won at once. What can you leave from 6?",
        ],
        why="The lost piles are the multiples of 6. Whatever x the mover takes from "
        "one, the opponent takes 6 − x, which leaves the next multiple down.",
    )


@exercise
def winning_move():
    m, n = 23, 5
    take = gt.colour(games.TakeAway(m, n)).move
    return number(
        f"You move first in G({m}, {n}): there are {m} counters, a move takes 1 to "
        f"{n - 1}, and whoever takes the last one wins. How many must you take to be "
        "sure of winning?",
        take,
        {
            other: f"That leaves {m - other}. Your opponent takes {(m - other) % n}, "
            "and leaves you a lost pile."
            for other in range(1, n)
            if other != take
        }
        | {
            n: f"A move takes at most {n - 1}.",
            m - take: "That is the pile to leave. How many do you take?",
        },
        hints=[
            "Always move to your own colour: leave a pile that is lost for the mover.",
            f"The lost piles are the multiples of {n}.",
        ],
        why=f"Taking {take} leaves {m - take}, a multiple of {n}. From then on, answer "
        f"x with {n} − x.",
    )


@exercise
def misere():
    lost, piles, reason = _piles(6, misere=True)
    return things(
        "Now play G(m, 6) misère: a move takes 1 to 5 counters, and whoever takes "
        "the last one loses. For which m from 1 to 20 does the player to move lose?",
        lost,
        piles,
        reason,
        hints=[
            "The rule for inner nodes is the same. Only the leaves change colour.",
            "With 1 counter you must take it, and lose. Which piles can leave 1?",
        ],
        why=f"A pile of 1 is lost, and so is every pile 6 above a lost one: "
        f"{listed(map(str, lost))}. It is the normal pattern moved up by one.",
    )


def colour(game, state):
    if game.is_terminal(state):
        return gt.MAX if game.utility(state, gt.MAX) > 0 else gt.MIN
    mover = game.player(state)
    for action in game.actions(state):
        if colour(game, game.result(state, action)) == mover:
            return mover
    return mover.opponent


LAST_MOVER = (
    "gt.MAX if game.utility(state, gt.MAX) > 0 else gt.MIN",
    "game.player(state).opponent",
)


@exercise
def write_colour():
    return on_trees(
        "Write colour(game, state), which returns the winner, gt.MAX or gt.MIN. A "
        "leaf is MAX's if game.utility(state, gt.MAX) is positive, and none is 0. Ask "
        "game.player(state) who moves, since turns need not alternate; a player has "
        "an .opponent. You may stop at the first child that settles a node.",
        colour,
        values=[1, -1, 2, -2],
        search=gt.colour,
        bugs=[LAST_MOVER, ("== mover", "!= mover"), ("game.player(state)", "gt.MAX")],
        hints=[
            "Deal with a leaf first. Otherwise colour each child by calling colour.",
            RULE,
        ],
        why="One child of the mover's colour is enough.",
    )


@exercise
def hunt_take_away():
    return on_trees(
        "This colour(game, state) names the right winner in every normal game of "
        "G(m, n), yet it is wrong. Mend it.",
        colour,
        planted=LAST_MOVER,
        values=[1, -1, 2, -2],
        search=gt.colour,
        called="take_away_colour",
        hints=[
            "Would it work for misère play?",
            "It never asks the game who won.",
        ],
        why='"The last mover wins" is a rule of some games only. A leaf takes its '
        "colour from game.utility.",
    )
