"""Reading answers, partial credit and diagnosis."""

import random

import pytest
from question_oracle import Oracle

import gametree as gt

EXAM = [
    [[[99, 49], [21, 62]], [[88, 86], [23, 83]]],
    [[[14, 57], [35, 13]], [[17, 64], [92, 80]]],
]
THREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def ask(kind, tree=EXAM, **options):
    return gt.question(kind, tree=tree, **options)


@pytest.mark.parametrize(
    ("kind", "tree", "forms"),
    [
        (
            "best-strategy",
            EXAM,
            ["A,B,E,F", "a b e f", "{F, E, B, A}", "ABEF", "A-B, E–F"],
        ),
        (
            "best-strategy",
            EXAM,
            [list("ABEF"), set("ABEF"), gt.best_strategy(gt.tree(EXAM))],
        ),
        ("pruned", [[1, 2], [3, 4]], ["none", "NIL", "{}", "∅", []]),
        ("value", [[-7, 2]], ["−7", "-7", " - 7 ", "-7.0", "value = -7.", -7, "－７"]),
        ("value", [[1 / 3, 2]], ["1/3", "0.3333", 1 / 3]),
        ("value", [[1200, 2000]], ["1,200", "1.2e3"]),
        ("value", "[1, inf]", ["∞", "+inf", "infinity"]),
        ("winner", [1, -1], ["MAX", "max", "Max wins.", gt.MAX]),
        ("best-move", THREE, ["N1", "n1", "to N1", "Root -> N1", "Root → N1", "left"]),
        ("unknown-leaf", [5, [1, 9]], ["x >= 1", "1 ≤ X", "x=>1", "[1, inf)", ">= 1"]),
        ("unknown-leaf", [5, [1, 9]], ["x is at least 1", "1 <= x < ∞", "x ∈ [1,∞)"]),
        ("reorder", [[2, 1], 3], ["C,B,A", "cab", "C-A", ["C", "A", "B"]]),
        (
            "node-values",
            [5, [1, [2, 3]]],
            [
                "Root: 5, 5, inf; N1: 1, 5, 1; N2: -",
                "root 5 5 ∞\nn1 1 5 1\nn2 pruned",
                "N2: —, N1: (1, 5, 1), Root: v=5, α=5, β=+∞",
                {"Root": [5, 5, "inf"], "N1": "1, 5, 1", "N2": ["-", "", ""]},
            ],
        ),
    ],
)
def test_answers_are_read_as_students_type_them(kind, tree, forms):
    question = ask(kind, tree, level="hard")
    for form in forms:
        assert question.mark(form).status == "right", form


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        ("pruned", "A,Z", "no leaf called “Z”"),
        ("pruned", "E=4", "E is worth 88, not 4"),
        ("pruned", 7, "by their names"),
        ("value", "lots", "not a number"),
        ("value", "nan", "not a number"),
        ("value", "3, 4", "not a number"),
        ("winner", "me", "MAX or MIN"),
        ("best-move", "N7", "N1 or N2"),
        ("best-move", "N1, N2", "not one move"),
        ("is-strategy", "9", "not among the options"),
        ("reorder", "A,B", "C is missing"),
        ("reorder", "A-P,A", "A comes more than once"),
        ("node-values", "49", "is not a row that is asked for"),
        ("node-values", "Root: 49", "3 numbers"),
        ("node-values", "N1: a, b, c", "At N1"),
        ("node-values", "N1: -; N1: -", "twice"),
        ("node-values", {"A": "1, 2, 3"}, "not one of them"),
        ("unknown-leaf", "5", "not an inequality"),
        ("unknown-leaf", "x <= y", "not a number"),
    ],
)
def test_what_cannot_be_read_is_malformed(kind, typed, cause):
    mark = ask(kind).mark(typed)
    assert (mark.status, mark.score) == ("malformed", 0)
    assert cause in mark.feedback


@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
def test_marking_never_raises(kind):
    question, rng = ask(kind), random.Random(kind)
    for blank in (None, ..., "", " \n"):
        assert question.mark(blank).status == "unanswered"
    bits = [*"AB,;: -x<>=≤()[]{}1.5/e∞'\"\n²\0", "N1", "Root", "inf", "none", "9" * 400]
    odd = [
        b"A",
        object(),
        [None],
        {1: 2},
        [[1]],
        float("nan"),
        True,
        " x" * 5000,
    ]
    odd += ["".join(rng.choices(bits, k=rng.randint(1, 7))) for _ in range(300)]
    for typed in odd:
        assert 0 <= question.mark(typed).score <= 1


