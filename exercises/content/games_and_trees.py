"""Exercises for lesson 1, Games and their trees."""

from math import factorial

import gametree as gt
from gametree import games
from gametree.study.coding import coding
from gametree.study.tree_trials import on_trees
from gametree.study.written import choice, choices, exercise, number


@exercise
def six_parts():
    parts = {
        "the terminal test": "The terminal test says that the game is over, but not "
        "what the ending is worth.",
        "the legal actions": "The actions list the moves on offer, and a finished "
        "game has none.",
        "the utility": "The utility says what a finished game pays each player.",
        "the result": "The result is the state that one move leads to, not the "
        "outcome of the game.",
    }
    return choice(
        "In misère take-away the moves are the same and the game ends at the same "
        "moment, but whoever takes the last counter loses. Which one of a game's six "
        "parts must be rewritten?",
        parts,
        "the utility",
        hints=[
            "Draw the tree of each version for two counters. What differs?",
            "The trees have the same shape. Only the numbers at the leaves change.",
        ],
    )


@exercise
def which_games_fit():
    lacks = {  # what each game lacks, if anything
        "chess": "",
        "backgammon": "Backgammon has dice, so it is not deterministic.",
        "battleships": "Battleships hides the ships, so it is not fully observable.",
        "Connect Four": "",
        "sudoku": "Sudoku has one player, so it is not multi-agent.",
    }
    fits = "Both players see everything, there is no chance, and one's gain is the "
    return choices(
        "The game trees of this course fit games that are fully observable, "
        "deterministic, multi-agent and competitive. Tick every game that is all four.",
        {game: lack or fits + "other's loss." for game, lack in lacks.items()},
        [game for game, lack in lacks.items() if not lack],
        hints=[
            "Ask of each game: is anything hidden, is anything random, and is there "
            "an opponent?",
            "One game has chance, one has hidden pieces and one has no opponent.",
        ],
    )


@exercise
def count_plays():
    tree, *shorter = (gt.unfold(games.TakeAway(m, 3)) for m in (5, 4, 3))
    after_one, after_two = (len(each.leaves) for each in shorter)
    return number(
        "In G(5, 3) there are 5 counters, and a move takes 1 or 2. A play is one "
        "whole game, from the first move to the last. How many different plays are "
        "there?",
        len(tree.leaves),
        {len(tree): "That counts every node. A play ends at a leaf: count those."},
        hints=[
            "Sketch the tree. Each play is one path from the root to a leaf.",
            "The plays from 5 counters are those from 4 together with those from 3.",
        ],
        why=f"Taking 1 leaves 4 counters and {after_one} plays; taking 2 leaves 3 "
        f"counters and {after_two}. Together they make {len(tree.leaves)}, one for "
        "each leaf.",
        figure=tree,
    )


@exercise
def nodes_and_states():
    game = games.TakeAway(4, 3)
    tree = gt.unfold(game)
    states = gt.census(game).positions
    piles = len(range(4 + 1))
    return number(
        "This is the tree of G(4, 3). A state is a number of counters together with "
        "whose turn it is; the turn passes after every move, the last included. How "
        "many different states are in the tree?",
        states,
        {
            len(tree): "That counts nodes. Several nodes can hold the same state.",
            piles: "That counts pile sizes. The same pile with the other player to "
            "move is another state.",
        },
        picture=tree,
        hints=[
            "Go level by level, and list each pair (counters, player) only once.",
            "Two pile sizes come up with only one of the players to move.",
        ],
        why=f"There are {piles} pile sizes, from 4 to 0. Only MAX ever faces 4 and "
        f"only MIN faces 3; each other size comes up for both. So {len(tree)} nodes "
        f"hold just {states} states.",
    )


@exercise
def count_nodes():
    levels = [3**depth for depth in range(4 + 1)]
    return number(
        "In some game there are always exactly 3 moves to choose from, and every play "
        "lasts exactly 4 plies (a ply is one move by one player). How many nodes has "
        "its tree, counting the root and the leaves?",
        sum(levels),
        {
            levels[-1]: "That counts only the leaves. Add the levels above them.",
            sum(levels[1:]): "Count the root as well.",
            sum(levels[:-1]): "Four plies make five levels: the root is on one too.",
            4**3: "Each level has 3 times the nodes of the last: use powers of 3.",
        },
        hints=[
            "Count one level at a time, starting with the root.",
            "Each level has 3 times the nodes of the one above, and there are five.",
        ],
        why=f"The levels hold {' + '.join(map(str, levels))} = {sum(levels)} nodes. "
        "Most of them are leaves.",
    )


@exercise
def nine_factorial():
    count, orders = gt.census(games.TicTacToe()), factorial(9)
    key = "The orders in which nine cells could be filled, if no win stopped play."
    return choice(
        f"The size of tic-tac-toe is often given as 9! = {orders:,}. What does that "
        "number count?",
        {
            "The positions that can come up.": f"There are only {count.positions:,} "
            "positions: many orders of moves lead to the same one.",
            "The plays of the game.": f"There are {count.plays:,} plays, because a "
            "win ends many of them before the board is full.",
            key: f"The real game has {count.plays:,} plays and {count.positions:,} "
            "positions, so 9! counts neither.",
            "The nodes of the game's tree.": f"The tree has {count.nodes:,} nodes: one "
            "for every unfinished play, as well as the leaves.",
        },
        key,
        hints=[
            "9! is 9 × 8 × … × 1. What does the last factor take for granted?",
            "Does every game of tic-tac-toe last nine moves?",
        ],
    )


@exercise
def write_actions():
    def actions(counters, n):
        return [take for take in range(1, n) if take <= counters]

    return coding(
        "Write actions(counters, n): the legal moves of G(m, n) when this many "
        "counters are left, as a list from the smallest. A move takes from 1 to n − 1 "
        "counters, and never more than there are.",
        actions,
        [(counters, n) for n in range(2, 7) for counters in range(9)],
        bugs=[("range(1, n)", "range(n)"), ("1, n)", "1, n + 1)"), ("<=", "<")],
        hints=[
            "range(1, n) gives 1, 2, … n − 1.",
            "Keep only the moves that the pile can pay for. With no counters there "
            "are none.",
        ],
        why="Two things limit a move: the rule, and the size of the pile.",
    )


@exercise
def write_count_plays():
    def count_plays(game, state):
        if game.is_terminal(state):
            return 1
        children = [game.result(state, action) for action in game.actions(state)]
        return sum(count_plays(game, child) for child in children)

    return on_trees(
        "Write count_plays(game, state): how many plays there are from this state, "
        "in any game. You need game.is_terminal(state), game.actions(state) and "
        "game.result(state, action).",
        count_plays,
        bugs=[("return 1", "return 0"), ("return sum", "return 1 + sum")],
        hints=[
            "How many plays are there from a state where the game is already over?",
            "One. From any other state, add up the plays from the state after each "
            "action.",
        ],
        why="Every search in the course has this shape: answer directly at a leaf, "
        "and otherwise combine the answers for the children.",
    )
