"""Exporting to any of the course systems."""

from dataclasses import dataclass
from pathlib import Path

from gametree.exams.contents import Contents
from gametree.exams.exports.canvas import CANVAS_ADVICE, canvas_zip
from gametree.exams.exports.moodle import MOODLE_ADVICE, moodle_xml
from gametree.exams.exports.nbgrader import NBGRADER_ADVICE, nbgrader_notebook
from gametree.exams.exports.notebook import NOTEBOOK_ADVICE, homework_notebook
from gametree.model.errors import GameTreeError, check_count, check_option
from gametree.model.files import check_room, write_atomically
from gametree.model.words import counted

SYSTEMS = {"moodle": ".xml", "qti": ".zip", "nbgrader": ".ipynb", "notebook": ".ipynb"}


@dataclass(frozen=True, repr=False)
class Exported:
    path: Path
    changes: tuple[str, ...]  # each question that is not asked or marked as on paper
    advice: str

    def __repr__(self) -> str:
        return "\n".join([f"Wrote {self.path}. {self.advice}", *self.changes])


def export_to(
    to: str,
    exam: Contents,
    path: Path,
    variant: int | None,
    solutions: bool,
    overwrite: bool,
) -> Exported:
    check_option("to", to, SYSTEMS)
    if path.suffix.lower() != SYSTEMS[to]:
        raise GameTreeError(f"For {to}, the file's name must end in {SYSTEMS[to]}.")
    check_option("solutions", solutions, [True, False])
    if solutions and to != "notebook":
        raise GameTreeError(f"solutions is for a notebook. Open them in {to} itself.")
    check_room([path], overwrite)
    if to == "notebook":
        every = range(1, len(exam.variants) + 1)
        numbers = every if variant is None else [_checked_variant(exam, variant)]
        data, changes = homework_notebook(exam, numbers, solutions)
        advice = NOTEBOOK_ADVICE
    elif to == "nbgrader":
        number = _checked_variant(exam, variant)
        data, changes = nbgrader_notebook(exam, number - 1)
        advice = f"It is variant {number}. {NBGRADER_ADVICE}"
    elif variant is not None:
        raise GameTreeError(
            f"variant is for nbgrader or a notebook. For {to}, all go into pools."
        )
    elif to == "moodle":
        (data, changes), advice = moodle_xml(exam), MOODLE_ADVICE
    else:
        (data, changes), advice = canvas_zip(exam), CANVAS_ADVICE
    write_atomically(path, data)
    kinds = [question.kind for question in exam.variants[0]]
    said = [
        f"Question {number} ({kind}) {change}."
        for number, (kind, change) in enumerate(zip(kinds, changes, strict=True), 1)
        if change
    ]
    return Exported(path, tuple(said), advice)


def _checked_variant(exam: Contents, variant: int | None) -> int:
    number = 1 if variant is None else variant
    check_count("variant", number, 1)
    if number > len(exam.variants):
        has = counted(len(exam.variants), "variant")
        raise GameTreeError(f"There is no variant {number}. The exam has {has}.")
    return number
