"""Reading a folder of homework, with a sheet from each student, as one class's."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gametree.exams.contents import Contents
from gametree.exams.grading.columns import (
    EXAM,
    FILE,
    HANDED_IN,
    Columns,
    attempt_headings,
)
from gametree.exams.grading.scripts import Script, folded, script_in, table_in
from gametree.model.errors import GameTreeError
from gametree.model.files import reading
from gametree.model.words import counted

SHEETS = (".csv", ".xlsx")
HIDDEN = (".", "~$", "__MACOSX")  # what systems and spreadsheets leave in a folder
MOST_FILES = 20_000


class HandIns(NamedTuple):
    headings: list[str]
    scripts: list[Script]
    unmarked: list[str]  # each other file, and why
    sources: list[Path]  # every file that holds a student's answers


def read_hand_ins(folder: Path, exam: Contents) -> HandIns:
    """Only the answers are taken from a sheet, so no mark in it can count."""
    headings = ["student", "variant", *attempt_headings(len(exam.marks))]
    headings += [f"{EXAM} {exam.fingerprint}", HANDED_IN, FILE]
    by_student, unmarked = defaultdict[str, list[Script]](list), []
    for name in _files_in(folder):
        try:
            with reading(name):
                row = [*_answers_in(folder / name, headings[1:-1], exam), name]
                script = script_in(0, row, Columns(headings, [row], exam))
            by_student[folded(script.student)].append(script)
        except GameTreeError as error:
            unmarked.append(str(error))
    if not by_student:
        said = f"{folder} holds no sheet to mark. Unpack the download into it."
        raise GameTreeError("\n".join([said, *unmarked[:10]]))

    scripts, seconds = list[Script](), []
    for _, own in sorted(by_student.items()):
        latest = max(own, key=lambda script: script.handed_in)
        scripts.append(replace(latest, row=len(scripts) + 2))  # in the file of marks
        seconds += [_second(each, latest) for each in own if each is not latest]
    home = folder.absolute()
    sources = [home / script.file for own in by_student.values() for script in own]
    return HandIns(headings, scripts, seconds + unmarked, sources)


def _files_in(folder: Path) -> list[str]:
    """The sheets come first, since a fault in one of them matters most."""
    paths = list(islice(folder.rglob("*"), MOST_FILES + 1))
    if paths[MOST_FILES:]:
        raise GameTreeError(
            f"{folder} holds over {MOST_FILES:,} files. Give a folder that has only "
            "what was handed in."
        )
    names = [path.relative_to(folder) for path in paths if path.is_file()]
    names = [n for n in names if not any(part.startswith(HIDDEN) for part in n.parts)]
    names.sort(key=lambda name: (name.suffix.lower() not in SHEETS, name))
    return [name.as_posix() for name in names]


def _answers_in(path: Path, roles: list[str], exam: Contents) -> list[str]:
    """The student, and then the cell that has each of these roles."""
    if path.suffix.lower() not in SHEETS:
        raise GameTreeError("This is no sheet. Hand in gives a .csv file.")
    headings, rows = table_in(path)
    if rows[1:]:
        raise GameTreeError(
            f"It has {counted(len(rows), 'student')}, and a hand-in has one. If it is "
            "your own sheet, mark it by itself."
        )
    [(_, row)] = rows
    columns = Columns(headings, [row], exam)
    columns.check_width(row)
    if columns.cell(row, HANDED_IN) == "":
        raise GameTreeError("It is cut short. Ask for it again.")
    for number, question in zip(columns.numbers, exam.variants[0], strict=True):
        if question.answer and columns.cell(row, number) is None:
            raise GameTreeError(f"It has no answer to question {number}, only a mark.")
    # With no first answer of its own, the last was the first.
    cells = {f"first {n}": columns.cell(row, n) for n in columns.numbers}
    cells |= {role: columns.cell(row, role) for role in columns.places}
    return [columns.student(row), *(cells.get(role) or "" for role in roles)]


def _second(script: Script, marked: Script) -> str:
    said = f"{script.file}: {script.student} also handed in {marked.file}, which "
    if (script.variant, script.entries) == (marked.variant, marked.entries):
        return f"{said}has the same answers, and is marked."
    said += "is later, and " if script.handed_in < marked.handed_in else ""
    return (
        f"{said}is marked. To mark this one, remove that. If they are two students, "
        "change the name in one."
    )
