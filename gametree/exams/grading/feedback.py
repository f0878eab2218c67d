"""The page that each student gets back."""

from gametree.exams.contents import Contents, lettered
from gametree.exams.exports.content import explanation, worked_scene
from gametree.exams.grading.marked import Answered, MarkedScript
from gametree.exams.grading.pages import (
    AS_TYPED,
    html_picture,
    marked_picture,
    tag,
    whole_page,
)
from gametree.model.words import numeral
from gametree.questions.question import Question


class FeedbackPages:
    def __init__(self, exam: Contents) -> None:
        self.exam = exam
        self.worked: dict[int, str] = {}  # many students sit each variant

    def page(self, marked: MarkedScript) -> bytes:
        exam, script = self.exam, marked.script
        total = "Your teacher has some answers still to mark."
        if marked.total is not None:
            total = f"Total: {numeral(marked.total)} of {numeral(sum(exam.marks))}."
        parts = [
            tag("h1", exam.title),
            tag("p", f"{script.student}, variant {script.variant}. {total}"),
            tag("p", exam.credit_rules),
            *map(self.section, marked.answers),
        ]
        return whole_page(f"{exam.title}: {script.student}", "\n".join(parts))

    def section(self, answered: Answered) -> str:
        question, earned, mark = answered.question, answered.earned, answered.mark
        score = "still to be marked"
        if earned is not None:
            score = f"{numeral(earned)} of {numeral(answered.most)}"
        options = [f"({label}) {text}" for label, text in lettered(question)]
        parts = [
            tag("h2", f"Question {answered.number}: {score}"),
            tag("p", "\n".join([question.stem, *options])),
        ]
        if answered.text:
            parts.append(tag("p", f"Your answer: {answered.text}", AS_TYPED))
        if answered.is_overruled:
            parts.append(tag("p", "Your teacher gave this mark."))
        elif earned is not None:
            parts.append(tag("p", mark.feedback if answered.text else "No answer."))
        if earned is not None and earned < answered.most:
            if mark.looks or not question.solution.looks:  # or else that will do
                parts.append(marked_picture(answered))
            parts.append(self.solution(question))
        return "\n".join(parts)

    def solution(self, question: Question) -> str:
        if id(question) not in self.worked:
            self.worked[id(question)] = _solution(question)
        return self.worked[id(question)]


def _solution(question: Question) -> str:
    worked = explanation(question) + html_picture(worked_scene(question))
    return worked and f"{tag('h3', 'Solution')}\n{worked}"
