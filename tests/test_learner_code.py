"""Functions and games, written as students write them."""

import ast
import copy
import os
import re
import subprocess
import sys
from functools import cache, partial
from math import inf

import nbformat
import numpy as np
import pytest
from test_exercise_content import NAMES, find
from test_listings import LISTED, pasted
from test_slips import Pile, pile

import gametree as gt
from gametree import games
from gametree.model.files import COURSE
from gametree.replay.learner import FIRST_CALL
from gametree.replay.steps import looks_at
from gametree.study.coding import edited
from gametree.study.trial_trees import TEXTBOOK, strangeness

MINIMAX, ALPHABETA = find("minimax/write-minimax"), find("alpha-beta/write-alphabeta")
CODING = [name for name in NAMES if find(name).entry == "code"]
WITH_A_LISTING = [name for name in CODING if find(name).answer.__name__ in LISTED]


def children(game, state):
    return [(action, game.result(state, action)) for action in game.actions(state)]


def test_five_lessons_set_their_own_listing_as_an_exercise():
    searches = {find(name).answer.__name__ for name in WITH_A_LISTING}
    assert searches == {"colour", "minimax", "alphabeta", "expectiminimax", "maxn"}


@pytest.mark.parametrize("name", WITH_A_LISTING)
def test_a_lesson_s_listing_passes_its_exercise(name):
    search = find(name).answer.__name__
    mark = find(name).mark(pasted(getattr(gt, search))[search])
    assert mark.status == "right", mark.feedback


def value_and_move(game, state):
    if game.is_terminal(state):
        return game.utility(state, gt.MAX), None
    pick = max if game.player(state) is gt.MAX else min
    pairs = [(value_and_move(game, c)[0], a) for a, c in children(game, state)]
    return pick(pairs, key=lambda pair: pair[0])


def move_and_value(game, state):
    return value_and_move(game, state)[::-1]


def move_alone(game, state):
    return value_and_move(game, state)[1]


@pytest.mark.parametrize("function", [value_and_move, move_and_value])
def test_a_pair_is_marked_by_its_value(function):
    mark = MINIMAX.mark(function)
    assert mark.status == "right" and "only the value is checked" in mark.feedback


def max_min_pair(game, state):
    def max_value(state):
        if game.is_terminal(state):
            return game.utility(state, gt.MAX)
        return max(min_value(child) for _, child in children(game, state))

    def min_value(state):
        if game.is_terminal(state):
            return game.utility(state, gt.MAX)
        return min(max_value(child) for _, child in children(game, state))

    if game.is_terminal(state) or game.player(state) is gt.MAX:
        return max_value(state)
    return min_value(state)


def negamax(game, state, colour=1):
    if game.is_terminal(state):
        return colour * game.utility(state, gt.MAX)
    return max(-negamax(game, child, -colour) for _, child in children(game, state))


@pytest.mark.parametrize("function", [max_min_pair, negamax])
def test_a_textbook_function_passes_with_a_note(function):
    mark = MINIMAX.mark(function)
    assert (mark.status, mark.score) == ("right", 1)
    assert "where MAX starts and turns alternate" in mark.feedback
    assert "Note:" in mark.feedback
    tree = mark.run[0].tree
    assert function(tree, tree.initial) != gt.minimax(tree).value


@pytest.mark.parametrize(
    ("function", "bug"),
    [
        (max_min_pair, ("return min(max_value", "return min(min_value")),
        (negamax, ("colour * ", "")),
        (negamax, ("max(-negamax", "max(negamax")),
    ],
)
def test_a_real_bug_is_shown_on_an_alternating_tree(function, bug):
    mark = MINIMAX.mark(edited(function, bug))
    assert mark.status == "wrong" and "Note:" not in mark.feedback
    assert strangeness(mark.run[0].tree) == TEXTBOOK


def test_lesson_4_s_own_functions_pass_its_exercise():
    notebook = nbformat.read(COURSE / "notebooks/04-alpha-beta.ipynb", 4)
    names = {"gt": gt, "inf": inf}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            body = ast.parse(cell.source).body
            defined = [node for node in body if isinstance(node, ast.FunctionDef)]
            exec(compile(ast.Module(defined, []), "lesson", "exec"), names)
    for name in ("negamax", "max_value"):
        checked = gt.exercise("alpha-beta/write-alphabeta").check(names[name])
        assert checked.status == "right", checked.feedback
        assert "Note:" in checked.feedback


