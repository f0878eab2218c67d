"""What every type of answer can do, and reading one from among other words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from typing import Any, TypeVar

from gametree.model.errors import GameTreeError
from gametree.notation.atoms import plain_figures
from gametree.questions.marks import Mark, joined
from gametree.replay.steps import Looks

Read = TypeVar("Read")
Labelled = Sequence[tuple[str, str]]  # each option's label, and its text
Fields = Sequence[tuple[str, Sequence[str]]]  # each row of a table, and its columns

# Words round an answer: "Root = 3", "the value is 3", "E and F are pruned".
VERB = r"(?:is|are|was|has|equals|be|gets?|prunes|reads|plays?|chooses?|picks?)\b"
LABEL = r"(?:[^=:≈,;()<>≤≥!≠]|\([^()=]*\))+[=:≈](?![<>])"
LEAD = rf"(?:{LABEL}|(?:[^\W\d][\w'’*-]+ )*?{VERB}) ?"
TAIL = (
    rf" {VERB}(?: [a-z-]{{2,}})+|,? \(?(?:because|since|via|worth|with|value)\b[^,;]*"
)
# Those that change what the rest means, so that they cannot be passed over.
WEIGHTY = (
    r"(?i)n['’]t|\b(?:not?|never|except|but|or|least|most|more|less|than|times|half|"
    r"halves|thirds?|quarters?|hundred|thousand|[mb]illion|per ?cent|squared|cubed|"
    r"wrong|false|incorrect|loser|loses)\b"
)
LONGEST_WORDY = 400  # characters


class AnswerType:
    """An answer is held in one way however it was typed, so two can be compared."""

    entry: str  # how it is given, such as "leaves" or "number"
    example = ""
    typing = ""  # how to type what is not on a keyboard
    credit_rule = ""  # how an answer that is partly right is scored, if it can be
    options: Labelled = ()
    pickable: Sequence[str] = ()  # the nodes that may be clicked
    fields: Fields = ()

    def read(self, typed: object) -> Any:
        """None for a blank. What has no reading, or two, raises GameTreeError."""
        return typed

    def held(self, found: Any) -> Any:
        """What has been computed, as `read` would give it."""
        return found

    def write(self, answer: Any) -> str:
        return str(answer)

    def in_print(self, written: str) -> str:
        return written

    def score(self, given: Any, key: Any) -> float:
        return float(self.write(given) == self.write(key))

    def is_same(self, one: Any, other: Any) -> bool:
        return self.write(one) == self.write(other)

    def nearest(self, given: Any, rights: Iterable[Any]) -> Any:
        """The right answer that suits this one best."""
        return max(rights, key=lambda right: self.score(given, right))

    def tally(self, given: Any, key: Any) -> str:
        """What a faulty answer has right, and what that scores."""
        return ""

    def disputed(self, given: Any, key: Any) -> list[str]:
        """The names on which the two differ, if an answer is made of names."""
        return []

    def guesses(self, given: Any) -> float:
        """How many wrong answers are as easy to come by as this one."""
        return 100

    def shown(self, given: Any, key: Any) -> Looks:
        """The answer, drawn on the question's picture."""
        return {}

    def written_in(self, typed: object, looks: Looks) -> Looks:
        """A mark's looks, with what was typed in boxes: for a page that has none."""
        return looks

    def few(self) -> list[str]:
        """Every answer, if it has no options but they are few enough to list."""
        return []

    def picked(self, text: str) -> list[str]:
        """The pickable nodes that a text names, though it is still being typed."""
        return []

    def after_pick(self, picked: list[str], name: str) -> str:
        """The text, once a node has been clicked on or off."""
        raise NotImplementedError

    def mark(self, given: Any, key: Any, said: str) -> Mark:
        score, looks = self.score(given, key), self.shown(given, key)
        if score == 1:
            return Mark("right", 1.0, said, looks=looks)
        feedback = joined(self.tally(given, key), said)
        return Mark("partial" if score else "wrong", score, feedback, looks=looks)


class AsGiven(AnswerType):
    """Words, a function or a tree, which only its own question can judge."""

    def __init__(self, example: str = "", entry: str = "text") -> None:
        self.example, self.entry = example, entry


def credit(given: Set[object], key: Set[object], others: Set[object]) -> float:
    """The share of the key that is given, less the share of the others that is.

    >>> credit({1}, {1, 2}, {3, 4}), credit({1, 2, 3, 4}, {1, 2}, {3, 4})
    (0.5, 0.0)
    """
    if given == key:
        return 1.0
    found = len(given & key) / max(1, len(key))
    return max(0.0, found - len(given & others) / max(1, len(others)))


def credit_clause(given: Set[object], key: Set[object], others: Set[object]) -> str:
    """
    >>> credit_clause({1, 2, 3}, {1, 2}, {3, 4, 5})
    ', which scores 2/2 − 1/3'
    """
    if not credit(given, key, others):
        return ""
    less = f" − {len(given & others)}/{len(others)}" if given & others else ""
    return f", which scores {len(given & key)}/{len(key)}{less}"


def as_text(typed: object) -> str:
    if isinstance(typed, Iterable) and not isinstance(typed, str | bytes):
        typed = ",".join(map(str, typed)) or "none"
    return " ".join(plain_figures(str(typed)).split())


def folded(typed: object) -> str:
    """The same whatever the letter case, the spacing and a last full stop."""
    return as_text(typed).casefold().replace("−", "-").rstrip(".")


def amid_words(read: Callable[[Any], Read], typed: object) -> Read:
    """What `read` makes of an answer, or else of it without the words round it."""
    try:
        return read(typed)
    except GameTreeError:
        for text in _trimmed(typed):
            with suppress(GameTreeError):
                return read(text)
        raise


def _trimmed(typed: object) -> Iterator[str]:
    if not isinstance(typed, str) or len(typed) > LONGEST_WORDY:
        return
    text = as_text(typed).rstrip(".! ")
    while text and not re.fullmatch(r"\d+ ?: ?\d+", text):  # which could be a ratio
        tail = re.search(rf"(?i)(?:{TAIL})$", text)
        if tail and not re.search(rf"{WEIGHTY}|\band\b", tail[0]):
            yield text[: tail.start()]
        lead = re.match(f"(?i){LEAD}(?=.)", text)
        if not lead or re.search(WEIGHTY, lead[0]):
            return
        text = text[lead.end() :]
        yield text
