"""A learner's progress, in one file that several notebooks may use at once.

A change is a function. It is applied to the file as that then stands, under a lock,
so it undoes no other notebook's work. If saving fails, it is kept for another try.
"""

import json
import os
import random
import secrets
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from datetime import date
from functools import cache
from hashlib import sha256
from itertools import count
from pathlib import Path
from statistics import fmean
from threading import Lock

from gametree.model.errors import GameTreeError
from gametree.model.files import as_path
from gametree.study.progress_file import (
    EXAMS,
    Saved,
    can_be_set_again,
    merged,
    no_progress,
    papers_of,
    progress_bytes,
    read_progress,
)

if sys.platform == "emscripten":
    from gametree.browser.storage import lock_in_browser as lock
    from gametree.browser.storage import write_to_drive as write
else:
    from filelock import FileLock

    from gametree.model.files import write_atomically as write

    def lock(path: Path, seconds: float) -> AbstractContextManager[object]:
        return FileLock(path.with_name(f".{path.name}.lock"), timeout=seconds)


FILE = "gametree-progress.json"
EXERCISES = Path("../exercises")  # from a lesson's folder
RECENT = 5  # scores kept for each kind
LOCK_SECONDS = 3

Change = Callable[[Saved], object]
Scores = Sequence[tuple[str, float]]  # each question's kind, and its score


