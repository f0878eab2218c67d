"""Reading answers, partial credit and diagnosis."""

import random
from fractions import Fraction
from functools import partial
from math import inf

import pytest
import theory_oracle
from question_oracle import Oracle
from test_questions import RULES, SEARCH_KINDS, awkward_tree

import gametree as gt
from gametree.questions.kinds.index import KINDS

EXAM = [
    [[[99, 49], [21, 62]], [[88, 86], [23, 83]]],
    [[[14, 57], [35, 13]], [[17, 64], [92, 80]]],
]
TREE_KINDS = [kind for kind in KINDS if KINDS[kind].has_tree]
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
        ("node-values", "49", "in the order Root, N1"),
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
    question = ask(kind) if kind in SEARCH_KINDS else gt.question(kind)
    rng = random.Random(kind)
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
        "things": question.pickable,
        "profiles": getattr(question.form, "among", ()),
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
        ("best-strategy", "A,B,G,H", ("keep", "N4"), "guarantees only 23, at G"),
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
def test_multiple_choice_has_one_right_option(kind):
    for seed in range(3):
        question = gt.question(kind, seed, level="hard", multiple_choice=True)
        if not hasattr(question, "inner"):
            assert question == gt.question(kind, seed, level="hard")
            assert question.entry not in ("leaves", "number", "inequality")
            continue
        oracle = Oracle(question.tree) if kind in SEARCH_KINDS else theory_oracle
        options = dict(question.options)
        assert len(set(options.values())) == 4
        right = [k for k in options if oracle.is_right(question.inner, options[k])]
        assert right == [question.answer]
        marks = [question.mark(label) for label in options]
        assert sorted(mark.score for mark in marks) == [0, 0, 0, 1]
        assert not any(mark.mistakes for mark in marks)  # a guess would match one too
        assert question.mark(options[question.answer]).status == "right"
        assert question.mark(list(options)).status == "malformed"


