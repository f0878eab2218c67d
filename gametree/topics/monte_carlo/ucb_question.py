"""Which child does Monte Carlo tree search try next, and which does it play?"""

import random
import re
from collections.abc import Callable
from functools import cached_property
from math import inf, log, log2, log10, sqrt
from typing import Any

from gametree.model.errors import GameTreeError, is_number
from gametree.model.words import counted, listed, numeral
from gametree.notation.atoms import shown
from gametree.notation.names import write_leaves
from gametree.notation.random_tree import shuffled
from gametree.questions.answers import read_numeric_answer
from gametree.questions.base import Fields
from gametree.questions.node_answers import read_descent
from gametree.questions.table_question import Cells
from gametree.questions.tree_question import Mistakes
from gametree.topics.monte_carlo.search_tree import ucb
from gametree.topics.monte_carlo.tally_question import SearchTreeQuestion, Tallies

Formula = Callable[[float, int, int, float], float]  # of w, n, N and c

FORMULAS: dict[str, Formula] = {
    "log base 10": lambda w, n, N, c: w / n + c * sqrt(log10(N) / n),
    "log base 2": lambda w, n, N, c: w / n + c * sqrt(log2(N) / n),
    "no logarithm": lambda w, n, N, c: w / n + c * sqrt(N / n),
    "no square root": lambda w, n, N, c: w / n + c * log(N) / n,
    "n outside the root": lambda w, n, N, c: w / n + c * sqrt(log(N)) / n,
    "n inside the logarithm": lambda w, n, N, c: w / n + c * sqrt(log(N / n)),
    "no exploration": lambda w, n, N, c: w / n,
    "c left out": lambda w, n, N, c: ucb(w, n, N, 1),
    "c under the root": lambda w, n, N, c: ucb(w, n, N, sqrt(c)),
    "N and n swapped": lambda w, n, N, c: w / n + c * sqrt(log(n) / N),
    "n for N": lambda w, n, N, c: ucb(w, n, n, c),
    "wins for the mean": lambda w, n, N, c: ucb(w * n, n, N, c),
    "the view of the player to move": lambda w, n, N, c: ucb(n - w, n, N, c),
}