@pytest.mark.parametrize(
    ("bug", "said"),
    [
        (("key=lambda pair: pair[0]", "key=lambda pair: pair[2]"), "raised IndexError"),
        (("max if", "min if"), "returns (1, 1), and one of those should be 2."),
    ],
)
def test_a_pair_with_a_bug_is_told_of_that_bug(bug, said):
    mark = MINIMAX.mark(edited(value_and_move, bug))
    assert mark.status == "wrong" and said in mark.feedback
    assert "value_and_move(game, 'Root')" in mark.feedback


def decision(game, state):
    return max(
        game.actions(state), key=lambda a: MINIMAX.answer(game, game.result(state, a))
    )


@pytest.mark.parametrize("function", [move_alone, decision])
def test_a_best_move_will_do(function):
    mark = MINIMAX.mark(function)
    assert mark.status == "right" and "a best move" in mark.feedback


def test_a_poor_move_is_called_one():
    mark = MINIMAX.mark(edited(decision, ("max(", "min(")))
    assert mark.status == "wrong" and "The best move is" in mark.feedback
    assert "every path" not in mark.feedback


def test_a_value_that_is_also_a_move_is_the_run_s_value():
    assert gt.trace(MINIMAX.answer, gt.tree([[0, 4], [1, 9]])).value == 1
    dice = gt.tree("max(chance(1/2: 0, 1/2: 2), 0)")
    assert gt.trace(find("chance/write-expectiminimax").answer, dice).value == 1


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda game, state, max_depth: 0, "nothing to give for max_depth"),
        (lambda game, state, Alpha: 0, "nothing to give for Alpha"),
        (lambda state, game: game.actions(state), "The game is given first"),
    ],
)
def test_a_parameter_is_never_guessed_at(function, said):
    mark = MINIMAX.mark(function)
    assert mark.status == "malformed" and said in mark.feedback
    with pytest.raises(gt.GameTreeError, match=said):
        gt.trace(function, gt.tree([1, 2]))


def test_a_parameter_given_by_name_is_not_needed():
    run = gt.trace(
        lambda game, state, max_depth: max_depth, gt.tree([1, 2]), max_depth=7
    )
    assert run.result == 7


def test_the_docs_list_just_the_parameters_that_are_filled_in():
    page = (COURSE / "docs/your-code.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`[^|]*`) \|", page, re.M)
    assert [re.findall("`(.*?)`", row) for row in rows] == [*map(str.split, FIRST_CALL)]


def test_a_depth_that_counts_upwards_is_shown_what_it_was_given():
    def by_depth(game, state, depth):
        if game.is_terminal(state):
            return game.utility(state, gt.MAX)
        pick = max if depth % 2 == 0 else min
        return pick(by_depth(game, c, depth + 1) for _, c in children(game, state))

    said = MINIMAX.mark(by_depth).feedback
    assert "by_depth(game, 'Root', depth=+∞)" in said and "default: depth=0" in said
    assert MINIMAX.mark(edited(by_depth, ("depth):", "depth=0):"))).status == "right"


def test_a_depth_that_counts_down_is_not_blamed():
    def lowest(game, state, depth):
        if depth == 0 or game.is_terminal(state):
            return game.utility(state, gt.MAX)
        return min(lowest(game, c, depth - 1) for _, c in children(game, state))

    assert "depth=0" not in MINIMAX.mark(lowest).feedback


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy])
def test_a_function_may_copy_the_game(copier):
    def careful(game, state):
        return MINIMAX.answer(copier(game), state)

    assert MINIMAX.mark(careful).status == "right"
    assert gt.trace(careful, gt.tree([[3, 5], [2, 9]])).value == 3


def on_lists(node, maximising):
    if isinstance(node, int):
        return node
    return (max if maximising else min)(on_lists(c, not maximising) for c in node)


def by_index(node, maximising):
    return node[0]


def stops_at_once(node, maximising):
    return node if not isinstance(node, list) else 0


