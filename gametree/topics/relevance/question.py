"""The question on the leaves that cannot matter."""

from itertools import pairwise

from gametree.model.game import MAX, MIN, Player
from gametree.model.words import listed, numeral
from gametree.questions.kinds.backing_up import BACK_UP
from gametree.questions.kinds.pruning import too_small_to_prune
from gametree.questions.kinds.sss_star import sss_reads
from gametree.questions.leaf_question import LeafQuestion, Leaves
from gametree.questions.marking import Fault, step_at
from gametree.questions.summary import summarise
from gametree.questions.tree_question import Mistakes
from gametree.replay.steps import Look, Looks
from gametree.search.values import value_looks
from gametree.topics.relevance.irrelevant_leaves import irrelevant_leaves, reach


class Irrelevant(LeafQuestion):
    kind, title, marks = "irrelevant", "Irrelevant leaves", 4
    topics = ("Irrelevant leaves",)

    @classmethod
    def objection(cls, plies: int, leaves: int) -> str:
        return too_small_to_prune(cls.kind, leaves)

    def task(self) -> str:
        return "Which leaves are irrelevant to the minimax value of the root?"

    def conventions(self) -> str:
        return "A leaf is irrelevant if no change to it alone changes the root's value."

    def solve(self) -> Leaves:
        return frozenset(irrelevant_leaves(self.tree))

    def worthwhile(self) -> bool:
        # Listing the pruned leaves instead must not give the answer.
        pruned = frozenset(summarise(self.tree, self.rules).lost)
        return super().worthwhile() and self.key != pruned

    def mistakes(self) -> Mistakes:
        unread = self.everything - sss_reads(self.tree, self.rules.ties)
        yield (
            "pruned given for irrelevant",
            frozenset(summarise(self.tree, self.rules).lost),
        )
        yield "unread given for irrelevant", unread
        yield "relevant given for irrelevant", self.everything - self.key

    def passed_up(self, end: str, player: Player) -> list[tuple[float, str]]:
        """The best that a player gives up on the way to a node, and where; if any."""
        others = [
            (self.values[other], name)
            for name, child in pairwise(self.tree.path(end))
            for other in self.tree[name].children
            if other != child and self.tree[name].player is player
        ]
        return sorted(others, key=lambda other: -player.sign * other[0])[:1]

    def reason(self, leaf: str) -> str:
        if leaf in self.key:
            ranges = reach(self.tree)
            top = next(n for n in self.tree.path(leaf) if len(set(ranges[n])) == 1)
            wants = [
                f"{side} {numeral(value)} (which {player} has at {name})"
                for player, side in ((MAX, "above"), (MIN, "below"))
                for value, name in self.passed_up(top, player)
            ]
            return f"a value would have to be {' and '.join(wants)} to count"
        root, (low, high) = self.run.value, reach(self.tree)[leaf]
        way, end = ("lowering", low) if low < root else ("raising", high)
        return (
            f"{way} it alone can take the root from {numeral(root)} to {numeral(end)}"
        )

    def explain(self, leaf: str) -> Fault:
        verdict = "is irrelevant" if leaf in self.key else "matters"
        step = step_at(self.run, str(self.tree[leaf].parent), "back_up")
        return Fault(f"{leaf} {verdict}: {self.reason(leaf)}.", leaf, step)

    def figure(self) -> Looks:
        struck = {leaf: Look(tone="pruned", edge="pruned") for leaf in self.key}
        return value_looks(self.tree) | struck

    def ladder(self) -> list[str]:
        return [
            f"First find the value of every node. {BACK_UP}",
            f"The root is worth {numeral(self.run.value)}. Set one leaf to +∞, then to "
            "−∞, and see whether that changes.",
            self.last_hint(),
        ]

    def working(self) -> list[str]:
        alike: dict[str, list[str]] = {}
        for leaf in sorted(self.tree.leaves, key=self.key.__contains__):
            alike.setdefault(self.reason(leaf), []).append(leaf)
        lines = []
        for reason, leaves in alike.items():
            verdict = "irrelevant" if leaves[0] in self.key else "relevant"
            if leaves[1:]:
                reason = reason.replace(" it alone", " just one")
            verb = "are" if leaves[1:] else "is"
            lines.append(f"{listed(leaves, most=128)} {verb} {verdict}: {reason}.")
        return lines
