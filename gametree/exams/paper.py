"""`Paper`: an exam that has been set, and can be saved, marked and exported."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from gametree.drawing.bundle import Bundle, png_bundle
from gametree.exams.contents import Contents
from gametree.exams.exports.systems import Exported, export_to
from gametree.exams.grading.columns import blank_sheet
from gametree.exams.grading.results import Results, mark_class
from gametree.exams.printing import typeset
from gametree.exams.printing.key_sheet import key_csv
from gametree.exams.printing.typst_source import FIGURES, SOURCE, editable
from gametree.exams.record import RECORD, write_record
from gametree.exams.sheets import tables_in
from gametree.model.errors import GameTreeError
from gametree.model.files import as_path, check_room, reading, write_together
from gametree.model.progress import Progress
from gametree.model.words import counted

BLANK = "answers.xlsx"
OTHERS = ["key.pdf", "key.csv", "solutions.pdf", "all-variants.pdf"]
OTHERS += [SOURCE, FIGURES, RECORD, BLANK]


@dataclass(repr=False)
class Paper(Contents):
    is_kept: bool = True  # not if its seed has just been drawn, and is not yet saved

    def save(self, folder: str | PathLike[str], overwrite: bool = False) -> list[Path]:
        """Write a PDF for each variant, the key and the rest: all of them, or none."""
        place, count = as_path(folder), len(self.variants)
        digits = max(2, len(str(count)))
        names = [f"variant-{n:0{digits}}.pdf" for n in range(1, count + 1)]
        paths = [place / name for name in names + OTHERS]
        earlier = [p for p in place.glob("variant-*.pdf") if p.stem[8:].isdigit()]
        check_room([*paths, *earlier], overwrite)
        if (place / BLANK).exists():
            with reading(place / BLANK):
                if sum(map(len, tables_in(place / BLANK))) > 1:
                    raise GameTreeError("It has been filled in. Choose another folder.")
        write_together(dict(zip(paths, self._files(), strict=True)), earlier)
        self.is_kept = True
        return paths

    def _files(self) -> list[bytes]:
        key, papers, solutions = typeset.key(self), [], []
        with Progress() as progress:
            for index in range(len(self.variants)):
                progress.say(f"Typesetting variant {index + 1} of {len(self.variants)}")
                papers.append(typeset.variant(self, index))
                solutions.append(typeset.solutions(self, index))
            progress.say("Binding the pages")
            books = typeset.bound(solutions), typeset.bound(papers, two_sided=True)
            texts = map(str.encode, [*editable(self), write_record(self)])
            return [*papers, key, key_csv(self), *books, *texts, blank_sheet(self)]

    def mark(self, answers: str | PathLike[str]) -> Results:
        """Mark a class, from a .csv or .xlsx file with student, variant, 1, 2, …

        Given a folder, it marks the homework that has been handed in there.
        """
        if not self.is_kept:
            raise GameTreeError(
                "This exam has no seed, so its questions have just been drawn anew, "
                "and are not those that were sat. Mark from the folder that the papers "
                "were saved in, or add the seed that their key.pdf gives."
            )
        return mark_class(self, as_path(answers))

    def export(
        self,
        path: str | PathLike[str],
        to: str,
        *,
        variant: int | None = None,
        solutions: bool = False,
        overwrite: bool = False,
    ) -> Exported:
        """Write a quiz for "moodle" or "qti", or one `variant` for "nbgrader".

        A "notebook" is homework. It has every variant, unless one is given, and its
        `solutions` are closed unless that is True.
        """
        if to == "notebook" and not self.is_kept:
            raise GameTreeError(
                "This exam has no seed, and is not saved, so what is handed in could "
                "never be marked. Save it first, as `gametree paper` does, and export "
                "from that folder."
            )
        return export_to(to, self, as_path(path), variant, solutions, overwrite)

    def __repr__(self) -> str:
        questions = counted(len(self.marks), "question")
        return f"<Paper: {counted(len(self.variants), 'variant')} of {questions}>"

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        try:
            content = repr([self.title, typeset.variant_data(self, 0)])
        except GameTreeError as error:  # it can still be marked, and exported
            return {"text/plain": f"{self!r}\n{error}"}, {}
        return png_bundle(typeset.first_page(self), 620, repr(self), content)
