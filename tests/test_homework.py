"""Homework: its notebook, what a student keeps and hands in, and marking a folder."""

import csv
import json
import random
import re
import runpy
import shutil
from pathlib import Path

import nbformat
import pytest
from simulated_class import answer_to, give, hand_in, opened, saved
from test_remembering import is_shown

import gametree as gt
from gametree.cli import main
from gametree.exams.exports.notebook import unpack

SAMPLES = Path(__file__).parent / "samples"
PILES = {"prompt": "Which?", "answer_set": [2, 7, 9], "marks": 3, "hints": ["a", "b"]}
SMALL = {"title": "Week 1", "question": [PILES, {"prompt": "How many?", "answer": 8}]}
HOME, IN = Path("home"), Path("in")


@pytest.fixture(scope="module")
def exam():
    return gt.exam(SAMPLES / "homework.toml")


def notebook_of(exam, name="homework.ipynb", **options):
    return exam.export(name, "notebook", **options).path


def packed_in(notebook):
    return nbformat.read(notebook, 4).cells[1].source.split('"""')[1]


def rows_in(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def small_hand_in(student, *answers, folder=IN, exam=SMALL):
    notebook = notebook_of(gt.exam(exam), overwrite=True)
    homework = opened(notebook, HOME / folder / student)
    for number, answer in enumerate(answers, 1):
        give(homework.question(number), answer)
    return hand_in(homework, student, folder)


# The notebook


def test_it_is_a_valid_notebook_in_which_no_key_or_seed_can_be_read(exam):
    notebook = notebook_of(exam)
    nbformat.validate(nbformat.read(notebook, 4))
    text = notebook.read_text()
    keys = [q.answer for row in exam.variants for q in row if len(q.answer) > 4]
    for secret in [*keys, "heron", "Go on past", "Start from", "won pile", "<pruning>"]:
        assert secret not in text and json.dumps(secret)[1:-1] not in text
    within = json.dumps(unpack(packed_in(notebook)))
    assert "Go on past" in within
    assert not re.search("heron|Seed|won pile|at least as good", within)
    assert json.dumps(exam.variants[0][5].solution.source)[1:-1] not in within


def test_a_notebook_of_one_variant_holds_no_other(exam):
    notebook = notebook_of(exam, variant=2)
    within = unpack(packed_in(notebook))
    assert list(within["variants"]) == ["2"]
    assert len(list(filter(None, within["record"]["trees"]))) == 2
    assert opened(notebook, HOME).questions[0] == exam.variants[1][0]


def test_homework_that_could_never_be_marked_is_not_written(capsys):
    Path("e.toml").write_text('[[question]]\nkind = "value"')
    assert main(["export", "e.toml", "--to", "notebook", "-o", "h.ipynb"]) == 2
    assert "Save it first" in capsys.readouterr().err and not Path("h.ipynb").exists()


def test_every_variant_is_dealt_and_each_student_keeps_theirs(exam):
    notebook = notebook_of(exam)
    dealt = [opened(notebook, HOME / str(n)).variant for n in range(60)]
    assert set(dealt) == {"1", "2", "3"}
    assert dealt[:9] == [opened(notebook, HOME / str(n)).variant for n in range(9)]


def test_work_is_kept_apart_from_other_homework_and_the_course(exam):
    notebook, other = notebook_of(exam), notebook_of(gt.exam(SMALL), "other.ipynb")
    quiz = opened(notebook, Path()).question(2)
    quiz.next_hint()
    give(quiz, "7 2")
    assert opened(other, Path()).question(2).form.answer == ""
    gt.progress().reset()
    again = opened(notebook, Path()).question(2)
    assert again.form.answer == "7 2" and again.hints.text == "Hint 1: Start from 0."
    assert str(again.reply).endswith("which scores 2/3. Go on past 7.")


def test_solutions_stay_closed_until_the_teacher_opens_them(exam):
    closed = opened(notebook_of(exam), HOME)
    give(closed.question(1), "none")
    assert closed.question(1).reply.run is None
    for quiz in map(closed.question, range(1, 7)):
        assert not is_shown(quiz.solution_button)
        with pytest.raises(gt.GameTreeError, match="has not opened"):
            quiz.solution()

    later = opened(notebook_of(exam, solutions=True, overwrite=True), HOME)
    assert later.question(1).form.answer == "none" and later.question(1).reply.run
    assert all(is_shown(later.question(n).solution_button) for n in range(1, 7))
    assert "Answer: 2, 7, 9\nFrom each of them" in str(later.question(2).solution())


def test_a_damaged_notebook_says_so(exam):
    packed = packed_in(notebook_of(exam))
    for text in (packed[:-200], packed.replace("A", "B"), "", "é"):
        with pytest.raises(gt.GameTreeError, match="damaged"):
            gt.homework(text)


def test_a_notebook_and_a_sheet_of_format_1_still_open(exam):
    homework = opened(SAMPLES / "homework-v1.ipynb", HOME)
    assert homework.question(2).check("9 7 2").status == "right"
    assert homework.questions[0] == exam.variants[int(homework.variant) - 1][0]
    IN.mkdir()
    shutil.copy(SAMPLES / "hand-in-v1.csv", IN)
    assert exam.mark(IN).totals == {"Zoë O'Neil": 4 + 2 + 0 + 1}


# Handing in


def test_the_student_sees_what_is_blank_but_no_mark_that_was_not_asked_for(exam):
    homework = opened(notebook_of(exam), HOME)
    give(homework.question(1), "Z")
    give(homework.question(2), "2 7")
    give(homework.question(4), "8", check=False)
    give(homework.question(5), "Since…", check=False)
    card = homework.hand_in()
    assert [state for _, _, state in card.table.data["rows"]] == [
        *("Cannot be read", "Partly right", "Blank", "Not marked yet"),
        *("For your teacher to mark", "Blank"),
    ]
    assert (
        card.gaps.text == "Still blank: questions 3 and 6. Cannot be read: question 1."
    )
    card.download = lambda *_: pytest.fail("it has no name")
    card.save()
    assert "name" in card.news.text


def test_the_sheet_has_the_last_answer_the_first_and_the_hints():
    notebook = notebook_of(gt.exam(SMALL))
    today = opened(notebook, HOME)
    for answer in ("2,", "2 7"):
        give(today.question(1), answer)
    for answer in ("??", "6"):  # what cannot be read is no attempt
        give(today.question(2), answer)
    today.question(1).next_hint()
    hand_in(today, "Ann", IN).unlink()

    tomorrow = opened(notebook, HOME)
    assert tomorrow.hand_in().news.text == ""
    give(tomorrow.question(1), "2 7 9", check=False)
    tomorrow.question(2).clear()
    card = tomorrow.hand_in()
    assert card.student.text == "Ann" and "have changed" in card.news.text
    [row] = rows_in(sheet := hand_in(tomorrow, "Ann", IN))
    assert sheet.name == "week-1_ann.csv"
    assert [*row.values()][:8] == ["Ann", "1", "2 7 9", "2,", "1", "6", "6", "0"]
    assert gt.exam(SMALL).mark(sheet).totals == {"Ann": 3}


def test_code_is_checked_for_the_student_but_never_run_for_the_teacher(exam):
    notebook = notebook_of(exam)
    Path("cell.py").write_text(nbformat.read(notebook, 4).cells[-3].source)
    runpy.run_path("cell.py", {"homework": (homework := opened(notebook, HOME))})
    quiz = homework.question(6)
    assert quiz.question.hints[0] == "A leaf is worth its own value."
    assert quiz.question.hints[1:] and "answer" not in quiz.work
    assert quiz.check(quiz.question.answer).status == "right"
    [row] = rows_in(hand_in(homework, "Ann", IN))
    assert row["6"] == quiz.question.solution.source
    assert exam.mark(IN).to_check == [
        "Row 2, Ann, question 6: This question is marked by hand."
    ]


@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
def test_the_teacher_s_mark_is_the_one_that_the_student_saw(kind):
    exam = gt.exam({"seed": 5, "question": [{"kind": kind, "marks": 100}]})
    notebook, dice, seen = notebook_of(exam), random.Random(kind), {}
    for student in "abcd":
        homework = opened(notebook, HOME / student)
        quiz, question = homework.question(1), exam.variants[0][0]
        give(quiz, question.answer if student == "a" else _a_slip(question, dice))
        if question.fields and student in "cd":  # with gaps, and signs that part cells
            odd = ["", "", "2,5", "minus 3", "-"] if "values" in kind else [""]
            values = [dice.choice([v] * 9 + odd) for v in quiz.form.values]
            quiz.form.hear(values, True, quiz.form.serial)
        mark = question.mark(quiz.form.answer)
        is_read = mark.status != "malformed"
        seen[student] = round(100 * mark.score, 2) if is_read else None
        hand_in(homework, student, IN)
    assert exam.mark(IN).totals == seen and seen["a"] == 100


def _a_slip(question, dice):
    slips = [question.form.write(answer) for _, answer in question.slips]
    readable = [s for s in slips if question.mark(s).status != "malformed"]
    return dice.choice(readable or [question.answer])


# Marking


def test_a_class_is_marked_from_its_folder_at_any_depth(exam, capsys):
    notebook, dice, due = notebook_of(exam, variant=2), random.Random(1), {}
    at_once = 0
    for number in range(12):
        student = f"Student {number:02}"
        homework, due[student] = opened(notebook, HOME / student), 0
        first = dice.choice(["2, 7", "7,2", "2 7 9"])
        at_once += first == "2 7 9"
        give(homework.question(1), answer_to(homework.questions[0], 0, dice) or "none")
        give(homework.question(2), first)
        for at in (1, 2, 4):
            give(homework.question(at), homework.questions[at - 1].answer)
            due[student] += exam.marks[at - 1]
        hand_in(homework, student, IN / "group" / f"{student}_assignsubmission_file")
    assert main(["mark", str(SAMPLES / "homework.toml"), "in", "-o", "marks.csv"]) == 0
    assert "12 students, 12 with a total" in capsys.readouterr().out
    assert {r["student"]: float(r["total"]) for r in rows_in("marks.csv")} == due

    report = Path("marks-report.html").read_text("utf-8")
    cells = re.sub("<.*?>", "|", report).replace("||", "|")
    assert f"|3|3|12|0|0|0|{at_once}|0|" in cells
    assert f"|2|2, 7|2, 7, 9|{12 - at_once}|" in cells
    assert "slips at the first attempt" in report and "what you get if you" in report
    assert "|Student 11|2|8|0|" in cells and "11_assignsubmission_file/" in cells
    assert exam.mark("marks.csv")._repr_html_() in report  # nothing is lost on the way


def test_no_mark_in_a_sheet_is_trusted():
    [row] = rows_in(sheet := small_hand_in("Ann", "2", "7"))
    row |= {"mark 1": "3", "Q2 mark": "2 for all", "total": "5"}
    saved([row.keys(), row.values()], sheet)
    small_hand_in("Bo", "2 7 9", "7")
    results = gt.exam(SMALL).mark(IN)
    assert (results.totals, results.to_check) == ({"Ann": 1, "Bo": 3}, [])
    results.save("marks.csv")
    assert gt.exam(SMALL).mark("marks.csv").totals == results.totals


def test_a_bad_file_is_listed_by_name_and_stops_no_other():
    good = small_hand_in("Ann", "2 7 9", "8").read_text()
    small_hand_in("Cy", "2 7 9", "8", exam=SMALL | {"title": "Week 2"})
    head, row = good.replace("Ann", "Di").splitlines()
    faults = {
        "cut.csv": (f"{head}\n{row[:12]}", "cut short"),
        "empty.csv": ("", "No row has the headings"),
        "binary.csv": ("\0\1\2", "not plain text"),
        "variant.csv": (f"{head}\n{row.replace('Di,1', 'Di,7')}", "no variant"),
        "two.csv": (f"{head}\n{row}\n{row}", "2 students"),
        "only-marks.csv": ("student,mark 1,mark 2\nEd,3,2", "only a mark"),
        "book.xlsx": (good, "damaged"),
        "homework.ipynb": ("{}", "no sheet"),
    }
    for name, (text, _) in faults.items():
        (IN / name).write_text(text)
    (IN / "__MACOSX").mkdir()
    for litter in ("__MACOSX/a.csv", ".DS_Store", "~$book.xlsx"):
        (IN / litter).write_text("x")
    results = gt.exam(SMALL).mark(IN)
    assert results.totals == {"Ann": 5}
    listed = dict(line.split(": ", 1) for line in results.to_check)
    assert "This sheet is for" in listed.pop("week-2_cy.csv")
    assert listed.keys() == faults.keys()
    assert all(said in listed[name] for name, (_, said) in faults.items())
    assert all(
        name in results._repr_html_() and name in repr(results) for name in faults
    )


def test_of_two_hand_ins_the_later_is_marked_and_the_other_listed():
    late = small_hand_in("Ann Lee", "2 7 9", "8", folder=IN / "b")
    for place in "ac":
        early = small_hand_in("ann  lee", "2", "8", folder=IN / place)
        early.write_text(re.sub(r",\d{4}-", ",2001-", early.read_text()))
    shutil.copy(late, IN / "copy.csv")
    results = gt.exam(SMALL).mark(IN)
    assert results.totals == {"Ann Lee": 5}
    assert [line.partition(":")[0] for line in results.to_check] == [
        *("a/week-1_ann-lee.csv", "c/week-1_ann-lee.csv", "copy.csv")
    ]
    assert "is later" in results.to_check[0] and "same answers" in results.to_check[2]
    with pytest.raises(gt.GameTreeError, match="holds the answers"):
        results.save(early, overwrite=True)


def test_a_wrong_key_is_mended_after_the_class_has_handed_in():
    small_hand_in("Ann", "2 7 9", "9")
    gt.exam(SMALL).mark(IN).save("marks.csv")
    [row] = rows_in("marks.csv")
    row = {k: v for k, v in row.items() if not k.startswith("gametree exam")}
    mended = SMALL | {"question": [PILES, {"prompt": "How many?", "answer": 9}]}
    sheet = saved([row.keys(), row.values()], Path("marks.csv"))
    assert (row["total"], gt.exam(mended).mark(sheet).totals) == ("3", {"Ann": 5})


def test_a_student_s_text_stays_text():
    student = '=<b>"A", & B'
    small_hand_in(student, "-2, 7", "<script>", folder=IN / "x")
    results = gt.exam(SMALL).mark(IN)
    sheet, *pages = results.save("marks.csv")
    assert list(results.totals) == [student]
    assert rows_in(sheet)[0]["student"] == f"'{student}"
    assert not any(re.search("<b>|<script>", page.read_text("utf-8")) for page in pages)


def test_a_folder_with_nothing_to_mark_is_refused():
    IN.mkdir()
    (IN / "download.zip").write_text("x")
    with pytest.raises(gt.GameTreeError, match=r"(?s)Unpack.*download\.zip"):
        gt.exam(SMALL).mark(IN)
