"""Exam practice: endless questions, and mock exams."""

import random
from os import PathLike
from typing import Any

from gametree.model.errors import check_count, check_option
from gametree.questions.generate import LEVELS, kind_called
from gametree.questions.marking import Mark
from gametree.questions.mock_exam import MockExam
from gametree.questions.paper import DEFAULT_KINDS, paper
from gametree.questions.progress_file import MARKED, Saved
from gametree.questions.question import QUESTION_KINDS, as_level, question
from gametree.questions.quiz import Quiz
from gametree.questions.record import FILE, Record, record_in
from gametree.questions.record_link import RecordLink
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Rows, button, column, dropdown, row, visible

MIXED = "mixed"
SEEDS = 1_000_000


class Practice(Card):
    """It shows either its own `quiz`, or in its place the mock `exam`."""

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
        self.link = RecordLink(record, self.catch_up)
        self.news, self.reminder, self.status = self.link.news, Message(), Message()
        self.exam = MockExam(self.link, self.ask)
        self.exam_button = button("", self.start_exam, once=True)
        self.table, self.exam_table = Rows(self.pick_kind), Rows(self.pick_exam)
        self.tables = row(column(self.table), column(self.exam_table))
        menu = row(
            self.kind,
            self.level,
            button("Next question", self.ask, once=True),
            self.exam_button,
            button("Progress", self.toggle_progress, once=True),
        )
        self.own = column(menu, self.reminder, self.status, self.tables, self.quiz)
        super().__init__(self.news, self.own, self.exam, self.link)
        self.add_class("gt-practice")
        self.ask()

    def show_exam(self, shown: bool) -> None:
        visible(self.exam, shown)
        visible(self.own, not shown)

    def ask(self) -> None:
        kind, level = self.kind.value, self.level.value
        if kind == MIXED:
            kind = self.record.choose(QUESTION_KINDS, self.rng)
        seed = self.rng.randrange(SEEDS)
        self.counted = self.tabled = False
        self.show_exam(False)
        self.show_progress()
        with self.status.refusals():
            options = {"level": level, **self.rules}
            self.asked = question(kind, seed, **options)
            self.quiz.load(self.asked)
            named = ", ".join(f'{name}="{value}"' for name, value in options.items())
            self.status.say(f'This is gt.question("{kind}", {seed}, {named}).')

    def count(self, mark: Mark) -> None:
        """Only the first real attempt at a question counts."""
        if mark.status in MARKED and not self.counted:
            self.counted = True
            with self.link.changing() as record:
                record.add([(self.asked.kind, mark.score)])
            self.show_progress()

    def catch_up(self) -> None:
        if not self.exam.catch_up():
            self.exam.leave()
            self.status.say("That mock exam was finished, or removed, somewhere else.")
        self.show_progress()

    def toggle_progress(self) -> None:
        self.tabled = not self.tabled
        self.link.refresh()

    def show_progress(self) -> None:
        record, rows = self.record, []
        scores = {kind: record.average(kind) for kind in QUESTION_KINDS}
        self.listed = sorted(scores, key=lambda k: (scores[k] is None, scores[k] or 0))
        for kind in self.listed:
            asked = record.kinds.get(kind, {}).get("asked", 0)
            recent = f"{scores[kind]:.0%}" if asked else "not tried"
            rows.append([kind_called(kind).title, f"{asked:.0f}", recent])
        title = "Weakest first. Click a kind to practise it."
        self.table.show(title, ["Kind", "Asked", "Recent score"], rows)

        self.marked_exams = record.exams[::-1]
        rows = [_exam_row(exam) for exam in self.marked_exams]
        title = "Mock exams. Click one to go over it." if rows else "No mock exams yet."
        self.exam_table.show(title, ["Date", "Level", "Score"], rows)
        visible(self.tables, self.tabled)

        waiting = bool(record.unfinished)
        self.exam_button.description = "Resume exam" if waiting else "Mock exam"
        self.reminder.say("Press Resume exam to go on.", "A mock exam is unfinished.")
        visible(self.reminder, waiting)

    def pick_kind(self, index: int) -> None:
        self.kind.value = self.listed[index]

    def pick_exam(self, index: int) -> None:
        exam = self.marked_exams[index]
        if "paper" not in exam:
            self.status.say("An earlier gametree kept only this exam's score.")
            return
        with self.status.refusals():
            self.exam.review(exam)
            self.show_exam(True)

    def start_exam(self) -> None:
        self.link.refresh()
        with self.status.refusals():
            self.exam.sit(next(iter(self.record.unfinished), "") or self.set_exam())
            self.show_exam(True)

    def set_exam(self) -> str:
        # On one fixed shape, the initial clusters could be learnt by heart.
        shape = self.rng.choice([None, "ragged"])
        options = {"seed": self.rng.randrange(SEEDS), "shape": shape, **self.rules}
        options |= {"kinds": list(DEFAULT_KINDS), "version": 1}
        level = self.level.value
        paper(level=level, **options)  # one that cannot be set must not wait for ever
        with self.link.changing() as record:
            return record.start_exam(level, options)

    def poster(self) -> str:
        titles = "\n".join(f"- {kind_called(kind).title}" for kind in QUESTION_KINDS)
        return f"Exam practice. Run this cell for endless questions on:\n{titles}"


def _exam_row(exam: Saved) -> list[str]:
    return [
        str(exam.get("date", "")),
        str(exam.get("level", "")),
        f"{exam['score']:.0%}",
    ]


def practice(
    kind: str = MIXED,
    level: str = "medium",
    *,
    cut: str | None = None,
    fail: str | None = None,
    ties: str | None = None,
    file: str | PathLike[str] | None = FILE,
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
    return Practice(kind, as_level(level), record_in(file), seed, **rules)
