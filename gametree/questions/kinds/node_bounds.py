"""After alpha-beta, is each node known exactly, or only bounded?"""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from gametree.model.game import MAX
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.questions.answers import read_numeric_answer, spelt
from gametree.questions.intervals import Interval, read_interval
from gametree.questions.kinds.node_values import DASH_IF_SKIPPED, SearchTable
from gametree.questions.kinds.pruning import (
    WINDOW,
    cut_lines,
)
from gametree.questions.marking import Fault
from gametree.questions.rules import Rules
from gametree.questions.summary import Summary
from gametree.questions.table_question import Cells
from gametree.questions.tree_question import Mistakes, joined
from gametree.search.cuts import IN_WORDS, OpenCall, claim, follow


class NodeBounds(SearchTable):
    kind, title = "node-bounds", "Exact value, or only a bound"
    example, takes = "Root: 3; N2: <= 2; N3: >= 7; N4: -", ("window",)
    typing, widest = "Type <= for ≤, and >= for ≥.", "<= −99"

    def __init__(self, tree: Tree, rules: Rules, seed: int | str, level: str) -> None:
        # It asks what the leaves prove of a node, which a clamped value would hide.
        super().__init__(tree, replace(rules, fail="soft"), seed, level)

    def task(self) -> str:
        return (
            "Run alpha-beta. For each inner node, give the best value that it has seen "
            "when it returns, and put =, ≤ or ≥ before it to say what is then known of "
            f"the node's minimax value. {DASH_IF_SKIPPED}"
        )

    def conventions(self) -> str:
        exact = "A value is exact (=) if the leaves that were read leave no other."
        return joined(super().conventions(), self.returning(), exact)

    def calls(self, search: Summary) -> Iterator[OpenCall]:
        """Each, as it returns."""
        for event, path in follow(search.tree, search.events, self.rules.window):
            if event.kind == "leave":
                yield path[-1]

    def claims(self, search: Summary) -> dict[str, tuple[str, float]]:
        return {
            call.node.name: claim(call) or ("≥ ", -inf) for call in self.calls(search)
        }

    def stated(self, claims: dict[str, tuple[str, float]]) -> Cells:
        return self.cells(
            {n: [f"{s or '= '}{spelt(v)}"] for n, (s, v) in claims.items()}
        )

    def cells_of(self, search: Summary) -> Cells:
        return self.stated(self.claims(search))

    def read_cell(self, row: str, column: str, text: str) -> str:
        near = list(self.tree.leaves.values())
        text = re.sub(rf"(?i)^(?:v|value|{re.escape(row)}) ?(?=[<>≤≥=])", "", text)
        text = re.sub(r"(?i)^(\S+?),? \(?(?:an )?upper bound\)?$", r"≤ \1", text)
        text = re.sub(r"(?i)^(\S+?),? \(?(?:a )?lower bound\)?$", r"≥ \1", text)
        if not re.search(r"(?i)[<>≤≥⩽⩾\[(]|most|least|\bor\b", text):
            value = read_numeric_answer(text.removeprefix("exactly"), near=near)
            return f"= {spelt(value)}"
        given = read_interval(text, near)
        proven = {call.node.name: call.proven for call in self.calls(self.summary)}
        if given == Interval.between(*proven.get(row, (0, 0))) and row in proven:
            return self.row(self.key, row)[0]  # both bounds, where both are known
        if given.low == given.high:
            return f"= {spelt(given.low)}"
        both = -inf < given.low and given.high < inf
        return text if both else str(given)[2:].replace("<=", "≤").replace(">=", "≥")

    def misreadings(self) -> Mistakes:
        claims, entered = self.claims(self.summary), self.summary.entered
        turned = {"≤ ": "≥ ", "≥ ": "≤ ", "": ""}

        def by_window(name: str, value: float) -> str:
            alpha, beta = entered[name]
            return "≤ " if value <= alpha else "≥ " if value >= beta else ""

        def by_own_cut(name: str) -> str:
            sign = "≥ " if self.tree[name].player is MAX else "≤ "
            return sign if name in self.summary.skipped else ""

        tables = {
            "bounds taken as exact": {n: ("", v) for n, (_, v) in claims.items()},
            "true values for bounds": {n: ("", self.values[n]) for n in claims},
            "bounds reversed": {n: (turned[s], v) for n, (s, v) in claims.items()},
            "bounds by the window": {
                n: (by_window(n, v), v) for n, (_, v) in claims.items()
            },
            "a bound only at a cut": {
                n: (by_own_cut(n), v) for n, (_, v) in claims.items()
            },
        }
        everywhere = {name: ("", value) for name, value in self.values.items()}
        yield "true values for bounds", self.stated(everywhere)
        yield from ((name, self.stated(table)) for name, table in tables.items())

    def account(self, name: str) -> Fault:
        sign, value = self.claims(self.summary)[name]
        unread = [x for x in self.tree.leaves_below(name) if x not in self.summary.read]
        why = "every leaf under it was read"
        if unread and sign:
            side = "above" if sign == "≤ " else "below"
            why = f"what is unread under it ({listed(unread)}) leaves its value open, "
            why += f"but cannot take it {side} that"
        elif unread:
            why = f"what is unread under it ({listed(unread)}) cannot change that"
        said = f"{name} is worth {IN_WORDS[sign]} {numeral(value)}: {why}."
        return Fault(said, name, self.done_at(name))

    def ladder(self) -> list[str]:
        claims = self.claims(self.summary)
        first = next((name for name in claims if claims[name][0]), self.tree.initial)
        return [
            WINDOW,
            "After a cut a MIN node could only fall, and a MAX node only rise. A node "
            "whose best child is a bound may be only a bound itself.",
            self.account(first).reason,
        ]

    def working(self) -> list[str]:
        claims = self.claims(self.summary)
        return [
            *cut_lines(self.run),
            *(self.account(name).reason for name in claims if claims[name][0]),
            "Any other node that is entered is exact, as in the figure.",
            *self.never_entered(),
        ]
