"""What the teacher must look at, so that nothing is scored 0 in silence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gametree.exams.grading.marked import MarkedScript, wording_of
from gametree.exams.grading.scripts import Script
from gametree.model.words import listed

ALL = "all"  # of a script's questions


class Query(NamedTuple):
    scripts: list[Script]  # which all give this answer
    question: str
    answer: str
    why: str

    @property
    def who(self) -> str:
        if len(self.scripts) == 1:
            return f"Row {self.scripts[0].row}, {self.scripts[0].student}"
        rows = listed((str(script.row) for script in self.scripts), most=40)
        return f"{len(self.scripts):,} students, in rows {rows}"

    def __str__(self) -> str:
        where = "" if self.question == ALL else f", question {self.question}"
        return f"{self.who}{where}: {self.why}"


def queries_in(scripts: Sequence[MarkedScript], gathered: bool) -> list[Query]:
    """If they are `gathered`, one query serves all who gave the same wording."""
    found: dict[object, Query] = {}
    for marked in scripts:
        for alike, query in _queries_on(marked):
            key = alike if gathered else len(found)
            found.setdefault(key, query).scripts.append(marked.script)
    return list(found.values())


def _queries_on(marked: MarkedScript) -> Iterator[tuple[object, Query]]:
    """Each, after what another must share with it to be the same."""
    if not marked.answers:
        yield ALL, Query([], ALL, "", "There are no answers, and so no total.")
    for each in filter(lambda each: each.query, marked.answers):
        wording = wording_of(each.number, each.question, each.text)
        alike = wording if each.text else each.number, each.earned
        yield alike, Query([], str(each.number), each.text, each.query)
