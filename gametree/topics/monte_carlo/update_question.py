"""What do the nodes on the path become, once a roll-out is backed up?"""

import random
from collections.abc import Callable
from functools import cached_property
from typing import Any

from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import Mover
from gametree.model.words import listed, numeral
from gametree.notation.random_tree import shuffled
from gametree.questions.answers import read_numeric_answer
from gametree.questions.base import Fields
from gametree.questions.cells import read_cells
from gametree.questions.table_question import Cells
from gametree.questions.tree_question import Mistakes
from gametree.topics.monte_carlo.tally_question import (
    SearchTreeQuestion,
    WinsAndVisits,
    read_tally,
)


class MctsUpdate(SearchTreeQuestion):
    kind, title, columns = "mcts-update", "Backing up a roll-out", ("w/n",)
    example, takes, marks = "N1: 4/7; A: 1/3", ("tallies", "leaf", "winner"), 3

    def check(self) -> None:
        super().check()
        check_option("leaf", self.leaf, list(self.tree)[1:])
        check_option("winner", self.winner, ["MAX", "MIN", "draw"])
        self.need(self.row_names)

    def drawn(self) -> dict[str, Any]:
        return {**super().drawn(), "leaf": self.leaf, "winner": self.winner}

    @cached_property
    def leaf(self) -> str:
        deepest = [
            x for x in self.tree.leaves if self.tree[x].depth == self.tree.height
        ]
        leaf: str = self.rules.particulars.get(
            "leaf", shuffled(deepest, self.dice())[0]
        )
        return leaf

    @cached_property
    def winner(self) -> str:
        ends = ["MAX", "MIN", "draw"] if self.level == "hard" else ["MAX", "MIN"]
        usual = shuffled(ends, random.Random(f"winner {self.seed}"))[0]
        given = str(self.rules.particulars.get("winner", usual))
        return given.lower() if given.lower() == "draw" else given.upper()

    @cached_property
    def fields(self) -> Fields:
        return tuple((name, self.columns) for name in self.tree.path(self.leaf)[1:])

    def task(self) -> str:
        end = "a draw" if self.winner == "draw" else f"a win for {self.winner}"
        return (
            f"An iteration goes down to {self.leaf}, and the roll-out from there ends "
            f"in {end}. Give the new w/n of {listed(self.row_names, most=40)}."
        )

    def conventions(self) -> str:
        return "A win counts 1, a draw 0.5 and a loss 0."

    def reward(self, player: Mover) -> float:
        return 0.5 if self.winner == "draw" else int(str(player) == self.winner)

    def after(self, gain: Callable[[str, float], tuple[float, int]]) -> Cells:
        """`gain` is given a node and its due reward, and says what w and n gain."""
        rows = {}
        for name in self.row_names:
            (w, n), due = self.tallies[name], self.reward(self.mover_into(name))
            won, visited = gain(name, due)
            rows[name] = [str(WinsAndVisits(w + won, n + visited))]
        return self.cells(rows)

    def solve(self) -> Cells:
        return self.after(lambda name, due: (due, 1))

    def read(self, typed: object) -> Cells | None:
        """The root's visits may be listed too."""
        root = self.tree.initial
        cells = read_cells(typed, self.fields, self.example, [(root, ("n",))])
        visits = self.tallies[root].visits + 1
        for row, _, text in cells:
            if row == root and read_numeric_answer(text.rpartition("/")[2]) != visits:
                raise GameTreeError(f"{root} gains one visit, and is not asked for.")
        return self.spelt_cells([cell for cell in cells if cell[0] != root])

    def read_cell(self, row: str, column: str, text: str) -> str:
        return str(read_tally(text))

    def mistakes(self) -> Mistakes:
        first, last = self.tree.player(self.tree.initial), self.leaf
        gains: dict[str, Callable[[str, float], tuple[float, int]]] = {
            "the root player's view": lambda name, due: (self.reward(first), 1),
            "the view of the player to move": lambda name, due: (1 - due, 1),
            "a win for every node": lambda name, due: (1, 1),
            "visits only": lambda name, due: (0, 1),
            "wins only": lambda name, due: (due, 0),
            "visits only for the winner": lambda name, due: (due, due > 0),
            "only the new node": lambda name, due: (due, 1) if name == last else (0, 0),
            "a loss subtracted": lambda name, due: (due or -1, 1),
            "a draw as nothing": lambda name, due: (int(due), 1),
        }
        return ((name, self.after(gain)) for name, gain in gains.items())

    def reason(self, row: str) -> str:
        mover, (answer,) = self.mover_into(row), self.row(self.key, row)
        end = {0: "lost", 0.5: "drew", 1: "won"}[self.reward(mover)]
        gain = numeral(self.reward(mover))
        return (
            f"{mover} moved into {row}, and {end}: w gains {gain} and n gains 1, so "
            f"{self.tallies[row]} becomes {answer}."
        )

    def ladder(self) -> list[str]:
        return [
            "Every node on the path gains a visit.",
            "A node's wins belong to the player who chose it: the one who moves at its "
            "parent.",
            self.reason(self.leaf),
        ]
