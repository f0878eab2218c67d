"""The bitboard game, held against a plain grid; and tic-tac-toe's tuned rules."""

import random

import pytest

import gametree as gt
from gametree.games import ConnectFour, TicTacToe


def lines(rows, length):
    height, width = len(rows), len(rows[0])
    return [
        "".join(rows[r + i * dr][c + i * dc] for i in range(length))
        for r in range(height)
        for c in range(width)
        for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]
        if r + (length - 1) * dr < height and 0 <= c + (length - 1) * dc < width
    ]


@pytest.mark.parametrize("size", [(7, 6), (4, 4), (1, 5), (5, 1), (3, 3), (12, 9)])
def test_random_plays_match_a_grid(size):
    game, (width, height), rng = ConnectFour(*size), size, random.Random(1)
    for _ in range(12):
        state, grid = game.initial, [["."] * width for _ in range(height)]
        for mark in "XO" * width * height:
            rows = ["".join(row) for row in grid]
            fours = lines(rows, 4)
            assert game.board(state) == rows
            assert game.board(game.mirror(state)) == [row[::-1] for row in rows]
            assert game.canonical(game.mirror(state)) == game.canonical(state)
            assert game.player(state) == (gt.MAX if mark == "X" else gt.MIN)
            lead = sum(("O" not in line) - ("X" not in line) for line in fours)
            assert game.open_lines(state) == lead / (len(fours) + 1)
            won = ("XXXX" in fours) - ("OOOO" in fours)
            assert game.is_terminal(state) == bool(won or "." not in rows[0])
            if game.is_terminal(state):
                assert game.utility(state, gt.MAX) == won
                assert game.utility(state, gt.MIN) == -won
                break
            open_columns = [c + 1 for c in range(width) if rows[0][c] == "."]
            assert list(game.actions(state)) == open_columns
            column = rng.choice(open_columns)
            next(r for r in grid[::-1] if r[column - 1] == ".")[column - 1] = mark
            state = game.result(state, column)


@pytest.mark.parametrize("moves", ["4453", "4 4 5 3", "4,4,5,3\n", [4, 4, 5, 3]])
def test_moves_so_far(moves):
    game = ConnectFour(moves=moves)
    assert game.board(game.initial)[-2:] == ["...O...", "..OXX.."]
    assert repr(game) == "ConnectFour(7, 6, moves='4453')"


def test_a_wide_board_takes_numbers_of_two_digits():
    game = ConnectFour(12, 2, "12 1")
    assert game.board(game.initial)[-1] == "O..........X"


def test_every_cell_of_a_column_makes_its_move():
    game = ConnectFour(5, 4)
    assert game.cells(game.initial, 2) == [(0, 1), (1, 1), (2, 1), (3, 1)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"moves": "48"}, "Move 2 .* 7 columns, numbered from 1, and no 8"),
        ({"moves": "0"}, "numbered from 1"),
        ({"moves": "4444444"}, "Move 7 .* column 4 is full"),
        ({"moves": "12121212"}, "Move 8 .* already over"),
        ({"moves": "d1"}, "such as '4453'"),
        ({"moves": 4453}, "such as '4453'"),
        ({"moves": [44]}, "no 44"),
        ({"width": 0}, "width must be"),
        ({"height": 2.5}, "height must be"),
        ({"width": 500}, "too big"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(gt.GameTreeError, match=message):
        ConnectFour(**options)


@pytest.mark.parametrize("column", [0, 8, 4, "3", None, [1]])
def test_an_illegal_move_is_refused(column):
    game = ConnectFour(moves="444444")
    with pytest.raises(gt.GameTreeError, match=r"not a move: \w"):
        game.result(game.initial, column)


def test_alphabeta_to_depth_8_enters_the_published_nodes():
    assert gt.alphabeta(ConnectFour(), 8, lambda state: 0).visited == 12_574


def test_tic_tac_toe_on_every_board():
    game, boards = TicTacToe(), ["........."]
    for board in boards:
        rows = game.board(board)
        won = ("XXX" in lines(rows, 3)) - ("OOO" in lines(rows, 3))
        assert game.is_terminal(board) == bool(won or "." not in board)
        images = []
        for _ in range(4):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
            images += ["".join(rows), "".join(rows[::-1])]
        assert game.canonical(board) == min(images)
        if game.is_terminal(board):
            assert game.utility(board, gt.MAX) == won == -game.utility(board, gt.MIN)
        else:
            boards += {game.result(board, a) for a in game.actions(board)} - {*boards}
    assert len(boards) == 5478


@pytest.mark.parametrize("size", [(7, 6), (4, 4), (1, 5), (5, 1), (12, 9)])
def test_winning_moves_are_those_that_make_four_on_the_grid(size):
    game, rng = ConnectFour(*size), random.Random(2)
    for _ in range(15):
        state = game.initial
        while not game.is_terminal(state):
            after = {move: game.result(state, move) for move in game.actions(state)}
            assert game.winning_moves(state) == [
                move
                for move, child in after.items()
                if {"XXXX", "OOOO"} & set(lines(game.board(child), 4))
            ]
            state = rng.choice(list(after.values()))
