"""Plain `solve`, its table and its limits."""

import random
from dataclasses import astuple
from math import inf
from operator import eq, ge, le

import pytest

import gametree as gt
from gametree.games import ConnectFour, TakeAway, TicTacToe
from gametree.model.size import too_many_positions
from gametree.model.wrappers import starting_at
from gametree.search.solve import BEFORE_GUESSING
from gametree.search.transposition_table import TranspositionTable


class Graph(gt.Game):
    """Moves by state; a state with none pays what `pays` says."""

    def __init__(self, moves, pays, players=None, initial=0):
        self.moves, self.pays, self.players = moves, pays, players or {}
        self.initial = initial

    def player(self, state):
        return self.players.get(state, gt.MAX)

    def actions(self, state):
        return self.moves[state]

    def result(self, state, action):
        return action

    def is_terminal(self, state):
        return state not in self.moves

    def utility(self, state, player):
        return self.pays[state] * player.sign


def merging_game(seed):
    """Many transpositions, ties, infinite values, and turns that need not alternate."""
    rng = random.Random(seed)
    moves = {s: rng.sample(range(s + 1, s + 8), rng.randint(1, 4)) for s in range(18)}
    pays = {s: rng.choice([-inf, inf, 0.5, *range(-4, 5)]) for s in range(18, 26)}
    return Graph(moves, pays, {s: rng.choice([gt.MAX, gt.MIN]) for s in moves})


def test_value_and_move_are_those_of_minimax():
    for seed in range(400):
        game = merging_game(seed)
        solved, plain = gt.solve(game), gt.minimax(game)
        assert (solved.value, solved.move) == (plain.value, plain.move), seed


def test_a_bound_is_not_taken_for_a_value():
    table = TranspositionTable()
    table.record("s", 3, alpha=5, beta=9)  # at most 3
    assert table.recall("s", 4, 9) == 3
    assert table.recall("s", 2, 9) is None
    table.record("s", 3, alpha=0, beta=1)  # and at least 3
    assert table.recall("s", -inf, inf) == 3


def test_tic_tac_toe_is_a_draw_and_each_saving_helps():
    game = TicTacToe()
    runs = [gt.minimax(game), gt.alphabeta(game), gt.solve(game, symmetry=False)]
    runs.append(gt.solve(game))
    assert [run.value for run in runs] == [0, 0, 0, 0]
    assert [run.visited for run in runs[:2]] == [549_946, 18_297]
    assert runs[1].visited > 4 * runs[2].visited > 16 * runs[3].visited


@pytest.mark.parametrize("symmetry", [True, False])
def test_every_tic_tac_toe_position(symmetry):
    game, values = TicTacToe(), {}

    def value(board):
        if board not in values and game.is_terminal(board):
            values[board] = game.utility(board, gt.MAX)
        elif board not in values:
            pick = max if game.player(board) is gt.MAX else min
            values[board] = pick(
                value(game.result(board, a)) for a in game.actions(board)
            )
        return values[board]

    value(game.initial)
    for board in values:
        solved = gt.solve(TicTacToe(board), symmetry=symmetry)
        assert solved.value == values[board]
        if not game.is_terminal(board):
            assert values[game.result(board, solved.move)] == values[board]


def test_a_subclass_may_pay_more_than_its_parent():
    class Quick(TicTacToe):
        def utility(self, state, player):
            return TicTacToe.utility(state, player) * (1 + state.count("."))

    game = Quick("....X.OXO")
    assert gt.solve(game).value == gt.minimax(game).value == 5


def test_take_away_follows_the_rule_of_remainders():
    for m in range(1, 25):
        for n in (2, 3, 5):
            assert (gt.solve(TakeAway(m, n)).value == -1) == (m % n == 0)
            assert (gt.solve(TakeAway(m, n, misere=True)).value == -1) == (m % n == 1)


def test_a_long_game_does_not_overflow_the_stack():
    assert gt.solve(TakeAway(5000, 4)).value == -1
    assert gt.solve(TakeAway(5003, 4)).move == 3


def test_a_finished_game_has_no_move():
    result = gt.solve(gt.tree("7"))
    assert (result.value, result.move, result.visited) == (7, None, 1)


