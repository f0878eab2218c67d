"""A question about a search tree whose nodes show wins and visits."""

import random
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from gametree.drawing.scene import Scene
from gametree.model.errors import GameTreeError
from gametree.model.game import MIN, Mover
from gametree.model.words import listed, numeral
from gametree.notation.atoms import number_in, write_number
from gametree.questions.answers import as_text
from gametree.questions.cells import split_row
from gametree.questions.marking import Fault
from gametree.questions.table_question import Cells, TableQuestion
from gametree.replay.steps import Look, Looks


class WinsAndVisits(NamedTuple):
    wins: float
    visits: int

    def __str__(self) -> str:
        return f"{numeral(self.wins)}/{self.visits}"


Tallies = dict[str, WinsAndVisits]


def read_tally(typed: object) -> WinsAndVisits:
    """From `4/7`, `4 of 7`, `w=4, n=7` or a pair."""
    if isinstance(typed, str):
        halves = re.sub(r" ?\b1/2(?= ?/)", ".5", as_text(typed))
        typed = re.sub(r" ?/ ?| (?:out )?of ", ",", halves)
    try:
        row = split_row("", typed, ["w", "n"])
    except GameTreeError:
        row = {}
    wins, visits = (number_in(row.get(column, "")) for column in "wn")
    if wins is None or not isinstance(visits, int):
        raise GameTreeError("Write wins and visits as w/n, like 4/7 or 2.5/6.")
    return WinsAndVisits(wins, visits)


class SearchTreeQuestion(TableQuestion):
    """The tree is the top of a search tree, so the values of its leaves are hidden."""

    topics, varies, shares_tree = ("Monte Carlo",), "seed", False

    def check(self) -> None:
        super().check()
        self.tallies  # noqa: B018  so that bad ones are refused now

    def drawn(self) -> dict[str, Any]:
        pairs = self.tallies.items()
        return {"tallies": {name: [write_number(w), n] for name, (w, n) in pairs}}

    def mover_into(self, name: str) -> Mover:
        return self.tree.player(str(self.tree[name].parent))

    @cached_property
    def tallies(self) -> Tallies:
        if "tallies" in self.rules.particulars:
            return self.given_tallies(self.rules.particulars["tallies"])
        return self.drawn_tallies(self.dice())

    def given_tallies(self, given: object) -> Tallies:
        """The root may have a number, its visits. They are its children's if not."""
        if not isinstance(given, Mapping):
            raise GameTreeError(
                "Give tallies by name, like {'N1': '60/79', 'N2': '1/10'}."
            )
        root, tallies = self.tree.initial, {}
        for name, typed in given.items():
            bare = self.tree[name].parent is None and isinstance(typed, int)
            tally = tallies[name] = (
                WinsAndVisits(0, typed) if bare else read_tally(typed)
            )
            if not 0 <= tally.wins <= tally.visits:
                raise GameTreeError(f"{name} cannot have {tally}: w is from 0 to n.")
        for node in self.tree.bottom_up():
            below = sum(tallies[c].visits for c in node.children if c in tallies)
            if node.name == root:
                tallies.setdefault(root, WinsAndVisits(0, below))
            if node.name in tallies and tallies[node.name].visits < below:
                raise GameTreeError(
                    f"{node.name} has fewer visits than its children's {below}."
                )
        return tallies

    def need(self, names: list[str]) -> None:
        if missing := [name for name in names if name not in self.tallies]:
            raise GameTreeError(f"tallies needs w/n for {listed(missing)} too.")

    def drawn_tallies(self, dice: random.Random) -> Tallies:
        """As a search could leave them: a node's own roll-outs, and its children's."""
        for_max: Tallies = {}
        most = {"easy": 5, "medium": 12, "hard": 30}[self.level]
        for node in self.tree.bottom_up():
            own = 1 + (0 if node.children else int(dice.random() * most))
            own = own if node.parent else 0
            below = [for_max[child] for child in node.children]
            wins = int(dice.random() * (own + 1)) + sum(t.wins for t in below)
            for_max[node.name] = WinsAndVisits(wins, own + sum(t.visits for t in below))
        return {
            name: WinsAndVisits(
                n - w if self.tree[name].parent and self.mover_into(name) is MIN else w,
                n,
            )
            for name, (w, n) in for_max.items()
        }

    @cached_property
    def legend(self) -> str:
        return (
            "This is the top of the search tree. A node shows w/n: the wins of the "
            "player who moved into it, and its visits. The root shows its visits. "
            f"{super().legend}"
        )

    @property
    def looks(self) -> Looks:
        texts = {name: str(self.tallies.get(name, "")) for name in self.tree}
        texts[self.tree.initial] = f"n={self.tallies[self.tree.initial].visits}"
        return {name: Look(text) for name, text in texts.items()}

    def scene(self, looks: Looks | None = None) -> Scene:
        said = [f"{name} {look.text}" for name, look in self.looks.items() if look.text]
        alt = f"A search tree, with wins and visits: {listed(said, most=40)}."
        return replace(super().scene(looks), alt=alt)

    def record(self) -> None:
        return None

    def figure(self) -> Looks:
        answers = {n: ", ".join(row) for n, row in self.table().items()}
        return {
            name: replace(look, note=answers.get(name, ""))
            for name, look in self.looks.items()
        }

    def reason(self, row: str) -> str:
        raise NotImplementedError

    def fault(self, given: Cells) -> Fault:
        wrong = self.wrong_rows(given)
        row = next(name for name in self.row_names if name in wrong)
        return Fault(self.reason(row), row if row in self.tree else None)

    def working(self) -> list[str]:
        return [self.reason(row) for row in self.row_names]
