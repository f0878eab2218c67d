"""The questions in lesson 10, Winning positions."""

import gametree as gt
from gametree.study.written import exercise, things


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
