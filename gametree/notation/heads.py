"""Words that name a bracket or say who moves there: max(3, 5), (max 3 5), (A 3)."""

import re
from typing import NamedTuple

from gametree.model.errors import Misread
from gametree.notation.atoms import MINUS, number_in, player_in, shown, unquote
from gametree.notation.drafts import Typed, with_depths

NO_VALUE = {"nan", "none", "null", "nil", "na", "n/a", "true", "false"}


class Head(NamedTuple):
    """A word before a bracket."""

    word: str
    spaced: bool
    after: Typed  # the bracket that follows it
    around: Typed | None  # the bracket that it begins, if it does


def apply_heads(heads: list[Head], lone: set[Typed], commas: bool) -> None:
    """Give each word to its bracket. `lone` are round brackets with one item."""
    lisp = _is_lisp(heads, commas)
    owners = {(lisp and head.around) or head.after: head.word for head in heads}
    for draft in lone:
        # The round brackets of max([3, 5]) or gt.tree([[3], [5]]) add no level.
        only = draft.children[0]
        wraps = only.bracket in ("[", "{") or owners.get(draft) == "quote"
        if wraps and only.name is None and only not in owners and only.children:
            draft.children, draft.bracket = only.children, only.bracket
            if re.fullmatch(r"(?i)[a-z_.]{3,}", word := owners.get(draft, "")):
                owners[draft] = word if player_in(word) else "list"
    _give({draft: unquote(word) for draft, word in owners.items()})


def _is_lisp(heads: list[Head], commas: bool) -> bool:
    """In max(3, 5) a word belongs to the next bracket; in (max (3 5) 2), to its own."""
    if not heads or not all(head.around for head in heads):
        return False
    word, spaced, after, around = heads[0]
    if any(_first_word(head.after) for head in heads) or (spaced and not commas):
        return True
    if not spaced and (commas or (around and around.bracket != "(")):
        return False
    raise Misread(
        after.at,
        f"{shown(word)} could belong to the bracket before it or the one after. "
        "Write max(min(3, 5), 2) or (max (min 3 5) 2).",
    )


def lift_first_words(root: Typed, names: bool = True, lisp: bool = False) -> None:
    """Read (max 3 5) and ("A", 3), without taking a mistyped value for a name."""
    inner = [draft for draft, _ in with_depths(root) if draft.children]
    for draft in inner:  # in {"max": [3, 5]}, what looks like a name says who moves
        if draft.name and not draft.player and (player := player_in(draft.name)):
            draft.name, draft.player = None, player
    words = {d: word for d in inner if not d.player and (word := _first_word(d))}
    bare = (d for d in inner if d not in words and not d.name and not d.player)
    names = (
        names
        and (lisp or len(words) > 1)
        and not any(not child.children for draft in bare for child in draft.children)
    )
    words = {d: w for d, w in words.items() if player_in(w) or (names and not d.name)}
    for draft in words:
        del draft.children[0]
    _give(words)


def _first_word(draft: Typed) -> str | None:
    first = draft.children[0] if len(draft.children) > 1 else None
    if first is None or first.name or not isinstance(word := first.value, str):
        return None
    named = word[:1].isalpha() and word.lower() not in NO_VALUE
    return word if player_in(word) or (named and number_in(word) is None) else None


def _give(words: dict[Typed, str]) -> None:
    formula = any(map(player_in, words.values()))
    for draft, word in words.items():
        only = draft.children[0] if len(draft.children) == 1 else None
        if player := player_in(word):
            draft.player = player
        elif word == "list":
            continue
        elif only and not (only.bracket or only.children or only.name or draft.name):
            # A(3) and (A 3) are the leaf A.
            draft.name, draft.value, draft.children = word, only.value, []
            draft.bracket = ""
        elif draft.name or word[:1] in MINUS or (formula and draft.bracket == "("):
            cause = f"{shown(word)} stands where max or min should."
            raise Misread(draft.at, f"{cause} To name a node, write B=min(3, 5).")
        else:
            draft.name = word
