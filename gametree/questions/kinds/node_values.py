"""Tables of what alpha-beta has at each node: its value, and α and β."""

from collections.abc import Sequence
from dataclasses import replace

from gametree.model.words import listed, numeral
from gametree.questions.answers import read_numeric_answer, spelt
from gametree.questions.cells import SKIPPED
from gametree.questions.kinds.pruning import (
    WINDOW,
    AlphaBeta,
    cut_lines,
    why_read_or_pruned,
)
from gametree.questions.marking import Fault, step_at
from gametree.questions.summary import Summary, summarise
from gametree.questions.table_question import Cells, TableQuestion
from gametree.questions.tree_question import Mistakes, joined
from gametree.replay.steps import Looks

Entries = dict[str, Sequence[float]]  # the numbers in each row
DASH_IF_SKIPPED = "Put a dash for a node that is never entered."


class SearchTable(AlphaBeta, TableQuestion):
    takes: tuple[str, ...] = ("bounds", "window")
    needs_both_cuts, moves_for_a_tie = True, 2
    typing = "Type inf for ∞."

    def cells_of(self, search: Summary) -> Cells:
        raise NotImplementedError

    def misreadings(self) -> Mistakes:
        raise NotImplementedError

    def account(self, name: str) -> Fault:
        """Why the row of a node that is entered is what it is."""
        raise NotImplementedError

    def numbers(self, rows: Entries) -> Cells:
        return self.cells({name: list(map(spelt, row)) for name, row in rows.items()})

    def solve(self) -> Cells:
        return self.cells_of(self.summary)

    def read_cell(self, row: str, column: str, text: str) -> str:
        return spelt(read_numeric_answer(text, near=self.tree.leaves.values()))

    def turns_on_tie(self) -> bool:
        rules = replace(self.rules, fail="soft")
        one, other = (summarise(self.tree, r) for r in (rules, rules.other_cut()))
        return self.cells_of(one) != self.cells_of(other)

    def mistakes(self) -> Mistakes:
        yield from self.misreadings()
        for name, search in self.faulty_searches():
            yield name, self.cells_of(search)

    def done_at(self, name: str) -> int:
        """The step that settles a node: its last, or the one that prunes it."""
        steps = list(enumerate(self.run.steps))
        if name not in self.summary.entered:
            return why_read_or_pruned(self.run, name).step or 0
        return max(
            i for i, s in steps if s.node == name and s.kind in ("back_up", "return")
        )

    def fault(self, given: Cells) -> Fault:
        # The first to be settled, since later slips may follow from it.
        wrong = self.wrong_rows(given)
        name = min((n for n in self.row_names if n in wrong), key=self.done_at)
        if name not in self.summary.entered:
            fault = why_read_or_pruned(self.run, name)
            return fault._replace(reason=f"{fault.reason} So it takes a dash.")
        if self.row(given, name) == [SKIPPED]:
            return why_read_or_pruned(self.run, name)
        return self.account(name)

    def figure(self) -> Looks:
        looks = dict(super().figure())
        for name in self.summary.entered:
            row = dict(zip(self.columns, self.row(self.key, name), strict=True))
            text = row.pop("value", None)
            looks[name] = replace(looks[name], text=text, note=", ".join(row.values()))
        return {name: replace(look, badge="") for name, look in looks.items()}

    def never_entered(self) -> list[str]:
        skipped = [name for name in self.row_names if name not in self.summary.entered]
        return [f"Never entered: {listed(skipped, most=128)}."] if skipped else []


class NodeValues(SearchTable):
    kind, title = "node-values", "Value, α and β at each node"
    example, marks = "Root: 5, 5, inf; N1: 3, -inf, 3; N2: -", 6
    columns = ("value", "α", "β")

    def task(self) -> str:
        return (
            "Run alpha-beta. For each inner node, give the value that it returns, and "
            f"its α and β as it returns. {DASH_IF_SKIPPED}"
        )

    def conventions(self) -> str:
        updates = "It updates α or β after every child, before that test."
        return joined(super().conventions(), updates, self.returning())

    def cells_of(self, search: Summary) -> Cells:
        return self.numbers({n: (search.values[n], *w) for n, w in search.left.items()})

    def misreadings(self) -> Mistakes:
        returned, entered, left = (
            self.summary.values,
            self.summary.entered,
            self.summary.left,
        )
        tables: dict[str, Entries] = {
            "the window on entry": {n: (returned[n], *entered[n]) for n in left},
            "α and β swapped": {n: (returned[n], *left[n][::-1]) for n in left},
            "true values for bounds": {n: (self.values[n], *left[n]) for n in left},
        }
        return ((name, self.numbers(rows)) for name, rows in tables.items())

    def ending(self, name: str) -> str:
        value, alpha, beta = self.row(self.key, name)
        return f"{name} returns {value}, with α = {alpha} and β = {beta}"

    def account(self, name: str) -> Fault:
        step = self.done_at(name)
        return Fault(
            f"{self.ending(name)}. {self.run.steps[step].sentence}", name, step
        )

    def ladder(self) -> list[str]:
        return [
            f"{WINDOW} Only a MAX node changes its α, and only a MIN node its β.",
            f"The first node to finish: {self.ending(next(iter(self.summary.left)))}.",
            cut_lines(self.run)[0],
        ]

    def working(self) -> list[str]:
        return [
            *cut_lines(self.run),
            f"Nodes return in the order {listed(self.summary.left, most=128)}. The "
            "figure shows the value in each node, and its α, β above it.",
            *self.never_entered(),
        ]


class EntryWindows(SearchTable):
    kind, title = "entry-windows", "The α and β given to each node"
    example, columns = "Root: -inf, inf; N2: 3, inf; N3: -", ("α", "β")

    def task(self) -> str:
        return (
            "Run alpha-beta. For each inner node, give the α and β that it is handed, "
            f"before it looks at any child. {DASH_IF_SKIPPED}"
        )

    def cells_of(self, search: Summary) -> Cells:
        return self.numbers(dict(search.entered))

    def misreadings(self) -> Mistakes:
        swapped: Entries = {n: w[::-1] for n, w in self.summary.entered.items()}
        yield "the window on return", self.numbers(dict(self.summary.left))
        yield "α and β swapped", self.numbers(swapped)

    def done_at(self, name: str) -> int:
        return why_read_or_pruned(self.run, name).step or 0

    def account(self, name: str) -> Fault:
        step = step_at(self.run, name, "enter")
        said, parent = self.run.steps[step].sentence, self.tree[name].parent
        if parent and (place := self.tree[parent].children.index(name)):
            elder = self.tree[parent].children[:place]
            returns = (numeral(self.summary.values[child]) for child in elder)
            said += f" By then {listed(elder)} had returned {listed(returns)}."
        return Fault(said, name, step)

    def ladder(self) -> list[str]:
        last = list(self.summary.entered)[:4][-1]
        return [
            f"{WINDOW} Only a MAX node changes its α, and only a MIN node its β.",
            "A first child is handed what its parent was. A later child is handed "
            "that, narrowed by the values that its elder siblings have returned.",
            self.account(last).reason,
        ]

    def working(self) -> list[str]:
        later = [
            name
            for name, window in self.summary.entered.items()
            if window != self.summary.entered.get(self.tree[name].parent or name)
        ]
        return [
            *(self.account(name).reason for name in [self.tree.initial, *later]),
            "Any other node is handed what its parent was. The figure shows α, β above "
            "each node.",
            *self.never_entered(),
        ]
