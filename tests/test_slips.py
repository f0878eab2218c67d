"""What a careless user is told, and that no slip gives a wrong result in silence."""

import pytest

import gametree as gt
from gametree import games
from gametree.study.guard import guarded
from gametree.study.written import things


class Pile(gt.Game):
    initial = (4, 0)

    def player(self, state):
        return gt.MIN if state[1] % 2 else gt.MAX

    def actions(self, state):
        return [take for take in (1, 2) if take <= state[0]]

    def result(self, state, action):
        return state[0] - action, state[1] + 1

    def is_terminal(self, state):
        return state[0] == 0

    def utility(self, state, player):
        return -1 if player is self.player(state) else 1


def pile(**changes):
    return type("Pile", (Pile,), changes)()


def zero(state):
    return 0


REMEMBERING = [
    gt.solve,
    gt.colour,
    gt.census,
    gt.check_finite,
    gt.best_moves,
    lambda game: gt.iterative_deepening(game, zero, max_depth=5),
]
EVERY = [
    *REMEMBERING,
    gt.minimax,
    gt.alphabeta,
    gt.sss_star,
    gt.unfold,
    lambda game: gt.alphabeta(game, 2, zero),
    lambda game: gt.ccns(game, zero),
    lambda game: gt.conspiracy_search(game, zero),
    lambda game: gt.trace(gt.alphabeta, game),
]


@pytest.mark.parametrize("work", EVERY)
@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"result": lambda *_: None}, r"result\(\) gave None for the move 1 at \(4, 0"),
        ({"actions": lambda *_: None}, r"actions\(\) gave None at \(4, 0\)"),
        ({"actions": lambda *_: 2}, r"actions\(\) gave 2"),
        ({"initial": lambda _: (4, 0)}, "initial is a method"),
    ],
)
def test_a_slip_in_a_first_game_is_named(work, slip, said):
    with pytest.raises(gt.GameTreeError, match=said):
        work(pile(**slip))


@pytest.mark.parametrize("work", REMEMBERING)
def test_a_later_state_that_is_a_list_is_named(work):
    with pytest.raises(gt.GameTreeError, match=r"\[3, 1\] can be changed in place"):
        work(pile(result=lambda _, state, take: [state[0] - take, state[1] + 1]))


def test_any_other_crash_is_left_as_it_was():
    with pytest.raises(TypeError, match="has no len"):
        gt.minimax(Pile(), 1, lambda state: len(state[0]))


@pytest.mark.parametrize("given", [1, (1, -1), (0,), ("a", "b")])
def test_a_utility_range_must_be_a_range(given):
    with pytest.raises(gt.GameTreeError, match="two numbers, the lower first"):
        gt.solve(pile(utility_range=given))


def test_a_value_outside_the_utility_range_is_refused():
    game = pile(utility_range=(-1, 1), utility=lambda _, s, player: s[1] * player.sign)
    with pytest.raises(gt.GameTreeError, match="outside its utility_range"):
        gt.solve(game)


def test_states_may_be_shown_as_numbers_and_boards_as_cells():
    game = pile(show=lambda _, state: state[0], board=lambda *_: [["X", 1], "O."])
    assert gt.unfold(game)["Root"].position[:2] == ("4", ("X1", "O."))
    assert "won: 4" in repr(gt.classify(game))
    game.result = lambda state, action: state
    assert 4 in gt.check_finite(game).failed
    with pytest.raises(gt.GameTreeError, match="4 → 4"):
        gt.minimax(game)


