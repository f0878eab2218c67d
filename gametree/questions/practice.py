"""Exam practice: endless questions, and mock exams."""

import random
from os import PathLike
from statistics import fmean
from typing import Any

from gametree.model.errors import check_count, check_option
from gametree.model.words import counted, listed
from gametree.questions.generate import LEVELS, kind_called
from gametree.questions.marking import Mark
from gametree.questions.paper import paper
from gametree.questions.question import QUESTION_KINDS, as_level, question
from gametree.questions.quiz import VERDICTS, Quiz
from gametree.questions.quiz_form import FormValues
from gametree.questions.record import FILE, Record
from gametree.widgets.parts import Card, Message, Rows, button, dropdown, row, visible

MIXED = "mixed"
SEEDS = 1_000_000


class Practice(Card):
    """Its `mode` is "practice", "exam", or "review" once an exam has been marked."""

    def __init__(
        self, kind: str, level: str, record: Record, seed: int | None, **rules: Any
    ) -> None:
        self.record, self.rng, self.rules = record, random.Random(seed), rules
        kinds = {"Mixed, favouring your misses": MIXED}
        kinds |= {kind_called(name).title: name for name in QUESTION_KINDS}
        self.kind = dropdown("Kind", kinds, self.ask, kind)
        self.level = dropdown("Level", list(LEVELS), self.ask, level)
        self.asked = question(QUESTION_KINDS[0], **rules)
        self.quiz = Quiz(self.asked, self.count)
        self.news, self.status, self.table = Message(), Message(), Rows(self.pick)
        self.mode, self.paused = "practice", False
        self.exam_button = button("", self.start_exam)
        self.menu = row(
            self.kind,
            self.level,
            button("Next question", self.ask),
            self.exam_button,
            button("Progress", self.toggle_progress),
        )
        self.finish_button = button("Finish and mark", self.finish, primary=True)
        self.exam_menu = row(
            button("Previous", lambda: self.turn(-1)),
            button("Next", lambda: self.turn(1)),
            self.finish_button,
            button("Back to practice", self.ask),
        )
        parts = self.menu, self.exam_menu, self.status, self.table, self.quiz
        super().__init__(self.news, *parts)
        self.add_class("gt-practice")
        self.ask()

    def set_mode(self, mode: str) -> None:
        self.mode, self.tabled = mode, mode == "review"
        self.exam_button.description = "Resume exam" if self.paused else "Mock exam"
        (self.add_class if mode == "review" else self.remove_class)("gt-review")
        visible(self.menu, mode == "practice")
        visible(self.exam_menu, mode != "practice")
        visible(self.finish_button, mode == "exam")
        visible(self.table, self.tabled)
        visible(self.quiz.controls, mode != "exam")
        self.quiz.form.on_enter = (
            (lambda: self.turn(1)) if mode == "exam" else self.quiz.submit
        )
        self.tell_news()

    def tell_news(self) -> None:
        self.news.say(self.record.news, "Note:" * bool(self.record.news), "bad")
        visible(self.news, bool(self.record.news))

    def ask(self) -> None:
        if self.mode == "exam":
            self.keep_answer()
            self.paused = True
        kind, level = self.kind.value, self.level.value
        if kind == MIXED:
            kind = self.record.choose(QUESTION_KINDS, self.rng)
        seed, self.counted = self.rng.randrange(SEEDS), False
        self.set_mode("practice")
        with self.status.refusals():
            options = {"level": level, **self.rules}
            self.asked = question(kind, seed, **options)
            self.quiz.load(self.asked)
            named = ", ".join(f'{name}="{value}"' for name, value in options.items())
            self.status.say(f'This is gt.question("{kind}", {seed}, {named}).')

    def count(self, mark: Mark) -> None:
        """Only the first real attempt at a question counts."""
        attempt = mark.status not in ("malformed", "unanswered")
        if self.mode == "practice" and attempt and not self.counted:
            self.counted = True
            self.record.add([(self.asked.kind, mark.score)])
            self.tell_news()
            if self.tabled:
                self.show_progress()

    def toggle_progress(self) -> None:
        self.tabled = not self.tabled
        self.show_progress()
        visible(self.table, self.tabled)

    def show_progress(self) -> None:
        record, rows = self.record, []
        scores = {kind: record.average(kind) for kind in QUESTION_KINDS}
        self.listed = sorted(scores, key=lambda k: (scores[k] is None, scores[k] or 0))
        for kind in self.listed:
            asked = record.kinds.get(kind, {}).get("asked", 0)
            recent = f"{scores[kind]:.0%}" if asked else "not tried"
            rows.append([kind_called(kind).title, f"{asked:.0f}", recent])
        title = "Weakest first. Click a kind to practise it."
        if exams := [f"{exam['score']:.0%}" for exam in record.exams[-5:]]:
            title += f" Latest mock exams: {', '.join(exams)}."
        self.table.show(title, ["Kind", "Asked", "Recent score"], rows)

    def pick(self, index: int) -> None:
        if self.mode == "review":
            self.go_to(index)
        elif self.mode == "practice":
            self.kind.value = self.listed[index]

    def start_exam(self) -> None:
        with self.status.refusals():
            if not self.paused:
                self.set_exam()
            self.paused = False
            self.set_mode("exam")
            self.go_to(self.at)

    def set_exam(self) -> None:
        # On one fixed shape, the initial clusters could be learnt by heart.
        options = {"level": self.level.value, **self.rules}
        shape = self.rng.choice([None, "ragged"])
        made = paper(1, self.rng.randrange(SEEDS), shape=shape, **options)
        self.questions = made.variants[0]
        self.values: list[FormValues | None] = [None] * len(self.questions)
        self.marks = [each.mark(None) for each in self.questions]
        self.warned: list[str] = []
        self.at, self.exam_level = 0, self.level.value

    def go_to(self, index: int) -> None:
        self.at = index
        self.quiz.load(self.questions[index], self.values[index])
        place = f"Question {index + 1} of {len(self.questions)}."
        if self.mode == "exam":
            self.status.say(f"{place} Nothing is marked until the end.", "Mock exam.")
            return
        self.quiz.show_mark(self.marks[index])
        rows = [
            [f"{i + 1}. {self.questions[i].title}", _verdict(mark), f"{mark.score:.0%}"]
            for i, mark in enumerate(self.marks)
        ]
        header = ["Question", "Result", "Score"]
        self.table.show("Click a question to go over it.", header, rows, index)
        total = fmean(mark.score for mark in self.marks)
        self.status.say(place, f"You scored {total:.0%}.")

    def keep_answer(self) -> bool:
        """False, once, for an answer that cannot be read: a typo need cost nothing."""
        form, at = self.quiz.form, self.at
        changed = self.values[at] != form.values
        self.values[at] = form.values
        self.marks[at] = self.questions[at].mark(form.answer)
        if changed and self.marks[at].status == "malformed":
            self.quiz.show_mark(self.marks[at])
            return False
        return True

    def turn(self, by: int) -> None:
        if self.mode == "review" or (self.mode == "exam" and self.keep_answer()):
            self.go_to((self.at + by) % len(self.questions))
            if self.mode == "exam":
                self.quiz.form.focus_box(0)

    def finish(self) -> None:
        if self.mode != "exam" or not self.keep_answer():
            return
        unread = ("unanswered", "malformed")
        gaps = [str(i) for i, m in enumerate(self.marks, 1) if m.status in unread]
        if gaps and self.warned != gaps:
            self.warned = gaps
            said = f"({listed(gaps, most=20)}). Press again to finish all the same."
            self.status.say(said, f"No answer to {counted(len(gaps), 'question')}")
            return
        pairs = zip(self.questions, self.marks, strict=True)
        self.record.add([(q.kind, mark.score) for q, mark in pairs], self.exam_level)
        self.set_mode("review")
        self.go_to(0)

    def poster(self) -> str:
        titles = "\n".join(f"- {kind_called(kind).title}" for kind in QUESTION_KINDS)
        return f"Exam practice. Run this cell for endless questions on:\n{titles}"


def _verdict(mark: Mark) -> str:
    return VERDICTS[mark.status][0].partition(" (")[0].rstrip(".").removesuffix(" yet")


def practice(
    kind: str = MIXED,
    level: str = "medium",
    *,
    cut: str | None = None,
    fail: str | None = None,
    ties: str | None = None,
    file: str | PathLike[str] = FILE,
    seed: int | None = None,
) -> Practice:
    """Endless questions and mock exams. Your progress is kept in `file`.

    `cut`, `fail` and `ties` are your course's conventions, as for `question`.
    """
    check_option("kind", kind, [MIXED, *QUESTION_KINDS])
    if seed is not None:
        check_count("seed", seed, 0)
    given = {"cut": cut, "fail": fail, "ties": ties}
    rules = {name: rule for name, rule in given.items() if rule is not None}
    return Practice(kind, as_level(level), Record(file), seed, **rules)
