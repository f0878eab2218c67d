"""Generated questions: right, never degenerate, and the same for ever."""

import os
import random
import re
import subprocess
import sys
from collections import Counter
from itertools import permutations, product
from math import inf
from pathlib import Path

import pytest
from question_oracle import Oracle

import gametree as gt
from gametree.drawing.palette import LIGHT
from gametree.drawing.svg import to_svg
from gametree.questions.kinds.index import KINDS

HERE = Path(__file__).parent
SEARCH_KINDS = gt.QUESTION_KINDS[:22]  # the rest have tests of their own
LEVELS = ["easy", "medium", "hard"]
SHAPES = [None, "3x3", "3x2x2", "2x2x2x2", "ragged"]
TIE_KINDS = ["best-move", "pruned", "inspected", "alpha-cuts", "beta-cuts"]
TIE_KINDS += ["sss-solved", "node-values"]
RULES = [{}, {"cut": ">", "ties": "deepest"}, {"fail": "hard"}, {}]


def check_against_brute_force(question, oracle, rng):
    assert oracle.is_right(question, question.answer)
    mark = question.mark(question.answer)
    assert (mark.status, mark.score) == ("right", 1)
    wrong = 0
    for guess in oracle.guesses(question, rng):
        mark = question.mark(guess)
        if oracle.is_right(question, guess):
            assert (mark.status, mark.score) == ("right", 1), guess
            continue
        wrong += 1
        assert mark.status in ("partial", "wrong"), guess
        assert 0 <= mark.score < 1
        assert mark.feedback.endswith(".")
        assert mark.run is None or 0 <= mark.step < len(mark.run)
    return wrong


@pytest.mark.slow
@pytest.mark.parametrize("kind", SEARCH_KINDS)
def test_each_level_shape_and_rule_agrees_with_brute_force(kind):
    for seed in range(60):  # which meets each combination
        level, shape, rules = LEVELS[seed % 3], SHAPES[seed % 5], RULES[seed % 4]
        if (kind, shape) == ("beta-cuts", "3x3"):
            shape = "2x3x2"
        question = gt.question(kind, seed, level=level, shape=shape, **rules)
        oracle = Oracle(question.tree, **rules)
        assert check_against_brute_force(question, oracle, random.Random(seed)) > 0
        values = list(question.tree.leaves.values())
        if kind == "winner":
            assert set(values) == {1, -1}
            continue
        assert len(set(values)) == len(values)
        assert oracle.pruned()
        if level == "hard" and question.tree.height >= 4:
            assert oracle.has_deep_cut()
        if question.entry == "leaves":
            assert question.answer != "none"
            assert len(question.answer.split(",")) < len(values)


def awkward_tree(rng, values):
    def grow(depth):
        if depth == 4 or (depth and rng.random() < 0.4):
            return rng.choice(values)
        return [grow(depth + 1) for _ in range(rng.choice([1, 2, 2, 3]))]

    players = rng.choice([["max", "min"], ["min", "max"], ["max", "min", "min"]])
    while True:
        tree = gt.tree(grow(0), players=players)
        if 2 <= len(tree.leaves) <= 12:
            return tree


@pytest.mark.parametrize("kind", SEARCH_KINDS)
def test_own_trees_with_ties_infinities_and_any_turns(kind):
    rng, asked = random.Random(kind), 0
    values = [-2, 0.5, 1, 1, 2, 3, 3, inf, -inf]
    for seed in range(40):
        tree, rules = awkward_tree(rng, values), RULES[seed % 4]
        try:
            question = gt.question(kind, seed, tree=tree, **rules)
        except gt.GameTreeError as error:
            assert "makes no unknown-leaf question" in str(error)
            continue
        asked += 1
        assert question.tree == tree
        check_against_brute_force(question, Oracle(tree, **rules), rng)
        assert len(set(question.hints)) == 3
        assert all(question.hints)
        assert question.solution.text
        assert question.solution.scene().parts
    assert asked > 15


