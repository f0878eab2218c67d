"""What a question is told, besides its tree."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from gametree.model.checks import checked_range
from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import CHANCE
from gametree.model.tree import Tree
from gametree.model.words import numeral
from gametree.search.alphabeta import check_rules
from gametree.search.sss_star import TIE_RULES

Window = tuple[Any, Any]  # α and β
WIDE_OPEN = (-inf, inf)


@dataclass(frozen=True)
class Rules:
    """The conventions on which courses differ, and what only some kinds take."""

    cut: str = ">="
    fail: str = "soft"
    ties: str = "leftmost"
    shapes: str = "squares"
    # Such as bounds.
    particulars: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        check_rules(self.cut, self.fail)
        check_option("ties", self.ties, TIE_RULES)
        check_option("shapes", self.shapes, ["squares", "triangles"])
        ranges = [name for name in ("bounds", "window") if name in self.particulars]
        for name in ranges:
            checked_range(name, self.particulars[name])
        if len(ranges) > 1:
            raise GameTreeError(
                "Give bounds= or window=, not both: the bounds on the leaves are the "
                "root's window."
            )

    @property
    def bounds(self) -> Window:
        return tuple(self.particulars.get("bounds", WIDE_OPEN))

    @property
    def window(self) -> Window:
        """The root's α and β."""
        return tuple(self.particulars.get("window", self.bounds))

    def check_fit(self, tree: Tree, prunes: bool) -> None:
        if prunes and CHANCE in tree.movers and self.cut != ">=":
            raise GameTreeError(
                "With chance, a cut is made on α >= β. Give this question cut='>='."
            )
        if tree.numbered_players and self.window != WIDE_OPEN:
            raise GameTreeError("With payoffs, bounds= and window= have no meaning.")
        if "window" in self.particulars and not tree.is_two_player:
            raise GameTreeError("With chance, give bounds= on the leaves, not window=.")
        low, high = self.bounds
        for leaf, value in tree.leaves.items() if "bounds" in self.particulars else ():
            if not low <= value <= high:
                raise GameTreeError(
                    f"{leaf} is worth {numeral(value)}, outside the bounds "
                    f"{numeral(low)} to {numeral(high)}. Widen them to hold every leaf."
                )

    def in_words(self) -> str:
        """The bounds or the window, if either is given."""
        low, high = map(numeral, self.window)
        if "bounds" in self.particulars:
            return f"Every leaf is known to lie from {low} to {high}."
        if "window" in self.particulars:
            return f"The root starts with α = {low} and β = {high}."
        return ""

    def with_only(self, names: Collection[str]) -> "Rules":
        if not self.particulars:
            return self
        kept = {k: given for k, given in self.particulars.items() if k in names}
        return replace(self, particulars=kept)

    def other_cut(self) -> "Rules":
        return replace(self, cut=">" if self.cut == ">=" else ">=", fail="soft")

    def other_fail(self) -> "Rules":
        if self.cut == ">":  # which has only one
            return self
        return replace(self, fail="hard" if self.fail == "soft" else "soft")
