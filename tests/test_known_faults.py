"""Faults that users of other game-tree tools have reported."""

from math import inf, nan

import pytest

import gametree as gt
from gametree import games
from gametree.replay.steps import looks_at

SEARCHES = [gt.minimax, gt.alphabeta, gt.sss_star, gt.solve]
each_search = pytest.mark.parametrize("search", SEARCHES)


class Graph(gt.Game):
    """A game from a dict of moves. A number is an ending."""

    initial = "a"

    def __init__(self, moves, mover=gt.MAX):
        self.moves, self.mover = moves, mover

    def player(self, state):
        return self.mover

    def actions(self, state):
        return self.moves[state]

    def result(self, state, action):
        return action

    def is_terminal(self, state):
        return state not in self.moves

    def utility(self, state, player):
        return state if player is gt.MAX else -state


def test_alpha_is_carried_between_the_roots_moves():
    assert gt.trace(gt.alphabeta, gt.tree([[3], [2, 9]])).pruned == ("C",)


def test_a_pruned_value_never_shows_in_its_parent():
    run = gt.trace(gt.alphabeta, gt.tree([5, [11, 900]], root="min"))
    assert looks_at(run.steps)["N1"].text == "≥ 11"
    assert not any("900" in step.sentence for step in run.steps)


def test_a_bound_is_not_a_tie():
    assert gt.best_moves(gt.tree([[3], [3, 0]])) == [0]


def test_tied_moves_are_all_given():
    assert gt.best_moves(gt.tree([[2, 5], [2, 7], [1, 9]])) == [0, 1]


@each_search
def test_there_is_a_move_when_every_move_loses(search):
    found = search(gt.tree([[-inf], [-inf]]))
    assert (found.value, found.move) == (-inf, 0)


def test_the_checker_does_not_pass_everything():
    question = gt.question("pruned", tree=gt.tree([[3], [2, 9]]))
    assert question.mark("A,B,C").score == 0
    assert question.mark("C").status == "right"


@each_search
def test_turns_need_not_alternate(search):
    assert search(gt.tree([[1, 9], [5, 6]], players=["max", "max"])).value == 9


@each_search
def test_a_finished_game(search):
    run = gt.trace(search, gt.tree(7))
    assert (run.value, run.move, run.line) == (7, None, ())
    assert "7" in run.steps[-1].sentence
    assert gt.best_moves(gt.tree(7)) == []


def test_nan_is_refused():
    with pytest.raises(gt.GameTreeError, match=r"(?i)leaf A"):
        gt.tree([[nan], [1]])


@pytest.mark.parametrize("search", [*SEARCHES, gt.colour, gt.unfold, gt.best_moves])
@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Graph({"a": ["b"], "b": ["a"]}), "loop for ever: (a → b → a|b → a → b)"),
        (Graph({"a": [1, "b"], "b": []}), "no moves at b"),
        (Graph({"a": [nan]}), "nan, which is not a number"),
        (Graph({"a": ["end"]}), "'end', which is not a number"),
        (Graph({"a": [1]}, mover="max"), "gt.MAX(,| or) gt.MIN"),
        ([[1, 2]], "gt.tree"),
        (games.TicTacToe, "is a class"),
    ],
)
def test_a_broken_game_is_named(search, game, cause):
    with pytest.raises(gt.GameTreeError, match=cause):
        search(game)


def test_a_long_game_is_solved():
    game = games.TakeAway(5000, 4)
    assert gt.solve(game).value == -1
    assert gt.colour(game).winner == gt.MIN
    assert gt.best_moves(games.TakeAway(5002, 4)) == [2]


def test_a_hopeless_search_stops():
    with pytest.raises(gt.GameTreeError, match=r"after 10,000 nodes.*gt\.solve"):
        gt.minimax(games.TakeAway(5000, 4), max_nodes=10_000)
    with pytest.raises(gt.GameTreeError, match="depth="):
        gt.unfold(games.ConnectFour())


def test_a_draw_has_no_colour():
    with pytest.raises(gt.GameTreeError, match="drawn at B"):
        gt.colour(gt.tree([1, 0, -1]))
    # Its leaves are all 1 or 0, but these zeros are real draws.
    with pytest.raises(gt.GameTreeError, match="drawn"):
        gt.colour(gt.unfold(games.TicTacToe("XOX XOO OX.")))


def test_fail_hard_cannot_be_strict():
    with pytest.raises(gt.GameTreeError, match="cannot go with"):
        gt.alphabeta(gt.tree([1]), cut=">", fail="hard")


@each_search
def test_a_chain_of_a_thousand_levels(search):
    run = gt.trace(search, gt.tree("[" * 1000 + "4" + "]" * 1000))
    assert (run.value, run.visited, len(run.line)) == (4, 1001, 1000)
    assert len(run) > 2000
