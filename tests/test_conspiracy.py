import random
from itertools import combinations, product
from math import inf

import pytest

import gametree as gt
from gametree import games
from gametree.replay.steps import looks_at
from gametree.topics.conspiracy import ccns, conspiracy_number, conspiracy_search
from gametree.topics.conspiracy.conspiracy_number import conspiracy_numbers
from gametree.topics.conspiracy.growing import GrowingTree


def nested(rng, depth):
    if depth == 0 or rng.random() < 0.1:
        return rng.randint(0, 5)
    return [nested(rng, depth - 1) for _ in range(rng.choice([1, 2, 2, 3]))]


def random_case(seed, depth):
    """A ragged tree with ties and any order of turns, and a poor evaluator."""
    rng = random.Random(seed)
    players = rng.choice([["max", "min"], ["min", "max"], ["max", "max", "min"]])
    tree = gt.tree([nested(rng, depth - 1) for _ in range(2)], players=players)
    return tree, {name: rng.randint(0, 5) for name in tree}.get


def worth(tree, name, frontier):
    if name in frontier:
        return frontier[name]
    pick = max if tree[name].player is gt.MAX else min
    return pick(worth(tree, child, frontier) for child in tree[name].children)


def frontier_of(run):
    """The searched tree's leaves with their values, and those that are estimates."""
    read = {e.node: e.facts["value"] for e in run.events if e.kind == "read"}
    inner = {e.node for e in run.events if e.kind == "enter"}
    frontier = {name: value for name, value in read.items() if name not in inner}
    tree = run.tree
    return frontier, [
        name
        for name in frontier
        if tree[name].children or ((at := tree[name].position) and not at.over)
    ]


def tamperings(run, most, ends=(-inf, inf)):
    frontier, estimates = frontier_of(run)
    for size in range(most + 1):
        for leaves in combinations(estimates, size):
            for values in product(ends, repeat=size):
                yield frontier | dict(zip(leaves, values, strict=True))


def test_mcallesters_tree():
    tree = gt.tree([[5, 2], [3, 4]])
    assert [gt.conspiracy_number(tree, x) for x in range(1, 7)] == [2, 1, 0, 1, 1, 2]


def test_conspiracy_numbers_and_conspiracies_by_brute_force():
    for seed in range(120):
        tree, _ = random_case(seed, 3)
        leaves = tree.leaves
        for x in (-inf, -1, 0, 1, 2, 2.5, 3, 4, 5, 6):
            fewest = next(
                size
                for size in range(len(leaves) + 1)
                for some in combinations(leaves, size)
                if worth(tree, "Root", leaves | dict.fromkeys(some, x)) == x
            )
            assert gt.conspiracy_number(tree, x) == fewest
            found = conspiracy_numbers(tree, x)[1]
            assert len(found) == fewest
            assert worth(tree, "Root", leaves | dict.fromkeys(found, x)) == x


def test_a_finished_game_cannot_conspire():
    game = games.TicTacToe("XX.O..O..")
    tree = gt.unfold(game, 1, game.open_lines)
    assert gt.conspiracy_number(tree, 0) == inf
    assert gt.conspiracy_number(games.TakeAway(4, 3), -1) == inf
    assert "no conspiracy reaches 0" in gt.conspiracy_explorer(tree, 0).message.text


@pytest.mark.parametrize("threshold", [2, 3])
def test_a_settled_value_survives_every_smaller_conspiracy(threshold):
    for seed in range(100):
        tree, evaluate = random_case(seed, 5)
        run = gt.trace(
            gt.conspiracy_search, tree, evaluate=evaluate, threshold=threshold
        )
        assert run.result.settled
        values = {worth(tree, "Root", f) for f in tamperings(run, threshold - 1)}
        assert values == {run.value}


def test_the_likely_values_are_those_of_brute_force_at_every_step():
    for seed, threshold in product(range(25), (2, 3)):
        tree, evaluate = random_case(seed, 4)
        for budget in range(3, 30, 3):
            options = {"evaluate": evaluate, "threshold": threshold, "budget": budget}
            run = gt.trace(gt.conspiracy_search, tree, **options)
            last = [event.facts for event in run.events if event.kind == "range"][-1]
            values = {worth(tree, "Root", f) for f in tamperings(run, threshold - 1)}
            assert (last["low"], last["high"]) == (min(values), max(values))


