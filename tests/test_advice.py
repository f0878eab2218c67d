"""A teacher's own hints, feedback and sets, in an exam file."""

import random
from itertools import combinations
from pathlib import Path

import pytest
from simulated_class import saved

import gametree as gt

PILES = {"prompt": "Which piles under 10 are lost?", "answer_set": [2, 7, 9]}


def asked(**entry):
    return gt.exam({"seed": "a long seed", "question": [entry]}).variants[0][0]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2, 7, 9",
            "2,7,9",
            "9 2 7",
            "{7; 9; 2}",
            "2, 7 and 9",
            "[2,7,9].",
            "２，７，９",
        ),
        *("2.0, 7, 9, 7", "lost: 2, 7, 9", "2\n7\n9", [9, 7, 2], {2, 7, 9}),
    ],
)
def test_a_set_is_right_in_any_order_and_spacing(typed):
    assert asked(**PILES).mark(typed).status == "right"


def test_each_wrong_entry_cancels_a_right_one():
    question = asked(**PILES)
    for size in range(8):
        for given in combinations([0, 2, 3, 7, 8, 9, 27], size):
            net = sum(1 if pile in (2, 7, 9) else -1 for pile in given)
            mark = question.mark(", ".join(map(str, given)) or "none")
            assert mark.score == pytest.approx(max(0, net) / 3), given
    assert question.mark("2 7 9 4").feedback == (
        "You have 3 of the 3 right ones, and gave 1 that does not belong, which "
        "scores (3 − 1)/3."
    )


@pytest.mark.parametrize(
    ("members", "typed"),
    [
        *(([2, 7, 9], t) for t in ["all", "2-9", "2 to 9", "2 - 9", "2, 7, …", "two"]),
        ([2, 7, 9], "not 2, 7, 9"),
        ([2.5, 7], "2,5, 7"),
        ([1500, 7], "1,500, 7"),
        (["B", "E"], "BE"),
        (["B", "E"], "3, 5"),
        (["minimax", "alpha-beta"], "minimax, α-β"),
    ],
)
def test_what_may_be_right_in_other_words_is_not_marked_and_tells_nothing(
    members, typed
):
    mark = asked(prompt="Which?", answer_set=members).mark(typed)
    assert mark.status == "malformed"
    assert not [m for m in map(str, members) if m in mark.feedback and m not in typed]


@pytest.mark.parametrize(
    ("entry", "typed", "score"),
    [
        ({"answer_set": []}, "none", 1),
        ({"answer_set": []}, "3", 0),
        ({"answer_set": ["1/2", -3]}, "−3 0.5", 1),
        ({"answer_set": ["(1, 2)", "(2, 0)"]}, "(2,0), (1,2)", 1),
        (
            {"answer_set": ["iterative deepening", "SSS*"]},
            "sss*; Iterative  Deepening",
            1,
        ),
        ({"answer_set": ["B", "N2"]}, "n2 b c", 0.5),
        ({"answer_set": ["up", "in"], "feedback": {"up, on": "No."}}, "on in up", 0.5),
        ({"answer_set": ["B", "C"], "tree": "[[1, 2], [3, 4]]"}, "cb", 1),
        ({"answer_set": ["B", "C"], "tree": "[[1, 2], [3, 4]]"}, "A-C", 0.5),
        ({"answer_set": ["x", "y"], "options": ["x", "y", "z"]}, "y, x", 1),
    ],
)
def test_a_set_of_anything(entry, typed, score):
    question = asked(prompt="Which?", **entry)
    mark = question.mark(typed)
    assert mark.score == score and mark.status != "malformed"
    assert question.mark(question.answer).status == "right"


def test_a_set_is_printed_and_exported_with_no_options_to_give_it_away():
    exam = gt.exam({"question": [PILES]})
    exam.save("out")
    assert "2, 7, 9" in Path("out/key.csv").read_text()
    [change] = gt.exam("out").export("quiz.xml", "moodle").changes
    assert "is an essay" in change


