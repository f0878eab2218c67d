"""Conspiracy-number search: grow a tree until its value is hard to change."""

from gametree.model.checks import utility_range
from gametree.model.errors import check_count
from gametree.model.game import MAX, Evaluator, Game
from gametree.model.watcher import Watcher
from gametree.model.words import listed, numeral
from gametree.replay.listing import shows
from gametree.replay.recording import Event, Recording
from gametree.replay.story import prediction, tells
from gametree.topics.conspiracy.growing import (
    BUDGET,
    GrowingNode,
    GrowingStory,
    GrowingTree,
    Grown,
)


class ConspiracyTree(GrowingTree):
    """Keeps every node's conspiracy numbers up to date, as far as the threshold.

    `reach[node]` is two lists, whose entries k are the least and the most that the
    node can be made worth by changing k leaves.
    """

    def __init__(
        self,
        threshold: int,
        game: Game,
        evaluate: Evaluator | None,
        budget: int,
        watch: Watcher | None,
    ) -> None:
        super().__init__(game, evaluate, budget, watch)
        # No conspiracy is bigger than the tree, so a higher threshold adds only work.
        self.threshold = min(threshold, self.budget + 1000)
        self.pays = utility_range(self.game)
        self.reach: dict[GrowingNode, tuple[list[float], list[float]]] = {}

    def likely_values(self) -> tuple[float, float]:
        """The ends of the interval of values that are under the threshold."""
        lows, highs = self._reach(self.root)
        return lows[-1], highs[-1]

    def cn(self, node: GrowingNode, x: float) -> int:
        lows, highs = self._reach(node)
        return sum(low > x for low in lows) + sum(high < x for high in highs)

    def surest(self) -> GrowingNode | None:
        """Of the root's best children, the one that the most leaves must spoil."""
        sign, against = self.root.player.sign, 0 if self.root.player is MAX else 1
        return max(
            self.root.best_first(),
            key=lambda child: [sign * v for v in self._reach(child)[against]],
            default=None,
        )

    def expand(self, leaf: GrowingNode) -> None:
        super().expand(leaf)
        for node in leaf.up():
            lows, highs = zip(*map(self._reach, node.children), strict=True)
            # One child is enough to move a node its mover's way. Against its mover,
            # each change deals with the best value that is still standing.
            if node.player is MAX:
                low = sorted((v for each in lows for v in each), reverse=True)
                high = [max(values) for values in zip(*highs, strict=True)]
            else:
                low = [min(values) for values in zip(*lows, strict=True)]
                high = sorted(v for each in highs for v in each)
            self.reach[node] = low[: self.threshold], high[: self.threshold]

    def _reach(self, node: GrowingNode) -> tuple[list[float], list[float]]:
        if node not in self.reach:
            value, more = node.value, self.threshold - 1
            ends = [value] if node.over else [value, *self.pays]
            self.reach[node] = (
                [value, *[min(ends)] * more],
                [value, *[max(ends)] * more],
            )
        return self.reach[node]


def _conspiracy_search(tree: ConspiracyTree, watch: Watcher) -> None:
    while True:
        node = tree.root
        low, high = tree.likely_values()
        watch.fact("range", node.state, low=low, high=high)
        if low == high:
            watch.fact("settled", node.state)
            return
        v = node.value  # attack the end further from it
        lower = high == v or v - low > high - v
        x = low if lower else high
        watch.fact("attack", node.state, x=x, lower=lower)
        while below := node.children:
            cn = [tree.cn(c, x) for c in below]
            if (node.player is MAX) != lower:  # any one
                node = below[cn.index(min(cn))]
                watch.fact("descend", node.state, cn=cn)
            elif lower:  # all those above x must fall
                node = next(c for c in below if c.value > x)
                watch.fact("descend", node.state)
            else:  # all those below x must rise
                node = next(c for c in below if c.value < x)
                watch.fact("descend", node.state)
        tree.expand(node)


