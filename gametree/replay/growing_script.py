"""The steps that the searches which grow a tree have in common."""

from typing import TYPE_CHECKING, Any

from gametree.model.words import counted, listed, numeral
from gametree.replay.frames import Prediction, Script
from gametree.replay.recorder import Event
from gametree.replay.tree_script import value_options

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


class GrowingScript(Script):
    """A node is hidden until it is read. A subclass has `on_x` for each fact x."""

    expanding = ""  # the piece of the listing that expands a leaf

    def __init__(self, run: "Trace") -> None:
        super().__init__()
        self.run, self.tree, self.root = run, run.tree, run.tree.initial
        self.values: dict[str, float] = {}
        for name in self.tree:
            self.set(name, tone="hidden")

    def follow(self) -> None:
        for event in self.run.events:
            if tell := getattr(self, f"on_{event.kind}", None):
                tell(event)

    def reveal(self, name: str, value: float) -> None:
        self.values[name] = value
        tone = "done" if self.over(name) else "plain"
        self.set(name, text=numeral(value), tone=tone)
        self.status = f"Nodes: {len(self.values):,}"

    def over(self, name: str) -> bool:
        node = self.tree[name]
        at = node.position
        return not node.children and (not at or at.over)

    def on_read(self, event: Event) -> None:
        self.reveal(event.node, event.facts["value"])

    def on_expanded(self, event: Event) -> None:
        name, backed_up = event.node, event.facts["values"]
        node, changes = self.tree[name], []
        for above, value in zip(self.tree.path(name)[::-1], backed_up, strict=True):
            if value != self.values[above]:
                changes.append(above)
            self.reveal(above, value)
        below = [self.values[child] for child in node.children]
        said = f"{name} is expanded, and {node.player} takes {numeral(backed_up[0])}"
        if len(below) > 1:
            said += f" from {listed(map(numeral, below))}"
        if changes[1:]:
            said += f"; that changes {listed(changes[1:])} too"
        elif not changes:
            said += ", which changes nothing"
        if ended := [child for child in node.children if self.over(child)]:
            said += f". The game is over at {listed(ended)}"
        prompt = (
            f"{node.player} moves at {name}, whose children are worth "
            f"{listed(map(numeral, below), most=len(below))}. What is {name} worth now?"
        )
        ask = prediction(prompt, value_options(below), numeral(backed_up[0]))
        self.step("read", name, said + ".", line=self.expanding, ask=ask)

    def finish(self, reason: str, **details: Any) -> None:
        """Show the line of best play, and say why the search has stopped."""
        nodes, value = self.run.line_nodes, numeral(self.run.value)
        for name in self.values:
            self.set(name, ring="", edge="plain", tag="")
        for name in nodes:
            self.set(name, edge="chosen", tone="chosen")
        said = f"The game is over before it starts, so it is worth {value}."
        if len(nodes) > 1:
            move = self.tree.show_action(
                self.root, self.tree[self.root].children.index(nodes[1])
            )
            size = counted(len(self.values), "node")
            said = f"{reason} The move is {move}, worth {value}, from {size}."
        self.step("finish", None, said, **details)


def prediction(prompt: str, options: tuple[str, ...], answer: str) -> Prediction | None:
    return Prediction(prompt, options, answer) if len(options) > 1 else None
