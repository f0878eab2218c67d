"""Position graphs, retrograde analysis and invariants, against brute force."""

import itertools
import random
from functools import cache

import networkx
import pytest

import gametree as gt
from gametree import games
from gametree.topics.winning_positions import retrograde

STALL = {"a": ["b", "c"], "b": ["a"], "c": ["t"]}
DAWDLE = {"a": ["b", "t"], "b": ["a"]}


def random_graph(rng, ruled):
    """Loops included. A ruled one has ties, misère ends and turns that do not pass."""
    graph = networkx.DiGraph()
    graph.add_nodes_from(states := range(rng.randint(1, 6)))
    for state in states:
        children = rng.sample(states, min(len(states), rng.choice([0, 1, 1, 2, 2, 3])))
        graph.add_edges_from((state, child) for child in children)
        if ruled:
            graph.nodes[state]["player"] = rng.choice([gt.MAX, gt.MIN])
        if ruled and not children:
            graph.nodes[state]["value"] = rng.choice([-1, 0, 1])
    return graph


def after(graph, state, mine):
    player = graph.nodes[state].get("player")
    return [
        (child, mine if player and graph.nodes[child]["player"] is player else not mine)
        for child in graph[state]
    ]


def my_pay(graph, state, mine):
    said = graph.nodes[state]
    pay = said["value"] * said["player"].sign if said else -1
    return pay if mine else -pay


def minimax_within(graph):
    @cache
    def value(state, mine, plies):
        if not graph[state]:
            return my_pay(graph, state, mine)
        values = [value(*t, plies - 1) for t in after(graph, state, mine) if plies]
        return (max if mine else min)(values, default=0)

    return value


def subsets(states):
    sizes = range(len(states) + 1)
    return [set(c) for size in sizes for c in itertools.combinations(states, size)]


@pytest.mark.parametrize("ruled", [False, True])
def test_classify_agrees_with_depth_limited_minimax(ruled):
    rng, met = random.Random(1), set()
    for _ in range(500):
        graph = random_graph(rng, ruled)
        result, value = gt.classify(graph), minimax_within(graph)
        for state in graph:
            values = [value(state, True, plies) for plies in range(14)]
            assert state in [result.drawn, result.won, result.lost][values[-1]]
            rank = values.index(values[-1]) if values[-1] else None
            assert result.rank.get(state) == rank
            met.add(values[-1])
            if graph[state]:
                turn = next(
                    t for t in after(graph, state, True) if t[0] == result.best(state)
                )
                assert value(*turn, 13) == values[-1]
                assert result.rank.get(turn[0]) == (rank and rank - 1)
        assert len(result.won) + len(result.lost) + len(result.drawn) == len(graph)
    assert met == {-1, 0, 1}


def some_strategy_wins(graph, start, inside):
    """Try every way of choosing one move, inside the sets, from each of my states."""
    mine = [state for state, my_turn in inside if my_turn and graph[state]]
    options = [[t for t in after(graph, s, True) if t in inside] for s in mine]

    def wins(turn, plan, path):
        if not graph[turn[0]]:
            return my_pay(graph, *turn) > 0
        moves = [plan[turn[0]]] if turn[1] else after(graph, *turn)
        return turn not in path and all(wins(t, plan, {*path, turn}) for t in moves)

    plans = (dict(zip(mine, c, strict=True)) for c in itertools.product(*options))
    return any(wins((start, True), plan, set()) for plan in plans)


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.slow
def test_every_invariant_of_small_graphs(ruled):
    rng, met = random.Random(2), set()
    graphs = (random_graph(rng, ruled) for _ in itertools.count())
    for graph in itertools.islice((g for g in graphs if 3 <= len(g) <= 4), 30):
        best = set()
        for my_pos, your_pos in itertools.product(subsets(graph), repeat=2):
            inside = {(s, True) for s in my_pos} | {(s, False) for s in your_pos}
            moves = {t: {m in inside for m in after(graph, *t)} for t in inside}
            breaking = {
                1: {0} - my_pos,
                2: {t[0] for t in inside if not moves[t] and my_pay(graph, *t) < 0},
                3: {s for s in my_pos if moves[s, True] == {False}},
                4: {s for s in your_pos if False in moves[s, False]},
            }
            check = gt.check_invariant(graph, {0}, my_pos, your_pos)
            if "non-terminal" not in check.conditions[3]:
                breaking[3] |= {s for s in my_pos if not graph[s]}
            broken = [n for n in breaking if breaking[n]]
            assert [failure.condition for failure in check.failures] == broken
            for n, state, _, to in check.failures:
                assert state in breaking[n]
                assert (
                    n != 4 or (to, dict(after(graph, state, False))[to]) not in inside
                )
            assert check.holds == (not broken)
            assert check.wins == (check.holds and some_strategy_wins(graph, 0, inside))
            best.add(check.holds + check.wins)
        # Some invariant holds just if I need not lose, and wins just if I can win.
        assert max(best) == 1 + minimax_within(graph)(0, True, 12)
        met.add(max(best))
    assert met == {0, 1, 2}


