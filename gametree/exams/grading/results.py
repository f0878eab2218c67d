"""`Results`: a marked class, and the files that come of it."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gametree.exams.contents import Contents
from gametree.exams.grading.columns import COMPUTED, TOTAL
from gametree.exams.grading.feedback import FeedbackPages
from gametree.exams.grading.hand_ins import read_hand_ins
from gametree.exams.grading.marked import MarkedScript, Rulings, mark_script, rulings_in
from gametree.exams.grading.pages import whole_page
from gametree.exams.grading.queries import queries_in
from gametree.exams.grading.report import report_body, summary_of
from gametree.exams.grading.scripts import read_scripts
from gametree.exams.sheets import Cell, write_csv, write_xlsx
from gametree.model.errors import GameTreeError
from gametree.model.files import (
    as_path,
    check_room,
    name_for_file,
    reading,
    write_together,
)
from gametree.model.progress import Progress
from gametree.model.words import numeral

MOST_LISTED = 10  # the report lists them all


@dataclass(frozen=True, repr=False)
class Results:
    """In a notebook it shows the teacher's report."""

    exam: Contents
    sources: list[Path]
    headings: list[str]
    scripts: list[MarkedScript]
    unmarked: list[str]  # each such file in a folder, and why

    @property
    def totals(self) -> dict[str, float | None]:
        """By student. None for one who was absent, or has an answer still to mark."""
        return {marked.script.student: marked.total for marked in self.scripts}

    @property
    def to_check(self) -> list[str]:
        """All that needs the teacher's eye."""
        return [*self.unmarked, *map(str, queries_in(self.scripts, gathered=False))]

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> list[Path]:
        """Write the marks as .csv or .xlsx, and beside them the report and feedback."""
        sheet = as_path(path)
        write = {".csv": write_csv, ".xlsx": write_xlsx}.get(sheet.suffix.lower())
        if write is None:
            raise GameTreeError(f"The marks are a .csv or .xlsx file, and not {path}.")
        if os.path.realpath(sheet) in map(os.path.realpath, self.sources):
            raise GameTreeError(f"{path} holds the answers. Choose another name.")
        report = sheet.with_name(f"{sheet.stem}-report.html")
        folder = sheet.with_name(f"{sheet.stem}-feedback")
        students, earlier = self._feedback_files(folder), [*folder.glob("for-*.html")]
        check_room([sheet, report, *students, *earlier], overwrite)
        pages, summing_up = FeedbackPages(self.exam), self._repr_html_()
        files = {sheet: write(self._rows())}
        files[report] = whole_page(self.exam.title, summing_up)
        with Progress() as progress:
            for number, (file, marked) in enumerate(students.items(), 1):
                progress.say(f"Writing feedback {number} of {len(students)}")
                files[file] = pages.page(marked)
        write_together(files, earlier)
        return list(files)

    def _feedback_files(self, folder: Path) -> dict[Path, MarkedScript]:
        """Students whose names would give one file are told apart by their rows."""
        named = [
            (name_for_file(m.script.student), m) for m in self.scripts if m.answers
        ]
        uses, files = Counter(name for name, _ in named), {}
        for name, marked in named:
            row = f".row-{marked.script.row}" if uses[name] > 1 else ""
            files[folder / f"for-{name}{row}.html"] = marked
        return files

    def _rows(self) -> list[list[Cell]]:
        """The last column says which marks are not the teacher's, for next time."""
        marks = [f"mark {number}" for number in range(1, len(self.exam.marks) + 1)]
        rows: list[list[Cell]] = [[*self.headings, *marks, TOTAL, COMPUTED]]
        for marked in self.scripts:
            earned = [each.earned for each in marked.answers] or [None] * len(marks)
            computed = " ".join(
                f"q{each.number}={numeral(each.computed)}"
                for each in marked.answers
                if each.computed is not None and not each.is_teachers
            )
            rows.append([*marked.script.cells, *earned, marked.total, computed])
        return rows

    def __repr__(self) -> str:
        queries = queries_in(self.scripts, gathered=True)
        lines = [summary_of(self.exam, self.scripts, self.unmarked)]
        lines += [*self.unmarked[:MOST_LISTED], *map(str, queries[:MOST_LISTED])]
        if queries[MOST_LISTED:] or self.unmarked[MOST_LISTED:]:
            lines.append("The report lists the rest.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return report_body(self.exam, self.scripts, self.unmarked)


def mark_class(exam: Contents, answers: Path) -> Results:
    if os.path.isdir(answers):
        headings, scripts, unmarked, sources = read_hand_ins(answers, exam)
        rulings: Rulings = {}
    else:
        unmarked, sources = [], [answers.absolute()]
        with reading(answers):
            headings, scripts = read_scripts(answers, exam)
            rulings = rulings_in(scripts, exam)
    marked = []
    with Progress() as progress:
        # A variant at a time, since its questions share the search for slips.
        by_variant = sorted(scripts, key=lambda script: script.variant or 0)
        for number, script in enumerate(by_variant, 1):
            progress.say(f"Marking script {number} of {len(scripts)}")
            marked.append(mark_script(exam, script, rulings))
    marked.sort(key=lambda each: each.script.row)
    return Results(exam, sources, headings, marked, unmarked)
