"""Trees in brackets: [[3, 5], [2, 9]], ((3 5) (2 9)), max(min(3, 5), 2) or a dict."""

import re
from typing import NamedTuple

from gametree.model.errors import Misread
from gametree.notation.atoms import (
    CLOSE,
    CLOSER,
    MINUS,
    OPEN,
    mover_in,
    number_in,
    numbered_in,
    shown,
    unquote,
)
from gametree.notation.commas import has_decimal_commas
from gametree.notation.drafts import Typed, check_progress, typed_node, with_depths
from gametree.notation.items import (
    items,
    leaf_from,
    node_from,
    refuse_too_many,
    stray,
    unquoted,
)
from gametree.notation.objects import from_dicts

BRACKET_KINDS = dict(
    zip(OPEN + CLOSE, "([{([{[" * 2, strict=True)
)  # each bracket's kind
NO_VALUE = {"nan", "none", "null", "nil", "na", "n/a", "true", "false"}


class Head(NamedTuple):
    """A word before a bracket."""

    word: str
    spaced: bool
    after: Typed  # the bracket that follows it
    around: Typed | None  # the bracket that it begins, if it does


def read_brackets(text: str) -> Typed:
    text = re.sub(rf"(?<={CLOSER})\.\s*+\Z", "", text)  # the end of a sentence
    plain = unquoted(text).replace("；", ";")
    dicts = "{" in plain or "｛" in plain
    if not re.search("[{｛][^:]*+:", plain[:10_000]):
        refuse_too_many(plain)
    root = _parse(text, has_decimal_commas(plain, bracketed=True), commas="," in plain)
    if dicts:
        root = from_dicts(root)
    if re.search(r"[^\W\d]|[▲△▼▽]", text):
        # In [[x, 5], [y, 9]] the letters are more likely unknown values than names.
        names = "," not in plain or bool(re.search("['\"]", text))
        lift_first_words(
            root, names, lisp="," not in plain and text.lstrip(" \n'")[0] == "("
        )
    return root


def _parse(text: str, decimal_commas: bool, commas: bool) -> Typed:
    top, count = typed_node(0), 0
    heads: list[Head] = []
    lone: set[Typed] = set()
    stack: list[tuple[Typed, int, list[str]]] = [(top, 0, [])]
    after_number = False
    for item in items(text, decimal_commas):
        gap, name, opener, closer = item.group("gap", "name", "open", "close")
        number, word, call, other = item.group("number", "word", "call", "other")
        parent, opened, gaps = stack[-1]
        at = item.start("item")
        if len(gap) > 1 and gap != ", " and len("".join(gap.split())) > 1 and at:
            raise Misread(at, "A value is missing before this, between two separators.")
        if other is not None or (closer and (name or item["move"])):
            if name or item["move"] or other:
                raise stray(item)
            continue
        if closer:
            if parent is top:
                raise Misread(at, f"This {closer} closes nothing. Remove it.")
            if BRACKET_KINDS[closer] != parent.bracket:
                cause = f"This {closer} does not match the {text[opened]} before it."
                raise Misread(at, f"{cause} Use the same kind at both ends.")
            if len(gaps) > 1:
                _check_gaps(gaps, opened)
            if len(parent.children) == 1 and parent.bracket == "(" and not gap.strip():
                lone.add(parent)
            stack.pop()
            after_number = False
            continue
        if parent is top and top.children and not (name and top.children[0].name):
            raise Misread(
                at,
                "The tree has ended, but here is more. Remove it, "
                "or put one more pair of brackets round the whole tree.",
            )
        if gap.strip() and not parent.children and parent is not top:
            raise Misread(at, "A value is missing before this, after the bracket.")
        if decimal_commas and "," in gap and (number or after_number):
            raise Misread(
                at,
                "Commas are both decimal marks and separators here. "
                "Put semicolons between all values, or write decimals with a point.",
            )
        if opener or call:
            child = node_from(item, name)
            child.bracket = BRACKET_KINDS[opener or call]
            if call:
                first = parent is not top and not parent.children and not name
                around = parent if first and not child.move else None
                heads.append(Head(word, bool(item["space"]), child, around))
            stack.append((child, item.end() - 1, []))
        else:
            child = leaf_from(item)
            if number and after_number and not name and not item["label"]:
                gaps.append(gap)
        parent.children.append(child)
        after_number, count = bool(number), count + 1
        check_progress(count, len(stack) - 1, at)
    if len(stack) > 1:
        opened = stack[-1][1]
        partner = CLOSE[OPEN.index(text[opened])]
        raise Misread(
            opened, f"This {text[opened]} is never closed. Add its {partner}."
        )
    if len(top.children) == 1:
        _apply_heads(heads, lone, commas)
        return top.children[0]
    raise Misread(
        top.children[1].at if top.children else 0,
        "Expected one tree. Put one pair of brackets round the whole of it; "
        "for a dict of children, use { }.",
    )


def _check_gaps(gaps: list[str], at: int) -> None:
    """[3,5 2,9], [3,5, 2,9] and [3 5; 2 9] are not plain lists of four values."""
    kinds = {gap.strip() or ("\n" if "\n" in gap else " ") for gap in set(gaps)}
    if "," not in gaps:
        kinds.discard("\n")  # a long line was wrapped
    paired = set(gaps[::2]) == {","} and "," not in gaps[1::2] and len(gaps) % 2
    if len(kinds) > 1 or paired:
        raise Misread(
            at,
            "The values in this bracket are separated in more than one way, which "
            "could mean groups or decimal commas. Put brackets round each group, "
            "and write decimals with a point.",
        )


def _apply_heads(heads: list[Head], lone: set[Typed], commas: bool) -> None:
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
                owners[draft] = word if mover_in(word) else "list"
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
        if draft.name and not draft.player and (player := mover_in(draft.name)):
            draft.name, draft.player = None, player
    words = {d: word for d in inner if not d.player and (word := _first_word(d))}
    bare = (d for d in inner if d not in words and not d.name and not d.player)
    names = (
        names
        and (lisp or len(words) > 1)
        and not any(not child.children for draft in bare for child in draft.children)
    )
    words = {d: w for d, w in words.items() if mover_in(w) or (names and not d.name)}
    for draft in words:
        del draft.children[0]
    _give(words)


def _first_word(draft: Typed) -> str | None:
    first = draft.children[0] if len(draft.children) > 1 else None
    if first is None or first.name or not isinstance(word := first.value, str):
        return None
    named = word[:1].isalpha() and word.lower() not in NO_VALUE
    return word if mover_in(word) or (named and number_in(word) is None) else None


def _give(words: dict[Typed, str]) -> None:
    formula = any(map(mover_in, words.values()))
    for draft, word in words.items():
        only = draft.children[0] if len(draft.children) == 1 else None
        if player := mover_in(word):
            draft.player = player
        elif word == "list":
            continue
        elif only and not (only.bracket or only.children or only.name or draft.name):
            # A(3) and (A 3) are the leaf A.
            draft.name, draft.value, draft.children = word, only.value, []
            draft.bracket = ""
        elif draft.name or word[:1] in MINUS or (formula and draft.bracket == "("):
            draft.player = numbered_in(word)
            if draft.player is None:
                cause = f"{shown(word)} stands where max, min or chance should."
                raise Misread(draft.at, f"{cause} To name a node, write B=min(3, 5).")
        else:
            draft.name = word