class Record:
    """With no `path`, progress lasts only as long as this object does."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.on_disk = path, False
        self.stored = no_progress()  # as the file last stood
        self.unsaved: list[Change] = []
        self.set_aside = self.trouble = ""
        self.syncing = Lock()  # some JupyterLabs run a widget beside a running cell
        self.sync()

    @property
    def news(self) -> str:
        """What the learner should be told about the file, if anything."""
        return f"{self.set_aside} {self.trouble}".strip()

    def sync(self, *changes: Change) -> None:
        """Bring `data` up to date with the file, and the file with any changes."""
        with self.syncing:
            if self.on_disk and self.path and not os.path.lexists(self.path):
                self.on_disk, self.stored, self.unsaved = False, no_progress(), []
            self.unsaved += changes
            try:
                if self.path and (self.unsaved or self._read(self.path)):
                    self._write(self.path)
                self.trouble = ""
            except (OSError, GameTreeError) as error:
                self.trouble = f"Your progress is not being saved. {self._why(error)}"
            self.data = self._changed()

    # What it holds

    @property
    def kinds(self) -> Saved:
        return dict(self.data["kinds"])

    @property
    def exams(self) -> list[Saved]:
        return list(self.data["exams"])

    @property
    def unfinished(self) -> dict[str, Saved]:
        exams = self.data["unfinished"].items()
        return {key: exam for key, exam in exams if can_be_set_again(exam)}

    @property
    def topics(self) -> list[str]:
        """Those chosen for practice. There are none until a choice is made."""
        return list(self.data["topics"])

    def work(self, exercise: str) -> Saved:
        return dict(self.data["exercises"].get(exercise, {}))

    def rows(self, exercise: str) -> dict[str, list[str]]:
        """Its draft, if that is a table."""
        draft = self.work(exercise).get("draft")
        return draft if isinstance(draft, dict) else {}

    def average(self, kind: str) -> float | None:
        return fmean(self.kinds[kind]["recent"]) if kind in self.kinds else None

    def choose(self, kinds: Sequence[str], rng: random.Random) -> str:
        """A kind always missed comes up ten times as often as one always right."""
        averages = map(self.average, kinds)
        weights = [3 if score is None else 10 - 9 * score for score in averages]
        return rng.choices(kinds, weights)[0]

    # Changes

    def add(self, scores: Scores) -> None:
        self.sync(lambda data: _tally(data, scores))

    def choose_topics(self, topics: Sequence[str]) -> None:
        self.sync(lambda data: data.update(topics=list(topics)))

    def note_work(self, exercise: str, news: Saved) -> None:
        self.sync(lambda data: data["exercises"].setdefault(exercise, {}).update(news))

    def add_rows(self, exercise: str, rows: dict[str, list[str]]) -> None:
        """To its draft, beside any that another notebook has added."""

        def change(data: Saved) -> None:
            work = data["exercises"].setdefault(exercise, {})
            before = work.get("draft")
            work["draft"] = (before if isinstance(before, dict) else {}) | rows

        self.sync(change)

    def forget(self, lesson: str) -> None:
        """Its exercises, and the questions in the lesson itself."""

        def change(data: Saved) -> None:
            for name in list(data["exercises"]):
                if name.startswith(f"{lesson}/"):
                    del data["exercises"][name]

        self.sync(change)

    def forget_all(self) -> None:
        self.sync(lambda data: data.update(no_progress()))

    def take_in(self, other: Saved) -> None:
        """Add the progress that was made somewhere else."""
        self.sync(lambda data: data.update(merged(data, deepcopy(other))))

    def start_exam(self, level: str, paper: Saved, *more: Saved) -> str:
        """Gives the key that the exam has among the `unfinished`."""
        key = secrets.token_hex(4)
        exam: Saved = {"date": str(date.today()), "level": level, "paper": paper}
        exam |= {"more": list(more)} if more else {}
        answers = ["" for part in papers_of(exam) for _ in part["kinds"]]
        exam |= {"answers": answers, "at": 0}
        self.sync(lambda data: data["unfinished"].update({key: deepcopy(exam)}))
        return key

    def note_answer(self, key: str, index: int, answer: object) -> None:
        def change(data: Saved) -> None:
            if exam := data["unfinished"].get(key):
                exam["answers"][index], exam["at"] = answer, index

        self.sync(change)

    def finish_exam(self, key: str, scores: Scores) -> None:
        score = round(fmean(score for _, score in scores), 3)
        marked = {"date": str(date.today()), "score": score}

        def change(data: Saved) -> None:
            if exam := data["unfinished"].pop(key, None):  # so that it counts once
                data["exams"] = [*data["exams"], exam | marked][-EXAMS:]
                _tally(data, scores)

        self.sync(change)

    def discard_exam(self, key: str) -> None:
        self.sync(lambda data: data["unfinished"].pop(key, None))

    # The file

    def _changed(self) -> Saved:
        data = deepcopy(self.stored)
        for change in self.unsaved:
            change(data)
        return data

    def _read(self, path: Path) -> str:
        """Gives what is wrong with the file, if anything."""
        try:
            if os.path.lexists(path):
                self.stored, self.on_disk = read_progress(path.read_bytes()), True
        except GameTreeError as fault:
            return str(fault)
        return ""

    def _write(self, path: Path) -> None:
        self._read(path)  # to be up to date, even if there is no lock to be had
        real = path.resolve()
        if not real.parent.is_dir():  # the lock would make it
            raise GameTreeError(f"There is no folder {real.parent}. Make it first.")
        with lock(real, LOCK_SECONDS):
            if fault := self._read(path):
                self._move_aside(path, fault)
            data = self._changed()
            write(path, progress_bytes(data))
            self.on_disk, self.stored, self.unsaved = True, data, []

    def _move_aside(self, path: Path, fault: str) -> None:
        names = (path.with_suffix(f".aside-{i}.json") for i in count(1))
        aside = path.rename(next(name for name in names if not os.path.lexists(name)))
        self.on_disk = False
        self.set_aside = (
            f"{path} {fault}. It is kept unchanged as {aside.name}, and your progress "
            "goes into a new file."
        )

    def _why(self, error: Exception) -> str:
        if isinstance(error, TimeoutError):
            return f"Another program is holding {self.path}. It will be tried again."
        if isinstance(error, OSError):
            return (
                f"Cannot use {self.path} ({error.strerror}). Name another with file=."
            )
        return str(error)


def _tally(data: Saved, scores: Scores) -> None:
    for kind, score in scores:
        old = data["kinds"].get(kind, {"asked": 0, "recent": []})
        recent = [*old["recent"], round(score, 3)][-RECENT:]
        data["kinds"][kind] = {"asked": old["asked"] + 1, "recent": recent}


def record_in(file: str | os.PathLike[str] | None = FILE) -> Record:
    """One record for each file, so that what is unsaved outlives its widget."""
    if file is None:
        return Record(None)
    path = as_path(file).absolute()
    if path.suffix.lower() != ".json":  # so no other file is ever moved
        raise GameTreeError(f"The progress file's name must end in .json: {file}")
    record = _shared(path)
    record.sync()
    return record


def lesson_record(file: str | os.PathLike[str] | None = FILE) -> Record:
    """A lesson's work goes by default with that on its exercises."""
    if file == FILE and EXERCISES.is_dir():
        file = (EXERCISES / FILE).resolve()
    return record_in(file)


def name_for(prefix: str, content: object) -> str:
    """The name of some work that has none: the same content always gets the same."""
    return f"{prefix}{sha256(json.dumps(content).encode()).hexdigest()[:16]}"


_shared = cache(Record)
