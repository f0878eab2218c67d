"""`paper`: the short way to write an exam that has only generated questions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gametree.exams.exam_file import exam
from gametree.exams.paper import Paper
from gametree.model.errors import GameTreeError, check_option
from gametree.model.words import counted

USUAL_KINDS = ("minimax-values", "best-move", "pruned", "node-values", "reorder")


def paper(
    variants: int = 1,
    seed: int | str | None = None,
    *,
    kinds: str | Sequence[str] | None = None,
    marks: object = None,
    **options: Any,
) -> Paper:
    """Variants of one exam, whose questions share a tree. `save` writes the PDFs.

    With no `seed` a secret one is drawn, so each call gives another exam. `marks` is
    one number for all, a list, or a dictionary by kind. The other options are those at
    the top of an exam file: `title`, `page`, and any of `question`.
    """
    names = _items(USUAL_KINDS if kinds is None else kinds)
    if not names:
        raise GameTreeError("kinds is empty. Name at least one, such as pruned.")
    questions = [
        {"kind": name} if worth is None else {"kind": name, "marks": worth}
        for name, worth in zip(names, _marks(marks, names), strict=True)
    ]
    return exam({**options, "variants": variants, "seed": seed, "question": questions})


def _items(given: object) -> list[Any]:
    if isinstance(given, str):
        return given.replace(",", " ").split()
    return list(given) if isinstance(given, Iterable) else [given]


def _marks(marks: object, names: list[str]) -> list[object]:
    if isinstance(marks, Mapping):
        for name in marks:
            check_option("Each kind in marks", name, names)
        return list(map(marks.get, names))
    given = _items(marks)
    if len(given) not in (1, len(names)):
        raise GameTreeError(
            f"marks has {len(given)} numbers for {counted(len(names), 'question')}. "
            "Give one for all, or one for each."
        )
    return given * (len(names) // len(given))