def check_guarantee(run, security):
    root = run.tree[run.tree.initial]
    for frontier in tamperings(run, security - 1):
        values = [
            root.player.sign * worth(run.tree, c, frontier) for c in root.children
        ]
        assert values[root.children.index(run.line_nodes[1])] == max(values)


@pytest.mark.parametrize(("security", "min_depth"), [(1, 3), (2, 1), (2, 3), (3, 1)])
def test_no_smaller_conspiracy_makes_another_move_better(security, min_depth):
    for seed in range(100):
        tree, evaluate = random_case(seed, 5)
        options = {"security": security, "min_depth": min_depth}
        run = gt.trace(gt.ccns, tree, evaluate=evaluate, **options)
        assert run.result.settled
        check_guarantee(run, security)
        for event in run.events:  # no estimate is trusted above the least depth
            if event.kind == "met" and not event.facts["over"]:
                expanded = event.node not in frontier_of(run)[0]
                assert expanded or tree[event.node].depth >= min_depth


@pytest.mark.parametrize("board", ["X...O....", "XO..X....", "X...O...X", "XOX.O..X."])
def test_both_guarantees_in_a_real_game(board):
    game = games.TicTacToe(board)
    check_guarantee(gt.trace(gt.ccns, game, evaluate=game.open_lines), 2)
    run = gt.trace(gt.conspiracy_search, game, evaluate=game.open_lines)
    assert run.result == gt.conspiracy_search(game, game.open_lines)
    assert {worth(run.tree, "Root", f) for f in tamperings(run, 1, (-1, 1))} == {
        run.value
    }


def test_with_enough_demanded_both_searches_are_exact():
    for seed in range(40):
        tree, evaluate = random_case(seed, 4)
        found = gt.conspiracy_search(tree, evaluate, threshold=100)
        assert found.value == gt.minimax(tree).value
        assert gt.ccns(tree, evaluate, security=100).move in gt.best_moves(tree)


@pytest.mark.parametrize("search", [gt.conspiracy_search, gt.ccns])
class TestBothSearches:
    def test_the_budget_is_kept_and_there_is_always_a_move(self, search):
        game = games.ConnectFour()
        for budget in (1, 8, 20, 50):
            found = search(game, game.open_lines, budget=budget)
            assert budget - 7 < found.visited <= max(budget, 8)
            assert found.move in game.columns
            assert not found.settled

    def test_a_finished_game_and_infinite_values(self, search):
        found = search(gt.tree(7), len)
        assert (found.value, found.move, found.settled) == (7, None, True)
        assert search(gt.tree([[-inf], [inf]]), lambda _: -inf).move in (0, 1)
        assert search(gt.tree([-inf, inf]), len).move == 1

    @pytest.mark.slow
    def test_an_endless_line_is_given_up(self, search):
        class Endless(games.TakeAway):
            def actions(self, state):
                return [1, 2] if state[0] == 9 else [0]

        assert not search(Endless(9, 3), lambda _: 0, budget=50_000).settled

    def test_refusals(self, search):
        game = games.TicTacToe()
        with pytest.raises(gt.GameTreeError, match="evaluate="):
            search(game)
        with pytest.raises(gt.GameTreeError, match="budget"):
            search(game, game.open_lines, budget=0)
        with pytest.raises(gt.GameTreeError, match="not a number"):
            search(game, lambda _: None)

    def test_the_story_shows_only_what_is_known_and_asks_fair_questions(self, search):
        cases = [random_case(seed, 4) for seed in range(30)]
        cases += [(games.TicTacToe("XO..X...."), games.TicTacToe.open_lines)]
        for (game, evaluate), budget in product([*cases, (gt.tree(7), len)], (9, 99)):
            run = gt.trace(search, game, evaluate=evaluate, budget=budget)
            first, last = looks_at(run.steps[:1]), looks_at(run.steps)
            shown = [name for name in run.tree if first[name].tone != "hidden"]
            assert shown == [run.tree.initial]
            frontier, lines = frontier_of(run)[0], run.listing.lit_by
            grown = {n: look for n, look in last.items() if look.tone != "hidden"}
            assert len(grown) == run.result.visited
            for name, look in grown.items():
                value = float(look.text.replace("−", "-"))
                assert value == worth(run.tree, name, frontier)
            for step in run.steps:
                assert step.line in lines or step.line == 0
                assert not step.ask or step.ask.answer in step.ask.options


