"""The questions in lesson 10, Winning positions."""

import gametree as gt
from gametree import games
from gametree.model.words import listed
from gametree.questions.answers.answer_type import AsGiven
from gametree.questions.marks import Mark
from gametree.study.ask import Task, guess
from gametree.study.written import exercise, things
from gametree.widgets.workbench_details import read_numbers


@exercise
def leave_it_even():
    moves = {p: [p - x for x in (1, 2) if x <= p] for p in range(7, -1, -1)}
    check = gt.check_invariant(moves, {7}, lambda p: p % 2 == 1, lambda p: p % 2 == 0)
    return things(
        "Back in G(7, 3), where a move takes 1 or 2, I believe in leaving you an even "
        "pile: MyPos is the odd piles, and YourPos the even ones. Which of conditions "
        "1 to 4 break?",
        {number for number, *_ in check.failures},
        range(1, 5),
        picture=gt.draw(gt.position_graph(moves)),
        why="I can always leave an even pile, but you can hand an even pile back.",
        working=repr(check),
    )


@exercise
def two_heaps():
    game = games.Nim(3, 5)
    options = {"5 to 0": (3, 0), "5 to 3": (3, 3), "5 to 4": (3, 4), "3 to 1": (1, 5)}
    [key] = [move for move, left in options.items() if not gt.grundy(games.Nim(*left))]
    return guess(
        "You are to move, with heaps of 3 and 5. Which move wins?",
        options,
        key,
        picture=game,
        why="Make the heaps equal, and then copy each of your opponent's moves on the "
        "other heap. You always have a reply, so you take the last counter.",
    )


@exercise
def a_lost_position():
    def judge(typed):
        heaps = read_numbers(str(typed))
        if len(heaps) != 3 or not all(heap in range(5, 26) for heap in heaps):
            raise gt.GameTreeError("Give three whole numbers, each from 5 to 25.")
        game = games.Nim(*map(int, heaps))
        said = f"In binary they are {listed(f'{heap:05b}' for heap in game.heaps)}, "
        said += f"and their nim-sum is {gt.grundy(game):05b}."
        figure, done = gt.draw(game).scene, gt.grundy(game) == 0
        return Mark("right" if done else "wrong", int(done), said, figure=figure)

    return Task(
        "Set a trap: three heaps, each of 5 to 25 counters, that are lost for the "
        "player to move.",
        "5, 8, 13",
        judge,
        wrong=["5, 5, 5", "5, 6, 11"],
        why="Choose any two heaps, and make the third their nim-sum: 5 ^ 8 is "
        f"{5 ^ 8}. Every column then has an even number of 1s.",
        form=AsGiven("three sizes, with commas"),
    )
