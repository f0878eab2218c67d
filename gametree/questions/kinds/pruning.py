"""Which leaves alpha-beta reads, and which it prunes."""

from functools import cached_property
from itertools import pairwise

from gametree.model.tree import Tree
from gametree.model.words import counted, numeral
from gametree.questions.marking import Fault, step_at
from gametree.questions.mistakes import (
    OFFERED_FAULTS,
    Summary,
    faulty_searches,
    summarise,
)
from gametree.questions.tree_question import (
    LeafQuestion,
    Leaves,
    Mistakes,
    TreeQuestion,
)
from gametree.replay.trace import Trace, trace
from gametree.search.alphabeta import SIGNS, alphabeta
from gametree.search.cuts import explain_cut

WINDOW = (
    "α is the best that MAX is already sure of on the path from the root, and β the "
    "same for MIN. Hand both down, and test them after each child."
)


def why_read_or_pruned(run: Trace, name: str) -> Fault:
    """Why alpha-beta came to this node, or why it did not."""
    tree, path = run.tree, run.tree.path(name)
    for cut in run.cuts:
        if set(cut.children) & set(path):
            article = "a deep" if cut.deep else "an" if cut.kind == "alpha" else "a"
            said = f"{name} is pruned by {article} {cut.kind} cut: {explain_cut(cut)}."
            return Fault(said, name, step_at(run, cut.node, "cut"), run)
    step = step_at(run, name, "read", "enter")
    verb = "searched" if tree[name].children else "read"
    for parent, branch in reversed(list(pairwise(path))):
        children = tree[parent].children
        if place := children.index(branch):
            seen = [e for e in run.events if e.kind == "back_up" and e.node == parent]
            alpha, beta = (numeral(seen[place - 1].facts[x]) for x in ("alpha", "beta"))
            said = (
                f"{name} is {verb}: after {children[place - 1]}, {parent} has "
                f"α = {alpha} and β = {beta}, and a cut needs "
                f"α {SIGNS[run.options['cut']]} β."
            )
            return Fault(said, name, step, run)
    return Fault(f"{name} is {verb}: nothing comes before it.", name, step, run)


def cut_lines(run: Trace) -> list[str]:
    return [s.sentence for s in run.steps if s.kind == "cut"] or [
        "No cut skips a child."
    ]


def too_small_to_prune(kind: str, leaves: int) -> str:
    """The objection of a kind that needs a choice of leaves to prune."""
    return (
        f"is too small for {kind}: only one leaf can be pruned" if leaves <= 4 else ""
    )


class AlphaBeta(TreeQuestion):
    def conventions(self) -> str:
        return (
            "Alpha-beta goes from left to right, and stops searching a node once "
            f"α {SIGNS[self.rules.cut]} β."
        )

    def record(self) -> Trace:
        return self.traced(self.tree)

    def traced(self, tree: Tree) -> Trace:
        return trace(alphabeta, tree, cut=self.rules.cut, fail=self.rules.fail)

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.tree, self.rules)


class Pruned(AlphaBeta, LeafQuestion):
    kind, title = "pruned", "Pruned leaves"
    needs_both_cuts, moves_for_a_tie = True, 2
    offered_mistakes: tuple[str, ...] = ("read given for pruned", *OFFERED_FAULTS)

    def task(self) -> str:
        return "Which leaves does alpha-beta prune?"

    def pick(self, summary: Summary) -> Leaves:
        return frozenset(summary.lost)

    def solve(self) -> Leaves:
        return self.pick(self.summary)

    def turns_on_tie(self) -> bool:
        return bool(self.pick(summarise(self.tree, self.rules.other_cut())) != self.key)

    def misreadings(self) -> Mistakes:
        yield "read given for pruned", self.summary.read

    def mistakes(self) -> Mistakes:
        yield from self.misreadings()
        for name, summary in faulty_searches(self.tree, self.rules):
            yield name, self.pick(summary)

    def explain(self, leaf: str) -> Fault:
        return why_read_or_pruned(self.run, leaf)

    def ladder(self) -> list[str]:
        cuts = self.run.cuts
        where = f", and the first is at {cuts[0].node}" if cuts[1:] else ""
        return [
            WINDOW,
            f"The search makes {counted(len(cuts), 'cut')}{where}.",
            self.last_hint(),
        ]

    def working(self) -> list[str]:
        return [*cut_lines(self.run), f"{self.title}: {self.named(self.key)}."]


class Inspected(Pruned):
    kind, title = "inspected", "Inspected leaves"
    offered_mistakes = ("pruned given for read", *OFFERED_FAULTS)

    def task(self) -> str:
        return "Which leaves does alpha-beta inspect (read)?"

    def pick(self, summary: Summary) -> Leaves:
        return summary.read

    def misreadings(self) -> Mistakes:
        yield "pruned given for read", frozenset(self.summary.lost)

    def last_hint(self) -> str:
        said = f"It reads {len(self.key)} of the {len(self.everything)} leaves."
        return " ".join([said, *(self.explain(x).reason for x in self.run.pruned[:1])])


class AlphaCuts(Pruned):
    kind, title, side = "alpha-cuts", "Leaves lost to alpha cuts", "alpha"
    offered_mistakes = (
        "alpha and beta swapped",
        "both kinds of cut",
        *Pruned.offered_mistakes,
    )

    def task(self) -> str:
        return f"Which leaves does alpha-beta lose to {self.side} cuts?"

    def conventions(self) -> str:
        naming = "An alpha cut happens at a MIN node, and a beta cut at a MAX node."
        return f"{super().conventions()} {naming}"

    def pick(self, summary: Summary) -> Leaves:
        return frozenset(leaf for leaf, cut in summary.lost.items() if cut == self.side)

    def misreadings(self) -> Mistakes:
        if other := frozenset(self.summary.lost) - self.key:
            yield "alpha and beta swapped", other
            yield "both kinds of cut", other | self.key
        yield from super().misreadings()


class BetaCuts(AlphaCuts):
    kind, title, side = "beta-cuts", "Leaves lost to beta cuts", "beta"

    @classmethod
    def usual_shape(cls, level: str, deep: bool, equal_leaves: bool) -> str:
        if level == "easy" and not deep:
            return "2x2x2"
        return super().usual_shape(level, deep, equal_leaves)

    @classmethod
    def objection(cls, plies: int, leaves: int) -> str:
        if plies < 3:
            return "has no beta cut: that needs a MAX node below a MIN node"
        return ""
