import random
from functools import cache

import pytest

import gametree as gt
from gametree import games
from gametree.model.wrappers import starting_at
from gametree.search.moves import choose
from gametree.topics.solving import connect_four_plan
from gametree.widgets import opponent


def brute_force(game):
    """A state's value, and how long play lasts if the winner hurries."""

    @cache
    def outcome(state):
        if game.is_terminal(state):
            return game.utility(state, gt.MAX), 0
        sign = game.player(state).sign
        after = [outcome(game.result(state, a)) for a in game.actions(state)]
        value, plies = max(
            after, key=lambda o: (sign * o[0], -o[1] if sign * o[0] > 0 else o[1])
        )
        return value, plies + 1

    return outcome


def some_states(game, plays):
    rng, states = random.Random(0), {}
    for _ in range(plays):
        state = game.initial
        while not game.is_terminal(state):
            states[state] = None
            state = game.result(state, rng.choice(list(game.actions(state))))
    return list(states)


def ragged(rng, depth):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice([-1, 1])
    return [ragged(rng, depth - 1) for _ in range(rng.randint(1, 3))]


GAMES = [
    games.TicTacToe(),
    games.TakeAway(21, 4),
    games.TakeAway(14, 3, misere=True),
    games.ConnectFour(4, 4, "12123"),
    gt.tree(
        [ragged(random.Random(seed), 6) for seed in range(8)],
        players=["max", "min", "min"],
    ),
]


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("depth", [None, 4])
def test_choose_takes_the_quickest_win_and_the_slowest_loss(game, depth):
    outcome, decisive = brute_force(game), 0
    for state in some_states(game, 60):
        value, plies = outcome(state)
        if depth and (value == 0 or plies > depth):
            continue
        action, said = choose(starting_at(game, state), depth, lambda _: 0)
        after = outcome(game.result(state, action))
        assert said == after[0] == value
        if value:
            decisive += 1
            assert after[1] == plies - 1
    assert decisive > 3


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_move_values_and_hints_are_true(game):
    outcome = brute_force(game)
    claims = {1: "force a win", 0: "is a draw", -1: "every move loses"}
    for state in some_states(game, 8):
        you = game.player(state)
        assert gt.move_values(starting_at(game, state)) == {
            a: outcome(game.result(state, a))[0] for a in game.actions(state)
        }
        gain = you.sign * outcome(state)[0]
        _, sure = opponent.Opponent(game, None, None).hint(state, you)
        assert ("guarantees" if isinstance(game, gt.Tree) else claims[gain]) in sure
        # This evaluator calls every unfinished position a win.
        _, guess = opponent.Opponent(game, 2, lambda _: 1).hint(state, you)
        assert not any(claims[other] in guess for other in claims if other != gain)


def test_a_bound_is_no_tie_and_no_tie_is_hidden():
    assert gt.best_moves(gt.tree([[3], [3, 0]])) == [0]
    assert gt.best_moves(gt.tree([[2, 5], [2, 7], [1, 9]])) == [0, 1]
    assert gt.best_moves(gt.tree(7)) == []
    with pytest.raises(gt.GameTreeError, match="over"):
        choose(gt.tree(7))


@pytest.mark.parametrize("game", GAMES[:4], ids=repr)
@pytest.mark.parametrize("you", [gt.MAX, gt.MIN])
def test_following_the_hints_gets_the_value_of_the_game(game, you):
    widget = gt.play(game, you=you)
    while widget.your_turn:
        widget.move(widget.opponent.hint(widget.state, you)[0])
    gain = you.sign * brute_force(game)(game.initial)[0]
    assert widget.message.text.startswith(["A draw", "You win", "You lose"][gain])


def test_undo_goes_back_to_your_last_turn_when_turns_do_not_alternate():
    tree = gt.tree([[[1, 2], [3, 4]], [[5, 6], [7, 8]]], players=["max", "max", "min"])
    widget = gt.play(tree)
    widget.pick("N2")
    widget.pick("N6")
    assert "you get 7" in widget.message.text
    for state in ("N2", "Root", "Root"):
        widget.history.undo()
        assert widget.state == state


def test_an_estimate_at_a_leaf_is_not_called_a_result():
    widget = gt.play(gt.unfold(games.TicTacToe(), 1, lambda _: 0))
    widget.move(0)
    assert "draw" not in widget.message.text


def test_the_slider_scores_the_moves_again_for_either_side():
    game = games.ConnectFour(moves="445")
    widget = gt.play(game, 1, game.open_lines, you="MIN")
    assert -1 not in widget.scores.values()
    widget.slider.index = 3
    values = gt.move_values(game, 4, game.open_lines)
    assert widget.scores == {move: -value for move, value in values.items()}
    assert [move for move, score in widget.scores.items() if score > -1] == [3, 6]


@pytest.mark.parametrize("game", [games.ConnectFour(), games.ConnectFour(9, 9)])
def test_a_game_too_big_to_solve_says_to_give_a_depth(game, monkeypatch):
    monkeypatch.setattr(connect_four_plan, "MOVE_NODES", 1000)
    widget = gt.play(game)
    widget.move(4)
    assert "depth=4, evaluate=" in widget.message.text
    widget.history.undo()
    assert widget.your_turn


def test_a_depth_that_is_too_slow_says_so(monkeypatch):
    monkeypatch.setattr(opponent, "SECONDS", -1)
    game = games.ConnectFour()
    assert "Move the slider left" in gt.play(game, 3, game.open_lines).message.text


@pytest.mark.parametrize(
    ("score", "shown"), [(0.057, "+0.06"), (-1, "−1"), (0.001, "+0.001"), (0, "0")]
)
def test_a_rounded_score_is_never_passed_off_as_a_result(score, shown):
    assert opponent.signed(score) == shown


def test_bad_arguments_are_refused():
    game = games.TicTacToe()
    for arguments in [(games.TicTacToe,), (game, 0), (game, 2, "open_lines")]:
        with pytest.raises(gt.GameTreeError):
            gt.play(*arguments)


def test_chess_needs_two_clicks_and_a_promotion_needs_a_choice():
    pytest.importorskip("chess")
    game = games.Chess("7k/P7/8/8/8/4P3/8/7K w - - 0 1")
    widget = gt.play(game, 1, game.material)
    for cell in ("5,4", "5,4", "1,0", "0,0"):  # the e-pawn has only one move
        widget.pick(cell)
        assert widget.state == game.initial
    assert "Choose a8=Q+, a8=R+, a8=B or a8=N" in widget.message.text
    widget.pick("5,4")
    widget.pick("4,4")
    assert widget.history[1] == game.result(game.initial, "e4")
