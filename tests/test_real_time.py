import random
from itertools import count, product

import pytest

import gametree as gt
from gametree import games
from gametree.drawing.board import board_elements, board_scene, piece
from gametree.drawing.palette import DARK, GREY, LIGHT
from gametree.model import wrappers

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
SWITCHES = [
    {"ordering": ordering, "table": table}
    for ordering, table in product([False, True], repeat=2)
]


def boards():
    game, seen = games.TicTacToe(), ["........."]
    known = set(seen)
    for state in seen:
        for action in [] if game.is_terminal(state) else game.actions(state):
            if (child := game.result(state, action)) not in known:
                known.add(child)
                seen.append(child)
    return seen


def test_the_evaluators_are_as_defined_and_never_outrank_a_win():
    game = games.TicTacToe()
    for state in boards():
        # A cell's weight is one less than the number of lines through it.
        weigh = {"X": 0, "O": 0, ".": 0}
        for cell, mark in enumerate(state):
            weigh[mark] += sum(str(cell) in line for line in LINES) - 1
        marks = [{state[int(cell)] for cell in line} for line in LINES]
        lead = sum("O" not in m for m in marks) - sum("X" not in m for m in marks)
        assert game.cell_weights(state) == (weigh["X"] - weigh["O"]) / 20
        assert game.open_lines(state) == lead / 10
        assert max(abs(game.cell_weights(state)), abs(game.open_lines(state))) < 1


def test_an_unscaled_evaluator_declines_to_win():
    game = games.TicTacToe("XX.O..O..")
    assert gt.minimax(game, 1, lambda state: 20 * game.cell_weights(state)).move == 4
    for evaluate in (game.cell_weights, game.open_lines):
        assert gt.alphabeta(game, 1, evaluate).move == 2


@pytest.mark.parametrize("switches", SWITCHES, ids=str)
def test_every_pass_has_the_value_of_minimax_and_a_best_move(switches):
    rng = random.Random(1)
    cases = [games.TicTacToe(board) for board in rng.sample(boards(), 40)]
    cases += [games.ConnectFour(4, 4, rng.choices("1234", k=4)) for _ in range(6)]
    cases = [(game, game.open_lines) for game in cases]
    # Here one position comes up at several depths.
    cases += [(games.TakeAway(m, 4), lambda s: s[0] % 5 / 7 - 0.3) for m in range(14)]
    for game, evaluate in cases:
        found = gt.iterative_deepening(game, evaluate, max_depth=5, **switches)
        for depth, one in found.passes.items():
            assert one.value == gt.minimax(game, depth, evaluate).value
            assert one.move in (gt.best_moves(game, depth, evaluate) or [None])
        assert found.visited == sum(one.visited for one in found.passes.values())
        assert found.value == gt.solve(game).value if found.exact else found.depth == 5


def test_each_improvement_saves_nodes_over_plain_alpha_beta():
    game = games.ConnectFour()
    plain, table, ordered, both = (
        gt.iterative_deepening(game, game.open_lines, max_depth=6, **on).passes[6]
        for on in SWITCHES
    )
    assert plain == gt.alphabeta(game, 6, game.open_lines)
    assert both.visited < ordered.visited < table.visited < plain.visited


def test_the_clock_stops_a_pass_and_the_last_whole_one_stands(monkeypatch):
    game = games.ConnectFour()
    ticks = count()
    monkeypatch.setattr(wrappers, "monotonic", lambda: next(ticks))  # one for each move
    found = gt.iterative_deepening(game, game.open_lines, seconds=500)
    whole = gt.iterative_deepening(game, game.open_lines, max_depth=found.depth + 1)
    assert found.passes == {d: whole.passes[d] for d in range(1, found.depth + 1)}
    assert found.visited < 520 < whole.visited
    hasty = gt.iterative_deepening(game, game.open_lines, seconds=0)
    assert (hasty.depth, hasty.move) == (1, 4)


def test_deepening_stops_at_the_quickest_win_but_not_at_a_bold_estimate():
    game = games.TicTacToe("X.O.XO...")
    found = gt.iterative_deepening(game, game.open_lines, max_depth=9)
    assert (found.depth, found.move, found.exact) == (1, 8, True)
    found = gt.iterative_deepening(games.TicTacToe(), lambda _: 1, max_depth=9)
    assert (found.value, found.exact) == (0, True)