@pytest.mark.parametrize("function", [on_lists, by_index, stops_at_once, len])
def test_a_function_on_nested_lists_is_told_what_it_is_given(function):
    said = MINIMAX.mark(function).feedback
    assert "not nested lists" in said
    assert not re.search(r"\b_[A-Z]|Trial|Wrapper| at 0x", said)


def test_a_traced_function_on_nested_lists_is_told_too():
    with pytest.raises(gt.GameTreeError) as raised:
        gt.trace(by_index, gt.tree([1, 2]))
    assert "not nested lists" in raised.value.__notes__[0]


def test_a_game_that_is_no_subclass_is_told_to_be_one():
    own = type("Nim", (), {k: v for k, v in vars(Pile).items() if k[0] != "_"})()
    for use in (
        gt.minimax,
        gt.solve,
        gt.unfold,
        gt.play,
        partial(gt.trace, gt.minimax),
    ):
        with pytest.raises(gt.GameTreeError, match=r"class Nim\(gt.Game\)"):
            use(own)


def test_a_cache_that_outlasts_its_tree_is_pointed_out():
    known = {}

    def remembering(game, state):
        if state not in known:
            known[state] = value_and_move(game, state)[0]
        return known[state]

    assert "keep values from an earlier tree" in MINIMAX.mark(remembering).feedback


def test_dots_after_the_return_are_no_gap():
    def finished(game, state):
        return value_and_move(game, state)[0]
        ...

    assert MINIMAX.mark(finished).status == "right"
    assert MINIMAX.mark(edited(finished, ("[0]", "[0] + 1"))).status == "wrong"
    assert MINIMAX.mark(edited(finished, ("return", "_ ="))).status == "unanswered"


@pytest.mark.parametrize("name", CODING)
def test_a_failing_tree_is_drawn(name):
    for function in find(name).wrong[:2]:
        mark = find(name).mark(function)
        assert mark.figure or "the tree" not in mark.feedback


GHOST = """
import gametree as gt
def mover_wins(letters, words):
    if letters in words:
        return True
    longer = {w[: len(letters) + 1] for w in words if w.startswith(letters)}
    return any(not mover_wins(following, words) for following in longer)
def hasty(letters, words):
    return len(next(w for w in words if w.startswith(letters))[len(letters):]) % 2 == 0
for function in mover_wins, hasty:
    checked = gt.exercise("solving-games/write-ghost", file=None).check(function)
    print(checked.status, ascii(checked.feedback))
"""


