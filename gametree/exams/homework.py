"""What a homework's notebook runs: a quiz for each question, and handing in."""

import secrets
import textwrap
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from gametree.exams.contents import Contents
from gametree.exams.exports.notebook import unpack
from gametree.exams.grading.columns import EXAM, HANDED_IN, attempt_headings
from gametree.exams.own_question import OwnQuestion
from gametree.exams.record import read_record
from gametree.exams.sheets import Cell, write_csv
from gametree.model.errors import GameTreeError, check_option
from gametree.model.files import name_for_file
from gametree.model.words import listed
from gametree.questions.marks import Mark
from gametree.questions.question import Question
from gametree.study.exercise import Exercise
from gametree.study.progress_file import MARKED, Saved
from gametree.study.quiz import Reply, plain_verdict
from gametree.study.quiz_form import FormAnswer, in_lines
from gametree.study.record import Record, name_for, record_in
from gametree.study.record_link import RecordLink
from gametree.study.written import Written, find
from gametree.widgets.boxes import TextLine
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Rows, button, row, visible

BLANK, UNREADABLE = "Blank", "Cannot be read"
GAPS = {BLANK: "Still blank:", UNREADABLE: "Cannot be read:"}
BY_HAND = "Your teacher will mark this."
IN_WORDS = ("text", "list")  # entries in which an unknown word may be right


def homework(packed: str) -> "Homework":
    """Opens the questions that `export` has packed into a homework's notebook."""
    return Homework(unpack(packed))


class Homework:
    """One student's variant. Their work on it has a progress file of its own."""

    def __init__(self, unpacked: Saved) -> None:
        self.fingerprint, self.solutions = (
            unpacked["fingerprint"],
            unpacked["solutions"],
        )
        self.record = record_in(f"gametree-progress-{self.fingerprint}.json")
        self.variant = _variant_for(self.record, list(unpacked["variants"]))
        alone = unpacked["record"] | {"variants": [unpacked["variants"][self.variant]]}
        exam = Contents(**read_record(alone))
        self.title, self.questions = exam.title, exam.variants[0]
        self.quizzes: dict[int, HomeworkQuiz] = {}

    def name_of(self, part: object) -> str:
        """In the progress file."""
        return f"{self.variant}/{part}"

    def work(self, part: object) -> Saved:
        return self.record.work(self.name_of(part))

    def question(self, number: int) -> "HomeworkQuiz":
        check_option("The number", number, range(1, len(self.questions) + 1))
        if number not in self.quizzes:
            asked = _live(self.questions[number - 1])
            quiz = HomeworkQuiz(
                self.name_of(number), asked, self.record, self.solutions
            )
            self.quizzes[number] = quiz
        return self.quizzes[number]

    def hand_in(self) -> "HandIn":
        return HandIn(self)

    def __repr__(self) -> str:
        return f"<Homework: {self.title}, variant {self.variant}>"


def _variant_for(record: Record, offered: list[str]) -> str:
    """The one that has been begun here, or else any, which is then kept."""
    for name in record.data["exercises"]:
        if (begun := name.partition("/")[0]) in offered:
            return str(begun)
    drawn = secrets.choice(offered)
    record.note_work(f"{drawn}/name", {})
    return drawn


def _live(question: Question) -> Question:
    """A coding exercise is marked here by the course's own checks."""
    if not (isinstance(question, OwnQuestion) and question.entry == "code"):
        return question
    found = find(question.given["exercise"])
    assert isinstance(found, Written)
    return replace(found, hints=(*question.hints, *found.hints))


class HomeworkQuiz(Exercise):
    """An exercise that keeps its first answer too, and may keep its solution back."""

    def __init__(
        self, name: str, question: Question, record: Record, solutions: bool
    ) -> None:
        self.solutions = solutions
        super().__init__(name, question, record)
        worked = question.solution if solutions else None
        visible(self.solution_button, bool(worked and (worked.lines or worked.source)))
        if isinstance(question, OwnQuestion):
            rule = question.conventions() if question.answer else BY_HAND
            self.prompt.say(f"{self.stem}\n{rule}".strip())
        if not question.answer:
            visible(self.check_button, bool(question.advice.feedback))
            visible(self.clear_button, False)  # a slip of the mouse would lose an essay

    def solution(self) -> Reply:
        if not self.solutions:
            raise GameTreeError("Your teacher has not opened the solutions.")
        return super().solution()

    def show_mark(self, mark: Mark) -> None:
        """The stepper that comes with a mark is the whole solution."""
        super().show_mark(mark if self.solutions else replace(mark, run=None))

    def keep_marked(self, mark: Mark) -> None:
        super().keep_marked(mark)
        if mark.status == "malformed" and self.question.entry in IN_WORDS:
            self.keep_first(self.form.answer)  # it was not the key: that is a verdict

    def keep(self, **news: object) -> None:
        super().keep(**news)
        if "answer" in news:
            self.keep_first(news["answer"])

    def keep_first(self, answer: object) -> None:
        if "first" not in self.work:
            self.keep(first=answer)


