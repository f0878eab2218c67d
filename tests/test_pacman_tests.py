"""The autograder's tests of trees, against an agent written as its projects ask."""

import json
import random
from math import inf
from pathlib import Path

import pytest
from tree_writers import nodes_of, pacman_test, random_nested

import gametree as gt
from gametree.cli import main

MOVES = [("s", "West", "l"), ("s", "East", "r"), ("l", "Stop", "p")]
MOVES += [("r", "West", "q"), ("r", "East", "t")]
TIED = pacman_test(MOVES, {"p": 10, "q": 10.0, "t": 0})


def agent_answer(successors, evaluation, alg, depth, agents, won):
    generated = {"k0"}

    def search(state, agent, rounds, alpha, beta):
        moves = [move[1:] for move in successors if move[0] == state]
        if state in won.split() or rounds == depth or not moves:
            return evaluation[state], None
        after = (agent + 1) % agents
        found = []
        for action, following in moves:
            generated.add(following)
            value, _ = search(following, after, rounds + (after == 0), alpha, beta)
            found.append((value, action))
            if alg == "AlphaBetaAgent" and (value < alpha if agent else value > beta):
                break
            alpha, beta = (
                (alpha, min(beta, value)) if agent else (max(alpha, value), beta)
            )
        if agent and alg == "ExpectimaxAgent":
            return sum(value for value, _ in found) / len(found), None
        return (min if agent else max)(found, key=lambda pair: pair[0])

    value, action = search("k0", 0, 0, -inf, inf)
    return value, {"action": action, "generated": sorted(generated)}


@pytest.mark.parametrize("alg", ["MinimaxAgent", "AlphaBetaAgent", "ExpectimaxAgent"])
def test_solve_gives_what_the_autograder_expects(alg, capsys):
    rng = random.Random(alg)
    for _ in range(40):
        nodes = nodes_of(random_nested(rng, 4))
        successors = [(n.parent, f"to-{n.name}", n.name) for n in nodes[1:]]
        evaluation = {node.name: 1296 * rng.randint(0, 4) for node in nodes}
        won = " ".join(node.name for node in nodes[1:] if rng.random() < 0.1)
        test = successors, evaluation, alg, rng.randint(1, 3), rng.randint(1, 3), won
        Path("a.test").write_text(pacman_test(*test))
        assert main(["solve", "a.test", "--json"]) == 0
        found = json.loads(capsys.readouterr().out)
        assert (found["value"], found["autograder"]) == agent_answer(*test)


def test_its_search_and_its_cuts_are_used_unless_others_are_given(capsys):
    Path("a.test").write_text(TIED)
    main(["solve", "a.test"])
    assert "Alpha-beta prunes     none" in capsys.readouterr().out
    main(["solve", "a.test", "--cut", ">="])
    printed = capsys.readouterr().out
    assert "Alpha-beta prunes     t\n" in printed
    assert "The test generates    l p q r s t\n" in printed
    Path("b.test").write_text(TIED.replace("AlphaBeta", "Expectimax"))
    main(["solve", "b.test"])
    assert "Cut when alpha >= beta" in capsys.readouterr().out  # as Star1 always does
    main(["draw", "a.test", "-o", "a.html"])
    assert "cut when α &gt; β" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("cut", "pruned"), [(None, ()), (">", ()), (">=", ("t",))])
def test_its_cut_rule_is_the_default_everywhere(cut, pruned):
    Path("a.test").write_text(TIED)
    tree, given = gt.load("a.test"), {"cut": cut} if cut else {}
    assert gt.alphabeta(tree, **given).visited == len(tree.nodes) - len(pruned)
    run = gt.trace(gt.alphabeta, tree, **given)
    assert run.pruned == gt.workbench(tree, **given).run.pruned == pruned
    assert f"alpha {cut or '>'} beta" in str(run.listing)
    table = {**given, "question": [{"kind": "pruned", "tree_file": "a.test"}]}
    words = ["paper", "--tree", "a.test", "--kinds", "pruned", "-o", "out"]
    assert main([*words, *(["--cut", cut] if cut else [])]) == 0
    exams = gt.paper(tree=tree, kinds="pruned", **given), gt.exam(table), gt.exam("out")
    asked = [exam.variants[0][0] for exam in exams]
    for question in [*asked, gt.question("pruned", tree=TIED, **given)]:
        assert question.answer == ("t" if pruned else "none")
        assert f"once α {'≥' if pruned else '>'} β" in question.prompt


def test_its_cut_rule_does_not_reach_star1():
    question = gt.question("pruned", tree=TIED.replace("AlphaBeta", "Expectimax"))
    assert "once α ≥ β" in question.prompt


def test_the_workbench_takes_a_test_at_first_or_pasted():
    assert gt.workbench(TIED).run.pruned == ()
    bench = gt.workbench()
    for alg, search in [("Minimax", gt.minimax), ("Expectimax", gt.expectiminimax)]:
        bench.tree_drawer.typed.text = TIED.replace("AlphaBeta", alg)
        bench.tree_drawer.take_text()
        assert bench.run.search is search
        assert f"It tests {alg}Agent at depth 9, with 2 agents." in bench.reading.text
    bench.tree_drawer.typed.text = TIED
    bench.tree_drawer.take_text()
    assert (bench.run.search, bench.run.pruned) == (gt.alphabeta, ())


def test_where_the_depth_stops_the_search_the_game_is_not_said_to_end():
    tree = gt.tree(pacman_test(MOVES, {"l": 1, "r": 2}, depth=1, agents=1))
    said = [step.sentence for step in gt.trace(gt.minimax, tree).steps]
    assert "The search stops at l, where the evaluation is 1." in said


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("AlphaBeta", "Reflex", "Line 2, .*alg must be MinimaxAgent"),
        ('"9"', '"two"', "depth must be a whole number"),
        ('"9"', '"9', "quote missing"),
        ('num_agents: "2"', "", "num_agents must be"),
        ("p 10\n", "", "stops at p. Give it one evaluation"),
        ("p 10\n", "p ten\n", "“ten” is not a number"),
        ("p 10\n", "p 10\np 11\n", "Give it one evaluation"),
        ("l Stop p", "l p", "lines of state, action and state"),
        ("l Stop p", "l Stop q", "q is reached in two ways"),
        ("l Stop p", "l Stop s", "s is reached in two ways"),
        ("# A comment", 'layout: """\n%%%\n"""', "in a maze"),
    ],
)
def test_refusals(old, new, cause):
    with pytest.raises(gt.GameTreeError, match=cause):
        gt.tree(TIED.replace(old, new))


def test_states_out_of_reach_are_left_out_as_the_autograder_leaves_them():
    assert gt.tree(TIED.replace("l Stop p", "l Stop p\nx Stop y")) == gt.tree(TIED)
