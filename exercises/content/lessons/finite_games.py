"""The questions in lesson 11, Finite games and Hypergame."""

from fractions import Fraction

import gametree as gt
from gametree import games
from gametree.model.words import listed
from gametree.questions.answers.sets import Choices
from gametree.study.ask import Task, guess, verdict
from gametree.study.written import exercise, number


@exercise
def too_big_to_see():
    check = gt.check_finite(games.ConnectFour())
    return guess(
        "Connect Four is far too big for that. What will gt.check_finite say of its "
        "condition 4, that every play ends?",
        ["holds", "fails", "unknown"],
        check[4].status,
        why="“Unknown” does not mean “no”. We can see that every move fills a cell, so "
        "every play ends; the program only looks.",
        working=repr(check[4]),
    )


@exercise
def its_rule():
    n, x = 3, Fraction(2, 5)
    return number(
        f"You take {float(x)} from the pile of 6. How much does the computer take?",
        float(n - x),
        tolerance=1e-9,
        why="When n divides m, the second player answers x with n − x, which is always "
        "legal. Each pair of moves takes exactly n, so after m / n pairs the second "
        "player has emptied the pile. In the terms of lesson 10, the invariant is that "
        "the first player always faces a multiple of n, and the rank is how many pairs "
        "are left.",
    )


@exercise
def the_last_of_it():
    return guess(
        "Who can force a win in the misère game?",
        ["the first player", "the second player", "neither"],
        "neither",
        why="From any pile p a player can take min(p, n) / 2, which is legal and "
        "leaves something. Nobody can be made to take the last of it, and best play "
        "goes on for ever.",
    )


@exercise
def naming_itself():
    key = "No: it fails 5"
    return guess(
        "In the full Supergame, where any totally finite game may be named, may Player "
        "1 name Supergame itself? If not, which condition does it fail?",
        ["Yes", "No: it fails 3", "No: it fails 4", key],
        key,
        why="It meets conditions 1 to 3, as every named game does. It meets condition "
        "4, since a play is one move and then a play that ends. But the first move has "
        "infinitely many options: G(1, 3), G(2, 3), G(3, 3), and so on.",
    )


@exercise
def a_losing_library():
    sizes = [(4, 3), (6, 3), (7, 4), (8, 4), (9, 5), (10, 5)]
    shelf = {str(i): size for i, size in enumerate(sizes, 1)}
    names = {label: f"G{size}" for label, size in shelf.items()}

    def judge(answer):
        ticked = sorted(answer)
        library = {names[label]: games.TakeAway(*shelf[label]) for label in ticked}
        game = games.Supergame(library)
        if gt.colour(game).winner is gt.MAX:
            wins = listed(gt.best_moves(game), "or")
            return verdict(False, f"Player 1 wins, by naming {wins}.")
        said = "Player 2 wins, whichever is named."
        if len(library) < 3:
            said += f" Tick {3 - len(library)} more."
        return verdict(len(library) >= 3, said)

    key = [label for label, (m, n) in shelf.items() if m % n]
    return Task(
        "Tick a library of three games, for which Player 2 wins Supergame.",
        ",".join(key),
        judge,
        wrong=["1,2,3", "1,3"],
        why="Player 2 starts the game that is named, so each must be a win for its "
        f"starter: {listed(map(names.get, key))}. The full Supergame also has games "
        "that their starter loses, such as G(6, 3), so there Player 1 wins.",
        form=Choices(list(names.items())),
    )
