"""The compiled solver, against published results and the plain searches."""

import _thread
import random
import signal
import sys
import threading

import pytest

import gametree as gt
from gametree.games import ConnectFour
from gametree.model import progress
from gametree.model.wrappers import starting_at
from gametree.topics.solving.connect_four_solver import Solver

# John Tromp's outcomes for the first player, by width and height.
TROMP = {
    0: [(4, 4), (5, 4), (7, 4), (4, 5), (5, 5), (6, 5), (7, 5), (4, 6), (5, 6)],
    -1: [(6, 4), (8, 4), (6, 6)],
    1: [(8, 5)],  # the full board has its own test
}


@pytest.mark.parametrize(
    ("size", "value"),
    [
        pytest.param(size, value, marks=[pytest.mark.slow] if size == (8, 5) else [])
        for value in TROMP
        for size in TROMP[value]
    ],
)
def test_tromps_table(size, value):
    assert gt.solve(ConnectFour(*size)).value == value


@pytest.mark.slow
def test_the_first_player_wins_the_full_board_in_the_centre():
    result = gt.solve(ConnectFour())
    assert (result.value, result.move) == (1, 4)


@pytest.mark.parametrize(("width", "published"), [(5, "LDDDL"), (7, "LLLDLLL")])
def test_first_moves(width, published):
    values = gt.move_values(ConnectFour(width, 4))
    assert "".join("DWL"[value] for value in values.values()) == published


def late_position(size, gaps, rng):
    """Neither player has been careless, so the position is seldom trivial."""
    game = ConnectFour(*size)
    while True:
        state, moves = game.initial, []
        while game.gaps(state) > gaps:
            after = {c: game.result(state, c) for c in game.actions(state)}
            safe = [c for c in after if not game.winning_moves(after[c])]
            if not safe:
                break
            moves.append(rng.choice(safe))
            state = after[moves[-1]]
        else:
            return ConnectFour(*size, moves)


@pytest.mark.parametrize(
    "size", [(4, 4), (5, 4), (4, 5), (5, 5), (6, 5), (7, 6), (4, 7), (9, 6), (12, 3)]
)
@pytest.mark.slow
def test_it_agrees_with_plain_searches(size):
    class Plain(ConnectFour):  # a subclass gets no special treatment at all
        utility_range = (-1, 1)

    rng, values = random.Random(str(size)), set()
    for trial in range(40):
        game = late_position(size, rng.randint(1, 13), rng)
        fast = gt.solve(game, symmetry=trial % 2 == 0)
        slow = gt.solve(game, fast=False)
        assert (fast.value, fast.move) == (slow.value, slow.move), game
        after = Plain(*size, [*game.moves, fast.move])
        assert gt.solve(Plain(*size, game.moves)).value == fast.value, game
        assert gt.solve(after).value == fast.value, game
        values.add(fast.value)
    assert len(values) > 1


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (2, 2), (3, 3), (4, 2)])
def test_odd_shapes(size):
    game = ConnectFour(*size)
    assert gt.solve(game).value == gt.alphabeta(game).value


@pytest.mark.parametrize(
    ("moves", "value", "move"),
    [("1212121", 1, None), ("121212", 1, 1), ("12121", None, 1), ("44553", 1, 2)],
)
def test_it_takes_a_win_and_blocks_even_when_lost(moves, value, move):
    result = gt.solve(ConnectFour(moves=moves) if value else ConnectFour(5, 4, moves))
    assert result.move == move
    assert value is None or result.value == value


def test_a_later_state_goes_to_the_compiled_solver_too():
    rest = starting_at(ConnectFour(), ConnectFour(moves="444444").initial)
    assert gt.solve(rest) == gt.solve(ConnectFour(moves="444444"))


def test_symmetry_saves_nodes():
    game = ConnectFour(5, 5)
    assert gt.solve(game).visited < gt.solve(game, symmetry=False).visited


def test_a_subclass_keeps_its_own_rules():
    class Misere(ConnectFour):
        def utility(self, state, player):
            return -super().utility(state, player)

    game = Misere(4, 4, "121212")
    assert gt.solve(game).value == gt.alphabeta(game).value != 1


def test_the_table_is_128_mb():
    assert Solver(ConnectFour(9, 6)).table.nbytes == 128 << 20


def test_running_out_of_nodes_leaves_nothing_false_in_the_table():
    game = ConnectFour(6, 4)
    solver = Solver(game)
    for budget in range(1, 2000, 97):
        with pytest.raises(gt.GameTreeError, match="too big to solve"):
            solver.solve(game.initial, budget)
    assert solver.solve(game.initial, 10**9)[0] == -1


@pytest.mark.slow
def test_a_hopeless_board_stops_early():
    with pytest.raises(gt.GameTreeError, match=r"after 5,000,\d\d\d nodes"):
        gt.solve(ConnectFour(9, 6))


@pytest.fixture
def interruptible():
    """A process that is started in the background ignores SIGINT."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_it_shows_progress_and_stops_on_an_interrupt(monkeypatch, interruptible):
    said, threads = [], threading.active_count()

    def say(self, text):
        said.append(text)
        _thread.interrupt_main()

    monkeypatch.setattr(progress.Progress, "say", say)
    game = ConnectFour(9, 6)
    solver = Solver(game)
    with pytest.raises(KeyboardInterrupt):
        solver.solve(game.initial, 10**8)
    assert said[0].startswith("Solving: ")
    assert solver.visited < 10**8
    assert threading.active_count() == threads


def test_without_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert gt.solve(ConnectFour(5, 4)).value == 0
    assert gt.solve(ConnectFour(moves="121212")).move == 1
    with pytest.raises(gt.GameTreeError, match=r"`fast` extra.*pip install numba"):
        gt.solve(ConnectFour())