@pytest.mark.parametrize("cut", [">=", ">"])
def test_reorder_is_optimal_over_every_order(cut):
    rng = random.Random(1)
    for _ in range(40):
        tree = awkward_tree(rng, [1, 2, 3, 4, 5])
        if len(tree.leaves) > 8:
            continue
        oracle = Oracle(tree, cut)
        orders = product(*map(permutations, oracle.kids.values()))
        most = max(
            len(oracle.pruned(order=dict(zip(tree, o, strict=True)))) for o in orders
        )
        order = gt.question("reorder", tree=tree, cut=cut).answer.split(",")
        assert oracle.reads_in_order(order) == len(order) - most


def test_reorder_prefers_a_cheap_refutation_to_the_best_one():
    question = gt.question("reorder", tree=[9, [[1, 2, 3], 5]])
    assert question.answer.startswith("A,E")
    assert question.mark("A,D,C,B,E").status == "wrong"


@pytest.mark.slow
def test_hash_order_changes_nothing():
    code = (
        "import gametree as gt\n"
        "for kind in gt.QUESTION_KINDS:\n"
        "    q = gt.question(kind, 'Ada', multiple_choice=True)\n"
        "    print(ascii([q.scene(), q.prompt, q.answer, q.hints, q.solution]))\n"
        "print([q.tree.leaves for row in gt.paper(2, 0).variants for q in row])"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_only_random_is_called(monkeypatch):
    for name in ("getrandbits", "randrange", "choice", "choices", "shuffle", "sample"):
        monkeypatch.setattr(random.Random, name, None)
    for kind in gt.QUESTION_KINDS:
        shape = "ragged" if kind in SEARCH_KINDS else None
        assert gt.question(kind, shape=shape, multiple_choice=True).answer


def test_seeds_differ_and_winners_are_balanced():
    assert gt.question("pruned", 7) == gt.question("pruned", 7)
    assert len({str(gt.question("value", s).tree.leaves) for s in range(50)}) == 50
    winners = Counter(gt.question("winner", s, level="hard").answer for s in range(60))
    assert min(winners["MAX"], winners["MIN"]) > 18


def test_the_shape_table_in_the_docs():
    page = (HERE.parent / "docs/questions.md").read_text("utf-8")
    rows = re.findall(
        r"^\| `(\w+)` \| [\d–]+ \| (yes|no) \| (yes|no) \| (yes|no) \|", page, re.M
    )
    assert {"3x3", "3x2x2", "2x2x2x2", "ragged"} <= {row[0] for row in rows}
    for shape, *claims in rows:
        for level, kind in product(LEVELS, SEARCH_KINDS):
            column = {"beta-cuts": 0, "reorder": 2, "irrelevant": 2}.get(kind)
            if column is None or claims[column] == "yes":
                assert gt.question(kind, shape=shape, level=level).answer
            else:
                with pytest.raises(gt.GameTreeError, match=f"A {shape} tree"):
                    gt.question(kind, shape=shape, level=level)
        if claims[1] == "yes":
            assert Oracle(
                gt.question("pruned", shape=shape, deep=True).tree
            ).has_deep_cut()
        else:
            with pytest.raises(gt.GameTreeError, match=r"no deep cut.*four plies"):
                gt.question("pruned", shape=shape, deep=True)
    for kind in gt.QUESTION_KINDS:
        assert f"| `{kind}` |" in page


@pytest.mark.parametrize("kind", TIE_KINDS)
def test_equal_leaves_decide_the_answer(kind):
    for seed, level in enumerate(LEVELS):
        question = gt.question(kind, seed, level=level, equal_leaves=True)
        usual, other = Oracle(question.tree), Oracle(question.tree, ">", ties="deepest")
        assert usual.is_right(question, question.answer)
        if kind == "best-move":
            assert sum(usual.is_right(question, move) for move in question.pickable) > 1
        else:
            assert not other.is_right(question, question.answer)


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("pruned", {}, "α ≥ β"),
        ("alpha-cuts", {"cut": ">"}, "α > β. An alpha cut happens at a MIN node"),
        ("node-values", {"fail": "hard"}, "fail-hard"),
        ("sss-solved", {"ties": "deepest"}, "deepest node, and then the leftmost"),
        ("winner", {"tree": [[1, 0], [1, 1]]}, "0 a win for MIN"),
        ("value", {"tree": gt.tree([1, 2], root="min")}, "MIN moves first"),
        ("unknown-leaf", {}, "real number"),
    ],
)
def test_prompts_state_their_conventions(kind, options, words):
    assert words in gt.question(kind, **options).prompt


