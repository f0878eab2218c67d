"""Which numbers in a source are payoffs, and which are probabilities."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from gametree.model.errors import GameTreeError, Misread
from gametree.model.game import CHANCE
from gametree.notation.atoms import numbered_in, probability_in, shown
from gametree.notation.drafts import Typed, with_depths

PAYOFFS_LINE = re.compile(r"(?im)^ *+payoffs *+[:=] *+(?:yes|true) *+$")


def fold_payoffs(root: Typed) -> None:
    """Make each innermost group a leaf that holds its numbers."""
    for draft, _ in with_depths(root):
        parts = draft.children
        bare = not any(c.children or isinstance(c.value, tuple | list) for c in parts)
        if parts and bare and draft.player is None:
            draft.value, draft.children = tuple(part.value for part in parts), []
            draft.bracket = ""


def seat_numbered(root: Typed) -> int:
    """How many payoffs a leaf holds. If it holds some, "player 2" is no mere name."""
    drafts = [draft for draft, _ in with_depths(root)]
    payoffs = (d.value for d in drafts if isinstance(d.value, tuple | list))
    players = len(next(payoffs, ()))
    for draft in drafts if players else ():
        player = numbered_in(draft.name or "")
        if player and draft.children and not draft.player:
            draft.name, draft.player = None, player
    return players


def read_probabilities(root: Typed) -> None:
    """Below a chance node, a number before a colon is one, and not a name."""
    for parent, _ in with_depths(root):
        for child in parent.children if parent.player is CHANCE else ():
            as_name = child.keyed and child.probability is None
            if as_name and probability_in(child.name or "") is not None:
                child.name, child.probability = None, child.name
            child.probability = as_probability(child.probability, child.at)


def as_probability(given: Any, at: int | None = None) -> Any:
    if not isinstance(given, str):
        return given
    if (probability := probability_in(given)) is None:
        cause = f"{shown(given)} is not a probability."
        raise Misread(at, f"{cause} Write one like 1/4, 0.25 or 25%.")
    return probability


def probabilities_by_node(given: object) -> dict[str, list[Any]]:
    lists = isinstance(given, Mapping) and all(
        isinstance(each, Iterable) and not isinstance(each, str | Mapping)
        for each in given.values()
    )
    if not isinstance(given, Mapping) or not lists:
        raise GameTreeError(
            "probabilities must list each chance node's, from the left: "
            '{"N1": [0.25, 0.75]}.'
        )
    return {name: list(map(as_probability, each)) for name, each in given.items()}
