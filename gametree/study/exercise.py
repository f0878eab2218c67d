"""`gt.exercise`: a quiz that remembers, and can also be answered from a code cell."""

from contextlib import suppress
from os import PathLike

from gametree.model.errors import check_count
from gametree.questions.marks import Mark
from gametree.questions.question import Question
from gametree.study.coding import brief, source_of
from gametree.study.progress_file import MARKED, Saved
from gametree.study.quiz import VERDICTS, Quiz, Reply, hint_lines
from gametree.study.quiz_form import FormAnswer, in_lines
from gametree.study.record import FILE, Record, record_in
from gametree.study.record_link import RecordLink
from gametree.study.written import find
from gametree.widgets.parts import Message, button, row, visible


class Checked(Reply):
    """A mark that shows itself."""

    def __init__(self, mark: Mark) -> None:
        super().__init__()
        self.status, self.score, self.feedback = mark.status, mark.score, mark.feedback
        self.show_mark(mark)
        if isinstance(mark.run, list) and mark.status == "wrong":
            self.display(stepping=True)


class Hints(str):
    def __repr__(self) -> str:
        return str(self)


class Exercise(Quiz):
    """`work` is its entry in the record, as the widget now shows it."""

    def __init__(self, name: str, question: Question, record: Record) -> None:
        super().__init__(question, self.keep_marked, self.keep_draft, self.keep_peek)
        self.prompt.say(self.stem)  # the notebook has the heading
        self.name, self.record = name, record
        self.work: Saved = {}
        self.hints_given = 0  # by this object, so that Run All gives no more away
        self.last_mark = Message()
        show = button("Show that answer", self.show_last_answer)
        self.last = row(self.last_mark, show)
        self.link = RecordLink(record, self.catch_up)
        self.children = [self.link.news, *self.children, self.last, self.link]
        visible(self.last, False)
        self.catch_up()

    def check(self, answer: object = None) -> Checked:
        """Mark an answer. The result has `.status`, `.score` and `.feedback`."""
        mark = self.question.mark(answer)
        if mark.status in MARKED:
            self.keep(**_marked(mark, _as_written(answer)))
            self.show_last_mark()
        return Checked(mark)

    def hint(self, count: int | None = None) -> str:
        """One more hint than last time, or else the first `count` of them."""
        if count is not None:
            check_count("count", count, 1)
        self.hints_given = min(count or self.hints_given + 1, len(self.question.hints))
        self.show_hints(max(self.hints_given, self.hinted))
        self.keep(hints=self.hinted)
        return Hints(hint_lines(self.question.hints[: self.hints_given]))

    def solution(self) -> Reply:
        """The answer, and how to reach it."""
        reply = Reply()
        reply.show_solution(self.question)
        self.keep_peek()
        return reply

    def keep_marked(self, mark: Mark) -> None:
        if mark.status in MARKED:
            visible(self.last, False)
            self.keep(draft=self.form.answer, **_marked(mark, self.form.answer))

    def next_hint(self) -> None:
        self.hint(self.hinted + 1)

    def keep_draft(self) -> None:
        if self.form.answer != self.work.get("draft", ""):
            self.keep(draft=self.form.answer)

    def keep_peek(self) -> None:
        if self.work.get("status") != "right":
            self.keep(solution=True)

    def keep(self, **news: object) -> None:
        with self.link.changing() as record:
            record.note_work(self.name, news)
        self.work |= news
        self.catch_up()

    def catch_up(self) -> None:
        """Show what the record holds, if that is not what is shown."""
        work = self.record.work(self.name)
        if work == self.work:
            return
        self.work = work
        if work.get("draft", "") != self.form.answer:
            self.form.load(self.question, work.get("draft", ""))
        self.show_hints(work.get("hints", 0))
        self.show_last_mark()

    def show_last_mark(self) -> None:
        """In full if the form still holds that answer, and otherwise in a line."""
        status, answer = self.work.get("status"), self.work.get("answer")
        visible(self.last, status is not None and answer != self.form.answer)
        if status is not None:
            verdict, mood = VERDICTS[status]
            said = "That was the mark for your last answer."
            self.last_mark.say(said, verdict.format(self.work["score"]), mood)
        if answer == self.form.answer:
            self.show_mark(self.question.mark(answer))
        else:
            self.hide_reply()

    def show_last_answer(self) -> None:
        answer = in_lines(self.work.get("answer", ""))
        self.reply.say("", "Your last answer:", code=answer)
        visible(self.reply, True)


def _marked(mark: Mark, answer: FormAnswer) -> Saved:
    return {"answer": answer, "status": mark.status, "score": float(mark.score)}


def _as_written(answer: object) -> str:
    if callable(answer):
        with suppress(OSError, TypeError, SyntaxError):  # its source is not to be had
            return source_of(answer)
    return answer if isinstance(answer, str) else brief(answer)


def exercise(name: str, *, file: str | PathLike[str] | None = FILE) -> Exercise:
    """The exercise with a name such as "minimax/back-up". It shows itself.

    Your answer, its mark and your hints are kept in `file`, unless that is None.
    """
    return Exercise(name, find(name), record_in(file))
