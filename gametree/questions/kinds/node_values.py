"""Fill in the value, α and β at every node."""

from dataclasses import replace
from functools import cached_property

from gametree.model.words import listed
from gametree.questions.answers import COLUMNS, SKIPPED, TableCell, read_cells, spelt
from gametree.questions.base import Fields
from gametree.questions.kinds.pruning import (
    WINDOW,
    AlphaBeta,
    cut_lines,
    why_read_or_pruned,
)
from gametree.questions.marking import Fault, credit
from gametree.questions.mistakes import Rules, Summary, faulty_searches, summarise
from gametree.questions.tree_question import Mistakes
from gametree.replay.steps import Look, Looks

Cells = frozenset[TableCell]


class NodeValues(AlphaBeta):
    kind, title, entry = "node-values", "Value, α and β at each node", "fields"
    example, varies, marks = "Root: 5, 5, inf; N1: 3, -inf, 3; N2: -", "values", 6
    needs_both_cuts, moves_for_a_tie = True, 2

    def task(self) -> str:
        return (
            "Run alpha-beta. For each inner node, give the value that it returns, and "
            "its α and β as it returns. Put a dash for a node that is never entered."
        )

    def conventions(self) -> str:
        returns = {
            "soft": "the best value it saw",
            "hard": "a value clamped to α and β",
        }
        return (
            f"{super().conventions()} It updates α or β after every child, before that "
            f"test. A node returns {returns[self.rules.fail]} (fail-{self.rules.fail})."
        )

    @cached_property
    def fields(self) -> Fields:
        inner = [node for node in self.tree.nodes.values() if node.children]
        return tuple((n.name, COLUMNS) for n in sorted(inner, key=lambda n: n.depth))

    @property
    def inner(self) -> list[str]:
        return [name for name, _ in self.fields]

    def cells(self, summary: Summary) -> Cells:
        skipped = {(n, "value", SKIPPED) for n in self.inner if n not in summary.rows}
        return frozenset(skipped).union(
            (name, column, spelt(value))
            for name, row in summary.rows.items()
            for column, value in zip(COLUMNS, row, strict=True)
        )

    def row(self, cells: Cells, name: str) -> list[str]:
        found = {column: text for node, column, text in cells if node == name}
        return [found[column] for column in COLUMNS if column in found]

    def table(self) -> dict[str, list[str]]:
        rows = {name: self.row(self.key, name) for name in self.inner}
        return {name: row if row[1:] else ["–"] * 3 for name, row in rows.items()}

    def solve(self) -> Cells:
        return self.cells(self.summary)

    def read(self, typed: object) -> Cells | None:
        return read_cells(typed, self.inner) or None

    def write(self, answer: Cells) -> str:
        return "; ".join(f"{n}: {', '.join(self.row(answer, n))}" for n in self.inner)

    def score(self, given: Cells) -> float:
        return credit(
            given, self.key, {(n, "value", SKIPPED) for n in self.summary.rows}
        )

    def tally(self, given: Cells) -> str:
        return f"You have {len(given & self.key)} of the {len(self.key)} entries right."

    def turns_on_tie(self) -> bool:
        return (
            summarise(self.tree, Rules(">=")).rows
            != summarise(self.tree, Rules(">")).rows
        )

    def mistakes(self) -> Mistakes:
        if self.rules.cut == ">=":
            other = replace(
                self.rules, fail="hard" if self.rules.fail == "soft" else "soft"
            )
            yield "the other fail rule", self.cells(summarise(self.tree, other))
        for name, summary in faulty_searches(self.tree, self.rules):
            yield name, self.cells(summary)

    def ending(self, name: str) -> str:
        value, alpha, beta = self.row(self.key, name)
        return f"{name} returns {value}, with α = {alpha} and β = {beta}"

    def fault(self, given: Cells) -> Fault:
        wrong = {node for node, _, _ in given ^ self.key}
        # The first node that the search is done with: later slips may follow from it.
        done_at = {}
        for index, step in enumerate(self.run.steps):
            if step.kind in ("back_up", "return"):
                done_at[step.node] = index
            done_at |= {
                name: index
                for name, look in step.changes.items()
                if look.tone == "pruned" and name not in done_at
            }
        name = min((n for n in self.inner if n in wrong), key=done_at.__getitem__)
        if name not in self.summary.rows:
            fault = why_read_or_pruned(self.run, name)
            return fault._replace(reason=f"{fault.reason} So it takes a dash.")
        if (name, "value", SKIPPED) in given:
            return why_read_or_pruned(self.run, name)
        said = f"{self.ending(name)}. {self.run.steps[done_at[name]].sentence}"
        return Fault(said, name, done_at[name])

    def shown(self, given: Cells) -> Looks:
        wrong = {node for node, _, _ in given ^ self.key}
        filled = {node for node, _, _ in given}
        return {n: Look(tone="wrong" if n in wrong else "chosen") for n in filled}

    def figure(self) -> Looks:
        looks = dict(super().figure())
        for name in self.summary.rows:
            value, alpha, beta = self.row(self.key, name)
            looks[name] = replace(looks[name], text=value, note=f"{alpha}, {beta}")
        return {name: replace(look, badge="") for name, look in looks.items()}

    def ladder(self) -> list[str]:
        return [
            f"{WINDOW} Only a MAX node changes its α, and only a MIN node its β.",
            f"The first node to finish: {self.ending(next(iter(self.summary.rows)))}.",
            cut_lines(self.run)[0],
        ]

    def working(self) -> list[str]:
        skipped = [name for name in self.inner if name not in self.summary.rows]
        return [
            *cut_lines(self.run),
            f"Nodes return in the order {listed(self.summary.rows, most=128)}. The "
            "figure shows the value in each node, and its α, β above it.",
            *[f"Never entered: {listed(skipped, most=128)}."] * bool(skipped),
        ]
