"""Exercises keep a learner's work, and `gt.progress` sums it up."""

from pathlib import Path

import pytest
from test_quiz import enter, fill_in_the_key

import gametree as gt
from gametree.study import record, written
from gametree.study.course_view import syllabus
from gametree.study.quiz import Quiz

CUT, PILES = "alpha-beta/first-cut", "colouring/losing-piles"


def tomorrow(name):
    record._shared.cache_clear()
    return gt.exercise(name)


def is_shown(widget):
    return widget.layout.display != "none"


@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
@pytest.mark.parametrize("multiple_choice", [False, True])
def test_a_form_takes_back_any_answer_that_it_gave(kind, multiple_choice):
    question = gt.question(kind, 1, level="easy", multiple_choice=multiple_choice)
    first, second = Quiz(question), Quiz(question)
    fill_in_the_key(first)
    second.load(question, first.form.answer)
    assert second.form.values == first.form.values
    assert question.mark(second.form.answer).status == "right"


def test_the_answer_its_mark_and_the_hints_come_back():
    exercise = gt.exercise(CUT)
    exercise.next_hint()
    enter(exercise, ["E,F"], submit=True)
    again = tomorrow(CUT)
    assert (again.form.values, again.hinted) == (["E,F"], 1)
    assert is_shown(again.reply) and str(again.reply) == str(exercise.reply)
    assert again.picker.scene == exercise.picker.scene
    assert again.poster() == gt.exercise(CUT, file=None).poster()


def test_a_draft_does_not_take_the_mark_of_an_earlier_answer():
    exercise = gt.exercise(CUT)
    enter(exercise, ["E,F,I"], submit=True)
    enter(exercise, ["?"], submit=True)
    again = tomorrow(CUT)
    assert (again.form.answer, is_shown(again.reply)) == ("?", False)
    assert is_shown(again.last) and again.last_mark.text.startswith("✓ Right.")
    again.show_last_answer()
    assert again.reply.code.text == "E,F,I"


def test_a_function_is_remembered_and_a_blank_one_does_not_replace_it():
    def minimax(game, state):
        return 0

    def blank(game, state): ...

    gt.exercise("minimax/write-minimax").check(minimax)
    again = tomorrow("minimax/write-minimax")
    assert again.check(blank).status == "unanswered"
    again.show_last_answer()
    assert again.last_mark.text.startswith("✗") and "return 0" in again.reply.code.text


def test_running_a_hint_cell_again_gives_no_more_away():
    said = [tomorrow(CUT).hint() for _ in range(3)]
    assert said[0] == said[2] and tomorrow(CUT).hinted == 1
    tomorrow(CUT).hint(3)
    assert (tomorrow(CUT).hint(), tomorrow(CUT).hinted) == (said[0], 3)


def test_nothing_is_written_unasked(tmp_path):
    enter(gt.exercise(CUT), [""], submit=True)
    gt.exercise(CUT, file=None).check("E,F,I")
    gt.progress()
    assert list(tmp_path.iterdir()) == []


def test_an_open_exercise_follows_another_notebook_and_a_deletion():
    one, other = gt.exercise(CUT), tomorrow(CUT)
    enter(one, ["E,F,I"], submit=True)
    other.link.refresh()
    assert (other.form.answer, str(other.reply)[:8]) == ("E,F,I", "✓ Right.")
    Path(record.FILE).unlink()
    other.link.refresh()
    assert (other.form.answer, is_shown(other.reply)) == ("", False)
    enter(one, ["E"])
    assert tomorrow(CUT).work == {"draft": "E"}


def test_the_syllabus_has_every_exercise_once():
    names = [name for lesson in syllabus() for name in lesson.exercises]
    built = [name for each in written.lessons() for name in written.exercises_of(each)]
    assert sorted(names) == sorted(built)
    numbers = [*range(1, 13), *range(14, 17)]  # 13 is for teachers
    for number, lesson in zip(numbers, syllabus(), strict=True):
        assert lesson.title.startswith(f"{number}. ")
        places = [heading.partition(". ")[0] for heading in lesson.exercises.values()]
        assert places == [str(i) for i in range(1, len(places) + 1)]


def test_the_course_view_says_what_is_done_missed_and_next():
    view = gt.progress()
    assert "Next: lesson 1 (Games and their trees), exercise 1" in view.advice.text
    gt.exercise(PILES).check("6")
    gt.exercise(CUT).hint()
    gt.exercise(CUT).check("E,F,I")
    gt.exercise(CUT).solution()  # after a right answer, this is no help
    gt.exercise("minimax/back-up").solution()
    view = gt.progress()
    assert view.summary.text.startswith("1 of ") and "2 missed" in view.summary.text
    assert "Next: lesson 4 (Alpha-beta), exercise 2 (What a cut" in view.advice.text
    assert "Worth another try: lesson 2" in view.advice.text
    assert view.lessons.data["rows"][2:4] == [
        ["3. Minimax", "0", "1", "8"],
        ["4. Alpha-beta", "1", "0", "13"],
    ]
    assert view.exercises.data["rows"][0] == ["1. A first cut", "✓ Right", "1 hint"]


def test_a_reset_takes_two_steps_and_only_what_it_names():
    for name in (CUT, PILES):
        gt.exercise(name).check("none")
    gt.practice().quiz.reveal()
    view = gt.progress()
    view.ask_to_reset(syllabus()[3])
    view.resetting.dismiss()
    view.resetting.agree()
    assert tomorrow(CUT).work
    view.ask_to_reset(syllabus()[3])
    view.resetting.agree()
    assert (
        not tomorrow(CUT).work and tomorrow(PILES).work and gt.practice().record.kinds
    )
    view.ask_to_reset(None)
    view.resetting.agree()
    assert not tomorrow(PILES).work and not gt.practice().record.kinds
