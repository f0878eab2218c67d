"""The numbers of a tree: values, probabilities, and what inner nodes are said to be."""

import re
from collections.abc import Iterable, Mapping
from math import isclose
from typing import Any

from gametree.model.errors import GameTreeError, Misread
from gametree.model.game import CHANCE
from gametree.model.tree import Tree
from gametree.model.words import reckoned
from gametree.notation.atoms import ODDS, not_a_number, number_in, probability_in, shown
from gametree.notation.records import Typed

_LIKE_ODDS = re.compile(r"\d[,/]\d|\.\d|[%¼-¾⅐-⅞]|\b1 ?[-−] ?[^\W\d]|^weight")


def as_value(given: Any, at: int | None) -> Any:
    if isinstance(given, list | tuple):
        return tuple(as_value(payoff, at) for payoff in given)
    if isinstance(given, int) and given.bit_length() > 990:
        raise Misread(
            at, "A leaf is out of range. Use a number of ordinary size, or ∞."
        )
    number = number_in(given) if isinstance(given, str) else given
    if number is None and given is not None:
        raise Misread(at, not_a_number(given))
    return number


def as_probability(given: Any, at: int | None = None) -> Any:
    probability = probability_in(given) if isinstance(given, str) else given
    if probability is None and given is not None:
        cure = "Write one like 1/4, 0.25 or 25%. A name takes =, as in heads=8."
        raise Misread(at, f"{shown(given)} is not a probability. {cure}")
    return probability


def probabilities_by_node(given: Any) -> dict[str, list[Any]]:
    for each in given.values() if isinstance(given, Mapping) else [None]:
        if not isinstance(each, Iterable) or isinstance(each, str | Mapping):
            cause = "probabilities must list each chance node's, from the left"
            raise GameTreeError(f'{cause}: {{"N1": [0.25, 0.75]}}.')
    return {name: list(map(as_probability, each)) for name, each in given.items()}


def hold_probabilities(texts: Iterable[str]) -> bool:
    """Whether these hold fractions, one in each at most, that sum to about 1."""
    numbers = (map(probability_in, re.findall(f"{ODDS} ?%?", text)) for text in texts)
    found = [[n for n in each if n and 0 < n < 1] for each in numbers]
    fractions = [each[0] for each in found if len(each) == 1]
    return len(fractions) > 1 and abs(sum(fractions) - 1) < 0.015


def with_stray_odds(inner: list[Typed], unread: Iterable[str]) -> list[Typed]:
    """Those below which something not read as a probability could be meant for one."""
    are_unread = any(map(_LIKE_ODDS.search, unread))
    return [node for node in inner if _has_stray_odds(node, are_unread)]


def _has_stray_odds(node: Typed, are_unread: bool) -> bool:
    if any(child.probability is not None for child in node.children):
        return False
    words = [w for child in node.children for w in (child.name, child.move) if w]
    if node.player is not CHANCE:
        return not node.player and hold_probabilities(words)
    pairs = [[p.value for p in c.children] for c in node.children if not c.player]
    said = (c.move if c.facts else c.move or c.name or "" for c in node.children)
    is_written = are_unread or "p" in said or any(map(_LIKE_ODDS.search, words))
    return is_written or hold_probabilities(" ".join(map(str, p)) for p in pairs)


def contradiction(inner: list[Typed], tree: Tree) -> tuple[str, int | None] | None:
    """How an inner node is not worth what the source says, and where it says that."""
    stated = [node for node in inner if node.value is not None]
    if not stated or None in tree.leaves.values():
        return None
    from gametree.search.values import exact_values

    values = exact_values(tree)
    for node in stated:
        if not _agrees(node.value, worth := values[str(node.name)]):
            cause = f"{node.name} is given as {node.value} but is worth"
            return f"{cause} {reckoned(worth)}", node.at
    return None


def _agrees(said: Any, value: Any) -> bool:
    """To as many decimals as are given. What is no number says nothing."""
    if isinstance(value, tuple):
        return all(map(_agrees, said if isinstance(said, list) else (), value))
    number, decimals = number_in(str(said)), len(str(said).partition(".")[2])
    slack = 0.5001 * 10**-decimals if decimals else 0
    return number is None or isclose(number, value, abs_tol=slack)
