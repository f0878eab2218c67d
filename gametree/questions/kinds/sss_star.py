"""The leaves that SSS* starts from, and those that it reads."""

from dataclasses import replace
from itertools import islice, pairwise

from gametree.model.editing import with_players_swapped
from gametree.model.game import MIN
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.questions.leaf_question import LeafQuestion, Leaves
from gametree.questions.marking import Fault, step_at
from gametree.questions.summary import summarise
from gametree.questions.tree_question import Mistakes
from gametree.replay.steps import Look, Looks
from gametree.replay.trace import Trace, trace
from gametree.search.sss_star import sss_star
from gametree.search.strategies import (
    best_strategy,
    initial_clusters,
    strategies,
    touched,
)

CLUSTERS = "every child at a MAX node, and only the leftmost at a MIN node"


def sss_reads(tree: Tree, ties: str) -> Leaves:
    return frozenset(trace(sss_star, tree, ties=ties).read)


class InitialClusters(LeafQuestion):
    kind, title, varies, marks = "initial-clusters", "Initial clusters", "shape", 2
    topics = ("SSS*",)

    def task(self) -> str:
        return "Which leaves form the initial clusters of SSS*?"

    def conventions(self) -> str:
        return "Where SSS* needs one child of a node, it takes the leftmost."

    def record(self) -> Trace:
        return trace(sss_star, self.tree, ties=self.rules.ties)

    def solve(self) -> Leaves:
        return frozenset(initial_clusters(self.tree))

    def mistakes(self) -> Mistakes:
        yield "players swapped", frozenset(initial_clusters(self.tree, MIN))
        yield "right to left", frozenset(initial_clusters(self.tree.mirrored()))
        yield "every leaf that SSS* reads", frozenset(self.run.read)

    def near_misses(self) -> list[Leaves]:
        """With other children taken at MIN nodes, so the key does not stand out."""
        some = [frozenset(s.leaves) for s in islice(strategies(self.tree, MIN), 200)]
        return some if some[3:] else some + super().near_misses()

    def explain(self, leaf: str) -> Fault:
        for name, child in pairwise(self.tree.path(leaf)):
            first = self.tree[name].children[0]
            if self.tree[name].player is MIN and child != first:
                said = (
                    f"{leaf} starts no cluster: at the MIN node {name} only the "
                    f"leftmost child, {first}, is taken."
                )
                return Fault(said, leaf, step_at(self.run, name, "enter"))
        said = (
            f"{leaf} starts a cluster: the path {' → '.join(self.tree.path(leaf))} "
            "takes the leftmost child at every MIN node."
        )
        return Fault(said, leaf, step_at(self.run, leaf, "read"))

    def figure(self) -> Looks:
        inside = touched(self.tree, self.key)
        return {name: Look(tone="chosen", edge="chosen") for name in inside}

    def ladder(self) -> list[str]:
        return [
            "Every strategy for MAX holds exactly one of these leaves. Their values "
            "play no part.",
            f"Go down from the root, taking {CLUSTERS}.",
            self.last_hint(),
        ]

    def working(self) -> list[str]:
        return [f"From the root, take {CLUSTERS}. That reaches {self.named(self.key)}."]


class SssSolved(LeafQuestion):
    kind, title, marks = "sss-solved", "Leaves SOLVED by SSS*", 4
    topics, moves_for_a_tie = ("SSS*",), 2

    def task(self) -> str:
        return "Which leaves does SSS* read, and so mark SOLVED?"

    def conventions(self) -> str:
        deepest = "deepest node, and then the " * (self.rules.ties == "deepest")
        return (
            "SSS* takes the children of a MIN node from left to right. Of entries with "
            f"equal merit, it takes the {deepest}leftmost in the tree."
        )

    def record(self) -> Trace:
        return trace(sss_star, self.tree, ties=self.rules.ties)

    def solve(self) -> Leaves:
        return frozenset(self.run.read)

    def under_other_rule(self) -> Leaves:
        other = "leftmost" if self.rules.ties == "deepest" else "deepest"
        return sss_reads(self.tree, other)

    def turns_on_tie(self) -> bool:
        return bool(self.under_other_rule() != self.key)

    def worthwhile(self) -> bool:
        if self.level == "hard" and self.tree.height > 3:
            # Running alpha-beta instead must not give the answer.
            return bool(self.key != summarise(self.tree, self.rules).read)
        return super().worthwhile()

    def mistakes(self) -> Mistakes:
        yield "the other tie rule", self.under_other_rule()
        yield "alpha-beta given for SSS*", summarise(self.tree, self.rules).read
        yield "pruned given for read", self.everything - self.key
        yield "initial clusters only", frozenset(initial_clusters(self.tree))
        yield "best strategy only", frozenset(best_strategy(self.tree).leaves)
        yield (
            "players swapped",
            sss_reads(with_players_swapped(self.tree), self.rules.ties),
        )
        yield "right to left", sss_reads(self.tree.mirrored(), self.rules.ties)

    def merits(self) -> dict[str, float]:
        """The merit with which each leaf was taken to be read."""
        pairs = ((e.node, e.facts) for e in self.run.events if e.kind == "take")
        return {
            n: f["merit"] for n, f in pairs if f["status"] == "LIVE" and n in self.key
        }

    def explain(self, leaf: str) -> Fault:
        if leaf in self.key:
            merit = numeral(self.merits()[leaf])
            said = f"{leaf} is read: it heads the queue, LIVE, with merit {merit}."
            return Fault(said, leaf, step_at(self.run, leaf, "read"))
        index, step = next(
            (index, step)
            for index, step in enumerate(self.run.steps)
            if step.changes.get(leaf, Look()).tone == "pruned"
        )
        return Fault(f"{leaf} is never read. {step.sentence}", leaf, index)

    def figure(self) -> Looks:
        looks = dict(super().figure())
        for place, leaf in enumerate(self.run.read, 1):
            looks[leaf] = replace(looks[leaf], note=f"#{place}")
        return looks

    def ladder(self) -> list[str]:
        first = listed(initial_clusters(self.tree), most=128)
        return [
            "Keep a queue, and always take the entry with the greatest merit. A leaf's "
            "merit is the lesser of its value and the merit handed to it.",
            f"The initial clusters are {first}. Refine the one with the best bound.",
            f"SSS* reads {len(self.key)} leaves, and the last is {self.run.read[-1]}.",
        ]

    def working(self) -> list[str]:
        values, start = self.tree.leaves, initial_clusters(self.tree)
        first = [f"{x} = {numeral(values[x])}" for x in start if x in self.key]
        later = [
            f"{leaf} heads the queue with merit {numeral(h)} and is read: its merit "
            f"becomes min({numeral(h)}, {numeral(values[leaf])}) = "
            f"{numeral(min(h, values[leaf]))}."
            for leaf, h in self.merits().items()
            if leaf not in start
        ]
        return [
            f"The initial clusters give {listed(first, most=128)}.",
            *later,
            f"The root is then SOLVED with merit {numeral(self.run.value)}. The figure "
            "numbers the leaves in the order of reading.",
        ]