class UcbScores(SearchTreeQuestion):
    kind, title, columns = "ucb", "UCB scores", ("score",)
    example, takes = "N1: 1.098; N2: 1.050; selected: N1; played: N1", ("tallies", "c")

    @classmethod
    def usual_shape(cls, level: str, deep: bool, equal_leaves: bool) -> str:
        if deep:
            return super().usual_shape(level, deep, equal_leaves)
        return "4x2" if level == "hard" else "3x2"

    def check(self) -> None:
        if not is_number(self.c) or not 0 <= self.c < inf:
            raise GameTreeError(f"c must be a number, 0 or more, not {self.c!r}.")
        super().check()
        self.need(list(self.moves))
        if taken := {"selected", "played"} & set(map(str.casefold, self.moves)):
            raise GameTreeError(f"Here {min(taken)} names a row. Rename that node.")

    def drawn(self) -> dict[str, Any]:
        return {**super().drawn(), "c": self.c}

    @property
    def moves(self) -> tuple[str, ...]:
        return self.tree[self.tree.initial].children

    @cached_property
    def c(self) -> float:
        usual = shuffled([0.5, 0.7, 1.4, 1.5, 2], self.dice())[0]
        c: float = self.rules.particulars.get("c", usual)
        return c

    def drawn_tallies(self, dice: random.Random) -> Tallies:
        """Where it can be had, no near tie decides either choice."""
        for _ in range(50):
            tallies = super().drawn_tallies(dice)
            total = tallies[self.tree.initial].visits
            scores = sorted(ucb(*tallies[m], total, self.c) for m in self.moves)[-2:]
            visits = sorted(tallies[m].visits for m in self.moves)[-2:]
            if scores[-1] - scores[0] > 0.02 and visits[-1] > visits[0]:
                break
        return tallies

    @cached_property
    def fields(self) -> Fields:
        choices = [("selected", ("node",)), ("played", ("node",))]
        return (*((move, self.columns) for move in self.moves), *choices)

    def task(self) -> str:
        return (
            "Give the UCB score of each child of the root, to three decimal places. "
            "Which child is selected next? Which is played, if the search stops now?"
        )

    def conventions(self) -> str:
        return (
            f"The score is w/n + c√(ln N / n), where c = {numeral(self.c)} and N is "
            "the parent's visits. The most visited move is played. Ties go to the left."
        )

    def scores(self, formula: Formula = ucb) -> dict[str, float]:
        total = self.tallies[self.tree.initial].visits
        pairs = ((move, self.tallies[move]) for move in self.moves)
        return {m: formula(*t, total, self.c) if t.visits else inf for m, t in pairs}

    def filled(self, formula: Formula = ucb, **choices: str) -> Cells:
        scores = self.scores(formula)
        rows = {move: _to_three_places(score) for move, score in scores.items()}
        rows["selected"] = max(scores, key=scores.__getitem__)
        rows["played"] = max(scores, key=lambda move: self.tallies[move].visits)
        return self.cells({row: [text] for row, text in (rows | choices).items()})

    def solve(self) -> Cells:
        return self.filled()

    def write(self, answer: Cells) -> str:
        quoted = {
            (row, column, write_leaves(self.tree, [text]) if column == "node" else text)
            for row, column, text in answer
        }
        return super().write(frozenset(quoted))

    def read(self, typed: object) -> Cells | None:
        if isinstance(typed, str):
            typed = re.sub(r"(?i)([^\s;,]+) is (selected|played)\b", r"\2: \1", typed)
            typed = re.sub(
                r"(?i)(?<=[;,] )(select|play):(?= ?[^\W\d])", r"\1ed:", typed
            )
        return super().read(typed)

    def read_cell(self, row: str, column: str, text: str) -> str:
        if column == "node":
            if (move := read_descent(self.tree, text)) not in self.moves:
                raise GameTreeError(f"{shown(text)} is not {listed(self.moves, 'or')}.")
            return move
        # Rounding on the way can move the third place by one.
        near = (self.scores(formula)[row] for formula in [ucb, *FORMULAS.values()])
        return _to_three_places(read_numeric_answer(text, False, near, slack=0.0015))

    def mistakes(self) -> Mistakes:
        for name, formula in FORMULAS.items():
            yield name, self.filled(formula)
        scores, means = self.scores(), self.scores(FORMULAS["no exploration"])
        top, richest = (
            max(scores, key=scores.__getitem__),
            max(means, key=means.__getitem__),
        )
        yield "the best score played", self.filled(played=top)
        yield "the best mean played", self.filled(played=richest)
        yield "the best mean selected", self.filled(selected=richest)

    def guesses(self, given: Cells) -> float:
        if self.wrong_rows(given) <= {"selected", "played"}:
            return len(self.moves) ** 2 - 1
        return super().guesses(given)

    def reason(self, row: str) -> str:
        (answer,), total = (
            self.row(self.key, row),
            self.tallies[self.tree.initial].visits,
        )
        if row == "selected":
            return f"{answer} has the greatest score, so it is selected."
        if row == "played":
            visits = counted(self.tallies[answer].visits, "visit")
            return f"{answer} is played: it has {visits}, and no move has more."
        tally = self.tallies[row]
        if not tally.visits:
            return f"{row} has never been tried, so its score is +∞."
        mean = tally.wins / tally.visits
        return (
            f"{row} scores {tally} + {numeral(self.c)}√(ln {total} / {tally.visits}) = "
            f"{mean:.4f} + {self.scores()[row] - mean:.4f} = {answer}."
        )

    def ladder(self) -> list[str]:
        total = self.tallies[self.tree.initial].visits
        return [
            "The first term is how well a move has done. The second is greater for a "
            "move that has been tried less.",
            f"N is {total} for every child, and ln is the logarithm to base e.",
            self.reason(self.moves[0]),
        ]


def _to_three_places(score: float) -> str:
    return numeral(score) if abs(score) == inf else f"{score:.3f}"
