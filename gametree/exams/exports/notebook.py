"""Homework: one notebook of live quizzes, with every variant packed inside it."""

import json
import textwrap
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from gametree.exams.contents import Contents, answer_line
from gametree.exams.exports.content import (
    NotebookCell,
    inert,
    new_cell,
    notebook_of,
    without_maths,
)
from gametree.exams.own_question import OwnQuestion
from gametree.exams.record import write_record
from gametree.model.errors import GameTreeError
from gametree.model.words import numeral
from gametree.questions.question import Question

HOMEWORK_VERSION = 1
NOTEBOOK_ADVICE = (
    "Give students that file alone, or add it to a site. A determined one can get the "
    "keys out of it. Put the sheets that they hand in into a folder, and mark that."
)
HOW_TO_WORK = (
    "Press **▶ Start** above, or choose **Run ▸ Run All Cells**, each time that you "
    "open this notebook. Your answers are kept as you go, in a file beside it. You may "
    "check an answer as often as you like. The last one counts, and your teacher also "
    "sees the first, and how many hints you took. **Hand in** is at the end."
)
OPENING = '''\
# The questions are packed in here. Run this cell, and leave it as it is.
import gametree as gt

homework = gt.homework("""
{packed}
""")'''
FIXED = {"editable": False, "deletable": False}


def homework_notebook(
    exam: Contents, variants: Sequence[int], solutions: bool
) -> tuple[bytes, list[str]]:
    """The file; and for each question, how it differs from the paper."""
    title, instructions = (
        without_maths(inert(text), "span") for text in (exam.title, exam.instructions)
    )
    heading = [f"# {title}", instructions, HOW_TO_WORK, inert(exam.credit_rules)]
    opening = OPENING.format(packed=pack(exam, variants, solutions))
    cells = [
        new_cell("markdown", "heading", "\n\n".join(heading), FIXED),
        new_cell(
            "code", "packed", opening, FIXED | {"jupyter": {"source_hidden": True}}
        ),
    ]
    for number, question in enumerate(exam.variants[0], 1):
        cells += _asking(number, question, exam.marks[number - 1])
    cells.append(new_cell("markdown", "ending", "## Hand in", FIXED))
    cells.append(new_cell("code", "hand-in", "homework.hand_in()", FIXED))
    change = "is checked in the notebook, but is for you to mark: no code is run here"
    changes = [change if q.entry == "code" else "" for q in exam.variants[0]]
    return notebook_of(cells), changes


def _asking(number: int, question: Question, marks: float) -> Iterator[NotebookCell]:
    worth = f"{numeral(marks)} mark{'s' * (marks != 1)}"
    title = "" if isinstance(question, OwnQuestion) else f": {inert(question.title)}"
    heading = f"## Question {number}{title} ({worth})"
    yield new_cell("markdown", f"question-{number}", heading, FIXED)
    quiz = f"homework.question({number})"
    yield new_cell("code", f"quiz-{number}", quiz, FIXED)
    if isinstance(question, OwnQuestion) and question.entry == "code":
        imports, function = question.given["imports"], question.given["function"]
        source = f"{imports}\n\n\n{question.code}\n\n\n{quiz}.check({function})"
        yield new_cell("code", f"answer-{number}", source, {"deletable": False})


def pack(exam: Contents, variants: Sequence[int], solutions: bool) -> str:
    """Not to be read at a glance. It holds nothing that the quizzes do not need."""
    record = json.loads(write_record(exam)) | {"settings": "", "notes": []}
    rows = {number: record["variants"][number - 1] for number in variants}
    for row in rows.values():
        for stored, question in zip(row, exam.variants[0], strict=True):
            if "own" in stored:
                worked = [answer_line(question), question.solution.text]
                stored["own"]["solution"] = "\n".join(worked) if solutions else ""
    trees = {stored["tree"] for row in rows.values() for stored in row}
    record["trees"] = [
        t if at in trees else None for at, t in enumerate(record["trees"])
    ]
    homework = {
        "version": HOMEWORK_VERSION,
        "fingerprint": exam.fingerprint,
        "solutions": solutions,
        "variants": rows,
        "record": record | {"variants": []},
    }
    packed = b64encode(zlib.compress(json.dumps(homework).encode(), 9)).decode()
    return textwrap.fill(packed, 88)


def unpack(packed: str) -> dict[str, Any]:
    try:
        homework = dict(json.loads(zlib.decompress(b64decode(packed))))
        version = int(homework["version"])
    except (ValueError, TypeError, KeyError, zlib.error):
        raise GameTreeError(
            "The packed questions are damaged. Get the notebook again from your "
            "teacher, and put it in this folder: your answers will still be there."
        ) from None
    if version > HOMEWORK_VERSION:
        raise GameTreeError("This homework needs a newer gametree. Upgrade it.")
    return homework
