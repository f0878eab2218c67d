"""Which column of the class's sheet holds what, by its heading."""

import re
from collections.abc import Sequence
from functools import cached_property

from gametree.exams.contents import Contents
from gametree.exams.sheets import write_xlsx
from gametree.model.errors import GameTreeError
from gametree.model.words import counted
from gametree.notation.atoms import plain_figures

WHOLE = r"0*(\d{1,6})(?:[.,]0*)?"
QUESTION = rf"(?:q|question|answer)?[ .#]*{WHOLE}"
COMPUTED, TOTAL = "computed by gametree", "total"
EXAM = "gametree exam"  # and its fingerprint
HANDED_IN, FILE = "handed in", "file"  # of homework: when, and in what
# A heading, and its role. Where two columns have one role, the earlier pattern wins:
# beside Moodle's "Response 1", "Question 1" holds only the wording.
ROLES = {
    rf"response {WHOLE}": r"\1",
    QUESTION: r"\1",
    rf"{QUESTION}(?:\. | ?[:)]).*(?<!\[score\])(?<!\[feedback\])": r"\1",
    rf"marks? ?{QUESTION}": r"mark \1",
    rf"{QUESTION} marks?": r"mark \1",
    "variant": "variant",
    r".*\bvariant\b.*": "variant",
    r"e ?mail address|e mail": "email address",
    r"(?:first|given) names?|forename": "first name",
    r"(?:last|family) name|surname": "last name",
}
# The first of these that a sheet fills in tells its students apart.
IDENTITIES = ["student id", "student number", "student no", "id", "candidate"]
IDENTITIES += ["username", "email", "student", "student name", "name", "email address"]
IDENTITIES += ["id number", "full name", "last name"]
NOBODY = ("", "anonymous")


def blank_sheet(exam: Contents) -> bytes:
    questions = list(enumerate(exam.variants[0], 1))
    answers = [f"Q{n}: {question.kind}" for n, question in questions]
    by_hand = [f"mark {n}" for n, question in questions if not question.answer]
    who = ["student", "variant"] if exam.variants[1:] else ["student"]
    return write_xlsx([[*who, *answers, *by_hand, f"{EXAM} {exam.fingerprint}"]])


def attempt_headings(count: int) -> list[str]:
    """For homework: each last answer, and beside it the first and the hints used."""
    numbers = range(1, count + 1)
    return [each for n in numbers for each in (str(n), f"first {n}", f"hints {n}")]


def role_of(heading: str) -> tuple[str, int]:
    """One spelling, as "3" for "Q 03", and the place in `ROLES` that gave it."""
    text = re.sub("[_-]", " ", plain_figures(heading).replace(" - ", ": "))
    text = " ".join(text.casefold().split())
    text = re.sub(r" ?\([\d.]+ (marks?|points?)\)$", "", text).rstrip(".:")
    for rank, (pattern, role) in enumerate(ROLES.items()):
        if found := re.fullmatch(pattern, text):
            return found.expand(role), rank
    return text, len(ROLES)


def are_headings(row: Sequence[str]) -> bool:
    roles = {role_of(cell)[0] for cell in row}
    return bool(roles & {"variant", *IDENTITIES} and roles & {"1", "mark 1", "2"})


class Columns:
    def __init__(
        self, headings: list[str], rows: Sequence[list[str]], exam: Contents
    ) -> None:
        self.headings, self.exam = headings, exam
        self.width = max(at for at, heading in enumerate(headings, 1) if heading)
        self.numbers = [str(number) for number in range(1, len(exam.marks) + 1)]
        roles = list(map(role_of, headings))
        self.places: dict[str, list[int]] = {}
        for role, rank in sorted(set(roles), reverse=True):
            self.places[role] = [at for at, r in enumerate(roles) if r == (role, rank)]
        if "completion time" in self.places:  # Microsoft Forms' ID only counts the rows
            self.places.pop("id", None)
        filled = (
            role
            for role in IDENTITIES
            if any(self.cell(row, role) not in (None, *NOBODY) for row in rows)
        )
        self.identity = next(filled, "")
        self.check()

    def check(self) -> None:
        for role, places in self.places.items():
            numbered = re.fullmatch(r"(?:mark )?(\d+)", role)
            called = self.headings[places[0]]
            if role.startswith(EXAM) and role != f"{EXAM} {self.exam.fingerprint}":
                raise GameTreeError(
                    f"This sheet is for {role}, but this is {self.exam.fingerprint}. "
                    "Give the folder that the sheet came with. If the questions are "
                    "the same in both, delete that column."
                )
            if numbered and numbered[1] not in self.numbers:
                questions = counted(len(self.numbers), "question")
                raise GameTreeError(
                    f"There is a column called {called}, but the exam has {questions}."
                )
            if places[1:] and (numbered or role in ("variant", self.identity)):
                raise GameTreeError(f"Two columns are called {role}. Keep one.")
        if not self.identity:
            raise GameTreeError("No column names the students. Add one called student.")
        needed = ["variant"] if self.exam.variants[1:] else []
        for number, question in zip(self.numbers, self.exam.variants[0], strict=True):
            if question.answer and f"mark {number}" not in self.places:
                needed.append(number)
        if missing := [role for role in needed if role not in self.places]:
            raise GameTreeError(f"No column is called {missing[0]}. Add one.")

    def check_width(self, row: list[str]) -> None:
        if any(row[self.width :]):
            raise GameTreeError(
                "There are more cells than headings. An answer with commas or "
                'semicolons needs quotation marks, like "A,B".'
            )

    def cell(self, row: list[str], role: str) -> str | None:
        """None if the sheet has no such column."""
        if role not in self.places:
            return None
        at = self.places[role][0]
        text = row[at] if at < len(row) else ""
        if self.headings[at].casefold().startswith("response"):
            # Moodle writes a dash for no answer, and numbers the gaps of a table.
            return re.sub(r"^-$|\bpart \d+: ?", "", text)
        return text

    def student(self, row: list[str]) -> str:
        first = self.cell(row, "first name") if self.identity == "last name" else ""
        return f"{first or ''} {self.cell(row, self.identity)}".strip()

    @cached_property
    def kept(self) -> list[int]:
        """All the columns but those that marking writes anew."""
        marks = [f"mark {number}" for number in self.numbers]
        remade = [at for role in [*marks, COMPUTED] for at in self.places.get(role, [])]
        if COMPUTED in self.places or set(marks) <= set(self.headings):
            remade += [at for at, h in enumerate(self.headings) if h == TOTAL][-1:]
        return [at for at in range(self.width) if at not in remade]
