"""Which leaves alpha-beta reads, and which it prunes."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from operator import mul

from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE
from gametree.model.tree import Tree
from gametree.model.words import counted, numeral, reckoned
from gametree.questions.leaf_question import LeafQuestion, Leaves
from gametree.questions.marking import Fault, step_at
from gametree.questions.summary import (
    Summary,
    pruning_search,
    summarise,
    with_every_slip,
)
from gametree.questions.tree_question import Mistakes, TreeQuestion, joined
from gametree.replay.trace import Trace, trace
from gametree.search.alphabeta import SIGNS
from gametree.search.cuts import explain_cut

WINDOW = (
    "α is the best that MAX is already sure of on the path from the root, and β the "
    "same for MIN. Hand both down, and test them after each child."
)


STAR1 = (
    "It leaves a chance node as soon as the mean must be at most α or at least β, even "
    "from the middle of an outcome."
)
UNSEEN = (
    "At a chance node, put the least and then the most that a leaf can be for each "
    "outcome not yet seen."
)
NO_PRUNING = (
    "The players' payoffs are unrelated, so any unread leaf could be the one that its "
    "mover wants."
)


def why_read_or_pruned(run: Trace, name: str) -> Fault:
    """Why the search came to this node, or why it did not."""
    tree, path = run.tree, run.tree.path(name)
    for cut in run.cuts:
        if set(cut.children) & set(path):
            step = step_at(run, cut.node, "cut")
            article = "a deep" if cut.deep else "an" if cut.kind == "alpha" else "a"
            said = f"{name} is pruned by {article} {cut.kind} cut: {explain_cut(cut)}."
            if not tree.is_two_player:
                lead = "" if name in cut.children else f"{name} is pruned. "
                said = lead + run.steps[step].sentence
            return Fault(said, name, step, run)
    said = f"{name} is {'searched' if tree[name].children else 'read'}"
    return Fault(
        said + _why_on(run, path), name, step_at(run, name, "read", "enter"), run
    )


def _why_on(run: Trace, path: list[str]) -> str:
    """The last chance to cut this path off, and why it was not taken."""
    tree = run.tree
    if tree.numbered_players:
        return f". {NO_PRUNING}"
    for parent, branch in reversed(list(pairwise(path))):
        children = tree[parent].children
        if place := children.index(branch):
            seen = [e for e in run.events if e.kind == "back_up" and e.node == parent]
            written = numeral if tree.is_two_player else reckoned
            alpha, beta = (written(seen[place - 1].facts[x]) for x in ("alpha", "beta"))
            why = f"a cut needs α {SIGNS[run.options.get('cut', '>=')]} β"
            if tree[parent].player is CHANCE:
                why = "the outcomes still to come could bring its mean between them"
            return (
                f": after {children[place - 1]}, {parent} has α = {alpha} and "
                f"β = {beta}, and {why}."
            )
    return ": nothing comes before it."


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
    topics: tuple[str, ...] = ("Alpha-beta",)

    def check(self) -> None:
        super().check()
        if CHANCE in self.tree.movers and self.rules.cut != ">=":
            raise GameTreeError(
                "With chance, a cut is made on α >= β. Give this question cut='>='."
            )

    def conventions(self) -> str:
        if self.tree.numbered_players:
            return "It goes from left to right, and knows nothing of an unread payoff."
        stops = f"stops searching a node once α {SIGNS[self.rules.cut]} β"
        said, known = f"Alpha-beta goes from left to right, and {stops}.", ""
        if not self.tree.is_two_player:
            said = f"It is Star1: it goes from left to right, and {stops}. {STAR1}"
            known = "Nothing is known of an unread leaf."
        if "bounds" in self.rules.particulars:
            return f"{said} {self.rules.in_words()} Those are the root's α and β."
        return joined(said, self.rules.in_words() or known)

    def returning(self) -> str:
        returns = {
            "soft": "the best value it saw",
            "hard": "a value clamped to α and β",
        }
        return f"A node returns {returns[self.rules.fail]} (fail-{self.rules.fail})."

    def record(self) -> Trace:
        return self.traced(self.tree)

    def traced(self, tree: Tree) -> Trace:
        search, options = pruning_search(tree, self.rules)
        return trace(search, tree, **options)

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.tree, self.rules)

    def faulty_searches(self) -> Sequence[tuple[str, Summary]]:
        return with_every_slip(self.tree, self.rules, prunes=True)


class Pruned(AlphaBeta, LeafQuestion):
    kind, title = "pruned", "Pruned leaves"
    topics: tuple[str, ...] = ("Alpha-beta", "Chance")
    takes: tuple[str, ...] = ("chance", "payoffs", "bounds", "window")
    needs_both_cuts, moves_for_a_tie = True, 2
    the_others = "read|reads|inspected|visited|searched|evaluated|examined|explored"

    @property
    def searcher(self) -> str:
        return (
            "alpha-beta" if self.tree.is_two_player else "a search for the root's value"
        )

    def task(self) -> str:
        return f"Which leaves does {self.searcher} prune?"

    def read(self, typed: object) -> Leaves:
        claim = re.split("because|since", str(typed))[0]
        said = re.search(rf"(?i)\b(?:{self.the_others})\b", claim)
        leaves = super().read(typed)
        if said and said[0].casefold() not in " ".join(self.tree).casefold():
            raise GameTreeError(f"That answers another question. {self.task()}")
        return leaves

    def of_these(self, lost: dict[str, str]) -> Leaves:
        """The answer, given the pruned leaves and the kind of cut that lost each."""
        return frozenset(lost)

    def solve(self) -> Leaves:
        return self.of_these(self.summary.lost)

    def worthwhile(self) -> bool:
        cannot_prune = not self.tree.is_two_player and not self.rules.particulars
        return cannot_prune or super().worthwhile()

    def turns_on_tie(self) -> bool:
        other = summarise(self.tree, self.rules.other_cut())
        return bool(self.of_these(other.lost) != self.key)

    def misreadings(self) -> Mistakes:
        yield "read given for pruned", self.summary.read

    def mistakes(self) -> Mistakes:
        yield from self.misreadings()
        for name, lost in self.summary.miscounts():
            yield name, self.of_these(lost)
        for name, search in self.faulty_searches():
            yield name, self.of_these(search.lost)

    def guesses(self, given: Leaves) -> float:
        """Few guesses are wild: most stop at each node after some of its children."""
        ways: dict[str, int] = {}
        for node in self.tree.bottom_up():
            stopping = accumulate((ways[child] for child in node.children), mul)
            ways[node.name] = sum(stopping) or 1
        return min(ways[self.tree.initial], super().guesses(given))

    def explain(self, leaf: str) -> Fault:
        return why_read_or_pruned(self.run, leaf)

    def ladder(self) -> list[str]:
        if self.tree.numbered_players:
            return [
                "A cut needs one player's gain to be another's loss.",
                "Take any leaf. Could huge payoffs there change what goes up?",
                NO_PRUNING,
            ]
        cuts = self.run.cuts
        where = f", and the first is at {cuts[0].node}" if cuts[1:] else ""
        return [
            WINDOW if self.tree.is_two_player else f"{WINDOW} {UNSEEN}",
            f"The search makes {counted(len(cuts), 'cut')}{where}.",
            self.last_hint(),
        ]

    def working(self) -> list[str]:
        why = [NO_PRUNING] if self.tree.numbered_players else cut_lines(self.run)
        return [*why, f"{self.title}: {self.named(self.key)}."]


class Inspected(Pruned):
    kind, title = "inspected", "Inspected leaves"
    the_others = "pruned|prunes|cut|skipped|unread"

    def task(self) -> str:
        return f"Which leaves does {self.searcher} inspect (read)?"

    def of_these(self, lost: dict[str, str]) -> Leaves:
        return self.everything.difference(lost)

    def misreadings(self) -> Mistakes:
        yield "pruned given for read", frozenset(self.summary.lost)

    def last_hint(self) -> str:
        said = f"It reads {len(self.key)} of the {len(self.everything)} leaves."
        return " ".join([said, *(self.explain(x).reason for x in self.run.pruned[:1])])


class AlphaCuts(Pruned):
    kind, title, side = "alpha-cuts", "Leaves lost to alpha cuts", "alpha"
    topics, takes = AlphaBeta.topics, ("bounds", "window")

    def task(self) -> str:
        return f"Which leaves does alpha-beta lose to {self.side} cuts?"

    def conventions(self) -> str:
        naming = "An alpha cut happens at a MIN node, and a beta cut at a MAX node."
        return f"{super().conventions()} {naming}"

    def of_these(self, lost: dict[str, str]) -> Leaves:
        return frozenset(leaf for leaf, cut in lost.items() if cut == self.side)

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
