"""QTI for Canvas: a group for each question, written in text2qti's own notation."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from gametree.drawing.scene import Scene, printable
from gametree.exams.contents import Contents
from gametree.exams.exports import forms
from gametree.exams.exports.content import (
    Pictures,
    explanation,
    in_turn,
    inert,
    wording,
    worked_scene,
)
from gametree.exams.exports.forms import AnswerForm, Asking, asking_for
from gametree.model.errors import GameTreeError
from gametree.model.words import numeral
from gametree.questions.question import Question

NARROWEST = 0.0001  # text2qti keeps four decimal places
TICKS_CHANGE = (
    "is marked by Canvas's rule: a wrong tick costs as much as a right one earns"
)
CANVAS_ADVICE = (
    "In the course's settings, choose Import Course Content, then QTI .zip file. "
    "Students see no responses or solutions, until you allow it in the quiz's settings."
)


def canvas_zip(exam: Contents) -> tuple[bytes, list[str]]:
    """The file; and for each question, how it differs from the paper."""
    try:
        from text2qti.config import Config
        from text2qti.qti import QTI
        from text2qti.quiz import Quiz
    except ImportError:
        raise GameTreeError(
            "QTI is written by text2qti. Install it with: pip install text2qti"
        ) from None
    for number, marks in enumerate(exam.marks, 1):
        if not marks.is_integer():
            raise GameTreeError(
                f"Question {number} has {numeral(marks)} marks, and text2qti gives a "
                "pool only whole marks. Change them in the exam file."
            )
    askings = [asking_for(column, _objection) for column in exam.columns]
    with TemporaryDirectory() as folder:
        writer = QuizText(Path(folder))
        text = "\n".join(writer.quiz(exam, askings)) + "\n"
        made = QTI(Quiz(text, config=Config())).zip_bytes()
    return made, [TICKS_CHANGE if p.form == "ticks" else p.change for p in askings]


def _objection(form: AnswerForm, question: Question) -> str:
    if form == "table":
        return "text2qti has no table to fill in"
    if form == "number":
        value = forms.finite_number(question.answer) or 0
        is_kept = (
            round(value, 4) == value or forms.slack_for(question, value) >= NARROWEST
        )
        return "" if is_kept else "text2qti keeps only four decimal places"
    rights = [right for _, right in forms.offer_of(question)] if form != "essay" else []
    if form == "one" and sum(rights) > 1:
        return "Canvas takes only one right option, and some variants have more"
    if form == "ticks" and sum(rights) > len(rights) / 2:
        return "in Canvas, ticking every box would earn marks"
    return ""


class QuizText:
    def __init__(self, folder: Path) -> None:
        self.folder, self.pictures = folder, Pictures()

    def quiz(self, exam: Contents, askings: list[Asking]) -> Iterator[str]:
        yield f"Quiz title: {printable(exam.title).strip() or 'Exam'}"
        if exam.instructions.strip():
            yield f"Quiz description: <span>{inert(exam.instructions)}</span>"
        yield "Show correct answers: false"  # which also hides the worked solutions
        for number, (asking, marks) in enumerate(
            zip(askings, exam.marks, strict=True), 1
        ):
            yield from ["GROUP", "pick: 1", f"points per question: {marks:.0f}"]
            for name, question in in_turn(asking.pool, number):
                yield from self.item(name, asking.form, question)
            yield "END_GROUP"

    def item(self, name: str, form: AnswerForm, question: Question) -> Iterator[str]:
        advice = forms.rounding_advice(question) if form == "number" else ""
        # text2qti refuses two questions with the same words.
        text = f'<div title="{name}">{wording(question, advice)}</div>'
        why = explanation(question, forms.right_options(question, form))
        yield f"Title: {name}"
        yield from self.block("1.  ", text, question.scene())
        if why:
            yield from self.block("... ", why, worked_scene(question))
        if form == "number":
            value = forms.finite_number(question.answer) or 0
            slack = max(forms.slack_for(question, value), NARROWEST)
            low, high = (_clear_of_zero(value, by) for by in (-slack, slack))
            yield f"=   [{low:.4f}, {high:.4f}]"
        elif form == "essay":
            yield "____"
        else:
            for option, right in forms.offer_of(question):
                start = {"one": ("a)", "*a)"), "ticks": ("[ ]", "[*]")}[form][right]
                yield f"{start} <span>{inert(option)}</span>"

    def block(self, start: str, html: str, scene: Scene | None) -> Iterator[str]:
        yield start + html
        if scene is not None:
            path = self.folder / self.pictures.name_of(scene)
            path.write_bytes(self.pictures.files[path.name])
            alt = inert(printable(scene.alt))
            yield from ["", f"    ![{alt}](<{path.as_posix()}>)"]


def _clear_of_zero(value: float, by: float) -> float:
    """text2qti refuses a range that ends at 0."""
    end = round(value + by, 4)
    return end or (NARROWEST if by > 0 else -NARROWEST)
