"""The value of the root, or of every node."""

import re

from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, Value
from gametree.questions.answers import as_text
from gametree.questions.cells import read_cells
from gametree.questions.kinds.backing_up import BackingUp
from gametree.questions.kinds.pruning import WINDOW, AlphaBeta, cut_lines
from gametree.questions.marking import Fault, step_at
from gametree.questions.rules import Rules
from gametree.questions.table_question import Cells, TableQuestion
from gametree.questions.tree_question import Mistakes, TreeQuestion, joined
from gametree.replay.steps import Looks
from gametree.search.cuts import IN_WORDS


class RootValue(BackingUp):
    kind, title, entry, example = "value", "Minimax value", "number", "a number"
    takes, varies = (*BackingUp.takes, "window"), "values"

    @classmethod
    def under(cls, rules: Rules) -> type[TreeQuestion]:
        return WindowedValue if "window" in rules.particulars else cls

    def task(self) -> str:
        verb = "are" if self.tree.numbered_players else "is"
        return f"What {verb} the {self.noun} of the root?"

    def solve(self) -> str:
        return self.spell(self.values[self.tree.initial])

    def read(self, typed: object) -> str:
        label, *after = re.split(" ?[=:]| is ", as_text(typed))
        inner = {name for name in self.tree if self.tree[name].children}
        if after and label in inner - {self.tree.initial}:
            raise GameTreeError(
                f"{label} is not the root. Give the root's {self.noun}."
            )
        return self.read_value(typed, self.tree.initial)

    def mistakes(self) -> Mistakes:
        for name, search in self.slipped_searches:
            yield name, self.spell(search.values[self.tree.initial])

    def guesses(self, given: str) -> float:
        in_sight = set(self.near_misses())
        return len(in_sight) if given in in_sight else super().guesses(given)

    def near_misses(self) -> list[str]:
        return [self.spell(value) for value in self.values.values()]

    def fault(self, given: str) -> Fault:
        holders = [n for n in self.tree if self.spell(self.values[n]) == given]
        if not holders and CHANCE in self.tree.movers:
            first = next(n for n in self.tree.bottom_up() if n.player is CHANCE)
            step = step_at(self.run, first.name, "back_up")
            return Fault(f"Check each mean. {self.sum_at(first)}.", first.name, step)
        if not holders:
            said = f"No leaf is worth {given}, and only what is at a leaf can go up."
            return Fault(said, None, 0)
        top = min(holders, key=lambda name: self.tree[name].depth)
        parent = str(self.tree[top].parent)
        step = step_at(self.run, parent, "back_up")
        said = f"{given} goes up only as far as {top}: {self.run.steps[step].sentence}"
        return Fault(said, parent, step)


class WindowedValue(AlphaBeta, RootValue):
    """Under a root window, what alpha-beta returns may be only a bound."""

    title = "The value returned"

    def task(self) -> str:
        return "Which value does alpha-beta return at the root?"

    def conventions(self) -> str:
        return joined(super().conventions(), self.returning())

    def solve(self) -> str:
        return self.spell(self.summary.values[self.tree.initial])

    def read(self, typed: object) -> str:
        sign = getattr(self.run.result, "sign", "")
        if sign and isinstance(typed, str):
            typed = typed.replace({"≤": "<=", "≥": ">="}[sign], "").replace(sign, "")
        return super().read(typed)

    def mistakes(self) -> Mistakes:
        for name, search in self.faulty_searches():
            yield name, self.spell(search.values[self.tree.initial])

    def ending(self) -> str:
        sign = getattr(self.run.result, "sign", "")
        worth = f"{IN_WORDS[sign and sign + ' ']} {self.key}"
        return f"The root returns {self.key}, and its minimax value is {worth}."

    def fault(self, given: str) -> Fault:
        return Fault(
            joined(self.returning(), self.ending()),
            self.tree.initial,
            len(self.run) - 1,
        )

    def figure(self) -> Looks:
        return TreeQuestion.figure(self)

    def ladder(self) -> list[str]:
        outside = "A result that is not strictly inside the window is only a bound."
        return [WINDOW, outside, cut_lines(self.run)[0]]

    def working(self) -> list[str]:
        return [*cut_lines(self.run), self.ending()]


class MinimaxValues(BackingUp, TableQuestion):
    kind, title = "minimax-values", "The value at every node"
    example = "Root: 3; N1: 3; N2: 2"

    def task(self) -> str:
        return f"Give the {self.noun} of every inner node."

    def cells_of(self, values: dict[str, Value]) -> Cells:
        return self.cells({name: [self.spell(v)] for name, v in values.items()})

    def solve(self) -> Cells:
        return self.cells_of(self.values)

    def read(self, typed: object) -> Cells | None:
        """The leaves may be listed too."""
        leaves = [(leaf, self.columns) for leaf in self.tree.leaves]
        given = read_cells(typed, self.fields, self.example, leaves)
        cells = self.spelt_cells(given) or frozenset()
        at_leaves = {cell for cell in cells if self.tree.is_terminal(cell[0])}
        for leaf, _, text in sorted(at_leaves):
            if text != self.spell(self.values[leaf]):
                raise GameTreeError(f"The leaf {self.worth([leaf])[0]}, not {text}.")
        return cells - at_leaves or None

    def read_cell(self, row: str, column: str, text: str) -> str:
        return self.read_value(text, row)

    def mistakes(self) -> Mistakes:
        for name, search in self.slipped_searches:
            yield name, self.cells_of(search.values)

    def fault(self, given: Cells) -> Fault:
        """The first wrong node to be backed up: those above may only follow from it."""
        wrong, steps = self.wrong_rows(given), enumerate(self.run.steps)
        index, step = next(
            (i, s) for i, s in steps if s.kind == "back_up" and s.node in wrong
        )
        return Fault(step.sentence, str(step.node), index)
