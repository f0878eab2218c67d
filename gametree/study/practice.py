"""Exam practice: endless questions, and mock exams."""

import json
import random
from collections.abc import Collection, Sequence
from itertools import compress
from os import PathLike
from typing import Any

from gametree.model.errors import GameTreeError, check_count, check_option
from gametree.model.words import listed
from gametree.questions.dealing.deal import question
from gametree.questions.dealing.options import GENERATOR, LEVELS, as_level
from gametree.questions.kinds.index import KINDS
from gametree.questions.marks import Mark
from gametree.study.mock_exam import MockExam, questions_in
from gametree.study.progress_file import MARKED, Saved, can_be_set_again
from gametree.study.quiz import Quiz
from gametree.study.record import FILE, Record, record_in
from gametree.study.record_link import RecordLink
from gametree.widgets.boxes import Boxes
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Rows, button, column, dropdown, row, visible

MIXED = "mixed"
SEEDS = 1_000_000
# With the options that its questions need. Each kind says which topics it is in.
TOPICS: dict[str, dict[str, Any]] = {
    "Colouring": {},
    "Minimax": {},
    "Strategies": {},
    "Alpha-beta": {},
    "SSS*": {},
    "Irrelevant leaves": {},
    "Chance": {"players": "max, chance, min", "bounds": [0, 10], "cut": ">="},
    "More players": {"players": "1, 2, 3"},
    "Monte Carlo": {},
    "Strategic form": {},
    "Take-away games": {},
}
USUAL_TOPICS = tuple(TOPICS)[:6]  # until the student has chosen
MOCK_KINDS = ["value", "is-strategy", "best-strategy", "pruned"]  # of an exam on those
MOCK_KINDS += ["initial-clusters", "sss-solved"]


def topics_called(names: object) -> list[str]:
    """In any letter case: a list, or a text with commas."""
    names = names.split(",") if isinstance(names, str) else names
    known = {topic.casefold(): topic for topic in TOPICS}
    if not isinstance(names, Collection) or not names:
        raise GameTreeError(f"topics must list some of {listed(TOPICS, most=12)}.")
    chosen = [known.get(str(name).strip().casefold(), name) for name in names]
    for name in chosen:
        check_option("Each topic", name, TOPICS)
    return [topic for topic in TOPICS if topic in chosen]


def kinds_in(topics: Sequence[str]) -> list[str]:
    return [kind for kind in KINDS if set(KINDS[kind].topics) & set(topics)]


def exam_parts(topics: Sequence[str]) -> list[dict[str, Any]]:
    """The papers that make up a mock exam: one for each kind of tree."""
    plain = [topic for topic in topics if not TOPICS[topic]]
    kinds = [kind for kind in MOCK_KINDS if kind in kinds_in(plain)]
    if tuple(topics) != USUAL_TOPICS:
        for topic in plain:  # two questions on each, where it has two kinds
            own = kinds_in([topic])
            unasked = [kind for kind in reversed(own) if kind not in kinds]
            kinds += unasked[: max(0, 2 - len(own) + len(unasked))]
    parts = [{"kinds": kinds}] if kinds else []
    wider = (topic for topic in topics if TOPICS[topic])
    return parts + [{"kinds": kinds_in([t])[-2:], **TOPICS[t]} for t in wider]


