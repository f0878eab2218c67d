import sys
from math import inf

import pytest

import gametree as gt
from gametree.study.coding import coding, edited
from gametree.study.written import find

MINIMAX, ALPHABETA = find("minimax/write-minimax"), find("alpha-beta/write-alphabeta")


def spins(game, state):
    while True:
        pass


def spins_on_one_line(game, state):
    while True: pass  # fmt: skip  # noqa: E701


def retries(game, state):
    try:
        return retries(game, state)
    except:  # noqa: E722
        return retries(game, state)


def spins_in_the_package(game, state):
    while game.player(state):
        game.actions(state)


def swallows_everything(game, state):
    while True:
        try:
            while True:
                state += ""
        except:  # noqa: E722
            continue


def yields_for_ever(game, state):
    while True:
        yield state


def recurses(game, state):
    return max(recurses(game, state) for _ in [0])


def divides(game, state):
    print("at", state)
    return 1 / 0


def exits(game, state):
    sys.exit(3)


def misuses_the_game(game, state):
    return game.utility(state, gt.MAX)


def forgets_to_return(game, state):
    game.actions(state)


def takes_too_little(game):
    return 0


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (spins, "endless loop"),
        (spins_on_one_line, "endless loop"),
        (retries, "recursion seems never to end"),
        (spins_in_the_package, "endless loop"),
        (swallows_everything, "endless loop"),
        (yields_for_ever, "endless loop"),
        (recurses, "recursion seems never to end"),
        (divides, "in divides: return 1 / 0\nIt printed:\nat Root"),
        (exits, "raised SystemExit: 3"),
        (misuses_the_game, "Root is not a leaf"),
        (forgets_to_return, "Does every path end in a return?"),
        (takes_too_little, "takes 1 positional argument but 2 were given"),
        (lambda game, state: (0, "no such move"), "returns (0, 'no such move')"),
        (lambda game, state: float("nan"), "returns nan"),
    ],
)
def test_a_slip_is_explained_and_leaves_python_as_it_was(function, said, capsys):
    before = sys.gettrace(), sys.getrecursionlimit(), sys.stdout
    checked = gt.exercise("minimax/write-minimax").check(function)
    assert checked.status == "wrong"
    assert said in checked.feedback
    assert checked.stepping
    assert (sys.gettrace(), sys.getrecursionlimit(), sys.stdout) == before
    assert capsys.readouterr().out == ""


def test_the_learner_can_still_interrupt():
    def interrupted(game, state):
        raise KeyboardInterrupt

    before = sys.gettrace()
    with pytest.raises(KeyboardInterrupt):
        MINIMAX.mark(interrupted)
    assert sys.gettrace() is before


def test_the_right_value_from_the_wrong_leaves_fails():
    lazy, eager = ALPHABETA.mark(MINIMAX.answer), MINIMAX.mark(ALPHABETA.answer)
    assert "which is right. It reads C, which it should skip." in lazy.feedback
    assert "which is right. It skips C, which it should read." in eager.feedback


@pytest.mark.parametrize(
    ("bug", "nodes"),
    [
        (("alpha >= beta", "beta > alpha"), 3),  # a root with two leaves
        ((">=", ">"), 5),  # [0, [0, 0]]: no cut needs less
        (("action), alpha, beta", "action)"), 5),
    ],
)
def test_a_failure_shrinks_to_a_smallest_tree(bug, nodes):
    function = edited(ALPHABETA.answer, bug)
    theirs, right = ALPHABETA.mark(function).run
    assert len(theirs.tree) == nodes
    assert theirs.read == gt.trace(function, theirs.tree).read
    assert right.read == gt.trace(gt.alphabeta, theirs.tree).read != theirs.read


def test_a_different_right_function_passes():
    def negamax(game, state, alpha=-inf, beta=inf):
        if game.is_terminal(state):
            return game.utility(state, gt.MAX)
        sign = game.player(state).sign
        low, high = (alpha, beta) if sign > 0 else (-beta, -alpha)
        for action in game.actions(state):
            window = (low, high) if sign > 0 else (-high, -low)
            low = max(low, sign * negamax(game, game.result(state, action), *window))
            if low >= high:
                return sign * high
        return sign * low

    assert ALPHABETA.mark(negamax).status == "right"


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        ("games-and-trees/write-count-plays", lambda tree: len(tree.leaves)),
        ("colouring/write-colour", lambda tree: gt.colour(tree).winner),
        ("minimax/write-minimax", lambda tree: gt.minimax(tree).value),
        ("minimax/hunt-odd-values", lambda tree: gt.minimax(tree).value),
        ("alpha-beta/write-alphabeta", lambda tree: gt.minimax(tree).value),
        ("alpha-beta/hunt-two-halves", lambda tree: gt.minimax(tree).value),
        ("strategies/write-count", lambda tree: len(list(gt.strategies(tree)))),
        ("sss-star/write-clusters", lambda tree: list(gt.initial_clusters(tree))),
        (
            "leaves-that-matter/hunt-missing-leaves",
            lambda tree: sorted(set(tree.leaves) - set(gt.irrelevant_leaves(tree))),
        ),
    ],
)
def test_model_solutions_agree_with_the_package(name, truth):
    model = find(name).answer
    for seed in range(30):
        tree = gt.random_tree("3x2x2", seed, root=["max", "min"][seed % 2])
        tree = tree.with_leaves({k: v % 6 - 2.5 for k, v in tree.leaves.items()})
        assert model(tree, tree.initial) == truth(tree)


def test_the_model_validity_test_accepts_just_the_strategies():
    model, tree = find("strategies/write-is-strategy").answer, gt.random_tree("2x2x2")
    sets = [{x for i, x in enumerate(tree.leaves) if n >> i & 1} for n in range(256)]
    accepted = {frozenset(s) for s in sets if model(tree, tree.initial, s)}
    assert accepted == {frozenset(each.leaves) for each in gt.strategies(tree)}


def test_cases_survive_a_function_that_changes_them():
    def total(items):
        return sum(items)

    def emptying(items):
        return sum(items.pop() for _ in list(items))

    cases = [([1, 2],), ([0.1, 0.2, 0.3],)]
    exercise = coding("Add up.", total, cases, hints=["a", "b"], why="Sum.")
    assert exercise.mark(emptying).status == "right"
    assert exercise.mark(len).feedback == (
        "Called as len([1, 2]), it returns 2, and should return 3."
    )
    assert exercise.mark(3).status == "malformed"


def test_a_bug_hunt_is_unanswered_until_its_code_changes():
    hunt = find("minimax/hunt-too-many-draws")
    given = hunt.wrong[-1]
    commented = edited(given, ("return best", "return best  # looked at"))
    assert hunt.mark(commented).status == "unanswered"
    assert hunt.mark(edited(given, ("best = 0", "best = 1"))).status == "wrong"
    assert hunt.mark(edited(given, ("= 0", "= -inf * sign"))).status == "right"
