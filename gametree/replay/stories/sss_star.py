"""SSS*, step by step, with its queue."""

from bisect import insort
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gametree.model.game import MAX
from gametree.model.unfold import as_tree
from gametree.model.words import listed, numeral
from gametree.replay.frames import Panel, Prediction, Step
from gametree.replay.recorder import Event
from gametree.replay.tree_script import TreeScript, value_options
from gametree.search.merit_queue import LIVE

if TYPE_CHECKING:
    from gametree.replay.trace import Trace

ROWS = 10  # of the queue that are shown, which keeps a step's size fixed
HEADER = ("Node", "Status", "Merit h")

prepare = as_tree  # SSS* jumps about, so it needs the whole tree


def title(options: Mapping[str, Any]) -> str:
    deepest = options.get("ties") == "deepest"
    return f"SSS* (ties: {'deepest, then leftmost' if deepest else 'leftmost'})"


def tell(run: "Trace") -> list[Step]:
    return Story(run).tell()


class Story(TreeScript):
    def __init__(self, run: "Trace") -> None:
        super().__init__(run)
        self.queue: list[tuple[Any, str]] = []  # rank and node, best first
        self.entries: dict[str, Mapping[str, Any]] = {}
        self.met: set[str] = set()  # expanded or read
        self.closed: set[str] = set()

    def tell(self) -> list[Step]:
        turns: list[list[Event]] = [[]]  # each starts by taking an entry
        for event in self.run.events:
            if event.kind == "take":
                turns.append([])
            if event.kind != "leave":
                turns[-1].append(event)
        root = self.tree.initial
        said = (
            f"The queue starts with {root}, LIVE, and merit +∞: nothing bounds it yet."
        )
        self.step("start", None, said, line="queue.add", **self.apply(turns[0]))
        for turn in turns[1:-1]:
            self.take(turn)
        self.set(root, text=numeral(self.run.value))
        self.finish(line="return h", **self.apply(turns[-1]))
        return self.steps

    def take(self, turn: list[Event]) -> None:
        (_, name, taken), last = turn[0], turn[-1]
        node, kind, h = self.tree[name], last.kind, numeral(taken["merit"])
        parent, ask = str(node.parent), self.ask_next()
        who = name if node.children else f"Leaf {name}"
        if kind == "read":
            self.count(name)
            value = last.facts["value"]
            merit = numeral(min(taken["merit"], value))
            said = (
                f"Leaf {name} is read, and returns to the queue SOLVED, with the "
                "lesser of its merit and its value: "
                f"min({h}, {numeral(value)}) = {merit}."
            )
            line = "min(h, value)"
            if h not in ("+∞", numeral(value)):
                prompt = f"{who} is taken next, with merit {h}. What merit does it get?"
                ask = Prediction(prompt, value_options([taken["merit"], value]), merit)
        elif kind == "enter" and node.player is MAX:
            said = (
                f"{name} is a LIVE MAX node, where any move could be the best, so "
                f"the queue gets {listed(node.children)} with merit {h}."
            )
            line = "queue.add(child"
        elif kind == "enter":
            said = (
                f"{name} is a LIVE MIN node, where one reply is enough for a bound, "
                f"so the queue gets only {node.children[0]}, with merit {h}."
            )
            line = "node.children[0]"
        elif kind == "sibling":
            said = (
                f"{who} is SOLVED with merit {h}, but MIN has another reply at "
                f"{parent}, so {turn[1].node} joins the queue, LIVE, with that merit."
            )
            line = "queue.add(sibling"
        elif kind == "close":
            self.solve(parent, h)
            said = (
                f"{who} is SOLVED with merit {h} and was MIN's last reply at "
                f"{parent}, so {parent} is SOLVED with that merit."
            )
            line = "else:"
        else:
            self.solve(parent, h)
            dropped = [event.node for event in turn if event.kind == "drop"]
            said = (
                f"{who} is SOLVED and no merit beats its {h}, so MAX needs no other "
                f"move at {parent}, which is SOLVED too"
            )
            said += f"; the queue drops {listed(dropped)}." if dropped else "."
            kind, line = "cut" if dropped else kind, "drop_below"
        if taken["status"] is LIVE:
            self.met.add(name)
        self.step(kind, name, said, line=line, ask=ask, **self.apply(turn))

    def solve(self, name: str, merit: str) -> None:
        """Mark a node SOLVED, and what was never looked at below it as pruned."""
        self.set(name, text=f"≥ {merit}", tone="done")
        stack = list(self.tree[name].children)
        while stack:
            below = stack.pop()
            if below not in self.met:
                self.prune([below])
            elif below not in self.closed:
                stack += self.tree[below].children
        self.closed.add(name)

    def apply(self, turn: list[Event]) -> dict[str, Any]:
        """Carry out a turn on the queue, and give the tables that show the result."""
        for kind, name, facts in turn:
            if kind == "add":
                self.entries[name] = facts
                insort(self.queue, (facts["rank"], name))
                self.set(name, note=f"h={numeral(facts['merit'])}", ring="path")
                self.set(name, edge="best")
            elif kind in ("take", "drop"):
                self.queue.remove((self.entries.pop(name)["rank"], name))
                self.set(name, note="", ring="")
                if kind == "drop" and name not in self.met:
                    self.prune([name])
        added = {event.node for event in turn if event.kind == "add"}
        best = [name for _, name in self.queue[:ROWS]]
        return {
            "panel": self.table("Queue, best first", best, added),
            "blind_panel": self.table(
                "Queue, left to right", self.in_order(best), set()
            ),
        }

    def in_order(self, names: list[str]) -> list[str]:
        return sorted(names, key=lambda name: self.entries[name]["rank"][1][1])

    def table(self, heading: str, names: list[str], added: set[str]) -> Panel:
        rows = [
            (name, self.entries[name]["status"], numeral(self.entries[name]["merit"]))
            for name in names
        ]
        if len(self.queue) > ROWS:
            rows.append((f"{len(self.queue) - ROWS:,} more", "", ""))
        marked = tuple(index for index, name in enumerate(names) if name in added)
        return Panel(heading, HEADER, tuple(rows), marked)

    def ask_next(self) -> Prediction | None:
        if len(self.queue) < 2:
            return None
        first, second = (name for _, name in self.queue[:2])
        merit = self.entries[first]["merit"]
        reason = f"{first} has the greatest merit, {numeral(merit)}"
        if self.entries[second]["merit"] == merit:
            deepest = self.run.options.get("ties") == "deepest"
            reason += f", and ties go to the {'deepest, then the ' * deepest}leftmost"
        options = self.in_order([name for _, name in self.queue[:ROWS]])
        return Prediction(
            "Which entry is taken next?", tuple(options), first, reason + "."
        )
