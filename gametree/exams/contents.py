"""What an exam holds. Printing, marking and exporting all start from this."""

from collections.abc import Sequence
from dataclasses import dataclass

from gametree.questions.question import Question

Counterparts = Sequence[Question]  # one question, in each variant


@dataclass(repr=False)
class Contents:
    title: str
    variants: tuple[tuple[Question, ...], ...]
    marks: tuple[float, ...]  # for each question
    page: str
    settings: str  # with the seed, so it goes in the key and the record alone
    notes: tuple[str, ...]  # for the teacher
    instructions: str = ""
    fingerprint: str = ""  # tells it from other exams, and gives nothing away

    @property
    def columns(self) -> list[Counterparts]:
        return list(zip(*self.variants, strict=True))

    @property
    def credit_rules(self) -> str:
        """How partial credit is given, for the head of a paper and of its key."""
        rules = [q.form.credit_rule for q in self.variants[0] if q.form.credit_rule]
        if not rules:
            return "There is no partial credit." if self.is_computed else ""
        return " ".join([*dict.fromkeys(rules), "No question scores below 0."])

    @property
    def is_computed(self) -> bool:
        """Whether no question is left to a person to mark."""
        return all(q.entry not in ("text", "code") for q in self.variants[0])


def full_answer(question: Question, given: str = "") -> str:
    """The right answer or the one `given`, with its option's text if it is a label."""
    answer, options = given or str(question.answer), dict(question.options)
    if question.entry == "choice" and options[answer] != answer:
        answer = f"({answer}) {options[answer]}"
    return question.form.in_print(answer)


def answer_line(question: Question, answer: str = "") -> str:
    """With any other right answers. `answer` replaces the question's own."""
    answer, also = answer or full_answer(question), question.also_right()
    if not answer:
        return ""
    return f"Answer: {answer} (also right: {also})" if also else f"Answer: {answer}"


def lettered(question: Question) -> list[tuple[str, str]]:
    """The options that are to be listed: those that are not their own labels."""
    pairs = question.options
    return [
        (label, question.form.in_print(text)) for label, text in pairs if label != text
    ]
