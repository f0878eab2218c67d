"""Monte Carlo tree search, against a second implementation and against minimax."""

import random
from collections import Counter
from math import inf, log, sqrt

import oracle
import pytest
from test_chance import Coin
from test_maxn import THREE, Sharing
from test_solve import Graph

import gametree as gt
from gametree import games
from gametree.replay.steps import looks_at
from gametree.topics.monte_carlo.search_tree import ucb

SMALL = gt.tree([[1, -1, 1], [1, 1], [-1, [1, -1]]])


def tallies(game, iterations, c, seed, least=-1, most=1):
    """The textbook's four steps, on tables keyed by the moves made. No chance."""
    dice, wins, visits = random.Random(seed), Counter(), Counter()
    for _ in range(iterations):
        state, line, movers = game.initial, (), {}
        while not game.is_terminal(state) and (not line or visits[line]):
            below = [(*line, action) for action in game.actions(state)]
            scores = [
                wins[k] / visits[k] + c * sqrt(log(visits[line]) / visits[k])
                if visits[k]
                else inf
                for k in below
            ]
            line = below[scores.index(max(scores))]
            movers[line], state = game.player(state), game.result(state, line[-1])
        while not game.is_terminal(state):
            actions = list(game.actions(state))
            state = game.result(state, actions[int(dice.random() * len(actions))])
        share = (game.utility(state, gt.MAX) - least) / (most - least)
        visits.update([(), *movers])
        for key, mover in movers.items():
            wins[key] += share if mover is gt.MAX else 1 - share
    return wins, visits


@pytest.mark.parametrize(
    ("c", "scores", "choice"),
    [(1.4, [1.098, 1.050, 1.088], 0), (1.5, [1.122, 1.118, 1.152], 2)],
)
def test_the_textbooks_scores(c, scores, choice):
    found = [ucb(w, n, 100, c) for w, n in [(60, 79), (1, 10), (2, 11)]]
    assert [round(score, 3) for score in found] == scores
    assert found.index(max(found)) == choice


@pytest.mark.parametrize(
    "game",
    [SMALL, games.TicTacToe("X........"), games.ConnectFour(), games.TakeAway(9, 4)],
)
def test_it_does_just_what_a_second_implementation_does(game):
    for seed, c in enumerate([0, 0.5, sqrt(2), 4]):
        found, (wins, visits) = gt.mcts(game, 120, c, seed), tallies(game, 120, c, seed)
        assert found.visits == {a: visits[a,] for a in game.actions(game.initial)}
        assert found.move == max(found.visits, key=found.visits.get)
        assert found.visited == len(visits)
        mean = 2 * wins[found.move,] / visits[found.move,] - 1
        assert found.value == pytest.approx(game.player(game.initial).sign * mean)


def test_a_seed_keeps_its_run():
    assert gt.mcts(games.ConnectFour(), 200, seed=7).visits == {
        1: 38,
        2: 13,
        3: 32,
        4: 27,
        5: 28,
        6: 22,
        7: 40,
    }
    assert gt.mcts(games.Pig(10), 200, seed="pig").visits == {"roll": 177, "hold": 23}


def test_it_settles_on_a_minimax_move():
    for case in oracle.cases(25, depth=3, values=[-1, 0, 1]):
        assert gt.mcts(case.tree, 1500).move in gt.best_moves(case.tree)
    assert gt.mcts(games.TicTacToe("X........"), 3000).move == 4


def test_outcomes_are_drawn_by_their_probabilities():
    found = gt.mcts(gt.tree("chance(0.1: 10, 0.6: 0, 0.3: 5)"), 4000)
    assert [n / 4000 for n in found.visits.values()] == pytest.approx(
        [0.1, 0.6, 0.3], abs=0.025
    )
    assert (found.move, found.value) == (None, pytest.approx(2.5, abs=0.2))