@shows(_conspiracy_search)
def conspiracy_search(
    game: Game,
    evaluate: Evaluator | None = None,
    *,
    threshold: int = 2,
    budget: int = BUDGET,
    watch: Watcher | None = None,
) -> Grown:
    """Grow a tree until it would take `threshold` leaves to change the root's value.

    It stops early when `budget` nodes leave no room for another set of children.
    """
    check_count("threshold", threshold, 2)
    tree = ConspiracyTree(threshold, game, evaluate, budget, watch)
    with tree.growing():
        _conspiracy_search(tree, tree.watch)
    # A child may tie for best on an estimate, while another has settled the value.
    return tree.result(tree.surest() if tree.settled else None)


@tells(conspiracy_search)
class ConspiracyStory(GrowingStory):
    def __init__(self, run: Recording) -> None:
        super().__init__(run)
        self.threshold = run.options.get("threshold", 2)
        self.route: list[str] = []

    def title(self) -> str:
        return f"Conspiracy-number search (threshold {self.threshold})"

    def why_stopped(self) -> str:
        if not self.run.result.settled:
            return "The budget has no room for that, so the value is not settled."
        return (
            f"It would now take at least {self.threshold} changed leaves to give the "
            "root any other value that the game allows."
        )

    def on_range(self, event: Event) -> None:
        self.ends = event.facts["low"], event.facts["high"]
        self.low, self.high = map(numeral, self.ends)
        for name in self.route:
            self.set(name, ring="", edge="plain")
        self.route = [self.root]
        self.set(self.root, tag=f"{self.low} … {self.high}")
        if not self.steps:
            said = (
                f"The tree starts as one leaf. A value is likely if fewer than "
                f"{self.threshold} changed leaves can give it to the root, and the "
                "tree grows until only one value is likely."
            )
            self.step("start", None, said)

    def on_expanded(self, event: Event) -> None:
        for name in self.route:  # their numbers were for the tree as it was
            for child in self.tree[name].children:
                self.set(child, note="")
        super().on_expanded(event)

    def on_settled(self, event: Event) -> None:
        if len(self.values) > 1:
            said = f"The interval has closed: only {self.low} is likely, so it is "
            self.step("settled", self.root, said + "settled.")

    def on_attack(self, event: Event) -> None:
        self.x, self.lower = event.facts["x"], event.facts["lower"]
        if len(self.values) == 1:
            return
        x, value = numeral(self.x), self.values[self.root]
        said = (
            f"The root is worth {numeral(value)}, and the likely values run from "
            f"{self.low} to {self.high}. "
        )
        prompt = said + "Which end is attacked?"
        ask = prediction(self.root, prompt, (self.low, self.high), x)
        if value - self.ends[0] == self.ends[1] - value:
            said += f"The ends are equally far, so the upper one, {x}, is attacked."
            ask = None
        else:
            said += f"The further end, {x}, is attacked."
        self.set(self.root, ring="path")
        self.step("attack", self.root, said, ask)

    def on_descend(self, event: Event) -> None:
        name, parent = event.node, self.tree[self.route[-1]]
        x, way = numeral(self.x), "lower" if self.lower else "raise"
        said = f"To {way} {parent.player}'s {parent.name} to {x}, "
        prompt = f"The aim is to {way} {parent.name} to {x}. Which child comes next?"
        if (parent.player is MAX) != self.lower:
            cn = event.facts["cn"]
            for child, count in zip(parent.children, cn, strict=True):
                shown = f"≥{count}" if count == self.threshold else str(count)
                self.set(child, note=f"cn {'∞' if self.over(child) else shown}")
            first = "the leftmost" if cn.count(min(cn)) > 1 else "the one"
            said += f"one child will do, and {name} is {first} that needs the fewest "
            said += f"changed leaves: {min(cn)}."
        else:
            pick = min if self.lower else max
            stuck = [
                child
                for child in parent.children
                if pick(self.values[child], self.x) != self.values[child]
            ]
            said += f"every child worth {'more' if self.lower else 'less'} must change"
            said += f": {listed(stuck)}."
            if len(stuck) > 1:
                said += f" {name} is the leftmost."
        self.route.append(name)
        self.set(name, ring="path", edge="path")
        ask = prediction(parent.name, prompt, parent.children, name)
        self.step("descend", name, said, ask)
