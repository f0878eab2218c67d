"""Answers that are a set: of anything that has names, or of options."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from math import comb

from gametree.model.errors import GameTreeError
from gametree.model.game import Player
from gametree.model.words import listed
from gametree.notation.atoms import mover_in, shown
from gametree.notation.names import NOTHING, NameReader
from gametree.questions.answers.answer_type import (
    AnswerType,
    Labelled,
    amid_words,
    as_text,
    credit,
    credit_clause,
    folded,
)
from gametree.replay.steps import Look, Looks

Names = frozenset[str]


class NameSet(AnswerType):
    entry, example = "things", "a list with commas, or none"
    credit_rule = (
        "Where an answer lists leaves, options or the like, you earn the share of the "
        "right ones that you give, less the share of the wrong ones that you give."
    )
    one, many = "one", "ones"  # what its members are called

    def __init__(self, among: Iterable[object], pickable: Sequence[str] = ()) -> None:
        self.among, self.pickable = tuple(map(str, among)), pickable

    @cached_property
    def reader(self) -> NameReader:
        return NameReader(self.among)

    def read(self, typed: object) -> Names:
        return frozenset(amid_words(self.reader.read, typed))

    def held(self, found: Iterable[object]) -> Names:
        return frozenset(map(str, found))

    def in_order(self, names: Collection[str]) -> list[str]:
        return [name for name in self.among if name in names]

    def in_words(self, names: Names) -> str:
        return listed(self.in_order(names), most=128)

    def write(self, answer: Names) -> str:
        return ", ".join(self.in_order(answer)) or "none"

    def score(self, given: Names, key: Names) -> float:
        return credit(given, key, set(self.among) - key)

    def tally(self, given: Names, key: Names) -> str:
        others = set(self.among) - key
        if len(given) == len(self.among):
            return f"Choosing every {self.one} earns nothing."
        said = f"You have {len(given & key)} of the {len(key)} right {self.many}"
        if len(key) == 1:
            said = f"You have {'' if key <= given else 'missed '}the right {self.one}"
        if extra := len(given - key):
            some = f"{extra} of the {len(others)} that do"
            said += (
                f", and gave {some if len(others) > 1 else 'one that does'} not belong"
            )
        return f"{said}{credit_clause(given, key, others)}." if key else ""

    def disputed(self, given: Names, key: Names) -> list[str]:
        return self.in_order(given - key) + self.in_order(key - given)

    def guesses(self, given: Names) -> float:
        return comb(len(self.among), len(given))  # just 1 for none, or all

    def shown(self, given: Names, key: Names) -> Looks:
        return {
            name: Look(tone="chosen" if name in key else "wrong")
            for name in given.intersection(self.pickable)
        }

    def picked(self, text: str) -> list[str]:
        return [name for name in self.reader.read_so_far(text) if name in self.pickable]

    def after_pick(self, picked: list[str], name: str) -> str:
        return ",".join(self.in_order(set(picked) ^ {name}))


class Choices(NameSet):
    """The labels of any of the options: `1,3`, `(1) and (3)`, `13`, or written out.

    If the options are answers `of` another type, they may be written as that reads.
    """

    entry, example, one, many = "choices", "1,3", "option", "options"

    def __init__(self, options: Labelled, of: AnswerType | None = None) -> None:
        super().__init__(label for label, _ in options)
        self.options, self.of = tuple(options), of

    def read(self, typed: object) -> Names:
        lead = folded(typed).partition(":")[0]
        if lead in map(folded, self.among):  # so it is no word to be passed over
            return self._labels(typed)
        return amid_words(self._labels, typed)

    def _labels(self, typed: object) -> Names:
        text = as_text(typed)
        between = r"; ?|(?<=[)}\]])[ ,]*(?:and )?(?=[({\[])| and ", " ?[,;] ?| and "
        for parts in [[text], *(re.split(each, text) for each in between)]:
            if all(parts) and all(labels := list(map(self._label, parts))):
                return frozenset(labels)
        bare = re.sub(r"(?i)\b(?:options?|sets?|only)\b|[.()#]", " ", text)
        with suppress(GameTreeError):
            chosen = NameReader(self.among, may_run_together=True).read(bare)
            if chosen or text.casefold() in NOTHING | {"{}"}:
                return frozenset(chosen)
        raise GameTreeError(
            f"{shown(text)} is not among the options. Give {listed(self.among, 'or')}."
        )

    def _label(self, text: str) -> str:
        """Of the one option that this is. Its label may stand before it."""
        if text in self.among:
            return text
        spellings = [(as_text, text), (folded, text)]
        if self.of and folded(text) != "all":  # which means all the options
            with suppress(GameTreeError):
                spellings.append((as_text, self.of.write(self.of.read(text))))
        for spell, written in spellings:
            fits = [
                label
                for label, option in self.options
                for lead in (
                    "",
                    f"({label}) ",
                    f"{label}. ",
                    f"{label}) ",
                    f"{label}: ",
                )
                if spell(written) == spell(lead + option)
            ]
            if len(fits) == 1:
                return fits[0]
        return ""

    def write(self, answer: Names) -> str:
        return ",".join(self.in_order(answer)) or "none"

    def in_print(self, written: str) -> str:
        return self.of.in_print(written) if self.of else written

    def guesses(self, given: Names) -> float:
        return 1 if len(given) in (0, len(self.among)) else 2 ** len(self.among)


class Choice(Choices):
    entry, example, credit_rule = "choice", "an option's label", ""

    def read(self, typed: object) -> Names:
        if len(chosen := super().read(typed)) != 1:
            raise GameTreeError("Choose exactly one option.")
        return chosen

    def tally(self, given: Names, key: Names) -> str:
        return ""


class Winner(AnswerType):
    """MAX or MIN, for a `Choice` between them."""

    def read(self, typed: object) -> Player:
        words = (
            r"^(?:a win for|player) |(?: wins| (?:will|can)(?: force a)? win)?[.!]?$"
        )
        player = mover_in(re.sub(f"(?i){words}", "", as_text(typed)))
        if not isinstance(player, Player):
            raise GameTreeError("Answer MAX or MIN.")
        return player