class Practice(Card):
    """It shows either its own `quiz`, or in its place the mock `exam`."""

    def __init__(
        self,
        kind: str,
        level: str,
        record: Record,
        seed: int | None,
        usual: Sequence[str],
        **rules: Any,
    ) -> None:
        self.usual = usual
        self.record, self.rng, self.rules = record, random.Random(seed), rules
        self.offering, self.topics = False, self.remembered_topics()
        self.kind = dropdown("Kind", self.kinds_with(kind), self.kind_chosen, kind)
        self.ticks = Boxes(self.topics_ticked, self.toggle_topics)
        self.show_topics()
        self.choosing = not record.topics
        self.chooser = column(Message("Tick the topics of your course."), self.ticks)
        visible(self.chooser, self.choosing)
        self.level = dropdown("Level", list(LEVELS), self.ask, level)
        self.asked = question("winner", **rules)
        miss = Mark("wrong", 0, "You looked at the solution.")
        self.quiz = Quiz(self.asked, self.count, on_reveal=lambda: self.count(miss))
        self.link = RecordLink(record, self.catch_up)
        self.news, self.reminder, self.status = (
            self.link.news,
            Message(),
            Message(lines=0),
        )
        self.recipe = Message().add_class("gt-aside")
        self.exam = MockExam(self.link, self.ask)
        self.exam_button = button("", self.start_exam, once=True)
        self.table, self.exam_table = Rows(self.pick_kind), Rows(self.pick_exam)
        self.tables = row(column(self.table), column(self.exam_table))
        menu = row(
            self.kind,
            self.level,
            button("Next question", self.ask, once=True),
            self.exam_button,
            button("Topics", self.toggle_topics, once=True),
            button("Progress", self.toggle_progress, once=True),
        )
        notices = self.chooser, self.reminder, self.status
        self.own = column(menu, *notices, self.tables, self.quiz, self.recipe)
        super().__init__(self.news, self.own, self.exam, self.link)
        self.add_class("gt-practice").add_class("gt-types-ahead")
        self.ask()

    def key(self, key: str) -> None:
        self.quiz_shown.form.type_ahead(key)

    def show_exam(self, shown: bool) -> None:
        self.quiz_shown = self.exam.quiz if shown else self.quiz
        visible(self.exam, shown)
        visible(self.own, not shown)

    def remembered_topics(self) -> Sequence[str]:
        return [topic for topic in TOPICS if topic in self.record.topics] or self.usual

    def kinds_with(self, kind: str) -> dict[str, str]:
        """The menu: the kinds in the chosen topics, and this one."""
        wanted = [kind, *kinds_in(self.topics)]
        titles = {KINDS[k].title: k for k in KINDS if k in wanted}
        return {"Mixed, favouring your misses": MIXED, **titles}

    def show_topics(self) -> None:
        rows = [(topic, [""]) for topic in TOPICS]
        self.ticks.arrange(rows, [topic in self.topics for topic in TOPICS], "checkbox")

    def toggle_topics(self) -> None:
        self.choosing = not self.choosing
        visible(self.chooser, self.choosing)

    def topics_ticked(self) -> None:
        ticked = list(compress(TOPICS, self.ticks.values))
        if not ticked:
            self.status.say("Tick at least one topic. Until then, nothing has changed.")
            return
        with self.link.changing() as record:
            record.choose_topics(ticked)
        self.follow_topics()
        if self.topic not in self.topics:
            self.ask()

    def follow_topics(self) -> None:
        self.topics, kind = self.remembered_topics(), self.kind.value
        kind = kind if kind in kinds_in(self.topics) else MIXED
        self.offering = True  # a new menu is no request for a new question
        self.kind.options = list(self.kinds_with(kind).items())
        self.kind.value, self.offering = kind, False
        self.show_progress()

    def kind_chosen(self) -> None:
        if not self.offering:
            self.ask()

    def ask(self) -> None:
        kind, level = self.kind.value, self.level.value
        if kind == MIXED:
            kind = self.record.choose(kinds_in(self.topics), self.rng)
        seed, its_own = self.rng.randrange(SEEDS), KINDS[kind].topics
        fitting = [topic for topic in its_own if topic in self.topics] or its_own[:1]
        self.topic = self.rng.choice(fitting) if fitting[1:] else fitting[0]
        self.counted = self.tabled = False
        self.show_exam(False)
        self.show_progress()
        with self.status.refusals():
            options = {"level": level, **self.rules, **TOPICS[self.topic]}
            options["version"] = GENERATOR
            self.asked = question(kind, seed, **options)
            self.quiz.load(self.asked)
            named = ", ".join(
                f"{k}={json.dumps(value)}" for k, value in options.items()
            )
            self.status.say("")
            self.recipe.say(f'To have it again: gt.question("{kind}", {seed}, {named})')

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
        if list(self.topics) != list(self.remembered_topics()):
            self.follow_topics()
            self.show_topics()
        self.show_progress()

    def toggle_progress(self) -> None:
        self.tabled = not self.tabled
        self.link.refresh()

    def show_progress(self) -> None:
        record, rows = self.record, []
        scores = {kind: record.average(kind) for kind in kinds_in(self.topics)}
        self.listed = sorted(scores, key=lambda k: (scores[k] is None, scores[k] or 0))
        for kind in self.listed:
            asked = record.kinds.get(kind, {}).get("asked", 0)
            recent = f"{scores[kind]:.0%}" if asked else "not tried"
            rows.append([KINDS[kind].title, f"{asked:.0f}", recent])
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
        if not can_be_set_again(exam):
            self.status.say("This exam is from an earlier gametree, and has no review.")
            return
        with self.status.refusals():
            self.exam.review(exam)
            self.show_exam(True)

    def start_exam(self) -> None:
        self.link.refresh()
        with self.status.refusals():
            self.exam.sit(next(iter(self.record.unfinished), "") or self.set_exam())
            self.show_exam(True)
            self.exam.quiz.form.focus_box()

    def set_exam(self) -> str:
        seed = self.rng.randrange(SEEDS)
        common: Saved = {"seed": seed, "shape": None, "version": GENERATOR}
        parts = [common | self.rules | part for part in exam_parts(self.topics)]
        level = self.level.value
        questions_in(parts, level)  # one that cannot be set must not wait for ever
        with self.link.changing() as record:
            return record.start_exam(level, *parts)

    def poster(self) -> str:
        titles = "\n".join(f"- {KINDS[kind].title}" for kind in KINDS)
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
    shapes: str | None = None,
    topics: Sequence[str] | None = None,
) -> Practice:
    """Endless questions and mock exams. Your progress is kept in `file`.

    `cut`, `fail`, `ties` and `shapes` are your course's conventions, as for `question`.
    `topics` are ticked until you have made a choice of your own, which is remembered.
    """
    check_option("kind", kind, [MIXED, *KINDS])
    if seed is not None:
        check_count("seed", seed, 0)
    given = {"cut": cut, "fail": fail, "ties": ties, "shapes": shapes}
    rules = {name: rule for name, rule in given.items() if rule is not None}
    usual = USUAL_TOPICS if topics is None else topics_called(topics)
    return Practice(kind, as_level(level), record_in(file), seed, usual, **rules)
