"""The sheets that teachers have: workbooks, and what forms and Moodle export."""

import datetime
from pathlib import Path

import openpyxl
import pytest
from simulated_class import saved
from test_class_marking import HEAD, ROWS, TOTALS, TREE
from test_exam_files import NASTY, everything_in, exam_of

import gametree as gt

ANSWERS = ["3", "E,F", "8"]
WORDED = ["1. What is the value?", "2) Which leaves,\nif any?", "3. How many?"]
FORMS = ["ID", "Start time", "Completion time", "Email", "Name"]
MOODLE = ["Last name", "First name", "ID number", "Email address", "Grade/7.00"]


@pytest.fixture(scope="module")
def exam():
    own = {"prompt": "How many?", "answer": "8", "marks": 1}
    return exam_of({"kind": "value"}, {"kind": "pruned", "marks": 4}, own, tree=TREE)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save("a.xlsx")
    return "a.xlsx"


@pytest.fixture(params=["csv", "xlsx"])
def write(request):
    if request.param == "xlsx":
        return lambda *rows: workbook([["Notes"]], rows)
    return lambda *rows: saved(rows, Path("a.csv"))


@pytest.mark.parametrize(
    ("head", "row", "student"),
    [
        (["Timestamp", "Email Address", *WORDED], ["1/2/26", "a@x.test"], "a@x.test"),
        (["E-mail", "Q1: value", "Q2 - pruned", "Q3:own"], ["a@x.test"], "a@x.test"),
        (["First Name", "Surname", "1", "2", "3"], ["Ada", "Li"], "Ada Li"),
        ([*FORMS, *WORDED], [1, "", "", "a@x.test", "Ada"], "a@x.test"),
        ([*FORMS, "Full name", *WORDED], [1, "", "", "anonymous", "", "Ada"], "Ada"),
        (["Name", "Which variant is yours?", *WORDED], ["Ada", "Variant 1"], "Ada"),
        (
            [
                "Username",
                *(f"{WORDED[0]} [{w}]" for w in ("Score", "Feedback")),
                *WORDED,
            ],
            ["a@x.test", "-- / 0", ""],
            "a@x.test",
        ),
        (
            [*FORMS, f"Points - {WORDED[0]}", f"Feedback - {WORDED[0]}", *WORDED],
            [1, "", "", "a@x.test", "Ada", 0, ""],
            "a@x.test",
        ),
        (
            [*MOODLE, "Response 1", "Response 2", "Response 3"],
            ["Li", "Ada", "", "a@x.test", "-"],
            "a@x.test",
        ),
    ],
)
def test_an_export_is_marked_as_it_comes(exam, write, head, row, student):
    results = exam.mark(write(head, [*row, *ANSWERS]))
    assert results.totals == {student: 7}
    results.save("marks.csv")
    assert exam.mark("marks.csv").totals == {student: 7}


def test_moodles_responses_beside_its_questions(write):
    exam = exam_of({"kind": "minimax-values"}, {"kind": "value"}, tree=TREE)
    parts = ["Question", "Response", "Right answer"]
    head = [*MOODLE, *(f"{part} {n}" for n in (1, 2) for part in parts)]
    table = "part 1: 3; part 2: 3; part 3: 2; part 4: 9"
    row = ["Li", "Ada", "", "a@x.test", "", "Give…", table, "3", "It is 3", "-", "3"]
    results = exam.mark(write(head, row))
    assert (results.totals, results.to_check) == ({"a@x.test": 3}, [])


@pytest.mark.parametrize("head", [FORMS, ["ID", "Day", "Room", "Email", "Name"]])
def test_a_row_counter_hides_no_second_submission(exam, write, head):
    people = ["a@x.test", "b@x.test", "A@x.test"]
    rows = [[n, "", "", who, "", *ANSWERS] for n, who in enumerate(people, 1)]
    with pytest.raises(gt.GameTreeError, match=r"Row 4: .*is in row 2 too"):
        exam.mark(write([*head, *WORDED], *rows))


def test_an_anonymous_form_names_nobody(exam, write):
    sheet = write([*FORMS, *WORDED], [1, "", "", "anonymous", "", *ANSWERS])
    with pytest.raises(gt.GameTreeError, match="No column names the students"):
        exam.mark(sheet)


def test_a_workbooks_numbers_dates_and_rows(exam):
    day = datetime.datetime(2026, 1, 2)
    rows = [[1001, 1.0, 3.0, "E,F", 8], [], [1002, 1, day, None, 7.5]]
    results = exam.mark(
        workbook([["Class test"], [], ["id", "variant", 1, 2, 3], *rows])
    )
    assert results.totals == {"1001": 7, "1002": None}
    assert results.to_check[0].startswith("Row 6, 1002, question 1: A spreadsheet")


def test_a_workbook_is_refused(exam):
    with pytest.raises(gt.GameTreeError, match="More than one sheet"):
        exam.mark(workbook([HEAD, ROWS[0]], [HEAD, ROWS[1]]))
    for data in (b"", b"student,1", Path("a.xlsx").read_bytes()[:900]):
        Path("a.xlsx").write_bytes(data)
        with pytest.raises(gt.GameTreeError, match="workbook is damaged"):
            exam.mark("a.xlsx")


def test_the_marks_as_a_workbook_keep_text_as_text(exam):
    rows = [[name, 1, *answers] for name, _, *answers in ROWS]
    rows.append([NASTY, 1, "1/2", "", "=8"])
    exam.mark(saved([HEAD, *rows], Path("a.csv"))).save("marks.xlsx")
    *_, last = openpyxl.load_workbook("marks.xlsx").active
    assert [(c.value, c.data_type) for c in last[:3:2]] == [(NASTY, "s"), ("1/2", "s")]
    assert (last[2].number_format, last[-2].value) == ("@", 1)
    assert exam.mark("marks.xlsx").totals == {**TOTALS, NASTY: 1}


def test_the_only_variant_need_not_be_given(exam, write):
    sheet = write(["student", "variant", 1, 2, 3], ["Ada", "", *ANSWERS])
    assert exam.mark(sheet).totals == {"Ada": 7}


def test_the_blank_sheet_is_filled_in_marked_and_never_replaced(tmp_path):
    exam = exam_of({"kind": "value"}, {"prompt": "Why?"}, variants=2)
    exam.save("out")
    book = openpyxl.load_workbook("out/answers.xlsx")
    [headings] = book.active.values
    assert headings[:5] == ("student", "variant", "Q1: value", "Q2: own", "mark 2")
    assert book.active.column_dimensions["C"].number_format == "@"
    book.active.append(["Ada", "2", exam.variants[1][0].answer, None, "1"])
    book.save("out/answers.xlsx")
    assert gt.exam("out").mark("out/answers.xlsx").totals == {"Ada": 3}

    other = exam_of({"kind": "value"}, {"prompt": "Why?"}, variants=2, seed=1)
    with pytest.raises(gt.GameTreeError, match=f"sheet is for .*{exam.fingerprint}"):
        other.mark("out/answers.xlsx")
    before = everything_in(tmp_path)
    with pytest.raises(gt.GameTreeError, match="has been filled in"):
        other.save("out", overwrite=True)
    assert everything_in(tmp_path) == before
