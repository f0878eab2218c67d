"""Conspiracy-number search, step by step, as its tree grows."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gametree.model.game import MAX
from gametree.model.words import listed, numeral
from gametree.replay.frames import Step
from gametree.replay.growing_script import GrowingScript, prediction
from gametree.replay.recorder import Event

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


def title(options: Mapping[str, Any]) -> str:
    return f"Conspiracy-number search (threshold {options.get('threshold', 2)})"


def tell(run: "Trace") -> list[Step]:
    story = Story(run)
    story.follow()
    if run.result.settled:
        story.finish(
            f"It would now take at least {story.threshold} changed leaves to give the "
            "root any other value that the game allows.",
            line="return",
        )
    else:
        story.finish("The budget has no room for that, so the value is not settled.")
    return story.steps


class Story(GrowingScript):
    expanding = "tree.expand"

    def __init__(self, run: "Trace") -> None:
        super().__init__(run)
        self.threshold = run.options.get("threshold", 2)
        self.route: list[str] = []

    def on_range(self, event: Event) -> None:
        self.ends = event.facts["low"], event.facts["high"]
        self.low, self.high = map(numeral, self.ends)
        for name in self.route:
            self.set(name, ring="", edge="plain")
            for child in self.tree[name].children:
                self.set(child, note="")
        self.route = [self.root]
        self.set(self.root, tag=f"{self.low} … {self.high}")
        if not self.steps:
            said = (
                f"The tree starts as one leaf. A value is likely if fewer than "
                f"{self.threshold} changed leaves can give it to the root, and the "
                "tree grows until only one value is likely."
            )
            self.step("start", None, said, line="while True")

    def on_attack(self, event: Event) -> None:
        self.x, self.lower = event.facts["x"], event.facts["lower"]
        if len(self.values) == 1:
            return
        x, value = numeral(self.x), self.values[self.root]
        said = (
            f"The root is worth {numeral(value)}, and the likely values run from "
            f"{self.low} to {self.high}. "
        )
        ask = prediction(said + "Which end is attacked?", (self.low, self.high), x)
        if value - self.ends[0] == self.ends[1] - value:
            said += f"The ends are equally far, so the upper one, {x}, is attacked."
            ask = None
        else:
            said += f"The further end, {x}, is attacked."
        self.set(self.root, ring="path")
        self.step("attack", self.root, said, line="x = low if", ask=ask)

    def on_descend(self, event: Event) -> None:
        name, parent = event.node, self.tree[self.route[-1]]
        x, way = numeral(self.x), "lower" if self.lower else "raise"
        said = f"To {way} {parent.player}'s {parent.name} to {x}, "
        prompt = f"The aim is to {way} {parent.name} to {x}. Which child comes next?"
        if (parent.player is MAX) != self.lower:
            cn = event.facts["cn"]
            for child, count in zip(parent.children, cn, strict=True):
                bound = "≥" * (count == self.threshold)
                self.set(child, note=f"cn {bound}{count}")
            first = "the leftmost" if cn.count(min(cn)) > 1 else "the one"
            said += f"one child will do, and {name} is {first} that needs the fewest "
            said += f"changed leaves: {min(cn)}."
            line = "min(cn)"
        else:
            pick = min if self.lower else max
            stuck = [
                child
                for child in parent.children
                if pick(self.values[child], self.x) != self.values[child]
            ]
            said += f"every child worth {'more' if self.lower else 'less'} must change"
            said += f": {listed(stuck)}." + f" {name} is the leftmost." * (
                len(stuck) > 1
            )
            line = "c.value > x" if self.lower else "c.value < x"
        self.route.append(name)
        self.set(name, ring="path", edge="path")
        ask = prediction(prompt, parent.children, name)
        self.step("descend", name, said, line=line, ask=ask)