def test_the_listings_run():
    tree, evaluate = random_case(3, 5)
    modules = conspiracy_number, conspiracy_search, ccns
    names = {name: thing for module in modules for name, thing in vars(module).items()}
    for shown in (gt.conspiracy_number, gt.conspiracy_search, gt.ccns):
        exec(gt.source(shown).text, names)
    cn, _ = names["conspiracy_number"](tree, 9)
    assert cn["Root"] == gt.conspiracy_number(tree, 9)
    grown = GrowingTree(tree, evaluate, 1000, None)
    with grown.growing():
        chosen = names["ccns"](grown, 2, 1)
    assert grown.result(chosen) == gt.ccns(tree, evaluate)
    grown = conspiracy_search.ConspiracyTree(2, tree, evaluate, 1000, None)
    with grown.growing():
        names["conspiracy_search"](grown)
    assert grown.result() == gt.conspiracy_search(tree, evaluate)


def test_bad_arguments_are_refused():
    tree = gt.tree([[5, 2], [3, 4]])
    for call, says in [
        (lambda: gt.conspiracy_number(tree, "5"), "must be a number"),
        (lambda: gt.conspiracy_number(tree, float("nan")), "must be a number"),
        (lambda: gt.conspiracy_number(tree, 5, "Z"), "no node called"),
        (lambda: gt.conspiracy_number([[5, 2]], 5), "gt.tree"),
        (lambda: gt.conspiracy_explorer(tree, "5"), "must be a number"),
        (lambda: gt.conspiracy_search(tree, len, threshold=1), "threshold"),
        (lambda: gt.ccns(tree, len, security=0), "security"),
    ]:
        with pytest.raises(gt.GameTreeError, match=says):
            call()


def test_the_explorer_shows_no_conspiracy_until_it_is_asked():
    explorer = gt.conspiracy_explorer(gt.tree([[5, 2], [3, 4]]), 4)
    explorer.slider.index = explorer.slider.values.index(1)
    assert explorer.changed == []
    assert "cn" not in explorer.message.text + str(explorer.picker.scene.parts)
    explorer.pick("A")
    explorer.solution_button.click()
    assert explorer.message.text.startswith("cn(Root, 1) = 2.")
    explorer.solution_button.click()
    assert explorer.changed == ["A"]


def test_the_stepper_shows_the_interval_close_and_no_stale_number():
    tree = gt.tree("3 3 5 6 9 2 1 9 3 2 8 5 1 1 6 2", shape="2x2x2x2")
    run = gt.trace(gt.conspiracy_search, tree, evaluate=lambda name: 4, threshold=3)
    assert looks_at(run.steps)["Root"].tag == f"{run.value} … {run.value}"
    for count, step in enumerate(run.steps, 1):
        notes = {n: look.note for n, look in looks_at(run.steps[:count]).items()}
        assert {notes[leaf] for leaf in tree.leaves} <= {"", "cn ∞"}
        assert step.kind == "descend" or not any(notes.values())


def test_the_explorer_judges_a_learners_own_conspiracy():
    explorer = gt.conspiracy_explorer(gt.tree([[5, 2], [3, 4]]), 1)
    for leaf, says in [("A", "3, not yet 1"), ("D", "No smaller"), ("B", "fewer")]:
        explorer.pick(leaf)
        assert says in explorer.message.text


@pytest.mark.parametrize(("root", "sign"), [("max", 1), ("min", -1)])
def test_a_settled_search_moves_to_the_child_that_settled_it(root, sign):
    # The first move looks as good as the second, but is far worse.
    tree = gt.tree([[0, [-9 * sign]], 0], root=root)
    result = gt.conspiracy_search(tree, lambda state: 5 * sign, threshold=50)
    assert (result.settled, result.value, result.move) == (True, 0, 1)