@pytest.mark.parametrize("kind", TREE_KINDS)
def test_keys_read_back_whatever_the_names(kind):
    drafts = gt.tree([[3, 12, 8], [2, 4, -6], [14, 5, 2]]).drafts()
    names = ["none", "a, b", "A-C", "x y", "1", 'say "hi"', "all", "é", "-"]
    names += ["top: 1", "left; up", "(2)", "right"]
    for old, new in zip([*"ABCDEFGHI", "Root", "N1", "N2", "N3"], names, strict=True):
        drafts[old].name = new
    question = ask(kind, gt.Tree(drafts["Root"]))
    assert question.mark(question.answer).status == "right"


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *(("minimax-values", text) for text in ["3,3,2,2", "3 3 2 2", "3; 3; 2; 2;"]),
        ("minimax-values", "3\n3\n2\n2\n"),
        ("minimax-values", [3, 3, 2, 2]),
        ("node-bounds", "3, = 3, <= 2, 2"),
        ("entry-windows", "-inf, inf; -inf, inf; 3, inf; 3, inf"),
        ("entry-windows", "(-inf, inf)\n(-inf, inf)\n(3, inf)\n(3, inf)"),
        ("entry-windows", "-inf, -inf, 3, 3; inf inf inf inf"),
    ],
)
def test_a_table_in_printed_order_needs_no_names(kind, typed):
    question = gt.question(kind, tree=[[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    assert question.mark(typed).status == "right"


@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
def test_every_printed_table_can_be_typed_back_without_its_names(kind):
    wider = [{"players": "1, 2, 3"}] if kind == "minimax-values" else []
    for options in [{"level": "easy"}, {"level": "hard"}, *wider]:
        question = gt.question(kind, 1, **options)
        if rows := list(question.table().values()):
            by_node = "; ".join(map(", ".join, rows))
            by_line = "; ".join(map(", ".join, zip(*rows, strict=True)))
            assert question.mark(by_node).score == question.mark(by_line).score == 1


@pytest.mark.parametrize(
    ("kind", "typed", "words"),
    [
        ("minimax-values", "3, 3", "give all 3 in the order Root, N1 and N2"),
        ("entry-windows", "-inf, inf, -inf, inf, 3, inf", "semicolons"),
        ("node-values", "3, 3, inf; 3, -inf, 3; 2, 3, 2", "node by node, or line by"),
    ],
)
def test_a_table_with_no_names_is_not_guessed_at(kind, typed, words):
    mark = gt.question(kind, tree=[[3, 5], [2, 9]]).mark(typed)
    assert mark.status == "malformed"
    assert words in mark.feedback


@pytest.mark.parametrize("kind", SEARCH_KINDS)
def test_a_prompt_states_each_convention_that_its_key_uses(kind):
    says = {"cut": "once α", "fail": "(fail-", "ties": "leftmost"}
    for seed in range(12):
        dice = random.Random(seed)
        tree = gt.tree([dice.randint(1, 5) for _ in range(16)], shape="2x2x2x2")
        given = {"tree": tree} | ({"window": (2, 4)} if kind == "value" else {})
        usual = gt.question(kind, **given)
        for name, rule in {"cut": ">", "fail": "hard", "ties": "deepest"}.items():
            other = gt.question(kind, **given, **{name: rule})
            if other.answer != usual.answer:
                assert other.prompt != usual.prompt
                assert says[name] in other.prompt


def test_node_bounds_says_that_it_is_fail_soft_in_any_exam():
    question = gt.question("node-bounds", tree=[[3, 5], [2, 9]], fail="hard")
    assert "(fail-soft)" in question.prompt
    assert question.answer == "Root: = 3; N1: = 3; N2: ≤ 2"
    assert question.solution.run.options["fail"] == "soft"


@pytest.mark.parametrize(
    ("sets", "said"),
    [
        (["A,B", "b a"], "same set twice"),
        (["A", "B"], "None of the sets"),
        (["A,Z"], "Z"),
        ("A,B", "sets must list"),
    ],
)
def test_is_strategy_takes_sets_that_make_a_question(sets, said):
    ask = partial(gt.question, "is-strategy", tree=[[3, 5], [2, 9]])
    assert ask(sets=["A,B", "B,C", ["D", "C"]]).answer == "1,3"
    with pytest.raises(gt.GameTreeError, match=said):
        ask(sets=sets)


@pytest.mark.parametrize("kind", ["best-move", "line"])
def test_a_move_s_name_outranks_one_that_we_would_make(kind):
    question = ask(kind, "[A -> [3,5], B -> 1, C -> [8,9]]")
    assert not set("ABC") & set(question.tree)
    onward = ", left" if kind == "line" else ""
    assert question.mark("C" + onward).status == "right"
    assert [question.mark(move).status for move in "AB"] == ["wrong", "wrong"]
    with pytest.raises(gt.GameTreeError, match="C names both the move to N2"):
        ask(kind, "[A -> [3,5], B -> C=1, C -> [8,9]]")


def test_a_leaf_may_share_the_name_of_its_own_move():
    assert list(gt.tree("[A -> 1, B -> 2, N1 -> [3], [4]]")) == [
        *["Root", "A", "B", "N1", "C", "N2", "D"]
    ]


def test_a_move_may_be_written_as_the_prompt_has_it():
    question = ask("best-move", "[up -> [3,5], down -> [8,9]]")
    assert "N2 (down)" in question.prompt
    assert question.mark("N2 (down)").status == "right"


def test_an_inner_node_is_never_passed_over():
    question = ask("pruned", [[[3, 5], [6, 9]], [[1, 2], [0, -1]]])
    assert question.mark("D,G,H").status == question.mark("D,N6,G,H").status == "right"
    for typed in ("D,G,H,Root", "D,G,H,N2", "D,N6,G"):
        mark = question.mark(typed)
        assert mark.status == "malformed" and "stands for all" in mark.feedback


@pytest.mark.parametrize("kind", TREE_KINDS)
def test_every_key_typed_back_is_right_whatever_the_numbers(kind):
    values = [
        Fraction(1, 3),
        Fraction(-2, 7),
        1 / 3,
        0.1 + 0.2,
        0.3,
        1.125,
        1,
        5,
        inf,
        -inf,
    ]
    dice, asked = random.Random(kind), 0
    trees = [
        "min(0, min(max(1/3, 5), 1))",
        *(awkward_tree(dice, values) for _ in range(40)),
    ]
    for seed, tree in enumerate(trees):
        for choice in (False, True) if seed < 6 else (False,):
            try:
                question = ask(kind, tree, multiple_choice=choice, **RULES[seed % 4])
            except gt.GameTreeError:
                continue
            asked += 1
            in_ascii = question.answer.replace("−", "-").replace("∞", "inf")
            for typed in (question.answer, in_ascii, question.table() or in_ascii):
                assert question.mark(typed).score == 1, (
                    question.tree.to_nested(),
                    typed,
                )
    assert asked > 12


@pytest.mark.parametrize(
    ("row", "score"),
    [("1,4,1", 1), ("1,4,inf", 1), ("1,4,6", 8 / 9), ("4,4,inf", 8 / 9)],
)
def test_a_window_may_be_left_as_it_was_at_a_cut(row, score):
    question = ask("node-values", [[4], [1, 6]])
    assert question.mark(f"Root: 4,4,inf; N1: 4,-inf,4; N2: {row}").score == score
    assert question.mark("Root: 4,4,inf; N1: 4,-inf,inf; N2: 1,4,1").score == 8 / 9
    assert question.also_right() == "N2: 1, 4, +∞"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("chance/break-even", "25%"),
        ("chance/break-even", "p = 25 %"),
        ("finite-games/real-move", "x = 7/3"),
        ("finite-games/real-move", "2⅓"),
        ("winning-positions/find-the-invariant", "0, 2, 7, 9 and 14"),
        ("leaves-that-matter/two-together", "D=3 and F=5"),
    ],
)
def test_an_exercise_reads_what_a_question_does(name, typed):
    checked = gt.exercise(name).check(typed)
    assert checked.status == "right", checked.feedback


def test_a_percentage_is_a_share_unless_the_key_could_be_one():
    assert gt.ask("chance/odds-of-the-wheel").check("12.5%").status == "right"
    assert ask("value", "chance(1/3: 1, 2/3: 0)").mark("33.3%").status == "right"
    entries = [{"prompt": "How many?", "answer": key} for key in (0.25, 25)]
    own = gt.exam({"question": entries}).variants[0]
    assert [question.mark("25%").status for question in own] == ["right", "malformed"]


@pytest.mark.parametrize(
    ("kind", "tree", "typed", "clause"),
    [
        ("pruned", EXAM, "D,G,H", "3/9"),
        ("pruned", EXAM, "A,D,G,H", "3/9 − 1/7"),
        ("node-values", [5, [1, [2, 3]]], "Root: 5, 5, inf; N1: 1, , 0", "4/7"),
        ("node-values", [5, [1, [2, 3]]], "Root: 5, 5, inf; N1: -; N2: -", "4/7 − 1/2"),
    ],
)
def test_partial_credit_says_how_it_was_reached(kind, tree, typed, clause):
    mark = ask(kind, tree).mark(typed)
    assert f"which scores {clause}." in mark.feedback
    gain, *loss = map(Fraction, clause.split(" − "))
    assert mark.score == pytest.approx(gain - sum(loss))


@pytest.mark.parametrize(
    ("kind", "tree", "typed"),
    [
        ("value", "chance(1/3: 1, 2/3: 0)", ".33"),
        ("value", "chance(1/4: 1, 3/4: 0)", "25 per cent"),
        ("value", "max(7/3, 0)", "7 / 3"),
        ("value", [1e20, 0], "100000000000000000000"),
        ("value", gt.tree([(0.5, 1.5), (0, 0)], payoffs=True), "(.5,1.5)"),
        *(("unknown-leaf", "max(3/2, min(2, 4))", x) for x in ["x<=1½", "x <= 1 1/2"]),
        *(("unknown-leaf", "max(.5, min(2, 4))", x) for x in [".5>=x", ".5 or less"]),
        ("minimax-values", THREE, "Root=N1=3;N2=N3=2"),
        ("node-bounds", THREE, "Root: 3; N1: 3; N2: 2 and below; N3: 2"),
    ],
)
def test_a_number_is_read_whole(kind, tree, typed):
    options = {"leaf": "B"} if kind == "unknown-leaf" else {}
    assert ask(kind, tree, **options).mark(typed).status == "right"


def test_a_key_that_is_a_fraction_is_exact():
    question = ask("node-bounds", "max(1, min(1/3, 5))")
    assert question.answer == "Root: = 1; N1: ≤ 1/3"
    assert question.mark("Root: 1; N1: <= 0.33").status == "right"


def test_another_leaf_s_value_is_no_rounding_of_the_key():
    tree = "max(min(1.25,5),min(2,1.2),min(1.3,7))"
    asking = partial(ask, "unknown-leaf", tree, leaf="C", branch="D")
    assert [asking().mark(f"x <= {x}").score for x in (1.2, 1.25, 1.3)] == [0, 1, 0]
    choice = asking(multiple_choice=True)
    assert sum(choice.mark(label).score for label, _ in choice.options) == 1


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("irrelevant", "{} are relevant"),
        ("sss-solved", "{} are pruned"),
        ("pruned", "{} are unpruned"),
        ("winner", "the loser is {}"),
    ],
)
def test_the_key_in_words_that_deny_it_is_handed_back(kind, words):
    question = ask(kind, THREE)
    assert question.mark(words.format(question.answer)).status == "malformed"


def test_a_label_beside_another_option_s_words_is_handed_back():
    entry = {"prompt": "Which?", "options": ["alpha", "beta"], "answer": "alpha"}
    [[own]] = gt.exam({"question": [entry]}).variants
    assert [own.mark(t).status for t in ("a: alpha", "b: alpha")] == [
        "right",
        "malformed",
    ]


def test_a_tree_task_takes_only_its_own_tree():
    checked = gt.ask("minimax/change-its-mind").check([[1, 2], [3, 4]])
    assert checked.status == "malformed"
