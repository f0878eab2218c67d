"""What the progress file holds, and reading any version of it."""

import json
from collections.abc import Callable
from typing import Any

from gametree.model.errors import GameTreeError

FORMAT, PROGRESS_VERSION = "gametree-progress", 3
EXAMS = 20  # marked mock exams kept
MARKED = ("right", "partial", "wrong")  # the statuses that are kept
PAPER_OPTIONS = {"seed", "kinds", "shape", "version", "cut", "fail", "ties"}
PAPER_OPTIONS |= {"shapes", "players", "bounds"}

Saved = dict[str, Any]  # the file, or one entry of it; see docs/self-study.md


def no_progress() -> Saved:
    head = {"format": FORMAT, "version": PROGRESS_VERSION}
    body: Saved = {"kinds": {}, "exams": [], "unfinished": {}, "exercises": {}}
    return head | body | {"topics": []}


def papers_of(exam: Saved) -> list[Saved]:
    """The options of each paper in a mock exam."""
    return [exam["paper"], *exam.get("more", [])]


def can_be_set_again(exam: Saved) -> bool:
    """Not if it has no seed, or one of generator 1. It stays in the file even so."""
    return "paper" in exam and exam["paper"].get("version", 1) != 1


def read_progress(content: bytes) -> Saved:
    """A refusal says what is wrong with the file, as the rest of a sentence."""
    try:
        data = json.loads(content)
        if data["format"] == FORMAT and data["version"] > PROGRESS_VERSION:
            fault = "was written by a newer gametree"
        else:
            if data["version"] == 1:
                data |= {"version": 2, "unfinished": {}, "exercises": {}}
            if data["version"] == 2:
                data |= {"version": 3, "topics": []}
            if _is_progress(data):
                return dict(data)
            raise ValueError
    except json.JSONDecodeError as error:
        fault = f"is damaged: it stops being JSON at line {error.lineno}"
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        fault = "is damaged: an entry is missing, or is not of the right form"
    raise GameTreeError(fault)


def progress_bytes(data: Saved) -> bytes:
    return f"{json.dumps(data)}\n".encode()


def merged(ours: Saved, theirs: Saved) -> Saved:
    """Both, and where they clash, the one that is further on. Ties go to `theirs`."""

    def further(part: str, how_far: Callable[[Saved], float]) -> Saved:
        both = ours[part].keys() & theirs[part].keys()
        ahead = [k for k in both if how_far(ours[part][k]) > how_far(theirs[part][k])]
        return {**ours[part], **theirs[part], **{key: ours[part][key] for key in ahead}}

    exams = [*ours["exams"], *(e for e in theirs["exams"] if e not in ours["exams"])]
    marked = [exam.get("paper") for exam in exams]
    unfinished = further("unfinished", lambda exam: sum(map(bool, exam["answers"])))
    exercises = further("exercises", _standing)
    for name in ours["exercises"].keys() & theirs["exercises"].keys():
        mine, other = (each["exercises"][name].get("draft") for each in (ours, theirs))
        are_tables = isinstance(mine, dict) and isinstance(other, dict)
        if are_tables and "status" not in exercises[name]:
            exercises[name] = exercises[name] | {"draft": mine | other}
    return ours | {
        "exercises": exercises,
        "kinds": further("kinds", lambda kind: kind["asked"]),
        "exams": sorted(exams, key=lambda exam: str(exam.get("date")))[-EXAMS:],
        "unfinished": {k: e for k, e in unfinished.items() if e["paper"] not in marked},
        "topics": theirs["topics"] or ours["topics"],
    }


def _standing(work: Saved) -> float:
    """Its score. Work that is not marked is behind that, and a blank is last."""
    if "status" in work:
        return float(work["score"])
    return -1 if work.get("draft") else -2


def _is_progress(data: Saved) -> bool:
    exams = data["exams"]
    return (
        (data["format"], data["version"]) == (FORMAT, PROGRESS_VERSION)
        and isinstance(exams, list)
        and all(0 <= exam["score"] <= 1 for exam in exams)
        and all(_is_sitting(exam) for exam in exams if "paper" in exam)
        and all(map(_is_sitting, data["unfinished"].values()))
        and all(map(_is_tally, data["kinds"].values()))
        and all(map(_is_work, data["exercises"].values()))
        and isinstance(data["topics"], list)
        and all(isinstance(topic, str) for topic in data["topics"])
    )


def _is_tally(kind: Saved) -> bool:
    return (
        kind["asked"] % 1 == 0
        and 0 < len(kind["recent"]) <= kind["asked"]
        and all(0 <= score <= 1 for score in kind["recent"])
    )


def _is_sitting(exam: Saved) -> bool:
    answers = exam["answers"]
    return (
        {"date", "level"} <= exam.keys()
        and all(paper.keys() <= PAPER_OPTIONS for paper in papers_of(exam))
        and isinstance(answers, list)
        and len(answers) == sum(len(paper["kinds"]) for paper in papers_of(exam))
        and all(map(_is_answer, answers))
        and isinstance(exam["at"], int)
        and 0 <= exam["at"] < len(answers)
    )


def _is_work(work: Saved) -> bool:
    hints = work.get("hints", 0)
    if "status" in work and not (
        work["status"] in MARKED and 0 <= work["score"] <= 1 and "answer" in work
    ):
        return False
    answers = [work.get(part, "") for part in ("draft", "answer", "first")]
    return isinstance(hints, int) and hints >= 0 and all(map(_is_answer, answers))


def _is_answer(answer: Any) -> bool:
    """Text, or the texts in each row of a table."""
    return isinstance(answer, str) or all(
        isinstance(row, list) and all(isinstance(cell, str) for cell in row)
        for row in answer.values()
    )
