"""An answer that is a set, where the question offers nothing to choose from."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.notation.atoms import number_in, shown
from gametree.notation.names import NameReader, NodeReader
from gametree.questions.answers.answer_type import as_text
from gametree.questions.answers.numbers import spelt
from gametree.questions.answers.sets import Names, NameSet

LABEL = r"[A-Za-z]\d*"  # such as B or N2


class OpenSet(NameSet):
    """`among` is all that is known to be meant, whether it is right or wrong."""

    entry = "list"
    credit_rule = "Where a question says so, a wrong entry cancels a right one."

    def __init__(self, among: Iterable[str], tree: Tree | None) -> None:
        """If they are all nodes of the `tree`, any of its nodes may be clicked."""
        names = list(dict.fromkeys(among))
        is_on_tree = tree is not None and names and all(n in tree for n in names)
        self.tree = tree if is_on_tree else None
        nodes = list(self.tree or ())
        super().__init__(nodes or names, nodes)

    @cached_property
    def reader(self) -> NameReader:
        return OpenReader(self.among) if self.tree is None else NodeReader(self.tree)

    def in_order(self, names: Collection[str]) -> list[str]:
        return [*super().in_order(names), *sorted(set(names) - set(self.among))]

    def score(self, given: Names, key: Names) -> float:
        net = len(given & key) - len(given - key)
        return 1.0 if given == key else max(0, net) / max(1, len(key))

    def tally(self, given: Names, key: Names) -> str:
        right, wrong = len(given & key), len(given - key)
        said = f"You have {right} of the {len(key)} right ones"
        if len(key) == 1:
            said = f"You have {'' if right else 'missed '}the right one"
        if wrong:
            said += (
                f", and gave {wrong} that {'do' if wrong > 1 else 'does'} not belong"
            )
        if right > wrong:
            net = f"({right} − {wrong})" if wrong else right
            said += f", which scores {net}/{len(key)}"
        return f"{said}." if key else ""


class OpenReader(NameReader):
    """Reads any number, or any label, if these names are of that sort.

    Any other word is refused, since it may be a right one in other words.
    """

    def __init__(self, names: Collection[str]) -> None:
        super().__init__(names, {_closed_up(name): name for name in names})
        self.in_order = []  # a range would take in just the right ones
        self.has_numbers = not names or any(number_in(n) is not None for n in names)
        self.has_labels = not names or any(re.fullmatch(LABEL, n) for n in names)

    def find(self, word: str) -> str:
        if known := super().find(word) or super().find(_closed_up(word)):
            return known
        if self.has_numbers and (value := number_in(word)) is not None:
            return spelt(value)
        return word.upper() if self.has_labels and re.fullmatch(LABEL, word) else ""

    def read_text(self, text: str) -> list[str]:
        for before, after in re.findall(r"(?=(?<![\d.])([-−]?\d+),(\d+))", text):
            ways = [f"{before}.{after}", before + after if len(after) == 3 else ""]
            if any(self.find(way) in self.everything for way in ways):
                raise GameTreeError(
                    f"{before},{after} could be one number or two. Put a space after "
                    "each comma, and none inside a number."
                )
        return super().read_text(text)

    def all_of_them(self) -> list[str]:
        raise GameTreeError("Write out each one.")

    def unknown(self, text: str) -> GameTreeError:
        return GameTreeError(
            f"{shown(text)} is not worded as the key is, so a person must judge it. "
            "Give just the list, with commas."
        )


def member(given: object) -> str:
    """As an `OpenSet` holds it."""
    value = number_in(text := as_text(given))
    return text if value is None else spelt(value)


def _closed_up(text: str) -> str:
    return re.sub(r" ?([^\w ]) ?", r"\1", text)
