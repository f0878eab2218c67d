"""One student's script, marked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from gametree.exams.contents import Contents
from gametree.exams.grading.scripts import Script, folded
from gametree.model.errors import GameTreeError
from gametree.model.words import numeral
from gametree.notation.atoms import shown
from gametree.questions.marks import Mark
from gametree.questions.question import Question

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet makes of 1/2 or 1:30. It counts this century's days from 36526.
DATE = (
    rf"(?:3[6-9]|[4-6]\d)\d\d\d|\d+([-/.])\d+\1\d{{2,4}}(?: .*)?|\d+:\d\d:\d\d.*"
    rf"|\d+\W*(?:{MONTH})(?:\W*\d+)?|{MONTH}\W*\d+"
)

Wording = tuple[int, int, str]  # a question's number, its identity, and an answer
Rulings = Mapping[Wording, float]


@dataclass(frozen=True)
class Answered:
    number: int  # of the question
    question: Question
    most: float
    text: str
    mark: Mark
    by_hand: float | None
    ruled: float | None  # for all who gave this wording
    earlier: "Answered | None" = None  # a first attempt that was changed

    @property
    def first(self) -> "Answered":
        return self.earlier or self

    @property
    def computed(self) -> float | None:
        if self.mark.status == "malformed":
            return None
        share = min(round(self.mark.score * self.most, 2), self.most)
        return self.most if self.mark.score == 1 else share

    @property
    def is_teachers(self) -> bool:
        return self.by_hand is not None or self.ruled is not None

    @property
    def due(self) -> float | None:
        """What the answer earns as it is worded."""
        return self.computed if self.ruled is None else self.ruled

    @property
    def earned(self) -> float | None:
        """None while it waits for a person."""
        return self.due if self.by_hand is None else self.by_hand

    @property
    def is_overruled(self) -> bool:
        return self.earned != self.computed

    @property
    def query(self) -> str:
        """Why the teacher should look at it, if so."""
        if self.earned is None:
            return self.mark.feedback
        if self.due not in (None, self.earned) and self.text:
            yours, ours = numeral(self.earned), numeral(self.due or 0)
            return (
                f"The sheet's mark of {yours} stands. The answer as typed earns "
                f"{ours}: to use that, empty the mark's cell."
            )
        return ""


@dataclass(frozen=True)
class MarkedScript:
    script: Script
    answers: tuple[Answered, ...]  # none, if nothing was handed in

    @property
    def total(self) -> float | None:
        """None until every question has its mark."""
        earned = [each.earned for each in self.answers if each.earned is not None]
        is_whole = len(earned) == len(self.script.entries)
        return round(sum(earned), 4) if is_whole else None


def wording_of(number: int, question: Question, text: str | None) -> Wording:
    as_worded = str if question.entry == "code" else folded  # indents matter in code
    return number, id(question), as_worded(text or "")


def rulings_in(scripts: Sequence[Script], exam: Contents) -> Rulings:
    rulings: dict[Wording, float] = {}
    for script in scripts:
        for index, entry in enumerate(script.entries):
            if entry.is_for_all and entry.by_hand is not None and script.variant:
                question = exam.variants[script.variant - 1][index]
                wording = wording_of(index + 1, question, entry.text)
                if rulings.setdefault(wording, entry.by_hand) != entry.by_hand:
                    raise GameTreeError(
                        f"Row {script.row}: an earlier row gives {shown(wording[2])} "
                        "another mark for all. Keep one of them."
                    )
    return rulings


def _mark_of(question: Question, text: str | None) -> Mark:
    if text is None and question.answer:
        return Mark("malformed", 0.0, "The sheet has neither its answer nor its mark.")
    expected = [question.answer, *(option for _, option in question.options)]
    if text and re.fullmatch(DATE, folded(text)) and text not in expected:
        said = "A spreadsheet may have made a date of it. Type it again, as text."
        return Mark("malformed", 0.0, said)
    mark = question.mark(text)
    looks = (
        mark.looks if mark.score == 1 else question.form.written_in(text, mark.looks)
    )
    return replace(mark, looks=looks, run=None)  # a run is bulky, and no page shows it


def mark_script(exam: Contents, script: Script, rulings: Rulings) -> MarkedScript:
    questions = exam.variants[script.variant - 1] if script.variant else ()
    answers = []
    for number, question in enumerate(questions, 1):
        entry, most = script.entries[number - 1], exam.marks[number - 1]
        text, mark = entry.text or "", _mark_of(question, entry.text)
        if entry.first is not None and not text:  # in homework, a blank is just that
            mark = Mark("unanswered", 0.0, "")
        given = entry.by_hand, rulings.get(wording_of(number, question, text))
        last = Answered(number, question, most, text, mark, *given)
        if (first := entry.first or text) != text:
            given = None, rulings.get(wording_of(number, question, first))
            mark = _mark_of(question, first)
            earlier = Answered(number, question, most, first, mark, *given)
            last = replace(last, earlier=earlier)
        answers.append(last)
    return MarkedScript(script, tuple(answers))
