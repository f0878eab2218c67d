"""Max-n, against published answers and against brute force."""

from fractions import Fraction

import oracle
import pytest
from chance_oracle import Case, exactly
from test_chance import RUSSELL, Coin

import gametree as gt
from gametree import games

THREE = gt.tree(
    [
        [[(1, 6, 6), (7, 1, 2)], [(6, 1, 2), (7, 2, 1)]],
        [[(5, 1, 7), (1, 5, 2)], [(7, 7, 1), (5, 2, 5)]],
    ],
    payoffs=True,
)


class Sharing(gt.Game):
    """Three players take 1 or 2 from a pile in turn, and keep what they take."""

    numbered_players = 3
    utility_range = (0, 5)
    initial = (5, 1, (0, 0, 0))

    def player(self, state):
        return state[1]

    def actions(self, state):
        return [1, 2][: state[0]]

    def result(self, state, action):
        pile, player, held = state
        held = tuple(n + action * (p == player) for p, n in enumerate(held, 1))
        return pile - action, player % 3 + 1, held

    def is_terminal(self, state):
        return state[0] == 0

    def utility(self, state, player):
        return state[2][player - 1]


def test_the_published_tree():
    run = gt.trace(gt.maxn, THREE)
    assert (run.value, run.line, run.pruned) == ((5, 2, 5), (1, 1, 1), ())


def test_an_outcome_that_both_regret():
    tree = gt.tree([[(3, 3), (0, 4)], [(4, 0), (1, 1)]], payoffs=True)
    assert gt.maxn(tree).value == (1, 1)


def test_one_players_tie_changes_anothers_payoff():
    tree = gt.tree([[(5, 1), (0, 1)], [(3, 3)]], payoffs=True)
    assert (gt.maxn(tree).value, gt.maxn(tree.mirrored()).value) == ((5, 1), (3, 3))
    assert "another player's payoff hangs on that" in str(gt.trace(gt.maxn, tree).steps)


def test_it_agrees_with_trying_every_plan():
    for seed in range(120):
        players = 2 + seed % 2
        case = Case(seed, [*range(1, players + 1), "chance"], players)
        run = gt.trace(gt.maxn, case.tree)
        assert exactly(run.value) == case.equilibrium(), seed
        for ask in filter(None, (step.ask for step in run.steps)):
            assert ask.options.count(ask.answer) == 1


def test_with_opposite_payoffs_it_is_minimax():
    for case in oracle.cases(100):
        found, plain = gt.maxn(case.tree), gt.minimax(case.tree)
        assert (found.value, found.move) == ((plain.value, -plain.value), plain.move)
    assert gt.trace(gt.maxn, RUSSELL).value == (1.5, -1.5)
    assert gt.trace(gt.maxn, Coin()).value == (Fraction(6, 5), Fraction(-6, 5))
    assert gt.trace(gt.maxn, games.TakeAway(4, 3)).line[0] == 1


@pytest.mark.parametrize("leaf", THREE.leaves)
def test_any_leaf_could_change_the_value_so_none_can_be_pruned(leaf):
    assert gt.maxn(THREE.with_leaves({leaf: (9, 9, 9)})).value == (9, 9, 9)


def test_a_game_of_numbered_players():
    tree = gt.unfold(Sharing())
    assert tree.leaves["A"] == (2, 2, 1)
    assert gt.maxn(Sharing()).value == gt.maxn(tree).value == (2, 2, 1)
    assert gt.trace(gt.maxn, Sharing()).tree == tree
    assert gt.census(Sharing()).nodes == len(tree)
    cut_off = gt.unfold(Sharing(), depth=1, evaluate=lambda state: state[2])
    assert gt.maxn(cut_off).value == (2, 0, 0)
    assert "Player 1" in repr(gt.draw(gt.unfold(Sharing(), depth=1)))
    with pytest.raises(gt.GameTreeError, match="a payoff for each of 3 players"):
        gt.unfold(Sharing(), depth=1, evaluate=lambda state: 0)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"numbered_players": 0}, "set numbered_players"),
        ({"numbered_players": 2}, "gave 3 .* must give 1, 2 or gt.CHANCE"),
        ({"numbered_players": "3"}, "numbered_players must be a whole number"),
        ({"player": lambda state: gt.MAX}, "gave MAX .* must give 1, 2, 3 or"),
        ({"utility": lambda state, player: None}, "is None, which is not a number"),
    ],
)
@pytest.mark.parametrize("work", [gt.maxn, gt.unfold, gt.mcts])
def test_slips_in_such_a_game(work, changes, said):
    game = Sharing()
    vars(game).update(changes)
    with pytest.raises(gt.GameTreeError, match=said):
        work(game)
