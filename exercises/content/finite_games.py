"""Exercises for lesson 11, Finite games and Hypergame."""

from fractions import Fraction

import gametree as gt
from gametree import games
from gametree.questions.answers.numbers import Number
from gametree.questions.marks import Mark
from gametree.search.averaging import as_fraction
from gametree.study.coding import coding
from gametree.study.written import (
    Written,
    choice,
    choices,
    exercise,
    number,
    things,
)
from gametree.topics.finite_games.conditions import FINITE_CONDITIONS

FIVE = "\n".join(f"{n}. {text}." for n, text in FINITE_CONDITIONS.items())


@exercise
def which_fail():
    reasons = {
        1: "They take turns, and both can see the token.",
        2: "The players choose every move.",
        3: "A play that ends has a winner. One that never ends is not a tie.",
        4: "They can move from 5 to 6 and back for ever.",
        5: "There are never more than two options.",
    }
    return things(
        "A token starts on square 5 of a row numbered 0 to 10. Two players take turns "
        "to move it one square left or right, and whoever reaches an end wins. Which "
        f"conditions does this game fail?\n{FIVE}",
        [4],
        reasons,
        reasons.get,
        hints=["Take the five one by one.", "Can a position come round again?"],
        why=f"It fails only condition 4. {reasons[4]}",
    )


@exercise
def unknown():
    key = "Nothing yet: condition 4 may hold or fail"
    return choice(
        'gt.check_finite uses up its budget, and says "unknown" for condition 4, that '
        "every play ends. What does that tell you about condition 4?",
        {
            "It fails: some play never ends": "Every play of Connect Four ends, and it "
            "gets this verdict just for being big.",
            "It holds, since no loop was found": "A loop may lie in the part not seen. "
            "A play can also go on for ever without repeating a position.",
            key: "Only a witness shows that it fails, and only seeing every position, "
            "or an argument, shows that it holds.",
        },
        key,
        hints=["How much of the game was seen?", "What is said of Connect Four?"],
    )


@exercise
def real_move():
    game = games.RealTakeAway("22/3", "5/2")
    m, n, key = game.m, game.n, game.best_action(game.initial)
    why = f"That leaves {m - key}, a multiple of {n}. Then answer each x with {n} − x."

    def judge(given):
        answer = as_fraction(given)
        if answer not in (legal := game.actions(game.initial)):
            return Mark("wrong", 0, f"That is not legal: a move is {legal}.")
        if answer == key:
            return Mark("right", 1, why)
        state = game.result(game.initial, answer)
        reply = game.best_action(state)
        said = f"That leaves {state[0]}. Your opponent takes {reply}, and leaves you "
        return Mark("wrong", 0, said + f"{state[0] - reply}, a multiple of {n}.")

    return Written(
        f"A pile has size {m}. A move takes any amount x with 0 < x < {n}, and whoever "
        "takes the last of it wins. You start. Exactly how much must you take to be "
        "sure of winning?",
        str(key),
        judge,
        ["1/3", "2.33", str(m - n)],
        hints=[
            "Which piles would you like to leave?",
            f"The mover loses at the multiples of {n}.",
        ],
        why=why,
        form=Number(whole=False, example="a fraction, such as 3/4"),
    )


@exercise
def name_a_game():
    library = {
        f"{'misère ' * misere}G({m}, {n})": games.TakeAway(m, n, misere)
        for m, n, misere in [
            (7, 3, False),
            (8, 4, False),
            (6, 3, True),
            (9, 4, True),
            (10, 5, False),
        ]
    }
    winning = gt.best_moves(games.Supergame(library))

    def reason(name):
        game = library[name]
        starter = "loses" if name in winning else "wins"
        left = f"{game.m} mod {game.n} = {game.m % game.n}"
        return f"{left}, so whoever starts {name} {starter} with best play."

    return choices(
        "You are Player 1 in Supergame: you name a game, and your opponent starts it. "
        "In G(m, n) a move takes 1 to n − 1 of m counters, and taking the last wins, "
        "or in misère play loses. Which names let you force a win?",
        {name: reason(name) for name in library},
        winning,
        hints=[
            "You want a game that its starter loses.",
            "The starter loses when m mod n is 0, or in misère play when it is 1.",
        ],
    )


