"""Recording changes nothing, and only games of MAX and MIN get through the gate."""

from dataclasses import astuple
from functools import partial

import networkx
import pytest
from test_solve import Graph, merging_game

import gametree as gt
from gametree.games import TicTacToe
from gametree.model.game import Player
from gametree.model.watcher import MAX_VISITS
from gametree.replay.recording import Recorder

each_search = pytest.mark.parametrize("search", [gt.minimax, gt.alphabeta])


def estimate(state):
    return state * 7 % 5 / 2


@each_search
@pytest.mark.parametrize("depth", [None, 1, 2, 5])
def test_a_trace_has_the_same_value_move_and_nodes(search, depth):
    for seed in range(200):
        game = merging_game(seed)
        plain = search(game, depth, estimate)
        assert plain == search(game, depth, estimate, watch=Recorder()), seed
        if seed < 10:
            run = gt.trace(search, game, depth=depth, evaluate=estimate)
            assert (run.value, run.line[0], run.visited) == astuple(plain), seed


@each_search
@pytest.mark.parametrize(
    ("game", "depth", "evaluate", "max_nodes"),
    [
        (Graph({"a": "b", "b": "a"}, {}, initial="a"), None, None, MAX_VISITS),
        (Graph({0: [1], 1: []}, {}), None, None, 9),
        (Graph({0: [1]}, {1: 1}, {0: "me"}), None, None, 9),
        (Graph({0: [1]}, {1: float("nan")}), None, None, 9),
        (Graph({0: [1, 2, 3]}, {1: 1, 2: 2, 3: 3}), None, None, 3),
        (TicTacToe(), 2, lambda state: None, 99),
        (TicTacToe(), 2, None, 99),
        (TicTacToe(), None, None, 5000),
    ],
)
def test_same_refusals(search, game, depth, evaluate, max_nodes):
    with pytest.raises(gt.GameTreeError) as plain:
        search(game, depth, evaluate, max_nodes=max_nodes)
    with pytest.raises(gt.GameTreeError) as recorded:
        search(game, depth, evaluate, max_nodes=max_nodes, watch=Recorder())
    assert str(recorded.value) == str(plain.value)


# What a third member of the enum would be.
THIRD = str.__new__(Player, "THIRD")
THIRD._name_ = THIRD._value_ = "THIRD"


def tree_with_a_third_player():
    """Alpha-beta would prune that player's node, and never meet it."""
    drafts = gt.tree([[3, 5], [2, [7, 9]]]).drafts()
    drafts["N3"].player = THIRD
    return gt.Tree(drafts["Root"])


@pytest.mark.parametrize(
    "make",
    [
        tree_with_a_third_player,
        lambda: Graph({0: [1, 3], 1: [2, 3]}, {2: 1, 3: -1}, {1: THIRD}),
    ],
)
@pytest.mark.parametrize(
    "work",
    [
        *(gt.colour, gt.minimax, gt.alphabeta, gt.sss_star, gt.solve),
        *(gt.best_moves, gt.move_values, gt.irrelevant_leaves, gt.initial_clusters),
        *(gt.strategies, gt.optimal_strategies, gt.count_strategies, gt.best_strategy),
        *(gt.position_graph, gt.classify),
        partial(gt.check_strategy, leaves="A"),
        partial(gt.conspiracy_number, x=1),
        partial(gt.iterative_deepening, evaluate=lambda _: 0, max_depth=4),
        partial(gt.conspiracy_search, evaluate=lambda _: 0),
        partial(gt.ccns, evaluate=lambda _: 0),
        partial(gt.trace, gt.alphabeta),
        lambda game: gt.quiescence(game, lambda _: 0)(1),
    ],
)
def test_one_gate_refuses_a_third_player(work, make):
    with pytest.raises(gt.GameTreeError, match="gave THIRD at"):
        work(make())


def test_a_graph_with_a_third_player_is_refused():
    graph = networkx.DiGraph(["ab"])
    graph.nodes["a"]["player"] = THIRD
    with pytest.raises(gt.GameTreeError, match="MAX or MIN, not THIRD"):
        gt.classify(graph)
