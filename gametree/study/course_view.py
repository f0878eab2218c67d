"""`gt.progress`: the whole course at a glance, and what to do next."""

import json
import re
from collections import Counter
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from gametree.model.errors import GameTreeError
from gametree.model.files import COURSE
from gametree.model.words import counted, listed
from gametree.questions.kinds.index import KINDS
from gametree.study.progress_file import Saved, progress_bytes, read_progress
from gametree.study.quiz import plain_verdict
from gametree.study.record import FILE, Record, record_in
from gametree.study.record_link import RecordLink
from gametree.widgets.card import Card
from gametree.widgets.parts import Confirm, Message, Rows, button, column, row

STANDINGS = DONE, MISSED, TO_DO = "Done", "Missed", "To do"


class Lesson(NamedTuple):
    title: str  # such as "3. Minimax"
    exercises: dict[str, str]  # each name, and its heading


@cache
def syllabus() -> list[Lesson]:
    """The course's exercises in order, as its notebooks number and name them."""
    return [_lesson(path) for path in sorted(COURSE.glob("exercises/[0-9]*.ipynb"))]


def _lesson(path: Path) -> Lesson:
    headings, exercises = [], {}
    for cell in json.loads(path.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            headings += re.findall(r"^#+ (.*)", source.replace("\\", ""), re.MULTILINE)
        for name in re.findall(r'gt\.exercise\("(.*?)"', source):
            exercises[name] = headings[-1]
    return Lesson(headings[0].removesuffix(": exercises"), exercises)


def standing(work: Saved) -> str:
    if work.get("status") == "right":
        return DONE
    return MISSED if "status" in work or work.get("solution") else TO_DO


class CourseView(Card):
    """`at` is the index of the lesson whose exercises are listed."""

    def __init__(self, record: Record) -> None:
        self.record, self.link = record, RecordLink(record, self.show)
        self.summary, self.advice, self.practice = Message(), Message(), Message()
        self.lessons, self.exercises = Rows(self.choose), Rows()
        self.resetting = Confirm("Yes, reset", self.reset, "Keep it")
        self.only: Lesson | None = None  # what a reset would forget, if not everything
        self.moving = Message(lines=0)
        saver = button("Download my progress", self.save, once=True)
        controls = row(
            saver.add_class("gt-delivers"),
            button("Load progress", lambda: None, once=True).add_class("gt-uploads"),
            button("Reset this lesson", lambda: self.ask_to_reset(syllabus()[self.at])),
            button("Reset everything", lambda: self.ask_to_reset(None)),
        )
        tables = row(column(self.lessons), column(self.exercises))
        parts = self.summary, self.advice, tables, self.practice, controls
        super().__init__(self.link.news, *parts, self.moving, self.resetting, self.link)
        self.add_class("gt-tall").add_class("gt-course")
        upcoming = self.upcoming()
        self.choose(syllabus().index(upcoming[0]) if upcoming else 0)

    def with_standing(self, wanted: str) -> list[tuple[Lesson, str]]:
        return [
            (lesson, name)
            for lesson in syllabus()
            for name in lesson.exercises
            if standing(self.record.work(name)) == wanted
        ]

    def upcoming(self) -> tuple[Lesson, str] | None:
        """The first exercise to do, from the furthest lesson begun; else a miss."""
        place = syllabus().index
        tried = [*self.with_standing(DONE), *self.with_standing(MISSED)]
        furthest = max((place(lesson) for lesson, _ in tried), default=0)
        to_do = self.with_standing(TO_DO)
        ahead = [(lesson, name) for lesson, name in to_do if place(lesson) >= furthest]
        return next(iter(ahead or to_do or self.with_standing(MISSED)), None)

    def choose(self, index: int) -> None:
        self.at = index
        self.resetting.dismiss()
        self.show()

    def show(self) -> None:
        done, missed, to_do = map(self.with_standing, STANDINGS)
        total = len(done) + len(missed) + len(to_do)
        said = f"{len(missed)} missed, and {len(to_do)} still to do."
        self.summary.say(said, f"{len(done)} of {total} exercises done.")
        upcoming = self.upcoming()
        said = _whereabouts(*upcoming) if upcoming else "exam practice."
        if missed and to_do:
            said += f" Worth another try: {_whereabouts(*missed[0])}"
        self.advice.say(said, "Next:")
        self.practice.say(self.about_practice(), "Exam practice:")

        rows = []
        for lesson in syllabus():
            counts = Counter(standing(self.record.work(n)) for n in lesson.exercises)
            rows.append([lesson.title, *(str(counts[each]) for each in STANDINGS)])
        title = "Click a lesson to list its exercises."
        self.lessons.show(title, ["Lesson", *STANDINGS], rows, self.at)
        lesson = syllabus()[self.at]
        rows = [
            [heading, *_outcome(self.record.work(name))]
            for name, heading in lesson.exercises.items()
        ]
        self.exercises.show(lesson.title, ["Exercise", "Last mark", "Help"], rows)

    def about_practice(self) -> str:
        record = self.record
        asked = sum(kind["asked"] for kind in record.kinds.values())
        said = f"{counted(int(asked), 'question')} answered."
        averages = {k: a for k in KINDS if (a := record.average(k)) is not None}
        if averages and min(averages.values()) < 1:
            weakest = min(averages, key=averages.__getitem__)
            said += f" Weakest: {KINDS[weakest].title} ({averages[weakest]:.0%})."
        if scores := [f"{exam['score']:.0%}" for exam in record.exams[-5:]]:
            said += f" Latest mock exams: {listed(scores)}."
        if record.unfinished:
            said += " A mock exam is unfinished."
        return said

    def save(self) -> None:
        self.link.refresh()
        self.download(FILE, progress_bytes(self.record.data))
        self.moving.say(f"Sent {FILE} to your browser.")

    def upload(self, name: str, content: bytes) -> None:
        try:
            other = read_progress(content)
        except GameTreeError as fault:
            return self.moving.say(f"{name} {fault}. Nothing was changed.", "✗", "bad")
        with self.link.changing() as record:
            record.take_in(other)
        said = "Where both had an exercise, the better mark is kept."
        self.moving.say(said, f"Loaded {name}.", "good")
        self.show()

    def ask_to_reset(self, only: Lesson | None) -> None:
        self.only = only
        if only:
            kept = "Its steppers keep theirs, until you press Try again there."
            self.resetting.ask(f"Forget your answers for “{only.title}”?", kept)
        else:
            self.resetting.ask("Forget every answer, score and mock exam?")

    def reset(self) -> None:
        with self.link.changing() as record:
            if self.only:
                record.forget(next(iter(self.only.exercises)).partition("/")[0])
            else:
                record.forget_all()
        self.show()

    def poster(self) -> str:
        return "Your progress through the course. Run this cell to see it."


def _whereabouts(lesson: Lesson, name: str) -> str:
    (number, subject), (place, title) = (
        heading.split(". ", 1) for heading in (lesson.title, lesson.exercises[name])
    )
    return f"lesson {number} ({subject}), exercise {place} ({title})."


def _outcome(work: Saved) -> list[str]:
    """The last mark, and the help that was taken."""
    mark = "started" if work.get("draft") else ""
    if "status" in work:
        mark = plain_verdict(work["status"])
    helps = [counted(work["hints"], "hint")] if work.get("hints") else []
    if work.get("solution"):
        helps.append("solution")
    return [mark, ", ".join(helps)]


def progress(*, file: str | PathLike[str] | None = FILE) -> CourseView:
    """What you have done and missed in the whole course, and what to do next."""
    if not syllabus():
        raise GameTreeError("Every lesson's exercises are left out of this site.")
    return CourseView(record_in(file))