@exercise
def height():
    library = [games.TakeAway(5, 3), games.TakeAway(4, 2)]
    for _ in range(3):
        library.append(games.Supergame(library))
    heights = [gt.unfold(game).height for game in library]
    return number(
        "A library holds G(5, 3) and G(4, 2). You make the Supergame over it, and add "
        "that to the library. You do this three times in all. How many moves are there "
        "in the longest play of the last game added?",
        heights[-1],
        {heights[2]: "That is the first game added. The later ones can name it."},
        hints=[
            "The longest play of G(m, n) takes one counter at a time.",
            "Naming a game is a move, and the tallest game can be named.",
        ],
        why=f"The tallest game starts at {heights[0]} moves. Each new game is one "
        "taller than the tallest before it, so it is never in its own library.",
    )


@exercise
def paradox():
    key = "It fails condition 5, so its own rule does not let it be named"
    return choice(
        "In Supergame one names any game that meets conditions 1 to 5, and in "
        f"Hypergame any that meets 1 to 4.\n{FIVE}\n"
        "Why does the Hypergame argument give no contradiction for Supergame?",
        {
            "Some plays of Supergame never end": "They all end: a play is one move, "
            "and then a play of a totally finite game.",
            key: "There are infinitely many games to name. Hypergame has no such way "
            "out, since it meets every condition that it asks of others.",
            "Player 1 has a winning strategy, so would never name it": "The paradox is "
            "about which plays are legal, not which are wise.",
            "Its tree is finite": "Only over a finite library. The full game has "
            "infinitely many first moves.",
        },
        key,
        hints=["The argument needs the game to qualify.", "Count the first moves."],
    )


def winning_take(pile, n):
    if pile % n == 0:
        return None
    return pile % n


@exercise
def write_the_rule():
    sizes = [Fraction(a, b) for b in (1, 2, 3) for a in range(1, 8)]
    return coding(
        "Write winning_take(pile, n) for real-valued G(m, n), where a move takes any x "
        "with 0 < x < n, and emptying the pile wins. Return the amount that forces a "
        "win, or None if there is none. Both arguments are positive Fractions.",
        winning_take,
        [(pile, n) for n in sizes[1::3] for pile in sizes],
        bugs=[("return None", "return 0"), ("return pile % n", "return pile // n")],
        hints=["Leave a multiple of n, if you can.", "% works on Fractions."],
        why="The remainder is less than n, so it is a legal move unless it is 0.",
    )


def can_loop(moves, state, path=()):
    if state in path:
        return True
    return any(can_loop(moves, child, (*path, state)) for child in moves[state])


@exercise
def write_a_loop_check():
    graphs = [
        {"a": []},
        {"a": ["a"]},
        {"a": ["b"], "b": ["a"]},
        {"a": [], "b": ["b"]},
        {"a": ["b", "c"], "b": ["c"], "c": []},
        {"a": ["b", "c"], "b": [], "c": ["d"], "d": ["c"]},
        {"a": ["b", "c"], "b": ["d"], "c": ["d"], "d": ["e"], "e": []},
        {"a": ["b"], "b": ["c"], "c": ["d", "e"], "d": [], "e": ["b"]},
        {"a": ["b"], "b": ["c"], "c": ["d"], "d": ["e"], "e": ["f"], "f": []},
    ]
    return coding(
        "Write can_loop(moves, state), which tests condition 4 on a finite graph: True "
        "if some play from this state never ends, and False if they all end. "
        "moves[state] lists the states one move away. You may add a third argument "
        "with a default.",
        can_loop,
        [(moves, state) for moves in graphs for state in moves],
        bugs=[("any(", "all("), ("state in path", "state in path[:1] or path[3:]")],
        hints=[
            "In a finite graph, an endless play must come back to some state.",
            "Remember the states of this play only. Two plays that meet are no loop.",
        ],
        why="A state met twice in one play is a witness. One met in two different "
        "plays is not.",
    )