@pytest.mark.parametrize(
    ("game", "action"),
    [
        (games.TicTacToe("X........"), 0),
        (games.TicTacToe(), 9),
        (games.TicTacToe(), -1),
        (games.TicTacToe(), "a1"),
        (games.TakeAway(6, 3), 3),
        (games.TakeAway(1, 3), 2),
        (games.TakeAway(6, 3), 0),
    ],
)
def test_an_illegal_move_is_refused(game, action):
    with pytest.raises(gt.GameTreeError, match=r"not a move|cannot take"):
        game.result(game.initial, action)


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (gt.tree([1]), [0]),
        (games.TakeAway(1, 3), [1]),
        (games.RealTakeAway(1, 3), [1]),
        (games.TicTacToe("XX.OO...."), [2]),
        (games.ConnectFour(moves="121212"), [1]),
        (games.Ghost(["cats"]), "cats"),
        (games.Supergame({"two": games.TakeAway(2, 2)}), ["two", 1, 1]),
    ],
)
def test_a_utility_is_the_same_however_the_player_is_spelt(game, moves):
    state = game.initial
    for move in moves:
        state = game.result(state, move)
    assert (game.utility(state, "max"), game.utility(state, "min")) == (1, -1)


def test_a_tree_unfolds_to_itself():
    tree = gt.tree([[1, 0], [0, 0]])
    assert gt.unfold(tree) == tree
    assert gt.colour(gt.unfold(tree)).winner is gt.MIN


def test_the_way_out_is_one_that_the_search_has():
    with pytest.raises(gt.GameTreeError, match="max_nodes=") as refusal:
        gt.colour(games.TakeAway(50, 4), max_nodes=10)
    assert "depth=" not in str(refusal.value)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: gt.Tree([[1, 2]]), "small t"),
        (lambda: gt.tree([1, 2]).with_leaves([3, 4]), "by name"),
        (lambda: gt.random_tree(seed=None), "seed must be"),
        (lambda: games.TakeAway(3, 3, "no"), "misere must be"),
        (lambda: gt.question("value", version="2"), "version must be"),
        (lambda: gt.question("value", deep="no"), "deep must be"),
        (lambda: gt.paper(multiple_choice="no"), "multiple_choice must be"),
        (lambda: gt.question("value", tree=[1, 1], multiple_choice=True), "no wrong"),
    ],
)
def test_a_careless_call_is_refused(call, said):
    with pytest.raises(gt.GameTreeError, match=said):
        call()


@pytest.mark.parametrize(
    ("value", "typed", "status"),
    [
        (-1000, "−1,000", "right"),
        (1000, "1 000", "right"),
        (2.5, "2,5", "right"),
        (1.125, "1,125", "malformed"),
        (35, "3,5", "malformed"),
    ],
)
def test_a_comma_in_a_number_is_never_misread(value, typed, status):
    assert gt.question("value", tree=[value, -5000]).mark(typed).status == status


def test_a_paper_takes_its_shape_from_a_tree():
    shape = gt.tree([[[0, 0], [0, 0, 0]], [0, [0, 0]], [[0, 0], 0]])
    trees = [
        row[0].tree for row in gt.paper(2, 0, shape=shape, kinds="pruned").variants
    ]
    assert trees[0].leaves != trees[1].leaves
    for tree in trees:
        assert tree.with_leaves(shape.leaves) == shape


def test_values_typed_for_leaves_are_pointed_out():
    mark = gt.question("pruned", tree=[[3, 5], [2, 9]]).mark("9")
    assert "not the leaves' values" in mark.feedback


def test_a_set_of_things_takes_ranges_and_names_a_wrong_pick_first():
    asked = things("Which?", [5, 6, 7], range(20), str, hints=[], why="")
    assert asked.mark("5-7").status == "right"
    assert "2/3 − 1/17. 8 does not belong" in asked.mark("6 to 8").feedback
    assert "such as 0 or 1" in asked.mark("many").feedback


def test_a_bare_name_from_a_listing_is_explained():
    assert guarded(eval, ["MAX", {}], 100).fault.endswith("Write gt.MAX.")


def test_the_root_is_worded_as_the_root():
    tree = gt.tree([[3, 5], [2, 9], 4])
    assert "MAX may open with N2 or E" in gt.check_strategy(tree, "A", "min").reason
    assert gt.question("value", tree=tree).hints[2].endswith("Now back up the root.")
