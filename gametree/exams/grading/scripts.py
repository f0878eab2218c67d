"""Reading the class's answers: a script from each row of their sheet."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path

from gametree.exams.contents import Contents
from gametree.exams.grading.columns import (
    COMPUTED,
    FILE,
    HANDED_IN,
    WHOLE,
    Columns,
    are_headings,
)
from gametree.exams.sheets import NumberedRows, tables_in
from gametree.model.errors import GameTreeError, about
from gametree.model.words import counted, numeral
from gametree.notation.atoms import read_number, shown

FOR_ALL = r"(?i) ?for all$"  # after a mark that all with the same wording are to get
MOST_FAULTS = 10


@dataclass(frozen=True)
class Entry:
    """What a row says of one question."""

    text: str | None  # None where the sheet has no such column
    by_hand: float | None  # the mark that the teacher has filled in
    is_for_all: bool
    first: str | None = None  # the first attempt, in homework
    hints: int = 0


@dataclass(frozen=True)
class Script:
    row: int  # as the spreadsheet numbers it
    student: str
    variant: int | None  # None for a student who was absent
    entries: tuple[Entry, ...]
    cells: tuple[str, ...]  # all that the row holds, but for what marking wrote
    handed_in: str  # when, if it is homework
    file: str


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def read_scripts(path: Path, exam: Contents) -> tuple[list[str], list[Script]]:
    """The headings of each script's `cells`, and the scripts."""
    headings, rows = table_in(path)
    columns = Columns(headings, [row for _, row in rows], exam)
    scripts, faults, first_rows = [], [], dict[str, int]()
    for number, row in rows:
        try:
            scripts.append(script_in(number, row, columns))
            emails = (columns.cell(row, role) for role in ("email", "email address"))
            for who in [scripts[-1].student, *(e for e in emails if e and "@" in e)]:
                if (first := first_rows.setdefault(folded(who), number)) != number:
                    raise GameTreeError(
                        f"{shown(who)} is in row {first} too. Keep one row, or tell "
                        "the two students apart."
                    )
        except GameTreeError as error:
            faults.append(f"Row {number}: {error}")
    if more := faults[MOST_FAULTS:]:
        faults[MOST_FAULTS:] = [f"And {counted(len(more), 'more row')}."]
    if faults:
        raise GameTreeError("\n".join(["Nothing was marked.", *faults]))
    return [headings[at] for at in columns.kept], scripts


def table_in(path: Path) -> tuple[list[str], NumberedRows]:
    """The headings, and the rows under them."""
    found = []
    for table in tables_in(path):
        if rows := list(dropwhile(lambda row: not are_headings(row[1]), table)):
            found.append(rows)
    if not found:
        raise GameTreeError(
            "No row has the headings. They are student, variant, 1, 2 and so on."
        )
    if found[1:]:
        raise GameTreeError("More than one sheet has answers. Put them all on one.")
    (_, headings), *rows = found[0]
    if not rows:
        raise GameTreeError("There are no students under the headings.")
    if unread := [number for number, row in rows if not row]:
        raise GameTreeError(f"Row {unread[0]} cannot be read. Check its quotes.")
    return headings, rows


def script_in(number: int, row: list[str], columns: Columns) -> Script:
    columns.check_width(row)
    row, exam = row + [""] * (columns.width - len(row)), columns.exam
    if not (student := columns.student(row)):
        raise GameTreeError(f"The column {columns.identity} is empty.")
    computed = dict(re.findall(r"q(\d+)=(\S+)", columns.cell(row, COMPUTED) or ""))
    entries = []
    for n, most in zip(columns.numbers, exam.marks, strict=True):
        with about(f"mark {n}"):
            text, mark = columns.cell(row, n), columns.cell(row, f"mark {n}") or ""
            entry = _entry(text, mark, computed.get(n), most)
        hints = re.fullmatch(WHOLE, columns.cell(row, f"hints {n}") or "")
        first, used = columns.cell(row, f"first {n}"), int(hints[1]) if hints else 0
        entries.append(replace(entry, first=first, hints=used))
    typed = columns.cell(row, "variant")
    is_empty = not any(each.text or each.by_hand is not None for each in entries)
    # Where all is marked by hand, a row that has only a variant is waiting for marks.
    is_absent = is_empty and (typed == "" or any(q.answer for q in exam.variants[0]))
    variant = None if is_absent else _variant(typed or "", exam)
    kept = tuple(row[at] for at in columns.kept)
    when, file = (columns.cell(row, role) or "" for role in (HANDED_IN, FILE))
    return Script(number, student, variant, tuple(entries), kept, when, file)


def _variant(typed: str, exam: Contents) -> int:
    count = len(exam.variants)
    if count == 1 and not typed:
        return 1
    found = re.fullmatch(rf"(?i)(?:v|variant)?[ .-]*(?<!^-){WHOLE}", typed)
    if not found or not 1 <= int(found[1]) <= count:
        said = f"There is no variant {shown(typed)}" if typed else "It has no variant"
        raise GameTreeError(f"{said}. The exam has {counted(count, 'variant')}.")
    return int(found[1])


def _entry(text: str | None, mark: str, computed: str | None, most: float) -> Entry:
    """A mark that is still as it was `computed` is not the teacher's."""
    if not mark:
        return Entry(text, None, False)
    if "/" in mark:  # 1/2 could be a half, or one out of two
        raise GameTreeError(f"Write {shown(mark)} as one number, like 1 or 0.5.")
    figures = re.sub(FOR_ALL, "", mark)
    marks, is_for_all = float(read_number(figures)), figures != mark
    if is_for_all and not text:
        raise GameTreeError("“for all” needs an answer, for the others to match.")
    if numeral(marks) == computed and not is_for_all:
        return Entry(text, None, False)
    marks = most if round(marks, 2) == round(most, 2) else marks
    if not 0 <= marks <= most:
        raise GameTreeError(f"{shown(mark)} is not from 0 to {numeral(most)}.")
    return Entry(text, marks, is_for_all)
