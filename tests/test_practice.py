from pathlib import Path

import pytest
from test_quiz import enter, fill_in_the_key

import gametree as gt
from gametree.study import record
from gametree.study.record import FILE, Record


def saved():
    return Record(Path(FILE))


def after_a_restart(**options):
    record._shared.cache_clear()
    return gt.practice(**options)


def test_only_the_first_readable_attempt_counts(tmp_path):
    practice = gt.practice("value", seed=1)
    for typed in ("", "six"):
        enter(practice.quiz, [typed], submit=True)
    assert list(tmp_path.iterdir()) == []
    for typed in ("1234", practice.quiz.question.answer):
        enter(practice.quiz, [typed], submit=True)
    practice.ask()
    enter(practice.quiz, [practice.quiz.question.answer], submit=True)
    practice.ask()
    practice.quiz.reveal()
    assert gt.practice().record.kinds == {"value": {"asked": 3, "recent": [0, 1, 0]}}


def test_it_names_the_call_that_gives_the_question_again():
    practice = gt.practice(level="hard", cut=">", seed=2)
    call = practice.recipe.text.removeprefix("To have it again: ")
    assert eval(call) == practice.quiz.question


def test_mixed_practice_favours_a_missed_kind():
    saved().add([(kind, float(kind != "winner")) for kind in gt.QUESTION_KINDS])
    practice, kinds = gt.practice(level="easy", seed=3), []
    for _ in range(30):
        practice.ask()
        kinds.append(practice.quiz.question.kind)
    assert 8 <= kinds.count("winner") < 30


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_mock_exam_is_marked_only_at_the_end(level):
    practice = gt.practice(level=level, seed=4)
    practice.start_exam()
    exam, count = practice.exam, len(practice.exam.questions)
    for _ in range(count - 1):
        fill_in_the_key(exam.quiz)
        exam.quiz.form.on_enter()
        assert str(exam.quiz.reply) == ""
    for _ in range(2):
        exam.ask_to_finish()
    assert f"No answer to 1 question ({count})" in exam.finishing.message.text
    assert (saved().kinds, saved().exams) == ({}, [])
    for _ in range(2):
        exam.finishing.agree()
    assert f"You scored {(count - 1) / count:.0%}." in exam.status.text
    assert str(exam.quiz.reply).startswith("✓ Right.")
    enter(exam.quiz, ["1234"], submit=True)  # going over it changes nothing
    assert sum(kind["asked"] for kind in saved().kinds.values()) == count
    assert [taken["level"] for taken in saved().exams] == [level]

    later = after_a_restart(cut=">")
    later.pick_exam(0)
    assert later.exam.questions == exam.questions
    assert [mark.score for mark in later.exam.marks] == [1] * (count - 1) + [0]


def test_an_exam_points_out_a_typo_and_keeps_answers():
    practice = gt.practice(seed=5)
    practice.start_exam()
    exam = practice.exam
    enter(exam.quiz, ["???"], submit=True)
    assert (exam.at, str(exam.quiz.reply)[:11]) == (0, "Not marked.")
    exam.turn(1)
    exam.turn(-1)
    assert (exam.at, exam.quiz.form.values) == (0, ["???"])
    enter(exam.quiz, ["12"])
    exam.leave()
    practice.start_exam()
    assert exam.quiz.form.values == ["12"]


def test_an_exam_survives_a_restart_with_its_own_level_and_rules():
    practice = gt.practice(level="easy", cut=">", seed=6)
    practice.start_exam()
    practice.exam.turn(2)
    enter(practice.exam.quiz, ["A,B"])
    later = after_a_restart(level="hard")
    assert later.exam_button.description == "Resume exam"
    later.start_exam()
    assert later.exam.questions == practice.exam.questions
    assert (later.exam.at, later.exam.quiz.form.answer) == (2, "A,B")
    later.exam.ask_to_discard()
    assert saved().unfinished
    later.exam.discarding.agree()
    assert (saved().unfinished, saved().exams, saved().kinds) == ({}, [], {})


def test_one_exam_in_two_notebooks_keeps_both_answers_and_counts_once():
    one = gt.practice(seed=7)
    one.start_exam()
    other = after_a_restart()
    other.start_exam()
    other.exam.turn(2)
    for practice in (one, other):
        fill_in_the_key(practice.exam.quiz)
    for practice in (one, other):
        practice.exam.ask_to_finish()
        practice.exam.finishing.agree()
    assert [exam["score"] for exam in saved().exams] == [round(2 / 6, 3)]
    assert saved().kinds["value"]["asked"] == 1


def test_a_damaged_file_is_reported():
    Path(FILE).write_text("{")
    assert "is damaged" in gt.practice().news.text


@pytest.mark.parametrize(
    "options",
    [{"kind": "prune"}, {"level": "brutal"}, {"seed": []}, {"file": 3}, {"cut": "<"}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(gt.GameTreeError):
        gt.practice(**options)
