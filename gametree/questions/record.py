"""A learner's progress in exam practice, kept in a small JSON file."""

import json
import os
import random
from collections.abc import Sequence
from datetime import date
from itertools import count
from statistics import fmean
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.model.files import as_path, write_atomically

FILE = "gametree-progress.json"
FORMAT, PROGRESS_VERSION = "gametree-progress", 1
RECENT = 5  # scores kept for each kind
EXAMS = 20  # mock exams kept


class Record:
    """`news` is what the learner should be told about the file, if anything."""

    def __init__(self, file: str | os.PathLike[str] = FILE) -> None:
        self.path, self.news, self.saved = as_path(file).absolute(), "", True
        if self.path.suffix.lower() != ".json":  # so no other file is ever moved
            raise GameTreeError(f"The progress file's name must end in .json: {file}")
        self.kinds: dict[str, Any] = {}
        self.exams: list[Any] = []
        self._load()

    def add(self, scores: Sequence[tuple[str, float]], exam: str = "") -> None:
        """Count each (kind, score). `exam` is the level, if they were a mock exam."""
        readable = self._load()  # another notebook may have added to it
        for kind, score in scores:
            old = self.kinds.get(kind, {"asked": 0, "recent": []})
            recent = [*old["recent"], round(score, 3)][-RECENT:]
            self.kinds[kind] = {"asked": old["asked"] + 1, "recent": recent}
        if exam:
            score = round(fmean(score for _, score in scores), 3)
            taken = {"date": str(date.today()), "level": exam, "score": score}
            self.exams = [*self.exams, taken][-EXAMS:]
        self.saved = False
        if readable:
            head = {"format": FORMAT, "version": PROGRESS_VERSION}
            text = json.dumps(head | {"kinds": self.kinds, "exams": self.exams})
            try:
                write_atomically(self.path, f"{text}\n".encode())
                self.saved = True
            except GameTreeError as error:
                self.news = f"Your progress is not being saved. {error}"

    def average(self, kind: str) -> float | None:
        return fmean(self.kinds[kind]["recent"]) if kind in self.kinds else None

    def choose(self, kinds: Sequence[str], rng: random.Random) -> str:
        """A kind always missed comes up ten times as often as one always right."""
        averages = map(self.average, kinds)
        weights = [3 if score is None else 10 - 9 * score for score in averages]
        return rng.choices(kinds, weights)[0]

    def _load(self) -> bool:
        """Whether the file may now be written without losing anything."""
        try:
            if not os.path.lexists(self.path):
                return True
            data, fault = _parse(self.path.read_bytes())
            if not fault:
                if self.saved:  # else what is in memory is the later
                    self.kinds, self.exams = data["kinds"], data["exams"]
                return True
            names = (self.path.with_suffix(f".aside-{i}.json") for i in count(1))
            aside = next(name for name in names if not os.path.lexists(name))
            self.path.rename(aside)
        except OSError as error:
            self.news = (
                f"Your progress is not being saved: cannot use {self.path} "
                f"({error.strerror}). Name another file with gt.practice(file=...)."
            )
            return False
        self.news = (
            f"{self.path} {fault}. It is kept unchanged as {aside.name}, and your "
            "progress goes into a new file."
        )
        return True


def _parse(content: bytes) -> tuple[Any, str]:
    """The data, and what is wrong with it."""
    try:
        data = json.loads(content)
        if data["format"] == FORMAT and data["version"] > PROGRESS_VERSION:
            return None, "was written by a newer gametree"
        kinds, exams = data["kinds"].values(), data["exams"]
        scores = [score for kind in kinds for score in kind["recent"]]
        scores += [exam["score"] for exam in exams]
        if (
            (data["format"], data["version"], type(exams))
            == (FORMAT, PROGRESS_VERSION, list)
            and all(kind["asked"] % 1 == 0 for kind in kinds)
            and all(0 < len(kind["recent"]) <= kind["asked"] for kind in kinds)
            and all(0 <= score <= 1 for score in scores)
        ):
            return data, ""
    except json.JSONDecodeError as error:
        return None, f"is damaged: it stops being JSON at line {error.lineno}"
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    return None, "is damaged: an entry is missing, or is not a valid count or score"
