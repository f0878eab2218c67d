"""Questions that backing values up will answer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from gametree.model.editing import with_players_swapped
from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, MIN, Player
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.notation.atoms import player_in, shown
from gametree.notation.names import read_names, write_leaves
from gametree.questions.answers import as_text, read_numeric_answer, spelt
from gametree.questions.base import Options
from gametree.questions.marking import Fault, step_at
from gametree.questions.tree_question import Mistakes, TreeQuestion
from gametree.replay.steps import Look, Looks
from gametree.replay.trace import Trace, trace
from gametree.search.colour import colour
from gametree.search.minimax import node_values
from gametree.search.values import value_looks

BACK_UP = (
    "Work upwards from the leaves: a MAX node takes its greatest child, and a MIN "
    "node its least."
)


def by_level(tree: Tree, texts: dict[str, str]) -> list[str]:
    """One line for each level of inner nodes, from the bottom up."""
    levels: dict[tuple[int, Player], list[str]] = {}
    for node in tree.nodes.values():
        if node.player:
            levels.setdefault((-node.depth, node.player), []).append(texts[node.name])
    return [f"{at[1]} nodes: {'; '.join(levels[at])}." for at in sorted(levels)]


def backed_up(tree: Tree) -> list[str]:
    values = {name: numeral(value) for name, value in node_values(tree).items()}
    texts = {
        name: f"{name} = {str(node.player).lower()}"
        f"({', '.join(values[child] for child in node.children)}) = {values[name]}"
        for name, node in tree.nodes.items()
    }
    return by_level(tree, texts)


def first_back_up(run: Trace) -> str:
    return next(step.sentence for step in run.steps if step.kind == "back_up")


class Winner(TreeQuestion):
    kind, title, entry, example = "winner", "Who wins", "choice", "MAX or MIN"
    shares_tree = False
    wins_only = True

    def task(self) -> str:
        return "Which player can force a win?"

    def conventions(self) -> str:
        if set(self.tree.leaves.values()) <= {0, 1}:
            return "A leaf marked 1 is a win for MAX, and one marked 0 a win for MIN."
        return "A positive leaf is a win for MAX, and a negative one a win for MIN."

    @cached_property
    def options(self) -> Options:
        return ("MAX", "MAX"), ("MIN", "MIN")

    def record(self) -> Trace:
        return trace(colour, self.tree)

    def solve(self) -> Player:
        return Player(self.run.result.winner)

    def read(self, typed: object) -> Player:
        text = as_text(typed)
        if player := player_in(re.sub(r"(?i)(?: wins)?[.!]?$", "", text)):
            return player
        raise GameTreeError(f"{shown(text)} is not a player. Answer MAX or MIN.")

    def mistakes(self) -> Mistakes:
        yield "players swapped", colour(with_players_swapped(self.tree)).winner

    def fault(self, given: Player) -> Fault:
        step = step_at(self.run, self.tree.initial, "back_up")
        return Fault(self.run.steps[step].sentence, self.tree.initial, step)

    def worthwhile(self) -> bool:
        # The seed picks the winner, so that guessing pays no more on any shape.
        winner = MAX if self.dice().random() < 0.5 else MIN
        return self.key is winner and len(set(self.tree.leaves.values())) > 1

    def ladder(self) -> list[str]:
        *known, last = self.tree[self.tree.initial].children
        wins = [f"{name} is a win for {self.figure()[name].tone}" for name in known]
        return [
            "Colour each leaf for its winner. A node takes the mover's colour if some "
            "child has it, and otherwise the opponent's.",
            first_back_up(self.run),
            f"{listed(wins)}. " * bool(wins) + f"Now colour {last}, and then the root.",
        ]

    def working(self) -> list[str]:
        looks = self.figure()
        texts = {name: f"{name} is a win for {looks[name].tone}" for name in self.tree}
        return [*by_level(self.tree, texts), self.run.steps[-1].sentence]


class BackingUp(TreeQuestion):
    @property
    def moves(self) -> tuple[str, ...]:
        return self.tree[self.tree.initial].children

    def greedy_leaf(self) -> str:
        sign = self.tree.player(self.tree.initial).sign
        return max(self.tree.leaves, key=lambda leaf: sign * self.values[leaf])

    def figure(self) -> Looks:
        return value_looks(self.tree)

    def ladder(self) -> list[str]:
        known = [f"{m} is worth {numeral(self.values[m])}" for m in self.moves[:-1]]
        last = f"Now find the value of {self.moves[-1]}."
        if self.tree.is_terminal(self.moves[-1]):
            last = "Now back up the root."
        return [
            BACK_UP,
            first_back_up(self.run),
            f"{listed(known)}. " * bool(known) + last,
        ]


class RootValue(BackingUp):
    kind, title, entry, example = "value", "Minimax value", "number", "a number"
    varies = "values"
    offered_mistakes = ("players swapped", "opponent ignored")

    def task(self) -> str:
        return "What is the minimax value of the root?"

    def solve(self) -> str:
        return spelt(self.values[self.tree.initial])

    def read(self, typed: object) -> str:
        whole = all(isinstance(value, int) for value in self.values.values())
        return spelt(read_numeric_answer(typed, whole))

    def mistakes(self) -> Mistakes:
        root = self.tree.initial
        yield (
            "players swapped",
            spelt(node_values(with_players_swapped(self.tree))[root]),
        )
        yield "opponent ignored", spelt(self.values[self.greedy_leaf()])

    def near_misses(self) -> list[str]:
        return [spelt(value) for value in self.values.values()]

    def fault(self, given: str) -> Fault:
        holders = [n for n in self.tree if spelt(self.values[n]) == given]
        if not holders:
            said = f"No leaf is worth {given}, and minimax only passes leaf values up."
            return Fault(said, None, 0)
        top = min(holders, key=lambda name: self.tree[name].depth)
        parent = str(self.tree[top].parent)
        step = step_at(self.run, parent, "back_up")
        said = f"{given} goes up only as far as {top}: {self.run.steps[step].sentence}"
        return Fault(said, parent, step)

    def working(self) -> list[str]:
        return backed_up(self.tree)


class BestMove(BackingUp):
    kind, title, entry, example = "best-move", "Best move", "node", "a node's name"
    moves_for_a_tie = 3  # two tie, and a third must be wrong

    @classmethod
    def usual_shape(cls, level: str, deep: bool, equal_leaves: bool) -> str:
        if equal_leaves and (deep or level == "hard"):
            return "3x2x2x2"
        return super().usual_shape(level, deep, equal_leaves)

    def task(self) -> str:
        player = self.tree.player(self.tree.initial)
        return f"Which is {player}'s best first move: {listed(self.moves, 'or', 128)}?"

    def conventions(self) -> str:
        return "Both sides play perfectly. If moves tie for best, give any one of them."

    @cached_property
    def pickable(self) -> Sequence[str]:
        return self.moves

    @cached_property
    def best(self) -> list[str]:
        return [
            m for m in self.moves if self.values[m] == self.values[self.tree.initial]
        ]

    def solve(self) -> str:
        return self.best[0]

    def write(self, answer: str) -> str:
        return write_leaves(self.tree, [answer])

    def read(self, typed: Any) -> str:
        text = as_text(typed)
        lead = (
            rf"(?i)^(?:(?:move |go )?to |{re.escape(self.tree.initial)} ?(?:->|→|to) ?)"
        )
        for attempt in (typed, re.sub(lead, "", text)):
            with suppress(GameTreeError):
                names = read_names(self.tree, attempt)
                if len(names) == 1 and names[0] in self.moves:
                    return names[0]
        sides = {"left": self.moves[0], "right": self.moves[-1]}
        if len(self.moves) == 3:
            sides["middle"] = self.moves[1]
        if text.casefold() in sides:
            return sides[text.casefold()]
        raise GameTreeError(
            f"{shown(text)} is not one move from the root. Name the node that the "
            f"move leads to: {listed(self.moves, 'or')}."
        )

    def score(self, given: str) -> float:
        return float(given in self.best)

    def remark(self, given: str) -> str:
        tie = f"{listed(self.best)} tie for best; a key would list {self.key}."
        return tie if self.best[1:] else ""

    def turns_on_tie(self) -> bool:
        return 1 < len(self.best) < len(self.moves)

    def mistakes(self) -> Mistakes:
        other = BestMove(
            with_players_swapped(self.tree), self.rules, self.seed, self.level
        )
        yield "players swapped", other.key
        yield "opponent ignored", self.tree.path(self.greedy_leaf())[1]

    def shown(self, given: str) -> Looks:
        if given in self.best:
            return {given: Look(tone="chosen", edge="chosen")}
        return {given: Look(tone="wrong", edge="wrong")}

    def fault(self, given: str) -> Fault:
        root = self.tree.initial
        said = (
            f"{given} is worth {numeral(self.values[given])}, and "
            f"{self.tree.player(root)} can get {numeral(self.values[root])} "
            "by another move."
        )
        return Fault(said, given, step_at(self.run, given, "back_up", "read"))

    def working(self) -> list[str]:
        return [*backed_up(self.tree), f"So move to {listed(self.best, 'or')}."]
