import pytest

import gametree as gt
from gametree.study import written
from gametree.study.quiz import Quiz


def enter(quiz, values, submit=False):
    """What the browser sends when the boxes change."""
    quiz.form.hear(values, submit, quiz.form.serial)


def fill_in_the_key(quiz):
    question = quiz.question
    if question.entry == "fields":
        rows = dict(row.split(": ") for row in question.answer.split("; "))
        cells = (
            [*rows[node].split(", ", len(columns) - 1), "", ""][: len(columns)]
            for node, columns in question.fields
        )
        enter(quiz, [cell for row in cells for cell in row])
    elif question.options:
        enter(quiz, [k in question.answer.split(",") for k, _ in question.options])
    elif question.pickable:
        for name in question.form.picked(question.answer):
            assert name in quiz.picker.data["pickable"]
            quiz.form.pick(name)
    else:
        enter(quiz, [question.answer])


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
def test_every_kind_can_be_answered(kind, level):
    marks = []
    quiz = Quiz(gt.question(kind, 1, level=level), marks.append)
    untouched = quiz.poster()
    quiz.submit()
    fill_in_the_key(quiz)
    quiz.submit()
    quiz.reveal()
    assert quiz.poster() == untouched
    quiz.clear()
    quiz.submit()
    statuses = [mark.status for mark in marks]
    assert statuses == ["unanswered", "right", "unanswered"]


def test_typing_and_clicking_are_one_answer():
    quiz = Quiz(gt.question("pruned", tree=[[6, 9, 8], [4, 11, 2], [7, 5, 12]]))
    enter(quiz, ["d-f"])
    assert quiz.picker.data["pressed"] == ["D", "E", "F"]
    for leaf in "ID":
        quiz.form.pick(leaf)
    assert quiz.form.data["values"] == ["E,F,I"]


@pytest.mark.parametrize(
    ("name", "typed", "lit"),
    [
        ("strategies/complete-a-strategy", "k-m", "KLM"),
        ("strategies/complete-a-strategy", "none", ""),
        ("minimax/tied-moves", "n1 n3, n", ["N1", "N3"]),
        ("alpha-beta/best-order", "hig", "HIG"),
    ],
)
def test_the_picture_shows_what_is_typed(name, typed, lit):
    quiz = gt.exercise(name)
    enter(quiz, [typed])
    assert quiz.picker.data["pressed"] == list(lit)


def test_the_stepper_opens_at_the_mistake():
    quiz = Quiz(gt.question("pruned", tree=[[6, 9, 8], [4, 11, 2], [7, 5, 12]]))
    enter(quiz, ["E,F"], submit=True)
    quiz.reply.toggle()
    (stepper,) = quiz.reply.below.children
    step = stepper.film.steps[stepper.step]
    assert (step.kind, step.node) == ("cut", "N3")


def test_keys_typed_for_the_last_question_are_dropped():
    quiz = Quiz(gt.question("value"))
    old = quiz.form.serial
    quiz.load(gt.question("node-values"))
    quiz.form.hear(["7"], True, old)
    assert quiz.form.answer == ""


def test_states_of_a_graph_can_be_clicked():
    graph = gt.position_graph(gt.games.TakeAway(2, 3))
    state = next(iter(graph))
    rest = {"hints": ["a", "b"], "why": "So.", "picture": graph}
    quiz = Quiz(written.things("Which?", [state], graph, str, **rest))
    before = quiz.picker.scene
    quiz.form.pick(str(state))
    assert quiz.picker.scene != before
    assert quiz.question.mark(quiz.form.answer).status == "right"


def test_hints_come_one_at_a_time():
    exercise = gt.exercise("minimax/write-minimax")
    shown = [exercise.hint().count("Hint ") for _ in range(4)]
    assert shown == [1, 2, 3, 3]
    assert repr(exercise.hint(1)) == f"Hint 1: {exercise.question.hints[0]}"
    assert "def minimax(game, state):" in str(exercise.solution())


@pytest.mark.parametrize(
    ("name", "answer", "status"),
    [
        *(
            ("colouring/losing-piles", typed, "right")
            for typed in [
                "6 12 18",
                "{18, 6, 12}",
                "6, 12 and 18.",
                [6, 12, 18],
                {6, 12, 18},
            ]
        ),
        ("colouring/losing-piles", "6", "partial"),
        ("colouring/losing-piles", range(1, 21), "wrong"),
        ("colouring/losing-piles", "none", "wrong"),
        ("colouring/losing-piles", "6, 12, 24", "malformed"),
        ("minimax/tied-moves", "n3 n1", "right"),
        ("sss-star/against-alpha-beta", "bcef", "right"),
        ("games-and-trees/which-games-fit", "connect four, Chess", "right"),
        ("games-and-trees/nine-factorial", 3, "right"),
        ("games-and-trees/nine-factorial", "1, 3", "malformed"),
        ("games-and-trees/count-nodes", 121.0, "right"),
        ("games-and-trees/count-nodes", "1,121", "wrong"),
        ("games-and-trees/count-nodes", "many", "malformed"),
    ],
)
def test_answers_are_read_as_people_give_them(name, answer, status):
    assert gt.exercise(name).check(answer).status == status


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("minimax/backup", "Did you mean 'minimax/back-up'"),
        ("write-minimax", "Did you mean 'minimax/write-minimax'"),
        ("minimax", "minimax/tied-moves"),
        ("../minimax", "the lessons are alpha-beta, chance, colouring"),
        (3, "no exercise called 3"),
    ],
)
def test_an_unknown_name_is_refused_helpfully(name, said):
    with pytest.raises(gt.GameTreeError, match=said):
        gt.exercise(name)


def test_a_mark_is_saved_before_it_shows():
    shown = []
    quiz = Quiz(gt.question("value"), lambda _: shown.append(str(quiz.reply)))
    enter(quiz, [quiz.question.answer], submit=True)
    assert shown == [""] and "Right" in str(quiz.reply)
