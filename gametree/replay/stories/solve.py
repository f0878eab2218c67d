"""`solve`, step by step: alpha-beta's story, and what the table remembers."""

from collections.abc import Mapping
from math import inf
from typing import TYPE_CHECKING, Any

from gametree.model.words import listed, numeral
from gametree.replay.cuts import OpenCall
from gametree.replay.frames import Step
from gametree.replay.recorder import Event
from gametree.replay.stories import alphabeta
from gametree.replay.stories.alphabeta import IN_WORDS, claim

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


def title(options: Mapping[str, Any]) -> str:
    return "Alpha-beta with a transposition table"


def tell(run: "Trace") -> list[Step]:
    return Story(run).tell()


class Story(alphabeta.Story):
    first_line = "def solve"
    opening = (
        "This is alpha-beta, with a table that keeps what it learns of each "
        "position. The table starts empty."
    )

    def __init__(self, run: "Trace") -> None:
        super().__init__(run)
        self.searched: dict[Any, str] = {}  # the latest node to search each position
        self.records = {e.node: e.facts for e in run.events if e.kind == "record"}

    def hear(self, event: Event, path: list[OpenCall]) -> None:
        kind, name, facts = event
        if kind != "leave":  # which tells only of fail-hard's clamping
            super().hear(event, path)
        if kind == "enter" and name in self.records:
            if earlier := self.searched.get(self.records[name]["key"]):
                self.search_again(name, earlier, *self.records[earlier]["bounds"])
        elif kind == "record":
            self.searched[facts["key"]] = name
        elif kind == "recall":
            self.recall(path[-1], self.searched[facts["key"]])

    def met_before(self, name: str, earlier: str) -> str:
        now, before = self.tree[name].position, self.tree[earlier].position
        same = now and before and now.text == before.text
        return (
            f"{name} is {'the same position as' if same else 'symmetric to'} {earlier}"
        )

    def search_again(self, name: str, earlier: str, least: float, most: float) -> None:
        limits = [f"at least {numeral(least)}"] * (least != -inf)
        limits += [f"at most {numeral(most)}"] * (most != inf)
        said = (
            f"{self.met_before(name, earlier)}, but that result was not strictly "
            f"between α and β, so the table says only “{listed(limits)}”. That is not "
            f"enough here, and {name} is searched."
        )
        self.step("miss", name, said, line="table.recall", causes=[earlier])

    def recall(self, call: OpenCall, earlier: str) -> None:
        node = call.node
        sign, value = claim(call) or ("", self.returns[node.name])
        said = (
            f"{self.met_before(node.name, earlier)}. The table says that it is worth "
            f"{IN_WORDS[sign]} {numeral(value)}"
        )
        if sign == "≤ ":
            said += f", which cannot beat α = {numeral(call.alpha)}"
        elif sign:
            said += f", which cannot beat β = {numeral(call.beta)}"
        self.set(node.name, text=sign + numeral(value), tone="done")
        self.prune(node.children)
        self.set(node.children[0], badge="in table")
        self.step(
            "recall",
            node.name,
            said + ", so it is not searched again.",
            line="return known",
            causes=[earlier],
        )
