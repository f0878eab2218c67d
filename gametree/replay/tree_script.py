"""The steps that every search of a tree has in common."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from gametree.model.words import counted, listed, numeral
from gametree.replay.frames import Script

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


class TreeScript(Script):
    def __init__(self, run: "Trace") -> None:
        super().__init__()
        self.run, self.tree = run, run.tree
        self.read: list[str] = []
        leaves = self.tree.leaves
        # Of a game that was unfolded as the search went, the total is not known.
        self.of_all = "" if None in leaves.values() else f" of {len(leaves):,}"
        self.status = f"Leaves read: 0{self.of_all}"
        for leaf in leaves:
            self.set(leaf, tone="unread")

    def arrive(self, name: str) -> None:
        self.set(name, ring="path", edge="path")

    def depart(self, name: str) -> None:
        self.set(name, ring="", edge="plain", tag="")

    def count(self, leaf: str) -> None:
        self.set(leaf, tone="done")
        self.read.append(leaf)
        latest = ", ".join(["…"] * (len(self.read) > 16) + self.read[-16:])
        self.status = f"Leaves read: {len(self.read):,}{self.of_all} ({latest})"

    def read_leaf(self, leaf: str, value: float, **details: Any) -> None:
        self.arrive(leaf)
        self.count(leaf)
        position = self.tree[leaf].position
        if position and not position.over:
            said = f"The search stops at {leaf}, where the evaluation is"
        else:
            said = f"The game ends at leaf {leaf}, so its value is simply read:"
        self.step("read", leaf, f"{said} {numeral(value)}.", **details)

    def prune(self, names: Iterable[str]) -> None:
        for name in names:
            for node in self.tree.below(name):
                self.set(node.name, tone="pruned", edge="pruned")

    def finish(self, **details: Any) -> None:
        """Show the line of best play, and sum up."""
        root, nodes = self.tree.initial, self.run.line_nodes
        self.depart(root)
        for name in nodes:
            self.set(name, edge="chosen", tone="chosen")
        value = numeral(self.run.value)
        if len(nodes) == 1:
            said = f"The root is itself a leaf, so the value is {value}."
        else:
            route = list(nodes)
            if len(route) > 8:
                route[4:-2] = ["…"]
            read = counted(len(self.read), "leaf", "leaves")
            if self.of_all:
                read = f"{len(self.read):,}{self.of_all} leaves"
            said = (
                f"The value is {value}, and best play runs {' → '.join(route)}; "
                f"the search read {read}."
            )
        self.step("finish", None, said, **details)


def value_options(values: Iterable[float]) -> tuple[str, ...]:
    """Values as the options of a question, in an order that gives nothing away."""
    return tuple(dict.fromkeys(numeral(value) for value in sorted(values)))


def numerals(values: Iterable[float]) -> str:
    return listed(map(numeral, values), most=10)