def test_an_invariant_may_only_never_lose():
    result = gt.classify(STALL)
    assert (result.won, result.lost, result.drawn) == ({"c"}, {"t"}, {"a", "b"})
    check = gt.check_invariant(STALL, {"a"}, {"a"}, {"b"})
    assert check.holds and not check.wins
    assert "No other sets" in check.verdict


def test_a_won_state_needs_the_ranks():
    result = gt.classify(DAWDLE)
    assert result.rank == {"t": 0, "a": 1, "b": 2} and result.best("a") == "t"
    narrow = gt.check_invariant(DAWDLE, "a", "a", "b")
    assert narrow.holds and not narrow.wins and "Other sets would" in narrow.verdict
    wide = gt.check_invariant(DAWDLE, "a", result.won, result.lost)
    assert wide.wins and "could also loop" in wide.verdict


@pytest.mark.parametrize("misere", [False, True])
def test_the_take_away_strategy_is_proved(misere):
    for m, n in itertools.product(range(14), range(2, 6)):
        game = games.TakeAway(m, n, misere)
        graph = gt.position_graph(game)
        yours = {state for state in graph if state[0] % n == misere}
        assert gt.classify(graph).lost == yours
        check = gt.check_invariant(
            graph, game.initial, set(graph) - yours, lambda s, yours=yours: s in yours
        )
        assert check.wins == check.holds == (m % n != misere)
        assert [f.condition for f in check.failures] == [1] * (not check.holds)


def test_graphs_of_games():
    graph = gt.position_graph(games.TakeAway(6, 3))
    assert isinstance(graph, networkx.DiGraph) and len(graph) == 12
    assert len(gt.classify(games.TakeAway(5000, 4)).lost) == 2 * 1250 + 1
    result = gt.classify(game := games.TicTacToe())
    assert len(result.graph) == 5478 and game.initial in result.drawn
    safe = gt.check_invariant(
        game, game.initial, result.won | result.drawn, result.lost | result.drawn
    )
    assert safe.holds and not safe.wins
    for state in random.Random(3).sample(list(result.graph), 60):
        value = gt.minimax(games.TicTacToe(state)).value * game.player(state).sign
        assert result.label(state) == ["drawn", "won", "lost"][value]
    assert "" in gt.classify(games.Ghost(["cat", "cow"])).lost


def test_a_tree_is_classified_by_its_leaves():
    for seed in range(30):
        tree = gt.random_tree("2x3x2", seed)
        tree = tree.with_leaves({k: v % 3 - 1 for k, v in tree.leaves.items()})
        label = ["drawn", "won", "lost"][gt.minimax(tree).value]
        for form in (tree, tree.to_networkx()):
            assert gt.classify(form).label("Root") == label


def test_ways_to_write_a_bare_graph():
    moves = [("a", "b"), ("a", "end"), ("b", "a")]
    for form in (
        moves,
        iter(moves),
        {"a": ("b", "end"), "b": "a"},
        networkx.DiGraph(moves),
    ):
        assert list(gt.position_graph(form).edges) == moves
    assert list(gt.position_graph({1: 0}).edges) == [(1, 0)]
    assert gt.classify({"alone": []}).lost == {"alone"}


class Counting(games.TakeAway):
    def actions(self, state):
        return itertools.count(1)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ({}, "no states"),
        ("ab", "Give a game"),
        (7, "Give a game"),
        (["ab"], "Cannot read 'ab'"),
        ([(1, 2, 3)], "Cannot read"),
        ({"a": [["b"]]}, "Cannot read"),
        ({"a": None}, "Cannot read"),
        (networkx.path_graph(2), "DiGraph"),
        (games.TicTacToe, "is a class"),
        (games.ConnectFour(), "max_positions="),
        (Counting(3, 3), "too big"),
        (games.RealTakeAway(6, 3), "infinitely many"),
    ],
)
def test_refused_graphs(source, said):
    with pytest.raises(gt.GameTreeError, match=said):
        gt.position_graph(source, max_positions=200)


def test_a_misspelt_state_is_refused():
    with pytest.raises(gt.GameTreeError, match="your_pos holds 'x'"):
        gt.check_invariant(STALL, "a", {"a"}, {"b", "x"})


def test_the_source_that_is_shown_runs():
    space = dict(vars(retrograde))
    exec(gt.source(gt.classify).text, space)
    graph = gt.position_graph(games.TakeAway(9, 4))
    assert space["classify"](graph)[1] == gt.classify(graph).rank


@pytest.mark.parametrize("ruled", [False, True])
def test_predictions_follow_from_the_picture(ruled):
    rng, answers, listing = random.Random(4), set(), gt.source(gt.classify)
    for _ in range(200):
        graph = random_graph(rng, ruled)
        run, shown = gt.trace(gt.classify, graph), {}
        for step in run.steps:
            assert step.line in listing.lit_by or step.kind == "start"
            if step.ask and step.node is not None:
                gains = [
                    {"won": 1, "lost": -1}.get(shown.get(child), 0)
                    * (1 if mine else -1)
                    for child, mine in after(graph, step.node, True)
                ]
                assert step.ask.answer == ["not known yet", "won", "lost"][max(gains)]
                answers.add(step.ask.answer)
            shown |= {s: k.text.split()[0] for s, k in step.changes.items() if k.text}
        assert shown == {state: run.result.label(state) for state in graph}
    assert len(answers) == 3
