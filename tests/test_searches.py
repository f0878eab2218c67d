from math import inf

import pytest
from oracle import FIRST_EXAM, SECOND_EXAM, cases

import gametree as gt
from gametree import games

RULES = [(">=", "soft"), (">", "soft"), (">=", "hard")]


def leftmost_best_line(case):
    path = ()
    while children := case.children(path):
        path = next(c for c in children if case.value(c) == case.value())
    return path


def test_minimax_reads_everything_and_finds_the_line():
    for case in cases(300):
        run = gt.trace(gt.minimax, case.tree)
        assert run.value == gt.minimax(case.tree).value == case.value()
        assert run.line == leftmost_best_line(case)
        assert run.move == run.line[0]
        assert list(run.read) == list(case.names.values())
        assert run.visited == len(case.tree)


@pytest.mark.parametrize(("cut", "fail"), RULES)
def test_alphabeta_reads_just_the_leaves_it_must(cut, fail):
    for case in cases(500):
        run = gt.trace(gt.alphabeta, case.tree, cut=cut, fail=fail)
        assert run.value == case.value()
        assert run.line == leftmost_best_line(case)
        assert list(run.read) == case.alphabeta_reads(strict=cut == ">")
        assert sorted(leaf for c in run.cuts for leaf in c.leaves) == sorted(run.pruned)
        assert gt.alphabeta(case.tree, cut=cut, fail=fail) == run.result


@pytest.mark.parametrize("ties", ["leftmost", "deepest"])
def test_sss_star_reads_enough_to_prove_the_value(ties):
    for case in cases(400):
        run = gt.trace(gt.sss_star, case.tree, ties=ties)
        assert case.range_given((), run.read) == (run.value, run.value)
        ends = [run.line[: depth + 1] for depth in range(len(run.line))]
        assert {case.value(path) for path in ends} == {case.value()}
        assert not case.children(run.line)
        if ties == "leftmost" and -inf not in case.tree.leaves.values():
            assert set(run.read) <= set(case.alphabeta_reads(strict=False))


def test_colouring_agrees_with_minimax():
    for values, threshold in ([-2, -1, 1, 3], 0), ([0, 1], 0.5):
        for case in cases(200, values=values):
            found = gt.colour(case.tree)
            assert (found.winner == gt.MAX) == (case.value() > threshold)
            assert (case.value((found.move,)) > threshold) == (found.winner == gt.MAX)
            assert len(gt.trace(gt.colour, case.tree).read) == len(case.names)


def test_best_moves_are_all_those_that_tie():
    for case in cases(200):
        best = [c[0] for c in case.children(()) if case.value(c) == case.value()]
        assert gt.best_moves(case.tree) == best


def test_irrelevant_leaves_are_those_that_no_extreme_changes():
    for case in cases(300):
        assert list(gt.irrelevant_leaves(case.tree)) == [
            name
            for name in case.names.values()
            if case.value((), {name: inf}) == case.value((), {name: -inf})
        ]


def test_the_floor_and_ceiling_rule_of_the_lesson():
    for case in cases(200):
        irrelevant = gt.irrelevant_leaves(case.tree)
        for leaf, name in case.names.items():
            floors, ceilings = [-inf], [inf]
            for depth in range(len(leaf)):
                others = set(case.children(leaf[:depth])) - {leaf[: depth + 1]}
                side = floors if case.is_max(leaf[:depth]) else ceilings
                side += map(case.value, others)
            assert (max(floors) >= min(ceilings)) == (name in irrelevant)


@pytest.mark.parametrize(
    ("nested", "expected"),
    [
        (FIRST_EXAM, (49, "ABEF", "ABCEFIK", "ACIK", "ACIKBEF", "DGHJKLMNOP")),
        (SECOND_EXAM, (53, "BD", "ABCDEFIJKL", "ABEFIJ", "ABEFIJCDKL", "AGHIJ")),
        (
            [[3, 12, 8], [14, 5, 2], [6, 4, 1]],
            (3, "ABC", "ABCDEFGHI", "ADG", "ADGEHFIBC", "DEGH"),
        ),
    ],
)
def test_exam_trees(nested, expected):
    tree = gt.tree(nested)
    found = [
        gt.best_strategy(tree).leaves,
        gt.trace(gt.alphabeta, tree).read,
        gt.initial_clusters(tree),
        gt.trace(gt.sss_star, tree).read,
        gt.irrelevant_leaves(tree),
    ]
    assert (gt.minimax(tree).value, *map("".join, found)) == expected


def test_sss_star_tie_rules():
    tree = gt.tree([[5, 5], [5, 9]])
    assert "D" not in gt.trace(gt.sss_star, tree).read
    assert "D" in gt.trace(gt.sss_star, tree, ties="deepest").read
    assert gt.trace(gt.sss_star, gt.tree([[[1], [2, 3]]])).read == ("A", "B")


def test_a_deep_cut_names_its_cause():
    [cut] = gt.trace(gt.alphabeta, gt.tree([10, [20, [1, [4, 2]]]])).cuts
    assert (cut.kind, cut.deep, cut.cause, cut.leaves) == (
        "alpha",
        True,
        "Root",
        ("E",),
    )


def test_a_cut_is_not_deep_if_the_parent_has_the_bound_too():
    [cut] = gt.trace(gt.alphabeta, gt.tree([10, [20, [10, [4, 2]]]])).cuts
    assert (cut.deep, cut.cause) == (False, "N2")


@pytest.mark.parametrize(("b", "d"), [(2, 4), (3, 3), (3, 4), (4, 5)])
def test_knuth_and_moore_best_case(b, d):
    tree = gt.tree([0] * b**d, shape=[b] * d)
    best_case = b ** ((d + 1) // 2) + b ** (d // 2) - 1
    assert len(gt.trace(gt.alphabeta, tree).read) == best_case


@pytest.mark.parametrize("misere", [False, True])
def test_take_away_follows_its_formula(misere):
    for n in range(2, 6):
        for m in range(1, 30):
            loses = m % n == misere
            assert (gt.colour(games.TakeAway(m, n, misere)).winner == gt.MIN) == loses


@pytest.mark.slow
def test_tic_tac_toe():
    game = games.TicTacToe()
    assert (gt.minimax(game).value, gt.minimax(game).visited) == (0, 549_946)
    run = gt.trace(gt.alphabeta, game)
    assert (run.value, run.visited, len(run.line)) == (0, 18_297, 9)


def test_a_depth_limit_is_the_same_traced_unfolded_or_plain():
    game = games.TicTacToe()
    options = {"depth": 3, "evaluate": game.open_lines}
    run, tree = gt.trace(gt.alphabeta, game, **options), gt.unfold(game, **options)
    assert len(tree.leaves) == 9 * 8 * 7
    assert run.value == gt.minimax(tree).value == gt.minimax(game, **options).value
    assert run.visited == gt.alphabeta(tree).visited


def test_a_win_outranks_every_estimate():
    game = games.TicTacToe("XX.O..O..")
    for evaluate in (game.cell_weights, game.open_lines):
        assert gt.alphabeta(game, 1, evaluate).move == 2