def test_partial_credit():
    question = ask("pruned")  # nine of the sixteen
    assert question.answer == "D,G,H,J,L,M,N,O,P"
    assert question.mark("D,G,H").score == pytest.approx(3 / 9)
    assert question.mark("A,D,G,H").score == pytest.approx(3 / 9 - 1 / 7)
    assert question.mark("A,D,G,H").status == "partial"
    assert question.mark("A,B,D").status == "wrong"
    table = ask("node-values", [5, [1, [2, 3]]])
    assert table.mark("Root: 5, 5, inf; N1: 1, , 0").score == pytest.approx(4 / 7)
    assert table.mark({"Root": ["", "", ""]}).status == "unanswered"


@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
def test_ticking_everything_earns_nothing(kind):
    question = gt.question(kind, 1, level="hard")
    everything = {
        "leaves": question.pickable,
        "choices": [label for label, _ in question.options],
        "fields": {node: "-" for node, _ in question.fields},
    }
    assert question.mark(everything.get(question.entry, "all")).score == 0


def test_any_optimal_strategy_is_right():
    question = ask("best-strategy", [[5, [6, 9]]])
    assert question.answer == "A,C"
    assert question.mark("A,B").status == "right"
    assert "key would list A,C" in question.mark("A,B").feedback
    assert "key" not in question.mark("A,C").feedback
    assert "Also optimal, and so also right: A,B" in question.solution.text


def test_a_bound_is_no_tie():
    assert ask("best-move", [[3], [3, 0]]).mark("N2").status == "wrong"
    assert ask("best-move", [[2, 5], [2, 7], [1, 9]]).mark("N2").status == "right"


@pytest.mark.parametrize(
    ("kind", "typed", "step", "words"),
    [
        (
            "pruned",
            "G,H,J,L-P",
            ("cut", "N8"),
            "N8 is worth at most 21, and MAX already has 49 at N3",
        ),
        ("pruned", "D,F-H,J,L-P", ("read", "F"), "after E, N9 has α = −∞ and β = 49"),
        ("sss-solved", "A-C,E,I,K", ("read", "F"), "with merit 49"),
        ("irrelevant", "D,E,G,H,J-P", ("back_up", "N9"), "from 49 to 23"),
        ("best-strategy", "A,B,G,H", ("back_up", "N4"), "guarantees only 23, at G"),
        ("value", "86", ("back_up", "N1"), "86 goes up only as far as N4"),
    ],
)
def test_with_no_slip_the_first_difference_is_explained(kind, typed, step, words):
    mark = ask(kind).mark(typed)
    assert mark.mistake == ""
    assert words in mark.feedback
    assert (mark.run.steps[mark.step].kind, mark.run.steps[mark.step].node) == step


def test_a_reordering_keeps_subtrees_whole():
    mark = ask("reorder", [[3, 4], [1, 2]]).mark("A,C,B,D")
    assert mark.status == "wrong"
    assert "must stay together" in mark.feedback


def test_a_poor_order_is_traced_to_one_node():
    mark = ask("reorder", [[3, 4], [9, 2]]).mark("A,B,C,D")
    assert mark.node == "N2"
    assert "start with C, worth 9, and read 2 leaves; starting with D" in mark.feedback


@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
def test_multiple_choice_has_one_right_option_among_real_mistakes(kind):
    for seed in range(6):
        plain = gt.question(kind, seed, level="hard")
        question = gt.question(kind, seed, level="hard", multiple_choice=True)
        if plain.entry not in ("leaves", "number", "inequality"):
            assert question == plain
            continue
        oracle, options = Oracle(plain.tree), dict(question.options)
        assert len(set(options.values())) == 4
        right = [
            label for label, text in options.items() if oracle.is_right(plain, text)
        ]
        assert right == [question.answer]
        marks = [question.mark(label) for label in options]
        assert sorted(mark.score for mark in marks) == [0, 0, 0, 1]
        slips = {plain.write(answer) for _, answer in plain.slips}
        assert slips & set(options.values())
        assert not any(mark.mistakes for mark in marks)  # a guess would match one too
        assert question.mark(options[question.answer]).status == "right"
        assert question.mark(list(options)).status == "malformed"


@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
def test_keys_read_back_whatever_the_names(kind):
    drafts = gt.tree([[3, 12, 8], [2, 4, -6], [14, 5, 2]]).drafts()
    names = ["none", "a, b", "A-C", "x y", "1", 'say "hi"', "all", "é", "-"]
    names += ["top: 1", "left; up", "(2)", "right"]
    for old, new in zip([*"ABCDEFGHI", "Root", "N1", "N2", "N3"], names, strict=True):
        drafts[old].name = new
    question = ask(kind, gt.Tree(drafts["Root"]))
    assert question.mark(question.answer).status == "right"
