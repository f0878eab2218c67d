"""Sitting a mock exam, and going over a marked one."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

from gametree.model.words import counted, listed
from gametree.questions.dealing.deal import question, question_sets
from gametree.questions.dealing.options import Options
from gametree.questions.marks import Mark
from gametree.questions.tree_question import TreeQuestion
from gametree.study.progress_file import Saved, papers_of
from gametree.study.quiz import Quiz, plain_verdict
from gametree.study.quiz_form import FormAnswer
from gametree.study.record_link import RecordLink
from gametree.widgets.card import Card
from gametree.widgets.parts import (
    Confirm,
    Message,
    button,
    row,
    set_class,
    visible,
)

IN_BRIEF = {"right": "✓", "wrong": "✗", "unanswered": "blank"}
GAPS = {"unanswered": "No answer to", "malformed": "An unreadable answer to"}


def questions_in(papers: list[Saved], level: str) -> list[TreeQuestion]:
    questions = []
    for options in map(dict, papers):
        kinds, seed = options.pop("kinds"), options.pop("seed", 0)
        questions += next(question_sets(kinds, seed, Options(level, **options)))
    return questions


class MockExam(Card):
    """`sitting` names the unfinished exam that is being sat, and is None otherwise."""

    def __init__(self, link: RecordLink, on_leave: Callable[[], object]) -> None:
        self.link, self.on_leave = link, on_leave
        self.sitting: str | None = None
        self.quiz = Quiz(question("winner"), on_edit=self.keep_answer)
        self.status, self.results = Message(), row()
        self.finishing = Confirm("Yes, mark it", self.finish, "Keep working")
        self.discarding = Confirm("Yes, discard it", self.discard, "Keep working")
        self.endings = row(
            button("Finish and mark", self.ask_to_finish, primary=True),
            button("Discard", self.ask_to_discard),
        )
        menu = row(
            button("Previous", lambda: self.turn(-1)),
            button("Next", lambda: self.turn(1)),
            self.endings,
            button("Back to practice", self.leave, once=True),
        )
        confirms = self.finishing, self.discarding
        super().__init__(menu, *confirms, row(self.status, self.results), self.quiz)

    def sit(self, key: str) -> None:
        exam = self.link.record.unfinished[key]
        self.open_paper(exam, key)
        self.go_to(exam["at"])

    def review(self, exam: Saved) -> None:
        self.open_paper(exam, None)
        self.go_to(0)

    def open_paper(self, exam: Saved, key: str | None) -> None:
        self.questions = questions_in(papers_of(exam), exam["level"])
        self.answers: list[FormAnswer] = list(exam["answers"])
        self.queried: FormAnswer = ""  # the last answer that was called unreadable
        self.set_sitting(key)

    def set_sitting(self, key: str | None) -> None:
        self.sitting, reviewing = key, key is None
        visible(self.endings, not reviewing)
        visible(self.results, reviewing)
        visible(self.quiz.controls, reviewing)
        self.quiz.form.on_enter = self.quiz.submit if reviewing else self.enter
        if reviewing:
            self.list_results()

    def list_results(self) -> None:
        """A button for each question, since a table would push it off the screen."""
        old, made = self.results.children, []
        for index, mark in enumerate(self.marks):
            sign = IN_BRIEF.get(mark.status, f"{mark.score:.0%}")
            made.append(button(f"{index + 1}: {sign}", partial(self.go_to, index)))
            title = self.questions[index].title
            made[-1].tooltip = f"{title}: {plain_verdict(mark.status)}"
        self.results.children = made
        for widget in old:
            widget.close()

    @property
    def marks(self) -> list[Mark]:
        return [q.mark(a) for q, a in zip(self.questions, self.answers, strict=True)]

    def go_to(self, index: int) -> None:
        self.at, self.queried = index, self.answers[index]
        self.dismiss()
        self.quiz.load(self.questions[index], self.answers[index])
        place = f"Question {index + 1} of {len(self.questions)}."
        if self.sitting:
            self.status.say(f"{place} Nothing is marked until the end.", "Mock exam.")
            if (mark := self.questions[index].mark(self.queried)).status == "malformed":
                self.quiz.show_mark(mark)
            return
        marks = self.marks
        self.quiz.show_mark(marks[index])
        for number, made in enumerate(self.results.children):
            set_class(made, "gt-primary", number == index)
        total = fmean(mark.score for mark in marks)
        self.status.say(place, f"You scored {total:.0%}.")

    def keep_answer(self) -> None:
        if self.sitting and self.quiz.form.answer != self.answers[self.at]:
            self.answers[self.at] = self.quiz.form.answer
            self.dismiss()
            self.keep_place(self.sitting)

    def keep_place(self, key: str) -> None:
        with self.link.changing() as record:
            record.note_answer(key, self.at, self.answers[self.at])

    def catch_up(self) -> bool:
        """Take in answers from another notebook. False if the exam has gone."""
        if self.sitting:
            exam = self.link.record.unfinished.get(self.sitting)
            if exam is None:
                return False
            shown, self.answers = self.answers[self.at], list(exam["answers"])
            if shown != self.answers[self.at]:
                self.go_to(self.at)
        return True

    def is_readable(self) -> bool:
        """False, once, for an answer that cannot be read: a typo need cost nothing."""
        answer = self.answers[self.at]
        mark = self.questions[self.at].mark(answer)
        if answer == self.queried or mark.status != "malformed":
            return True
        self.queried = answer
        self.quiz.show_mark(mark)
        self.quiz.reply.message.come_into_view()
        return False

    def enter(self) -> None:
        self.turn(1)

    def turn(self, by: int) -> None:
        if self.sitting and not self.is_readable():
            return
        self.go_to((self.at + by) % len(self.questions))
        if self.sitting:
            self.keep_place(self.sitting)
            self.quiz.form.focus_box()

    def dismiss(self) -> None:
        self.finishing.dismiss()
        self.discarding.dismiss()

    def ask_to_finish(self) -> None:
        self.dismiss()
        if not self.sitting or not self.is_readable():
            return
        statuses, faults = [mark.status for mark in self.marks], []
        for status, fault in GAPS.items():
            if gaps := [str(i) for i, each in enumerate(statuses, 1) if each == status]:
                count = counted(len(gaps), "question")
                faults.append(f"{fault} {count} ({listed(gaps, most=20)}).")
        said = " ".join(faults) or "Every question has an answer."
        self.finishing.ask("Finish now?", said)

    def finish(self) -> None:
        self.link.refresh()  # so that the marks are for the answers in the file
        if key := self.sitting:
            pairs = zip(self.questions, self.marks, strict=True)
            with self.link.changing() as record:
                record.finish_exam(key, [(q.kind, mark.score) for q, mark in pairs])
            self.set_sitting(None)
            self.go_to(0)

    def ask_to_discard(self) -> None:
        self.dismiss()
        self.discarding.ask("Discard this exam?", "Its answers will be lost, unmarked.")

    def discard(self) -> None:
        if key := self.sitting:
            with self.link.changing() as record:
                record.discard_exam(key)
            self.leave()

    def leave(self) -> None:
        self.sitting = None
        self.on_leave()
