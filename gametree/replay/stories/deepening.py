"""Iterative deepening, a pass at a time, as its tree grows."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gametree.model.words import counted, numeral
from gametree.replay.frames import Step
from gametree.replay.growing_script import GrowingScript, prediction
from gametree.replay.recorder import Event

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


def title(options: Mapping[str, Any]) -> str:
    ordering = "with" if options.get("ordering", True) else "without"
    return f"Iterative deepening ({ordering} move ordering)"


def tell(run: "Trace") -> list[Step]:
    story = Story(run)
    story.follow()
    return story.steps


class Story(GrowingScript):
    """A step for each pass. In a tree no position comes twice, so no table helps."""

    def __init__(self, run: "Trace") -> None:
        super().__init__(run)
        self.met: dict[str, float | None] = {}  # in this pass, with the values read
        self.set(self.root, tone="plain", text="")
        said = "Alpha-beta will search to depth 1, then start again one ply deeper."
        self.step("start", None, said, line="hurried = ")

    def on_enter(self, event: Event) -> None:
        self.met[event.node] = None

    def on_read(self, event: Event) -> None:
        self.met[event.node] = event.facts["value"]

    def on_pass(self, event: Event) -> None:
        depth, result = event.facts["depth"], self.run.result
        found, children = result.passes[depth], self.tree[self.root].children
        for name in self.tree:
            parent = self.tree[name].parent
            if name in self.met:
                value = self.met[name]
                text = "" if value is None else numeral(value)
                self.set(name, text=text, tone="done", edge="plain")
            elif parent in self.met and self.met[parent] is None:
                self.set(name, text="", tone="pruned", edge="pruned")
            else:
                self.set(name, tone="hidden")
        self.set(self.root, text=numeral(found.value))
        said = f"The pass to depth {depth} enters {counted(found.visited, 'node')}"
        said += f", and finds the value {numeral(found.value)}"
        ask = None
        if children:
            best = event.facts["best"]
            self.set(best, tone="chosen", edge="chosen")
            first = next(name for name in self.met if name in children)
            said += f" by way of {best}. It tries {first} first"
            prompt = (
                f"Which child of the root does the pass to depth {depth} try first?"
            )
            ask = prediction(prompt, children, first) if depth > 1 else None
        last = depth == result.depth
        if last:
            said += ". That is exact" if result.exact else ". It is the last to finish"
        self.status, self.met = f"Depth {depth}", {}
        kind = "finish" if last else "read"
        line = "passes.run(hurried" if depth > 1 else "passes.run(game"
        self.step(kind, None, said + ".", line=line, ask=ask)