@pytest.mark.parametrize(("root", "move"), [("max", 0), ("min", 1)])
def test_with_chance_it_settles_on_expectiminimaxs_move(root, move):
    tree = gt.tree(f"{root}(chance(0.9: 6, 0.1: 0), chance(0.1: 10, 0.9: 3))")
    assert gt.mcts(tree, 2000).move == gt.expectiminimax(tree).move == move


def test_each_numbered_player_goes_by_its_own_payoff():
    assert gt.mcts(THREE, 3000).move == gt.maxn(THREE).move
    assert gt.trace(gt.mcts, Sharing(), iterations=200).steps[-1].kind == "finish"


def test_with_few_iterations_it_walks_into_a_trap_that_alphabeta_sees():
    game = games.ConnectFour(moves="445")
    safe = gt.best_moves(game, 4, lambda state: 0)
    assert safe == [3, 6]
    assert any(gt.mcts(game, 100, seed=seed).move not in safe for seed in range(5))


@pytest.mark.parametrize(
    "game", [SMALL, games.TakeAway(4, 3), games.ConnectFour(), games.Pig(6), gt.tree(7)]
)
def test_a_trace_is_the_same_run(game):
    run = gt.trace(gt.mcts, game, iterations=12, seed=3)
    assert run.result == gt.mcts(game, 12, seed=3)
    assert sum(step.kind == "simulate" for step in run.steps) == 12
    assert gt.stepper(run).film.steps
    for ask in filter(None, (step.ask for step in run.steps)):
        assert ask.options.count(ask.answer) == 1


def test_the_picture_has_every_tally_and_no_roll_out_joins_it():
    for iterations in (1, 4, 9, 30):
        run = gt.trace(gt.mcts, SMALL, iterations=iterations)
        wins, visits = tallies(SMALL, iterations, sqrt(2), 0)
        expected = {"Root": f"n={iterations}"}
        for line in filter(None, visits):
            name = "Root"
            for index in line:
                name = SMALL[name].children[index]
            expected[name] = f"{wins[line]:g}/{visits[line]}"
        looks = looks_at(run.steps).items()
        assert {n: k.text or k.note for n, k in looks if k.tone != "pruned"} == expected
        assert "trial" not in [look.edge for _, look in looks]


def test_a_roll_out_is_shown():
    run = gt.trace(gt.mcts, SMALL, iterations=1)
    (leaf,), step = run.read, run.steps[2]
    assert (step.changes[leaf].edge, step.changes[leaf].tone) == ("trial", "pruned")
    big = gt.trace(gt.mcts, games.ConnectFour(), iterations=1)
    assert big.steps[2].panel.rows[0][0] == "MIN"
    assert (len(big.tree), big.read, big.pruned) == (8, (), tuple("BCDEFG"))


def test_a_step_says_how_a_payoff_is_scaled():
    steps = gt.trace(gt.mcts, gt.tree([1, 0, 8]), iterations=1).steps
    assert "is worth 1 to MAX, on a scale from 0 to 8" in steps[3].ask.prompt
    assert steps[3].ask.answer == "0.125/1"


def test_a_finished_game_has_no_move():
    found = gt.mcts(gt.tree(7), 5)
    assert (found.value, found.move, found.visits) == (7, None, {})


@pytest.mark.parametrize(
    ("game", "options", "said"),
    [
        (SMALL, {"iterations": 0}, "iterations must be"),
        (SMALL, {"c": -1}, "c must be"),
        (SMALL, {"seed": None}, "seed must be"),
        (gt.tree([1, inf]), {}, "none can be infinite"),
        (Coin(), {}, "pays 4 at heads.*utility_range"),
        (Graph({0: [1], 1: [0]}, {}), {}, "needs a game whose plays end"),
        (Graph({0: [1], 1: [2], 2: []}, {}), {}, "no moves at 2"),
    ],
)
def test_refusals(game, options, said):
    with pytest.raises(gt.GameTreeError, match=said):
        gt.mcts(game, **options)