@pytest.mark.slow
def test_no_verdict_depends_on_hash_order():
    [printed] = {
        subprocess.check_output(
            [sys.executable, "-c", GHOST], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "01234567"
    }
    assert [line.split()[0] for line in printed.splitlines()] == [b"right", b"wrong"]


def test_a_traced_function_sees_the_real_states():
    game, seen = games.TicTacToe(), []

    def looks_at_the_centre(game, state):
        seen.append(state[4])
        return max(child[4] == "X" for _, child in children(game, state)) * 10

    assert gt.trace(looks_at_the_centre, game).value == 10
    assert seen == [game.initial[4]]


def test_tracing_does_not_hide_the_bug_in_a_cache():
    def forgetful(game, state):
        known = {}

        def value(state):
            if state[0] not in known:  # the key leaves out whose turn it is
                if game.is_terminal(state):
                    return game.utility(state, gt.MAX)
                pick = max if game.player(state) is gt.MAX else min
                known[state[0]] = pick([value(c) for _, c in children(game, state)])
            return known[state[0]]

        return value(state)

    piles = [pile(initial=(size, 0)) for size in range(1, 9)]
    untraced = [forgetful(game, game.initial) for game in piles]
    assert [gt.trace(forgetful, game).result for game in piles] == untraced
    assert untraced != [gt.minimax(game).value for game in piles]


def test_a_cache_that_works_shows_as_leaves_unread():
    def remembering(game, state):
        @cache
        def value(state):
            if game.is_terminal(state):
                return game.utility(state, gt.MAX)
            pick = max if game.player(state) is gt.MAX else min
            return pick([value(child) for _, child in children(game, state)])

        return value(state)

    game = pile(initial=(6, 0))
    run = gt.trace(remembering, game)
    assert run.value == gt.minimax(game).value
    assert len(run.read) == 4  # play can end after 3, 4, 5 or 6 moves


@pytest.mark.parametrize(
    ("function", "drawn"),
    [(value_and_move, "7"), (move_and_value, "7"), (move_alone, None)],
)
def test_a_move_is_not_drawn_as_the_value(function, drawn):
    run = gt.trace(function, gt.tree([[3, 4], [7, 9], [0, 2]]))
    assert looks_at(run.steps)["Root"].text == drawn
    assert (run.value, run.move) == ((7, 1) if drawn else (None, None))
    assert ("value 7" if drawn else "returns 1") in repr(run)


def test_alpha_and_beta_start_wide_open():
    def alphabeta(game, state, alpha, beta):
        assert (alpha, beta) == (-inf, inf)
        return ALPHABETA.answer(game, state, alpha, beta)

    assert ALPHABETA.mark(alphabeta).status == "right"
    assert gt.trace(alphabeta, gt.tree([[3], [2, 9]])).pruned == ("C",)


class Heap:
    def __init__(self, left, turn=0):
        self.left, self.turn = left, turn

    def __getitem__(self, index):
        return (self.left, self.turn)[index]


def take_in_place(game, heap, take):
    heap.left, heap.turn = heap.left - take, heap.turn + 1
    return heap


@pytest.mark.parametrize(
    "use", [gt.minimax, gt.alphabeta, gt.solve, gt.unfold, gt.best_moves, gt.mcts]
)
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"initial": Heap(4), "result": take_in_place}, "changed the state"),
        ({"utility": lambda _, state, player: state[1]}, "ignore the player"),
        ({"utility": lambda g, s, p: int(p is not g.player(s))}, "not zero-sum"),
    ],
)
def test_a_game_that_would_mislead_is_refused(use, changes, cause):
    game = pile(**changes)
    with pytest.raises(gt.GameTreeError, match=cause):
        use(game)
    assert (game.initial[0], game.initial[1]) == (4, 0)


def test_players_may_be_named_by_text():
    game = pile(
        player=lambda _, state: "MIN" if state[1] % 2 else "MAX",
        utility=lambda g, state, player: -1 if player == g.player(state) else 1,
    )
    for search in (gt.minimax, gt.alphabeta, gt.solve):
        assert search(game).value == gt.minimax(Pile()).value == 1


def test_numpy_s_integers_are_numbers(tmp_path):
    game = pile(
        actions=lambda _, state: np.arange(1, min(2, state[0]) + 1),
        utility=lambda g, state, player: np.int64(Pile.utility(g, state, player)),
    )
    for search in (gt.minimax, gt.alphabeta, gt.solve):
        assert (search(game).value, search(game).move) == (1, 1)
    tree = gt.unfold(game, depth=np.int64(4))
    tree.save(tmp_path / "tree.json")
    assert gt.load(tmp_path / "tree.json").leaves == gt.unfold(Pile()).leaves
    assert "np." not in " ".join(s.sentence for s in gt.trace(gt.minimax, game).steps)
    assert gt.stepper(gt.trace(gt.alphabeta, game)).poster()
    assert gt.minimax(games.TakeAway(np.int64(4), np.int64(3))).value == 1
    assert gt.tree(np.array([[3, 4], [7, 9]])).to_nested() == [[3, 4], [7, 9]]


@pytest.mark.parametrize(("empty", "mark"), [(None, "X"), (0, 1), (" ", "X")])
@pytest.mark.parametrize("with_turn", [False, True])
def test_positions_on_a_board_of_nested_tuples_differ(empty, mark, with_turn):
    def board(filled):
        rows = tuple(
            tuple(mark if (r, c) == filled else empty for c in range(3))
            for r in range(3)
        )
        return (rows, "O") if with_turn else rows

    game = pile(
        initial=board(None),
        player=lambda *_: gt.MAX,
        actions=lambda *_: [(r, c) for r in range(3) for c in range(3)],
        result=lambda _, state, cell: board(cell),
        is_terminal=lambda g, state: state != g.initial,
        utility=lambda *_: 0,
    )
    boards = {node.position.board for node in gt.unfold(game).nodes.values()}
    assert len(boards) == 10 and {len(rows) for rows in boards} == {3}