def test_the_stand_in_for_x_never_shows():
    for seed in range(10):
        first = gt.question("unknown-leaf", seed)
        tree = first.tree.with_leaves({first.drawn["leaf"]: 987654})
        second = gt.question("unknown-leaf", tree=tree, **first.drawn)
        mark = second.mark("x = 3")
        assert to_svg(second.scene(), LIGHT) == to_svg(first.scene(), LIGHT)
        shown = [second.prompt, *second.hints, second.solution.text, mark.feedback]
        shown += [
            to_svg(s, LIGHT)
            for s in (second.scene(mark.looks), second.solution.scene())
        ]
        assert "98765" not in " ".join(shown) + str(mark.run.tree.leaves)
        assert f"{first.drawn['leaf']} = x" in first.scene().alt


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("prune", {}, "kind must be"),
        (["pruned"], {}, "kind must be"),
        ("pruned", {"level": "brutal"}, "level must be"),
        ("pruned", {"version": 3}, "version must be 2"),
        ("pruned", {"seed": 1.5}, "seed must be"),
        ("pruned", {"cut": "<"}, "cut must be"),
        ("pruned", {"cut": ">", "fail": "hard"}, "cannot go with"),
        ("pruned", {"shape": "bushy"}, "is not a shape"),
        ("pruned", {"shape": "5"}, "too thin"),
        ("pruned", {"shape": "3x1x2"}, "too thin"),
        ("pruned", {"shape": "10x10"}, "100 leaves"),
        ("beta-cuts", {"shape": "3x3"}, "3x3 tree has no beta cut"),
        ("value", {"equal_leaves": True}, "decide nothing in value"),
        ("value", {"tree": 7}, "2 to 128 leaves"),
        ("value", {"tree": [1, 2], "deep": True}, "your own tree"),
        ("winner", {"tree": [[1, 0], [-1, 1]]}, "drawn"),
        ("unknown-leaf", {"tree": [1, 2]}, "no branch is cut"),
    ],
)
def test_refusals(kind, options, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.question(kind, **options)


def test_a_solution_has_the_tree_that_it_is_worked_on():
    value, reorder = gt.question("value"), gt.question("reorder")
    assert value.solution.tree == value.tree
    assert ",".join(reorder.solution.tree.leaves) == reorder.answer


def test_the_kind_in_the_docs_needs_nothing_more(monkeypatch):
    page, names = (HERE.parent / "docs/architecture.md").read_text("utf-8"), {}
    [code] = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(code, names)
    assert len(code.splitlines()) <= 20
    monkeypatch.setitem(KINDS, "count-cuts", names["COUNT_CUTS"])
    question = gt.question("count-cuts", tree=[[3, 12, 8], [2, 4, 6], [1, 5, 2]])
    assert question.answer == "2" and len(set(question.hints)) == 3
    assert "N3 is worth at most 1" in question.solution.text
    mark = question.mark("0")
    assert mark.status == "wrong" and "N2 is worth at most 2" in mark.feedback
    assert gt.stepper(mark.run, step=mark.step) and question._repr_mimebundle_()
    paper = gt.paper(2, 1, kinds="count-cuts", multiple_choice=True)
    assert all(q.mark(q.answer).score == 1 for [q] in paper.variants)
    assert gt.paper(2, 1, kinds="count-cuts")._repr_mimebundle_()
