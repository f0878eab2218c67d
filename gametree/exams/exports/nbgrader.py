"""An nbgrader assignment: a notebook whose hidden tests give partial credit."""

from base64 import b64encode
from collections.abc import Iterator

from gametree.exams.contents import Contents, lettered
from gametree.exams.exports.content import (
    NotebookCell,
    Pictures,
    img,
    inert,
    new_cell,
    notebook_of,
    without_maths,
    wording,
)
from gametree.exams.own_question import OwnQuestion
from gametree.exams.record import write_record
from gametree.questions.marks import joined
from gametree.questions.question import Question

NBGRADER_ADVICE = (
    "Put it in source/NAME/ in your course's folder, and run: "
    "nbgrader generate_assignment NAME"
)
HOW_TO_ANSWER = (
    "Answer in the cell under each question, between the quotes if it has them. Then "
    "delete the line that raises NotImplementedError."
)
# nbgrader takes a test's last value for its marks. A test that only prints earns all,
# and one that is rounded up past the most stops the grading. Students see the test in
# their feedback, so it holds the record of its one question, which has no seed.
HIDDEN_TEST = """\
# Question {number} is marked here.
### BEGIN HIDDEN TESTS
import json
import gametree as gt

asked = {asked}
mark = asked.mark({answer})
print(mark.status + ":", mark.feedback)
float(mark.score * {marks})
### END HIDDEN TESTS"""


def nbgrader_notebook(exam: Contents, index: int) -> tuple[bytes, list[str]]:
    """The file; and for each question, how it differs from the paper."""
    heading = f"<h1>{inert(exam.title)}</h1><p>{inert(exam.instructions)}</p>"
    heading += f"<p>{inert(HOW_TO_ANSWER)}</p>"
    cells = [
        _cell("markdown", "heading", f"{heading}<p>{inert(exam.credit_rules)}</p>")
    ]
    pictures, changes = Pictures(), []
    for number, question in enumerate(exam.variants[index], 1):
        marks = exam.marks[number - 1]
        alone = Contents("", ((question,),), (marks,), exam.page, "", ())
        cells.append(_stating(number, question, marks, pictures))
        cells += _answering(number, alone)
        by_hand = question.entry == "text"
        changes.append("is for you to mark: words need a reader" if by_hand else "")
    return notebook_of(cells), changes


def _cell(
    kind: str, name: str, source: str, solution: bool = False, marks: float = 0
) -> NotebookCell:
    role = {"grade": marks > 0, "solution": solution, "locked": not solution}
    nbgrader = {**role, "task": False, "grade_id": name, "schema_version": 3}
    if marks:
        nbgrader["points"] = marks
    is_shown = kind == "markdown" and not solution
    source = without_maths(source) if is_shown else source
    return new_cell(kind, name, source, {"nbgrader": nbgrader})


def _stating(
    number: int, question: Question, marks: float, pictures: Pictures
) -> NotebookCell:
    form = question.form.example and f"The form of an answer: {question.form.example}."
    options = "\n".join(f"({label}) {text}" for label, text in lettered(question))
    html = f"<h2>Question {number} (marks: {marks:g})</h2>"
    if question.entry == "code":  # whose code is in the cell below
        html += f"<p>{inert(question.task())}</p>"
    else:
        html += wording(question, joined(form, question.form.typing))
    if scene := question.scene():
        data = b64encode(pictures.files[pictures.name_of(scene)]).decode()
        html += img(scene, f"data:image/png;base64,{data}")
    html += f"<p>{inert(options)}</p>" if options else ""
    return _cell("markdown", f"question-{number}", html)


def _answering(number: int, alone: Contents) -> Iterator[NotebookCell]:
    [[question]], [marks] = alone.variants, alone.marks
    name = f"answer-{number}"
    if question.entry == "text":
        model = "\n".join(filter(None, [question.answer, *question.solution.lines]))
        yield _cell("markdown", name, inert(model), solution=True, marks=marks)
        return
    if isinstance(question, OwnQuestion) and question.entry == "code":
        given = question.given
        yield _cell("code", f"imports-{number}", given["imports"])
        source, answer = question.code, given["function"]
        asked = f"gt.exercise({given['exercise']!r}, file=None).question"
        source += _solution(question.solution.source)
    else:
        answer = f"answer_{number}"
        source = f'{answer} = ""' + _solution(f"{answer} = {question.answer!r}")
        asked = f"gt.exam(json.loads({write_record(alone)!r})).variants[0][0]"
    yield _cell("code", name, source, solution=True)
    test = HIDDEN_TEST.format(number=number, asked=asked, answer=answer, marks=marks)
    yield _cell("code", f"test-{number}", test, marks=marks)


def _solution(code: str) -> str:
    return f"\n### BEGIN SOLUTION\n{code.rstrip()}\n### END SOLUTION"
