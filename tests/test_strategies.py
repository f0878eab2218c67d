from itertools import combinations, islice

import pytest
from oracle import FIRST_EXAM, cases

import gametree as gt
from gametree.model.words import numeral
from gametree.replay.steps import looks_at

both_players = pytest.mark.parametrize("player", [gt.MAX, gt.MIN])


@both_players
def test_listing_counting_and_choosing(player):
    worst = min if player == gt.MAX else max
    for case in cases(150):
        tree, expected = case.tree, case.strategies(player == gt.MAX)
        listed = list(gt.strategies(tree, player))
        assert [strategy.leaves for strategy in listed] == expected
        assert gt.count_strategies(tree, player) == len(expected)
        leaves = tree.leaves
        assert all(s.value == worst(leaves[x] for x in s.leaves) for s in listed)
        optimal = [s for s in listed if s.value == case.value()]
        assert list(gt.optimal_strategies(tree, player)) == optimal
        assert gt.best_strategy(tree, player) in optimal
        clusters = set(gt.initial_clusters(tree, player))
        assert all(len(clusters & set(s.leaves)) == 1 for s in listed)


@both_players
def test_validity_on_every_set_of_leaves(player):
    for case in cases(60, depth=3):
        names, valid = list(case.names.values()), case.strategies(player == gt.MAX)
        if len(names) <= 8:
            for size in range(len(names) + 1):
                for leaves in combinations(names, size):
                    check = gt.check_strategy(case.tree, leaves, player)
                    assert check.valid == (leaves in valid)


def test_published_values():
    found = {str(s): s.value for s in gt.strategies(gt.tree(FIRST_EXAM))}
    assert list(found.values()) == [49, 23, 21, 21, 14, 14, 13, 13]
    assert next(iter(found)) == "A,B,E,F"


def test_the_key_takes_the_best_child_everywhere():
    tree = gt.tree([[5, [6, 9]]])
    assert gt.best_strategy(tree).leaves == ("A", "C")
    assert [str(s) for s in gt.optimal_strategies(tree)] == ["A,B", "A,C"]


def test_a_fault_is_pointed_at():
    tree = gt.tree(FIRST_EXAM)
    two, uncovered = (gt.check_strategy(tree, text) for text in ("A-F", "A,B,E"))
    assert (two.node, two.children, two.value) == ("N3", ("N7", "N8"), None)
    assert (uncovered.node, uncovered.children) == ("N9", ("F",))
    with pytest.raises(gt.GameTreeError, match="no leaf called “Z”"):
        gt.check_strategy(tree, "A,Z")


def test_listing_is_lazy():
    tree = gt.random_tree("2^10")
    assert gt.count_strategies(tree) == 2**31
    assert len(list(islice(gt.strategies(tree), 3))) == 3


def rule_breaks_at(tree, name, leaves, player):
    """By the definition, with no walk."""
    children = tree[name].children
    kept = [child for child in children if set(tree.leaves_below(child)) & set(leaves)]
    return len(kept) != (1 if tree[name].player is player else len(children))


@both_players
def test_the_stepped_check_agrees_with_brute_force_on_every_set(player):
    worst, checked = min if player == gt.MAX else max, 0
    for case in cases(40, depth=3):
        tree, valid = case.tree, case.strategies(player == gt.MAX)
        names = list(tree.leaves)
        for size in range(len(names) + 1 if len(names) <= 7 else 0):
            for leaves in combinations(names, size):
                run = gt.trace(gt.check_strategy, tree, leaves=leaves, player=player)
                assert run.result == gt.check_strategy(tree, leaves, player)
                last, checked = run.steps[-1], checked + 1
                assert ("this is a strategy" in last.sentence) == (leaves in valid)
                judged = [s for s in run.steps if s.kind in ("enter", "break")]
                for step in judged:
                    breaks = rule_breaks_at(tree, step.node, leaves, player)
                    assert breaks == (step.kind == "break")
                    assert breaks == (step.ask.answer == "It breaks")
                if leaves in valid:
                    above = {name for leaf in leaves for name in tree.path(leaf)[:-1]}
                    assert {step.node for step in judged} == above
                    value = numeral(worst(tree.leaves[leaf] for leaf in leaves))
                    assert last.sentence.endswith(f"guarantees {value}.")
                elif leaves:
                    assert judged[-1].kind == "break"
    assert checked > 500


@both_players
def test_the_best_strategy_goes_up_and_then_grows_down(player):
    for case in cases(80):
        tree = case.tree
        run = gt.trace(gt.best_strategy, tree, player=player)
        assert run.result.leaves in case.strategies(player == gt.MAX)
        assert (run.value, run.pruned, run.visited) == (case.value(), (), len(tree))
        kinds = [step.kind for step in run.steps[1:-1]]
        assert kinds == sorted(kinds)  # every back_up comes before any keep
        green = {n for n, look in looks_at(run.steps).items() if look.tone == "chosen"}
        assert green == {name for leaf in run.result.leaves for name in tree.path(leaf)}
        for step in run.steps:
            if step.kind == "keep" and step.ask:
                kept = [child for child in tree[step.node].children if child in green]
                assert step.ask.answer == ("every child" if kept[1:] else kept[0])


def test_a_game_is_unfolded_for_either():
    game = gt.games.TakeAway(4, 3)
    best = gt.trace(gt.best_strategy, game)
    assert (
        gt.trace(gt.check_strategy, game, leaves=best.result).value == best.value == 1
    )
    with pytest.raises(gt.GameTreeError, match="give leaves= too"):
        gt.trace(gt.check_strategy, game)


def test_a_wrong_answer_and_the_checker_open_at_the_node_that_fails():
    tree = gt.tree(FIRST_EXAM)
    sets = ["A,B,E,F", "A,B,E", "A-F"]
    checker = gt.strategy_checker(tree)
    checker.read("A,B,E")
    checker.reply.offer.click()
    [stepper] = checker.reply.below.children
    opened = [
        gt.question("best-strategy", tree=tree).mark("A,B,E"),
        gt.question("is-strategy", tree=tree, sets=sets).mark("1,2,3"),
        stepper,
    ]
    for each in opened:
        step = each.run.steps[each.step]
        assert (step.kind, step.node) == ("break", "N9")


def test_the_workbench_steps_through_either_for_either_player():
    bench = gt.workbench(FIRST_EXAM, gt.check_strategy, leaves="A,B,E,F")
    assert "guarantees 49" in bench.message.text
    bench.player.value = gt.MIN
    assert "At Root, MAX may open with N2" in bench.message.text
    bench.search.value = gt.best_strategy
    bench.switch_view()
    assert bench.stepper.run.result == gt.best_strategy(bench.tree, gt.MIN)
