"""Pick the strategies from among sets that look much like them."""

import random
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, product
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.notation.names import write_leaves
from gametree.notation.random_tree import shuffled
from gametree.questions.answers import read_options
from gametree.questions.base import Options
from gametree.questions.kinds.strategies import RULE, flaw, spoilt
from gametree.questions.leaf_question import Leaves
from gametree.questions.lookalikes import with_children_shuffled
from gametree.questions.marking import CREDIT_FOR_A_SET, Fault, credit
from gametree.questions.node_answers import read_leaves_meant
from gametree.questions.tree_question import Mistakes, TreeQuestion
from gametree.replay.steps import Looks
from gametree.search.strategies import check_strategy, strategies, strategy_looks

Candidates = tuple[list[Leaves], list[Leaves]]  # strategies, and sets that are none
MOST_SETS = 9  # so that a label is one figure


class IsStrategy(TreeQuestion):
    kind, title, entry, example = "is-strategy", "Spot the strategies", "choices", "1,3"
    topics, varies, takes = ("Strategies",), "seed", ("sets",)
    credit_rule = CREDIT_FOR_A_SET

    @classmethod
    def usual_shape(cls, level: str, deep: bool, equal_leaves: bool) -> str:
        return "ragged"  # the strategies of a fixed shape could be learnt by heart

    def check(self) -> None:
        super().check()
        if "sets" in self.rules.particulars and not self.key:
            raise GameTreeError("None of the sets is a strategy. Add one that is.")

    def drawn(self) -> dict[str, Any]:
        return {"sets": [text for _, text in self.options]}

    def task(self) -> str:
        return "Which of these sets are strategies for MAX? Give every one that is."

    def conventions(self) -> str:
        return "A strategy is written as the set of its leaves."

    @cached_property
    def sets(self) -> dict[str, Leaves]:
        given = self.rules.particulars.get("sets")
        chosen = self.drawn_sets() if given is None else self.given_sets(given)
        return {str(label): leaves for label, leaves in enumerate(chosen, 1)}

    def given_sets(self, given: object) -> list[Leaves]:
        if not isinstance(given, list | tuple) or not 0 < len(given) <= MOST_SETS:
            raise GameTreeError(
                f"sets must list up to {MOST_SETS} sets of leaves, like ['A,B', 'C']."
            )
        sets = [frozenset(read_leaves_meant(self.tree, typed)) for typed in given]
        if len(set(sets)) < len(sets):
            raise GameTreeError("sets has the same set twice.")
        return sets

    def drawn_sets(self) -> list[Leaves]:
        dice, size = self.dice(), {"easy": 4, "medium": 5, "hard": 6}[self.level]
        some = shuffled(islice(strategies(self.tree), 200), dice)
        most = 1 + int(dice.random() * (size // 2))
        right, wrong = self.candidates([frozenset(s.leaves) for s in some], dice)
        return shuffled([*right[:most], *dict.fromkeys(wrong)][:size], dice)

    def candidates(self, right: list[Leaves], dice: random.Random) -> Candidates:
        """Strategies of one size, and sets as big that could be one elsewhere."""
        size = len(right[0])
        right = [leaves for leaves in right if len(leaves) == size]
        others = [with_children_shuffled(self.tree, dice) for _ in range(12)]
        sets = [frozenset(s.leaves) for t in others for s in islice(strategies(t), 20)]
        sets = shuffled(sets, dice) + shuffled(self.moved_along(right[:20]), dice)
        wrong = (s for s in sets if len(s) == size and not check_strategy(self.tree, s))
        return right, [*islice(wrong, 60), *self.spoilt_sets(dice)]

    def moved_along(self, sets: list[Leaves]) -> Iterator[Leaves]:
        """Each with its first or last leaves moved along the row, by a few places."""
        row = list(self.tree.leaves)
        for leaves, by in product(sets, [-3, -2, -1, 1, 2, 3]):
            places = sorted(map(row.index, leaves))
            for split in range(len(places) + 1):
                first, last = places[:split], places[split:]
                for kept, moved in [(first, last), (last, first)]:
                    new = [*kept, *(place + by for place in moved)]
                    yield frozenset(row[at] for at in new if 0 <= at < len(row))

    def spoilt_sets(self, dice: random.Random) -> list[Leaves]:
        """Strategies that a common mistake has spoilt."""
        tree = self.tree
        by_flaw: dict[str, list[Leaves]] = {}
        for _ in range(3):
            picks = {n: shuffled(tree[n].children or [n], dice)[0] for n in tree}
            for leaves in shuffled(spoilt(tree, picks), dice):
                by_flaw.setdefault(flaw(tree, leaves), []).append(leaves)
        by_flaw.pop("", None)
        # One of each mistake comes before a second of any.
        groups = shuffled(by_flaw.values(), dice)
        return list(chain([group[0] for group in groups], *groups))

    @cached_property
    def options(self) -> Options:
        order = list(self.tree.leaves).index
        return tuple(
            (label, write_leaves(self.tree, sorted(leaves, key=order)))
            for label, leaves in self.sets.items()
        )

    def record(self) -> None:
        return None

    def solve(self) -> frozenset[str]:
        return frozenset(
            k for k, s in self.sets.items() if check_strategy(self.tree, s)
        )

    def read(self, typed: object) -> frozenset[str]:
        return read_options(typed, self.options)

    def write(self, answer: frozenset[str]) -> str:
        return ",".join(sorted(answer))

    def score(self, given: frozenset[str]) -> float:
        return credit(given, self.key, self.sets.keys() - self.key)

    def tally(self, given: frozenset[str]) -> str:
        if len(given) == len(self.sets):
            return "Choosing every option earns nothing."
        right = len(self.sets) - len(given ^ self.key)
        return f"You have judged {right} of the {len(self.sets)} sets rightly."

    def _disputed(self, given: frozenset[str]) -> str:
        return min(given - self.key or given ^ self.key or given)

    def mistakes(self) -> Mistakes:
        """Each slip lets through every set that it would make."""
        flaws = {label: flaw(self.tree, leaves) for label, leaves in self.sets.items()}
        for name in dict.fromkeys(filter(None, flaws.values())):
            yield name, self.key | {label for label in flaws if flaws[label] == name}

    def guesses(self, given: frozenset[str]) -> float:
        return 1 if len(given) in (0, len(self.sets)) else 2 ** len(self.sets)

    def verdict(self, label: str) -> str:
        check = check_strategy(self.tree, self.sets[label])
        return f"({label}) is {'a' if check else 'no'} strategy. {check.reason}"

    def fault(self, given: frozenset[str]) -> Fault:
        label = self._disputed(given)
        return Fault(
            self.verdict(label), check_strategy(self.tree, self.sets[label]).node
        )

    def shown(self, given: frozenset[str]) -> Looks:
        return strategy_looks(
            check_strategy(self.tree, self.sets[self._disputed(given)])
        )

    def figure(self) -> Looks:
        return self.shown(self.key)

    def ladder(self) -> list[str]:
        wrong = self.sets.keys() - self.key
        return [
            RULE,
            "For each set, mark the paths from its leaves up to the root. Then check "
            "every marked node against the rule.",
            self.verdict(min(wrong or self.key)),
        ]

    def working(self) -> list[str]:
        return [*map(self.verdict, self.sets), f"The figure shows ({min(self.key)})."]