def test_a_loop_is_named():
    with pytest.raises(gt.GameTreeError, match="loop for ever: a → b → a"):
        gt.solve(Graph({"a": "b", "b": "a"}, {}, initial="a"))


def test_the_source_that_the_lesson_shows_runs():
    names = {"MAX": gt.MAX, "MIN": gt.MIN, "inf": inf}
    exec(repr(gt.source(gt.solve)), names)
    for game in map(merging_game, range(30)):
        value = names["solve"](game, game.initial, -inf, inf, TranspositionTable())
        assert value == gt.minimax(game).value


@pytest.mark.slow
def test_a_trace_meets_the_same_nodes_and_claims_only_what_is_true():
    recalls = 0
    for game in map(merging_game, range(60)):
        run, plain = gt.trace(gt.solve, game), gt.solve(game)
        assert (run.value, run.move, run.visited) == astuple(plain)
        for step in run.steps:
            for name, look in step.changes.items():
                if look.text and run.tree[name].children:
                    rest = starting_at(game, int(run.tree[name].position.text))
                    true = gt.solve(rest).value
                    sign, _, shown = look.text.rpartition(" ")
                    shown = float(shown.replace("−", "-").replace("∞", "inf"))
                    assert {"": eq, "≤": le, "≥": ge}[sign](true, shown)
            if step.kind == "recall":
                recalls += 1
                earlier = step.sentence.split(".")[0].split()[-1]
                texts = {run.tree[n].position.text for n in (step.node, earlier)}
                assert len(texts) == 1
    assert recalls > 100


def test_a_trace_says_why_a_position_is_searched_again():
    steps = gt.trace(gt.solve, TakeAway(5, 3)).steps
    first = next(step.sentence for step in steps if step.kind == "miss")
    assert first.startswith("N9 is the same position as N8")
    assert "at most −1" in first


def test_a_trace_tells_a_symmetric_position_from_the_same_one():
    def told(**options):
        run = gt.trace(gt.solve, TicTacToe("X...O...X"), **options)
        return " ".join(step.sentence for step in run.steps)

    assert "symmetric to" in told()
    assert "symmetric to" not in told(symmetry=False)
    assert "the same position as" in told(symmetry=False)


class Spelling(gt.Game):
    """Forty free choices, which are remembered in full or only by their sum."""

    def __init__(self, remember):
        self.initial, self.remember = (0, 0), remember

    def player(self, state):
        return gt.MIN if state[0] % 2 else gt.MAX

    def actions(self, state):
        return range(6)

    def result(self, state, action):
        return state[0] + 1, state[1] * (6 if self.remember else 1) + action

    def is_terminal(self, state):
        return state[0] == 40

    def utility(self, state, player):
        return state[1] * 7919 % 101 * player.sign


def test_a_hopeless_game_stops_early():
    with pytest.raises(gt.GameTreeError, match=r"too big .* after 1\d,\d\d\d nodes"):
        gt.solve(Spelling(remember=True))


def test_a_huge_tree_with_few_positions_is_not_hopeless():
    assert too_many_positions(Spelling(remember=True))
    assert not too_many_positions(Spelling(remember=False))
    assert gt.solve(Spelling(remember=False)).visited > BEFORE_GUESSING
    assert not too_many_positions(TicTacToe())
    assert not too_many_positions(ConnectFour(5, 4))


def test_max_nodes_replaces_the_guess():
    with pytest.raises(gt.GameTreeError, match=r"after 30,001 nodes.*max_nodes="):
        gt.solve(Spelling(remember=True), max_nodes=30_000)


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (TicTacToe, {}, "is a class"),
        (Graph({}, {}, initial=[1]), {}, "must be hashable"),
        (TicTacToe(), {"symmetry": "no"}, "symmetry must be True or False"),
        (ConnectFour(), {"max_nodes": 0}, "max_nodes must be"),
        (Graph({0: [1]}, {1: float("nan")}), {}, "not a number"),
    ],
)
def test_refusals(game, options, message):
    with pytest.raises(gt.GameTreeError, match=message):
        gt.solve(game, **options)
