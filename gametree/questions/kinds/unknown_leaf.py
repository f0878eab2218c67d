"""For which values of one leaf is a branch cut?"""

import random
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any

from gametree.drawing.scene import Scene
from gametree.model.errors import GameTreeError, check_option
from gametree.model.words import numeral
from gametree.notation.random_tree import shuffled
from gametree.questions.answers import spelt
from gametree.questions.intervals import Interval, read_interval
from gametree.questions.kinds.pruning import WINDOW, AlphaBeta, why_read_or_pruned
from gametree.questions.marking import Fault, Solution
from gametree.questions.summary import summarise
from gametree.questions.tree_question import Mistakes
from gametree.replay.steps import Look, Looks
from gametree.replay.trace import Trace


def probes(values: Iterable[float]) -> list[float]:
    """Each finite value, at the odd places, and a number in every gap around them."""
    ends = sorted({value for value in values if abs(value) != inf}) or [0]
    points = [ends[0] - 1 - abs(ends[0]) // 1000]
    for low, high in pairwise([*ends, ends[-1] + 2 + abs(ends[-1]) // 1000]):
        points += [low, low + 1 if low < low + 1 < high else (low + high) / 2]
    return points


class UnknownLeaf(AlphaBeta):
    """`tree` holds a stand-in at the unknown leaf. `looks` and `scene` hide it."""

    kind, title, entry = "unknown-leaf", "An unknown leaf", "inequality"
    example, varies, marks, shares_tree = "x <= 5", "values", 3, False
    takes = ("leaf", "branch")

    def check(self) -> None:
        wanted = self.rules.particulars
        if "leaf" in wanted:
            check_option("leaf", wanted["leaf"], self.tree.leaves)
        if "branch" in wanted:  # which is named by the node that it leads to
            check_option("branch", wanted["branch"], list(self.tree)[1:])

    def probed(self, leaf: str) -> list[tuple[float, Collection[str]]]:
        """Each of the `probes` at this leaf, and the nodes that the search meets."""
        xs = probes(v for name, v in self.tree.leaves.items() if name != leaf)
        return [
            (x, summarise(self.tree.with_leaves({leaf: x}), self.rules).values)
            for x in xs
        ]

    def rays(self, leaf: str) -> dict[str, Interval]:
        """The branches that are cut just when this leaf is to one side of a bound."""
        xs, entered = zip(*self.probed(leaf), strict=True)
        found = {}
        for name, node in self.tree.nodes.items():
            cut = [name not in nodes for nodes in entered]
            turns = [i for i in range(1, len(xs)) if cut[i] != cut[i - 1]]
            # With the parent always entered, "cut" can mean only one thing. Of a
            # branch that the teacher has chosen, the prompt says what it means.
            clear = all(node.parent in nodes for nodes in entered)
            if len(turns) == 1 and (
                clear or name == self.rules.particulars.get("branch")
            ):
                at = turns[0] if turns[0] % 2 else turns[0] - 1
                below = Interval(high=xs[at], high_closed=cut[at])
                found[name] = below if cut[0] else Interval(xs[at], low_closed=cut[at])
        return found

    @cached_property
    def setting(self) -> tuple[str, str, Interval] | None:
        """The unknown leaf, the branch and the answer.

        An easy x lies under the node that is cut. A hard one acts through α or β.
        """
        dice, spare, wanted = self.dice(), None, self.rules.particulars
        for leaf in shuffled(self.tree.leaves, dice):
            if leaf not in self.summary.read or wanted.get("leaf", leaf) != leaf:
                continue
            for branch, ray in shuffled(self.rays(leaf).items(), dice):
                if wanted.get("branch", branch) != branch:
                    continue
                near = self.tree[branch].parent in self.tree.path(leaf)
                if self.level == "medium" or near == (self.level == "easy"):
                    return leaf, branch, ray
                spare = spare or (leaf, branch, ray)
        return spare

    def drawn(self) -> dict[str, Any]:
        return {"leaf": self.leaf, "branch": self.branch}

    def worthwhile(self) -> bool:
        return self.setting is not None

    def solve(self) -> Interval:
        if self.setting is None:
            raise GameTreeError(self.why_not())
        return self.setting[2]

    def why_not(self) -> str:
        wanted = self.rules.particulars
        cut = f"{wanted['branch']} is not" if "branch" in wanted else "no branch is"
        others = UnknownLeaf(self.tree, self.rules.with_only(()), self.seed, self.level)
        advice = "Try a bigger tree."
        if others.setting:
            advice = f"Try leaf={others.leaf!r} and branch={others.branch!r}."
        return (
            f"In this tree {cut} cut just when {wanted.get('leaf', 'one leaf')} is "
            f"above or below some bound, so it makes no unknown-leaf question. {advice}"
        )

    @property
    def leaf(self) -> str:
        return self.setting[0] if self.setting else ""

    @property
    def branch(self) -> str:
        return self.setting[1] if self.setting else ""

    @property
    def bound(self) -> float:
        key: Interval = self.key
        return key.high if key.low == -inf else key.low

    def task(self) -> str:
        return (
            f"Leaf {self.leaf} has an unknown value x. For which x does alpha-beta cut "
            f"the branch from {self.tree[self.branch].parent} to {self.branch}?"
        )

    def conventions(self) -> str:
        said = f"{super().conventions()} The value x may be any real number."
        parent = self.tree[self.branch].parent
        if not all(parent in met for _, met in self.probed(self.leaf)):
            said += " A branch counts as cut whenever the search does not go down it."
        return said

    @property
    def looks(self) -> Looks:
        return {self.leaf: Look("x", ring="current"), self.branch: Look(badge="cut?")}

    def scene(self, looks: Looks | None = None) -> Scene:
        # Even the stand-in's width and its place in the alt text must not show.
        blank = UnknownLeaf(self.tree.with_leaves({self.leaf: 0}), self.rules, 0, "")
        blank.setting = self.setting
        scene = AlphaBeta.scene(blank, looks)
        return replace(
            scene, alt=scene.alt.replace(f" {self.leaf} = 0", f" {self.leaf} = x")
        )

    def in_print(self, answer: str) -> str:
        return answer.replace("<=", "≤").replace(">=", "≥")

    def run_with(self, x: float) -> Trace:
        return self.traced(self.tree.with_leaves({self.leaf: x}))

    def beside_bound(self, cut: bool) -> float:
        """The probe nearest to the bound for which the branch is cut, or is not."""
        xs = probes(v for name, v in self.tree.leaves.items() if name != self.leaf)
        at = xs.index(self.bound)
        return next(xs[i] for i in (at, at - 1, at + 1) if self.key.holds(xs[i]) == cut)

    def record(self) -> Trace:
        return self.run_with(self.beside_bound(cut=True))

    def trial(self, x: float) -> Fault:
        fault = why_read_or_pruned(self.run_with(x), self.branch)
        return fault._replace(reason=f"With x = {numeral(x)}, {fault.reason}")

    def read(self, typed: object) -> Interval:
        given = read_interval(typed, [self.bound])
        low, high = (
            self.bound if spelt(end) == spelt(self.bound) else end for end in given[:2]
        )
        return given._replace(low=low, high=high)

    def ray(
        self, bound: float, turned: bool = False, toggled: bool = False
    ) -> Interval:
        closed = self.key.holds(self.bound) != toggled
        if (self.key.low == -inf) != turned:
            return Interval(high=bound, high_closed=closed)
        return Interval(bound, low_closed=closed)

    @cached_property
    def under_other_rule(self) -> Interval | None:
        other = UnknownLeaf(self.tree, self.rules.other_cut(), self.seed, self.level)
        return other.rays(self.leaf).get(self.branch)

    def mistakes(self) -> Mistakes:
        if self.under_other_rule:
            yield "the other cut rule", self.under_other_rule
        yield "inequality reversed", self.ray(self.bound, turned=True, toggled=True)
        yield "inequality reversed", self.ray(self.bound, turned=True)

    def guesses(self, given: Interval) -> float:
        return 4 * len(self.tree.leaves)  # any sign, and any leaf's value

    def near_misses(self) -> list[Interval]:
        others = (v for name, v in self.tree.leaves.items() if name != self.leaf)
        return [self.ray(value) for value in others if abs(value) != inf]

    def lookalikes(self, dice: random.Random) -> Iterator[Interval]:
        """Both ways from the key's bound, and from another value that goes up."""
        yield self.ray(self.bound, turned=True)
        hidden = self.tree[self.leaf].value
        inner = [self.values[name] for name in self.tree if self.tree[name].children]
        for value in shuffled(inner, dice) + shuffled(self.tree.leaves.values(), dice):
            if value not in (self.bound, hidden, inf, -inf):
                yield self.ray(value)
                yield self.ray(value, turned=True)

    def fault(self, given: Interval) -> Fault:
        xs = probes([self.bound, given.low, given.high])
        return self.trial(next(x for x in xs if given.holds(x) != self.key.holds(x)))

    def ladder(self) -> list[str]:
        return [
            WINDOW,
            f"Run the search with x as a letter, up to {self.branch}. What are α and β "
            f"at {self.tree[self.branch].parent} by then?",
            f"Try x just below {numeral(self.bound)}, equal to it, and just above.",
        ]

    def working(self) -> list[str]:
        cut, kept = self.beside_bound(cut=True), self.beside_bound(cut=False)
        answer = self.in_print(self.answer)
        return [
            self.trial(cut).reason,
            self.trial(kept).reason,
            f"The outcome changes only at {numeral(self.bound)}, so the branch is cut "
            f"exactly when {answer}. The figure takes x = {numeral(cut)}.",
        ]

    @cached_property
    def solution(self) -> Solution:
        looks = dict(self.figure())
        looks[self.leaf] = replace(looks[self.leaf], ring="current")
        return replace(super().solution, looks=looks, picture=self.run.tree)