def test_the_story_of_deepening_has_a_step_for_each_pass():
    game = games.TicTacToe("XOX.O..X.")
    run = gt.trace(gt.iterative_deepening, game, evaluate=game.open_lines, max_depth=3)
    assert run.value == gt.minimax(game, 3, game.open_lines).value
    for depth, step in enumerate(run.steps[1:], 1):
        assert f"enters {run.result.passes[depth].visited} nodes" in step.sentence
        assert step.line in run.listing.lit_by
    assert f"by way of {run.steps[2].ask.answer}" in run.steps[1].sentence


def test_the_listing_of_deepening_runs():
    from gametree.model.watcher import Watcher
    from gametree.topics.real_time import deepening

    game, names, watch = games.ConnectFour(), dict(vars(deepening)), Watcher()
    exec(gt.source(gt.iterative_deepening).text, names)
    passes = deepening.Passes(game.open_lines, True, True, watch)
    with watch.over(game):
        names["iterative_deepening"](game, passes, float("inf"), 3)
    found = gt.iterative_deepening(game, game.open_lines, max_depth=3)
    assert passes.found == found.passes


@pytest.mark.parametrize(
    "bad",
    [
        {"evaluate": None},
        {"seconds": -1},
        {"seconds": "1"},
        {"seconds": float("nan")},
        {"max_depth": 0},
        {"table": "yes"},
    ],
    ids=str,
)
def test_deepening_refuses_bad_options_by_name(bad):
    options = {"evaluate": games.TicTacToe.open_lines} | bad
    with pytest.raises(gt.GameTreeError, match=next(iter(bad))):
        gt.iterative_deepening(games.TicTacToe(), **options)


def test_quiescence_in_a_game_with_no_noisy_moves_is_the_evaluator():
    game = games.TicTacToe()
    assert gt.quiescence(game, game.open_lines)("....X....") == 0.4


def test_quiescence_that_never_calms_down_stops():
    class Noisy(games.TakeAway):
        noisy_actions = games.TakeAway.actions

    game = Noisy(60, 9)
    with pytest.raises(gt.GameTreeError, match="no quiet"):
        gt.quiescence(game, lambda state: -state[1].sign * 2)(game.initial)


def test_the_evaluator_board_shows_its_working_and_catches_a_slip():
    board = gt.evaluator_board("X...O...X")
    assert "X's cells weigh 4 and O's weigh 3" in board.estimate.text
    assert "c3 or a1 would throw that away" in board.advice.text
    board.evaluator.label = "open lines"
    assert "4 to X and 3 to O" in board.estimate.text
    for cell in ("0,2", "0,2", "2,0", "1,0", "2,1", "0,1"):
        board.pick(cell)
    assert board.history[-1] == "X.OOO.XXX"
    assert "a win for X" in board.estimate.text


def test_the_evaluator_board_takes_your_own_and_shows_its_fault():
    assert "0.25" in gt.evaluator_board(evaluate=lambda state: 0.25).estimate.text
    assert "not a number" in gt.evaluator_board(evaluate=lambda _: None).estimate.text


@pytest.mark.parametrize("palette", [LIGHT, DARK, GREY])
def test_white_is_light_and_black_is_dark_in_every_theme(palette):
    for white, black in zip("♔♕♖♗♘♙", "♚♛♜♝♞♟", strict=True):
        light, dark = piece(white, 0, 0, 40), piece(black, 0, 0, 40)
        assert light.points == dark.points
        shades = [dark.fill, "dark_square", "light_square", light.fill]
        greens = [int(palette[shade][3:5], 16) for shade in shades]
        assert greens == sorted(greens)
        assert greens[1] - greens[0] > 100


def test_small_discs_keep_their_colours_on_a_coloured_node():
    fills = {mark.fill for mark in board_elements(["....", "XO.."], 8, ink="on_MAX")}
    assert {"MAX", "MIN"} <= fills


def test_boards_are_labelled_as_their_moves_are_named():
    def names(game):
        marks = board_scene(game, game.initial).parts["names"].elements
        return "".join(mark.text for mark in marks)

    assert names(games.TicTacToe()) == "abc321"
    assert names(games.ConnectFour(5, 4)) == "12345"
    assert names(games.TakeAway(6, 3)) == ""
