"""The questions in lesson 12, Solving games."""

from math import factorial

import gametree as gt
from gametree import games
from gametree.model.errors import GameTreeError
from gametree.model.words import listed
from gametree.questions.answers.answer_type import AsGiven
from gametree.study.ask import Task, guess, verdict
from gametree.study.written import exercise

WORDS = ["bear", "bee", "cat"]


@exercise
def plays_of_tic_tac_toe():
    census, orders = gt.census(games.TicTacToe()), factorial(9)
    counts = sorted([3**9, census.plays, orders, census.nodes])
    return guess(
        "Tic-tac-toe has nine cells, to be filled in any order. How many plays has it?",
        [f"{count:,}".replace(",", " ") for count in counts],
        f"{census.plays:,}".replace(",", " "),
        why=f"A common mistake is to answer 9! = {orders:,}. That is too many, because "
        "a game stops at the first line of three. There are far fewer positions, "
        "because different orders of moves make the same board.",
        working=repr(census),
    )


@exercise
def three_words():
    game = games.Ghost(WORDS)
    run = gt.trace(gt.colour, game)
    options = ["Yes: with b", "Yes: with c", "No"]
    return guess(
        "Suppose that the only words are bear, bee and cat. Can the first player win?",
        options,
        f"Yes: with {run.move}" if run.result.winner is gt.MAX else "No",
        figure=run,
        why="After be, play a, which leaves the other player to finish bear. The tree "
        "leaves out letters that begin no word, since they lose at once.",
    )


@exercise
def one_more_word():
    def judge(answer):
        word = str(answer).strip().lower()
        if not (word.isalpha() and 3 <= len(word) <= 30):
            raise GameTreeError("Type one word, of 3 to 30 letters.")
        game = games.Ghost([*WORDS, word])
        if gt.colour(game).winner is gt.MAX:
            wins = listed(gt.best_moves(game), "or")
            return verdict(False, f"With {word}, the first player wins by {wins}.")
        return verdict(True, f"With {word}, every first letter loses.")

    return Task(
        "Add one word to bear, bee and cat, so that the second player wins.",
        "bat",
        judge,
        wrong=["dog", "bank"],
        why="The second player can now answer b with a, and the first must finish bat.",
        figure=gt.trace(gt.colour, games.Ghost([*WORDS, "bat"])),
        form=AsGiven("a word"),
    )
