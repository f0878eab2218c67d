"""The board that marks each column, without a browser."""

import random
import sys

import pytest

import gametree as gt
from gametree.games import ConnectFour, TicTacToe
from gametree.topics.solving import solver_board


def marks(board):
    parts = board.poster().parts
    return [parts[key].elements[1].text for key in parts if key.startswith("mark")]


def test_the_first_moves_of_a_small_board():
    board = gt.solver_board(ConnectFour(5, 4))
    assert marks(board) == ["Loss", "Draw", "Draw", "Draw", "Loss"]
    assert "X draws in columns 2, 3 and 4; loses in columns 1" in board.message.text
    assert board.think_button.disabled


@pytest.mark.parametrize("seed", range(4))
def test_marks_are_the_movers_all_through_a_game(seed):
    rng, moves = random.Random(seed), [2, 3, 3, 2, 1, 4]
    board = gt.solver_board(ConnectFour(4, 4, moves))
    while not (game := ConnectFour(4, 4, moves)).is_terminal(game.initial):
        sign = game.player(game.initial).sign
        exact = gt.move_values(game, depth=16)  # alpha-beta, to the end
        assert board.values == {move: sign * value for move, value in exact.items()}
        moves.append(rng.choice(list(exact)))
        board.pick(f"0,{moves[-1] - 1}")
    ending = ["A draw.", "X has won.", "O has won."][game.utility(game.initial, gt.MAX)]
    assert (board.message.text, marks(board)) == (ending, [])
    board.drop(1)
    assert board.state == game.initial


def test_thinking_longer_settles_what_was_not_quick(monkeypatch):
    monkeypatch.setattr(solver_board, "QUICK", 20)
    board = gt.solver_board(ConnectFour(7, 4))
    assert marks(board) == ["?"] * 7
    for _ in range(8):
        board.think_longer()
    assert "".join(word[0] for word in marks(board)) == "LLLDLLL"


def test_an_interrupt_leaves_the_board_usable(monkeypatch):
    def interrupt(state):
        raise KeyboardInterrupt

    board = gt.solver_board(ConnectFour(5, 4))
    monkeypatch.setattr(board, "value_of", interrupt)
    with pytest.raises(KeyboardInterrupt):
        board.drop(1)
    assert board.message.text.startswith("O to move. No answer yet")
    board.history.undo()
    assert marks(board)[0] == "Loss"


def test_without_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr(solver_board, "QUICK", 50_000)
    assert "?" not in marks(gt.solver_board(ConnectFour(4, 4, "23322332")))
    assert "pip install numba" in gt.solver_board().message.text


def test_another_game_is_refused():
    with pytest.raises(gt.GameTreeError, match=r"use gt\.play"):
        gt.solver_board(TicTacToe())
