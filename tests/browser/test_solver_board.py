"""Lesson 12's boards, clicked and typed at."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def mark(board, column, word):
    return board.get_by_role("button", name=f"Column {column}: {word}")


def test_marks_follow_the_moves(lab, audit):
    board = lab.show("gt.solver_board(games.ConnectFour(5, 4))")
    expect(mark(board, 1, "Loss")).to_be_visible()
    audit(board)
    board.get_by_role("button", name="Play 1").last.click()
    expect(board).to_contain_text("O to move. With best play, O wins in")
    board.get_by_role("button", name="Undo").click()
    mark(board, 3, "Draw").click()
    expect(board).to_contain_text("O to move. With best play, O draws in")
    board.get_by_role("button", name="Start again").click()
    expect(board).to_contain_text("X draws in columns 2, 3 and 4")
    for column in "1212121":
        board.get_by_role("button", name=column, exact=True).press("Enter")
    expect(board).to_contain_text("X has won.")


def test_thinking_longer_on_the_full_board(lab):
    board = lab.show("gt.solver_board(games.ConnectFour(moves='4444443'))")
    expect(mark(board, 2, "not known yet")).to_be_visible()
    assert board.bounding_box()["height"] < 600
    board.get_by_role("button", name="Think longer").click()
    expect(board).to_contain_text("O loses in columns 1, 2, 3, 5, 6 and 7.")
    expect(board.get_by_role("button", name="Think longer")).to_be_disabled()


def test_a_game_of_ghost(lab):
    game = lab.show("gt.play(games.Ghost(['bear', 'bee', 'cat']))")
    game.get_by_role("button", name="b", exact=True).click()
    expect(game).to_contain_text("be…")
    game.get_by_role("button", name="a", exact=True).click()
    expect(game).to_contain_text("You win.")