class HandIn(Card):
    def __init__(self, homework: Homework) -> None:
        self.homework, self.link = homework, RecordLink(homework.record, self.show)
        self.table, self.gaps, self.news = Rows(), Message(), Message()
        self.student = TextLine("Your name", lambda _: None, "as your teacher knows it")
        self.student.on_change = lambda: self.keep("name", self.student.text)
        saver = button("Download my answers", self.save, primary=True, once=True)
        controls = row(
            self.student.add_class("gt-long"), saver.add_class("gt-delivers")
        )
        parts = self.table, self.gaps, controls, self.news
        super().__init__(self.link.news, *parts, self.link)
        self.add_class("gt-tall")
        self.show()

    def keep(self, part: str, text: str) -> None:
        with self.link.changing() as record:
            record.note_work(self.homework.name_of(part), {"draft": text})

    @property
    def works(self) -> list[tuple[Question, Saved]]:
        numbered = enumerate(self.homework.questions, 1)
        return [(question, self.homework.work(n)) for n, question in numbered]

    @property
    def digest(self) -> str:
        return name_for("", [_last(work) for _, work in self.works])

    def show(self) -> None:
        rows, homework = [], self.homework
        for number, (question, work) in enumerate(self.works, 1):
            answer = " ".join(_as_text(question, _last(work)).split())
            answer = textwrap.fill(answer, 50, max_lines=1, placeholder=" …")
            rows.append([str(number), answer, _state(question, work)])
        title = f"Variant {homework.variant}. This is what you will hand in."
        self.table.show(title, ["Question", "Your answer", "State"], rows)
        faults = [
            f"{said} question{'s' * bool(gaps[1:])} {listed(gaps, most=40)}."
            for gap, said in GAPS.items()
            if (gaps := [number for number, _, state in rows if state == gap])
        ]
        self.gaps.say(" ".join(faults) or "Every question has an answer.")
        self.student.text = homework.work("name").get("draft", "")
        if homework.work("sent").get("draft", self.digest) != self.digest:
            said = "Your answers have changed since you downloaded them. Do so again."
            self.news.say(said, "Note:", "bad")

    def save(self) -> None:
        self.link.refresh()
        student = " ".join(self.student.text.split())
        if not student:
            return self.news.say("Give your name first.", "✗", "bad")
        name = f"{name_for_file(self.homework.title)}_{name_for_file(student)}.csv"
        self.download(name, self.sheet(student))
        self.keep("sent", self.digest)
        said = "It is not handed in until you give that file to your teacher."
        self.news.say(said, f"Sent {name} to your browser.")
        self.news.come_into_view()

    def sheet(self, student: str) -> bytes:
        """It holds no mark. The time comes last, so a file that is cut short shows."""
        homework, cells = self.homework, list[Cell]()
        for question, work in self.works:
            attempts = _last(work), work.get("first", _last(work))
            cells += [*(_as_text(question, a) for a in attempts), work.get("hints", 0)]
        headings = ["student", "variant", *attempt_headings(len(homework.questions))]
        headings += [f"{EXAM} {homework.fingerprint}", HANDED_IN]
        now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
        return write_csv([headings, [student, homework.variant, *cells, "", now]])

    def poster(self) -> str:
        return "Run this cell to see what is still blank, and to download your answers."


def _last(work: Saved) -> FormAnswer:
    """What is in its boxes. If they are empty, what was last checked."""
    draft: FormAnswer = work.get("draft", "")
    return draft if str(draft).strip() else work.get("answer", "")


def _as_text(question: Question, answer: FormAnswer) -> str:
    """A table is written anew, since a comma in a box would part it in two."""
    if isinstance(answer, dict):
        with suppress(GameTreeError):
            return question.form.write(question.read(answer))
    return in_lines(answer)


def _state(question: Question, work: Saved) -> str:
    """It tells of no mark that Check has not given."""
    if not (last := _last(work)):
        return BLANK
    if work.get("status") in MARKED and work["answer"] == last:
        return plain_verdict(work["status"])
    if not question.answer:
        return "For your teacher to mark"
    if question.entry not in IN_WORDS and question.mark(last).status == "malformed":
        return UNREADABLE
    return "Not marked yet"