@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
@pytest.mark.parametrize("multiple_choice", [False, True])
def test_any_kind_takes_hints_and_feedback(kind, multiple_choice):
    entry = {"kind": kind, "level": "easy", "multiple_choice": multiple_choice}
    plain = asked(**entry)
    tried = [plain.form.write(answer) for _, answer in plain.slips]
    tried += [*dict(plain.options), *plain.form.few(), "977"]
    tried += [f"{heap} to 0" for heap in range(1, 9)]
    wrong = [
        t for t in dict.fromkeys(tried) if plain.mark(t).status in ("partial", "wrong")
    ]
    advised = asked(**entry, hints="Mine.", feedback={wrong[0]: "Foreseen."})
    assert advised.hints == ("Mine.", *plain.hints)
    for typed in [*wrong[:4], plain.answer]:
        before, after = plain.mark(typed), advised.mark(typed)
        assert after.score == before.score
        assert after.feedback == before.feedback + " Foreseen." * (typed == wrong[0])


@pytest.mark.parametrize(
    ("entry", "foreseen", "typed", "other"),
    [
        ({"answer_set": [2, 7, 9]}, "2, 7", "7,2", "2"),
        ({"answer": 8}, 6, "it is 6.0", "7"),
        ({"answer": 1.4, "tolerance": 0.05}, "0.7", "0.72", "0.8"),
        ({"answer": "MAX"}, "MIN", " min.", "nobody"),
        ({}, "Because.", "because", "Because of β."),
        ({"answer": "up", "options": ["up", "on", "in"]}, "on", "(b)", "c"),
    ],
)
def test_feedback_meets_its_answer_however_that_is_typed(entry, foreseen, typed, other):
    question = asked(prompt="?", **entry, feedback={foreseen: "Think again."})
    assert question.mark(typed).feedback.endswith("Think again.")
    assert question.mark(typed).status in ("partial", "wrong")
    assert "Think" not in question.mark(other).feedback


def test_feedback_is_not_given_in_a_variant_where_that_answer_is_right():
    entry = {"kind": "winner", "feedback": {"MAX": "Look again."}}
    exam = gt.exam({"seed": 1, "variants": 6, "question": [entry]})
    told = {
        (q.answer, "Look again." in q.mark("MAX").feedback) for q in exam.columns[0]
    }
    assert told == {("MAX", False), ("MIN", True)}


def test_advice_is_kept_in_the_record_and_leaves_the_fingerprint_alone():
    advice = {"hints": ["From 0."], "feedback": {"2, 7": "Go <on>."}}
    gt.exam({"question": [PILES | advice, PILES]}).save("out")
    exam = gt.exam("out")
    assert [question.hints for question in exam.variants[0]] == [("From 0.",), ()]
    assert exam.fingerprint == gt.exam({"question": [PILES, PILES]}).fingerprint
    sheet = saved([["student", 1, 2], ["a", "7 2", "7 2"]], Path("a.csv"))
    *_, page = exam.mark(sheet).save("marks.csv")
    assert page.read_text("utf-8").count("Go &lt;on&gt;.") == 1


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (PILES | {"answer": 2}, "in place of answer"),
        (PILES | {"answer_set": "2, 7"}, "answer_set is a list"),
        (PILES | {"answer_set": [[2]]}, "only numbers, and text"),
        (PILES | {"answer_set": ["up, then on", "in"]}, "cannot be typed as a list"),
        (PILES | {"tolerance": 1}, "tolerance is for"),
        (PILES | {"hints": [3]}, "hints must list texts"),
        (PILES | {"hints": ["\beta"]}, "control character"),
        (PILES | {"feedback": "No."}, "feedback must pair"),
        (PILES | {"feedback": {"2": {"5": "No."}}}, "both in quotes"),
        (PILES | {"feedback": {"2": "\beta"}}, "control character"),
        (PILES | {"feedback": {"9,7,2": "No."}}, "It is right"),
        (PILES | {"feedback": {"2, 7": "No.", "7 2": "Nay."}}, "twice"),
        ({"kind": "pruned", "feedback": {"Z9": "No."}}, "no leaf called"),
        ({"exercise": "minimax/write-minimax", "feedback": {"1": "No."}}, "its own"),
    ],
)
def test_advice_that_could_not_work_is_refused(entry, said):
    with pytest.raises(gt.GameTreeError, match=f"Question 1: .*{said}"):
        asked(**entry)


@pytest.mark.parametrize("kind", ["node-values", "entry-windows"])
def test_a_table_with_gaps_reads_back_as_it_is_written(kind):
    question, dice = gt.question(kind, 1), random.Random(0)
    for _ in range(30):
        cells = frozenset(dice.sample(sorted(question.key), 6))
        assert question.read(question.form.write(cells)) == cells
